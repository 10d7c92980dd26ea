//! Finds the temporaries that a `let` or a constant makes outlive their statement.

use super::Builder;
use super::scope::Lifetime;
use mutarium_ir::typed::{Body, CallOrigin, ExprId, ExprKind, PatternId, PatternKind};

/// The expression as the snippet wrote it, without what was added for mutants.
pub(super) fn unmutated(body: &Body, mut expr: ExprId) -> ExprId {
    while let ExprKind::Counted(_, inner) | ExprKind::Dormant { original: inner, .. } = body.exprs[expr].kind
    {
        expr = inner;
    }
    expr
}

/// The written expression under the implicit dereferences of a coercion, if the place is one.
fn coerced(body: &Body, place: ExprId) -> Option<ExprId> {
    let is_implicit = |expr: ExprId| body.exprs[expr].span.is_generated();
    let mut expr = Some(place)
        .filter(|&place| is_implicit(place) && matches!(body.exprs[place].kind, ExprKind::Deref(_)))?;
    while is_implicit(expr) {
        expr = match &body.exprs[expr].kind {
            ExprKind::Deref(inner) | ExprKind::Borrow { place: inner, .. } => *inner,
            ExprKind::Call { args, origin: CallOrigin::Deref, .. } => args[0],
            _ => return None,
        };
    }
    Some(expr).filter(|&expr| body.exprs[expr].span.generated() == body.exprs[place].span)
}

impl Builder<'_> {
    /// Whether the pattern has a written `ref`, which keeps the matched temporary alive.
    pub(super) fn borrows_value(&self, pattern: PatternId) -> bool {
        match &self.typed.patterns[pattern].kind {
            PatternKind::Binding { by_ref, .. } => by_ref.is_some(),
            PatternKind::Deref(_) => false,
            kind => {
                let mut found = false;
                kind.for_each_child(|child| found |= self.borrows_value(child));
                found
            }
        }
    }

    /// Extends what the initialiser of a `let` or a constant borrows directly.
    pub(super) fn extend_temporaries(&mut self, expr: ExprId, lifetime: Lifetime) {
        let typed = self.typed;
        let mut extend = |expr| self.extend_temporaries(expr, lifetime);
        match &typed.exprs[expr].kind {
            ExprKind::Borrow { place, .. } if let Some(coerced) = coerced(typed, *place) => extend(coerced),
            ExprKind::Borrow { place, .. } | ExprKind::RawBorrow(_, place) => {
                self.extend_place(*place, lifetime)
            }
            ExprKind::Adt { fields, .. } => fields.iter().for_each(|&(_, field)| extend(field)),
            ExprKind::Block(block) => block.tail.into_iter().for_each(extend),
            ExprKind::If { then, otherwise, .. } => otherwise.iter().chain([then]).copied().for_each(extend),
            ExprKind::Match { arms, .. } => arms.iter().for_each(|arm| extend(arm.body)),
            kind @ (ExprKind::Tuple(_)
            | ExprKind::Array(_)
            | ExprKind::Convert(..)
            | ExprKind::Counted(..)
            | ExprKind::Dormant { .. }) => kind.for_each_child(extend),
            _ => {}
        }
    }

    /// Extends the temporary that a place lies in.
    pub(super) fn extend_place(&mut self, expr: ExprId, lifetime: Lifetime) {
        match &self.expr(expr).kind {
            ExprKind::Field(base, _)
            | ExprKind::Index { base, .. }
            | ExprKind::Deref(base)
            | ExprKind::Counted(_, base) => {
                self.extend_place(*base, lifetime);
            }
            ExprKind::Call { args, origin: CallOrigin::Deref | CallOrigin::Index { .. }, .. } => {
                self.extend_temporaries(args[0], lifetime);
            }
            _ => {
                self.extended.insert(expr, lifetime);
                self.extend_temporaries(expr, lifetime);
            }
        }
    }
}
