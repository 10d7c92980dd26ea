//! Says what each of WebAssembly's numeric instructions computes.

use std::cmp::Ordering;

use wasmparser::Operator;

use crate::arithmetic::{Binary, Unary};
use crate::value::Width;

/// A Rust number as the bits of a wasm value.
trait Bits {
    fn from_value(bits: u64) -> Self;
    fn into_value(self) -> u64;
}

macro_rules! bits {
    ($($ty:ty: $from:expr, $into:expr;)*) => {$(
        impl Bits for $ty {
            fn from_value(bits: u64) -> Self { $from(bits) }
            fn into_value(self) -> u64 { $into(self) }
        }
    )*};
}

// Which NaN arithmetic gives depends on the host, so only one is ever made.
bits! {
    bool: |bits| bits != 0, u64::from;
    u32: |bits| bits as u32, u64::from;
    i32: |bits| bits as i32, |number| u64::from(number as u32);
    u64: |bits| bits, |number| number;
    i64: |bits| bits as i64, |number| number as u64;
    f32: |bits| f32::from_bits(bits as u32), |x: f32| u64::from(if x.is_nan() { f32::NAN } else { x }.to_bits());
    f64: f64::from_bits, |x: f64| if x.is_nan() { f64::NAN } else { x }.to_bits();
}

macro_rules! of_one {
    ($compute:expr) => {
        Unary::Other(|bits| Bits::into_value($compute(Bits::from_value(bits))))
    };
}

macro_rules! of_two {
    ($compute:expr) => {
        Binary::Other(|left, right| {
            Bits::into_value($compute(Bits::from_value(left), Bits::from_value(right)))
        })
    };
}

/// Nothing for the conversions that trap, which our compiler never writes.
pub fn unary(operator: &Operator) -> Option<Unary> {
    use Operator::*;
    Some(match operator {
        I32Eqz => Unary::IsZero(Width::Word),
        I64Eqz => Unary::IsZero(Width::Long),
        I32WrapI64 => Unary::Wrap,
        I64ExtendI32S => Unary::Extend { is_signed: true },
        I64ExtendI32U => Unary::Extend { is_signed: false },
        I32Clz => of_one!(u32::leading_zeros),
        I64Clz => of_one!(u64::leading_zeros),
        I32Ctz => of_one!(u32::trailing_zeros),
        I64Ctz => of_one!(u64::trailing_zeros),
        I32Popcnt | I64Popcnt => of_one!(u64::count_ones),
        I32Extend8S => of_one!(|x: i32| i32::from(x as i8)),
        I32Extend16S => of_one!(|x: i32| i32::from(x as i16)),
        I64Extend8S => of_one!(|x: i64| i64::from(x as i8)),
        I64Extend16S => of_one!(|x: i64| i64::from(x as i16)),
        I64Extend32S => of_one!(|x: i32| i64::from(x)),
        F32Abs => of_one!(|x: u32| x & (u32::MAX >> 1)),
        F64Abs => of_one!(|x: u64| x & (u64::MAX >> 1)),
        F32Neg => of_one!(|x: u32| x ^ (1 << 31)),
        F64Neg => of_one!(|x: u64| x ^ (1 << 63)),
        F32Ceil => of_one!(f32::ceil),
        F64Ceil => of_one!(f64::ceil),
        F32Floor => of_one!(f32::floor),
        F64Floor => of_one!(f64::floor),
        F32Trunc => of_one!(f32::trunc),
        F64Trunc => of_one!(f64::trunc),
        F32Nearest => of_one!(f32::round_ties_even),
        F64Nearest => of_one!(f64::round_ties_even),
        F32Sqrt => of_one!(f32::sqrt),
        F64Sqrt => of_one!(f64::sqrt),
        I32TruncSatF32S => of_one!(|x: f32| x as i32),
        I32TruncSatF32U => of_one!(|x: f32| x as u32),
        I32TruncSatF64S => of_one!(|x: f64| x as i32),
        I32TruncSatF64U => of_one!(|x: f64| x as u32),
        I64TruncSatF32S => of_one!(|x: f32| x as i64),
        I64TruncSatF32U => of_one!(|x: f32| x as u64),
        I64TruncSatF64S => of_one!(|x: f64| x as i64),
        I64TruncSatF64U => of_one!(|x: f64| x as u64),
        F32ConvertI32S => of_one!(|x: i32| x as f32),
        F32ConvertI64S => of_one!(|x: i64| x as f32),
        F32ConvertI32U | F32ConvertI64U => of_one!(|x: u64| x as f32),
        F64ConvertI32S => of_one!(|x: i32| f64::from(x)),
        F64ConvertI64S => of_one!(|x: i64| x as f64),
        F64ConvertI32U | F64ConvertI64U => of_one!(|x: u64| x as f64),
        F32DemoteF64 => of_one!(|x: f64| x as f32),
        F64PromoteF32 => of_one!(|x: f32| f64::from(x)),
        I32ReinterpretF32 | F32ReinterpretI32 | I64ReinterpretF64 | F64ReinterpretI64 => of_one!(|x: u64| x),
        _ => return None,
    })
}

