//! The operators that wasm lacks, above all those on 128 bits. The compiler calls them by name.
//!
//! An operator here must not use itself, so the basic ones work on halves. Shift amounts have been checked.

use crate::intrinsics::transmute;

/// The low and the high half.
fn split(value: u128) -> (u64, u64) { transmute(value) }
fn join(low: u64, high: u64) -> u128 { transmute((low, high)) }

macro_rules! ordering {
    ($integer:ty, $high:ty) => {
        pub fn lt(left: $integer, right: $integer) -> bool {
            let (left, right) = (split(left as u128), split(right as u128));
            if left.1 == right.1 { left.0 < right.0 } else { (left.1 as $high) < right.1 as $high }
        }

        pub fn gt(left: $integer, right: $integer) -> bool { lt(right, left) }
        pub fn le(left: $integer, right: $integer) -> bool { !lt(right, left) }
        pub fn ge(left: $integer, right: $integer) -> bool { !lt(left, right) }

        pub fn mul(left: $integer, right: $integer) -> $integer {
            let are_short = (split(left as u128).1 | split(right as u128).1) == 0 && (split(left as u128).0 as $high) >= 0;
            if !are_short && mul_overflows(left, right) {
                panic("attempt to multiply with overflow")
            }
            intrinsics::wrapping_mul(left, right)
        }
    };
}

pub mod unsigned {
    use super::{join, split};
    use crate::intrinsics::{self, panic};
    use crate::num::{float_bits, wide};

    ordering!(u128, u64);

    pub fn eq(left: u128, right: u128) -> bool { left == right }
    pub fn ne(left: u128, right: u128) -> bool { left != right }
    pub fn and(left: u128, right: u128) -> u128 { join(split(left).0 & split(right).0, split(left).1 & split(right).1) }
    pub fn or(left: u128, right: u128) -> u128 { join(split(left).0 | split(right).0, split(left).1 | split(right).1) }
    pub fn xor(left: u128, right: u128) -> u128 { join(split(left).0 ^ split(right).0, split(left).1 ^ split(right).1) }
    pub fn shl(value: u128, amount: u32) -> u128 { wrapping_shl(value, amount) }
    pub fn shr(value: u128, amount: u32) -> u128 { wrapping_shr(value, amount) }

    pub fn add(left: u128, right: u128) -> u128 {
        let sum = wrapping_add(left, right);
        if lt(sum, left) { panic("attempt to add with overflow") } else { sum }
    }

    pub fn sub(left: u128, right: u128) -> u128 {
        if lt(left, right) { panic("attempt to subtract with overflow") } else { wrapping_sub(left, right) }
    }

    pub fn div(left: u128, right: u128) -> u128 {
        if right == 0 { panic("attempt to divide by zero") } else { divide(left, right).0 }
    }

    pub fn rem(left: u128, right: u128) -> u128 {
        if right == 0 {
            panic("attempt to calculate the remainder with a divisor of zero")
        }
        divide(left, right).1
    }

    /// The quotient and the remainder, by Knuth's algorithm D (The Art of Computer Programming, 4.3.1).
    fn divide(dividend: u128, divisor: u128) -> (u128, u128) {
        let ((low, high), (divisor_low, divisor_high)) = (split(dividend), split(divisor));
        if divisor_high == 0 {
            if high == 0 {
                let quotient = low / divisor_low;
                return (join(quotient, 0), join(intrinsics::wrapping_sub(low, intrinsics::wrapping_mul(quotient, divisor_low)), 0));
            }
            let (top, carried) = if high < divisor_low { (0, high) } else { (high / divisor_low, high % divisor_low) };
            let (bottom, remainder) = divide_by_half(join(low, carried), divisor_low);
            return (join(bottom, top), join(remainder, 0));
        }
        // Dividing by the divisor's top 64 bits is right or one too much. Halving keeps the quotient in range.
        let zeros = intrinsics::leading_zeros(divisor_high);
        let estimate = divide_by_half(wrapping_shr(dividend, 1), split(wrapping_shl(divisor, zeros)).1).0 >> (63 - zeros);
        let quotient = if estimate == 0 { 0 } else { estimate - 1 };
        let remainder = wrapping_sub(dividend, wrapping_mul(join(quotient, 0), divisor));
        if lt(remainder, divisor) { (join(quotient, 0), remainder) } else { (join(quotient + 1, 0), wrapping_sub(remainder, divisor)) }
    }

