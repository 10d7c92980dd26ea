//! Works out the result of an instruction from what is known about its arguments.

use crate::lir::{Class, Op, Value};
use mutarium_abi::arithmetic::Operation;
use mutarium_abi::{BinaryOp, Scalar, UnaryOp};

pub fn fold(op: Op, arguments: &[Value]) -> Option<Value> {
    let known = |value: Value| if let Value::Undefined(_) = value { Some(0) } else { value.bits() };
    match (op, arguments) {
        (Op::Move, &[value]) => Some(value),
        (Op::Wrap, &[value]) => Some(Value::constant(Class::I32, known(value)?)),
        (Op::Narrow(ty), &[value]) => Some(constant(ty, exact(ty, known(value)?))),
        (Op::Extend { is_signed }, &[value]) => Some(constant(
            Scalar::I64,
            exact(if is_signed { Scalar::I32 } else { Scalar::U32 }, known(value)?),
        )),
        (Op::Select, &[then, otherwise, condition]) => {
            Some(if known(condition)? != 0 { then } else { otherwise })
        }
        (Op::Binary(ty, op), &[left, right]) if !ty.is_float() => match (known(left), known(right)) {
            (Some(left), Some(right)) => {
                // Nothing is cut down to a narrow type here, just as in wasm.
                let ty = match (ty.bits(), ty.is_signed()) {
                    (64, _) => ty,
                    (_, true) => Scalar::I32,
                    (_, false) => Scalar::U32,
                };
                let right = if op.is_shift() { right & i64::from(ty.bits() - 1) } else { right };
                let result = evaluate(op, exact(ty, left), exact(ty, right))?;
                Some(constant(if op.is_comparison() { Scalar::Bool } else { ty }, result))
            }
            (None, Some(right)) => with_constant(ty, op, left, right),
            (Some(left), None) if is_commutative(op) => with_constant(ty, op, right, left),
            _ => None,
        },
        (Op::Checked { operation, site: None, .. }, _) => checked(operation, arguments),
        _ => None,
    }
}

fn is_commutative(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Add | BinaryOp::Mul | BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
}

fn constant(ty: Scalar, value: i128) -> Value {
    Value::constant(Class::of(ty), value as i64)
}

/// The number that the low bits stand for in a type.
fn exact(ty: Scalar, bits: i64) -> i128 {
    let unused = 64 - ty.bits();
    if ty.is_signed() {
        (bits << unused >> unused).into()
    } else {
        ((bits as u64) << unused >> unused).into()
    }
}

fn evaluate(op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    Some(match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left.checked_mul(right)?,
        BinaryOp::Div | BinaryOp::Rem if right <= 0 => return None,
        BinaryOp::Div => left / right,
        BinaryOp::Rem => left % right,
        BinaryOp::BitAnd => left & right,
        BinaryOp::BitOr => left | right,
        BinaryOp::BitXor => left ^ right,
        BinaryOp::Shl => left << right,
        BinaryOp::Shr => left >> right,
        BinaryOp::Eq => (left == right).into(),
        BinaryOp::Ne => (left != right).into(),
        BinaryOp::Lt => (left < right).into(),
        BinaryOp::Le => (left <= right).into(),
        BinaryOp::Gt => (left > right).into(),
        BinaryOp::Ge => (left >= right).into(),
    })
}

fn with_constant(ty: Scalar, op: BinaryOp, value: Value, bits: i64) -> Option<Value> {
    use BinaryOp::*;
    match (op, bits, value) {
        (Add | Sub | BitOr | BitXor | Shl | Shr, 0, _) | (Mul | Div, 1, _) | (BitAnd, -1, _) => Some(value),
        (BitAnd | Eq, 1, _) | (Ne, 0, _) if ty == Scalar::Bool => Some(value),
        (Mul | BitAnd, 0, _) => Some(constant(ty, 0)),
        (Add, 0.., Value::Slot(slot, offset)) => {
            Some(Value::Slot(slot, i32::try_from(i64::from(offset) + bits).ok()? as u32))
        }
        _ => None,
    }
}

/// An operation on constants that does not panic.
fn checked(operation: Operation, arguments: &[Value]) -> Option<Value> {
    let ty = operation.result();
    let result = match (operation, arguments) {
        (Operation::Unary { .. }, &[Value::Constant(class, bits)]) if ty.is_float() => {
            return Some(Value::constant(class, bits ^ 1 << (ty.bits() - 1)));
        }
        _ if ty.is_float() || ty.bits() == 128 => return None,
        (Operation::Unary { op: UnaryOp::Neg, .. }, &[Value::Constant(_, bits)]) => -exact(ty, bits),
        (Operation::Unary { op: UnaryOp::Not, .. }, &[Value::Constant(_, bits)]) => exact(ty, !bits),
        (
            Operation::Binary { op, right: right_ty, .. },
            &[Value::Constant(_, left), Value::Constant(_, right)],
        ) => {
            let right = exact(right_ty, right);
            if op.is_shift() && !(0..ty.bits().into()).contains(&right) {
                return None;
            }
            evaluate(op, exact(ty, left), right)?
        }
        (Operation::Binary { op, .. }, &[left, Value::Constant(_, right @ (0 | 1))]) => {
            return with_constant(ty, op, left, right);
        }
        _ => return None,
    };
    (exact(ty, result as i64) == result).then(|| constant(ty, result))
}
