//! `Wrapping` and `Saturating`: integers whose operators never overflow.

use super::integer::Integer;
use crate::fmt;
use crate::intrinsics::{self, mul_overflows, wrapping_add, wrapping_mul, wrapping_sub};
use crate::iter::{Product, Sum};
use crate::ops::*;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wrapping<T>(pub T);

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Saturating<T>(pub T);

fn is_negative<T: Integer>(value: T) -> bool { value < T::small(0) }
fn limit<T: Integer>(downwards: bool) -> T { if downwards { T::LEAST } else { T::GREATEST } }

fn quotient_overflows<T: Integer>(left: T, right: T) -> bool {
    left == T::LEAST && is_negative(right) && wrapping_add(right, T::small(1)) == T::small(0)
}

fn saturating_add<T: Integer>(left: T, right: T) -> T {
    let sum = wrapping_add(left, right);
    if (sum < left) == is_negative(right) { sum } else { limit(is_negative(right)) }
}

fn saturating_sub<T: Integer>(left: T, right: T) -> T {
    let difference = wrapping_sub(left, right);
    if (difference > left) == is_negative(right) { difference } else { limit(!is_negative(right)) }
}

fn saturating_mul<T: Integer>(left: T, right: T) -> T {
    if mul_overflows(left, right) { limit(is_negative(left) != is_negative(right)) } else { wrapping_mul(left, right) }
}

fn saturating_div<T: Integer>(left: T, right: T) -> T {
    if quotient_overflows(left, right) { T::GREATEST } else { left / right }
}

fn wrapping_div<T: Integer>(left: T, right: T) -> T {
    if quotient_overflows(left, right) { left } else { left / right }
}

fn wrapping_rem<T: Integer>(left: T, right: T) -> T {
    if quotient_overflows(left, right) { T::small(0) } else { left % right }
}

macro_rules! operators {
    ($wrapper:ident: $($trait:ident $method:ident $assign:ident $assign_method:ident $operation:path,)*) => {$(
        impl<T: Integer> $trait<$wrapper<T>> for $wrapper<T> {
            type Output = $wrapper<T>;
            fn $method(self, rhs: $wrapper<T>) -> $wrapper<T> { $wrapper($operation(self.0, rhs.0)) }
        }

        impl<T: Integer> $trait<&$wrapper<T>> for $wrapper<T> {
            type Output = $wrapper<T>;
            fn $method(self, rhs: &$wrapper<T>) -> $wrapper<T> { $wrapper($operation(self.0, rhs.0)) }
        }

        impl<T: Integer> $trait<$wrapper<T>> for &$wrapper<T> {
            type Output = $wrapper<T>;
            fn $method(self, rhs: $wrapper<T>) -> $wrapper<T> { $wrapper($operation(self.0, rhs.0)) }
        }

        impl<T: Integer> $trait<&$wrapper<T>> for &$wrapper<T> {
            type Output = $wrapper<T>;
            fn $method(self, rhs: &$wrapper<T>) -> $wrapper<T> { $wrapper($operation(self.0, rhs.0)) }
        }

        impl<T: Integer> $assign<$wrapper<T>> for $wrapper<T> {
            fn $assign_method(&mut self, rhs: $wrapper<T>) { self.0 = $operation(self.0, rhs.0) }
        }

        impl<T: Integer> $assign<&$wrapper<T>> for $wrapper<T> {
            fn $assign_method(&mut self, rhs: &$wrapper<T>) { self.0 = $operation(self.0, rhs.0) }
        }

        impl<T: Integer> $assign<T> for $wrapper<T> {
            fn $assign_method(&mut self, rhs: T) { self.0 = $operation(self.0, rhs) }
        }
    )*};
}

macro_rules! wrapper {
    ($wrapper:ident $add:ident $sub:ident $mul:ident $div:ident $rem:path) => {
        operators! {
            $wrapper:
            Add add AddAssign add_assign $add,
            Sub sub SubAssign sub_assign $sub,
            Mul mul MulAssign mul_assign $mul,
            Div div DivAssign div_assign $div,
            Rem rem RemAssign rem_assign $rem,
            BitAnd bitand BitAndAssign bitand_assign BitAnd::bitand,
            BitOr bitor BitOrAssign bitor_assign BitOr::bitor,
            BitXor bitxor BitXorAssign bitxor_assign BitXor::bitxor,
        }

        format_as_field!($wrapper: Debug Display Binary Octal LowerHex UpperHex);
        folds!($wrapper: Sum sum 0 $add, Product product 1 $mul,);

        impl<T: Integer> Not for $wrapper<T> {
            type Output = Self;
            fn not(self) -> Self { $wrapper(!self.0) }
        }

        impl<T: Integer> Neg for $wrapper<T> {
            type Output = Self;
            fn neg(self) -> Self { $wrapper($sub(T::small(0), self.0)) }
        }

        impl<T: Integer> Not for &$wrapper<T> {
            type Output = $wrapper<T>;
            fn not(self) -> $wrapper<T> { !*self }
        }

        impl<T: Integer> Neg for &$wrapper<T> {
            type Output = $wrapper<T>;
            fn neg(self) -> $wrapper<T> { -*self }
        }

        impl<T: Integer> $wrapper<T> {
            pub const fn reverse_bits(self) -> Self { $wrapper(self.0.in_reverse(true)) }
        }
    };
}

