//! Follows each borrow for as long as something may use it, and finds the accesses that it forbids.

use crate::conflicts::{Conflict, Keeper, Violation};
use crate::function::{Direction, Function, Point, Step, may_overlap};
use crate::liveness::{Holder, Liveness};
use crate::regions::{Loan, Reach, Regions, Variable};
use index_vec::{IndexVec, index_vec};
use mutarium_ir::limits::BORROW_STEPS;
use mutarium_ir::mir::{Local, Place, Projection, Rvalue, StatementKind};
use mutarium_ir::{Diagnostic, Mutability, TyKind};
use mutarium_lower::moves::is_box;
use mutarium_lower::visit::{self, Access};
use rustc_hash::{FxHashMap, FxHashSet};

struct Checker<'f, 'a> {
    function: &'f Function<'a>,
    regions: &'f Regions<'f>,
    liveness: Liveness<'f, 'a>,
    /// For each variable, the locals in whose types it appears.
    holders: Vec<Vec<Holder>>,
    /// The two-phase borrows, by the temporary whose use activates them.
    reservations: FxHashMap<Local, &'f Loan<'f>>,
    /// For each point, its latest mark from [`Self::mark_live`].
    live: Vec<usize>,
    /// For each point, the start of the last loan that was followed through it.
    visited: Vec<Option<Point>>,
    steps: usize,
}

pub fn check(function: &Function, regions: &Regions) {
    if regions.loans.is_empty() {
        return;
    }
    let mut holders = vec![Vec::new(); regions.variable_count()];
    for (local, shape) in regions.locals.iter_enumerated() {
        shape.for_each_node(&mut |node| {
            node.lifetimes
                .iter()
                .for_each(|&variable| holders[variable].push(Holder { local, by_drop: false }))
        });
        regions.dropped[local]
            .iter()
            .for_each(|&variable| holders[variable].push(Holder { local, by_drop: true }));
    }
    let reservations = regions.loans.iter().filter_map(|loan| Some((loan.reserved_in?, loan)));
    let mut checker = Checker {
        function,
        regions,
        liveness: Liveness::new(function),
        holders,
        reservations: reservations
            .filter(|(local, _)| function.body.locals[*local].variable.is_none())
            .collect(),
        live: vec![0; function.point_count()],
        steps: 0,
        visited: vec![None; function.point_count()],
    };
    let mut by_local: IndexVec<Local, Vec<&Loan>> = index_vec![Vec::new(); function.body.locals.len()];
    regions.loans.iter().for_each(|loan| by_local[loan.place.local].push(loan));
    let mut blamed = FxHashSet::default();
    for (local, loans) in by_local.into_iter_enumerated().filter(|(_, loans)| !loans.is_empty()) {
        let are_shared = loans.iter().all(|loan| loan.mutability == Mutability::Shared);
        if are_shared && checker.is_left_alone(local, &loans) {
            continue;
        }
        loans.into_iter().for_each(|loan| checker.follow(loan, &mut blamed));
    }
    if checker.steps > BORROW_STEPS {
        function.program.report(Diagnostic::unsupported(
            function.body.span,
            "this function has too many borrows at once to check",
        ));
    }
}

