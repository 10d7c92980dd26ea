//! Writes another binary operator into the source, with the parentheses that keep the tree as it was.

use super::Proposer;
use crate::proposal::Edit;
use mutarium_ir::typed::{CallOrigin, ExprId, ExprKind};
use mutarium_ir::{Precedence, Span};

fn wrapped(text: &str, needs_parentheses: bool) -> String {
    if needs_parentheses { format!("({text})") } else { text.to_owned() }
}

impl Proposer<'_> {
    /// The precedence and operands of a written binary operator.
    fn infix(&self, expr: ExprId) -> Option<(Precedence, [ExprId; 2])> {
        let (precedence, op_span, operands) = match *self.tree.kind(expr) {
            ExprKind::Binary { op, op_span, left, right, .. } => (op.into(), op_span, [left, right]),
            ExprKind::Logical { op, op_span, left, right } => (op.into(), op_span, [left, right]),
            ExprKind::Call { ref args, origin: CallOrigin::Binary(op, op_span), .. } => {
                (op.into(), op_span, [args[0], args[1]])
            }
            _ => return None,
        };
        op_span.is_written().then_some((precedence, operands))
    }

    fn exposed_precedence(&self, operand: ExprId) -> Option<Precedence> {
        Some(self.infix(self.tree.exposed(operand)?)?.0)
    }

    /// After `x as u8`, a `<` would open a list of generic arguments.
    fn ends_in_cast(&self, operand: ExprId) -> bool {
        self.tree.exposed(operand).is_some_and(|expr| match self.infix(expr) {
            Some((_, [_, right])) => self.ends_in_cast(right),
            None => matches!(self.tree.kind(expr), ExprKind::Convert(..)),
        })
    }

    /// `None` if parentheses are needed, but a macro has pieced the expression together from several places.
    pub(super) fn infix_edit(
        &self,
        expr: ExprId,
        op_span: Span,
        symbol: &str,
        precedence: Precedence,
    ) -> Option<Edit> {
        let tree = self.tree;
        let (_, [left, right]) = self.infix(expr)?;
        let wraps_left = self.exposed_precedence(left).is_some_and(|inner| inner < precedence)
            || matches!(symbol, "<" | "<<") && self.ends_in_cast(left);
        let wraps_right = self.exposed_precedence(right).is_some_and(|inner| inner <= precedence);
        let parent = tree.exposed(expr).and_then(|expr| self.infix(tree.written_parent(expr)?));
        let wraps_all = parent.is_some_and(|(outer, [_, second])| {
            outer > precedence || outer == precedence && tree.bare(second) == expr
        });
        if !(wraps_left || wraps_right || wraps_all) {
            return Some(self.edit(op_span, symbol));
        }
        let (whole, left, right) = (tree.span(expr), tree.extent(left)?, tree.extent(right)?);
        if !whole.is_written()
            || (whole.start, whole.end) != (left.start, right.end)
            || left.end > op_span.start
            || op_span.end > right.start
        {
            return None;
        }
        let between = |start, end| tree.text(Span { start, end, ..whole });
        let operator = self.edit(op_span, symbol).text;
        let (left_text, right_text) =
            (wrapped(tree.text(left), wraps_left), wrapped(tree.text(right), wraps_right));
        let text = [
            &left_text,
            between(left.end, op_span.start),
            &operator,
            between(op_span.end, right.start),
            &right_text,
        ]
        .concat();
        Some(self.edit(whole, wrapped(&text, wraps_all)))
    }
}
