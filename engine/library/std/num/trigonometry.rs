//! The circular functions and their inverses.

use super::double::{Double, HALF_PI, exact};
use super::float_bits::{F64, magnitude_exponent, power_of_two, scale};
use super::tables::{ARCTANGENTS, COSINES, SINES, entry};
use crate::intrinsics::{copysign, float_abs, round_ties_even};

/// Eight bytes of zeros, then the binary fraction of 2/π.
const TWO_OVER_PI: &[u8] = b"\
    \x00\x00\x00\x00\x00\x00\x00\x00\xa2\xf9\x83\x6e\x4e\x44\x15\x29\xfc\x27\x57\xd1\
    \xf5\x34\xdd\xc0\xdb\x62\x95\x99\x3c\x43\x90\x41\xfe\x51\x63\xab\xde\xbb\xc5\x61\
    \xb7\x24\x6e\x3a\x42\x4d\xd2\xe0\x06\x49\x2e\xea\x09\xd1\x92\x1c\xfe\x1d\xeb\x1c\
    \xb1\x29\xa7\x3e\xe8\x82\x35\xf5\x2e\xbb\x44\x84\xe9\x9c\x70\x26\xb4\x5f\x7e\x41\
    \x39\x91\xd6\x39\x83\x53\x39\xf4\x9c\x84\x5f\x8b\xbd\xf9\x28\x3b\x1f\xf8\x97\xff\
    \xde\x05\x98\x0f\xef\x2f\x11\x8b\x5a\x0a\x6d\x1f\x6d\x36\x7e\xcf\x27\xcb\x09\xb7\
    \x4f\x46\x3f\x66\x9e\x5f\xea\x2d\x75\x27\xba\xc7\xeb\xe5\xf1\x7b\x3d\x07\x39\xf7\
    \x8a\x52\x92\xea\x6b\xfb\x5f\xb1\x1f\x8d\x5d\x08\x56\x03\x30\x46\xfc\x7b\x6b\xab";

/// Below this, an odd function with slope one rounds to its argument.
const TINY: f64 = 1e-9;

fn table_word(first_bit: usize) -> u128 {
    let mut word = 0u128;
    let mut index = 0;
    while index < 9 {
        word = word << 8 | TWO_OVER_PI[first_bit / 8 + index] as u128;
        index += 1;
    }
    (word >> (8 - first_bit % 8)) as u64 as u128
}

/// Splits a positive angle into quarter turns and a rest of at most π/4.
fn reduce(angle: f64) -> (u32, Double) {
    // π/2 is taken off in three parts, of which the first two have exact products (Cody and Waite, 1980).
    let turns = round_ties_even(angle * (1.0 / HALF_PI.high));
    let rest = exact(angle - turns * 1.5707963267341256).plus(Double { high: turns * -6.077100506303966e-11, low: turns * -2.0222662487959506e-21 });
    if turns == 0.0 || turns < 1e6 && float_abs(rest.high) > 1e-6 { (turns as u32, rest) } else { reduce_exactly(angle) }
}

/// For a large angle, or one that is very near a quarter turn (Payne and Hanek, 1983).
fn reduce_exactly(angle: f64) -> (u32, Double) {
    let (mantissa, exponent) = F64.split(angle);
    let (mantissa, first_bit) = (mantissa as u128, (exponent + 62) as usize);
    let turns = ((mantissa * table_word(first_bit)) << 64)
        .wrapping_add(mantissa * table_word(first_bit + 64) + ((mantissa * table_word(first_bit + 128)) >> 64));
    let fraction = (turns << 2) as i128;
    let rest = exact((fraction >> 80) as i64 as f64)
        .offset(((fraction >> 32) as u64 & 0xffff_ffff_ffff) as f64 * power_of_two(-48))
        .offset(fraction as u32 as f64 * power_of_two(-80));
    ((turns >> 126) as u32 + (fraction < 0) as u32, rest.scaled(power_of_two(-48)).times(HALF_PI))
}

