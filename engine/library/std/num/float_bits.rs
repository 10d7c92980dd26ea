//! Floats as a mantissa and an exponent, and the exact operations done that way.

use super::wide::{narrow, sticky_shift};
use crate::intrinsics::{copysign, float_abs, leading_zeros, transmute};

/// An IEEE 754 binary format. Values of either travel as `f64`.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// The stored bits of the mantissa.
    pub(crate) fraction_bits: i32,
    /// The exponent of the smallest subnormal.
    pub(crate) least_exponent: i32,
}

pub(crate) const F32: Format = Format { fraction_bits: 23, least_exponent: -149 };
pub(crate) const F64: Format = Format { fraction_bits: 52, least_exponent: -1074 };

impl Format {
    /// The magnitude of a finite value as `mantissa * 2^exponent`, as this format stores it.
    pub(crate) const fn split(self, value: f64) -> (u64, i32) {
        let exponent = self.last_place(magnitude_exponent(value));
        (scale(float_abs(value), -exponent) as u64, exponent)
    }

    const fn last_place(self, first_place: i32) -> i32 {
        let place = first_place - self.fraction_bits;
        if place < self.least_exponent { self.least_exponent } else { place }
    }

    /// `mantissa * 2^exponent`, rounded to this format's precision with ties to even.
    pub(crate) const fn round(self, mantissa: u64, exponent: i32) -> f64 {
        let place = self.last_place(exponent + 63 - leading_zeros(mantissa) as i32);
        if place <= exponent {
            return scale(mantissa as f64, exponent);
        }
        let dropped = (place - exponent) as u32;
        if dropped > 64 {
            return 0.0;
        }
        let (kept, rest) = (mantissa >> (dropped - 1) >> 1, mantissa << (64 - dropped));
        scale((kept + (rest | kept & 1 > 1 << 63) as u64) as f64, place)
    }

    /// `left * right + addend`, rounded once.
    pub(super) const fn mul_add(self, left: f64, right: f64, addend: f64) -> f64 {
        if !left.is_finite() || !right.is_finite() || left == 0.0 || right == 0.0 {
            return left * right + addend;
        }
        if !addend.is_finite() {
            return addend;
        }
        let (first, second, third) = (F64.split(left), F64.split(right), F64.split(addend));
        let product = first.0 as u128 * second.0 as u128;
        let mut large = Term::new(product, first.1 + second.1, (left < 0.0) != (right < 0.0));
        let mut small = Term::new(third.0 as u128, if addend == 0.0 { -9999 } else { third.1 }, addend < 0.0);
        if small.exponent > large.exponent || small.exponent == large.exponent && small.mantissa > large.mantissa {
            crate::mem::swap(&mut large, &mut small);
        }
        let aligned = sticky_shift(small.mantissa, (large.exponent - small.exponent) as u32);
        let signs_agree = large.is_negative == small.is_negative;
        let sum = if signs_agree { large.mantissa + aligned } else { large.mantissa - aligned };
        let (top, shift) = narrow(sum);
        let magnitude = self.round(top, large.exponent + shift);
        if large.is_negative && sum != 0 { -magnitude } else { magnitude }
    }
}

/// A number whose mantissa leaves just room for a carry.
struct Term {
    mantissa: u128,
    exponent: i32,
    is_negative: bool,
}

impl Term {
    const fn new(mantissa: u128, exponent: i32, is_negative: bool) -> Term {
        let shift = leading_zeros(mantissa) - 2;
        Term { mantissa: mantissa << shift, exponent: exponent - shift as i32, is_negative }
    }
}

/// The exponent is from -1022 to 1023.
pub(crate) const fn power_of_two(exponent: i32) -> f64 { transmute::<u64, f64>(((exponent + 1023) as u64) << 52) }

/// `value * 2^exponent`.
pub(crate) const fn scale(mut value: f64, mut exponent: i32) -> f64 {
    while exponent > 960 || exponent < -960 {
        let step = if exponent > 0 { 960 } else { -960 };
        value *= power_of_two(step);
        exponent -= step;
    }
    value * power_of_two(exponent)
}

/// The exponent of the highest bit.
pub(crate) const fn magnitude_exponent(value: f64) -> i32 {
    let bits = transmute::<f64, u64>(float_abs(value));
    if bits >> 52 == 0 { -1011 - leading_zeros(bits) as i32 } else { (bits >> 52) as i32 - 1023 }
}

pub const fn float_rem(dividend: f64, divisor: f64) -> f64 {
    if !dividend.is_finite() || divisor != divisor || divisor == 0.0 {
        return f64::NAN;
    }
    if float_abs(dividend) < float_abs(divisor) {
        return dividend;
    }
    let ((mut remainder, mut exponent), (modulus, last_exponent)) = (F64.split(dividend), F64.split(divisor));
    loop {
        let step = if exponent - last_exponent > 11 { 11 } else { exponent - last_exponent };
        remainder = (remainder << step) % modulus;
        exponent -= step;
        if exponent == last_exponent {
            return copysign(scale(remainder as f64, exponent), dividend);
        }
    }
}
