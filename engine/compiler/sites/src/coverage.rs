//! Divides the code under test into stretches that run as a whole, each with a counter.

use crate::tree::{Tree, children};
use mutarium_abi::site::Counter;
use mutarium_ir::Span;
use mutarium_ir::hir::MatchSource;
use mutarium_ir::typed::{CounterId, ExprId, ExprKind, StatementKind};
use rustc_hash::FxHashMap;

/// Where a counter is set.
#[derive(Clone, Copy)]
pub enum Point {
    Before(ExprId),
    /// When this `if`, which has no `else`, does nothing.
    MissingElse(ExprId),
}

#[derive(Default)]
pub struct Counters {
    pub list: Vec<Counter>,
    /// The expansions of a macro share their counters.
    by_place: FxHashMap<(u32, u32, bool), CounterId>,
}

struct Walk<'c, 't> {
    counters: &'c mut Counters,
    tree: &'t Tree<'t>,
    points: Vec<(Point, CounterId)>,
}

impl Counters {
    pub fn find<'t>(&mut self, tree: &'t Tree<'t>) -> Vec<(Point, CounterId)> {
        let mut walk = Walk { counters: self, tree, points: Vec::new() };
        let definition = tree.program().def(tree.body.owner);
        if matches!(definition.kind, mutarium_ir::DefKind::Function(_)) {
            let entry = walk.start(tree.value, None);
            walk.cover(entry, Some(definition.span));
            walk.expr(tree.value, entry);
        }
        walk.points
    }
}

impl Walk<'_, '_> {
    fn counter(&mut self, point: Point, span: Span, decision: Option<Span>) -> Option<CounterId> {
        let Counters { list, by_place } = &mut *self.counters;
        if !self.tree.snippet.is_subject(span) {
            return None;
        }
        let counter = *by_place
            .entry((span.start, span.end, matches!(point, Point::MissingElse(_))))
            .or_insert_with(|| {
                list.push(Counter { lines: Vec::new(), branch: decision.map(|decision| decision.start) });
                CounterId::new(list.len() - 1)
            });
        self.points.push((point, counter));
        Some(counter)
    }

    /// Starts a stretch at an expression, which is one outcome of `decision` if there is one.
    fn start(&mut self, expr: ExprId, decision: Option<Span>) -> Option<CounterId> {
        self.counter(Point::Before(expr), self.tree.extent(expr)?, decision)
    }

    fn cover(&mut self, counter: Option<CounterId>, span: Option<Span>) {
        if let (Some(counter), Some(span)) =
            (counter, span.filter(|&span| self.tree.snippet.is_subject(span)))
        {
            self.counters.list[counter.index()].lines.push(span.start);
        }
    }

    fn branch(&mut self, expr: ExprId, decision: Option<Span>, outer: Option<CounterId>) -> bool {
        let counter = self.start(expr, decision).or(outer);
        if !matches!(self.tree.kind(self.tree.bare(expr)), ExprKind::Block(_)) {
            self.cover(counter, self.tree.extent(expr));
        }
        self.expr(expr, counter)
    }

    /// Returns whether the expression may jump, so that what follows it needs a counter of its own.
    fn expr(&mut self, expr: ExprId, mut counter: Option<CounterId>) -> bool {
        let tree = self.tree;
        let mut jumps = false;
        match tree.kind(expr) {
            ExprKind::Block(block) => {
                let statements = block.statements.iter().map(|statement| match statement.kind {
                    StatementKind::Expr(expr) => (Some(statement.span), Some(expr), None),
                    StatementKind::Let { value, otherwise, .. } => (Some(statement.span), value, otherwise),
                });
                let mut follows_jump = false;
                for (span, first, otherwise) in
                    statements.chain(block.tail.map(|tail| (tree.extent(tail), Some(tail), None)))
                {
                    let Some(first) = first else { continue };
                    if follows_jump {
                        counter = self.start(first, None).or(counter);
                    }
                    self.cover(counter, span);
                    follows_jump = self.expr(first, counter)
                        | otherwise.is_some_and(|otherwise| self.branch(otherwise, None, counter));
                    jumps |= follows_jump;
                }
            }
            &ExprKind::If { condition, then, otherwise } => {
                let decision = Some(tree.span(expr)).filter(|span| span.is_written());
                jumps = self.expr(condition, counter) | self.branch(then, decision, counter);
                match (otherwise, decision) {
                    (Some(otherwise), _) => jumps |= self.branch(otherwise, decision, counter),
                    (None, Some(span)) => drop(self.counter(Point::MissingElse(expr), span, decision)),
                    (None, None) => {}
                }
            }
            ExprKind::Match { scrutinee, arms, source } => {
                let decision = Some(tree.span(expr))
                    .filter(|span| span.is_written() && *source == MatchSource::Match && arms.len() > 1);
                jumps = self.expr(*scrutinee, counter);
                for arm in arms {
                    jumps |= arm.guard.is_some_and(|guard| self.expr(guard, counter))
                        | self.branch(arm.body, decision, counter);
                }
            }
            ExprKind::Closure(def) => drop(self.branch(tree.body.closures[def].body, None, counter)),
            kind => {
                jumps =
                    tree.ty(expr).is_never() || matches!(kind, ExprKind::Loop { .. } | ExprKind::Await(_));
                children(tree.body, expr).into_iter().for_each(|child| jumps |= self.expr(child, counter));
            }
        }
        jumps
    }
}