/// The sine of `quarters` quarter turns and a rest.
fn sine(quarters: u32, rest: Double) -> Double {
    let steps = round_ties_even(rest.high * 32.0);
    let index = float_abs(steps) as usize;
    let (sin, cos) = (entry(&SINES, index).scaled(copysign(1.0, steps)), entry(&COSINES, index));
    let (start, slope) = if quarters & 1 == 0 { (sin, cos) } else { (cos, sin.scaled(-1.0)) };
    let step = rest.high - steps / 32.0;
    let square = step * step;
    let sin_tail = step * square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0)));
    let cos_tail = square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0)))) - step * rest.low;
    let bent = Double { high: start.high, low: start.low + start.high * cos_tail };
    bent.plus(slope.times(Double { high: step, low: rest.low + sin_tail })).scaled(if quarters & 2 == 0 { 1.0 } else { -1.0 })
}

pub(super) fn sin(angle: f64) -> f64 {
    if !angle.is_finite() {
        return f64::NAN;
    }
    let (quarters, rest) = reduce(float_abs(angle));
    sine(quarters, rest).high * copysign(1.0, angle)
}

pub(super) fn cos(angle: f64) -> f64 {
    if !angle.is_finite() {
        return f64::NAN;
    }
    let (quarters, rest) = reduce(float_abs(angle));
    sine(quarters + 1, rest).high
}

pub(super) fn tan(angle: f64) -> f64 {
    if !angle.is_finite() {
        return f64::NAN;
    }
    let (quarters, rest) = reduce(float_abs(angle));
    sine(quarters, rest).over(sine(quarters + 1, rest)).high * copysign(1.0, angle)
}

/// The angle of a point in the first quadrant. Turning it back by the nearest known angle leaves a short series.
fn first_quadrant_angle(y: Double, x: Double) -> Double {
    if y.high > x.high {
        return HALF_PI.minus(first_quadrant_angle(x, y));
    }
    let steps = round_ties_even(y.high / x.high * 16.0);
    let slope = exact(steps / 16.0);
    let rest = y.minus(x.times(slope)).over(x.plus(y.times(slope)));
    let square = rest.high * rest.high;
    let tail = 0.2 + square * (-1.0 / 7.0 + square * (1.0 / 9.0 + square * (-1.0 / 11.0 + square * (1.0 / 13.0))));
    let curve = square * (rest.high * (-1.0 / 3.0 + square * tail) - rest.low);
    entry(&ARCTANGENTS, steps as usize).plus(Double { high: rest.high, low: rest.low + curve })
}

/// The angle, or that of its mirror image on the left.
fn mirrored(angle: Double, is_left: bool) -> f64 {
    if is_left { HALF_PI.scaled(2.0).minus(angle).high } else { angle.high }
}

pub(super) fn atan2(y: f64, x: f64) -> f64 {
    if x != x || y != y {
        return f64::NAN;
    }
    let (up, across) = (float_abs(y), float_abs(x));
    let angle = if up == 0.0 {
        exact(0.0)
    } else if up == across {
        HALF_PI.scaled(0.5)
    } else if up / across < 1e-20 {
        exact(up / across)
    } else if across / up < 1e-20 {
        HALF_PI
    } else {
        let shift = -magnitude_exponent(up);
        first_quadrant_angle(exact(scale(up, shift)), exact(scale(across, shift)))
    };
    copysign(mirrored(angle, copysign(1.0, x) < 0.0), y)
}

/// The other leg of a right triangle whose hypotenuse is one.
fn other_leg(leg: f64) -> Double { exact(1.0).offset(leg).times(exact(1.0).offset(-leg)).sqrt() }

pub(super) fn asin(value: f64) -> f64 {
    if float_abs(value) < TINY {
        value
    } else {
        copysign(first_quadrant_angle(exact(float_abs(value)), other_leg(value)).high, value)
    }
}

pub(super) fn acos(value: f64) -> f64 {
    mirrored(first_quadrant_angle(other_leg(value), exact(float_abs(value))), value < 0.0)
}
