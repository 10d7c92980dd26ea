//! What may be assumed inside a definition, what must be proved to use one, and what bounds imply.

use crate::check::is_higher_ranked;
use crate::declare::{declared_lifetimes, substitute_keeping_lifetimes};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::{flags, substitute_all, without_lifetimes};
use mutarium_ir::{DefId, DefKind, Program, Ty, TyKind, limits};

/// The definition, then each parent whose generic parameters it inherits.
pub fn inherited_chain(program: &Program, def: DefId) -> impl Iterator<Item = DefId> {
    std::iter::successors(Some(def), |&def| inherited_from(program, def))
}

fn inherited_from(program: &Program, def: DefId) -> Option<DefId> {
    let parent = program.def(def).parent?;
    let inherits = matches!(program.def(def).kind, DefKind::Variant(_) | DefKind::Closure | DefKind::Opaque)
        || !matches!(program.def(def).kind, DefKind::AnonConst(_))
            && matches!(program.def(parent).kind, DefKind::Trait { .. } | DefKind::Impl { .. });
    inherits.then_some(parent)
}

pub fn assumptions(program: &Program, owner: DefId) -> Vec<Predicate> {
    let mut assumptions = Vec::new();
    for def in inherited_chain(program, owner) {
        if program.is_trait(def) {
            assumptions.push(Predicate::Trait(TraitRef::new(def, program.identity_args(def))));
        }
        // A clause without parameters or lifetimes would only hide the impl that proves it.
        let generic = program
            .bounds(def)
            .required
            .iter()
            .filter(|clause| clause.args().iter().any(|arg| arg.has(flags::PARAM | flags::REGION)));
        assumptions.extend(generic.map(|clause| clause.substitute(&[])));
    }
    assumptions
}

/// The where-clauses in force and those of their supertraits, each once and with its lifetimes. Nothing if they
/// are too many.
pub fn assumptions_with_lifetimes(program: &Program, owner: DefId) -> Vec<Predicate> {
    let mut pending = Vec::new();
    for def in inherited_chain(program, owner) {
        if program.is_trait(def) {
            let mut args = program.identity_args(def).to_vec();
            args.extend(declared_lifetimes(program, def));
            pending.push(Predicate::Trait(TraitRef::new(def, args)));
        }
        pending.extend_from_slice(&program.bounds(def).required);
    }
    let mut all = Vec::new();
    while let Some(clause) = pending.pop() {
        if all.len() > limits::TRAIT_DEPTH as usize {
            return Vec::new();
        } else if all.contains(&clause) {
            continue;
        }
        if let Predicate::Trait(bound) = &clause {
            let is_about_self =
                |implied: &&Predicate| chain(&implied.args()[0]).any(|ty| *ty == Ty::param(0));
            // Two items number their `for<…>` lifetimes alike, so those cannot be mixed.
            let binds = bound.args.iter().any(is_higher_ranked);
            pending.extend(program.bounds(bound.def).required.iter().filter(is_about_self).map(|implied| {
                match binds {
                    true => implied.substitute(&substitute_all(&bound.args, &[])),
                    false => implied.map(&mut |ty| substitute_keeping_lifetimes(ty, bound.def, &bound.args)),
                }
            }));
        }
        all.push(clause);
    }
    all
}

/// What must hold to use the definition with these arguments. Not yet normalised.
pub fn requirements(program: &Program, def: DefId, args: &[Ty]) -> Vec<Predicate> {
    let mut required = Vec::new();
    add_requirements(program, def, def, args, &mut required);
    required
}

/// Those of the outermost parent come first.
fn add_requirements(program: &Program, def: DefId, owner: DefId, args: &[Ty], required: &mut Vec<Predicate>) {
    if let Some(parent) = inherited_from(program, owner) {
        add_requirements(program, def, parent, args, required);
    }
    if owner != def && program.is_trait(owner) {
        let count = program.def(owner).generics.count();
        required.push(Predicate::Trait(TraitRef::new(owner, &args[..count])));
    } else {
        required.extend(program.bounds(owner).required.iter().map(|clause| clause.substitute(args)));
    }
}