impl<'f> Checker<'f, '_> {
    /// Whether none of these borrows is alive where the local changes. Then no borrow needs to be followed by itself.
    fn is_left_alone(&mut self, local: Local, loans: &[&Loan]) -> bool {
        let lifetimes: Vec<Variable> = loans.iter().map(|loan| loan.lifetime).collect();
        self.steps > BORROW_STEPS
            || self
                .mark_live(&self.regions.reach_from(&lifetimes))
                .is_some_and(|mark| self.liveness.changes(local).all(|point| self.live[point] != mark))
    }

    /// Gives a new mark to the points at which any of these lifetimes is live, and returns that mark. Returns `None`
    /// if one of the lifetimes lasts through the whole body.
    fn mark_live(&mut self, reach: &Reach) -> Option<usize> {
        self.steps += reach.variables.len();
        if reach.variables.iter().any(|variable| self.regions.universals.contains_key(variable)) {
            return None;
        }
        let mark = self.steps;
        let mut holders = self.holders_of(reach);
        holders.sort_by_key(|holder| (holder.local, holder.by_drop));
        holders.dedup();
        for holder in holders {
            let range = self.liveness.range(holder);
            range.iter().for_each(|&point| self.live[point] = mark);
            self.steps += range.len();
        }
        Some(mark)
    }

    fn holders_of(&self, reach: &Reach) -> Vec<Holder> {
        let mut holders = Vec::new();
        reach.variables.iter().for_each(|&variable| holders.extend_from_slice(&self.holders[variable]));
        holders
    }

    fn follow(&mut self, loan: &'f Loan, blamed: &mut FxHashSet<Point>) {
        if self.steps > BORROW_STEPS {
            return;
        }
        let function = self.function;
        let reach = self.regions.reach(loan.lifetime);
        let live = self.mark_live(&reach);
        let mark = Some(loan.point);
        let mut pending = vec![(loan.point + 1, loan.reserved_in)];
        let mut is_refused = false;
        while let Some((point, mut reserved_in)) = pending.pop() {
            self.steps += 1;
            if live.is_some_and(|live| self.live[point] != live)
                || std::mem::replace(&mut self.visited[point], mark) == mark
            {
                continue;
            }
            if let Some(statement) = function.statement(point) {
                if let Some(conflict) = self.conflict(loan, point, statement, &mut reserved_in) {
                    is_refused = true;
                    let culprit = match conflict.violation {
                        Violation::End => loan.point,
                        _ => conflict.origin,
                    };
                    if blamed.insert(culprit) {
                        function.program.report(conflict.describe(function, self.keeper(&reach, point)));
                    }
                    continue;
                }
                if ends(loan, statement) {
                    continue;
                }
            }
            function
                .for_each_neighbour(point, Direction::Forward, &mut |next| pending.push((next, reserved_in)));
        }
        // Even where the function never returns, a panic would end its locals.
        if live.is_none() && !is_refused && !visit::is_indirect(loan.place) {
            let point = loan.point;
            let conflict =
                Conflict { loan, place: loan.place, violation: Violation::End, point, origin: point };
            function.program.report(conflict.describe(function, self.keeper(&reach, point)));
        }
    }

    fn conflict(
        &self,
        loan: &'f Loan,
        point: Point,
        statement: &'f StatementKind,
        reserved_in: &mut Option<Local>,
    ) -> Option<Conflict<'f>> {
        let conflict = |place, violation, origin| Some(Conflict { loan, place, violation, point, origin });
        if let StatementKind::StorageDead(local) = statement {
            let dies = *local == loan.place.local && !visit::is_indirect(loan.place);
            return if dies { conflict(loan.place, Violation::End, point) } else { None };
        }
        let mut found = None;
        visit::places(statement, |place, access| {
            if access != Access::Write {
                reserved_in.take_if(|local| *local == place.local);
                if let Some(other) = self.reservations.get(&place.local)
                    && other.point != loan.point
                    && may_overlap(other.place, loan.place)
                {
                    found = found.take().or(conflict(
                        other.place,
                        Violation::Borrow(Mutability::Mutable),
                        other.point,
                    ));
                }
            }
            if found.is_none() && may_overlap(place, loan.place) {
                let allows_reads = loan.mutability == Mutability::Shared || reserved_in.is_some();
                found = self
                    .violation(loan, point, place, access, allows_reads)
                    .and_then(|violation| conflict(place, violation, point));
            }
        });
        found
    }

    fn violation(
        &self,
        loan: &Loan,
        point: Point,
        place: &Place,
        access: Access,
        allows_reads: bool,
    ) -> Option<Violation> {
        let function = self.function;
        let mut beyond = function.steps(loan.place).skip(place.projection.len());
        match access {
            Access::Copy => (!allows_reads).then_some(Violation::Read),
            Access::Inspect => (!allows_reads && beyond.next().is_none()).then_some(Violation::Read),
            Access::Borrow(Mutability::Shared) if allows_reads => None,
            Access::Borrow(mutability) => {
                let reserves = matches!(function.statement(point), Some(StatementKind::Assign(target, Rvalue::Borrow { .. }))
                    if self.reservations.contains_key(&target.local));
                (!reserves || loan.mutability == Mutability::Mutable).then_some(Violation::Borrow(mutability))
            }
            Access::Move => Some(Violation::Move),
            Access::Write => beyond.all(|(_, step)| *step != Projection::Deref).then_some(Violation::Assign),
            Access::Drop => {
                // A drop reaches through a reference only by way of a destructor.
                let mut has_destructor = false;
                for (ty, _) in beyond {
                    match ty.kind() {
                        TyKind::Ref(..) => return has_destructor.then_some(Violation::Destructor),
                        _ => {
                            has_destructor |=
                                !is_box(function.program, &ty) && function.oracle.drop_method(&ty).is_some()
                        }
                    }
                }
                let is_replaced = matches!(function.statement(point + 1), Some(StatementKind::Assign(target, _)) if target == place);
                Some(if is_replaced { Violation::Assign } else { Violation::End })
            }
        }
    }

    /// Why the borrow is still alive at a point.
    fn keeper(&mut self, reach: &Reach, point: Point) -> Keeper {
        if let Some(&universal) =
            reach.variables.iter().find(|variable| self.regions.universals.contains_key(variable))
        {
            return Keeper::escape(self.function, self.regions, reach, universal);
        }
        let mut holders = self.holders_of(reach);
        holders.retain(|&holder| self.liveness.range(holder).contains(&point));
        let needed_at = |at: Point| {
            let holder = holders.iter().find(|&&holder| self.liveness.is_needed(holder, at))?;
            Some(Keeper::Later(at, *holder))
        };
        let later = || {
            self.function
                .search(point, Direction::Forward, |at, _| needed_at(at).map_or(Step::Continue, Step::Found))
        };
        needed_at(point).or_else(later).unwrap_or(Keeper::Unknown)
    }
}

/// Whether the borrowed place means something else after the statement.
fn ends(loan: &Loan, statement: &StatementKind) -> bool {
    match statement {
        StatementKind::Assign(target, _) | StatementKind::Call { result: target, .. } => {
            may_overlap(target, loan.place) && visit::indices(target).next().is_none()
        }
        StatementKind::StorageDead(local) => *local == loan.place.local,
        _ => false,
    }
}
