//! The ways to build a value of each type: literals, the library's constructors, and the snippet's own.

use index_vec::IndexVec;
use mutarium_ir::impls::ImplGroup;
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, IntTy, Lang, Mutability, Ty, TyKind};

use super::functions::Function;
use super::names::tuple;
use super::{LARGEST_TYPE, MOST_TYPES, Surveyor};
use crate::catalogue::{Catalogue, Form, Input, InputId, Maker, Recipe, Scalar, holes};

const LONGEST_ARRAY: u64 = 81;
/// How many of the snippet's functions serve to build one type.
const MOST_BUILDERS: usize = 8;

/// A recipe and the types of its parts.
type Plan = (Recipe, Vec<Ty>);

pub fn scalar(ty: &Ty) -> Option<Scalar> {
    match ty.kind() {
        TyKind::Bool => Some(Scalar::Bool),
        TyKind::Char => Some(Scalar::Char),
        TyKind::Int(int) => Some(Scalar::Int(*int)),
        TyKind::Float(float) => Some(Scalar::Float(*float)),
        _ => None,
    }
}

fn expression(template: impl Into<String>, parts: impl Into<Vec<Ty>>) -> Plan {
    (Recipe::Expression(template.into()), parts.into())
}

fn text() -> Ty {
    Ty::reference(Mutability::Shared, Ty::new(TyKind::Str))
}

impl Surveyor<'_> {
    pub(super) fn all_inputs(&mut self, types: &[Ty]) -> Option<Vec<InputId>> {
        types.iter().map(|ty| self.input(ty)).collect()
    }

    /// Whether a value can be built at all is known only once [`settle`] has run, since types can recurse.
    fn input(&mut self, ty: &Ty) -> Option<InputId> {
        if let Some(known) = self.inputs.get(ty) {
            return *known;
        }
        let has_room = ty.size() <= LARGEST_TYPE && self.inputs.len() < MOST_TYPES;
        let name = self.names.ty(ty, "'static").filter(|_| has_room && self.oracle.is_sized(ty));
        let unmade = || Form::Made { makers: Vec::new(), is_complete: false };
        let id = name.map(|name| self.catalogue.inputs.push(Input { name, form: unmade() }));
        self.inputs.insert(ty.clone(), id);
        self.catalogue.inputs[id?].form = self.form(id.map(|_| ty)?).unwrap_or_else(unmade);
        id
    }

    fn form(&mut self, ty: &Ty) -> Option<Form> {
        let (plans, is_complete) = match ty.kind() {
            _ if *ty == text() => return Some(Form::Text),
            TyKind::Array(element, length) => {
                let TyKind::Const(length @ ..=LONGEST_ARRAY) = *length.kind() else { return None };
                return Some(Form::List { element: self.input(element)?, length: Some(length as usize) });
            }
            TyKind::Adt(def, arguments) if *def == self.program.lang(Lang::Vec) => {
                return Some(Form::List { element: self.input(&arguments[0])?, length: None });
            }
            TyKind::Tuple(fields) => {
                (vec![(Recipe::Literal(tuple(holes(0..fields.len()), fields.len())), fields.to_vec())], true)
            }
            TyKind::Ref(_, mutability, target) => (self.borrows(ty, *mutability, target), true),
            TyKind::Adt(def, _) if self.is_spelt_out(*def) => {
                let literals = self.literals(ty, *def);
                let is_complete = literals.len() == self.program.adt(*def).variants.len();
                let builders = self
                    .functions
                    .iter()
                    .filter(|_| !def.is_std())
                    .filter_map(|function| self.builder(ty, function));
                (literals.into_iter().chain(builders.take(MOST_BUILDERS)).collect(), is_complete)
            }
            TyKind::Adt(def, arguments) => (self.library_constructors(ty, *def, arguments)?, false),
            _ => return scalar(ty).map(Form::Scalar),
        };
        let mut is_complete = is_complete && plans.iter().any(|(recipe, _)| recipe.is_literal());
        let mut makers = Vec::new();
        for (recipe, parts) in plans {
            match self.all_inputs(&parts) {
                Some(parts) => makers.push(Maker { recipe, parts }),
                None => is_complete &= !recipe.is_literal(),
            }
        }
        Some(Form::Made { makers, is_complete })
    }

    fn borrows(&self, ty: &Ty, mutability: Mutability, target: &Ty) -> Vec<Plan> {
        let is_mutable = mutability == Mutability::Mutable;
        match target.kind() {
            TyKind::Slice(element) => {
                vec![(Recipe::Borrow { is_mutable, as_slice: true }, vec![self.vec_of(element.clone())])]
            }
            TyKind::Dyn(..) => {
                self.unsizings(ty, target, |implementor| Ty::reference(mutability, implementor))
            }
            _ => vec![(Recipe::Borrow { is_mutable, as_slice: false }, vec![target.clone()])],
        }
    }

    /// Casts to `pointer` from a pointer to each of the snippet's types that can stand for `object`.
    fn unsizings(&self, pointer: &Ty, object: &Ty, point_to: impl Fn(Ty) -> Ty) -> Vec<Plan> {
        let (TyKind::Dyn(shape, _), Some(name)) = (object.kind(), self.names.ty(pointer, "")) else {
            return Vec::new();
        };
        let impls = shape
            .principal
            .into_iter()
            .flat_map(|principal| self.program.impls(ImplGroup::OfTrait(principal)));
        let implementors = impls
            .filter(|entry| !entry.def.is_std())
            .map(|entry| self.program.signature(entry.def).ty().erased());
        implementors
            .filter(|ty| !ty.has(flags::PARAM))
            .map(|ty| expression(format!("$0 as {name}"), [point_to(ty)]))
            .collect()
    }

    fn literals(&self, ty: &Ty, adt: DefId) -> Vec<Plan> {
        let literal = |(&variant, index): (&DefId, u32)| {
            let is_open = self
                .program
                .variant(variant)
                .fields
                .iter()
                .all(|field| self.names.is_visible(field.visibility));
            Some((
                Recipe::Literal(self.names.literal(ty, variant).filter(|_| is_open)?),
                self.oracle.fields(ty, index),
            ))
        };
        self.program.adt(adt).variants.iter().zip(0..).filter_map(literal).collect()
    }

    /// How the function gives or changes a value of `ty`, if it does.
    fn builder(&self, ty: &Ty, function: &Function) -> Option<Plan> {
        let Function { template, inputs, output, .. } = function;
        if inputs.first() == Some(&Ty::reference(Mutability::Mutable, ty.clone())) {
            let call = if template.starts_with("$self") {
                template.replace("$self", "$0")
            } else {
                template.replace("$0", "&mut $0")
            };
            let statement = if output.is_unit() { call } else { format!("let _ = {call}") };
            return Some((Recipe::Step(statement), [std::slice::from_ref(ty), &inputs[1..]].concat()));
        }
        let unwrapping = match output.kind() {
            _ if function.is_opaque => return None,
            _ if output == ty => "",
            TyKind::Adt(def, arguments) if arguments.first() == Some(ty) => match self.library_name(*def) {
                "Result" if !self.implements(&arguments[1], Lang::Debug) => ".ok().unwrap()",
                "Option" | "Result" => ".unwrap()",
                _ => return None,
            },
            _ => return None,
        };
        Some(expression(format!("{template}{unwrapping}"), inputs.as_slice()))
    }

    fn library_constructors(&self, ty: &Ty, def: DefId, arguments: &[Ty]) -> Option<Vec<Plan>> {
        let path = self.names.path(def)?;
        let collected = |item: Ty| expression(format!("{path}::from_iter($0)"), [self.vec_of(item)]);
        Some(vec![match (self.library_name(def), arguments) {
            ("String", _) => expression(format!("{path}::from($0)"), [text()]),
            ("Box" | "Rc" | "Arc", [object]) if matches!(object.kind(), TyKind::Dyn(..)) => {
                return Some(
                    self.unsizings(ty, object, |implementor| Ty::new(TyKind::Adt(def, [implementor].into()))),
                );
            }
            ("Box" | "Rc" | "Arc" | "Cell" | "RefCell" | "Mutex", [inner]) => {
                expression(format!("{path}::new($0)"), [inner.clone()])
            }
            ("VecDeque" | "HashSet" | "BTreeSet" | "BinaryHeap" | "LinkedList", [item, ..]) => {
                collected(item.clone())
            }
            ("HashMap" | "BTreeMap", [key, value, ..]) => collected(Ty::tuple([key.clone(), value.clone()])),
            ("Range", [bound]) => expression("$0..$1", [bound.clone(), bound.clone()]),
            ("RangeInclusive", [bound]) => expression("$0..=$1", [bound.clone(), bound.clone()]),
            ("Duration", _) => expression(format!("{path}::from_millis($0)"), [Ty::int(IntTy::U64)]),
            ("PhantomData", _) => expression(path, []),
            ("Chars", _) => expression("$0.chars()", [text()]),
            ("Peekable", [inner]) => expression("$0.peekable()", [inner.clone()]),
            _ => return None,
        }])
    }
}

