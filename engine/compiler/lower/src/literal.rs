//! The values of literals.

use mutarium_ir::hir::Literal;
use mutarium_ir::mir::Constant;
use mutarium_ir::typed::{Body, ExprId, ExprKind};
use mutarium_ir::{FloatTy, Ty, TyKind, UnaryOp};

/// The value of a literal or a negated one.
pub fn constant(body: &Body, expr: ExprId) -> Option<Constant> {
    let expr = &body.exprs[expr];
    match &expr.kind {
        ExprKind::Literal(literal) => Some(plain(literal, &expr.ty)),
        ExprKind::Unary { op: UnaryOp::Neg, operand, .. } => {
            let ExprKind::Literal(literal) = &body.exprs[*operand].kind else { return None };
            let Constant::Scalar(bits) = plain(literal, &expr.ty) else { return None };
            Some(Constant::Scalar(negated(bits, &expr.ty)))
        }
        _ => None,
    }
}

/// Wraps where an integer has no negation.
pub fn negated(bits: u128, ty: &Ty) -> u128 {
    match ty.kind() {
        TyKind::Int(int) => int.truncate(bits.wrapping_neg()),
        TyKind::Float(FloatTy::F32) => bits ^ (1 << 31),
        _ => bits ^ (1 << 63),
    }
}

fn plain(literal: &Literal, ty: &Ty) -> Constant {
    Constant::Scalar(match (literal, ty.kind()) {
        (Literal::Bool(value), _) => u128::from(*value),
        (Literal::Char(value), _) => u128::from(*value),
        (Literal::Int(value, _), TyKind::Int(int)) => int.truncate(*value),
        (Literal::Int(value, _), _) => *value,
        (Literal::Float(digits, _), TyKind::Float(FloatTy::F32)) => {
            digits.parse().map_or(0, f32::to_bits).into()
        }
        (Literal::Float(digits, _), _) => digits.parse().map_or(0, f64::to_bits).into(),
        (Literal::Str(text), _) => return Constant::Bytes(text.clone().into()),
        (Literal::ByteStr(bytes) | Literal::CStr(bytes), _) => return Constant::Bytes(bytes.clone()),
    })
}

/// Every `f32` is also an `f64`.
pub fn float(bits: u128, ty: FloatTy) -> f64 {
    match ty {
        FloatTy::F32 => f32::from_bits(bits as u32).into(),
        FloatTy::F64 => f64::from_bits(bits as u64),
    }
}

pub fn float_bits(value: f64, ty: FloatTy) -> u128 {
    match ty {
        FloatTy::F32 => (value as f32).to_bits().into(),
        FloatTy::F64 => value.to_bits().into(),
    }
}

/// The length of an array type, unless it is a parameter.
pub fn array_length(ty: &Ty) -> Option<u64> {
    let TyKind::Array(_, length) = ty.kind() else { return None };
    let TyKind::Const(length) = length.kind() else { return None };
    Some(*length)
}
