//! The sound rules by which one operator does the same as another.

use super::Proposer;
use mutarium_ir::BinaryOp::{self, *};
use mutarium_ir::TyKind;
use mutarium_ir::hir::Literal;
use mutarium_ir::typed::{ExprId, ExprKind};

impl Proposer<'_> {
    /// Why two operators give the same result on these operands, whatever their values.
    pub(super) fn equivalence(&self, ops: [BinaryOp; 2], operands: [ExprId; 2]) -> Option<&'static str> {
        // Only numbers obey these laws, and only the library can give them operators.
        let [left, right] = operands.map(|operand| {
            std::iter::successors(Some(self.tree.ty(operand)), |ty| match ty.kind() {
                TyKind::Ref(_, _, target) => Some(target),
                _ => None,
            })
            .last()
            .map(|ty| ty.kind())
        });
        let (is_integer, is_unsigned) = match (left?, right?) {
            (TyKind::Int(int), TyKind::Int(_)) => (true, !int.is_signed()),
            (TyKind::Float(_), TyKind::Float(_)) => (false, false),
            _ => return None,
        };
        let are = |a, b| ops == [a, b] || ops == [b, a];
        Some(match operands.map(|operand| self.whole_literal(operand)) {
            [_, Some(1)] if are(Mul, Div) => "multiplying and dividing by one both change nothing",
            // Adding zero to a float would change `-0.0`.
            [_, Some(0)] if is_integer && are(Add, Sub) => "adding and subtracting zero both change nothing",
            [_, Some(0)] if are(Shl, Shr) => "a shift by zero changes nothing in either direction",
            [_, Some(0)] | [Some(0), _] if are(BitOr, BitXor) => "`|` and `^` with zero both change nothing",
            [_, Some(0)] if is_unsigned && (are(Gt, Ne) || are(Le, Eq)) => NEVER_NEGATIVE,
            [Some(0), _] if is_unsigned && (are(Lt, Ne) || are(Ge, Eq)) => NEVER_NEGATIVE,
            _ => return None,
        })
    }

    /// The value of an integer literal, or of a float literal such as `2.0`.
    pub(super) fn whole_literal(&self, expr: ExprId) -> Option<u128> {
        match self.tree.kind(self.tree.bare(expr)) {
            ExprKind::Literal(Literal::Int(value, _)) => Some(*value),
            ExprKind::Literal(Literal::Float(digits, _)) => {
                let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
                whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
            }
            _ => None,
        }
    }
}

const NEVER_NEGATIVE: &str = "an unsigned number is never below zero";
