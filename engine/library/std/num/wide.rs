//! Conversions and long products of 128-bit integers.

use super::float_bits::power_of_two;
use crate::intrinsics::leading_zeros;

const TWO_TO_64: f64 = 18446744073709551616.0;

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