/// Drops the makers and calls that need a value which cannot be built, and puts the shallowest maker first.
pub fn settle(catalogue: &mut Catalogue) {
    // The least depth of a value of each type, as far as it is known.
    let mut depths: IndexVec<InputId, Option<u32>> = catalogue.inputs.iter().map(|_| None).collect();
    let deepest = |depths: &IndexVec<InputId, Option<u32>>, parts: &[InputId]| {
        parts.iter().try_fold(0, |deepest, part| Some(deepest.max(depths[*part]? + 1)))
    };
    loop {
        let depth = |input: &Input| match &input.form {
            Form::Scalar(_) | Form::Text | Form::List { length: None, .. } => Some(0),
            Form::List { element, .. } => deepest(&depths, &[*element]),
            Form::Made { makers, .. } => {
                makers.iter().filter_map(|maker| deepest(&depths, &maker.parts)).min()
            }
        };
        let next = catalogue.inputs.iter().map(depth).collect();
        if depths == next {
            break;
        }
        depths = next;
    }
    for input in &mut catalogue.inputs {
        match &mut input.form {
            Form::Made { makers, is_complete } => {
                let can_be_built = |maker: &Maker| deepest(&depths, &maker.parts).is_some();
                *is_complete &= makers.iter().all(|maker| can_be_built(maker) || !maker.recipe.is_literal());
                makers.retain(can_be_built);
                makers.sort_by_key(|maker| deepest(&depths, &maker.parts));
            }
            Form::List { element, length: None } if depths[*element].is_none() => {
                let empty = Maker { recipe: Recipe::Expression("vec![]".into()), parts: Vec::new() };
                input.form = Form::Made { makers: vec![empty], is_complete: false };
            }
            Form::Scalar(_) | Form::Text | Form::List { .. } => {}
        }
    }
    catalogue.calls.retain(|call| deepest(&depths, &call.arguments).is_some());
}
