//! Lowers patterns to tests and bindings.
//!
//! Each arm becomes a row of pending tests. Rows are tried in order, and a run of rows that all test one place
//! for a variant or a number shares a switch. A row that fails falls back to the next run, so no test is
//! emitted twice and the code stays linear in the patterns.

use super::comparison::switch_case;
use super::scope::Exit;
use super::{Builder, scalar};
use crate::literal::array_length;
use crate::pattern::{Pattern, Shape};
use crate::visit::project;
use mutarium_ir::hir::{LocalId, MatchSource};
use mutarium_ir::limits::{MOVED_ELEMENTS, PATTERN_ALTERNATIVES};
use mutarium_ir::mir::{BlockId, Local, Operand, Place, Projection, Rvalue, StatementKind, Terminator};
use mutarium_ir::typed::{Arm, ExprId, PatternId};
use mutarium_ir::{Diagnostic, Mutability, Span, Ty, TyKind};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

#[derive(Clone)]
struct Row<'p> {
    /// A test is added only once the tests of the places around its own have passed.
    tests: VecDeque<(Place, &'p Pattern)>,
    bindings: Vec<Binding>,
    arm: usize,
}

#[derive(Clone)]
struct Binding {
    variable: LocalId,
    by_ref: Option<Mutability>,
    place: Place,
    has_parts: bool,
    span: Span,
}

/// A row whose tests have passed.
struct Matched {
    block: BlockId,
    bindings: Vec<Binding>,
    /// Where to go on if the guard fails.
    next: BlockId,
}

/// What the rows of one match have in common.
struct Outcomes {
    is_guarded: Vec<bool>,
    /// For each arm, the ways into it.
    matched: Vec<Vec<Matched>>,
    scrutinee: Span,
    /// How many switches the rows being tried are inside.
    depth: u32,
}

/// Beyond this many nested switches, each row is tested on its own, which needs no recursion.
const NESTED_SWITCHES: u32 = 32;

