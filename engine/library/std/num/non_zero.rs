//! Integers that are known not to be zero.

use super::integer::Integer;
use super::{IntErrorKind, ParseIntError, TryFromIntError};
use crate::fmt;
use crate::intrinsics;
use crate::ops::{BitOr, Div, DivAssign, Neg, Rem, RemAssign};
use crate::str::FromStr;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_null]
pub struct NonZero<T>(pub(super) T);

format_as_field!(NonZero: Debug Display Binary Octal LowerHex UpperHex LowerExp UpperExp);

impl<T: Integer> NonZero<T> {
    pub const BITS: u32 = 8 * intrinsics::size_of::<T>() as u32;
    pub const MAX: Self = NonZero(T::GREATEST);
    pub const fn new(value: T) -> Option<Self> { if value == T::small(0) { None } else { Some(NonZero(value)) } }
    pub const unsafe fn new_unchecked(value: T) -> Self {
        require!(value != T::small(0), "`NonZero::new_unchecked` is given zero");
        NonZero(value)
    }
    pub const fn get(self) -> T { self.0 }
    pub const fn leading_zeros(self) -> u32 { intrinsics::leading_zeros(self.0) }
    pub const fn trailing_zeros(self) -> u32 { intrinsics::trailing_zeros(self.0) }
    pub const fn count_ones(self) -> NonZero<u32> { NonZero(intrinsics::count_ones(self.0)) }

    pub(super) fn narrowed<U: TryFrom<T, Error = TryFromIntError>>(self) -> Result<NonZero<U>, TryFromIntError> {
        U::try_from(self.0).map(NonZero)
    }

    const fn wrap(value: Option<T>) -> Option<Self> {
        match value { Some(value) => Some(NonZero(value)), None => None }
    }
}

impl<T: Integer + FromStr<Err = ParseIntError>> FromStr for NonZero<T> {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        NonZero::new(T::from_str(text)?).ok_or(ParseIntError { kind: IntErrorKind::Zero })
    }
}

impl<T: Integer> BitOr for NonZero<T> {
    type Output = Self;
    fn bitor(self, rhs: Self) -> Self { NonZero(self.0 | rhs.0) }
}

impl<T: Integer + Neg<Output = T>> Neg for NonZero<T> {
    type Output = Self;
    fn neg(self) -> Self { NonZero(-self.0) }
}

impl<T: Integer + Neg<Output = T>> Neg for &NonZero<T> {
    type Output = NonZero<T>;
    fn neg(self) -> NonZero<T> { NonZero(-self.0) }
}

macro_rules! common {
    ($alias:ident $type:ident $min:expr) => {
        pub type $alias = NonZero<$type>;

        impl NonZero<$type> {
            pub const MIN: Self = NonZero($min);
            pub const fn checked_mul(self, rhs: Self) -> Option<Self> { Self::wrap(self.0.checked_mul(rhs.0)) }
            pub const fn saturating_mul(self, rhs: Self) -> Self { NonZero(self.0.saturating_mul(rhs.0)) }
            pub const fn checked_pow(self, exponent: u32) -> Option<Self> { Self::wrap(self.0.checked_pow(exponent)) }
            pub const fn saturating_pow(self, exponent: u32) -> Self { NonZero(self.0.saturating_pow(exponent)) }
        }

        impl From<NonZero<$type>> for $type {
            fn from(value: NonZero<$type>) -> $type { value.0 }
        }

        impl TryFrom<$type> for NonZero<$type> {
            type Error = TryFromIntError;
            fn try_from(value: $type) -> Result<Self, TryFromIntError> {
                NonZero::new(value).ok_or(TryFromIntError(()))
            }
        }
    };
}

macro_rules! pairs {
    ($($signed_alias:ident $signed:ident $unsigned_alias:ident $unsigned:ident,)*) => {$(
        common!($signed_alias $signed $signed::MIN);
        common!($unsigned_alias $unsigned 1);

        impl NonZero<$signed> {
            pub const fn abs(self) -> Self { NonZero(self.0.abs()) }
            pub const fn unsigned_abs(self) -> NonZero<$unsigned> { NonZero(self.0.unsigned_abs()) }
            pub const fn checked_abs(self) -> Option<Self> { Self::wrap(self.0.checked_abs()) }
            pub const fn overflowing_abs(self) -> (Self, bool) { (self.wrapping_abs(), self.0 == $signed::MIN) }
            pub const fn saturating_abs(self) -> Self { NonZero(self.0.saturating_abs()) }
            pub const fn wrapping_abs(self) -> Self { NonZero(self.0.wrapping_abs()) }
            pub const fn checked_neg(self) -> Option<Self> { Self::wrap(self.0.checked_neg()) }
            pub const fn overflowing_neg(self) -> (Self, bool) { (self.wrapping_neg(), self.0 == $signed::MIN) }
            pub const fn saturating_neg(self) -> Self { NonZero(self.0.saturating_neg()) }
            pub const fn wrapping_neg(self) -> Self { NonZero(self.0.wrapping_neg()) }
            pub const fn cast_unsigned(self) -> NonZero<$unsigned> { NonZero(self.0 as $unsigned) }
            pub const fn is_positive(self) -> bool { self.0 > 0 }
            pub const fn is_negative(self) -> bool { self.0 < 0 }
        }

        impl NonZero<$unsigned> {
            pub const fn checked_add(self, rhs: $unsigned) -> Option<Self> { Self::wrap(self.0.checked_add(rhs)) }
            pub const fn saturating_add(self, rhs: $unsigned) -> Self { NonZero(self.0.saturating_add(rhs)) }
            pub const fn cast_signed(self) -> NonZero<$signed> { NonZero(self.0 as $signed) }
            pub const fn midpoint(self, rhs: Self) -> Self { NonZero(self.0.midpoint(rhs.0)) }
            pub const fn checked_next_power_of_two(self) -> Option<Self> { Self::wrap(self.0.checked_next_power_of_two()) }
            pub const fn ilog2(self) -> u32 { self.0.ilog2() }
            pub const fn ilog10(self) -> u32 { self.0.ilog10() }
            pub const fn isqrt(self) -> Self { NonZero(self.0.isqrt()) }
            pub const fn div_ceil(self, rhs: Self) -> Self { NonZero(self.0.div_ceil(rhs.0)) }
            pub const fn is_power_of_two(self) -> bool { self.0.is_power_of_two() }
        }

        impl Div<NonZero<$unsigned>> for $unsigned {
            type Output = $unsigned;
            fn div(self, rhs: NonZero<$unsigned>) -> $unsigned { self / rhs.0 }
        }

        impl Rem<NonZero<$unsigned>> for $unsigned {
            type Output = $unsigned;
            fn rem(self, rhs: NonZero<$unsigned>) -> $unsigned { self % rhs.0 }
        }

        impl DivAssign<NonZero<$unsigned>> for $unsigned {
            fn div_assign(&mut self, rhs: NonZero<$unsigned>) { *self /= rhs.0 }
        }

        impl RemAssign<NonZero<$unsigned>> for $unsigned {
            fn rem_assign(&mut self, rhs: NonZero<$unsigned>) { *self %= rhs.0 }
        }
    )*};
}

pairs! {
    NonZeroI8 i8 NonZeroU8 u8,
    NonZeroI16 i16 NonZeroU16 u16,
    NonZeroI32 i32 NonZeroU32 u32,
    NonZeroI64 i64 NonZeroU64 u64,
    NonZeroI128 i128 NonZeroU128 u128,
    NonZeroIsize isize NonZeroUsize usize,
}
