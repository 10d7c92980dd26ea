//! Formatting of integers and addresses. All but the 128-bit types share one routine.

use super::float::{Digits, write_exponential};
use super::formatter::{ALTERNATE, DEBUG_LOWER_HEX, DEBUG_UPPER_HEX, ZERO_PAD};
use super::{Binary, Debug, Display, Formatter, LowerExp, LowerHex, Octal, Pointer, Result, UpperExp, UpperHex};
use crate::intrinsics;

#[derive(Clone, Copy)]
enum Style {
    Decimal,
    Debug,
    Binary,
    Octal,
    LowerHex,
    UpperHex,
}

impl Style {
    /// The radix, the prefix for `#`, and the digit after 9.
    fn notation(self, flags: u8) -> (u8, &'static str, u8) {
        match self {
            Style::Binary => (2, "0b", b'a'),
            Style::Octal => (8, "0o", b'a'),
            Style::LowerHex => (16, "0x", b'a'),
            Style::UpperHex => (16, "0x", b'A'),
            Style::Debug if flags & DEBUG_LOWER_HEX != 0 => (16, "0x", b'a'),
            Style::Debug if flags & DEBUG_UPPER_HEX != 0 => (16, "0x", b'A'),
            Style::Decimal | Style::Debug => (10, "", b'a'),
        }
    }
}

/// The ASCII digits of a number below 10,000, with the first digit in the lowest byte. Both pairs of digits are split
/// at once, each in its half of the word.
fn four_digits(number: u32) -> u32 {
    use crate::intrinsics::{wrapping_mul, wrapping_sub};
    let hundreds = wrapping_mul(number, 5243) >> 19;
    let pairs = hundreds | wrapping_sub(number, wrapping_mul(hundreds, 100)) << 16;
    let tens = wrapping_mul(pairs, 103) >> 10 & 0x000f_000f;
    tens | wrapping_sub(pairs, wrapping_mul(tens, 10)) << 8 | 0x3030_3030
}

macro_rules! writer {
    ($name:ident $wide:ident $bits:literal) => {
        /// `value` is sign-extended from `bytes` bytes.
        fn $name(mut value: $wide, bytes: usize, mut is_negative: bool, style: Style, f: &mut Formatter<'_>) -> Result {
            let (radix, prefix, ten) = style.notation(f.options.flags);
            if radix != 10 {
                let unused = intrinsics::wrapping_sub($bits, (bytes as u32) << 3);
                value = intrinsics::wrapping_shr(intrinsics::wrapping_shl(value, unused), unused);
                is_negative = false;
            } else if is_negative {
                value = intrinsics::wrapping_sub(0, value);
            }
            let mut buffer: [u8; $bits] = intrinsics::uninit();
            let end = intrinsics::offset(&mut buffer as *mut [u8; $bits] as *const u8, $bits);
            let mut start = end;
            while radix == 10 && value >= 1000 {
                let rest = value / 10_000;
                start = intrinsics::offset::<u8>(start, !3);
                *(start as *mut u32) = four_digits(intrinsics::wrapping_sub(value as u32, intrinsics::wrapping_mul(rest as u32, 10_000)));
                value = rest;
            }
            while value != 0 || start as usize == end as usize {
                // Neither case needs the processor to divide.
                let rest = if radix == 10 { value / 10 } else { intrinsics::wrapping_shr(value, intrinsics::trailing_zeros(radix)) };
                let digit = intrinsics::wrapping_sub(value as u8, intrinsics::wrapping_mul(rest as u8, radix));
                value = rest;
                start = intrinsics::offset::<u8>(start, !0);
                let zero = if digit < 10 { b'0' } else { intrinsics::wrapping_sub(ten, 10) };
                *start = intrinsics::wrapping_add(zero, digit);
            }
            let len = intrinsics::wrapping_sub(end as usize, start as usize);
            f.pad_integral(!is_negative, prefix, &*(intrinsics::slice_from_parts::<u8>(start, len) as *const str))
        }
    };
}

writer!(write_u64 u64 64);
writer!(write_u128 u128 128);

fn write_integer_exponential(value: u128, is_negative: bool, marker: char, f: &mut Formatter<'_>) -> Result {
    let mut digits = Digits::of_integer(if is_negative { value.wrapping_neg() } else { value });
    if let Some(precision) = f.precision() {
        digits.round_to(precision as i32 + 1);
    }
    write_exponential(if is_negative { "-" } else if f.sign_plus() { "+" } else { "" }, &digits, marker, f)
}

macro_rules! styles {
    ($type:ident $writer:ident $wide:ident: $($trait:ident $style:ident)*) => {$(
        impl $trait for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                $writer(*self as $wide, intrinsics::size_of::<$type>(), *self < 0, Style::$style, f)
            }
        }
    )*};
}

macro_rules! formats {
    ($writer:ident $wide:ident: $($type:ident)*) => {$(
        styles!($type $writer $wide: Display Decimal Debug Debug Binary Binary Octal Octal);
        styles!($type $writer $wide: LowerHex LowerHex UpperHex UpperHex);

        impl LowerExp for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_integer_exponential(*self as u128, *self < 0, 'e', f)
            }
        }

        impl UpperExp for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                write_integer_exponential(*self as u128, *self < 0, 'E', f)
            }
        }
    )*};
}

formats!(write_u64 u64: i8 i16 i32 i64 isize u8 u16 u32 u64 usize);
formats!(write_u128 u128: i128 u128);

fn write_address(address: usize, f: &mut Formatter<'_>) -> Result {
    let mut options = f.options;
    if f.alternate() {
        options.flags |= ZERO_PAD;
        options.width = options.width.or(Some(18));
    }
    options.flags |= ALTERNATE;
    write_u64(address as u64, 8, false, Style::LowerHex, &mut Formatter { sink: &mut *f.sink, options })
}

macro_rules! addresses {
    ($($trait:ident $type:ty,)*) => {$(
        impl<T: ?Sized> $trait for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result { write_address(crate::ptr::address::<T>(&**self), f) }
        }
    )*};
}

addresses!(Pointer &T, Pointer &mut T, Pointer *const T, Pointer *mut T, Debug *const T, Debug *mut T,);
