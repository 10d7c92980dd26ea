//! Lowers expressions that compute a value.

use super::scope::Lifetime;
use super::{Builder, scalar, unit};
use crate::literal::array_length;
use crate::visit::project;
use mutarium_ir::mir::{Local, Operand, Projection, Rvalue, StatementKind};
use mutarium_ir::typed::{CallOrigin, Conversion, ExprId, ExprKind, GuardId};
use mutarium_ir::{DefId, Span, Ty};

impl Builder<'_> {
    /// Evaluates an expression into a local that holds nothing yet, and that the expression cannot see.
    pub(super) fn store(&mut self, target: Local, id: ExprId) {
        let expr = self.expr(id);
        if expr.ty.is_unit() && target != self.discard {
            self.store(self.discard, id);
            return self.store_unit(target, expr.span);
        }
        if let Some(rvalue) = self.rvalue(target, id) {
            self.assign(target, rvalue, expr.span);
        }
    }

    pub(super) fn store_unit(&mut self, target: Local, span: Span) {
        if target != self.discard && self.body.locals[target].ty.is_unit() {
            self.assign(target, Rvalue::Use(unit()), span);
        }
    }

    /// Lowers an expression, and returns the value that must still be assigned to `target`, if any.
    fn rvalue(&mut self, target: Local, id: ExprId) -> Option<Rvalue> {
        if let Some(constant) = self.constant(id) {
            return Some(Rvalue::Use(constant));
        }
        let expr = self.expr(id);
        let span = expr.span;
        match &expr.kind {
            ExprKind::Local(_)
            | ExprKind::Static(_)
            | ExprKind::Field(..)
            | ExprKind::Index { .. }
            | ExprKind::Deref(_) => {
                let place = self.place(id);
                return Some(Rvalue::Use(self.consume(place, &expr.ty)));
            }
            ExprKind::Tuple(items) if items.is_empty() => {}
            ExprKind::Tuple(items) | ExprKind::Array(items) => {
                return Some(Rvalue::Aggregate {
                    variant: 0,
                    fields: self.operands(items.iter().copied(), span),
                });
            }
            ExprKind::Repeat(item) => return Some(self.repeat(*item, &expr.ty)),
            ExprKind::Adt { variant, fields, base } => {
                return Some(self.construct(id, *variant, fields, *base));
            }
            ExprKind::Closure(def) => return Some(self.closure(*def)),
            &ExprKind::Await(future) => self.wait_for(target, future, &expr.ty),
            &ExprKind::Borrow { mutability, two_phase, place } => {
                self.promote(mutability, place);
                return Some(Rvalue::Borrow { mutability, two_phase, place: self.place(place) });
            }
            &ExprKind::RawBorrow(mutability, place) => {
                return Some(Rvalue::RawBorrow(mutability, self.place(place)));
            }
            &ExprKind::Unary { op, operand, site, .. } => {
                return Some(Rvalue::Unary { op, operand: self.operand(operand), site });
            }
            &ExprKind::Binary { op, left, right, site, .. } => {
                return Some(Rvalue::Binary {
                    op,
                    left: self.operand(left),
                    right: self.operand(right),
                    site,
                });
            }
            &ExprKind::Convert(Conversion::Identity, inner) => self.store(target, inner),
            &ExprKind::Convert(conversion, inner) => {
                return Some(Rvalue::Convert(conversion, self.operand(inner)));
            }
            ExprKind::Guard(guard) => return Some(Rvalue::Guard(*guard)),
            ExprKind::Call { callee, args, origin } => self.call(target, id, *callee, args, *origin),
            &ExprKind::Assign { place, value } => self.replace(place, value, span),
            &ExprKind::AssignOp { op, place, value, site, .. } => {
                let right = self.operand(value);
                let place = self.place(place);
                self.assign(
                    place.clone(),
                    Rvalue::Binary { op, left: Operand::Copy(place), right, site },
                    span,
                );
            }
            &ExprKind::NeverToAny(inner) => {
                self.fresh(inner);
                self.diverge();
            }
            ExprKind::Block(block) => self.block(target, block, span),
            &ExprKind::ConstBlock(inner) => {
                let outer = std::mem::replace(&mut self.is_constant, true);
                self.extend_temporaries(inner, Lifetime::Static);
                self.store_scoped(target, inner);
                self.is_constant = outer;
            }
            &ExprKind::If { condition, then, otherwise } => self.if_else(target, condition, then, otherwise),
            &ExprKind::Logical { op, left, right, .. } => self.logical(target, op, left, right),
            ExprKind::Let { .. } => {
                let (otherwise, end) = (self.new_exit(), self.new_block());
                self.with_temporaries(span, |this| this.condition(id, otherwise));
                self.store_bool(target, true, span);
                self.jump(end, otherwise.block);
                self.store_bool(target, false, span);
                self.join(end);
            }
            ExprKind::Match { scrutinee, arms, source } => {
                self.match_expr(target, *scrutinee, arms, *source, span)
            }
            &ExprKind::Loop { label, body, .. } => self.repeat_forever(target, label, body),
            &ExprKind::Break { target, value } => self.break_out(target, value, span),
            ExprKind::Continue { target } => self.leave(self.labels[target].on_continue),
            &ExprKind::Return(value) => self.return_value(value, span),
            &ExprKind::Dormant { guard, dormant, original } => {
                self.fork(guard, [dormant, original], |this, side| this.store(target, side));
            }
            &ExprKind::Counted(counter, inner) => {
                self.push(StatementKind::Count(counter), span);
                self.store(target, inner);
            }
            ExprKind::Literal(_)
            | ExprKind::Const(..)
            | ExprKind::ConstParam(_)
            | ExprKind::Function
            | ExprKind::Error => {
                self.diverge();
            }
        }
        None
    }

    /// Evaluates an expression whose temporaries end with it.
    pub(super) fn store_scoped(&mut self, target: Local, id: ExprId) {
        self.with_temporaries(self.expr(id).span, |this| this.store(target, id));
    }

    pub(super) fn store_bool(&mut self, target: Local, value: bool, span: Span) {
        self.assign(target, Rvalue::Use(scalar(value.into(), Ty::bool())), span);
    }

    /// Builds the dormant and the original side of a guard, and joins them again.
    pub(super) fn fork(
        &mut self,
        guard: GuardId,
        sides: [ExprId; 2],
        mut build: impl FnMut(&mut Self, ExprId),
    ) {
        let [dormant, original] = sides;
        let span = self.expr(original).span;
        let (asleep, end) = (self.new_block(), self.new_block());
        let is_awake = self.compute(Rvalue::Guard(guard), Ty::bool(), span);
        self.require(is_awake, asleep, span);
        build(self, dormant);
        self.jump(end, asleep);
        build(self, original);
        self.join(end);
    }

    fn repeat(&mut self, item: ExprId, ty: &Ty) -> Rvalue {
        if array_length(ty) != Some(0) {
            return Rvalue::Repeat(self.operand(item));
        }
        if self.constant(item).is_none() {
            let unused = self.fresh(item);
            let scope = self.push_scope(self.expr(item).span);
            self.schedule(unused, scope);
            self.pop_scope();
        }
        Rvalue::Aggregate { variant: 0, fields: Vec::new() }
    }

    fn construct(
        &mut self,
        id: ExprId,
        variant: DefId,
        written: &[(u32, ExprId)],
        base: Option<ExprId>,
    ) -> Rvalue {
        let expr = self.expr(id);
        if let (true, &[(index, value)]) = (self.program.adt(self.program.parent(variant)).is_union, written)
        {
            return self.construct_union(id, index, value);
        }
        let variant = self.program.variant(variant);
        let mut fields = vec![None; variant.fields.len()];
        self.with_operands(expr.span, |this| {
            for &(index, value) in written {
                fields[index as usize] = Some(this.held_operand(value));
            }
            let Some(base) = base.map(|base| this.place(base)) else { return };
            for ((index, field), ty) in
                (0..).zip(&mut fields).zip(this.oracle.fields(&expr.ty, variant.index))
            {
                let place =
                    project(&base, Projection::Field { variant: variant.index, index, ty: ty.clone() });
                field.get_or_insert_with(|| this.consume(place, &ty));
            }
        });
        Rvalue::Aggregate { variant: variant.index, fields: fields.into_iter().flatten().collect() }
    }

    /// A union starts as an aggregate without fields, and then has its one field assigned.
    fn construct_union(&mut self, id: ExprId, index: u32, value: ExprId) -> Rvalue {
        let (expr, ty) = (self.expr(id), self.expr(value).ty.clone());
        let (value, union) = (self.operand(value), self.temporary(expr.ty.clone(), expr.span));
        self.assign(union, Rvalue::Aggregate { variant: 0, fields: Vec::new() }, expr.span);
        let field = project(&union.into(), Projection::Field { variant: 0, index, ty });
        self.assign(field, Rvalue::Use(value), expr.span);
        Rvalue::Use(Operand::Move(union.into()))
    }

    fn replace(&mut self, place: ExprId, value: ExprId, span: Span) {
        let needs_drop = self.oracle.needs_drop(&self.expr(place).ty);
        let (value, place) = self.with_operands(span, |this| (this.held_operand(value), this.place(place)));
        if needs_drop {
            self.push(StatementKind::Drop(place.clone()), span);
        }
        self.assign(place, Rvalue::Use(value), span);
    }

    fn call(&mut self, result: Local, id: ExprId, callee: ExprId, args: &[ExprId], origin: CallOrigin) {
        let expr = self.expr(id);
        let span = match origin {
            CallOrigin::Method { name_span: part } | CallOrigin::Index { brackets: part }
                if expr.span.contains(part) =>
            {
                Span { start: part.start, ..expr.span }
            }
            _ => expr.span,
        };
        let call = |this: &mut Self, callee, args| {
            let from_call_trait = origin == CallOrigin::CallTrait;
            this.push(StatementKind::Call { callee, args, result: result.into(), from_call_trait }, span);
        };
        if self.has_dormant_function(callee) {
            let args = self.operands(args.iter().copied(), span);
            self.for_each_callee(callee, &|this, callee| call(this, callee, args.clone()));
        } else {
            let callee = self.operand(callee);
            let args = self.operands(args.iter().copied(), span);
            call(self, callee, args);
        }
        if expr.ty.is_never() {
            self.diverge();
        }
    }

    fn has_dormant_function(&self, callee: ExprId) -> bool {
        let original = super::lifetime::unmutated(self.typed, callee);
        original != callee && matches!(self.expr(original).kind, ExprKind::Function)
    }

    fn for_each_callee(&mut self, callee: ExprId, call: &dyn Fn(&mut Self, Operand)) {
        match self.expr(callee).kind {
            ExprKind::Dormant { guard, dormant, original } => {
                self.fork(guard, [dormant, original], |this, side| this.for_each_callee(side, call));
            }
            ExprKind::Counted(counter, inner) => {
                self.push(StatementKind::Count(counter), self.expr(callee).span);
                self.for_each_callee(inner, call);
            }
            _ => {
                let callee = self.operand(callee);
                call(self, callee);
            }
        }
    }
}
