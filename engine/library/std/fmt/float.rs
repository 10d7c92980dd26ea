//! Formatting of floats. Digits come from exact arithmetic, as in Steele and White's Dragon4 (1990).

use super::{Alignment, Debug, Display, Formatter, LowerExp, Result, UpperExp};
use crate::intrinsics;
use crate::num::big::{Big, Natural};
use crate::num::float_bits::{F32, F64, Format, magnitude_exponent};

/// The number `0.digits * 10^point`. No float has more than 767 significant digits.
pub(super) struct Digits {
    digits: [u8; 776],
    len: i32,
    point: i32,
}

/// Where the digits of a float stop.
#[derive(Clone, Copy)]
enum Cutoff {
    Shortest,
    Decimals(i32),
    Significant(i32),
}

impl Digits {
    fn zero() -> Digits { Digits { digits: intrinsics::uninit(), len: 0, point: 1 } }
    fn at(&self, index: i32) -> u8 { if index >= 0 && index < self.len { self.digits[index as usize] } else { 0 } }

    fn push(&mut self, digit: u8) {
        self.digits[self.len as usize] = digit;
        self.len += 1;
    }

    pub(super) fn of_integer(mut value: u128) -> Digits {
        let mut digits = Digits::zero();
        let mut place = value.checked_ilog10().unwrap_or(0);
        digits.point += place as i32;
        while value != 0 {
            let unit = 10u128.pow(place);
            digits.push((value / unit) as u8);
            value %= unit;
            place = place.saturating_sub(1);
        }
        digits
    }

    fn of_float(value: f64, format: Format, cutoff: Cutoff) -> Digits {
        // Here the unit stays below 2^59, so ten times as much still fits a word.
        if value >= 0.125 && value < 9e15 {
            Digits::by_dividing::<i64>(value, format, cutoff)
        } else {
            Digits::by_dividing::<Big>(value, format, cutoff)
        }
    }

    fn by_dividing<N: Natural>(value: f64, format: Format, cutoff: Cutoff) -> Digits {
        let mut digits = Digits::zero();
        if value == 0.0 {
            return digits;
        }
        // The value is `rest / unit`. Any number that is less than `below` under the value, or less than `above` over
        // it, parses back to the value.
        let (mantissa, exponent) = format.split(value);
        let margin = matches!(cutoff, Cutoff::Shortest) as u64;
        let (mut rest, mut unit) = (N::new(mantissa << 2), N::new(4));
        let is_power_of_two = mantissa == 1 << format.fraction_bits;
        let (mut below, mut above) = (N::new(margin << !is_power_of_two as u32), N::new(margin << 1));
        let inclusive = (mantissa & margin == 0) as i64;
        digits.point = (magnitude_exponent(value) * 78913 >> 18) + 1;
        let multiply = |rest: &mut N, below: &mut N, above: &mut N, base: u32, exponent: i32| {
            rest.multiply_power(base, exponent);
            below.multiply_power(base, exponent);
            above.multiply_power(base, exponent);
        };
        multiply(&mut rest, &mut below, &mut above, 2, exponent);
        multiply(&mut rest, &mut below, &mut above, 10, -digits.point);
        unit.multiply_power(2, -exponent);
        unit.multiply_power(10, digits.point);
        if rest.compare_sum(&above, &unit) + inclusive > 0 {
            unit.multiply_add(10, 0);
            digits.point += 1;
        }
        let wanted = match cutoff {
            Cutoff::Shortest => 17,
            Cutoff::Decimals(count) => digits.point + count,
            Cutoff::Significant(count) => count,
        };
        let nothing = N::new(0);
        while !rest.is_zero() && digits.len <= wanted {
            rest.multiply_add(10, 0);
            let digit = rest.divide(&unit) as u8;
            if margin != 0 {
                below.multiply_add(10, 0);
                above.multiply_add(10, 0);
                let may_stop = rest.compare_sum(&nothing, &below) - inclusive < 0;
                let may_round_up = rest.compare_sum(&above, &unit) + inclusive > 0;
                if may_stop || may_round_up {
                    digits.push(digit + (may_round_up && (!may_stop || rest.compare_sum(&rest, &unit) >= 0)) as u8);
                    return digits;
                }
            }
            digits.push(digit);
        }
        digits.push(!rest.is_zero() as u8);
        digits.round_to(wanted);
        digits
    }

