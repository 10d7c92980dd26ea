//! `From` and `TryFrom` between numbers.

use super::NonZero;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromIntError(pub(super) ());

error_text!(TryFromIntError, "out of range integral type conversion attempted");

impl From<crate::convert::Infallible> for TryFromIntError {
    fn from(never: crate::convert::Infallible) -> Self { match never {} }
}

/// `From` between the `NonZero` forms too.
macro_rules! widening {
    ($($source:ident: $($target:ident)*;)*) => {$(
        lossless!($source: $($target)*;);

        $(impl From<NonZero<$source>> for NonZero<$target> {
            fn from(value: NonZero<$source>) -> Self { NonZero(value.0 as $target) }
        })*
    )*};
}

macro_rules! lossless {
    ($($source:ident: $($target:ident)*;)*) => {$($(
        impl From<$source> for $target {
            fn from(value: $source) -> Self { value as Self }
        }
    )*)*};
}

widening! {
    i8: i16 i32 i64 i128 isize;
    i16: i32 i64 i128 isize;
    i32: i64 i128;
    i64: i128;
    u8: i16 i32 i64 i128 u16 u32 u64 u128 isize usize;
    u16: i32 i64 i128 u32 u64 u128 usize;
    u32: i64 i128 u64 u128;
    u64: i128 u128;
}

lossless! {
    i8: f32 f64;
    u8: f32 f64;
    i16: f32 f64;
    u16: f32 f64;
    i32: f64;
    u32: f64;
    f32: f64;
    bool: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize;
    char: u32 u64 u128;
}

impl From<bool> for f32 {
    fn from(value: bool) -> f32 { value as u8 as f32 }
}

impl From<bool> for f64 {
    fn from(value: bool) -> f64 { value as u8 as f64 }
}

fn converted<T>(value: T, fits: bool) -> Result<T, TryFromIntError> {
    if fits { Ok(value) } else { Err(TryFromIntError(())) }
}

macro_rules! fallible {
    ($($source:ident: $($target:ident)*;)*) => {$($(
        impl TryFrom<$source> for $target {
            type Error = TryFromIntError;

            fn try_from(value: $source) -> Result<Self, TryFromIntError> {
                let cast = value as Self;
                converted(cast, cast as $source == value && (cast < 0) == (value < 0))
            }
        }

        impl TryFrom<NonZero<$source>> for NonZero<$target> {
            type Error = TryFromIntError;
            fn try_from(value: NonZero<$source>) -> Result<Self, TryFromIntError> { value.narrowed() }
        }
    )*)*};
}

fallible! {
    i8: u8 u16 u32 u64 u128 usize;
    i16: i8 u8 u16 u32 u64 u128 usize;
    i32: i8 i16 u8 u16 u32 u64 u128 isize usize;
    i64: i8 i16 i32 u8 u16 u32 u64 u128 isize usize;
    i128: i8 i16 i32 i64 u8 u16 u32 u64 u128 isize usize;
    u8: i8;
    u16: i8 i16 u8 isize;
    u32: i8 i16 i32 u8 u16 isize usize;
    u64: i8 i16 i32 i64 u8 u16 u32 isize usize;
    u128: i8 i16 i32 i64 i128 u8 u16 u32 u64 isize usize;
    isize: i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 usize;
    usize: i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 isize;
}

macro_rules! zero_or_one {
    ($($source:ty),*) => {$(
        impl TryFrom<$source> for bool {
            type Error = TryFromIntError;
            fn try_from(value: $source) -> Result<bool, TryFromIntError> { converted(value == 1, value >> 1 == 0) }
        }
    )*};
}

zero_or_one!(i8, i16, i32, i64, i128, u8, u16, u32, u64, u128);
