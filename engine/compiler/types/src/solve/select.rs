//! Picks the candidate that proves a trait goal, in rustc's order of preference.

use super::{Certainty, Failure, Solved, Solver};
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, DefKind, TyKind, Tys};

pub enum Candidate {
    /// A where-clause, or a bound that the type itself promises.
    Bound(TraitRef),
    Impl(DefId),
    /// A built-in rule, with what it requires.
    Builtin(Vec<Predicate>),
    /// A call trait, for a closure or function.
    Callable,
    /// `Future`, for an `async` block.
    AsyncBlock,
}

impl Solver<'_> {
    /// `None` while more than one candidate may apply. The goal must be resolved.
    pub fn select(&mut self, goal: &TraitRef) -> Solved<Option<Candidate>> {
        if self.is_unknown(&goal.args[0]) {
            return Ok(None);
        }
        let is_open = goal.args.iter().any(|arg| arg.has(flags::INFER));
        let is_for_goal =
            |bound: &Predicate| matches!(bound, Predicate::Trait(bound) if bound.def == goal.def);
        let mut bounds = self.matching_bounds(&goal.args, &is_for_goal);
        if bounds.len() > 1 && is_open {
            return Ok(None);
        }
        if let Some(Predicate::Trait(bound)) = bounds.pop() {
            return Ok(Some(Candidate::Bound(bound)));
        }
        if let Some(builtin) = self.builtin_candidate(goal) {
            return builtin;
        }
        let program = self.program;
        let key = TypeKey::of(&goal.args[0]);
        let mut entries = program.impls_seen_by(self.user, ImplGroup::OfTrait(goal.def));
        let mut next_impl = |solver: &Self| {
            for entry in entries.by_ref() {
                let has_key = match (&entry.key, &key) {
                    (None, _) => true,
                    (Some(own), None) => matches!(own, TypeKey::Int(_) | TypeKey::Float(_)),
                    (Some(own), Some(key)) => own == key,
                };
                if has_key && solver.header_could_match(entry.def, goal) {
                    return Some(entry.def);
                }
            }
            None
        };
        let (mut next, mut viable, mut is_first) = (next_impl(self), None, true);
        while let Some(def) = next {
            next = next_impl(self);
            // A lone impl is taken whatever its bounds, so that an error names the bound that fails.
            let applies = if std::mem::take(&mut is_first) && next.is_none() {
                self.probe(|solver| solver.match_impl(def, goal, &mut Vec::new()).is_some())
            } else {
                self.impl_certainty(def, goal) != Certainty::No
            };
            match viable {
                Some(_) if applies && is_open => return Ok(None),
                None if applies => viable = Some(def),
                _ => {}
            }
        }
        match viable {
            Some(def) if !matches!(self.program.def(def).kind, DefKind::Impl { is_negative: true, .. }) => {
                Ok(Some(Candidate::Impl(def)))
            }
            Some(_) => Err(Failure::Unproved(goal.clone())),
            None => self.structural_candidate(goal),
        }
    }

    /// The where-clauses that pass the filter and could be about `args`; failing those, the type's own promises.
    pub(super) fn matching_bounds(
        &mut self,
        args: &Tys,
        filter: &dyn Fn(&Predicate) -> bool,
    ) -> Vec<Predicate> {
        let mut found: Vec<Predicate> =
            self.assumptions.iter().filter(|bound| filter(bound)).cloned().collect();
        found.retain(|bound| self.can_unify_all(bound.args(), args));
        if found.is_empty()
            && matches!(args[0].kind(), TyKind::Projection(..) | TyKind::Opaque(..) | TyKind::Dyn(..))
        {
            found = self.promises(&args[0]);
            found.retain(|bound| {
                filter(bound) && self.probe(|solver| solver.apply_bound(bound.args(), args, &mut Vec::new()))
            });
        }
        found.dedup();
        found
    }

    pub(super) fn apply_bound(&mut self, bound: &Tys, goal: &Tys, stalled: &mut Vec<Predicate>) -> bool {
        bound.iter().zip(goal.iter()).all(|(bound, goal)| {
            bound == goal || self.normalize(bound, stalled).is_ok_and(|bound| self.unify(&bound, goal))
        })
    }

    fn header_could_match(&self, def: DefId, goal: &TraitRef) -> bool {
        let header = self.program.signature(def).trait_ref();
        header.is_some_and(|header| {
            header.args.iter().zip(goal.args.iter()).all(|(a, b)| self.could_match(a, b))
        })
    }

    /// Unifies the impl's header with the goal, and returns the impl's arguments.
    pub fn match_impl(&mut self, def: DefId, goal: &TraitRef, stalled: &mut Vec<Predicate>) -> Option<Tys> {
        let args = self.fresh_args(def);
        let header = self.program.signature(def).trait_ref()?.substitute(&args);
        self.apply_bound(&header.args, &goal.args, stalled).then_some(args)
    }

    fn impl_certainty(&mut self, def: DefId, goal: &TraitRef) -> Certainty {
        self.probe(|solver| {
            let mut nested = Vec::new();
            let Some(args) = solver.match_impl(def, goal, &mut nested) else { return Certainty::No };
            nested.extend(super::requirements(solver.program, def, &args));
            solver.evaluate(&nested)
        })
    }

    pub(super) fn confirm(
        &mut self,
        goal: &TraitRef,
        candidate: &Candidate,
        stalled: &mut Vec<Predicate>,
    ) -> Solved {
        let unproved = || Failure::Unproved(goal.clone());
        let mut nested = Vec::new();
        match candidate {
            Candidate::Bound(bound) => {
                self.apply_bound(&bound.args, &goal.args, &mut nested).then_some(()).ok_or_else(unproved)?
            }
            Candidate::Impl(def) => {
                let args = self.match_impl(*def, goal, &mut nested).ok_or_else(unproved)?;
                if self.checks_generality
                    && let Some(bound) = self.too_specific_bound(*def, &args)
                {
                    return Err(Failure::Unproved(bound));
                }
                nested.extend(super::requirements(self.program, *def, &args));
            }
            Candidate::Builtin(required) => return self.solve_all(required, stalled),
            Candidate::AsyncBlock => {}
            Candidate::Callable => return self.confirm_callable(goal, stalled).map(drop),
        }
        self.solve_all(&nested, stalled)
    }

    /// The arguments of an impl that is known to apply. Some may be fixed only by its associated-type clauses.
    pub fn impl_args(&mut self, def: DefId, goal: &TraitRef, stalled: &mut Vec<Predicate>) -> Solved<Tys> {
        let mut nested = Vec::new();
        let args = self.match_impl(def, goal, &mut nested).ok_or_else(|| Failure::Unproved(goal.clone()))?;
        // Solving the clauses without need would double the work at each link of an iterator chain.
        if args.iter().any(|arg| self.shallow(arg) == arg) {
            let clauses = self.program.bounds(def).required.iter();
            nested.extend(
                clauses
                    .filter(|clause| matches!(clause, Predicate::Projection { .. }))
                    .map(|clause| clause.substitute(&args)),
            );
        }
        self.solve_all(&nested, stalled)?;
        Ok(self.resolve_all(&args))
    }
}
