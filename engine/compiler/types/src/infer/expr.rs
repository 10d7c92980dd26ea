//! Sends each kind of expression to its rules, and holds those of the simplest kinds.

use super::{Expect, Inference};
use crate::solve::VariableKind;
use mutarium_ir::hir::{self, Literal};
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{Diagnostic, IntTy, Lang, Mutability, Span, Ty, TyKind};

impl<'t> Expect<'t> {
    /// The type that the value will be coerced to.
    pub(super) fn target(self) -> Option<&'t Ty> {
        match self {
            Expect::Type(ty) => Some(ty),
            Expect::Nothing | Expect::Unsized(_) | Expect::Cast(_) => None,
        }
    }

    pub(super) fn guide(self) -> Option<&'t Ty> {
        match self {
            Expect::Type(ty) | Expect::Unsized(ty) | Expect::Cast(ty) => Some(ty),
            Expect::Nothing => None,
        }
    }
}

impl Inference<'_> {
    pub(super) fn check(&mut self, id: hir::ExprId, expect: Expect) -> ExprId {
        let written = &self.hir.exprs[id];
        let diverged_before = std::mem::take(&mut self.diverges);
        let expr = self.check_kind(&written.kind, written.span, expect);
        self.exprs[expr].outer = written.outer;
        self.diverges |= diverged_before || self.solver.shallow(&self.exprs[expr].ty).is_never();
        expr
    }

    pub(super) fn check_coerced(&mut self, id: hir::ExprId, target: &Ty) -> ExprId {
        let expr = self.check(id, Expect::Type(target));
        self.coerce(expr, target)
    }

    /// Checks expressions whose context is already wrong, for the errors inside them.
    pub(super) fn check_in_vain(&mut self, ids: impl IntoIterator<Item = hir::ExprId>, span: Span) -> ExprId {
        self.has_errors = true;
        for id in ids {
            self.check(id, Expect::Type(&Ty::error()));
        }
        self.failed(span)
    }

    fn check_kind(&mut self, kind: &hir::ExprKind, span: Span, expect: Expect) -> ExprId {
        use hir::ExprKind as Written;
        match kind {
            Written::Literal(literal) => self.check_literal(literal, span, expect),
            Written::Path(path) => self.check_path(path, span),
            Written::Tuple(fields) => self.check_tuple(fields, span, expect),
            Written::Array(elements) => self.check_array(elements, span, expect),
            Written::Repeat { value, count } => self.check_repeat(*value, count, span, expect),
            Written::Struct { path, fields, base } => self.check_struct(path, fields, *base, span, expect),
            Written::Field { base, name, name_span } => self.check_field(*base, name, *name_span, span),
            Written::Index { base, index, brackets } => self.check_index(*base, *index, *brackets, span),
            Written::Deref(operand) => self.check_deref(*operand, span),
            Written::Borrow(mutability, operand) => self.check_borrow(*mutability, *operand, span, expect),
            Written::RawBorrow(mutability, operand) => {
                let place = self.check(*operand, Expect::Nothing);
                if *mutability == Mutability::Mutable {
                    self.make_mutable(place);
                }
                self.add(
                    ExprKind::RawBorrow(*mutability, place),
                    Ty::new(TyKind::Ptr(*mutability, self.ty(place))),
                    span,
                )
            }
            Written::Call { callee, args } => self.check_call(*callee, args, span, expect),
            Written::MethodCall(call) => self.check_method_call(call, span, expect),
            Written::Unary { op, op_span, operand } => {
                self.check_unary(*op, *op_span, *operand, span, expect)
            }
            Written::Binary { op, op_span, left, right } => {
                self.check_binary(*op, *op_span, [*left, *right], span)
            }
            Written::AssignOp { op, op_span, place, value } => {
                self.check_assign_op(*op, *op_span, [*place, *value], span)
            }
            Written::Logical { op, op_span, left, right } => {
                let left = self.check_coerced(*left, &Ty::bool());
                let left_diverges = self.diverges;
                let right = self.check_coerced(*right, &Ty::bool());
                self.diverges = left_diverges;
                self.add(ExprKind::Logical { op: *op, op_span: *op_span, left, right }, Ty::bool(), span)
            }
            Written::Assign { place, value } => {
                let place = self.check(*place, Expect::Nothing);
                self.require_assignable(place, "E0070");
                let value = self.check_coerced(*value, &self.ty(place));
                self.add(ExprKind::Assign { place, value }, Ty::unit(), span)
            }
            Written::Cast(operand, target) => self.check_cast(*operand, target, span),
            Written::Closure(closure) => self.check_closure(closure, span, expect),
            Written::Await { future, keyword } => self.check_await(*future, *keyword, span),
            Written::Block(block) => self.check_block(block, span, expect),
            Written::ConstBlock(inner) => {
                let inner = self.check(*inner, expect);
                self.add(ExprKind::ConstBlock(inner), self.ty(inner), span)
            }
            Written::If { condition, then, otherwise } => {
                self.check_if(*condition, *then, *otherwise, span, expect)
            }
            Written::Let { pattern, value } => {
                let value = self.check_scrutinee(*value, [*pattern]);
                let pattern = self.check_pattern(*pattern, &self.ty(value));
                self.add(ExprKind::Let { pattern, value }, Ty::bool(), span)
            }
            Written::Match { scrutinee, arms, source } => {
                self.check_match(*scrutinee, arms, *source, span, expect)
            }
            Written::Loop { label, body, source } => self.check_loop(*label, *body, *source, span, expect),
            Written::Break { target, value } => self.check_break(*target, *value, span),
            Written::Continue { target } => {
                self.add(ExprKind::Continue { target: *target }, Ty::never(), span)
            }
            Written::Return(value) => self.check_return(*value, span),
            Written::Error => self.failed(span),
        }
    }

    fn check_literal(&mut self, literal: &Literal, span: Span, expect: Expect) -> ExprId {
        let guide = expect.guide().map(|ty| self.solver.shallow(ty).clone());
        let shared = |kind| Ty::reference(Mutability::Shared, Ty::new(kind));
        let ty = match (literal, guide.as_ref().map(Ty::kind)) {
            (Literal::Bool(_), _) => Ty::bool(),
            (Literal::Char(_), _) => Ty::new(TyKind::Char),
            (Literal::Int(_, Some(int)), _) | (Literal::Int(_, None), Some(TyKind::Int(int))) => {
                Ty::int(*int)
            }
            (Literal::Int(..), Some(TyKind::Char)) if matches!(expect, Expect::Cast(_)) => Ty::int(IntTy::U8),
            (Literal::Int(..), Some(TyKind::Ptr(..))) => Ty::usize(),
            (Literal::Int(..), _) => self.solver.fresh_of(VariableKind::Integer),
            (Literal::Float(_, Some(float)), _) | (Literal::Float(_, None), Some(TyKind::Float(float))) => {
                Ty::new(TyKind::Float(*float))
            }
            (Literal::Float(..), _) => self.solver.fresh_of(VariableKind::Float),
            (Literal::Str(_), _) => shared(TyKind::Str),
            (Literal::CStr(_), _) => shared(TyKind::Adt(self.program.lang(Lang::CStr), [].into())),
            (Literal::ByteStr(bytes), _) => {
                shared(TyKind::Array(Ty::int(IntTy::U8), Ty::new(TyKind::Const(bytes.len() as u64))))
            }
        };
        self.add(ExprKind::Literal(literal.clone()), ty, span)
    }

    /// What to expect of a value that will end up as `ty`, behind a pointer if need be.
    pub(super) fn expect_value<'t>(&self, ty: &'t Ty) -> Expect<'t> {
        let mut tail = self.solver.shallow(ty).clone();
        while let TyKind::Adt(def, args) = tail.kind()
            && let Some(last) = self.solver.unsized_tail(*def)
        {
            tail = self.solver.shallow(&last.substitute(args)).clone();
        }
        if matches!(tail.kind(), TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..)) {
            Expect::Unsized(ty)
        } else {
            Expect::Type(ty)
        }
    }

    fn check_borrow(
        &mut self,
        mutability: Mutability,
        operand: hir::ExprId,
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let target = expect.target().map(|ty| self.refined(ty));
        let expect = match target.as_ref().map(Ty::kind) {
            Some(TyKind::Ref(_, _, pointee) | TyKind::Ptr(_, pointee)) => self.expect_value(pointee),
            _ => Expect::Nothing,
        };
        let place = self.check(operand, expect);
        let borrow = self.borrow(place, mutability, false);
        self.exprs[borrow].span = span;
        borrow
    }

    pub(super) fn require_assignable(&mut self, place: ExprId, code: &'static str) {
        use ExprKind::{Deref, Error, Field, Index, Local, Static};
        if !matches!(
            self.exprs[place].kind,
            Local(_) | Static(_) | Field(..) | Index { .. } | Deref(_) | Error
        ) {
            let span = self.exprs[place].span;
            self.report(
                Diagnostic::error(code, span, "invalid left-hand side of assignment")
                    .label(span, "cannot assign to this expression"),
            );
        }
        self.make_mutable(place);
    }
}
