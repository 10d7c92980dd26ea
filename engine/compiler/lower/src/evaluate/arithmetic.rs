//! The built-in operators and casts, on the bits of their operands. An error is the message of a panic.

use crate::literal::{self, float_bits, negated};
use crate::pattern::rank;
use mutarium_ir::{BinaryOp, FloatTy, IntTy, Ty, TyKind, UnaryOp};
use std::cmp::Ordering;

type Checked<T> = fn(T, T) -> Option<T>;
type Real = fn(f64, f64) -> f64;

pub fn unary(op: UnaryOp, bits: u128, ty: &Ty) -> Result<u128, String> {
    match (op, ty.kind()) {
        (UnaryOp::Neg, TyKind::Int(int)) if bits > int.max() && bits == negated(bits, ty) => {
            Err("attempt to negate with overflow".into())
        }
        (UnaryOp::Neg, _) => Ok(negated(bits, ty)),
        (UnaryOp::Not, TyKind::Int(int)) => Ok(int.truncate(!bits)),
        (UnaryOp::Not, _) => Ok(bits ^ 1),
    }
}

/// `ty` is the type of the left operand.
pub fn binary(op: BinaryOp, left: u128, right: u128, ty: &Ty) -> Result<u128, String> {
    let order = match ty.kind() {
        TyKind::Float(float) => literal::float(left, *float).partial_cmp(&literal::float(right, *float)),
        _ => Some(rank(left, ty).cmp(&rank(right, ty))),
    };
    let holds = |test: fn(Ordering) -> bool| Ok(order.is_some_and(test).into());
    let (verb, signed, unsigned, real): (_, Checked<i128>, Checked<u128>, Real) = match op {
        BinaryOp::Eq => return holds(Ordering::is_eq),
        BinaryOp::Ne => return Ok(order.is_none_or(Ordering::is_ne).into()),
        BinaryOp::Lt => return holds(Ordering::is_lt),
        BinaryOp::Le => return holds(Ordering::is_le),
        BinaryOp::Gt => return holds(Ordering::is_gt),
        BinaryOp::Ge => return holds(Ordering::is_ge),
        BinaryOp::BitAnd => return Ok(left & right),
        BinaryOp::BitOr => return Ok(left | right),
        BinaryOp::BitXor => return Ok(left ^ right),
        BinaryOp::Shl | BinaryOp::Shr => return shift(op, left, right, integer(ty)),
        BinaryOp::Add => ("add", i128::checked_add, u128::checked_add, |a, b| a + b),
        BinaryOp::Sub => ("subtract", i128::checked_sub, u128::checked_sub, |a, b| a - b),
        BinaryOp::Mul => ("multiply", i128::checked_mul, u128::checked_mul, |a, b| a * b),
        BinaryOp::Div => ("divide", i128::checked_div, u128::checked_div, |a, b| a / b),
        BinaryOp::Rem => ("calculate the remainder", i128::checked_rem, u128::checked_rem, |a, b| a % b),
    };
    if let TyKind::Float(float) = *ty.kind() {
        // An `f64` has more than twice the digits of an `f32`, so rounding twice does no harm.
        return Ok(float_bits(real(literal::float(left, float), literal::float(right, float)), float));
    }
    let int = integer(ty);
    let result = match op {
        BinaryOp::Div if right == 0 => return Err("attempt to divide by zero".into()),
        BinaryOp::Rem if right == 0 => {
            return Err("attempt to calculate the remainder with a divisor of zero".into());
        }
        BinaryOp::Rem if int.is_signed() && left == int.max() + 1 && int.extend(right) == -1 => None,
        _ if int.is_signed() => signed(int.extend(left), int.extend(right))
            .map(|wide| (int.truncate(wide as u128), wide))
            .and_then(|(bits, wide)| (int.extend(bits) == wide).then_some(bits)),
        _ => unsigned(left, right).filter(|&bits| bits <= int.max()),
    };
    result.ok_or_else(|| format!("attempt to {verb} with overflow"))
}

pub fn check_bounds(index: u128, len: u128) -> Result<(), String> {
    if index < len {
        Ok(())
    } else {
        Err(format!("index out of bounds: the length is {len} but the index is {index}"))
    }
}

/// A `bool`, a `char` or an address counts as an unsigned integer.
pub(super) fn integer(ty: &Ty) -> IntTy {
    if let TyKind::Int(int) = ty.kind() { *int } else { IntTy::U64 }
}

pub(super) fn shift(op: BinaryOp, bits: u128, amount: u128, int: IntTy) -> Result<u128, String> {
    let is_left = op == BinaryOp::Shl;
    if amount >= int.bits().into() {
        return Err(format!("attempt to shift {} with overflow", if is_left { "left" } else { "right" }));
    }
    Ok(int.truncate(match (is_left, int.is_signed()) {
        (true, _) => bits << amount,
        (false, true) => (int.extend(bits) >> amount) as u128,
        (false, false) => bits >> amount,
    }))
}

/// What `as` makes of a number, `bool` or `char`.
pub fn convert_number(bits: u128, from: &Ty, to: &Ty) -> u128 {
    let (source, target) = (integer(from), integer(to));
    match (from.kind(), to.kind()) {
        (TyKind::Float(from), TyKind::Float(to)) => float_bits(literal::float(bits, *from), *to),
        (TyKind::Float(from), _) if target.is_signed() => {
            let greatest = target.max() as i128;
            target.truncate((literal::float(bits, *from) as i128).clamp(-greatest - 1, greatest) as u128)
        }
        (TyKind::Float(from), _) => (literal::float(bits, *from) as u128).min(target.max()),
        (_, TyKind::Float(FloatTy::F32)) if source.is_signed() => {
            (source.extend(bits) as f32).to_bits().into()
        }
        (_, TyKind::Float(FloatTy::F32)) => (bits as f32).to_bits().into(),
        (_, TyKind::Float(to)) if source.is_signed() => float_bits(source.extend(bits) as f64, *to),
        (_, TyKind::Float(to)) => float_bits(bits as f64, *to),
        _ => target.truncate(source.extend(bits) as u128),
    }
}
