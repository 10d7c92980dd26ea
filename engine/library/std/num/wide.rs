//! The 128-bit operations that the compiler leaves to the library.

use super::float_bits::power_of_two;
use crate::intrinsics::{leading_zeros, wrapping_mul, wrapping_sub};

const TWO_TO_64: f64 = 18446744073709551616.0;

/// One 32-bit digit of long division, and what remains (Knuth's algorithm D). The divisor's top bit is set.
const fn divide_digit(remainder: u64, next: u64, divisor: u64) -> (u64, u64) {
    let (upper, lower) = (divisor >> 32, divisor & 0xffff_ffff);
    let (mut digit, mut spare) = (remainder / upper, remainder % upper);
    while spare >> 32 == 0 && (digit >> 32 != 0 || wrapping_mul(digit, lower) > spare << 32 | next) {
        digit -= 1;
        spare += upper;
    }
    (digit, wrapping_sub(remainder << 32 | next, wrapping_mul(digit, divisor)))
}

/// The quotient of `high * 2^64 + low`, where `high` is less than the divisor.
const fn divide_words(high: u64, low: u64, divisor: u64) -> u64 {
    let shift = leading_zeros(divisor);
    let (high, low, divisor) = (high << shift | low >> 1 >> (63 - shift), low << shift, divisor << shift);
    let (first, remainder) = divide_digit(high, low >> 32, divisor);
    first << 32 | divide_digit(remainder, low & 0xffff_ffff, divisor).0
}

pub const fn div_u128(dividend: u128, divisor: u128) -> u128 {
    let (high, low, small) = ((dividend >> 64) as u64, dividend as u64, divisor as u64);
    if divisor >> 64 == 0 {
        if high == 0 {
            return (low / small) as u128;
        }
        return ((high / small) as u128) << 64 | divide_words(high % small, low, small) as u128;
    }
    // Dividing by the divisor's top 64 bits gives the quotient, or one more.
    let dropped = 63 - leading_zeros((divisor >> 64) as u64);
    let estimate = divide_words(high >> 1, high << 63 | low >> 1, (divisor >> 1 >> dropped) as u64) >> dropped;
    let quotient = estimate.saturating_sub(1) as u128;
    quotient + (dividend - wrapping_mul(quotient, divisor) >= divisor) as u128
}

pub const fn rem_u128(dividend: u128, divisor: u128) -> u128 {
    wrapping_sub(dividend, wrapping_mul(div_u128(dividend, divisor), divisor))
}

/// Shifts right, and sets the lowest bit if any that were lost was set, so that later rounding is right.
pub(super) const fn sticky_shift(value: u128, amount: u32) -> u128 {
    if amount > 127 { (value != 0) as u128 } else { value >> amount | (value >> amount << amount != value) as u128 }
}

/// The top 64 bits, and how far they were shifted.
pub(super) const fn narrow(value: u128) -> (u64, i32) {
    let amount = 64 - leading_zeros((value >> 64) as u64);
    (sticky_shift(value, amount) as u64, amount as i32)
}

pub const fn u128_to_f64(value: u128) -> f64 {
    let (top, amount) = narrow(value);
    top as f64 * power_of_two(amount)
}

pub const fn u128_to_f32(value: u128) -> f32 {
    let (top, amount) = narrow(value);
    top as f32 * power_of_two(amount) as f32
}

pub const fn f64_to_u128(value: f64) -> u128 {
    if value >= TWO_TO_64 * TWO_TO_64 {
        return !0;
    }
    let high = (value / TWO_TO_64) as u64;
    (high as u128) << 64 | (value - high as f64 * TWO_TO_64) as u64 as u128
}

pub const fn f64_to_i128(value: f64) -> i128 {
    let magnitude = f64_to_u128(crate::intrinsics::float_abs(value)) as i128;
    if value < 0.0 {
        if magnitude < 0 { i128::MIN } else { -magnitude }
    } else {
        if magnitude < 0 { i128::MAX } else { magnitude }
    }
}

/// The low and high halves of `left * right + first + second`.
pub(super) const fn full_product(left: u128, right: u128, first: u128, second: u128) -> (u128, u128) {
    const LOW: u128 = 0xffff_ffff_ffff_ffff;
    let bottom = (left & LOW) * (right & LOW) + (first & LOW) + (second & LOW);
    let across = (left & LOW) * (right >> 64) + (bottom >> 64) + (first >> 64);
    let middle = (left >> 64) * (right & LOW) + (across & LOW) + (second >> 64);
    (middle << 64 | bottom & LOW, (left >> 64) * (right >> 64) + (across >> 64) + (middle >> 64))
}
