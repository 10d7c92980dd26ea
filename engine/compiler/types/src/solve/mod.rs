//! The trait solver: proves bounds and resolves associated types, binding inference variables as it goes.
//!
//! A goal is solved by picking the one candidate that can apply (a where-clause, a built-in rule or an impl) and
//! solving what that requires. A goal that has several candidates, for want of type information, is *stalled*:
//! it is handed back, to be tried again when one of its variables is bound.

mod builtin;
mod environment;
mod generality;
mod project;
mod select;
mod variables;

pub use environment::{
    assumptions_with_lifetimes, dyn_principal, elaborate, inherited_chain, requirements, supertraits,
};
pub use generality::is_too_specific;
pub use select::Candidate;
pub use variables::{VariableKind, same_constructor};

use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{CrateId, DefId, DefKind, Lang, Program, Ty, TyKind, Tys, limits};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Solver<'p> {
    pub program: &'p Program,
    /// The crate whose code is at hand, and whose impls apply. Generated code sees those of all crates.
    pub user: Option<CrateId>,
    /// The where-clauses in force, with all that they imply.
    pub assumptions: Vec<Predicate>,
    /// The closures of the body being inferred.
    pub closures: FxHashMap<DefId, OpenClosure>,
    pub reveals_opaque_types: bool,
    /// Like rustc, only the search for a method asks whether a closure accepts any lifetime. Other goals leave that
    /// to the borrow checker.
    pub checks_generality: bool,
    /// Without it, an `async` block is taken to have every auto trait but `Unpin`, and `has_trusted_a_future` is set.
    pub held_types: Option<HeldTypes>,
    pub has_trusted_a_future: bool,
    variables: Vec<variables::Variable>,
    /// The variables that have been bound, in order.
    trail: Vec<u32>,
    open_snapshots: u32,
    goals_in_progress: Vec<TraitRef>,
    depth: u32,
    steps: u32,
    /// The proved goals whose result other bodies cannot share.
    proved: FxHashSet<TraitRef>,
    projected: FxHashMap<Ty, Ty>,
}

/// The types of all that a closure or an `async` block holds.
pub type HeldTypes = fn(&Program, DefId) -> Vec<Ty>;

#[derive(Clone)]
pub struct OpenClosure {
    pub flavor: ClosureFlavor,
    pub inputs: Tys,
    /// As in [`mutarium_ir::typed::Closure`].
    pub inferred_inputs: Vec<usize>,
    pub output: Ty,
    /// Unless the closure's context dictates the kind, the kind is known only once the captures are.
    pub kind: Option<ClosureKind>,
    pub fields: Option<Tys>,
}

pub enum Failure {
    /// The innermost goal that does not hold.
    Unproved(TraitRef),
    /// The associated type `item` is `found`, but must be `expected`.
    Mismatch {
        item: DefId,
        expected: Ty,
        found: Ty,
    },
    Overflow,
}

pub type Solved<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Certainty {
    Yes,
    Maybe,
    No,
}