    /// The quotient must fit in 64 bits.
    fn divide_by_half(dividend: u128, divisor: u64) -> (u64, u64) {
        use intrinsics::{wrapping_shl as shl, wrapping_shr as shr};
        let zeros = intrinsics::leading_zeros(divisor);
        let ((low, high), divisor) = (split(wrapping_shl(dividend, zeros)), shl(divisor, zeros));
        let (first, carried) = next_digit(high, low >> 32, divisor);
        let (second, remainder) = next_digit(carried, low & 0xffff_ffff, divisor);
        (first << 32 | second, shr(remainder, zeros))
    }

    /// Divides `carried` followed by a digit of 32 bits. The divisor's top bit is set, so the guess is close.
    fn next_digit(carried: u64, digit: u64, divisor: u64) -> (u64, u64) {
        use intrinsics::{wrapping_add as add, wrapping_mul as mul, wrapping_sub as sub};
        let top = divisor >> 32;
        let guess = carried / top;
        let (rest, owed) = (sub(carried, mul(guess, top)) << 32 | digit, mul(guess, divisor & 0xffff_ffff));
        // The guess is too large by at most two. A branch here would often be mispredicted.
        let is_over = owed > rest;
        let guess = sub(guess, add(is_over as u64, (is_over & (sub(owed, rest) > divisor)) as u64));
        (guess, sub(carried << 32 | digit, mul(guess, divisor)))
    }

    pub fn wrapping_add(left: u128, right: u128) -> u128 {
        let (left, right) = (split(left), split(right));
        let low = intrinsics::wrapping_add(left.0, right.0);
        join(low, intrinsics::wrapping_add(intrinsics::wrapping_add(left.1, right.1), (low < left.0) as u64))
    }

    pub fn wrapping_sub(left: u128, right: u128) -> u128 {
        let (left, right) = (split(left), split(right));
        let high = intrinsics::wrapping_sub(intrinsics::wrapping_sub(left.1, right.1), (left.0 < right.0) as u64);
        join(intrinsics::wrapping_sub(left.0, right.0), high)
    }

    /// The high half of a product.
    fn mul_high(left: u64, right: u64) -> u64 {
        use intrinsics::{wrapping_add as add, wrapping_mul as mul};
        const LOW: u64 = 0xffff_ffff;
        let across = add(mul(left & LOW, right >> 32), mul(left & LOW, right & LOW) >> 32);
        let middle = add(mul(left >> 32, right & LOW), across & LOW);
        add(mul(left >> 32, right >> 32), add(across >> 32, middle >> 32))
    }

    pub fn wrapping_mul(left: u128, right: u128) -> u128 {
        use intrinsics::{wrapping_add as add, wrapping_mul as mul};
        let (left, right) = (split(left), split(right));
        join(mul(left.0, right.0), add(mul_high(left.0, right.0), add(mul(left.0, right.1), mul(left.1, right.0))))
    }

    pub fn mul64_overflows(left: u64, right: u64) -> bool { (left | right) >> 32 != 0 && mul_high(left, right) != 0 }

    pub fn mul_overflows(left: u128, right: u128) -> bool {
        let (short, long) = if split(left).1 == 0 { (split(left), split(right)) } else { (split(right), split(left)) };
        if long.1 == 0 {
            return false;
        }
        let across = intrinsics::wrapping_mul(short.0, long.1);
        short.1 != 0 || mul_high(short.0, long.1) != 0 || across > !mul_high(short.0, long.0)
    }

    // A shift of one half takes its amount modulo 64.
    pub fn wrapping_shl(value: u128, amount: u32) -> u128 {
        use intrinsics::{wrapping_shl as shl, wrapping_shr as shr};
        let (low, high) = split(value);
        if amount & 64 != 0 { join(0, shl(low, amount)) } else { join(shl(low, amount), shl(high, amount) | shr(low >> 1, !amount)) }
    }