impl Builder<'_> {
    pub(super) fn match_expr(
        &mut self,
        target: Local,
        scrutinee: ExprId,
        arms: &[Arm],
        source: MatchSource,
        span: Span,
    ) {
        match source {
            MatchSource::For => {
                self.with_temporaries(span, |this| this.arms(target, scrutinee, arms, source))
            }
            // The arguments outlive this match, which is only there to evaluate them once.
            MatchSource::FormatArgs => {
                let place = self.place(scrutinee);
                for arm in arms {
                    self.destructure(place.clone(), arm.pattern, None, self.temporary_scope, span);
                    self.store(target, arm.body);
                }
            }
            MatchSource::Match | MatchSource::ForNext | MatchSource::Try => {
                self.arms(target, scrutinee, arms, source)
            }
        }
    }

    fn arms(&mut self, target: Local, scrutinee: ExprId, arms: &[Arm], source: MatchSource) {
        let span = self.expr(scrutinee).span;
        let place = self.place(scrutinee);
        if arms.is_empty() {
            self.push(StatementKind::Inspect(place.clone()), span);
        }
        let patterns: Vec<Pattern> = arms.iter().map(|arm| self.reader().read(arm.pattern)).collect();
        let is_guarded = arms.iter().map(|arm| arm.guard.is_some()).collect();
        let (impossible, end) = (self.new_block(), self.new_block());
        let mut matched = self.select(&place, &patterns, is_guarded, impossible, span);
        if self.is_checked() && source == MatchSource::Match {
            self.chain_arms(&mut matched, span);
        }
        for ((arm, pattern), ways) in arms.iter().zip(&patterns).zip(matched) {
            self.with_temporaries(self.expr(arm.body).span, |this| {
                this.declare(pattern, this.temporary_scope);
                this.enter(ways, arm.guard);
                this.store_scoped(target, arm.body);
            });
            self.jump(end, end);
        }
        self.current = end;
    }

    /// As in rustc, the borrow checker must suppose that any arm can fail into the next, whatever the tests allow.
    /// This adds edges that tell it so, and that are never taken.
    fn chain_arms(&mut self, matched: &mut [Vec<Matched>], span: Span) {
        let mut following = None;
        for way in matched.iter_mut().flatten().rev() {
            let Some(otherwise) = following.replace(way.block) else { continue };
            let (guard_failed, always) = (self.new_block(), scalar(1, Ty::bool()));
            self.current = guard_failed;
            self.terminate(Terminator::If { condition: always.clone(), then: way.next, otherwise }, span);
            self.current = way.block;
            self.require(always, otherwise, span);
            (way.block, way.next) = (self.current, guard_failed);
        }
    }

    /// Binds a pattern's variables in `scope`, or takes the exit if it does not match.
    pub(super) fn destructure(
        &mut self,
        place: Place,
        pattern: PatternId,
        otherwise: Option<Exit>,
        scope: usize,
        span: Span,
    ) {
        let pattern = self.reader().read(pattern);
        let fails = match otherwise {
            Some(exit) => self.path_to(exit),
            None => self.new_block(),
        };
        // To the borrow checker, even a pattern that matches everything may fail.
        if otherwise.is_some() && self.is_checked() {
            self.require(scalar(1, Ty::bool()), fails, span);
        }
        let ways = self.select(&place, std::slice::from_ref(&pattern), vec![false], fails, span);
        self.enter(ways.into_iter().flatten().collect(), None);
        self.declare(&pattern, scope);
    }

    pub(super) fn declare(&mut self, pattern: &Pattern, scope: usize) {
        pattern.for_each_binding(&mut |variable| {
            let local = self.variable(variable);
            self.schedule(local, scope);
        });
    }

    /// Emits all the tests, and returns the ways into each arm.
    fn select(
        &mut self,
        place: &Place,
        patterns: &[Pattern],
        is_guarded: Vec<bool>,
        fails: BlockId,
        scrutinee: Span,
    ) -> Vec<Vec<Matched>> {
        let rows = patterns.iter().enumerate().map(|(arm, pattern)| self.row(place, pattern, arm)).collect();
        let mut outcomes = Outcomes {
            is_guarded,
            matched: patterns.iter().map(|_| Vec::new()).collect(),
            scrutinee,
            depth: 0,
        };
        self.try_rows(rows, fails, &mut outcomes);
        outcomes.matched
    }

    fn row<'p>(&self, place: &Place, pattern: &'p Pattern, arm: usize) -> Row<'p> {
        let mut row = Row { tests: VecDeque::new(), bindings: Vec::new(), arm };
        self.add(&mut row, place.clone(), pattern);
        row
    }

    /// Takes a pattern apart as far as needs no test.
    fn add<'p>(&self, row: &mut Row<'p>, place: Place, pattern: &'p Pattern) {
        let needs_test = match (&pattern.shape, pattern.ty.kind()) {
            (Shape::Wild | Shape::Binding { .. } | Shape::Deref(_), _) => false,
            (Shape::Fields { .. }, TyKind::Adt(def, _)) => self.program.adt(*def).variants.len() > 1,
            (Shape::Fields { .. }, _) | (Shape::Slice { .. }, TyKind::Array(..)) => false,
            (Shape::Slice { prefix, rest, suffix }, _) => rest.is_none() || prefix.len() + suffix.len() > 0,
            (
                Shape::Range(..) | Shape::Float { .. } | Shape::Str(_) | Shape::Address(_) | Shape::Or(_),
                _,
            ) => true,
        };
        if needs_test { row.tests.push_back((place, pattern)) } else { self.add_parts(row, place, pattern) }
    }

    fn add_parts<'p>(&self, row: &mut Row<'p>, place: Place, pattern: &'p Pattern) {
        match &pattern.shape {
            Shape::Wild
            | Shape::Range(..)
            | Shape::Float { .. }
            | Shape::Str(_)
            | Shape::Address(_)
            | Shape::Or(_) => {}
            Shape::Binding { local, by_ref, inner } => {
                if let Some(inner) = inner {
                    self.add(row, place.clone(), inner);
                }
                row.bindings.push(Binding {
                    variable: *local,
                    by_ref: *by_ref,
                    place,
                    has_parts: inner.is_some(),
                    span: pattern.span,
                });
            }
            Shape::Deref(inner) => self.add(row, project(&place, Projection::Deref), inner),
            Shape::Fields { variant, fields } => {
                for (index, field) in fields {
                    let step = Projection::Field { variant: *variant, index: *index, ty: field.ty.clone() };
                    self.add(row, project(&place, step), field);
                }
            }
            Shape::Slice { prefix, rest, suffix } => {
                let (skip_start, skip_end) = (prefix.len() as u32, suffix.len() as u32);
                for (offset, item) in (0..).zip(prefix) {
                    self.add(
                        row,
                        project(&place, Projection::ConstantIndex { offset, from_end: false }),
                        item,
                    );
                }
                if let Some(rest) = rest {
                    let step = Projection::Subslice { skip_start, skip_end, ty: rest.ty.clone() };
                    self.add(row, project(&place, step), rest);
                }
                for (offset, item) in (1..=skip_end).rev().zip(suffix) {
                    // An array's elements are always counted from the start, so that moves out of the array can be
                    // compared.
                    let step = match array_length(&pattern.ty).and_then(|length| u32::try_from(length).ok()) {
                        Some(length) => {
                            Projection::ConstantIndex { offset: length - offset, from_end: false }
                        }
                        None => Projection::ConstantIndex { offset, from_end: true },
                    };
                    self.add(row, project(&place, step), item);
                }
            }
        }
    }

    fn try_rows(&mut self, mut rows: VecDeque<Row>, fails: BlockId, outcomes: &mut Outcomes) {
        while let Some(row) = self.next_row(&mut rows, outcomes) {
            let next = self.new_block();
            self.try_row(row, &mut rows, next, outcomes);
            self.current = next;
        }
        self.jump(fails, fails);
    }

    /// Takes the first row, after giving each alternative of a leading or-pattern a row where it needs one.
    fn next_row<'p>(&mut self, rows: &mut VecDeque<Row<'p>>, outcomes: &Outcomes) -> Option<Row<'p>> {
        loop {
            let mut row = rows.pop_front()?;
            // Alternatives come last, as in rustc, so that the other tests are not repeated for each.
            if let Some(plain) =
                row.tests.iter().position(|(_, pattern)| !matches!(pattern.shape, Shape::Or(_)))
                && let Some(test) = row.tests.remove(plain)
            {
                row.tests.push_front(test);
            }
            let Some((_, pattern @ Pattern { shape: Shape::Or(alternatives), .. })) = row.tests.front()
            else {
                return Some(row);
            };
            let mut binds = false;
            pattern.for_each_binding(&mut |_| binds = true);
            let can_rejoin = match outcomes.is_guarded[row.arm] {
                true => !binds && are_disjoint(alternatives),
                false => !binds && (row.tests.len() > 1 || !row.bindings.is_empty()),
            };
            if can_rejoin {
                return Some(row);
            }
            self.alternatives += alternatives.len();
            if self.alternatives > PATTERN_ALTERNATIVES {
                self.program.report(Diagnostic::unsupported(
                    outcomes.scrutinee,
                    "these patterns have too many alternatives",
                ));
                return None;
            }
            let (place, _) = row.tests.pop_front()?;
            for alternative in alternatives.iter().rev() {
                let mut row = row.clone();
                self.add(&mut row, place.clone(), alternative);
                rows.push_front(row);
            }
        }
    }

    /// Emits the tests of `row`, and of the rows after it that can share its switch.
    fn try_row<'p>(
        &mut self,
        row: Row<'p>,
        rows: &mut VecDeque<Row<'p>>,
        fails: BlockId,
        outcomes: &mut Outcomes,
    ) {
        if let Some((place, pattern)) = row.tests.front().cloned()
            && switch_case(pattern).is_some()
            && !rows.is_empty()
            && outcomes.depth < NESTED_SWITCHES
        {
            rows.push_front(row);
            outcomes.depth += 1;
            self.switch(&place, &pattern.ty, rows, fails, outcomes);
            outcomes.depth -= 1;
            return;
        }
        let mut alone = VecDeque::from([row]);
        while let Some(mut row) = self.next_row(&mut alone, outcomes) {
            if !alone.is_empty() {
                alone.push_front(row);
                return self.try_rows(alone, fails, outcomes);
            }
            let Some((place, pattern)) = row.tests.pop_front() else {
                let matched = Matched { block: self.current, bindings: row.bindings, next: fails };
                return outcomes.matched[row.arm].push(matched);
            };
            self.test(&place, pattern, fails, outcomes.scrutinee);
            self.add_parts(&mut row, place, pattern);
            alone.push_back(row);
        }
    }

    fn switch(
        &mut self,
        place: &Place,
        ty: &Ty,
        rows: &mut VecDeque<Row>,
        fails: BlockId,
        outcomes: &mut Outcomes,
    ) {
        let (mut cases, mut groups, mut positions) = (Vec::new(), Vec::new(), FxHashMap::default());
        while let Some(mut row) = self.next_row(rows, outcomes) {
            let mut tests = row.tests.iter().enumerate().filter(|(_, (tested, _))| tested == place);
            let Some((i, case)) = tests.find_map(|(i, (_, pattern))| Some((i, switch_case(pattern)?))) else {
                rows.push_front(row);
                break;
            };
            if let Some((place, pattern)) = row.tests.remove(i) {
                self.add_parts(&mut row, place, pattern);
            }
            let position = *positions.entry(case).or_insert_with(|| {
                cases.push((case, self.new_block()));
                groups.push(VecDeque::new());
                groups.len() - 1
            });
            groups[position].push_back(row);
        }
        self.dispatch(place, ty, &cases, fails, outcomes.scrutinee);
        for ((_, block), group) in cases.into_iter().zip(groups) {
            self.current = block;
            self.try_rows(group, fails, outcomes);
        }
    }

    /// Goes on if any of these patterns, which bind nothing, matches.
    pub(super) fn test_alternatives(
        &mut self,
        place: &Place,
        alternatives: &[Pattern],
        fails: BlockId,
        span: Span,
    ) {
        let ways = self.select(place, alternatives, vec![false; alternatives.len()], fails, span);
        self.enter(ways.into_iter().flatten().collect(), None);
    }

    /// Binds the variables and runs the guard on each way into an arm, and goes on where they meet.
    fn enter(&mut self, ways: Vec<Matched>, guard: Option<ExprId>) {
        let body = self.new_block();
        for Matched { block, bindings, next } in ways {
            self.current = block;
            // In `whole @ Some(part)`, the part is copied before the whole is moved.
            let (wholes, mut bindings): (Vec<_>, Vec<_>) =
                bindings.into_iter().partition(|binding| binding.has_parts);
            bindings.extend(wholes);
            if let Some(guard) = guard {
                bindings.retain(|binding| self.bind_for_guard(binding));
                self.condition(guard, Exit { block: next, depth: self.scopes.len() - 1 });
            }
            for binding in bindings {
                self.guard_references.remove(&binding.variable);
                self.bind(binding, false);
            }
            self.jump(body, body);
        }
        self.current = body;
    }

    /// Returns whether the binding is a move, which must wait until the guard holds.
    fn bind_for_guard(&mut self, binding: &Binding) -> bool {
        let ty = &self.typed.locals[binding.variable].ty;
        let is_move = binding.by_ref.is_none() && !self.oracle.is_copy(ty);
        if is_move {
            let (mutability, place) = (Mutability::Shared, binding.place.clone());
            let reference = self.temporary(Ty::reference(mutability, ty.clone()), binding.span);
            self.assign(reference, Rvalue::Borrow { mutability, two_phase: false, place }, binding.span);
            self.guard_references.insert(binding.variable, reference);
        } else {
            self.bind(binding.clone(), true);
        }
        is_move
    }

    fn bind(&mut self, Binding { variable, by_ref, place, span, .. }: Binding, is_guarded: bool) {
        let rvalue = match by_ref {
            Some(mutability) => Rvalue::Borrow {
                mutability,
                two_phase: is_guarded && mutability == Mutability::Mutable,
                place,
            },
            None => Rvalue::Use(self.consume(place, &self.typed.locals[variable].ty)),
        };
        // Each element that is moved is tracked on its own.
        if let Rvalue::Use(Operand::Move(place)) = &rvalue
            && let Some(Projection::Subslice { ty, .. }) = place.projection.last()
            && array_length(ty) > Some(MOVED_ELEMENTS)
        {
            return self.program.report(Diagnostic::unsupported(
                span,
                format!("a pattern cannot move more than {MOVED_ELEMENTS} elements out of an array"),
            ));
        }
        let local = self.variable(variable);
        self.assign(local, rvalue, span);
    }
}

/// Whether a value plainly matches one alternative at most, so that a guard never runs twice.
fn are_disjoint(alternatives: &[Pattern]) -> bool {
    let mut positions = FxHashMap::default();
    alternatives.iter().enumerate().all(|(i, alternative)| {
        switch_case(alternative).is_some_and(|case| positions.insert(case, i).is_none())
    })
}
