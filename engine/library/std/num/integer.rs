//! The methods of the integer types. Each body exists twelve times, so anything with a loop is shared.

use crate::intrinsics::{self, mul_overflows, wrapping_add, wrapping_mul, wrapping_shl, wrapping_shr, wrapping_sub};
use crate::ops::{BitAnd, BitOr, BitXor, Div, Not, Rem};

/// What generic code needs of an integer type, beyond the intrinsics.
#[internal]
pub trait Integer:
    Copy + Ord + Div<Output = Self> + Rem<Output = Self> + Not<Output = Self>
    + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    const LEAST: Self;
    const GREATEST: Self;
    fn small(value: u8) -> Self;
    fn truncated(value: f64) -> Self;
    /// With its bytes in reverse order, and the bits in each too if asked.
    fn in_reverse(self, bits_too: bool) -> Self;
}

const ADD: &str = "attempt to add with overflow";
const SUBTRACT: &str = "attempt to subtract with overflow";
const MULTIPLY: &str = "attempt to multiply with overflow";
const NEGATE: &str = "attempt to negate with overflow";

const fn checked<T: Copy>(outcome: (T, bool)) -> Option<T> { if outcome.1 { None } else { Some(outcome.0) } }

const fn strict<T: Copy>(outcome: (T, bool), message: &str) -> T {
    if outcome.1 { intrinsics::panic(message) } else { outcome.0 }
}

const fn promised<T: Copy>(outcome: (T, bool)) -> T {
    require!(!outcome.1, "unchecked arithmetic overflows");
    outcome.0
}

const fn saturated<T: Integer>(outcome: (T, bool), downwards: bool) -> T {
    if !outcome.1 { outcome.0 } else if downwards { T::LEAST } else { T::GREATEST }
}

pub(super) const fn power<T: Copy>(mut base: T, mut exponent: u32, mut product: T) -> (T, bool) {
    let mut overflowed = false;
    loop {
        if exponent & 1 == 1 {
            overflowed |= mul_overflows(product, base);
            product = wrapping_mul(product, base);
        }
        exponent >>= 1;
        if exponent == 0 {
            return (product, overflowed);
        }
        overflowed |= mul_overflows(base, base);
        base = wrapping_mul(base, base);
    }
}

const fn logarithm<T: Integer>(mut value: T, base: T) -> Option<u32> {
    if value < T::small(1) || base < T::small(2) {
        return None;
    }
    let mut count = 0;
    while value >= base {
        value = value / base;
        count += 1;
    }
    Some(count)
}

const fn expect_logarithm(logarithm: Option<u32>, base_is_valid: bool) -> u32 {
    if !base_is_valid {
        intrinsics::panic("base of integer logarithm must be at least 2")
    }
    logarithm.or_panic("argument of integer logarithm must be positive")
}

/// Newton's iteration, falling from a power of two above the root.
const fn square_root<T: Integer>(value: T, bits: u32) -> T {
    if value < T::small(2) {
        return value;
    }
    let mut root = wrapping_shl(T::small(1), (bits - intrinsics::leading_zeros(value) + 1) / 2);
    loop {
        let next = wrapping_shr(wrapping_add(root, value / root), 1);
        if next >= root {
            return root;
        }
        root = next;
    }
}

/// Swaps each group of bits that the mask has with the group above it.
const fn swap_groups(word: u64, mask: u64, bits: u32) -> u64 { wrapping_shl(word & mask, bits) | wrapping_shr(word, bits) & mask }

/// Reverses the order of the bytes, and of the bits in each if asked.
const fn reversed(mut word: u64, bits_too: bool) -> u64 {
    if bits_too {
        word = swap_groups(swap_groups(word, 0x5555_5555_5555_5555, 1), 0x3333_3333_3333_3333, 2);
        word = swap_groups(word, 0x0f0f_0f0f_0f0f_0f0f, 4);
    }
    word = swap_groups(swap_groups(word, 0x00ff_00ff_00ff_00ff, 8), 0x0000_ffff_0000_ffff, 16);
    wrapping_shl(word, 32) | wrapping_shr(word, 32)
}

