//! How far the `Debug` text of a type can be trusted. Explanations compare values by it, and offered tests quote it.

use crate::{Oracle, solve};
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::Predicate;
use mutarium_ir::{DefId, Lang, Ty, TyKind};
use rustc_hash::FxHashSet;

/// Past these bounds a type is taken to nest itself ever deeper, and its fields are not looked at.
const MOST_PARTS: usize = 1000;
const LARGEST_TYPE: u32 = 64;

#[derive(Clone, Copy, Default)]
pub struct DebugText {
    /// Rust does not say what the text is, so the real library may write another.
    pub is_unspecified: bool,
    /// Equal values may list their items in different orders.
    pub is_unordered: bool,
    /// Different values may have the same text.
    pub is_partial: bool,
}

impl Oracle<'_> {
    pub fn debug_text(&self, ty: &Ty) -> DebugText {
        let parts = self.parts(ty);
        let any =
            |quality: fn(DebugText) -> bool| parts.iter().any(|part| quality(self.own_debug_text(part)));
        DebugText {
            is_unspecified: any(|text| text.is_unspecified),
            is_unordered: any(|text| text.is_unordered),
            is_partial: any(|text| text.is_partial),
        }
    }

    /// The type, its arguments, the fields of the snippet's own types, and so on within those.
    pub fn parts(&self, ty: &Ty) -> Vec<Ty> {
        let (mut pending, mut seen, mut parts) = (vec![ty.clone()], FxHashSet::default(), Vec::new());
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty.clone()) {
                continue;
            }
            pending.extend(ty.kind().children().cloned());
            if let TyKind::Opaque(def, args) = ty.kind() {
                let hidden = self.program.hidden_type(*def).map(|hidden| self.instantiate(hidden, args));
                pending.extend(hidden.filter(|hidden| hidden.size() <= LARGEST_TYPE));
            } else if let TyKind::Adt(def, _) = ty.kind()
                && !def.is_std()
                && ty.size() <= LARGEST_TYPE
                && parts.len() < MOST_PARTS
            {
                let variants = 0..self.program.adt(*def).variants.len() as u32;
                pending.extend(variants.flat_map(|variant| self.fields(&ty, variant)));
            }
            parts.push(ty);
        }
        parts
    }

    /// The types whose `Debug` a function may use when it is called with these arguments.
    pub fn debugged_by(&self, function: DefId, args: &[Ty]) -> Vec<Ty> {
        let debugged = |required| match required {
            Predicate::Trait(bound) if bound.def == self.program.lang(Lang::Debug) => {
                Some(self.instantiate(&bound.args[0].erased(), &[]))
            }
            Predicate::Trait(_) | Predicate::Projection { .. } => None,
        };
        solve::requirements(self.program, function, args).into_iter().filter_map(debugged).collect()
    }

    /// What the outermost constructor of a type does to its text.
    fn own_debug_text(&self, ty: &Ty) -> DebugText {
        let plain = DebugText::default();
        let unspecified = DebugText { is_unspecified: true, ..plain };
        let hidden = DebugText { is_partial: true, ..unspecified };
        let TyKind::Adt(def, _) = ty.kind() else {
            return DebugText {
                is_unspecified: matches!(ty.kind(), TyKind::Ptr(..) | TyKind::FnPtr(..)),
                is_partial: matches!(ty.kind(), TyKind::Dyn(..)),
                ..plain
            };
        };
        if !def.is_std() {
            let is_by_hand = self
                .impls_for(*def, Lang::Debug)
                .any(|found| !self.program.has_source(found) || self.program.def(found).span.is_written());
            return DebugText { is_partial: is_by_hand, ..plain };
        }
        match self.program.def(*def).name.as_str() {
            "HashMap" | "HashSet" | "BinaryHeap" => DebugText { is_unordered: true, ..plain },
            // The two iterators among these show all that they have yet to yield.
            "PhantomData" | "TypeId" | "Chars" | "Peekable" => unspecified,
            "Weak" | "UnsafeCell" | "LazyCell" | "LazyLock" => DebugText { is_partial: true, ..plain },
            "DefaultHasher" | "BufReader" | "BufWriter" => hidden,
            // These are iterators too, but their text says all.
            "Box" | "Range" | "RangeFrom" | "RangeInclusive" => plain,
            _ if self.impls_for(*def, Lang::Iterator).next().is_some() => hidden,
            _ => plain,
        }
    }

    fn impls_for(&self, adt: DefId, library_trait: Lang) -> impl Iterator<Item = DefId> {
        let impls = self.program.impls(ImplGroup::OfTrait(self.program.lang(library_trait)));
        impls.filter(move |entry| entry.key == Some(TypeKey::Adt(adt))).map(|entry| entry.def)
    }
}
