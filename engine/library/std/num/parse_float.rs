//! Decimal text to the nearest float.

use super::big::{Big, Natural};
use super::float_bits::{F32, F64, Format};
use crate::fmt;
use crate::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseFloatError {
    kind: FloatErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum FloatErrorKind {
    Empty,
    Invalid,
}

impl fmt::Display for ParseFloatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            FloatErrorKind::Empty => "cannot parse float from empty string",
            FloatErrorKind::Invalid => "invalid float literal",
        })
    }
}

impl crate::error::Error for ParseFloatError {}

/// Later digits can only break a tie.
const SIGNIFICANT_DIGITS: i64 = 770;

fn split_sign(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, text),
    }
}

fn parse_exponent(text: &[u8]) -> Option<i64> {
    let (is_negative, mut digits) = match text {
        [] => return Some(0),
        [b'e' | b'E', rest @ ..] => split_sign(rest),
        _ => return None,
    };
    let mut exponent = 0i64;
    while let [digit @ b'0'..=b'9', rest @ ..] = digits {
        if exponent < 1 << 40 {
            exponent = exponent * 10 + (*digit - b'0') as i64;
        }
        if let [] = rest {
            return Some(if is_negative { -exponent } else { exponent });
        }
        digits = rest;
    }
    None
}

fn parse_magnitude(mut text: &[u8], format: Format) -> Option<f64> {
    if text.eq_ignore_ascii_case(b"inf") || text.eq_ignore_ascii_case(b"infinity") {
        return Some(f64::INFINITY);
    }
    let (mut number, mut rough) = (Big::new(0), 0.0);
    let (mut significant, mut exponent) = (0i64, 0i64);
    let (mut has_digits, mut has_point, mut is_cut) = (false, false, false);
    while let [byte, rest @ ..] = text {
        match *byte {
            b'.' if !has_point => has_point = true,
            b'0'..=b'9' => {
                has_digits = true;
                exponent -= has_point as i64;
                if significant < SIGNIFICANT_DIGITS {
                    number.multiply_add(10, (*byte - b'0') as u32);
                    rough = rough * 10.0 + (*byte - b'0') as f64;
                    significant += !number.is_zero() as i64;
                } else {
                    exponent += 1;
                    is_cut |= *byte != b'0';
                }
            }
            _ => break,
        }
        text = rest;
    }
    exponent += if has_digits { parse_exponent(text)? } else { return None };
    Some(if significant == 0 || significant + exponent < -330 {
        0.0
    } else if significant + exponent > 310 {
        f64::INFINITY
    } else if significant * 10 <= format.fraction_bits as i64 * 3 && exponent.abs() <= 10 {
        // Both operands are exact, so the one operation rounds correctly.
        let power = f64::powi(10.0, exponent.abs() as i32);
        if exponent < 0 { rough / power } else { rough * power }
    } else {
        nearest(number, exponent as i32, is_cut, format)
    })
}

/// `numerator * 10^exponent`, by long division in steps of seven bits.
fn nearest(mut numerator: Big, exponent: i32, is_cut: bool, format: Format) -> f64 {
    let mut denominator = Big::new(1);
    numerator.multiply_power(10, exponent);
    denominator.multiply_power(10, -exponent);
    let twos = numerator.bit_len() - denominator.bit_len();
    numerator.multiply_power(2, -twos);
    denominator.multiply_power(2, twos);
    let (mut quotient, mut steps) = (0u64, 0);
    while steps < 10 {
        steps += 1;
        quotient = quotient << 7 | numerator.divide(&denominator) as u64;
        numerator.multiply_add(1 << 7, 0);
    }
    format.round(quotient | (is_cut || !numerator.is_zero()) as u64, twos - 63)
}

macro_rules! from_str {
    ($($type:ident $format:ident)*) => {$(
        impl FromStr for $type {
            type Err = ParseFloatError;

            fn from_str(text: &str) -> Result<$type, ParseFloatError> {
                let (is_negative, rest) = split_sign(text.as_bytes());
                let magnitude = match parse_magnitude(rest, $format) {
                    Some(magnitude) => magnitude as $type,
                    None if rest.eq_ignore_ascii_case(b"nan") => $type::NAN,
                    None if text.len() == 0 => return Err(ParseFloatError { kind: FloatErrorKind::Empty }),
                    None => return Err(ParseFloatError { kind: FloatErrorKind::Invalid }),
                };
                Ok(if is_negative { -magnitude } else { magnitude })
            }
        }
    )*};
}

from_str!(f32 F32 f64 F64);
