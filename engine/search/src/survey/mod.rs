//! Fills the catalogue from the compiler's view of a snippet.

mod functions;
mod hazards;
mod inputs;
mod names;
mod views;

use std::ops::Range;

use mutarium_ir::hir::{ExprKind, Literal};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::{CrateId, DefId, DefKind, Lang, Mutability, Program, Ty, TyKind};
use mutarium_types::Oracle;
use rustc_hash::FxHashMap;

use crate::catalogue::{Call, Catalogue, Hazard, InputId, ViewId};
use crate::value::Value;
use functions::Function;
use names::Names;

/// Beside the functions that hold a survivor, the harness calls at most this many others.
const MOST_OTHER_CALLS: usize = 60;
/// Types past these bounds are left alone, so that one which nests itself ever deeper cannot go on for ever.
const LARGEST_TYPE: u32 = 24;
const MOST_TYPES: usize = 400;

struct Surveyor<'p> {
    program: &'p Program,
    oracle: Oracle<'p>,
    names: Names<'p>,
    functions: Vec<Function>,
    has_inexact_floats: bool,
    catalogue: Catalogue,
    inputs: FxHashMap<Ty, Option<InputId>>,
    views: FxHashMap<Ty, Option<ViewId>>,
}

/// For a harness at the root of the crate `home`. `wanted` holds the ranges of the functions that matter most.
pub fn survey(program: &Program, home: CrateId, wanted: &[Range<u32>]) -> Catalogue {
    let (oracle, names) = (Oracle::monomorphic(program), Names::new(program, home.root()));
    let used = functions::used_types(program);
    let is_hashed = |ty: &Ty| hazards::is_library_type(program, ty, "HashMap HashSet RandomState");
    // The library asks an iterator for its `size_hint` all the time, but only to reserve room. So that method
    // spoils no run, and is merely not called by the harness.
    let (hints, hazards): (Vec<_>, Vec<_>) =
        hazards::find(program).into_iter().partition(|&(def, _)| is_size_hint(program, def));
    let mut functions = functions::callable(&oracle, &names, &used);
    functions.retain(|function| hints.iter().all(|&(def, _)| program.def(def).span != function.name_span));
    let mut surveyor = Surveyor {
        functions,
        has_inexact_floats: used
            .iter()
            .any(|ty| matches!(ty.kind(), TyKind::FnDef(def, _) if hazards::is_inexact(program, *def))),
        catalogue: Catalogue {
            literals: literals(program),
            has_hash_order: used.iter().any(is_hashed),
            // What a dependency holds is not looked into.
            is_stateless: program.images().count() == 1
                && !program.source_defs().any(|def| matches!(program.def(def).kind, DefKind::Static { .. })),
            hazards: hazards.iter().map(|&(def, hazard)| (program.def(def).span.start, hazard)).collect(),
            ..Catalogue::default()
        },
        inputs: FxHashMap::default(),
        views: FxHashMap::default(),
        program,
        oracle,
        names,
    };
    let written = surveyor.functions.iter().filter(|function| function.name_span.is_written()).cloned();
    let (first, others): (Vec<_>, Vec<_>) =
        written.partition(|function| wanted.iter().any(|range| range.contains(&function.name_span.start)));
    // Code that looks at a capacity, say, can tell apart results that look the same to the harness.
    let allows_proofs =
        surveyor.catalogue.is_stateless && hazards.iter().all(|&(_, hazard)| hazard < Hazard::Unspecified);
    for function in first.into_iter().chain(others.into_iter().take(MOST_OTHER_CALLS)) {
        let call = surveyor.call(function, allows_proofs);
        surveyor.catalogue.calls.extend(call);
    }
    inputs::settle(&mut surveyor.catalogue);
    views::settle(&mut surveyor.catalogue);
    surveyor.catalogue
}

