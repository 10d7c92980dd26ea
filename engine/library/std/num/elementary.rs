//! Exponentials, logarithms, powers and the hyperbolic functions.

use super::double::{Double, LN_2, exact};
use super::float_bits::{magnitude_exponent, scale};
use super::tables::{LOGARITHMS, POWERS_OF_TWO, entry};
use crate::intrinsics::{copysign, float_abs, round_ties_even, trunc};

/// A multiple of `ln 2`. The first part is short enough for the product to be exact, up to 17 bits of `count`.
fn ln_2_times(count: f64) -> Double { Double { high: count * 0.6931471805582987, low: count * 1.6465949582897082e-12 } }

/// Returns `(a, n)` such that `e^x` is `(1 + a) * 2^n`.
fn split_exp(x: Double) -> (Double, i32) {
    let steps = round_ties_even(x.high * (32.0 / LN_2.high));
    let passed = ln_2_times(steps / 32.0);
    let rest = exact(x.high - passed.high).offset(x.low - passed.low);
    let rough = rest.high;
    let tail = 1.0 / 120.0 + rough * (1.0 / 720.0 + rough * (1.0 / 5040.0 + rough * (1.0 / 40320.0)));
    let curve = rough * (rest.low + rough * (0.5 + rough * (1.0 / 6.0 + rough * (1.0 / 24.0 + rough * tail))));
    let (grown, position) = (Double { high: rough, low: rest.low + curve }, steps as i32 + 16);
    let start = entry(&POWERS_OF_TWO, (position & 31) as usize);
    (start.plus(grown).plus(start.times(grown)), position >> 5)
}

/// `e^(factor * x) * 2^twos`.
fn exp_of_product(x: f64, factor: Double, twos: i32) -> f64 {
    let rough = x * factor.high;
    if !(float_abs(rough) < 800.0) {
        return if rough < 0.0 { 0.0 } else { rough * f64::INFINITY };
    }
    let (fraction, exponent) = split_exp(factor.times(exact(x)));
    scale(fraction.offset(1.0).high, exponent + twos)
}

/// `e^x - 1` for `x` within ±80.
fn moderate_exp_m1(x: f64) -> Double {
    let (fraction, exponent) = split_exp(exact(x));
    let power = scale(1.0, exponent);
    fraction.scaled(power).plus(exact(power).offset(-1.0))
}

pub(super) fn exp(x: f64) -> f64 { exp_of_product(x, exact(1.0), 0) }
pub(super) fn exp2(x: f64) -> f64 { exp_of_product(x, LN_2, 0) }

pub(super) fn exp_m1(x: f64) -> f64 {
    if float_abs(x) < 1e-20 { x } else if float_abs(x) < 80.0 { moderate_exp_m1(x).high } else { exp(x) - 1.0 }
}

/// The logarithm of a positive finite number.
fn precise_ln(x: Double) -> Double {
    let mut twos = magnitude_exponent(x.high);
    if scale(x.high, -twos) > 1.414 {
        twos += 1;
    }
    let (mantissa, low) = (scale(x.high, -twos), scale(x.low, -twos));
    let steps = round_ties_even(mantissa * 32.0);
    // The series of 2 atanh((m - c) / (m + c)) gives ln(m / c).
    let near = steps / 32.0;
    let ratio = exact(mantissa - near).offset(low).over(Double { high: mantissa, low }.offset(near));
    let square = ratio.high * ratio.high;
    let tail = square * (1.0 / 3.0 + square * (0.2 + square * (1.0 / 7.0 + square * (1.0 / 9.0 + square * (1.0 / 11.0)))));
    let rest = Double { high: ratio.high, low: ratio.low + ratio.high * tail + square * ratio.low }.scaled(2.0);
    ln_2_times(twos as f64).plus(entry(&LOGARITHMS, steps as usize - 23)).plus(rest)
}

fn logarithm(x: Double, ln_base: Double) -> f64 {
    if x.high > 0.0 && x.high < f64::INFINITY {
        (if ln_base.high == 1.0 { precise_ln(x) } else { precise_ln(x).over(ln_base) }).high
    } else if x.high == 0.0 {
        f64::NEG_INFINITY
    } else if x.high > 0.0 {
        x.high
    } else {
        f64::NAN
    }
}

