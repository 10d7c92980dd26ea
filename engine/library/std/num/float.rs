//! The methods of `f32` and `f64`.
//!
//! Wasm lets the host choose the sign of a NaN that arithmetic produces, so such a NaN is always treated as positive.
//! The NaNs from `NAN` and `from_bits` have their lowest bit set as a mark, which lets them keep a sign; `to_bits`
//! hides the mark.

use super::float_bits::{F32, F64};
use super::{elementary, trigonometry};
use crate::cmp::Ordering;
use crate::intrinsics::{self, transmute};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FpCategory {
    Nan,
    Infinite,
    Zero,
    Subnormal,
    Normal,
}

impl f32 {
    pub const MANTISSA_DIGITS: u32 = 24;
    pub const DIGITS: u32 = 6;
    pub const EPSILON: f32 = 1.1920929e-7;
    pub const MIN_POSITIVE: f32 = 1.1754944e-38;
    pub const MAX: f32 = 3.4028235e38;
    pub const MIN_EXP: i32 = -125;
    pub const MAX_EXP: i32 = 128;
    pub const MIN_10_EXP: i32 = -37;
    pub const MAX_10_EXP: i32 = 38;
    pub const fn to_degrees(self) -> f32 { self * 57.29578 }
}

impl f64 {
    pub const MANTISSA_DIGITS: u32 = 53;
    pub const DIGITS: u32 = 15;
    pub const EPSILON: f64 = 2.220446049250313e-16;
    pub const MIN_POSITIVE: f64 = 2.2250738585072014e-308;
    pub const MAX: f64 = 1.7976931348623157e308;
    pub const MIN_EXP: i32 = -1021;
    pub const MAX_EXP: i32 = 1024;
    pub const MIN_10_EXP: i32 = -307;
    pub const MAX_10_EXP: i32 = 308;
    pub const fn to_degrees(self) -> f64 { self * (180.0 / crate::f64::consts::PI) }
}

macro_rules! through_f64 {
    ($module:ident: $($name:ident)*) => { $(pub fn $name(self) -> Self { $module::$name(self as f64) as Self })* };
}

/// A payload that no test is likely to use, and that is lost when a NaN is narrowed to 16 bits.
const NAN_MARK: u16 = 0x0b5d;