macro_rules! folds {
    ($wrapper:ident: $($trait:ident $method:ident $start:literal $operation:ident,)*) => {$(
        impl<T: Integer> $trait<$wrapper<T>> for $wrapper<T> {
            fn $method<I: Iterator<Item = $wrapper<T>>>(items: I) -> Self {
                $wrapper(items.fold(T::small($start), |total, item| $operation(total, item.0)))
            }
        }

        impl<'a, T: Integer> $trait<&'a $wrapper<T>> for $wrapper<T> {
            fn $method<I: Iterator<Item = &'a $wrapper<T>>>(items: I) -> Self { items.copied().$method() }
        }
    )*};
}

wrapper!(Wrapping wrapping_add wrapping_sub wrapping_mul wrapping_div wrapping_rem);
wrapper!(Saturating saturating_add saturating_sub saturating_mul saturating_div Rem::rem);

macro_rules! shifts {
    ($($trait:ident $method:ident $assign:ident $assign_method:ident $operation:ident,)*) => {$(
        impl<T: Integer> $trait<usize> for Wrapping<T> {
            type Output = Self;
            fn $method(self, rhs: usize) -> Self { Wrapping(intrinsics::$operation(self.0, rhs as u32)) }
        }

        impl<T: Integer> $trait<usize> for &Wrapping<T> {
            type Output = Wrapping<T>;
            fn $method(self, rhs: usize) -> Wrapping<T> { $trait::$method(*self, rhs) }
        }

        impl<T: Integer> $assign<usize> for Wrapping<T> {
            fn $assign_method(&mut self, rhs: usize) { self.0 = intrinsics::$operation(self.0, rhs as u32) }
        }
    )*};
}

shifts!(Shl shl ShlAssign shl_assign wrapping_shl, Shr shr ShrAssign shr_assign wrapping_shr,);

impl<T: Integer> Saturating<T> {
    pub const MIN: Self = Saturating(T::LEAST);
    pub const MAX: Self = Saturating(T::GREATEST);
    pub const BITS: u32 = 8 * intrinsics::size_of::<T>() as u32;
    pub const fn count_ones(self) -> u32 { intrinsics::count_ones(self.0) }
    pub const fn count_zeros(self) -> u32 { intrinsics::count_ones(!self.0) }
    pub const fn leading_zeros(self) -> u32 { intrinsics::leading_zeros(self.0) }
    pub const fn trailing_zeros(self) -> u32 { intrinsics::trailing_zeros(self.0) }

    pub const fn swap_bytes(self) -> Self { Saturating(self.0.in_reverse(false)) }
    pub const fn to_be(self) -> Self { self.swap_bytes() }
    pub const fn to_le(self) -> Self { self }
    pub const fn from_be(value: Self) -> Self { value.swap_bytes() }
    pub const fn from_le(value: Self) -> Self { value }

    pub const fn pow(self, exponent: u32) -> Self {
        let (power, overflowed) = super::integer::power(self.0, exponent, T::small(1));
        Saturating(if overflowed { limit(is_negative(self.0) && exponent & 1 == 1) } else { power })
    }
}

macro_rules! rotations {
    ($($type:ty),*) => {$(
        impl Saturating<$type> {
            pub const fn rotate_left(self, bits: u32) -> Self { Saturating(self.0.rotate_left(bits)) }
            pub const fn rotate_right(self, bits: u32) -> Self { Saturating(self.0.rotate_right(bits)) }
        }
    )*};
}

for_integers!(rotations);

macro_rules! by_signedness {
    ($($signed:ident $unsigned:ident,)*) => {$(
        impl Saturating<$signed> {
            pub const fn abs(self) -> Self { Saturating(self.0.saturating_abs()) }
            pub const fn signum(self) -> Self { Saturating(self.0.signum()) }
            pub const fn is_positive(self) -> bool { self.0 > 0 }
            pub const fn is_negative(self) -> bool { self.0 < 0 }
        }

        impl Saturating<$unsigned> {
            pub const fn is_power_of_two(self) -> bool { self.0.is_power_of_two() }
        }
    )*};
}

by_signedness!(i8 u8, i16 u16, i32 u32, i64 u64, i128 u128, isize usize,);
