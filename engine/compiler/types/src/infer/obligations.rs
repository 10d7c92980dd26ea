//! The bounds that a body must meet. One that cannot be decided yet waits until a variable in it is bound.

use super::Inference;
use crate::solve::{self, Solved};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, Lang, Span, Ty, TyKind, Tys};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Obligations {
    /// A slot is emptied when its goal is tried again.
    waiting: Vec<Option<(Predicate, Span)>>,
    waiting_on: FxHashMap<u32, Vec<usize>>,
    /// How much of the solver's trail has been acted on.
    seen: usize,
}

impl Inference<'_> {
    pub(super) fn require(&mut self, goal: Predicate, span: Span) {
        let mut stalled = Vec::new();
        let result = self.solver.solve_all(std::slice::from_ref(&goal), &mut stalled);
        self.record(&goal, result, stalled, span);
    }

    pub(super) fn require_lang(&mut self, item: Lang, args: impl Into<Tys>, span: Span) {
        self.require(self.solver.lang_goal(item, args), span);
    }

    /// Requires all the bounds that apply to a use of the definition with these arguments.
    pub(super) fn require_bounds(&mut self, def: DefId, args: &[Ty], span: Span) {
        for goal in solve::requirements(self.program, def, args) {
            self.require(goal, span);
        }
        // In `trait Has<W: Witness<Of = Self>>`, the trait's own bounds may be all that tells `Self`.
        let owner = self.program.parent(def);
        if self.program.is_trait(owner) && args.len() > 1 && self.solver.is_unknown(&args[0]) {
            let own = self.program.bounds(owner).required.iter();
            let naming_self =
                own.filter(|it| matches!(it, Predicate::Projection { ty, .. } if *ty == Ty::param(0)));
            naming_self.for_each(|bound| self.require(bound.substitute(args), span));
        }
    }

    pub(super) fn normalize(&mut self, ty: &Ty, span: Span) -> Ty {
        if !ty.has(flags::PROJECTION) {
            return ty.clone();
        }
        let mut stalled = Vec::new();
        let normal = self
            .solver
            .normalize(ty, &mut stalled)
            .and_then(|ty| self.solver.retry(&mut stalled).map(|()| ty));
        stalled.into_iter().for_each(|goal| self.wait(goal, span));
        normal.unwrap_or_else(|failure| self.report_failure(None, &failure, span))
    }

    fn record(&mut self, goal: &Predicate, result: Solved, stalled: Vec<Predicate>, span: Span) {
        if std::mem::take(&mut self.solver.has_trusted_a_future) {
            self.bounds_on_futures.push((goal.clone(), span));
        }
        match result {
            Ok(()) => stalled.into_iter().for_each(|goal| self.wait(goal, span)),
            Err(failure) => {
                self.report_failure(Some(goal), &failure, span);
                if let Predicate::Projection { ty, .. } = goal {
                    self.solver.unify(ty, &Ty::error());
                }
            }
        }
    }

    fn wait(&mut self, goal: Predicate, span: Span) {
        let Obligations { waiting, waiting_on, .. } = &mut self.obligations;
        // Nothing can be decided while `Self` is unknown, whatever is learnt of the other arguments.
        let args = if self.solver.is_unknown(&goal.args()[0]) { &goal.args()[..1] } else { goal.args() };
        for arg in args {
            self.solver.for_each_unbound(arg, &mut |variable| {
                waiting_on.entry(variable).or_default().push(waiting.len())
            });
        }
        waiting.push(Some((goal, span)));
    }

    fn try_again(&mut self, slot: usize) {
        let Some((goal, span)) = self.obligations.waiting[slot].take() else { return };
        let mut stalled = Vec::new();
        let result = self.solver.solve(&goal, &mut stalled).and_then(|()| self.solver.retry(&mut stalled));
        self.record(&goal, result, stalled, span);
    }

    /// Tries again each waiting goal in which a variable has since been bound.
    pub(super) fn settle(&mut self) {
        while let Some(&variable) = self.solver.trail().get(self.obligations.seen) {
            self.obligations.seen += 1;
            for slot in self.obligations.waiting_on.remove(&variable).unwrap_or_default() {
                self.try_again(slot);
            }
        }
    }

    /// Tries every waiting goal, such as those that wait for a closure's captures and not for a variable.
    pub(super) fn settle_all(&mut self) {
        (0..self.obligations.waiting.len()).for_each(|slot| self.try_again(slot));
        self.settle();
    }

    pub(super) fn undecided(&self) -> impl Iterator<Item = &(Predicate, Span)> {
        self.obligations.waiting.iter().flatten()
    }

    /// The waiting goals whose `Self` is this variable.
    pub(super) fn bounds_on(&mut self, variable: &Ty) -> Vec<Predicate> {
        self.settle();
        let variable = self.solver.shallow(variable);
        let TyKind::Infer(index) = variable.kind() else { return Vec::new() };
        let slots = self.obligations.waiting_on.get(index).into_iter().flatten();
        let goals = slots.filter_map(|&slot| self.obligations.waiting[slot].as_ref()).map(|(goal, _)| goal);
        goals.filter(|goal| self.solver.shallow(&goal.args()[0]) == variable).cloned().collect()
    }

    /// The type with as much known of it as the goals so far can tell.
    pub(super) fn refined(&mut self, ty: &Ty) -> Ty {
        if ty.has(flags::INFER) {
            self.settle();
        }
        self.solver.shallow(ty).clone()
    }

    pub(super) fn is_still_unknown(&mut self, ty: &Ty) -> bool {
        let ty = self.refined(ty);
        self.solver.is_unknown(&ty)
    }

    /// The type, whose outermost constructor must be known by now.
    pub(super) fn known(&mut self, ty: &Ty, span: Span) -> Ty {
        let ty = self.refined(ty);
        if !self.solver.is_unknown(&ty) {
            return ty;
        }
        self.report_unknown("E0282", &ty, span);
        self.solver.unify(&ty, &Ty::error());
        Ty::error()
    }
}