macro_rules! floats {
    ($($type:ident $format:ident $bits:ident $signed:ident $bytes:literal $quiet_nan:literal $sign:literal;)*) => {$(
        impl $type {
            pub const RADIX: u32 = 2;
            pub const MIN: Self = -Self::MAX;
            pub const INFINITY: Self = 1.0 / 0.0;
            pub const NEG_INFINITY: Self = -1.0 / 0.0;
            pub const NAN: Self = Self::from_bits($quiet_nan);

            pub unsafe fn to_int_unchecked<Int: super::integer::Integer>(self) -> Int { Int::truncated(self as f64) }

            pub const fn from_bits(bits: $bits) -> Self {
                transmute::<$bits, Self>(if bits & !$sign == $quiet_nan { bits | NAN_MARK as $bits } else { bits })
            }

            pub const fn to_bits(self) -> $bits {
                let bits = transmute::<Self, $bits>(self);
                if bits & !$sign == $quiet_nan {
                    $quiet_nan
                } else if bits & !$sign == $quiet_nan | NAN_MARK as $bits {
                    bits ^ NAN_MARK as $bits
                } else {
                    bits
                }
            }

            pub const fn to_be_bytes(self) -> [u8; $bytes] { self.to_bits().to_be_bytes() }
            pub const fn to_le_bytes(self) -> [u8; $bytes] { self.to_bits().to_le_bytes() }
            pub const fn to_ne_bytes(self) -> [u8; $bytes] { self.to_le_bytes() }
            pub const fn from_be_bytes(bytes: [u8; $bytes]) -> Self { Self::from_bits($bits::from_be_bytes(bytes)) }
            pub const fn from_le_bytes(bytes: [u8; $bytes]) -> Self { Self::from_bits($bits::from_le_bytes(bytes)) }
            pub const fn from_ne_bytes(bytes: [u8; $bytes]) -> Self { Self::from_le_bytes(bytes) }

            pub const fn is_nan(self) -> bool { self != self }
            pub const fn is_infinite(self) -> bool { intrinsics::float_abs(self) > Self::MAX }
            pub const fn is_finite(self) -> bool { intrinsics::float_abs(self) <= Self::MAX }
            pub const fn is_normal(self) -> bool { self.is_finite() && self.abs() >= Self::MIN_POSITIVE }
            pub const fn is_subnormal(self) -> bool { self != 0.0 && self.abs() < Self::MIN_POSITIVE }
            pub const fn is_sign_positive(self) -> bool { self.to_bits() & $sign == 0 }
            pub const fn is_sign_negative(self) -> bool { self.to_bits() & $sign != 0 }

            pub const fn classify(self) -> FpCategory {
                if self != self {
                    FpCategory::Nan
                } else if self == 0.0 {
                    FpCategory::Zero
                } else if self.is_infinite() {
                    FpCategory::Infinite
                } else if self.is_normal() {
                    FpCategory::Normal
                } else {
                    FpCategory::Subnormal
                }
            }

            pub const fn floor(self) -> Self { intrinsics::floor(self) }
            pub const fn ceil(self) -> Self { intrinsics::ceil(self) }
            pub const fn trunc(self) -> Self { intrinsics::trunc(self) }
            pub const fn round_ties_even(self) -> Self { intrinsics::round_ties_even(self) }

            pub const fn round(self) -> Self {
                intrinsics::trunc(self + intrinsics::copysign(0.5 - Self::EPSILON / 4.0, self))
            }

            pub const fn fract(self) -> Self { self - intrinsics::trunc(self) }
            pub const fn abs(self) -> Self { intrinsics::float_abs(self) }
            pub const fn signum(self) -> Self { if self != self { Self::NAN } else { intrinsics::copysign(1.0, self) } }
            pub const fn recip(self) -> Self { 1.0 / self }
            pub const fn to_radians(self) -> Self { self * (crate::$type::consts::PI / 180.0) }
            pub const fn max(self, other: Self) -> Self { if self < other || self != self { other } else { self } }
            pub const fn min(self, other: Self) -> Self { if other < self || self != self { other } else { self } }

            pub const fn clamp(self, min: Self, max: Self) -> Self {
                crate::cmp::clamp_number(self, min, max, "min > max, or either was NaN")
            }

            pub const fn copysign(self, sign: Self) -> Self {
                Self::from_bits(self.to_bits() & !$sign | sign.to_bits() & $sign)
            }

            pub const fn mul_add(self, factor: Self, addend: Self) -> Self {
                $format.mul_add(self as f64, factor as f64, addend as f64) as Self
            }

            pub const fn next_down(self) -> Self { -(-self).next_up() }
            pub fn abs_sub(self, other: Self) -> Self { if self <= other { 0.0 } else { self - other } }
            pub fn total_cmp(&self, other: &Self) -> Ordering { Ord::cmp(&self.rank(), &other.rank()) }

            fn rank(self) -> $signed {
                let bits = self.to_bits() as $signed;
                if bits < 0 { bits ^ $signed::MAX } else { bits }
            }

            pub const fn next_up(self) -> Self {
                if !(self < Self::INFINITY) {
                    return self;
                }
                Self::from_bits(if self < 0.0 { self.to_bits() - 1 } else { self.abs().to_bits() + 1 })
            }

            pub const fn midpoint(self, other: Self) -> Self {
                if (self + other).is_finite() { (self + other) / 2.0 } else { self / 2.0 + other / 2.0 }
            }

            pub fn div_euclid(self, rhs: Self) -> Self {
                let quotient = intrinsics::trunc(self / rhs);
                if self % rhs < 0.0 { quotient - rhs.signum() } else { quotient }
            }

            pub fn rem_euclid(self, rhs: Self) -> Self {
                let remainder = self % rhs;
                if remainder < 0.0 { remainder + rhs.abs() } else { remainder }
            }

            pub fn powi(mut self, exponent: i32) -> Self {
                let mut left = exponent.unsigned_abs();
                let mut product: Self = 1.0;
                while left != 0 {
                    if left & 1 == 1 {
                        product *= self;
                    }
                    self *= self;
                    left >>= 1;
                }
                if exponent < 0 { 1.0 / product } else { product }
            }

            through_f64!(elementary: exp exp2 exp_m1 ln log2 log10 ln_1p cbrt sinh cosh tanh);
            through_f64!(trigonometry: sin cos tan asin acos);

            pub fn sqrt(self) -> Self { intrinsics::sqrt(self) }
            pub fn powf(self, exponent: Self) -> Self { elementary::powf(self as f64, exponent as f64) as Self }
            pub fn log(self, base: Self) -> Self { self.ln() / base.ln() }
            pub fn hypot(self, other: Self) -> Self { elementary::hypot(self as f64, other as f64) as Self }
            pub fn atan(self) -> Self { self.atan2(1.0) }
            pub fn atan2(self, other: Self) -> Self { trigonometry::atan2(self as f64, other as f64) as Self }
            pub fn sin_cos(self) -> (Self, Self) { (self.sin(), self.cos()) }

            pub fn acosh(self) -> Self {
                if self < 1.0 { Self::NAN } else { (self + (self - 1.0).sqrt() * (self + 1.0).sqrt()).ln() }
            }

            pub fn atanh(self) -> Self { 0.5 * (2.0 * self / (1.0 - self)).ln_1p() }

            pub fn asinh(self) -> Self {
                let size = self.abs();
                (size + size / (Self::hypot(1.0, 1.0 / size) + 1.0 / size)).ln_1p().copysign(self)
            }
        }
    )*};
}

floats! {
    f32 F32 u32 i32 4 0x7fc0_0000 0x8000_0000;
    f64 F64 u64 i64 8 0x7ff8_0000_0000_0000 0x8000_0000_0000_0000;
}
