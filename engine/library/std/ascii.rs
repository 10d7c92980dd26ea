//! The ASCII methods of `u8` and `char`, and the escaping of bytes.

use crate::char::short_text::ShortText;
use crate::fmt;
use crate::iter::FusedIterator;

macro_rules! ascii_methods {
    ($($type:ident)*) => {$(
        impl $type {
            pub const fn is_ascii(&self) -> bool { (*self as u32) < 0x80 }
            pub const fn is_ascii_uppercase(&self) -> bool { matches!(*self as char, 'A'..='Z') }
            pub const fn is_ascii_lowercase(&self) -> bool { matches!(*self as char, 'a'..='z') }
            pub const fn is_ascii_alphabetic(&self) -> bool { matches!(*self as char, 'a'..='z' | 'A'..='Z') }
            pub const fn is_ascii_digit(&self) -> bool { matches!(*self as char, '0'..='9') }

            pub const fn is_ascii_alphanumeric(&self) -> bool {
                matches!(*self as char, 'a'..='z' | 'A'..='Z' | '0'..='9')
            }

            pub const fn is_ascii_hexdigit(&self) -> bool { matches!(*self as char, '0'..='9' | 'a'..='f' | 'A'..='F') }
            pub const fn is_ascii_graphic(&self) -> bool { matches!(*self as char, '!'..='~') }

            pub const fn is_ascii_punctuation(&self) -> bool {
                self.is_ascii_graphic() && !self.is_ascii_alphanumeric()
            }

            pub const fn is_ascii_whitespace(&self) -> bool {
                matches!(*self as char, ' ' | '\t' | '\n' | '\x0c' | '\r')
            }

            pub const fn is_ascii_control(&self) -> bool { matches!(*self as char, '\0'..='\x1f' | '\x7f') }

            pub const fn to_ascii_uppercase(&self) -> $type {
                if self.is_ascii_lowercase() { (*self as u8 ^ 0x20) as $type } else { *self }
            }

            pub const fn to_ascii_lowercase(&self) -> $type {
                if self.is_ascii_uppercase() { (*self as u8 ^ 0x20) as $type } else { *self }
            }

            pub const fn make_ascii_uppercase(&mut self) { *self = self.to_ascii_uppercase() }
            pub const fn make_ascii_lowercase(&mut self) { *self = self.to_ascii_lowercase() }

            pub const fn eq_ignore_ascii_case(&self, other: &$type) -> bool {
                self.to_ascii_lowercase() == other.to_ascii_lowercase()
            }
        }
    )*};
}

ascii_methods!(u8 char);

impl u8 {
    pub fn escape_ascii(self) -> EscapeDefault { escape_default(self) }
}

#[derive(Clone, Debug)]
pub struct EscapeDefault(ShortText);

pub fn escape_default(byte: u8) -> EscapeDefault {
    EscapeDefault(match byte {
        b'\t' | b'\n' | b'\r' | b'\\' | b'\'' | b'"' => (byte as char).escaped(),
        b' '..=b'~' => ShortText::of(byte as char),
        _ => {
            let mut text = ShortText::of('\\');
            text.push('x');
            text.push_hex(byte as u32, 2);
            text
        }
    })
}

impl Iterator for EscapeDefault {
    type Item = u8;
    fn next(&mut self) -> Option<u8> { Some(self.0.pop_front()? as u8) }
    fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
}

impl DoubleEndedIterator for EscapeDefault {
    fn next_back(&mut self) -> Option<u8> { Some(self.0.pop_back()? as u8) }
}

impl ExactSizeIterator for EscapeDefault {}
impl FusedIterator for EscapeDefault {}

impl fmt::Display for EscapeDefault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str(self.0.as_str()) }
}

pub trait AsciiExt {
    type Owned;
    fn is_ascii(&self) -> bool;
    fn to_ascii_uppercase(&self) -> Self::Owned;
    fn to_ascii_lowercase(&self) -> Self::Owned;
    fn eq_ignore_ascii_case(&self, other: &Self) -> bool;
    fn make_ascii_uppercase(&mut self);
    fn make_ascii_lowercase(&mut self);
}

macro_rules! by_own_methods {
    ($($type:ty => $owned:ty),*) => {$(
        impl AsciiExt for $type {
            type Owned = $owned;
            fn is_ascii(&self) -> bool { <$type>::is_ascii(self) }
            fn to_ascii_uppercase(&self) -> $owned { <$type>::to_ascii_uppercase(self) }
            fn to_ascii_lowercase(&self) -> $owned { <$type>::to_ascii_lowercase(self) }
            fn eq_ignore_ascii_case(&self, other: &Self) -> bool { <$type>::eq_ignore_ascii_case(self, other) }
            fn make_ascii_uppercase(&mut self) { <$type>::make_ascii_uppercase(self) }
            fn make_ascii_lowercase(&mut self) { <$type>::make_ascii_lowercase(self) }
        }
    )*};
}

by_own_methods!(u8 => u8, char => char, [u8] => Vec<u8>, str => String);
