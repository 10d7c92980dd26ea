//! The lints about a typed body that rustc denies by default, and so are errors unless allowed.

use super::Inference;
use mutarium_ir::hir::Literal;
use mutarium_ir::typed::{ExprId, ExprKind, PatternId, PatternKind, Statement, StatementKind};
use mutarium_ir::{Diagnostic, FloatTy, Lang, TyKind, UnaryOp};
use rustc_hash::FxHashSet;

impl Inference<'_> {
    /// rustc's `overflowing_literals`.
    pub(super) fn check_literals(&mut self) {
        let negated: FxHashSet<ExprId> = self
            .exprs
            .iter()
            .filter_map(|expr| match expr.kind {
                ExprKind::Unary { op: UnaryOp::Neg, operand, .. } => Some(operand),
                _ => None,
            })
            .collect();
        for id in self.exprs.indices() {
            let expr = &self.exprs[id];
            let overflows = match (&expr.kind, expr.ty.kind()) {
                (ExprKind::Literal(Literal::Int(value, _)), TyKind::Int(int)) => {
                    *value > int.max() + u128::from(int.is_signed() && negated.contains(&id))
                }
                (ExprKind::Literal(Literal::Float(digits, _)), TyKind::Float(FloatTy::F32)) => {
                    digits.parse().is_ok_and(f32::is_infinite)
                }
                (ExprKind::Literal(Literal::Float(digits, _)), _) => {
                    digits.parse().is_ok_and(f64::is_infinite)
                }
                _ => false,
            };
            if overflows && !self.program.hir.allows("overflowing_literals", expr.span) {
                let mut refusal = Diagnostic::unnumbered(
                    expr.span,
                    format!("literal out of range for `{}`", self.show(&expr.ty)),
                );
                if let TyKind::Int(int) = expr.ty.kind() {
                    let min = if int.is_signed() { int.extend(int.max() + 1) } else { 0 };
                    refusal = refusal.help(format!("its range is `{min}..={}`", int.max()));
                }
                self.report(refusal);
            }
        }
    }

    /// rustc's `let_underscore_lock`: a `let` that matches a guard by `_` does not keep its lock.
    pub(super) fn check_locks_are_kept(&mut self) {
        let blocks = self.exprs.iter().filter_map(|expr| match &expr.kind {
            ExprKind::Block(block) => Some(&block.statements),
            _ => None,
        });
        let pattern_of = |statement: &Statement| match statement.kind {
            StatementKind::Let { pattern, .. } => Some(pattern),
            StatementKind::Expr(_) => None,
        };
        let mut pending: Vec<_> = blocks.flatten().filter_map(pattern_of).collect();
        while let Some(pattern) = pending.pop() {
            self.patterns[pattern].kind.for_each_child(|inner| pending.push(inner));
            let span = self.patterns[pattern].span;
            let allows = |lint| self.program.hir.allows(lint, span);
            if self.ignores_guard(pattern) && !allows("let_underscore_lock") && !allows("let_underscore") {
                let released = Diagnostic::unnumbered(span, "non-binding let on a synchronization lock")
                    .label(span, "`_` keeps nothing, so this does not hold the lock");
                self.report(released.help("give the guard a name such as `_guard`, or pass it to `drop`"));
            }
        }
    }

    fn ignores_guard(&self, pattern: PatternId) -> bool {
        let pattern = &self.patterns[pattern];
        let ty = match pattern.ty.kind() {
            TyKind::Adt(def, args) if self.solver.is_lang(*def, Lang::Result) => &args[0],
            _ => &pattern.ty,
        };
        let guards = [Lang::MutexGuard, Lang::RwLockReadGuard, Lang::RwLockWriteGuard];
        matches!((&pattern.kind, ty.kind()), (PatternKind::Wild, TyKind::Adt(def, _))
            if guards.into_iter().any(|guard| self.solver.is_lang(*def, guard)))
    }
}
