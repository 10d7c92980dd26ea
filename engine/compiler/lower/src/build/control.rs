//! Lowers conditions, loops and jumps.

use super::scope::Exit;
use super::{Builder, Label};
use mutarium_ir::hir::LabelId;
use mutarium_ir::mir::{Local, RETURN, StatementKind};
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{Edition, LogicalOp, Span, UnaryOp};

impl Builder<'_> {
    /// Goes on if the condition holds, with the variables of its `let`s in the innermost scope.
    pub(super) fn condition(&mut self, id: ExprId, otherwise: Exit) {
        let expr = self.expr(id);
        match expr.kind {
            ExprKind::Logical { op: LogicalOp::And, left, right, .. } => {
                self.condition(left, otherwise);
                self.condition(right, otherwise);
            }
            ExprKind::Logical { op: LogicalOp::Or, left, right, .. } => {
                let (second, holds) = (self.new_exit(), self.new_block());
                self.condition(left, second);
                self.jump(holds, second.block);
                self.condition(right, otherwise);
                self.join(holds);
            }
            ExprKind::Unary { op: UnaryOp::Not, operand, site: None, .. } => {
                let holds = self.new_exit();
                self.condition(operand, holds);
                let fails = self.path_to(otherwise);
                self.jump(fails, holds.block);
            }
            ExprKind::Let { pattern, value } => {
                let place = self.place(value);
                self.destructure(
                    place,
                    pattern,
                    Some(otherwise),
                    self.scopes.len() - 1,
                    self.expr(value).span,
                );
            }
            ExprKind::Counted(counter, inner) => {
                self.push(StatementKind::Count(counter), expr.span);
                self.condition(inner, otherwise);
            }
            ExprKind::Dormant { guard, dormant, original } => {
                self.fork(guard, [dormant, original], |this, side| this.condition(side, otherwise));
            }
            _ => {
                let value = self.with_temporaries(expr.span, |this| this.operand(id));
                let fails = self.path_to(otherwise);
                self.require(value, fails, expr.span);
            }
        }
    }

    pub(super) fn if_else(
        &mut self,
        target: Local,
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
    ) {
        let (fails, end) = (self.new_exit(), self.new_block());
        let span = self.expr(then).span;
        let outer = self.temporary_scope;
        let scope = self.push_scope(span);
        if self.program.edition(self.typed.owner) >= Edition::E2024 {
            self.temporary_scope = scope;
        }
        self.condition(condition, fails);
        self.temporary_scope = outer;
        self.store_scoped(target, then);
        self.pop_scope();
        self.jump(end, fails.block);
        match otherwise {
            Some(otherwise) => self.store_scoped(target, otherwise),
            None => self.store_unit(target, span),
        }
        self.join(end);
    }

    pub(super) fn logical(&mut self, target: Local, op: LogicalOp, left: ExprId, right: ExprId) {
        let (fails, end) = (self.new_exit(), self.new_block());
        let finish = |this: &mut Self, left_holds: bool| {
            if left_holds == (op == LogicalOp::And) {
                this.store_scoped(target, right);
            } else {
                this.store_bool(target, left_holds, this.expr(left).span);
            }
        };
        self.condition(left, fails);
        finish(self, true);
        self.jump(end, fails.block);
        finish(self, false);
        self.join(end);
    }

    pub(super) fn repeat_forever(&mut self, result: Local, label: LabelId, body: ExprId) {
        let (on_continue, on_break) = (self.new_exit(), self.new_exit());
        self.labels.insert(label, Label { result, on_break, on_continue });
        self.join(on_continue.block);
        self.store_scoped(self.discard, body);
        self.jump(on_continue.block, on_break.block);
    }

    pub(super) fn break_out(&mut self, label: LabelId, value: Option<ExprId>, span: Span) {
        let label = self.labels[&label];
        self.leave_with(label.result, value, label.on_break, span);
    }

    pub(super) fn return_value(&mut self, value: Option<ExprId>, span: Span) {
        self.leave_with(RETURN, value, Exit { block: self.return_block, depth: 0 }, span);
    }

    fn leave_with(&mut self, result: Local, value: Option<ExprId>, exit: Exit, span: Span) {
        match value {
            Some(value) => self.store(result, value),
            None => self.store_unit(result, span),
        }
        self.leave(exit);
    }
}
