//! Unary, binary and compound operators.
//!
//! Each starts as a built-in node. Whether it is overloaded may be known only once the body's types are, so
//! [`Inference::overload_operator`] rewrites it then.

use super::{Expect, Inference};
use crate::solve::VariableKind;
use mutarium_ir::hir;
use mutarium_ir::typed::{CallOrigin, ExprId, ExprKind};
use mutarium_ir::{BinaryOp, Diagnostic, Lang, Mutability, Span, Ty, TyKind, Tys, UnaryOp};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scalar {
    Integer,
    Float,
    Bool,
    Char,
}

fn is_builtin(op: BinaryOp, left: Option<Scalar>, right: Option<Scalar>) -> bool {
    match left.filter(|_| left == right) {
        None => false,
        Some(Scalar::Integer) => true,
        Some(Scalar::Float) => !op.is_shift() && !op.is_bitwise(),
        Some(Scalar::Bool) => op.is_comparison() || op.is_bitwise(),
        Some(Scalar::Char) => op.is_comparison(),
    }
}

impl Inference<'_> {
    fn scalar(&self, ty: &Ty) -> Option<Scalar> {
        match (self.solver.shallow(ty).kind(), self.solver.variable_kind(ty)) {
            (TyKind::Int(_), _) | (_, Some(VariableKind::Integer)) => Some(Scalar::Integer),
            (TyKind::Float(_), _) | (_, Some(VariableKind::Float)) => Some(Scalar::Float),
            (TyKind::Bool, _) => Some(Scalar::Bool),
            (TyKind::Char, _) => Some(Scalar::Char),
            _ => None,
        }
    }

    fn is_builtin_unary(&self, op: UnaryOp, ty: &Ty) -> bool {
        let other = if op == UnaryOp::Neg { Scalar::Float } else { Scalar::Bool };
        self.scalar(ty).is_some_and(|scalar| scalar == Scalar::Integer || scalar == other)
    }

    /// An operand of type `!` stands for any other.
    fn check_operand(&mut self, id: hir::ExprId, expect: Expect) -> (ExprId, Ty) {
        let mut operand = self.check(id, expect);
        if self.ty(operand).is_never() {
            let anything = self.solver.fresh();
            operand = self.coerce(operand, &anything);
        }
        (operand, self.refined(&self.ty(operand)))
    }

    pub(super) fn check_unary(
        &mut self,
        op: UnaryOp,
        op_span: Span,
        operand: hir::ExprId,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let guide = expect.guide().map_or(Expect::Nothing, Expect::Cast);
        let mut operand = self.check(operand, guide);
        if op == UnaryOp::Not && self.ty(operand).is_never() {
            operand = self.coerce(operand, &Ty::bool());
        }
        let operand_ty = self.known(&self.ty(operand), self.exprs[operand].span);
        let (item, _) = Lang::unary_method(op);
        let is_unsigned = matches!(operand_ty.kind(), TyKind::Int(int) if !int.is_signed());
        let ty = if self.is_builtin_unary(op, &operand_ty) && !(op == UnaryOp::Neg && is_unsigned) {
            operand_ty
        } else if self.solver.may_hold(self.solver.lang_goal(item, [operand_ty.clone()])) {
            self.require_lang(item, [operand_ty.clone()], span);
            self.associated_type(item, "Output", [operand_ty].into(), span)
        } else {
            let message =
                format!("cannot apply unary operator `{}` to type `{}`", op.symbol(), self.show(&operand_ty));
            return self.reject(&operand_ty, Diagnostic::error("E0600", span, message));
        };
        self.add(ExprKind::Unary { op, op_span, operand, site: None }, ty, span)
    }

    pub(super) fn check_binary(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        [left, right]: [hir::ExprId; 2],
        span: Span,
    ) -> ExprId {
        let (left, _) = self.check_operand(left, Expect::Nothing);
        let (right, ty) = self.check_right_operand(op, Lang::binary_method(op).0, op_span, left, right);
        self.add(ExprKind::Binary { op, op_span, left, right, site: None }, ty, span)
    }

    pub(super) fn check_assign_op(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        [place, value]: [hir::ExprId; 2],
        span: Span,
    ) -> ExprId {
        let place = self.check(place, Expect::Nothing);
        let (value, _) = self.check_right_operand(
            op,
            Lang::assign_method(op).unwrap_or(Lang::binary_method(op)).0,
            op_span,
            place,
            value,
        );
        self.require_assignable(place, "E0067");
        self.add(ExprKind::AssignOp { op, op_span, place, value, site: None }, Ty::unit(), span)
    }

    /// Returns the operand and the type of the result. `item` is the trait behind the operator.
    fn check_right_operand(
        &mut self,
        op: BinaryOp,
        item: Lang,
        op_span: Span,
        left: ExprId,
        right: hir::ExprId,
    ) -> (ExprId, Ty) {
        let left_ty = self.refined(&self.ty(left));
        let is_assignment = item != Lang::binary_method(op).0;
        // Arithmetic on two numbers needs no search through the impls.
        let mut checked = None;
        if let Some(scalar) = self.scalar(&left_ty) {
            let is_decided = op.is_comparison() && self.solver.variable_kind(&left_ty).is_none();
            let (right, right_ty) =
                self.check_operand(right, if is_decided { Expect::Cast(&left_ty) } else { Expect::Nothing });
            if is_builtin(op, Some(scalar), self.scalar(&right_ty)) {
                return (right, self.builtin_result(op, &left_ty, &right_ty, self.exprs[right].span));
            }
            checked = Some(right);
        }

        let args: Tys = [left_ty.clone(), self.solver.fresh()].into();
        let is_implemented = self.solver.may_hold(self.solver.lang_goal(item, args.clone()));
        if is_implemented {
            self.require_lang(item, args.clone(), op_span);
        }
        let right = checked.unwrap_or_else(|| self.check(right, Expect::Type(&args[1])));
        let right = self.coerce(right, &args[1]);
        let right_ty = self.refined(&args[1]);
        if !is_implemented {
            return (right, self.report_missing_operator(op, item, [&left_ty, &right_ty], op_span));
        }
        let ty = if op.is_comparison() || is_assignment {
            Ty::bool()
        } else {
            self.associated_type(item, "Output", args, op_span)
        };

        // As in rustc, the types of numbers behind one reference are unified just as those of bare numbers are.
        let [left_ty, right_ty] = [left_ty, right_ty].map(|ty| match self.solver.shallow(&ty).kind() {
            TyKind::Ref(_, Mutability::Shared, pointee) => pointee.clone(),
            _ => ty.clone(),
        });
        if is_builtin(op, self.scalar(&left_ty), self.scalar(&right_ty)) {
            let result = self.builtin_result(op, &left_ty, &right_ty, self.exprs[right].span);
            self.solver.unify(&ty, &if is_assignment { Ty::bool() } else { result });
        }
        (right, ty)
    }

    fn builtin_result(&mut self, op: BinaryOp, left: &Ty, right: &Ty, span: Span) -> Ty {
        if !op.is_shift() && !self.solver.unify(left, right) {
            let conversion = format!("convert one side, as in `… as {}`", self.show(left));
            self.report(self.mismatch(left, right, span).help(conversion));
        }
        if op.is_comparison() { Ty::bool() } else { left.clone() }
    }

    /// Turns an operator into a call of its trait's method, unless its operands turned out to be scalars.
    pub(super) fn overload_operator(&mut self, expr: ExprId) {
        let (method, origin, args) = match self.exprs[expr].kind {
            ExprKind::Unary { op, operand, op_span, .. } => {
                let ty = self.ty(operand);
                if op == UnaryOp::Neg && matches!(ty.kind(), TyKind::Int(int) if !int.is_signed()) {
                    self.require_lang(Lang::Neg, [ty.clone()], op_span);
                }
                if self.is_builtin_unary(op, &ty) {
                    return;
                }
                ((Lang::unary_method(op), vec![ty]), CallOrigin::Unary(op, op_span), vec![operand])
            }
            ExprKind::Binary { op, op_span, left, right, .. }
                if !self.has_builtin_operands(op, left, right) =>
            {
                let types = vec![self.ty(left), self.ty(right)];
                let args = [left, right].map(|side| {
                    if op.is_comparison() { self.borrow(side, Mutability::Shared, false) } else { side }
                });
                ((Lang::binary_method(op), types), CallOrigin::Binary(op, op_span), args.to_vec())
            }
            ExprKind::AssignOp { op, op_span, place, value, .. }
                if !self.has_builtin_operands(op, place, value) =>
            {
                let types = vec![self.ty(place), self.ty(value)];
                let args = vec![self.borrow(place, Mutability::Mutable, true), value];
                (
                    (Lang::assign_method(op).unwrap_or(Lang::binary_method(op)), types),
                    CallOrigin::AssignOp(op, op_span),
                    args,
                )
            }
            _ => return,
        };
        let ((item, name), types) = method;
        let callee =
            self.function((self.program.lang_member(item, name), types.into()), self.exprs[expr].span);
        self.exprs[expr].kind = ExprKind::Call { callee, args, origin };
    }

    fn has_builtin_operands(&self, op: BinaryOp, left: ExprId, right: ExprId) -> bool {
        let (left, right) = (self.ty(left), self.ty(right));
        match left.kind() {
            TyKind::Ptr(_, pointee) => {
                op.is_comparison() && !matches!(self.expect_value(pointee), Expect::Unsized(_))
            }
            _ => is_builtin(op, self.scalar(&left), self.scalar(&right)),
        }
    }
}