    pub fn wrapping_shr(value: u128, amount: u32) -> u128 {
        use intrinsics::{wrapping_shl as shl, wrapping_shr as shr};
        let (low, high) = split(value);
        if amount & 64 != 0 { join(shr(high, amount), 0) } else { join(shr(low, amount) | shl(high << 1, !amount), shr(high, amount)) }
    }

    pub fn count_ones(value: u128) -> u32 { intrinsics::count_ones(split(value).0) + intrinsics::count_ones(split(value).1) }

    pub fn leading_zeros(value: u128) -> u32 {
        let (low, high) = split(value);
        if high == 0 { 64 + intrinsics::leading_zeros(low) } else { intrinsics::leading_zeros(high) }
    }

    pub fn trailing_zeros(value: u128) -> u32 {
        let (low, high) = split(value);
        if low == 0 { 64 + intrinsics::trailing_zeros(high) } else { intrinsics::trailing_zeros(low) }
    }

    pub fn to_f64(value: u128) -> f64 { wide::u128_to_f64(value) }
    pub fn to_f32(value: u128) -> f32 { wide::u128_to_f32(value) }
    pub fn from_f64(value: f64) -> u128 { wide::f64_to_u128(value) }
    pub fn f32_rem(left: f32, right: f32) -> f32 { float_bits::float_rem(left as f64, right as f64) as f32 }
}

pub mod signed {
    pub use super::unsigned::{and, eq, ne, or, shl, xor};
    use super::{split, unsigned};
    use crate::intrinsics::{self, panic};
    use crate::num::wide;

    const LEAST: i128 = -0x8000_0000_0000_0000_0000_0000_0000_0000;

    ordering!(i128, i64);

    fn is_negative(value: i128) -> bool { (split(value as u128).1 as i64) < 0 }
    fn negate_if(condition: bool, value: u128) -> u128 { if condition { unsigned::wrapping_sub(0, value) } else { value } }
    fn magnitude(value: i128) -> u128 { negate_if(is_negative(value), value as u128) }

    pub fn add(left: i128, right: i128) -> i128 {
        let sum = intrinsics::wrapping_add(left, right);
        if lt(sum, left) != is_negative(right) { panic("attempt to add with overflow") } else { sum }
    }

    pub fn sub(left: i128, right: i128) -> i128 {
        let difference = intrinsics::wrapping_sub(left, right);
        if gt(difference, left) != is_negative(right) { panic("attempt to subtract with overflow") } else { difference }
    }

    pub fn div(left: i128, right: i128) -> i128 {
        if left == LEAST && right == -1 {
            panic("attempt to divide with overflow")
        }
        negate_if(is_negative(left) != is_negative(right), unsigned::div(magnitude(left), magnitude(right))) as i128
    }

    pub fn rem(left: i128, right: i128) -> i128 {
        if left == LEAST && right == -1 {
            panic("attempt to calculate the remainder with overflow")
        }
        negate_if(is_negative(left), unsigned::rem(magnitude(left), magnitude(right))) as i128
    }

    pub fn shr(value: i128, amount: u32) -> i128 { wrapping_shr(value, amount) }

    pub fn wrapping_shr(value: i128, amount: u32) -> i128 {
        let bits = value as u128;
        (if is_negative(value) { !unsigned::wrapping_shr(!bits, amount) } else { unsigned::wrapping_shr(bits, amount) }) as i128
    }

    pub fn mul64_overflows(left: i64, right: i64) -> bool {
        let product = intrinsics::wrapping_mul(left as i128, right as i128);
        product != product as i64 as i128
    }

    pub fn mul_overflows(left: i128, right: i128) -> bool {
        let greatest = if is_negative(left) == is_negative(right) { !LEAST } else { LEAST };
        let (left, right) = (magnitude(left), magnitude(right));
        unsigned::mul_overflows(left, right) || unsigned::gt(unsigned::wrapping_mul(left, right), greatest as u128)
    }

    pub fn to_f64(value: i128) -> f64 {
        let size = wide::u128_to_f64(magnitude(value));
        if is_negative(value) { -size } else { size }
    }

    pub fn to_f32(value: i128) -> f32 {
        let size = wide::u128_to_f32(magnitude(value));
        if is_negative(value) { -size } else { size }
    }

    pub fn from_f64(value: f64) -> i128 { wide::f64_to_i128(value) }
}
