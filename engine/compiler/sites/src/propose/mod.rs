//! Walks a body, and asks each family of operators what it would change at each node.

mod branches;
mod equivalence;
mod literals;
pub(crate) mod methods;
pub(crate) mod operators;
mod precedence;
mod ranges;
mod returns;
mod statements;
mod values;

use crate::proposal::{Change, Edit, Proposal};
use crate::rewrite::Rewriter;
use crate::tree::Tree;
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::typed::{CallOrigin, ExprId, ExprKind, PatternKind};
use mutarium_ir::{Span, is_name_character};
use rustc_hash::FxHashSet;

struct Proposer<'t> {
    tree: &'t Tree<'t>,
    proposals: Vec<Proposal>,
}

pub fn all<'t>(tree: &'t Tree<'t>) -> Vec<Proposal> {
    let mut proposer = Proposer { tree, proposals: Vec::new() };
    proposer.function_result();
    let mut in_const_blocks = FxHashSet::default();
    for &expr in &tree.nodes {
        let first = proposer.proposals.len();
        proposer.node(expr);
        let is_fixed =
            |outer| matches!(tree.kind(outer), ExprKind::ConstBlock(_)) || in_const_blocks.contains(&outer);
        if tree.parent(expr).is_some_and(is_fixed) {
            in_const_blocks.insert(expr);
            proposer.veto_from(first);
        }
    }
    proposer.veto_patterns();
    if tree.snippet.fixed_bodies.contains(&tree.body.owner) {
        proposer.veto_from(0);
    }
    proposer.proposals
}

impl Proposer<'_> {
    fn node(&mut self, expr: ExprId) {
        match self.tree.kind(expr) {
            &ExprKind::Binary { op, op_span, left, right, .. } => {
                self.binary(expr, op, op_span, [left, right])
            }
            &ExprKind::AssignOp { op, op_span, place, value, .. } => {
                self.assignment(expr, op, op_span, [place, value])
            }
            &ExprKind::Logical { op, op_span, left, right } => self.logical(expr, op, op_span, [left, right]),
            &ExprKind::Unary { op, op_span, operand, .. } => self.unary(expr, op, op_span, operand),
            ExprKind::Call { callee, args, origin } => match *origin {
                CallOrigin::Binary(op, op_span) => self.binary(expr, op, op_span, [args[0], args[1]]),
                CallOrigin::AssignOp(op, op_span) => self.assignment(expr, op, op_span, [args[0], args[1]]),
                CallOrigin::Unary(op, op_span) => self.unary(expr, op, op_span, args[0]),
                CallOrigin::Method { name_span } => self.method(expr, *callee, name_span),
                CallOrigin::Call => self.range(expr),
                CallOrigin::CallTrait | CallOrigin::Deref | CallOrigin::Index { .. } => {}
            },
            ExprKind::Adt { .. } => self.range(expr),
            ExprKind::Literal(literal) => self.literal(expr, literal),
            ExprKind::Block(block) => self.statements(block),
            ExprKind::If { condition, .. } => self.if_condition(expr, *condition),
            ExprKind::Match { scrutinee, arms, .. } => self.arms(expr, *scrutinee, arms),
            &ExprKind::Break { target, value: None } | &ExprKind::Continue { target } => {
                self.jump(expr, target)
            }
            &ExprKind::Return(Some(value)) => self.returned(expr, value),
            ExprKind::Local(_)
            | ExprKind::Const(..)
            | ExprKind::ConstParam(_)
            | ExprKind::Static(_)
            | ExprKind::Function
            | ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Repeat(_)
            | ExprKind::Field(..)
            | ExprKind::Index { .. }
            | ExprKind::Deref(_)
            | ExprKind::Borrow { .. }
            | ExprKind::RawBorrow(..)
            | ExprKind::Assign { .. }
            | ExprKind::Convert(..)
            | ExprKind::NeverToAny(_)
            | ExprKind::Closure(_)
            | ExprKind::Await(_)
            | ExprKind::ConstBlock(_)
            | ExprKind::Let { .. }
            | ExprKind::Loop { .. }
            | ExprKind::Break { .. }
            | ExprKind::Return(None)
            | ExprKind::Guard(_)
            | ExprKind::Dormant { .. }
            | ExprKind::Counted(..)
            | ExprKind::Error => {}
        }
    }

    fn veto_from(&mut self, first: usize) {
        self.proposals[first..].iter_mut().for_each(|proposal| proposal.changes.clear());
    }

    /// A macro may use one argument both as an expression and as a pattern, where it cannot be mutated.
    fn veto_patterns(&mut self) {
        for pattern in &self.tree.body.patterns {
            if let PatternKind::Constant(constant) = pattern.kind
                && let ExprKind::Unary { op_span, .. } = *self.tree.kind(constant)
            {
                self.propose(SiteKind::Unary, op_span, op_span, |_| Vec::new());
            }
        }
    }

    fn wants(&self, operator: Operator) -> bool {
        self.tree.snippet.operators.contains(operator)
    }

    /// Records a place, if the user wrote it and it is under test.
    fn propose(
        &mut self,
        kind: SiteKind,
        anchor: Span,
        span: Span,
        changes: impl FnOnce(&Self) -> Vec<Change>,
    ) {
        let snippet = self.tree.snippet;
        if snippet.is_subject(anchor) && !snippet.inspecting_calls.hold(anchor) {
            let changes = changes(self);
            self.record(kind, anchor, span, changes);
        }
    }

    fn record(&mut self, kind: SiteKind, anchor: Span, span: Span, mut changes: Vec<Change>) {
        changes.retain(|change| self.wants(change.operator));
        self.proposals.push(Proposal {
            kind,
            anchor,
            span: if span.is_written() { span } else { anchor },
            changes,
        });
    }

    /// Replaces text, with a space wherever the new text would run into its neighbour.
    fn edit(&self, span: Span, text: impl Into<String>) -> Edit {
        let mut text = text.into();
        let file = self.tree.snippet.sources.file_at(span.start);
        let before = file.text[..(span.start - file.start) as usize].chars().next_back();
        let after = file.text[(span.end - file.start) as usize..].chars().next();
        if fuses(before, text.chars().next().or(after)) {
            text.insert(0, ' ');
        }
        if fuses(text.chars().next_back(), after) {
            text.push(' ');
        }
        Edit { span, text }
    }

    /// Whether the body still passes the borrow checker with the change in it.
    fn borrows_are_sound(&self, change: &Change) -> bool {
        let (tree, program) = (self.tree, self.tree.program());
        let Some(budget) = tree.trial_budget.get().checked_sub(tree.nodes.len()) else { return false };
        tree.trial_budget.set(budget);
        let body = Rewriter::trial(tree, change);
        program
            .passes_quietly(|| mutarium_borrow::check(program, &body, &mutarium_lower::build(program, &body)))
    }
}

/// Whether two characters side by side would be read as one token.
fn fuses(left: Option<char>, right: Option<char>) -> bool {
    left.zip(right).is_some_and(|(left, right)| {
        is_name_character(left) && (is_name_character(right) || matches!(right, '"' | '\''))
            || matches!(
                (left, right),
                ('/', '*' | '/') | ('<', '-' | '<') | ('&', '&') | ('|', '|') | ('>', '>' | '=')
            )
    })
}