impl Surveyor<'_> {
    fn call(&mut self, function: Function, allows_proofs: bool) -> Option<Call> {
        let arguments = self.all_inputs(&function.inputs)?;
        let mut is_transparent = allows_proofs && !function.is_sample;
        let mut changed = Vec::new();
        for (index, input) in function.inputs.iter().enumerate() {
            let view = match input.kind() {
                TyKind::Ref(_, Mutability::Mutable, target) => self.view(target),
                _ => None,
            };
            let is_mutable = |ty: &Ty| matches!(ty.kind(), TyKind::Ref(_, Mutability::Mutable, _));
            is_transparent &= view.is_some() || !self.holds_any(input, is_mutable);
            changed.extend(view.map(|view| (index, view)));
        }
        let seen = (!function.is_opaque).then(|| self.view(&function.output)).flatten();
        is_transparent &= seen.is_some();
        let (template, result) = match (seen, self.items_of(&function)) {
            (Some(view), _) => (function.template, view),
            (None, Some(items)) => (function.template + ".take(20).collect::<Vec<_>>()", items),
            (None, None) => (function.template, self.blind_view()),
        };
        let name_span = function.name_span.start..function.name_span.end;
        Some(Call { name_span, template, arguments, result, changed, is_transparent })
    }

    /// The view of the first items, if the function returns an iterator.
    fn items_of(&mut self, function: &Function) -> Option<ViewId> {
        let item = TyKind::Projection(
            self.program.lang_member(Lang::Iterator, "Item"),
            [function.output.clone()].into(),
        );
        let item = self
            .implements(&function.output, Lang::Iterator)
            .then(|| self.oracle.instantiate(&Ty::new(item), &[]))?;
        self.view(&self.vec_of(item))
    }

    fn implements(&self, ty: &Ty, library_trait: Lang) -> bool {
        self.oracle.holds(&self.bound(ty, library_trait))
    }

    /// The trait with `ty` for each of its parameters, as `PartialEq` has it by default.
    fn bound(&self, ty: &Ty, library_trait: Lang) -> TraitRef {
        let def = self.program.lang(library_trait);
        TraitRef::new(def, vec![ty.clone(); self.program.def(def).generics.count()])
    }

    fn applied(&self, library_type: Lang, arguments: impl Into<mutarium_ir::Tys>) -> Ty {
        Ty::new(TyKind::Adt(self.program.lang(library_type), arguments.into()))
    }

    fn vec_of(&self, element: Ty) -> Ty {
        self.applied(Lang::Vec, [element])
    }

    /// The name of a library type, or nothing for one of the snippet's.
    fn library_name(&self, def: DefId) -> &str {
        if !def.is_std() { "" } else { &self.program.def(def).name }
    }

    /// Whether a test can spell out the variants: the library's own fields need not be those of the real one.
    fn is_spelt_out(&self, adt: DefId) -> bool {
        !self.program.adt(adt).is_union
            && matches!(
                self.library_name(adt),
                "" | "Option" | "Result" | "Ordering" | "ControlFlow" | "Bound"
            )
    }

    /// Whether the type, its arguments or the fields of the snippet's types in it pass the test.
    fn holds_any(&self, ty: &Ty, test: impl Fn(&Ty) -> bool) -> bool {
        self.oracle.parts(ty).iter().any(test)
    }
}

fn is_size_hint(program: &Program, def: DefId) -> bool {
    let iterator = Some(program.lang(Lang::Iterator));
    program.def(def).name == "size_hint"
        && matches!(program.def(program.parent(def)).kind, DefKind::Impl { of_trait, .. } if of_trait == iterator)
}

fn literals(program: &Program) -> Vec<Value> {
    let expressions =
        program.source_defs().filter_map(|def| program.hir.bodies.get(&def)).flat_map(|body| &body.exprs);
    let mut found: Vec<(u32, Value)> = Vec::new();
    for expression in expressions.filter(|expression| expression.span.is_written()) {
        let ExprKind::Literal(literal) = &expression.kind else { continue };
        let value = match literal {
            Literal::Bool(flag) => Value::Bool(*flag),
            Literal::Char(character) => Value::Char(*character),
            Literal::Int(number, _) => Value::Int((*number).min(i128::MAX as u128) as i128),
            Literal::Float(digits, _) => Value::Float(digits.parse().map_or(0, f64::to_bits)),
            Literal::Str(text) => Value::Text(text.to_string()),
            Literal::ByteStr(bytes) | Literal::CStr(bytes) => {
                Value::Text(String::from_utf8_lossy(bytes).into_owned())
            }
        };
        found.push((expression.span.start, value));
    }
    found.sort_by_key(|(start, _)| *start);
    found.into_iter().map(|(_, value)| value).collect()
}
