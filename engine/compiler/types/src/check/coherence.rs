//! At most one impl may ever apply, whatever other crates add: the orphan rules, and overlap.

use super::{ItemCheck, failure_of, is_higher_ranked};
use crate::solve::{Failure, Solver, elaborate, requirements};
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::ty::{flags, substitute_all, without_lifetimes};
use mutarium_ir::{CrateId, DefId, DefKind, Diagnostic, Lang, Program, Span, Ty, TyKind};
use rustc_hash::FxHashMap;

/// An impl's type, followed by the arguments of its trait.
pub(super) fn header(program: &Program, def: DefId) -> Vec<Ty> {
    let signature = program.signature(def);
    signature.trait_ref().map_or_else(|| vec![signature.ty()], |trait_ref| trait_ref.args.to_vec())
}

/// For the orphan rules, a reference or a box belongs to the crate that owns the type it points to.
fn behind_pointers<'t>(program: &Program, ty: &'t Ty) -> &'t Ty {
    match ty.kind() {
        TyKind::Ref(_, _, target) => behind_pointers(program, target),
        TyKind::Adt(def, args) if *def == program.lang(Lang::Box) => behind_pointers(program, &args[0]),
        _ => ty,
    }
}

fn is_local(program: &Program, user: CrateId, ty: &Ty) -> bool {
    match behind_pointers(program, ty).kind() {
        TyKind::Adt(def, _) => def.krate() == user,
        TyKind::Dyn(shape, _) => shape.principal.is_some_and(|principal| principal.krate() == user),
        _ => false,
    }
}

impl ItemCheck<'_> {
    pub(super) fn check_inherent_owner(&self, ty: &Ty, span: Span) {
        let (code, what) = match ty.kind() {
            TyKind::Error => return,
            TyKind::Adt(def, _) if def.krate() == self.def.krate() => return,
            TyKind::Dyn(..) if is_local(self.program, self.def.krate(), ty) => return,
            TyKind::Dyn(shape, _) if shape.principal.is_none() => ("E0785", "a `dyn` of auto traits"),
            TyKind::Adt(..) | TyKind::Dyn(..) => ("E0116", "a type from another crate"),
            TyKind::Param(_) | TyKind::Projection(..) => ("E0118", "a parameter or an associated type"),
            _ => ("E0390", "a primitive type"),
        };
        let foreign = Diagnostic::error(code, span, format!("cannot define an inherent `impl` for {what}"));
        self.program.report(foreign.help("declare a trait and implement that, or wrap the type in a struct"));
    }

    /// Whether this crate may write the impl: a type of its own must come before any bare parameter.
    pub(super) fn check_not_orphan(&mut self, trait_ref: &TraitRef, span: Span) -> bool {
        let (program, user) = (self.program, self.def.krate());
        if trait_ref.def.krate() == user || is_local(program, user, &trait_ref.args[0]) {
            return true;
        }
        let Some(args) =
            without_lifetimes(&trait_ref.args).iter().map(|arg| self.normal(arg)).collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        let is_type_param = |ty: &Ty| {
            let params = &program.def(self.def).generics.params;
            matches!(ty.kind(), TyKind::Param(index) if !params[*index as usize].is_const)
        };
        let before_local = args.iter().take_while(|arg| !is_local(program, user, arg));
        let orphan =
            match before_local.map(|arg| behind_pointers(program, arg)).find(|arg| is_type_param(arg)) {
                Some(param) => Diagnostic::error(
                    "E0210",
                    span,
                    format!(
                        "the type parameter `{}` must be used inside a local type, or come after one",
                        self.show(param)
                    ),
                ),
                None if args.iter().any(|arg| is_local(program, user, arg)) => return true,
                None => Diagnostic::error(
                    "E0117",
                    span,
                    "only traits defined in this crate can be implemented for types defined outside it",
                ),
            };
        program
            .report(orphan.help("wrap the type in a struct of your own, and implement the trait for that"));
        false
    }

    /// Whether the impl overlaps with no earlier impl of its trait.
    pub(super) fn check_no_overlap(&self, trait_ref: &TraitRef) -> bool {
        let program = self.program;
        let ty = &trait_ref.args[0];
        let key = TypeKey::of(ty).filter(|key| *key != TypeKey::Unnameable);
        let mut rivals = program
            .impls_seen_by(Some(self.def.krate()), ImplGroup::OfTrait(trait_ref.def))
            .filter(|entry| {
                entry.def != self.def && (key.is_none() || entry.key.is_none() || entry.key == key)
            })
            .filter(|entry| entry.def < self.def || entry.def.krate() != self.def.krate());
        let Some(rival) = rivals.find(|entry| overlap(program, self.def, entry.def)) else { return true };
        let name = program.show(self.def).bound(&trait_ref.substitute(&[]));
        let rival_ty = program.show(rival.def).ty(&program.signature(rival.def).ty().erased());
        // A blanket impl conflicts only where the other one applies.
        let shared = if key.is_some() { self.show(&ty.erased()) } else { rival_ty.clone() };
        let message = format!("conflicting implementations of trait `{name}` for type `{shared}`");
        let conflict = Diagnostic::error("E0119", self.span(), message);
        program.report(if program.has_source(rival.def) {
            conflict.label(program.def(rival.def).span, "the other implementation is here")
        } else {
            let home = &program.crate_of(rival.def).plan.name;
            conflict.help(format!("`{home}` already implements it for `{rival_ty}`"))
        });
        false
    }
}