const fn reversed_wide(value: u128, bits_too: bool) -> u128 {
    wrapping_shl(reversed(value as u64, bits_too) as u128, 64) | reversed(wrapping_shr(value, 64) as u64, bits_too) as u128
}

macro_rules! common_methods {
    ($type:ident $unsigned:ident $bits:literal $bytes:literal $min:literal $max:literal) => {
        impl Integer for $type {
            fn truncated(value: f64) -> Self { value as Self }
            const LEAST: $type = $min;
            const GREATEST: $type = $max;
            fn small(value: u8) -> $type { value as $type }

            fn in_reverse(self, bits_too: bool) -> Self {
                if $bytes == 16 {
                    return reversed_wide(self as u128, bits_too) as Self;
                }
                wrapping_shr(reversed(self as u64, bits_too), wrapping_sub(0, 8 * $bytes)) as Self
            }
        }

        impl $type {
            pub const MIN: Self = $min;
            pub const MAX: Self = $max;
            pub const BITS: u32 = $bits;
            pub const fn min_value() -> Self { $min }
            pub const fn max_value() -> Self { $max }

            pub const fn count_ones(self) -> u32 { intrinsics::count_ones(self) }
            pub const fn count_zeros(self) -> u32 { intrinsics::count_ones(!self) }
            pub const fn leading_zeros(self) -> u32 { intrinsics::leading_zeros(self) }
            pub const fn trailing_zeros(self) -> u32 { intrinsics::trailing_zeros(self) }
            pub const fn leading_ones(self) -> u32 { intrinsics::leading_zeros(!self) }
            pub const fn trailing_ones(self) -> u32 { intrinsics::trailing_zeros(!self) }

            pub const fn rotate_left(self, n: u32) -> Self {
                wrapping_shl(self, n) | wrapping_shr(self as $unsigned, wrapping_sub(0, n)) as Self
            }

            pub const fn rotate_right(self, n: u32) -> Self { self.rotate_left(wrapping_sub(0, n)) }
            pub const fn swap_bytes(self) -> Self { self.in_reverse(false) }
            pub const fn reverse_bits(self) -> Self { self.in_reverse(true) }
            pub const fn from_be(value: Self) -> Self { value.in_reverse(false) }
            pub const fn from_le(value: Self) -> Self { value }
            pub const fn to_be(self) -> Self { self.in_reverse(false) }
            pub const fn to_le(self) -> Self { self }
            pub const fn to_be_bytes(self) -> [u8; $bytes] { self.swap_bytes().to_le_bytes() }
            pub const fn to_le_bytes(self) -> [u8; $bytes] { intrinsics::transmute(self) }
            pub const fn to_ne_bytes(self) -> [u8; $bytes] { intrinsics::transmute(self) }
            pub const fn from_be_bytes(bytes: [u8; $bytes]) -> Self { Self::from_le_bytes(bytes).swap_bytes() }
            pub const fn from_le_bytes(bytes: [u8; $bytes]) -> Self { intrinsics::transmute(bytes) }
            pub const fn from_ne_bytes(bytes: [u8; $bytes]) -> Self { intrinsics::transmute(bytes) }

            pub const fn overflowing_add(self, rhs: Self) -> (Self, bool) {
                let sum = wrapping_add(self, rhs);
                (sum, (sum < self) != (rhs < 0))
            }

            pub const fn overflowing_sub(self, rhs: Self) -> (Self, bool) {
                let difference = wrapping_sub(self, rhs);
                (difference, (difference > self) != (rhs < 0))
            }

            pub const fn overflowing_mul(self, rhs: Self) -> (Self, bool) {
                (wrapping_mul(self, rhs), mul_overflows(self, rhs))
            }

            pub const fn overflowing_div(self, rhs: Self) -> (Self, bool) {
                (self.wrapping_div(rhs), self.quotient_overflows(rhs))
            }

            pub const fn overflowing_rem(self, rhs: Self) -> (Self, bool) {
                (self.wrapping_rem(rhs), self.quotient_overflows(rhs))
            }

            pub const fn overflowing_div_euclid(self, rhs: Self) -> (Self, bool) {
                (self.wrapping_div_euclid(rhs), self.quotient_overflows(rhs))
            }

            pub const fn overflowing_rem_euclid(self, rhs: Self) -> (Self, bool) {
                (self.wrapping_rem_euclid(rhs), self.quotient_overflows(rhs))
            }

            pub const fn overflowing_neg(self) -> (Self, bool) { Self::overflowing_sub(0, self) }
            pub const fn overflowing_shl(self, rhs: u32) -> (Self, bool) { (wrapping_shl(self, rhs), rhs >= $bits) }
            pub const fn overflowing_shr(self, rhs: u32) -> (Self, bool) { (wrapping_shr(self, rhs), rhs >= $bits) }
            pub const fn overflowing_pow(self, exponent: u32) -> (Self, bool) { power(self, exponent, 1) }

            pub const fn wrapping_add(self, rhs: Self) -> Self { wrapping_add(self, rhs) }
            pub const fn wrapping_sub(self, rhs: Self) -> Self { wrapping_sub(self, rhs) }
            pub const fn wrapping_mul(self, rhs: Self) -> Self { wrapping_mul(self, rhs) }
            pub const fn wrapping_div(self, rhs: Self) -> Self { self / self.safe_divisor(rhs) }
            pub const fn wrapping_rem(self, rhs: Self) -> Self { self % self.safe_divisor(rhs) }
            pub const fn wrapping_div_euclid(self, rhs: Self) -> Self { self.div_euclid(self.safe_divisor(rhs)) }
            pub const fn wrapping_rem_euclid(self, rhs: Self) -> Self { self.rem_euclid(self.safe_divisor(rhs)) }
            pub const fn wrapping_neg(self) -> Self { wrapping_sub(0, self) }
            pub const fn wrapping_shl(self, rhs: u32) -> Self { wrapping_shl(self, rhs) }
            pub const fn wrapping_shr(self, rhs: u32) -> Self { wrapping_shr(self, rhs) }
            pub const fn wrapping_pow(self, exponent: u32) -> Self { power(self, exponent, 1).0 }

            pub const unsafe fn unchecked_add(self, rhs: Self) -> Self { promised(self.overflowing_add(rhs)) }
            pub const unsafe fn unchecked_sub(self, rhs: Self) -> Self { promised(self.overflowing_sub(rhs)) }
            pub const unsafe fn unchecked_mul(self, rhs: Self) -> Self { promised(self.overflowing_mul(rhs)) }
            pub const unsafe fn unchecked_shl(self, rhs: u32) -> Self { promised(self.overflowing_shl(rhs)) }
            pub const unsafe fn unchecked_shr(self, rhs: u32) -> Self { promised(self.overflowing_shr(rhs)) }
            pub const fn checked_add(self, rhs: Self) -> Option<Self> { checked(self.overflowing_add(rhs)) }
            pub const fn checked_sub(self, rhs: Self) -> Option<Self> { checked(self.overflowing_sub(rhs)) }
            pub const fn checked_mul(self, rhs: Self) -> Option<Self> { checked(self.overflowing_mul(rhs)) }

            pub const fn checked_div(self, rhs: Self) -> Option<Self> {
                if self.divides_by(rhs) { Some(self / rhs) } else { None }
            }

            pub const fn checked_rem(self, rhs: Self) -> Option<Self> {
                if self.divides_by(rhs) { Some(self % rhs) } else { None }
            }

            pub const fn checked_div_euclid(self, rhs: Self) -> Option<Self> {
                if self.divides_by(rhs) { Some(self.div_euclid(rhs)) } else { None }
            }

            pub const fn checked_rem_euclid(self, rhs: Self) -> Option<Self> {
                if self.divides_by(rhs) { Some(self.rem_euclid(rhs)) } else { None }
            }

            pub const fn checked_neg(self) -> Option<Self> { checked(self.overflowing_neg()) }
            pub const fn checked_shl(self, rhs: u32) -> Option<Self> { checked(self.overflowing_shl(rhs)) }
            pub const fn checked_shr(self, rhs: u32) -> Option<Self> { checked(self.overflowing_shr(rhs)) }
            pub const fn checked_pow(self, exponent: u32) -> Option<Self> { checked(power(self, exponent, 1)) }

            pub const fn strict_add(self, rhs: Self) -> Self { self + rhs }
            pub const fn strict_sub(self, rhs: Self) -> Self { self - rhs }
            pub const fn strict_mul(self, rhs: Self) -> Self { self * rhs }
            pub const fn strict_div(self, rhs: Self) -> Self { self / rhs }
            pub const fn strict_rem(self, rhs: Self) -> Self { self % rhs }
            pub const fn strict_div_euclid(self, rhs: Self) -> Self { self.div_euclid(rhs) }
            pub const fn strict_rem_euclid(self, rhs: Self) -> Self { self.rem_euclid(rhs) }
            pub const fn strict_neg(self) -> Self { strict(self.overflowing_neg(), NEGATE) }
            pub const fn strict_shl(self, rhs: u32) -> Self { self << rhs }
            pub const fn strict_shr(self, rhs: u32) -> Self { self >> rhs }
            pub const fn strict_pow(self, exponent: u32) -> Self { strict(power(self, exponent, 1), MULTIPLY) }

            pub const fn saturating_add(self, rhs: Self) -> Self { saturated(self.overflowing_add(rhs), rhs < 0) }
            pub const fn saturating_sub(self, rhs: Self) -> Self { saturated(self.overflowing_sub(rhs), rhs > 0) }

            pub const fn saturating_mul(self, rhs: Self) -> Self {
                saturated(self.overflowing_mul(rhs), (self ^ rhs) < 0)
            }

            pub const fn saturating_div(self, rhs: Self) -> Self { saturated(self.overflowing_div(rhs), false) }

            pub const fn saturating_pow(self, exponent: u32) -> Self {
                saturated(power(self, exponent, 1), self < 0 && exponent & 1 == 1)
            }

            pub const fn unbounded_shl(self, rhs: u32) -> Self { if rhs < $bits { self << rhs } else { 0 } }

            pub const fn unbounded_shr(self, rhs: u32) -> Self {
                if rhs < $bits { self >> rhs } else if self < 0 { !0 } else { 0 }
            }

            pub const fn pow(self, exponent: u32) -> Self {
                let (product, overflowed) = power(self, exponent, 1);
                if overflowed {
                    // This panics only in a build that checks for overflow.
                    let _ = Self::MAX * 2;
                }
                product
            }

            pub const fn abs_diff(self, other: Self) -> $unsigned {
                (if self < other { wrapping_sub(other, self) } else { wrapping_sub(self, other) }) as $unsigned
            }

            pub const fn checked_ilog(self, base: Self) -> Option<u32> { logarithm(self, base) }

            pub const fn checked_ilog2(self) -> Option<u32> {
                if self > 0 { Some($bits - 1 - self.leading_zeros()) } else { None }
            }

            pub const fn checked_ilog10(self) -> Option<u32> { logarithm(self, 10) }
            pub const fn ilog(self, base: Self) -> u32 { expect_logarithm(logarithm(self, base), base > 1) }
            pub const fn ilog2(self) -> u32 { expect_logarithm(self.checked_ilog2(), true) }
            pub const fn ilog10(self) -> u32 { self.ilog(10) }

            const fn quotient_overflows(self, rhs: Self) -> bool { rhs < 0 && rhs == !0 && self == $min }
            const fn divides_by(self, rhs: Self) -> bool { rhs != 0 && !self.quotient_overflows(rhs) }
            const fn safe_divisor(self, rhs: Self) -> Self { if self.quotient_overflows(rhs) { 1 } else { rhs } }
        }
    };
}

