//! Keeps the message of an `assert!` in step with a mutant in its condition.

use super::Rewriter;
use crate::proposal::{Change, Node};
use mutarium_ir::Span;
use mutarium_ir::hir::Literal;
use mutarium_ir::typed::{ExprKind, GuardId};

const FAILED_ASSERTION: &str = "assertion failed: ";

impl Rewriter<'_> {
    /// `assert!` quotes its condition in its message, where `should_panic(expected)` can see the mutant's text.
    pub(super) fn follow_in_assertion_message(&mut self, change: &Change, guard: GuardId) {
        let tree = self.tree;
        let expectations =
            || tree.program().hir.tests.iter().filter_map(|test| test.expected_panic.as_deref());
        let Some(assertion) = expectations().next().and_then(|_| {
            tree.ancestors(change.expr).find(|&outer| {
                matches!(tree.kind(outer), ExprKind::If { .. }) && !tree.span(outer).is_written()
            })
        }) else {
            return;
        };
        let ExprKind::If { condition, then, .. } = *tree.kind(assertion) else { return };
        let ExprKind::Unary { operand, .. } = *tree.kind(condition) else { return };
        let Some(quoted) = tree.extent(operand).filter(|quoted| quoted.contains(change.edit.span)) else {
            return;
        };
        let before = tree.text(Span { end: change.edit.span.start, ..quoted });
        let after = tree.text(Span { start: change.edit.span.end, ..quoted });
        let written = [before, &change.edit.text, after].concat();
        // In a macro's body, a condition with a `$fragment` is not an expression yet.
        let condition = mutarium_front::quote_condition(&written)
            .unwrap_or_else(|| written.split_whitespace().collect::<Vec<_>>().join(" "));
        let mutated = format!("{FAILED_ASSERTION}{condition}");
        let mut stack = vec![then];
        while let Some(expr) = stack.pop() {
            tree.kind(expr).for_each_child(|child| stack.push(child));
            if let ExprKind::Literal(Literal::Str(message)) = tree.kind(expr)
                && message.starts_with(FAILED_ASSERTION)
                && expectations().any(|expected| message.contains(expected) != mutated.contains(expected))
            {
                let other =
                    self.build(&Node::literal(Literal::Str(mutated.as_str().into()), tree.ty(expr)), quoted);
                self.add_dormant(expr, guard, other);
            }
        }
    }
}