impl<'p> Solver<'p> {
    fn new(program: &'p Program, reveals_opaque_types: bool) -> Solver<'p> {
        Solver {
            program,
            user: None,
            assumptions: Vec::new(),
            closures: FxHashMap::default(),
            reveals_opaque_types,
            checks_generality: false,
            held_types: None,
            has_trusted_a_future: false,
            variables: Vec::new(),
            trail: Vec::new(),
            open_snapshots: 0,
            goals_in_progress: Vec::new(),
            depth: 0,
            steps: 0,
            proved: FxHashSet::default(),
            projected: FxHashMap::default(),
        }
    }

    pub fn monomorphic(program: &'p Program) -> Solver<'p> {
        Solver::new(program, true)
    }

    pub fn within(program: &'p Program, owner: DefId) -> Solver<'p> {
        let mut solver = Solver::new(program, false);
        solver.user = Some(owner.krate());
        solver.assume(environment::assumptions(program, owner));
        solver
    }

    /// Takes these as given from now on.
    pub fn assume(&mut self, predicates: Vec<Predicate>) {
        self.assumptions.extend(elaborate(self.program, predicates));
        // Where-clauses may mention associated types that other where-clauses fix.
        for index in 0..self.assumptions.len() {
            let assumption = self.assumptions[index].clone();
            if let Ok(normal) = self.normalize_predicate(&assumption, &mut Vec::new())
                && !normal.args().iter().any(|arg| arg.has(flags::INFER))
            {
                self.assumptions[index] = normal;
            }
        }
        self.projected.clear();
    }

    pub fn is_lang(&self, def: DefId, item: Lang) -> bool {
        self.program.lang(item) == def
    }

    pub fn lang_goal(&self, item: Lang, args: impl Into<Tys>) -> Predicate {
        Predicate::Trait(TraitRef::new(self.program.lang(item), args))
    }

    /// Solves a goal whose types are normalised, adding to `stalled` what cannot be decided yet.
    pub fn solve(&mut self, goal: &Predicate, stalled: &mut Vec<Predicate>) -> Solved {
        let goal = self.resolve_predicate(goal);
        if goal.args().iter().any(|arg| arg.has(flags::ERROR)) {
            if let Predicate::Projection { ty, .. } = &goal {
                self.unify(ty, &Ty::error());
            }
            return Ok(());
        }
        match &goal {
            Predicate::Trait(trait_ref) => self.deeper(|solver| solver.solve_trait(trait_ref, stalled)),
            Predicate::Projection { item, args, ty } => match self.project(*item, args, stalled)? {
                Some(found) if self.unify(&found, ty) => Ok(()),
                Some(found) => Err(Failure::Mismatch {
                    item: *item,
                    expected: self.resolve(ty),
                    found: self.resolve(&found),
                }),
                None => {
                    stalled.push(goal);
                    Ok(())
                }
            },
        }
    }

    /// Normalises and solves the goals, going over stalled ones again while that helps.
    pub fn solve_all(&mut self, goals: &[Predicate], stalled: &mut Vec<Predicate>) -> Solved {
        let mut waiting = Vec::new();
        for goal in goals {
            let goal = self.normalize_predicate(goal, &mut waiting)?;
            self.solve(&goal, &mut waiting)?;
        }
        self.retry(&mut waiting)?;
        stalled.append(&mut waiting);
        Ok(())
    }

    pub fn retry(&mut self, waiting: &mut Vec<Predicate>) -> Solved {
        while let Some(index) = waiting.iter().position(|goal| self.has_news(goal)) {
            let goal = waiting.swap_remove(index);
            self.solve(&goal, waiting)?;
        }
        Ok(())
    }

    /// Whether the goals hold. Binds nothing.
    pub fn evaluate(&mut self, goals: &[Predicate]) -> Certainty {
        self.probe(|solver| {
            let mut stalled = Vec::new();
            match solver.solve_all(goals, &mut stalled) {
                Ok(()) if stalled.is_empty() => Certainty::Yes,
                Ok(()) | Err(Failure::Overflow) => Certainty::Maybe,
                Err(Failure::Unproved(_) | Failure::Mismatch { .. }) => Certainty::No,
            }
        })
    }

    pub fn may_hold(&mut self, goal: Predicate) -> bool {
        self.evaluate(&[goal]) != Certainty::No
    }

    fn deeper<T>(&mut self, step: impl FnOnce(&mut Self) -> Solved<T>) -> Solved<T> {
        self.steps = if self.depth == 0 { 0 } else { self.steps + 1 };
        if self.depth >= limits::TRAIT_DEPTH || self.steps >= limits::TRAIT_DEPTH * 1000 {
            return Err(Failure::Overflow);
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    fn solve_trait(&mut self, goal: &TraitRef, stalled: &mut Vec<Predicate>) -> Solved {
        if self.holds_trivially(goal)
            || self.proved.contains(goal)
            || self.is_universal(&goal.args) && self.program.answers.borrow().proved.contains(goal)
        {
            return Ok(());
        }
        if goal.args.iter().any(|arg| arg.size() > limits::TYPE_SIZE) {
            return Err(Failure::Overflow);
        }
        let is_open = goal.args.iter().any(|arg| arg.has(flags::INFER));
        let is_auto = matches!(self.program.def(goal.def).kind, DefKind::Trait { is_auto: true, .. });
        let is_repeat = self.goals_in_progress.iter().any(|outer| {
            outer.def == goal.def && outer.args.iter().zip(goal.args.iter()).all(|(a, b)| alike(a, b))
        });
        if is_repeat && !is_open {
            // A recursive type is `Send` unless something else in it is not.
            return if is_auto { Ok(()) } else { Err(Failure::Unproved(goal.clone())) };
        }
        let stalled_before = stalled.len();
        self.goals_in_progress.push(goal.clone());
        let result = match if is_open && (is_repeat || is_auto) { Ok(None) } else { self.select(goal) } {
            Ok(Some(candidate)) => self.confirm(goal, &candidate, stalled),
            Ok(None) => {
                stalled.push(Predicate::Trait(goal.clone()));
                Ok(())
            }
            Err(failure) => Err(failure),
        };
        self.goals_in_progress.pop();
        if result.is_ok()
            && stalled.len() == stalled_before
            && !self.has_trusted_a_future
            && self.may_remember(&goal.args)
        {
            // The proof of an auto trait may lean on a goal that is still in progress.
            if self.is_universal(&goal.args) && !is_auto {
                self.program.answers.borrow_mut().proved.insert(goal.clone());
            } else {
                self.proved.insert(goal.clone());
            }
        }
        result
    }

    /// Whether what holds of these types here holds in every other body too.
    pub fn is_universal(&self, types: &[Ty]) -> bool {
        let particular = flags::PARAM | flags::INFER | flags::CLOSURE | flags::OPAQUE;
        self.assumptions.is_empty() && !types.iter().any(|ty| ty.has(particular))
    }

    /// A proof may bind variables, in its types or in an open closure's signature, which a rollback would undo.
    fn may_remember(&self, types: &[Ty]) -> bool {
        let fleeting = if self.closures.is_empty() { flags::INFER } else { flags::INFER | flags::CLOSURE };
        self.open_snapshots == 0 || !types.iter().any(|ty| ty.has(fleeting))
    }
}

/// Equal but for the names of inference variables.
fn alike(a: &Ty, b: &Ty) -> bool {
    match (a.kind(), b.kind()) {
        (TyKind::Infer(_), TyKind::Infer(_)) => true,
        _ if !a.has(flags::INFER) || !b.has(flags::INFER) => a == b,
        (a, b) => {
            variables::same_constructor(a, b) && a.children().zip(b.children()).all(|(a, b)| alike(a, b))
        }
    }
}
