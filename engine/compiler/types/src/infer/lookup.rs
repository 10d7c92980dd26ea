//! Finds the associated items of a name that a type may have: inherent ones, then those of traits in scope.

use super::Inference;
use crate::solve::{Certainty, Solver, dyn_principal, requirements, supertraits};
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::{DefId, DefKind, Diagnostic, Span, Ty, TyKind, Tys};

#[derive(Clone)]
pub struct Member {
    pub item: DefId,
    /// The `Self` of a trait that was reached through a bound or a `dyn`.
    bound_self: Option<Ty>,
}

#[derive(Default)]
pub struct Members {
    /// In order of precedence: inherent items, with those of bounds, then the items of traits in scope.
    pub groups: [Vec<Member>; 2],
    pub private: Option<DefId>,
}

/// What a member must fit.
#[derive(Clone, Copy)]
pub enum Fit<'t> {
    /// The type of the member's `self` parameter.
    Receiver(&'t Ty),
    /// The `Self` of the member's impl or trait.
    Owner(&'t Ty),
}

impl Member {
    pub fn of_trait(item: DefId) -> Member {
        Member { item, bound_self: None }
    }

    /// Makes the member fit, and returns the arguments of its impl or trait.
    pub fn fit(&self, solver: &mut Solver, fit: Fit) -> Option<Tys> {
        let program = solver.program;
        let owner = program.parent(self.item);
        let args = solver.fresh_args(owner);
        if let Some(bound_self) = &self.bound_self {
            solver.unify(&args[0], bound_self);
        }
        let (declared, actual) = match (fit, &program.def(owner).kind) {
            (Fit::Receiver(ty), _) => (program.signature(self.item).inputs().first()?.clone(), ty),
            (Fit::Owner(ty), DefKind::Trait { .. }) => (Ty::param(0), ty),
            (Fit::Owner(ty), _) => (program.signature(owner).ty(), ty),
        };
        let declared = solver.normalize(&declared.substitute(&args), &mut Vec::new()).ok()?;
        solver.unify(&declared, actual).then_some(args)
    }

    /// Like rustc, passes over an inherent method whose result is an associated type that does not exist here.
    fn output_goals(&self, solver: &mut Solver, args: &[Ty]) -> Vec<Predicate> {
        let (program, mut goals) = (solver.program, Vec::new());
        let output = program.signature(self.item).ty();
        if !self.item.is_std() && output.has(mutarium_ir::ty::flags::PROJECTION) {
            let own = solver.fresh_args(self.item);
            let args: Vec<Ty> = args.iter().chain(&own[args.len()..]).cloned().collect();
            output.substitute(&args).any(&mut |part| {
                if let TyKind::Projection(item, args) = part.kind() {
                    let owner = program.parent(*item);
                    goals.push(Predicate::Trait(TraitRef::new(
                        owner,
                        &args[..program.def(owner).generics.count()],
                    )));
                }
                false
            });
        }
        goals
    }

    pub fn applies(&self, solver: &mut Solver, fit: Fit) -> bool {
        let program = solver.program;
        if let (Fit::Receiver(ty), Some(declared)) = (fit, program.signature(self.item).inputs().first())
            && !solver.could_match(declared, ty)
        {
            return false;
        }
        let owner = program.parent(self.item);
        solver.probe(|solver| {
            self.fit(solver, fit).is_some_and(|args| {
                let goals = match program.def(owner).kind {
                    DefKind::Trait { .. } => vec![Predicate::Trait(TraitRef::new(owner, args))],
                    _ => [requirements(program, owner, &args), self.output_goals(solver, &args)].concat(),
                };
                solver.checks_generality = true;
                let certainty = solver.evaluate(&goals);
                solver.checks_generality = false;
                certainty != Certainty::No
            })
        })
    }
}

impl Inference<'_> {
    /// The functions and constants called `name` that any of the types may have.
    pub(super) fn members(&mut self, types: &[Ty], name: &str, span: Span, scope: DefId) -> Members {
        let program = self.program;
        let value_of = |owner: DefId| {
            let named = program.def(owner).items().iter().filter(|(own, _)| own == name);
            named.map(|&(_, item)| item).find(|&item| !matches!(program.def(item).kind, DefKind::AssocType))
        };
        let mut members = Members::default();
        for ty in types {
            let impls = TypeKey::of(ty).into_iter().flat_map(|key| program.impls(ImplGroup::Inherent(key)));
            for item in impls.filter_map(|entry| value_of(entry.def)) {
                if self.can_see(program.def(item).visibility, span) {
                    members.groups[0].push(Member { item, bound_self: None });
                } else if !item.is_std() {
                    members.private = Some(item);
                }
            }
            let bounds = self.traits_promised_by(ty).into_iter().filter_map(value_of);
            members.groups[0].extend(bounds.map(|item| Member { item, bound_self: Some(ty.clone()) }));
        }
        let in_scope =
            program.hir.traits_in_scope.get(&scope).into_iter().flat_map(|traits| traits.iter().copied());
        // Inside an impl, its trait needs no `use`.
        let implemented = match program.def(program.parent(self.owner)).kind {
            DefKind::Impl { of_trait, .. } => of_trait,
            _ => None,
        };
        members.groups[1] = in_scope.chain(implemented).filter_map(value_of).map(Member::of_trait).collect();
        members
    }

    /// The traits whose items a parameter or a `dyn` has without their being in scope.
    pub(super) fn traits_promised_by(&self, ty: &Ty) -> Vec<DefId> {
        match ty.kind() {
            TyKind::Param(_) => {
                let on_param = self.solver.assumptions.iter().filter_map(|assumption| match assumption {
                    Predicate::Trait(bound) if bound.args[0] == *ty => Some(bound.def),
                    Predicate::Trait(_) | Predicate::Projection { .. } => None,
                });
                on_param.collect()
            }
            _ => dyn_principal(ty, ty)
                .iter()
                .flat_map(|principal| supertraits(self.program, principal))
                .map(|bound| bound.def)
                .collect(),
        }
    }

    /// The member that fits. Reports an error if several do.
    pub(super) fn pick(&mut self, members: &Members, fit: Fit, span: Span) -> Option<Member> {
        for group in &members.groups {
            let fitting: Vec<&Member> =
                group.iter().filter(|member| member.applies(&mut self.solver, fit)).collect();
            let Some(&first) = fitting.first() else { continue };
            if fitting.iter().any(|other| other.item != first.item) {
                let name = &self.program.def(first.item).name;
                let ambiguous = Diagnostic::error("E0034", span, "multiple applicable items in scope")
                    .label(span, format!("multiple `{name}` found"));
                let owners = fitting.iter().map(|member| self.program.parent(member.item));
                let traits = owners.filter(|&owner| self.program.is_trait(owner));
                let mut paths: Vec<_> =
                    traits.map(|def| format!("`{}::{name}`", self.program.def(def).name)).collect();
                paths.sort();
                paths.dedup();
                self.report(match paths.is_empty() {
                    true => ambiguous.help("give the type its generic arguments"),
                    false => ambiguous.help(format!("name the one that you mean: {}", paths.join(" or "))),
                });
            }
            return Some(first.clone());
        }
        None
    }
}
