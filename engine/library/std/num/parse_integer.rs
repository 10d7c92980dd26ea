//! Text to integers.

use super::integer::Integer;
use crate::fmt;
use crate::intrinsics::{mul_overflows, wrapping_add, wrapping_mul, wrapping_sub};
use crate::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseIntError {
    pub(super) kind: IntErrorKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IntErrorKind {
    Empty,
    InvalidDigit,
    PosOverflow,
    NegOverflow,
    Zero,
}

impl ParseIntError {
    pub const fn kind(&self) -> &IntErrorKind { &self.kind }
}

impl fmt::Display for ParseIntError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            IntErrorKind::Empty => "cannot parse integer from empty string",
            IntErrorKind::InvalidDigit => "invalid digit found in string",
            IntErrorKind::PosOverflow => "number too large to fit in target type",
            IntErrorKind::NegOverflow => "number too small to fit in target type",
            IntErrorKind::Zero => "number would be zero for non-zero type",
        })
    }
}

impl crate::error::Error for ParseIntError {}

const fn parse<T: Integer>(text: &str, radix: u32) -> Result<T, ParseIntError> {
    let (is_negative, mut digits) = match text.as_bytes() {
        [] => return Err(ParseIntError { kind: IntErrorKind::Empty }),
        [b'+', rest @ ..] if text.len() > 1 => (false, rest),
        [b'-', rest @ ..] if text.len() > 1 && T::LEAST < T::small(0) => (true, rest),
        all => (false, all),
    };
    let (mut value, base) = (T::small(0), T::small(radix as u8));
    while let [byte, rest @ ..] = digits {
        let Some(digit) = (*byte as char).to_digit(radix) else {
            return Err(ParseIntError { kind: IntErrorKind::InvalidDigit });
        };
        let (shifted, digit) = (wrapping_mul(value, base), T::small(digit as u8));
        let next = if is_negative { wrapping_sub(shifted, digit) } else { wrapping_add(shifted, digit) };
        if mul_overflows(value, base) || if is_negative { shifted < next } else { next < shifted } {
            let kind = if is_negative { IntErrorKind::NegOverflow } else { IntErrorKind::PosOverflow };
            return Err(ParseIntError { kind });
        }
        value = next;
        digits = rest;
    }
    Ok(value)
}

const fn valid_radix(radix: u32) -> u32 {
    if radix < 2 || radix > 36 {
        panic!("from_ascii_radix: radix must lie in the range `[2, 36]` - found {radix}")
    }
    radix
}

macro_rules! parsing {
    ($($type:ty),*) => {$(
        impl $type {
            pub const fn from_str_radix(text: &str, radix: u32) -> Result<Self, ParseIntError> {
                parse(text, valid_radix(radix))
            }
        }

        impl FromStr for $type {
            type Err = ParseIntError;
            fn from_str(text: &str) -> Result<Self, ParseIntError> { parse(text, 10) }
        }
    )*};
}

for_integers!(parsing);