/// A chain of associated types, down to the type that it starts from.
fn chain(ty: &Ty) -> impl Iterator<Item = &Ty> {
    std::iter::successors(Some(ty), |ty| match ty.kind() {
        TyKind::Projection(_, args) => args.first(),
        _ => None,
    })
}

/// A trait that bounds its own associated type by itself implies chains of any length.
const LONGEST_IMPLIED_CHAIN: usize = 4;

/// The predicates, followed by all that their supertraits add, each once.
pub fn elaborate(program: &Program, predicates: Vec<Predicate>) -> Vec<Predicate> {
    let (mut all, mut queue, mut done) = (Vec::new(), predicates, 0);
    while let Some(predicate) = queue.get(done).cloned() {
        done += 1;
        // Supertraits that form a circle are reported elsewhere, but could grow for ever here.
        if all.contains(&predicate) || all.len() > limits::TRAIT_DEPTH as usize * 8 {
            continue;
        }
        if let Predicate::Trait(trait_ref) = &predicate {
            let is_long = chain(&trait_ref.args[0]).count() >= LONGEST_IMPLIED_CHAIN;
            let about_self = |clause: &&Predicate| {
                let mut subjects = chain(&clause.args()[0]).take(if is_long { 1 } else { usize::MAX });
                subjects.any(|subject| *subject.kind() == TyKind::Param(0))
            };
            let implied = program.bounds(trait_ref.def).required.iter().filter(about_self);
            queue.extend(implied.map(|clause| clause.substitute(&trait_ref.args)));
        }
        all.push(predicate);
    }
    all
}

/// The trait first, then its supertraits.
pub fn supertraits(program: &Program, trait_ref: &TraitRef) -> Vec<TraitRef> {
    let implied = elaborate(program, vec![Predicate::Trait(trait_ref.clone())]).into_iter();
    let traits = implied.filter_map(|predicate| match predicate {
        Predicate::Trait(implied) => Some(implied),
        Predicate::Projection { .. } => None,
    });
    traits.filter(|implied| implied.args[0] == trait_ref.args[0]).collect()
}

/// The principal trait of a `dyn` type, for `self_ty`.
pub fn dyn_principal(dyn_ty: &Ty, self_ty: &Ty) -> Option<TraitRef> {
    let TyKind::Dyn(shape, args) = dyn_ty.kind() else { return None };
    let args = without_lifetimes(args);
    let own = &args[..args.len() - shape.bindings.len()];
    Some(TraitRef { def: shape.principal?, args: [self_ty].into_iter().chain(own).cloned().collect() })
}

impl super::Solver<'_> {
    /// Everything that a `dyn` type promises about the type behind it, as predicates on `self_ty`.
    pub fn dyn_bounds(&self, dyn_ty: &Ty, self_ty: &Ty) -> Vec<Predicate> {
        let TyKind::Dyn(shape, args) = dyn_ty.kind() else { return Vec::new() };
        let principal = dyn_principal(dyn_ty, self_ty);
        let markers = shape.markers.iter().map(|&marker| TraitRef::new(marker, [self_ty.clone()]));
        let mut bounds: Vec<Predicate> =
            principal.iter().cloned().chain(markers).map(Predicate::Trait).collect();
        if let Some(principal) = principal.filter(|_| !shape.bindings.is_empty()) {
            let traits = supertraits(self.program, &principal);
            for (&item, ty) in shape.bindings.iter().zip(&args[args.len() - shape.bindings.len()..]) {
                let owner = traits.iter().find(|owner| owner.def == self.program.parent(item));
                bounds.extend(owner.map(|owner| Predicate::Projection {
                    item,
                    args: owner.args.clone(),
                    ty: ty.clone(),
                }));
            }
        }
        bounds
    }

    /// What a type's own declaration promises: the bounds of a `dyn`, an opaque type or an associated type.
    pub fn promises(&self, ty: &Ty) -> Vec<Predicate> {
        let mut promised = self.dyn_bounds(ty, ty);
        let mut owner = ty;
        while let TyKind::Projection(def, args) | TyKind::Opaque(def, args) = owner.kind() {
            promised.extend(self.program.bounds(*def).promised.iter().map(|bound| bound.substitute(args)));
            let TyKind::Projection(..) = owner.kind() else { break };
            owner = &args[0];
        }
        elaborate(self.program, promised)
    }
}