/// Addition and subtraction of the type with the other signedness.
macro_rules! mixed_methods {
    ($other:ident: $($plain:ident $overflowing:ident $wrapping:ident $checked:ident
        $strict:ident $saturating:ident $message:ident $down:tt,)*) => {$(
        pub const fn $overflowing(self, rhs: $other) -> (Self, bool) {
            let (result, overflowed) = self.$plain(rhs as Self);
            (result, overflowed != (rhs < 0 || (rhs as Self) < 0))
        }

        pub const fn $wrapping(self, rhs: $other) -> Self { self.$overflowing(rhs).0 }
        pub const fn $checked(self, rhs: $other) -> Option<Self> { checked(self.$overflowing(rhs)) }
        pub const fn $strict(self, rhs: $other) -> Self { strict(self.$overflowing(rhs), $message) }
        pub const fn $saturating(self, rhs: $other) -> Self { saturated(self.$overflowing(rhs), rhs $down 0) }
    )*};
}

macro_rules! integer_pairs {
    ($($signed:ident $unsigned:ident $bits:literal $bytes:literal $min:literal,
        $signed_max:literal $unsigned_max:literal;)*) => {$(
        common_methods!($signed $unsigned $bits $bytes $min $signed_max);
        common_methods!($unsigned $unsigned $bits $bytes 0 $unsigned_max);

        impl $signed {
            pub const unsafe fn unchecked_neg(self) -> Self { promised(self.overflowing_neg()) }
            mixed_methods! {
                $unsigned:
                overflowing_add overflowing_add_unsigned wrapping_add_unsigned
                    checked_add_unsigned strict_add_unsigned saturating_add_unsigned ADD <,
                overflowing_sub overflowing_sub_unsigned wrapping_sub_unsigned
                    checked_sub_unsigned strict_sub_unsigned saturating_sub_unsigned SUBTRACT >,
            }

            pub const fn cast_unsigned(self) -> $unsigned { self as $unsigned }
            pub const fn abs(self) -> Self { if self < 0 { -self } else { self } }
            pub const fn strict_abs(self) -> Self { strict(self.overflowing_abs(), NEGATE) }
            pub const fn wrapping_abs(self) -> Self { if self < 0 { wrapping_sub(0, self) } else { self } }
            pub const fn overflowing_abs(self) -> (Self, bool) { (self.wrapping_abs(), self == $min) }
            pub const fn checked_abs(self) -> Option<Self> { checked(self.overflowing_abs()) }
            pub const fn saturating_abs(self) -> Self { saturated(self.overflowing_abs(), false) }
            pub const fn unsigned_abs(self) -> $unsigned { self.wrapping_abs() as $unsigned }
            pub const fn saturating_neg(self) -> Self { Self::saturating_sub(0, self) }
            pub const fn signum(self) -> Self { (self > 0) as Self - (self < 0) as Self }
            pub const fn is_positive(self) -> bool { self > 0 }
            pub const fn is_negative(self) -> bool { self < 0 }

            pub const fn checked_isqrt(self) -> Option<Self> {
                if self < 0 { None } else { Some(square_root(self, $bits)) }
            }

            pub const fn isqrt(self) -> Self {
                self.checked_isqrt().or_panic("argument of integer square root cannot be negative")
            }

            pub const fn div_euclid(self, rhs: Self) -> Self {
                self / rhs - if self % rhs < 0 { rhs.signum() } else { 0 }
            }

            pub const fn rem_euclid(self, rhs: Self) -> Self {
                let remainder = self % rhs;
                if remainder < 0 { wrapping_add(remainder, rhs.wrapping_abs()) } else { remainder }
            }

            pub const fn midpoint(self, rhs: Self) -> Self {
                let floor = (self & rhs) + ((self ^ rhs) >> 1);
                if floor < 0 { floor + ((self ^ rhs) & 1) } else { floor }
            }
        }

        impl $unsigned {
            mixed_methods! {
                $signed:
                overflowing_add overflowing_add_signed wrapping_add_signed
                    checked_add_signed strict_add_signed saturating_add_signed ADD <,
                overflowing_sub overflowing_sub_signed wrapping_sub_signed
                    checked_sub_signed strict_sub_signed saturating_sub_signed SUBTRACT >,
            }

            pub const fn cast_signed(self) -> $signed { self as $signed }
            pub const fn isqrt(self) -> Self { square_root(self, $bits) }
            pub const fn div_euclid(self, rhs: Self) -> Self { self / rhs }
            pub const fn rem_euclid(self, rhs: Self) -> Self { self % rhs }
            pub const fn div_ceil(self, rhs: Self) -> Self { self / rhs + (self % rhs != 0) as Self }
            pub const fn midpoint(self, rhs: Self) -> Self { (self & rhs) + ((self ^ rhs) >> 1) }
            pub const fn is_multiple_of(self, rhs: Self) -> bool { if rhs == 0 { self == 0 } else { self % rhs == 0 } }
            pub const fn next_multiple_of(self, rhs: Self) -> Self { self + (rhs - self % rhs) % rhs }

            pub const fn checked_next_multiple_of(self, rhs: Self) -> Option<Self> {
                if rhs == 0 { None } else { self.checked_add((rhs - self % rhs) % rhs) }
            }

            pub const fn is_power_of_two(self) -> bool { intrinsics::count_ones(self) == 1 }
            pub const fn next_power_of_two(self) -> Self { self.checked_next_power_of_two().or_panic(ADD) }

            pub const fn checked_next_power_of_two(self) -> Option<Self> {
                Self::checked_shl(1, $bits - self.saturating_sub(1).leading_zeros())
            }

            pub const fn checked_signed_diff(self, rhs: Self) -> Option<$signed> {
                let difference = wrapping_sub(self, rhs) as $signed;
                checked((difference, (self < rhs) != (difference < 0)))
            }

            pub fn carrying_add(self, rhs: Self, carry: bool) -> (Self, bool) {
                let sum = wrapping_add(wrapping_add(self, rhs), carry as Self);
                (sum, sum < self || carry && sum == self)
            }

            pub fn borrowing_sub(self, rhs: Self, borrow: bool) -> (Self, bool) {
                (wrapping_sub(wrapping_sub(self, rhs), borrow as Self), self < rhs || borrow && self == rhs)
            }

            pub fn carrying_mul(self, rhs: Self, carry: Self) -> (Self, Self) {
                self.carrying_mul_add(rhs, carry, 0)
            }

            pub fn carrying_mul_add(self, rhs: Self, carry: Self, addend: Self) -> (Self, Self) {
                let (low, high) = super::wide::full_product(self as u128, rhs as u128, carry as u128, addend as u128);
                (low as Self, (high | low.unbounded_shr($bits)) as Self)
            }
        }
    )*};
}

integer_pairs! {
    i8 u8 8 1 -0x80, 0x7f 0xff;
    i16 u16 16 2 -0x8000, 0x7fff 0xffff;
    i32 u32 32 4 -0x8000_0000, 0x7fff_ffff 0xffff_ffff;
    i64 u64 64 8 -0x8000_0000_0000_0000, 0x7fff_ffff_ffff_ffff 0xffff_ffff_ffff_ffff;
    isize usize 64 8 -0x8000_0000_0000_0000, 0x7fff_ffff_ffff_ffff 0xffff_ffff_ffff_ffff;
    i128 u128 128 16 -0x8000_0000_0000_0000_0000_0000_0000_0000,
        0x7fff_ffff_ffff_ffff_ffff_ffff_ffff_ffff 0xffff_ffff_ffff_ffff_ffff_ffff_ffff_ffff;
}