pub(super) fn ln(x: f64) -> f64 { logarithm(exact(x), exact(1.0)) }
pub(super) fn log2(x: f64) -> f64 { logarithm(exact(x), LN_2) }

/// Computed from the rounded natural logarithm of the mantissa, as C libraries do.
pub(super) fn log10(x: f64) -> f64 {
    const LOG10_2: Double = Double { high: 0.30102999566361177, low: 3.694239077158931e-13 };
    let twos = magnitude_exponent(x) + (x < 1.0) as i32;
    twos as f64 * LOG10_2.low + crate::f64::consts::LOG10_E * ln(scale(x, -twos)) + twos as f64 * LOG10_2.high
}

pub(super) fn ln_1p(x: f64) -> f64 {
    if float_abs(x) < 1e-20 || x == f64::INFINITY { x } else { logarithm(exact(1.0).offset(x), exact(1.0)) }
}

pub(super) fn powf(base: f64, exponent: f64) -> f64 {
    if exponent == 0.0 || base == 1.0 {
        return 1.0;
    }
    let (size, is_whole) = (float_abs(base), trunc(exponent) == exponent);
    if base != base || exponent != exponent || base < 0.0 && size < f64::INFINITY && !is_whole {
        return f64::NAN;
    }
    let magnitude = if size == 1.0 {
        1.0
    } else if size == 0.0 || size == f64::INFINITY {
        if (size == 0.0) == (exponent < 0.0) { f64::INFINITY } else { 0.0 }
    } else if is_whole && exponent > 0.0 && exponent <= 64.0 && size > 1e-4 && size < 1e4 {
        whole_power(exact(size), exponent as u32).high
    } else {
        exp_of_product(exponent, precise_ln(exact(size)), 0)
    };
    if is_whole && trunc(exponent / 2.0) != exponent / 2.0 { copysign(magnitude, base) } else { magnitude }
}

fn whole_power(base: Double, exponent: u32) -> Double {
    if exponent == 1 {
        return base;
    }
    let root = whole_power(base, exponent / 2);
    if exponent % 2 == 1 { root.times(root).times(base) } else { root.times(root) }
}

pub(super) fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        x
    } else {
        copysign(exp_of_product(1.0, precise_ln(exact(float_abs(x))).over(exact(3.0)), 0), x)
    }
}

pub(super) fn hypot(x: f64, y: f64) -> f64 {
    if x.is_infinite() || y.is_infinite() {
        return f64::INFINITY;
    }
    let twos = magnitude_exponent(float_abs(x).max(float_abs(y)));
    let (x, y) = (exact(scale(x, -twos)), exact(scale(y, -twos)));
    scale(x.times(x).plus(y.times(y)).sqrt().high, twos)
}

// The hyperbolic functions use the textbook identities in plain floats, since C libraries round them that way.

pub(super) fn sinh(x: f64) -> f64 {
    if !(float_abs(x) < 22.0) {
        return copysign(cosh(x), x);
    }
    let grown = exp_m1(float_abs(x));
    let power = grown + 1.0;
    copysign(0.5, x) * if float_abs(x) < 1.0 { 2.0 * grown - grown * grown / power } else { grown + grown / power }
}

pub(super) fn cosh(x: f64) -> f64 {
    let size = float_abs(x);
    if size < LN_2.high / 2.0 {
        let grown = exp_m1(size);
        return 1.0 + grown * grown / (2.0 * (1.0 + grown));
    }
    let half = exp_of_product(size, exact(1.0), -1);
    half + 0.25 / half
}

pub(super) fn tanh(x: f64) -> f64 {
    let size = float_abs(x);
    let grown = exp_m1(if size < 1.0 { -2.0 * size } else { 2.0 * size });
    copysign(if size < 1.0 { grown / (grown + 2.0) } else { 1.0 - 2.0 / (grown + 2.0) }, x)
}
