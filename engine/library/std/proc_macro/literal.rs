//! A literal is the text that spells it.

use super::Span;
use crate::ffi::CStr;
use crate::fmt;

#[derive(Clone)]
pub struct Literal {
    pub(super) text: &'static str,
    pub(super) span: Span,
}

macro_rules! integers {
    ($($int:ident $suffixed:ident $unsuffixed:ident,)*) => {$(
        pub fn $suffixed(n: $int) -> Literal { Literal::of(n.to_string() + stringify!($int)) }
        pub fn $unsuffixed(n: $int) -> Literal { Literal::of(n.to_string()) }
    )*};
}

macro_rules! floats {
    ($($float:ident $suffixed:ident $unsuffixed:ident,)*) => {$(
        pub fn $suffixed(n: $float) -> Literal {
            assert!(n.is_finite(), "Invalid float literal {n}");
            Literal::of(n.to_string() + stringify!($float))
        }

        pub fn $unsuffixed(n: $float) -> Literal {
            assert!(n.is_finite(), "Invalid float literal {n}");
            let digits = n.to_string();
            Literal::of(if digits.contains('.') { digits } else { digits + ".0" })
        }
    )*};
}

fn push_escaped(text: &mut String, character: char, quote: char) {
    match character {
        '\'' | '"' if character != quote => text.push(character),
        _ => text.extend(character.escape_debug()),
    }
}

fn push_escaped_byte(text: &mut String, byte: u8, quote: char) {
    match byte {
        0 | b'\'' | b'"' => push_escaped(text, byte as char, quote),
        _ => text.extend(byte.escape_ascii().map(char::from)),
    }
}

impl Literal {
    fn of(text: String) -> Literal { Literal { text: text.leak(), span: Span::call_site() } }

    fn quoted(prefix: &str, quote: char, fill: impl FnOnce(&mut String)) -> Literal {
        let mut text = String::from(prefix);
        text.push(quote);
        fill(&mut text);
        text.push(quote);
        Literal::of(text)
    }

    integers! {
        u8 u8_suffixed u8_unsuffixed, u16 u16_suffixed u16_unsuffixed, u32 u32_suffixed u32_unsuffixed,
        u64 u64_suffixed u64_unsuffixed, u128 u128_suffixed u128_unsuffixed, usize usize_suffixed usize_unsuffixed,
        i8 i8_suffixed i8_unsuffixed, i16 i16_suffixed i16_unsuffixed, i32 i32_suffixed i32_unsuffixed,
        i64 i64_suffixed i64_unsuffixed, i128 i128_suffixed i128_unsuffixed, isize isize_suffixed isize_unsuffixed,
    }

    floats! { f32 f32_suffixed f32_unsuffixed, f64 f64_suffixed f64_unsuffixed, }

    pub fn string(string: &str) -> Literal {
        Literal::quoted("", '"', |text| string.chars().for_each(|character| push_escaped(text, character, '"')))
    }

    pub fn character(ch: char) -> Literal { Literal::quoted("", '\'', |text| push_escaped(text, ch, '\'')) }

    pub fn byte_character(byte: u8) -> Literal {
        Literal::quoted("b", '\'', |text| push_escaped_byte(text, byte, '\''))
    }

    pub fn byte_string(bytes: &[u8]) -> Literal {
        Literal::quoted("b", '"', |text| bytes.iter().for_each(|&byte| push_escaped_byte(text, byte, '"')))
    }

    pub fn c_string(string: &CStr) -> Literal {
        Literal::quoted("c", '"', |text| match string.to_str() {
            Ok(valid) => valid.chars().for_each(|character| push_escaped(text, character, '"')),
            Err(_) => string.to_bytes().iter().for_each(|&byte| push_escaped_byte(text, byte, '"')),
        })
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str(self.text) }
}

impl fmt::Debug for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Literal").field("symbol", &self.text).field("span", &self.span).finish()
    }
}
