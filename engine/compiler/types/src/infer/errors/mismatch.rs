//! Messages about a value of the wrong type, with how to convert it.

use crate::infer::Inference;
use mutarium_ir::typed::{ExprId, ExprKind, StatementKind};
use mutarium_ir::{DefId, Diagnostic, Lang, Mutability, Span, Ty, TyKind};

impl Inference<'_> {
    pub(in crate::infer) fn mismatch(&self, expected: &Ty, found: &Ty, span: Span) -> Diagnostic {
        let detail = format!("expected `{}`, found `{}`", self.show(expected), self.show(found));
        Diagnostic::error("E0308", span, format!("mismatched types: {detail}")).label(span, detail)
    }

    pub(in crate::infer) fn report_mismatch(
        &mut self,
        mismatch: Diagnostic,
        expected: &Ty,
        found: &Ty,
    ) -> ExprId {
        self.reject(&Ty::tuple([expected.clone(), found.clone()]), mismatch)
    }

    /// The expression that gives a block its value.
    fn innermost_tail(&self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Block(block) = &self.exprs[expr].kind
            && let Some(tail) = block.tail
        {
            expr = tail;
        }
        expr
    }

    /// `earlier` is the branch that set the expected type, with the message to use if the two branches differ.
    pub(in crate::infer) fn report_uncoercible(
        &mut self,
        expr: ExprId,
        expected: &Ty,
        earlier: Option<(ExprId, &str)>,
    ) -> ExprId {
        let (culprit, found) = (self.innermost_tail(expr), self.ty(expr));
        let mut mismatch = self.mismatch(expected, &found, self.exprs[culprit].span);
        if let Some((earlier, complaint)) = earlier {
            mismatch.message = mismatch.message.replace("mismatched types", complaint);
            mismatch =
                mismatch.label(self.exprs[self.innermost_tail(earlier)].span, "expected because of this");
        }
        if let ExprKind::Block(block) = &self.exprs[culprit].kind {
            let last = block.statements.last().and_then(|last| {
                if let StatementKind::Expr(value) = last.kind { Some((value, last.span)) } else { None }
            });
            mismatch.span.end = mismatch.span.start + 1;
            mismatch.labels[0] =
                (mismatch.span, format!("this block ends without a value of type `{}`", self.show(expected)));
            if let Some((_, span)) =
                last.filter(|&(value, _)| self.solver.can_unify(&self.ty(value), expected))
            {
                mismatch = mismatch
                    .label(span, "this is a statement")
                    .help("remove the last semicolon to return the value");
            }
        } else if matches!(self.exprs[culprit].kind, ExprKind::Assign { .. })
            && *self.solver.shallow(expected).kind() == TyKind::Bool
        {
            mismatch = mismatch.help("`=` assigns; to compare, write `==`");
        } else {
            mismatch.help =
                self.conversion_hint(&self.solver.shallow(expected).clone(), &found).map(str::to_owned);
        }
        self.report_mismatch(mismatch, expected, &found)
    }

    fn conversion_hint(&mut self, expected: &Ty, found: &Ty) -> Option<&'static str> {
        let program = self.program;
        let is = |def: &DefId, item| *def == program.lang(item);
        Some(match (expected.kind(), found.kind()) {
            (TyKind::Adt(def, _), TyKind::Ref(_, _, text))
                if is(def, Lang::String) && *text.kind() == TyKind::Str =>
            {
                "convert it with `.to_string()`"
            }
            (TyKind::Ref(_, Mutability::Mutable, _), TyKind::Ref(_, Mutability::Shared, _)) => {
                "borrow it with `&mut` rather than `&`"
            }
            (_, TyKind::Ref(_, _, pointee)) if self.solver.can_unify(expected, pointee) => {
                "dereference it with `*`, or clone it"
            }
            (TyKind::Ref(_, Mutability::Mutable, pointee), _) if self.solver.can_unify(pointee, found) => {
                "borrow it with `&mut`"
            }
            (TyKind::Ref(_, _, pointee), _) if self.solver.can_unify(pointee, found) => "borrow it with `&`",
            (TyKind::Ref(..), TyKind::Adt(def, _)) if is(def, Lang::String) || is(def, Lang::Vec) => {
                "borrow it with `&`"
            }
            (TyKind::Adt(def, args), _)
                if is(def, Lang::Option) && self.solver.can_unify(&args[0], found) =>
            {
                "wrap it in `Some(…)`"
            }
            (TyKind::Adt(def, args), _)
                if is(def, Lang::Result) && self.solver.can_unify(&args[0], found) =>
            {
                "wrap it in `Ok(…)`"
            }
            (_, TyKind::Adt(def, args))
                if (is(def, Lang::Option) || is(def, Lang::Result))
                    && self.solver.can_unify(expected, &args[0]) =>
            {
                "take the value out with `?`, `match` or `.unwrap()`"
            }
            (TyKind::Float(_), TyKind::Infer(_)) => "write a float with a point, as in `2.0`",
            (TyKind::Int(_) | TyKind::Float(_), TyKind::Int(_) | TyKind::Float(_)) => {
                "numbers never convert by themselves: use `as`, `from` or `try_from`"
            }
            _ => return None,
        })
    }
}