    /// Keeps that many digits, with ties to even.
    pub(super) fn round_to(&mut self, count: i32) {
        let mut tips_a_tie = self.at(count - 1) & 1 == 1;
        while self.len > count + 1 {
            tips_a_tie |= self.at(self.len - 1) != 0;
            self.len -= 1;
        }
        let rounds_up = self.at(count) + tips_a_tie as u8 > 5;
        while self.len > count || rounds_up && self.at(self.len - 1) == 9 {
            self.len -= 1;
        }
        if rounds_up && self.len == 0 {
            self.push(1);
            self.point += 1;
        } else if rounds_up {
            self.digits[self.len as usize - 1] += 1;
        }
    }

    /// Writes the digits with the point after `point` of them, and then perhaps an exponent after a marker.
    fn write(&self, sign: &str, point: i32, decimals: i32, marker: Option<char>, f: &mut Formatter<'_>) -> Result {
        let mut index = if point > 0 { 0 } else { point - 1 };
        let exponent = self.point - 1;
        let mut len = sign.len() as i32 + point - index + decimals + (decimals > 0) as i32;
        if let Some(_) = marker {
            len += 2 + (exponent < 0) as i32 + (exponent.abs() > 9) as i32 + (exponent.abs() > 99) as i32;
        }
        let (before, after) = f.margins(len as usize, Alignment::Right);
        let zeros = f.sign_aware_zero_pad();
        attempt!(f.repeat(f.options.fill, if zeros { 0 } else { before }));
        attempt!(f.write_str(sign));
        attempt!(f.repeat('0', if zeros { before + after } else { 0 }));
        let (mut text, mut filled): ([u8; 32], usize) = (intrinsics::uninit(), 0);
        while index < point + decimals {
            text[filled] = b'.';
            filled += (index == point) as usize;
            text[filled] = b'0' + self.at(index);
            (filled, index) = (filled + 1, index + 1);
            if filled > 30 || index == point + decimals {
                attempt!(f.write_raw(&text as *const [u8; 32] as *const u8, filled));
                filled = 0;
            }
        }
        if let Some(marker) = marker {
            attempt!(f.repeat(marker, 1));
            attempt!(write!(f, "{exponent}"));
        }
        f.repeat(f.options.fill, if zeros { 0 } else { after })
    }
}

pub(super) fn write_exponential(sign: &str, digits: &Digits, marker: char, f: &mut Formatter<'_>) -> Result {
    let decimals = match f.options.precision {
        Some(precision) => precision as i32,
        None => if digits.len > 0 { digits.len - 1 } else { 0 },
    };
    digits.write(sign, 1, decimals, Some(marker), f)
}

#[derive(Clone, Copy)]
enum Style {
    Display,
    Debug,
    Exponential(char),
}

fn write_float(value: f64, format: Format, style: Style, f: &mut Formatter<'_>) -> Result {
    if value != value {
        return f.pad_number("", "", "NaN");
    }
    let sign = if intrinsics::copysign(1.0, value) < 0.0 { "-" } else if f.sign_plus() { "+" } else { "" };
    let size = intrinsics::float_abs(value);
    if size > f64::MAX {
        return f.pad_number(sign, "", "inf");
    }
    let least_plain = if format.fraction_bits == 23 { 1e-4f32 as f64 } else { 1e-4 };
    let (cutoff, marker) = match (style, f.options.precision) {
        (Style::Exponential(marker), Some(precision)) => (Cutoff::Significant(precision as i32 + 1), Some(marker)),
        (Style::Exponential(marker), None) => (Cutoff::Shortest, Some(marker)),
        (_, Some(precision)) => (Cutoff::Decimals(precision as i32), None),
        (Style::Debug, None) if size >= 1e16 || size != 0.0 && size < least_plain => (Cutoff::Shortest, Some('e')),
        (_, None) => (Cutoff::Shortest, None),
    };
    let digits = Digits::of_float(size, format, cutoff);
    let decimals = match (marker, cutoff) {
        (Some(marker), _) => return write_exponential(sign, &digits, marker, f),
        (None, Cutoff::Decimals(count)) => count,
        (None, _) if digits.len > digits.point => digits.len - digits.point,
        (None, _) => matches!(style, Style::Debug) as i32,
    };
    digits.write(sign, digits.point, decimals, None, f)
}

macro_rules! styles {
    ($($trait:ident $style:expr,)*) => {$(
        impl $trait for f32 {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result { write_float(*self as f64, F32, $style, f) }
        }

        impl $trait for f64 {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result { write_float(*self, F64, $style, f) }
        }
    )*};
}

styles! {
    Display Style::Display,
    Debug Style::Debug,
    LowerExp Style::Exponential('e'),
    UpperExp Style::Exponential('E'),
}