/// Whether some types could meet both impls' headers and bounds.
fn overlap(program: &Program, first: DefId, second: DefId) -> bool {
    let headers = [first, second].map(|def| header(program, def));
    // Types that differ only in `for<…>` lifetimes are distinct, but look alike once those are erased.
    if headers.iter().flatten().any(|ty| ty.has(flags::ERROR))
        || (headers[0] != headers[1] && headers.iter().flatten().any(is_higher_ranked))
    {
        return false;
    }
    let mut solver = Solver::within(program, first.krate().root());
    let (mut goals, mut instances) = (Vec::new(), Vec::new());
    let args = [first, second].map(|def| solver.fresh_args(def));
    for (header, args) in headers.iter().zip(&args) {
        let Ok(instance) = solver.normalize(&Ty::tuple(substitute_all(header, args)), &mut goals) else {
            return false;
        };
        instances.push(instance);
    }
    if !solver.unify(&instances[0], &instances[1]) {
        return false;
    }
    goals.extend(requirements(program, first, &args[0]));
    goals.extend(requirements(program, second, &args[1]));
    let goals = elaborate(program, goals);
    let rules_out = |failure| match failure {
        Failure::Unproved(bound) => stays_unimplemented(program, first.krate(), &bound),
        Failure::Mismatch { .. } => true,
        Failure::Overflow => false,
    };
    // The goals are tried together, since they can settle each other's variables, and also one by one, so that no
    // failure hides a later one.
    !failure_of(&mut solver, &goals).is_some_and(rules_out)
        && !goals.into_iter().any(|goal| failure_of(&mut solver, &[goal]).is_some_and(rules_out))
}

/// Whether no other crate, nor a later `std`, could add the impl that is missing.
fn stays_unimplemented(program: &Program, user: CrateId, bound: &TraitRef) -> bool {
    let is_fundamental = bound.def == program.lang(Lang::Sized) || program.is_call_trait(bound.def);
    let is_open =
        bound.args.iter().any(|arg| matches!(behind_pointers(program, arg).kind(), TyKind::Infer(_)));
    !is_open
        && (is_fundamental
            || bound.def.krate() == user
            || bound.args.iter().any(|arg| is_local(program, user, arg)))
}

/// No two inherent impls of a type may have an item of the same name.
pub(super) fn check_inherent_names(program: &Program) {
    let mut earlier: FxHashMap<_, Vec<DefId>> = FxHashMap::default();
    for def in super::checked_defs(program) {
        let DefKind::Impl { items, of_trait: None, .. } = &program.def(def).kind else { continue };
        let is_inherent = matches!(
            program.hir.items.get(&def).map(|item| &item.kind),
            Some(mutarium_ir::hir::ItemKind::Impl { trait_path: None, .. })
        );
        let Some(key) = TypeKey::of(&program.signature(def).ty()).filter(|_| is_inherent) else { continue };
        for (name, item) in items {
            let namesakes = earlier.entry((key, name)).or_default();
            let clashes = |other: &&DefId| {
                program.parent(**other) != def && overlap(program, def, program.parent(**other))
            };
            if let Some(&other) = namesakes.iter().find(clashes) {
                let twice = Diagnostic::error(
                    "E0592",
                    program.def(other).span,
                    format!("duplicate definitions with name `{name}`"),
                );
                let twice = twice.label(program.def(*item).span, "the other definition is here");
                program.blaming(def, || program.report(twice));
            }
            namesakes.push(*item);
        }
    }
}
