//! Lowers expressions to places and operands.

use super::lifetime::unmutated;
use super::scope::Lifetime;
use super::{Builder, scalar, unit};
use crate::literal::{self, array_length};
use mutarium_ir::hir::{Literal, LocalId};
use mutarium_ir::mir::{Constant, Local, Operand, Place, Projection, Rvalue, StatementKind};
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{DefKind, Mutability, Span, Ty, TyKind, UnaryOp};

impl Builder<'_> {
    /// The place that the expression names, or a temporary that holds its value.
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        let expr = self.expr(id);
        let (mut place, step) = match expr.kind {
            ExprKind::Local(variable) => return self.variable_place(variable),
            ExprKind::Counted(counter, inner) => {
                self.push(StatementKind::Count(counter), expr.span);
                return self.place(inner);
            }
            ExprKind::Field(base, index) => {
                (self.place(base), Projection::Field { variant: 0, index, ty: expr.ty.clone() })
            }
            ExprKind::Deref(pointer) => (self.place(pointer), Projection::Deref),
            ExprKind::Index { base, index } => {
                let sequence = self.place(base);
                let position = self.fresh(index);
                let len = self.length(&sequence, &self.expr(base).ty, expr.span);
                self.push(
                    StatementKind::BoundsCheck { index: Operand::Copy(position.into()), len },
                    expr.span,
                );
                (sequence, Projection::Index(position))
            }
            ExprKind::Static(def) => {
                let ty = match self.program.def(def).kind {
                    DefKind::Static { is_mutable: true } => {
                        Ty::new(TyKind::Ptr(Mutability::Mutable, expr.ty.clone()))
                    }
                    _ => Ty::reference(Mutability::Shared, expr.ty.clone()),
                };
                let address = self.temporary(ty.clone(), expr.span);
                self.assign(address, Rvalue::Use(Operand::Constant(Constant::Static(def), ty)), expr.span);
                (address.into(), Projection::Deref)
            }
            _ => return self.scoped_temporary(id).into(),
        };
        place.projection.push(step);
        place
    }

    pub(super) fn variable_place(&mut self, variable: LocalId) -> Place {
        match self.guard_references.get(&variable) {
            Some(&local) => Place { local, projection: vec![Projection::Deref] },
            None => self.variable(variable).into(),
        }
    }

    pub(super) fn length(&mut self, sequence: &Place, ty: &Ty, span: Span) -> Operand {
        match array_length(ty) {
            Some(length) => scalar(length.into(), Ty::usize()),
            None => self.compute(Rvalue::Len(sequence.clone()), Ty::usize(), span),
        }
    }

    /// Evaluates into a new local, which the caller must move or drop.
    pub(super) fn fresh(&mut self, id: ExprId) -> Local {
        let expr = self.expr(id);
        let temporary = self.temporary(expr.ty.clone(), expr.span);
        self.store(temporary, id);
        temporary
    }

    /// Evaluates into a temporary that lives as long as Rust says.
    pub(super) fn scoped_temporary(&mut self, id: ExprId) -> Local {
        let temporary = self.fresh(id);
        match self.extended.get(&id).copied().unwrap_or(Lifetime::Scope(self.temporary_scope)) {
            Lifetime::Scope(scope) => self.schedule(temporary, scope),
            Lifetime::Static => self.body.locals[temporary].is_promoted = true,
        }
        temporary
    }

    /// A constant, or a temporary that nothing evaluated later can change.
    pub(super) fn operand(&mut self, id: ExprId) -> Operand {
        if let Some(constant) = self.constant(id) {
            return constant;
        }
        let expr = self.expr(id);
        match expr.kind {
            _ if expr.ty.is_unit() => {
                self.store(self.discard, id);
                unit()
            }
            // The library calls a boxed `dyn FnOnce` this way, and no temporary could hold one.
            ExprKind::Deref(_) if !self.is_checked() && !self.oracle.is_sized(&expr.ty) => {
                Operand::Move(self.place(id))
            }
            _ => Operand::Move(self.fresh(id).into()),
        }
    }

    pub(super) fn operands(&mut self, exprs: impl IntoIterator<Item = ExprId>, span: Span) -> Vec<Operand> {
        self.with_operands(span, |this| exprs.into_iter().map(|expr| this.held_operand(expr)).collect())
    }

    pub(super) fn held_operand(&mut self, id: ExprId) -> Operand {
        let expr = self.expr(id);
        let operand = match expr.kind {
            ExprKind::Const(..) if self.oracle.needs_drop(&expr.ty) => Operand::Move(self.fresh(id).into()),
            _ => self.operand(id),
        };
        self.hold(&operand);
        operand
    }

    pub(super) fn constant(&self, id: ExprId) -> Option<Operand> {
        let expr = self.expr(id);
        let constant = match &expr.kind {
            ExprKind::Const(def, args) => Constant::Item(*def, args.clone()),
            ExprKind::ConstParam(index) => Constant::Param(*index),
            ExprKind::Function => Constant::ZeroSized,
            ExprKind::Unary { op: UnaryOp::Neg, operand, site, .. } => {
                // The least integer is written as a negation that would overflow.
                match (&self.expr(unmutated(self.typed, *operand)).kind, expr.ty.kind()) {
                    (ExprKind::Literal(Literal::Int(bits, _)), TyKind::Int(int)) if *bits > int.max() => {
                        Constant::Scalar(literal::negated(*bits, &expr.ty))
                    }
                    _ if site.is_some() => return None,
                    _ => literal::constant(self.typed, id)?,
                }
            }
            _ => literal::constant(self.typed, id)?,
        };
        Some(Operand::Constant(constant, expr.ty.clone()))
    }

    /// Copies the place if its type allows, and otherwise moves it.
    pub(super) fn consume(&self, place: Place, ty: &Ty) -> Operand {
        if ty.is_scalar() || self.oracle.is_copy(ty) { Operand::Copy(place) } else { Operand::Move(place) }
    }
}