/// Nothing for the minimum and maximum of floats, which our compiler never writes.
pub fn binary(operator: &Operator) -> Option<Binary> {
    use Operator::*;
    use Width::{Long, Word};
    let signed = |width, accepts| Binary::Compare { width, is_signed: true, accepts };
    let unsigned = |width, accepts| Binary::Compare { width, is_signed: false, accepts };
    let quotient = |width, is_signed| Binary::Divide { width, is_signed, gives_remainder: false };
    let remainder = |width, is_signed| Binary::Divide { width, is_signed, gives_remainder: true };
    Some(match operator {
        I32Add => Binary::Add(Word),
        I64Add => Binary::Add(Long),
        I32Sub => Binary::Subtract(Word),
        I64Sub => Binary::Subtract(Long),
        I32Mul => Binary::Multiply(Word),
        I64Mul => Binary::Multiply(Long),
        I32DivS => quotient(Word, true),
        I64DivS => quotient(Long, true),
        I32DivU => quotient(Word, false),
        I64DivU => quotient(Long, false),
        I32RemS => remainder(Word, true),
        I64RemS => remainder(Long, true),
        I32RemU => remainder(Word, false),
        I64RemU => remainder(Long, false),
        I32And | I64And => Binary::And,
        I32Or | I64Or => Binary::Or,
        I32Xor | I64Xor => of_two!(|a: u64, b: u64| a ^ b),
        I32Shl => of_two!(u32::wrapping_shl),
        I64Shl => of_two!(u64::wrapping_shl),
        I32ShrS => of_two!(i32::wrapping_shr),
        I64ShrS => of_two!(i64::wrapping_shr),
        I32ShrU => of_two!(u32::wrapping_shr),
        I64ShrU => of_two!(u64::wrapping_shr),
        I32Rotl => of_two!(u32::rotate_left),
        I64Rotl => of_two!(u64::rotate_left),
        I32Rotr => of_two!(u32::rotate_right),
        I64Rotr => of_two!(u64::rotate_right),
        I32Eq => signed(Word, Ordering::is_eq),
        I64Eq => signed(Long, Ordering::is_eq),
        I32Ne => signed(Word, Ordering::is_ne),
        I64Ne => signed(Long, Ordering::is_ne),
        I32LtS => signed(Word, Ordering::is_lt),
        I64LtS => signed(Long, Ordering::is_lt),
        I32LeS => signed(Word, Ordering::is_le),
        I64LeS => signed(Long, Ordering::is_le),
        I32GtS => signed(Word, Ordering::is_gt),
        I64GtS => signed(Long, Ordering::is_gt),
        I32GeS => signed(Word, Ordering::is_ge),
        I64GeS => signed(Long, Ordering::is_ge),
        I32LtU => unsigned(Word, Ordering::is_lt),
        I64LtU => unsigned(Long, Ordering::is_lt),
        I32LeU => unsigned(Word, Ordering::is_le),
        I64LeU => unsigned(Long, Ordering::is_le),
        I32GtU => unsigned(Word, Ordering::is_gt),
        I64GtU => unsigned(Long, Ordering::is_gt),
        I32GeU => unsigned(Word, Ordering::is_ge),
        I64GeU => unsigned(Long, Ordering::is_ge),
        F32Add => of_two!(|a: f32, b: f32| a + b),
        F64Add => Binary::Float(|a, b| a + b),
        F32Sub => of_two!(|a: f32, b: f32| a - b),
        F64Sub => Binary::Float(|a, b| a - b),
        F32Mul => of_two!(|a: f32, b: f32| a * b),
        F64Mul => Binary::Float(|a, b| a * b),
        F32Div => of_two!(|a: f32, b: f32| a / b),
        F64Div => Binary::FloatQuotient,
        F32Copysign => of_two!(f32::copysign),
        F64Copysign => of_two!(f64::copysign),
        F32Eq => of_two!(|a: f32, b: f32| a == b),
        F64Eq => of_two!(|a: f64, b: f64| a == b),
        F32Ne => of_two!(|a: f32, b: f32| a != b),
        F64Ne => of_two!(|a: f64, b: f64| a != b),
        F32Lt => of_two!(|a: f32, b: f32| a < b),
        F64Lt => Binary::FloatOrder(|a, b| a < b),
        F32Le => of_two!(|a: f32, b: f32| a <= b),
        F64Le => Binary::FloatOrder(|a, b| a <= b),
        F32Gt => of_two!(|a: f32, b: f32| a > b),
        F64Gt => Binary::FloatOrder(|a, b| a > b),
        F32Ge => of_two!(|a: f32, b: f32| a >= b),
        F64Ge => Binary::FloatOrder(|a, b| a >= b),
        _ => return None,
    })
}
