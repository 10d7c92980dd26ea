//! Lowers blocks and their statements.

use super::scope::Lifetime;
use super::{Builder, Label};
use mutarium_ir::hir::LocalId;
use mutarium_ir::mir::{self, Local, Place};
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{Block, ExprId, PatternId, PatternKind, Statement, StatementKind};
use mutarium_ir::{Edition, Span, Ty};

impl Builder<'_> {
    pub(super) fn block(&mut self, target: Local, block: &Block, span: Span) {
        let depth = self.scopes.len();
        let end = block.label.map(|label| {
            let end = self.new_exit();
            self.labels.insert(label, Label { result: target, on_break: end, on_continue: end });
            end.block
        });
        for statement in &block.statements {
            self.statement(statement, span);
        }
        match block.tail {
            Some(tail) if self.program.edition(self.typed.owner) >= Edition::E2024 => {
                self.store_scoped(target, tail)
            }
            Some(tail) => self.store(target, tail),
            None if self.body.locals[target].ty.is_unit() => self.store_unit(target, span),
            None => self.diverge(),
        }
        while self.scopes.len() > depth {
            self.pop_scope();
        }
        if let Some(end) = end {
            self.join(end);
        }
    }

    /// A `let` leaves a scope open, which lasts to the end of the block.
    fn statement(&mut self, statement: &Statement, block: Span) {
        let span = statement.span;
        let (pattern, annotation, value, otherwise) = match &statement.kind {
            StatementKind::Expr(expr) => {
                return self.with_temporaries(span, |this| this.evaluate_and_drop(*expr));
            }
            StatementKind::Let { pattern, annotation, value, otherwise } => {
                (*pattern, annotation, *value, *otherwise)
            }
        };
        let otherwise = otherwise.map(|otherwise| {
            let (exit, resume) = (self.new_exit(), self.current);
            self.current = exit.block;
            self.with_temporaries(span, |this| this.evaluate_and_drop(otherwise));
            self.current = resume;
            exit
        });
        let scope = self.push_scope(block);
        let variable = self.plain_binding(pattern).map(|variable| self.variable(variable));
        if let Some(variable) = variable {
            self.ascribe(variable.into(), annotation, span);
        }
        let Some(value) = value else { return self.declare(&self.reader().read(pattern), scope) };
        if self.borrows_value(pattern) {
            self.extend_place(value, Lifetime::Scope(scope));
        } else {
            self.extend_temporaries(value, Lifetime::Scope(scope));
        }
        self.with_temporaries(span, |this| {
            if let Some(variable) = variable {
                this.store(variable, value);
                this.schedule(variable, scope);
                this.keep_alive(variable, this.typed.patterns[pattern].span);
            } else {
                let place = this.place(value);
                if place.projection.is_empty() && this.body.locals[place.local].variable.is_none() {
                    this.keep_alive(place.local, this.typed.patterns[pattern].span);
                }
                this.ascribe(place.clone(), annotation, span);
                this.destructure(place, pattern, otherwise, scope, this.expr(value).span);
            }
        });
    }

    /// What the value of a `let` borrows must at least outlast its initialiser.
    fn keep_alive(&mut self, value: Local, span: Span) {
        if self.is_checked() && !self.body.locals[value].ty.is_scalar() {
            self.push(mir::StatementKind::Inspect(value.into()), span);
        }
    }

    fn evaluate_and_drop(&mut self, expr: ExprId) {
        if self.expr(expr).ty.is_unit() {
            self.store(self.discard, expr);
        } else {
            self.scoped_temporary(expr);
        }
    }

    fn ascribe(&mut self, place: Place, annotation: &Option<Ty>, span: Span) {
        if let Some(ty) = annotation.as_ref().filter(|ty| self.is_checked() && ty.has(flags::REGION)) {
            self.push(mir::StatementKind::Ascribe(place, ty.clone()), span);
        }
    }

    /// The variable, if the pattern is no more than its name.
    pub(super) fn plain_binding(&self, pattern: PatternId) -> Option<LocalId> {
        match self.typed.patterns[pattern].kind {
            PatternKind::Binding { local, by_ref: None, subpattern: None } => Some(local),
            _ => None,
        }
    }
}
