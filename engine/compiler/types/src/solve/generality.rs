//! Whether a function or closure accepts a borrow of any lifetime, as a bound such as `Fn(&str)` asks.
//!
//! Types are inferred without their lifetimes, so `let f = |s| …` and `fn f<T>(s: T)` both seem to take `&str`. But
//! in each, the parameter has one type that was chosen outside the call, and so one lifetime.

use super::Solver;
use super::variables::same_constructor;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, Lang, Program, Region, Ty, TyKind};

/// Whether the callable fixes a lifetime that `inputs`, written types, leave to each call. `has_inferred_input`
/// answers for a closure and the position of a parameter.
pub fn is_too_specific(
    program: &Program,
    callable: &Ty,
    inputs: &[Ty],
    has_inferred_input: &dyn Fn(DefId, usize) -> bool,
) -> bool {
    match callable.kind() {
        TyKind::Ref(_, _, inner) => is_too_specific(program, inner, inputs, has_inferred_input),
        TyKind::Adt(def, args) if *def == program.lang(Lang::Box) => {
            is_too_specific(program, &args[0], inputs, has_inferred_input)
        }
        TyKind::Closure(def, _) => inputs
            .iter()
            .enumerate()
            .any(|(position, input)| is_lent(input) && has_inferred_input(*def, position)),
        TyKind::FnDef(def, _) => {
            let declared = program.signature(*def).inputs().iter();
            declared.zip(inputs).any(|(declared, input)| fixes_lifetime(*def, declared, input))
        }
        _ => false,
    }
}

/// Whether the type holds a lifetime that each call chooses.
fn is_lent(ty: &Ty) -> bool {
    match ty.kind() {
        TyKind::Ref(Region::Bound(_), ..) | TyKind::Lifetime(Region::Bound(_)) => true,
        // The first two bind lifetimes of their own, and the third may turn out to have none.
        TyKind::FnPtr(..) | TyKind::Dyn(..) | TyKind::Projection(..) => false,
        kind => kind.children().any(is_lent),
    }
}

fn fixes_lifetime(function: DefId, declared: &Ty, input: &Ty) -> bool {
    let is_fixed = |region: &Region| match region {
        Region::Static => true,
        Region::Param { owner, .. } => *owner != function && !function.is_std(),
        Region::Erased | Region::Bound(_) => false,
    };
    match (declared.kind(), input.kind()) {
        _ if !is_lent(input) => false,
        (TyKind::Param(_), _) => true,
        (TyKind::Ref(region, ..), TyKind::Ref(Region::Bound(_), ..))
        | (TyKind::Lifetime(region), TyKind::Lifetime(Region::Bound(_)))
            if is_fixed(region) =>
        {
            true
        }
        (outer, other) => {
            let mut parts = outer.children().zip(other.children());
            same_constructor(outer, other)
                && parts.any(|(declared, input)| fixes_lifetime(function, declared, input))
        }
    }
}

impl Solver<'_> {
    /// The first of an impl's bounds that its arguments meet for one lifetime only.
    pub(super) fn too_specific_bound(&self, def: DefId, args: &[Ty]) -> Option<TraitRef> {
        let has_inferred_input = |closure, position: usize| {
            self.closures.get(&closure).is_some_and(|open| open.inferred_inputs.contains(&position))
        };
        self.program.bounds(def).required.iter().find_map(|clause| {
            let Predicate::Trait(bound) = clause else { return None };
            let inputs = bound.args.get(1).filter(|inputs| inputs.has(flags::REGION))?;
            let TyKind::Tuple(inputs) = inputs.kind() else { return None };
            let callable = self.resolve(&bound.args[0].substitute(args));
            (self.program.is_call_trait(bound.def)
                && is_too_specific(self.program, &callable, inputs, &has_inferred_input))
            .then(|| bound.substitute(args))
        })
    }
}
