//! What a test can see of a value of each type: its parts where they are visible, or else its text.

use mutarium_ir::{DefId, Lang, Mutability, Ty, TyKind};

use super::inputs::scalar;
use super::names::tuple;
use super::{LARGEST_TYPE, MOST_TYPES, Surveyor};
use crate::catalogue::{Case, Catalogue, Part, Sight, View, ViewId, holes};

/// A view before its parts' qualities are taken into account.
struct Draft {
    sight: Sight,
    /// Whether the literal is Rust for the value.
    is_spelt: bool,
    is_complete: bool,
}

impl Draft {
    fn exact(sight: Sight) -> Self {
        Self { sight, is_spelt: true, is_complete: true }
    }

    fn partial(parts: Vec<Part>) -> Self {
        Self {
            sight: Sight::Cases(vec![Case { parts, ..Case::default() }]),
            is_spelt: false,
            is_complete: false,
        }
    }
}

impl Surveyor<'_> {
    /// Takes a value of any type, and shows nothing.
    pub(super) fn blind_view(&mut self) -> ViewId {
        self.add_view("impl Sized".into())
    }

    fn add_view(&mut self, name: String) -> ViewId {
        self.catalogue.views.push(View {
            name,
            is_comparable: false,
            is_complete: false,
            sight: Draft::partial(Vec::new()).sight,
        })
    }

    pub(super) fn view(&mut self, ty: &Ty) -> Option<ViewId> {
        if let Some(known) = self.views.get(ty) {
            return *known;
        }
        let has_room = ty.size() <= LARGEST_TYPE && self.views.len() < MOST_TYPES;
        let name = self.names.ty(ty, "").filter(|_| has_room && !self.is_library_iterator(ty));
        let id = name.map(|name| self.add_view(name));
        self.views.insert(ty.clone(), id);
        if let Some(draft) = id.and_then(|_| self.draft(ty).or_else(|| self.as_text(ty))) {
            let is_comparable =
                draft.is_spelt && self.implements(ty, Lang::Debug) && self.has_plain_equality(ty);
            let view = &mut self.catalogue.views[id?];
            (view.sight, view.is_comparable, view.is_complete) =
                (draft.sight, is_comparable, draft.is_complete);
        }
        id
    }

    fn is_library_iterator(&self, ty: &Ty) -> bool {
        let TyKind::Adt(def, _) = ty.kind() else { return false };
        !matches!(self.library_name(*def), "" | "Range" | "RangeInclusive")
            && self.implements(ty, Lang::Iterator)
    }

    /// A `PartialEq` written by hand may call different values equal.
    fn has_plain_equality(&self, ty: &Ty) -> bool {
        let is_by_hand =
            |(def, _): (DefId, _)| self.program.has_source(def) && self.program.def(def).span.is_written();
        self.implements(ty, Lang::PartialEq)
            && !self.oracle.select_impl(&self.bound(ty, Lang::PartialEq)).is_some_and(is_by_hand)
    }

    fn part(&mut self, access: &str, ty: &Ty) -> Option<Part> {
        Some(Part { access: Some(access.to_owned()), view: self.view(ty)? })
    }

    /// A value that is wholly made of the parts.
    fn wrapper(&mut self, literal: &str, parts: &[(&str, &Ty)]) -> Option<Draft> {
        let parts = parts.iter().map(|(access, ty)| self.part(access, ty)).collect::<Option<_>>()?;
        Some(Draft::exact(Sight::Cases(vec![Case { literal: literal.to_owned(), is_variant: false, parts }])))
    }

    fn glimpse(&mut self, access: &str, ty: &Ty) -> Option<Draft> {
        Some(Draft::partial(vec![self.part(access, ty)?]))
    }

    fn sequence(&mut self, element: &Ty, literal: &'static str, empty: String) -> Option<Draft> {
        Some(Draft::exact(Sight::Sequence { element: self.view(element)?, literal, empty }))
    }

    fn draft(&mut self, ty: &Ty) -> Option<Draft> {
        match ty.kind() {
            TyKind::Float(_) if self.has_inexact_floats => {
                self.glimpse("format!(\"{:.6}\", $0)", &self.applied(Lang::String, []))
            }
            // The two zeros look alike, and so do all NaNs.
            TyKind::Float(_) => {
                Some(Draft { is_complete: false, ..Draft::exact(Sight::Scalar(scalar(ty)?)) })
            }
            TyKind::Ref(_, _, target) if *target.kind() == TyKind::Str => {
                Some(Draft::exact(Sight::Text { literal: "$0" }))
            }
            // Equal values behind references can still be different places.
            TyKind::Ref(_, mutability, target) => {
                let draft = self.wrapper("&$0", &[("(*$0)", target)])?;
                Some(Draft { is_spelt: *mutability == Mutability::Shared, is_complete: false, ..draft })
            }
            TyKind::Array(element, _) => self.sequence(element, "[$0]", "[]".into()),
            TyKind::Slice(element) => self.sequence(
                element,
                "[$0][..]",
                format!("Vec::<{}>::new()[..]", self.names.ty(element, "")?),
            ),
            TyKind::Tuple(fields) => {
                let accesses: Vec<String> = (0..fields.len()).map(|index| format!("$0.{index}")).collect();
                let parts: Vec<_> = accesses.iter().map(String::as_str).zip(fields.iter()).collect();
                self.wrapper(&tuple(holes(0..fields.len()), fields.len()), &parts)
            }
            TyKind::Adt(def, _) if self.is_spelt_out(*def) => self.variants(ty, *def),
            TyKind::Adt(def, arguments) => self.library_type(*def, arguments),
            _ => scalar(ty).map(|scalar| Draft::exact(Sight::Scalar(scalar))),
        }
    }

    fn variants(&mut self, ty: &Ty, adt: DefId) -> Option<Draft> {
        let program = self.program;
        let is_variant = program.adt(adt).is_enum;
        let (mut cases, mut is_whole) = (Vec::new(), true);
        for (&variant, index) in program.adt(adt).variants.iter().zip(0..) {
            let mut parts = Vec::new();
            for (field, field_ty) in program.variant(variant).fields.iter().zip(self.oracle.fields(ty, index))
            {
                let view = self.names.is_visible(field.visibility).then(|| self.view(&field_ty)).flatten();
                is_whole &= view.is_some();
                match view {
                    _ if is_variant => {
                        parts.push(Part { access: None, view: view.unwrap_or_else(|| self.blind_view()) })
                    }
                    Some(view) => parts.push(Part { access: Some(format!("$0.{}", field.name)), view }),
                    None => {}
                }
            }
            if !is_variant && !is_whole {
                parts.extend(self.text_part(ty));
            }
            cases.push(Case { literal: self.names.literal(ty, variant)?, is_variant, parts });
        }
        Some(Draft { sight: Sight::Cases(cases), is_spelt: is_whole, is_complete: is_whole })
    }

    fn library_type(&mut self, def: DefId, arguments: &[Ty]) -> Option<Draft> {
        let path = self.names.path(def)?.to_owned();
        let shared = |ty: &Ty| Ty::reference(Mutability::Shared, ty.clone());
        let pair = |key, value| Ty::tuple([shared(key), shared(value)]);
        let listed = "$0.iter().collect::<Vec<_>>()";
        // Hash order is not the same under rustc, so only sorted items can be looked at.
        let sorted = "$0.iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>()";
        let sorted_by_key = sorted.replace("BTreeSet<_>", "BTreeMap<_, _>");
        match (self.library_name(def), arguments) {
            ("String", _) => Some(Draft::exact(Sight::Text { literal: "String::from($0)" })),
            ("Vec", [item]) => {
                self.sequence(item, "vec![$0]", format!("Vec::<{}>::new()", self.names.ty(item, "")?))
            }
            ("Box", [inner]) if self.oracle.is_sized(inner) => {
                self.wrapper(&format!("{path}::new($0)"), &[("(*$0)", inner)])
            }
            ("Box" | "Rc" | "Arc" | "Cow", [inner]) if *inner.kind() != TyKind::Str => {
                self.glimpse("(*$0)", inner)
            }
            ("RefCell", [inner]) => self.glimpse("(*$0.borrow())", inner),
            ("Cell", [inner]) if self.oracle.is_copy(inner) => self.glimpse("$0.get()", inner),
            ("Range", [bound]) => self.wrapper("$0..$1", &[("$0.start", bound), ("$0.end", bound)]),
            ("VecDeque" | "BTreeSet" | "LinkedList", [item]) => {
                self.glimpse(listed, &self.vec_of(shared(item)))
            }
            ("BTreeMap", [key, value]) => self.glimpse(listed, &self.vec_of(pair(key, value))),
            ("HashSet" | "BinaryHeap", [item, ..]) if self.is_ordered(item) => {
                self.glimpse(sorted, &self.vec_of(shared(item)))
            }
            ("HashMap", [key, value, ..]) if self.is_ordered(key) => {
                self.glimpse(&sorted_by_key, &self.vec_of(pair(key, value)))
            }
            ("HashSet" | "HashMap", _) => self.glimpse("$0.len()", &Ty::usize()),
            _ => None,
        }
    }

    fn is_ordered(&self, ty: &Ty) -> bool {
        let is_float = |ty: &Ty| matches!(ty.kind(), TyKind::Float(_));
        self.implements(ty, Lang::PartialOrd) && !self.holds_any(ty, is_float)
    }

    fn as_text(&mut self, ty: &Ty) -> Option<Draft> {
        Some(Draft::partial(vec![self.text_part(ty)?]))
    }

    fn text_part(&mut self, ty: &Ty) -> Option<Part> {
        let text = self.oracle.debug_text(ty);
        let is_inexact = |ty: &Ty| self.has_inexact_floats && matches!(ty.kind(), TyKind::Float(_));
        let access = match ty {
            _ if text.is_unspecified || text.is_unordered || self.holds_any(ty, is_inexact) => return None,
            _ if self.implements(ty, Lang::Display) => "$0.to_string()",
            _ if self.implements(ty, Lang::Debug) => "format!(\"{:?}\", $0)",
            _ => return None,
        };
        self.part(access, &self.applied(Lang::String, []))
    }
}

/// A view is comparable or complete only if all its parts are.
pub fn settle(catalogue: &mut Catalogue) {
    let views = &mut catalogue.views;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for id in views.indices() {
            let parts: Vec<ViewId> = match &views[id].sight {
                Sight::Scalar(_) | Sight::Text { .. } => Vec::new(),
                Sight::Sequence { element, .. } => vec![*element],
                Sight::Cases(cases) => {
                    cases.iter().flat_map(|case| &case.parts).map(|part| part.view).collect()
                }
            };
            let qualities = |view: &View| (view.is_comparable, view.is_complete);
            let before = qualities(&views[id]);
            let after = parts
                .iter()
                .map(|part| qualities(&views[*part]))
                .fold(before, |all, part| (all.0 && part.0, all.1 && part.1));
            (views[id].is_comparable, views[id].is_complete) = after;
            has_changed |= before != after;
        }
    }
    for call in &mut catalogue.calls {
        call.is_transparent &=
            views[call.result].is_complete && call.changed.iter().all(|(_, view)| views[*view].is_complete);
    }
}
