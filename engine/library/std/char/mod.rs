//! The methods of `char`.

mod convert;
pub(crate) mod short_text;
mod unicode;

pub use self::convert::{CharTryFromError, ParseCharError, TryFromCharError};
pub use self::convert::{DecodeUtf16, DecodeUtf16Error, decode_utf16};
pub use self::short_text::{EscapeDebug, EscapeDefault, EscapeUnicode, ToLowercase, ToUppercase};

use self::short_text::ShortText;
use self::unicode::{contains, map_case};
use crate::intrinsics::{self, transmute};
use crate::unicode_tables as tables;

pub const MAX: char = '\u{10ffff}';
pub const REPLACEMENT_CHARACTER: char = '\u{fffd}';
pub const UNICODE_VERSION: (u8, u8, u8) = tables::VERSION;

pub const fn from_u32(code: u32) -> Option<char> {
    if code > 0x10ffff || code >> 11 == 0x1b { None } else { Some(transmute::<u32, char>(code)) }
}

pub const unsafe fn from_u32_unchecked(code: u32) -> char {
    require!(from_u32(code).is_some(), "the number given to `from_u32_unchecked` is no character");
    transmute(code)
}

pub const fn from_digit(digit: u32, radix: u32) -> Option<char> {
    if radix > 36 {
        intrinsics::panic("from_digit: radix is too high (maximum 36)")
    }
    if digit >= radix { None } else { Some((digit as u8 + if digit < 10 { b'0' } else { b'a' - 10 }) as char) }
}

const fn buffer_too_small(method: &str, character: char, needed: usize, len: usize) -> ! {
    panic!("{method}: need {needed} bytes to encode U+{:04X} but buffer has just {len}", character as u32)
}

impl char {
    pub const MIN: char = '\0';
    pub const MAX: char = MAX;
    pub const MAX_LEN_UTF8: usize = 4;
    pub const MAX_LEN_UTF16: usize = 2;
    pub const REPLACEMENT_CHARACTER: char = REPLACEMENT_CHARACTER;
    pub const UNICODE_VERSION: (u8, u8, u8) = tables::VERSION;

    pub const fn from_u32(code: u32) -> Option<char> { from_u32(code) }
    pub const unsafe fn from_u32_unchecked(code: u32) -> char { from_u32_unchecked(code) }
    pub const fn from_digit(digit: u32, radix: u32) -> Option<char> { from_digit(digit, radix) }
    pub fn decode_utf16<I: IntoIterator<Item = u16>>(units: I) -> DecodeUtf16<I::IntoIter> { decode_utf16(units) }
    pub const fn is_digit(self, radix: u32) -> bool { self.to_digit(radix).is_some() }

    pub const fn to_digit(self, radix: u32) -> Option<u32> {
        if radix < 2 || radix > 36 {
            intrinsics::panic("to_digit: invalid radix -- radix must be in the range 2 to 36 inclusive")
        }
        let digit = match self {
            '0'..='9' => self as u32 - '0' as u32,
            'a'..='z' | 'A'..='Z' => (self as u32 & 31) + 9,
            _ => return None,
        };
        if digit < radix { Some(digit) } else { None }
    }

    pub const fn len_utf8(self) -> usize {
        if self < '\u{80}' { 1 } else if self < '\u{800}' { 2 } else if self < '\u{10000}' { 3 } else { 4 }
    }

    pub const fn len_utf16(self) -> usize { if self < '\u{10000}' { 1 } else { 2 } }

    /// The UTF-8 bytes as they lie in memory, and how many there are.
    pub(crate) const fn utf8_word(self) -> (u32, usize) {
        let code = self as u32;
        if code < 0x80 {
            return (code, 1);
        }
        let spread = code >> 18 | code >> 4 & 0x3f00 | code << 10 & 0x3f_0000 | code << 24 & 0x3f00_0000;
        if code < 0x800 {
            (spread >> 16 | 0x80c0, 2)
        } else if code < 0x10000 {
            (spread >> 8 | 0x80_80e0, 3)
        } else {
            (spread | 0x8080_80f0, 4)
        }
    }

    /// The character that starts at the address in valid UTF-8, and its length.
    pub(crate) const fn decode_utf8(start: *const u8) -> (char, usize) {
        if *start < 0x80 {
            return (*start as char, 1);
        }
        let len = intrinsics::leading_zeros(!*start) as usize;
        let (mut code, mut index) = (*start as u32 & 0x7f >> len, 1);
        while index < len {
            code = code << 6 | *intrinsics::offset(start, index) as u32 & 0x3f;
            index += 1;
        }
        (transmute::<u32, char>(code), len)
    }

    pub const fn encode_utf8(self, buffer: &mut [u8]) -> &mut str {
        let (word, len) = self.utf8_word();
        if buffer.len() < len {
            buffer_too_small("encode_utf8", self, len, buffer.len())
        }
        let start = buffer as *mut [u8] as *mut u8;
        intrinsics::copy(&word as *const u32 as *const u8, start, len);
        &mut *(intrinsics::slice_from_parts::<u8>(start, len) as *mut str)
    }

    pub const fn encode_utf16(self, buffer: &mut [u16]) -> &mut [u16] {
        let (code, len) = (self as u32, self.len_utf16());
        if buffer.len() < len {
            buffer_too_small("encode_utf16", self, len, buffer.len())
        }
        buffer[0] = code as u16;
        if len == 2 {
            buffer[0] = 0xd800 | ((code - 0x10000) >> 10) as u16;
            buffer[1] = 0xdc00 | code as u16 & 0x3ff;
        }
        buffer.split_at_mut(len).0
    }

    pub fn is_alphabetic(self) -> bool {
        if self < '\u{80}' { matches!(self, 'a'..='z' | 'A'..='Z') } else { contains(tables::ALPHABETIC, self) }
    }

    pub const fn is_lowercase(self) -> bool {
        if self < '\u{80}' { matches!(self, 'a'..='z') } else { contains(tables::LOWERCASE, self) }
    }

    pub const fn is_uppercase(self) -> bool {
        if self < '\u{80}' { matches!(self, 'A'..='Z') } else { contains(tables::UPPERCASE, self) }
    }

    pub const fn is_whitespace(self) -> bool {
        if self < '\u{80}' { matches!(self, ' ' | '\t'..='\r') } else { contains(tables::WHITESPACE, self) }
    }

    pub fn is_numeric(self) -> bool {
        if self < '\u{80}' { matches!(self, '0'..='9') } else { contains(tables::NUMERIC, self) }
    }

    pub fn is_alphanumeric(self) -> bool { self.is_alphabetic() || self.is_numeric() }
    pub fn is_control(self) -> bool { matches!(self, '\0'..='\x1f' | '\x7f'..='\u{9f}') }
    pub(crate) fn is_case_ignorable(self) -> bool { contains(tables::CASE_IGNORABLE, self) }

    /// The last test finds the title-case letters.
    pub(crate) fn is_cased(self) -> bool {
        self.is_lowercase() || self.is_uppercase() || self.to_lowercase().next() != Some(self)
    }

    pub fn to_lowercase(self) -> ToLowercase {
        if self.is_ascii() {
            return ToLowercase(ShortText::of(self.to_ascii_lowercase()));
        }
        ToLowercase(map_case(tables::LOWER_RUNS, tables::LOWER_EXPANSIONS, self))
    }

    pub fn to_uppercase(self) -> ToUppercase {
        if self.is_ascii() {
            return ToUppercase(ShortText::of(self.to_ascii_uppercase()));
        }
        ToUppercase(map_case(tables::UPPER_RUNS, tables::UPPER_EXPANSIONS, self))
    }

    pub fn escape_unicode(self) -> EscapeUnicode { EscapeUnicode(self.unicode_escape()) }
    pub fn escape_debug(self) -> EscapeDebug { self.escape_debug_with(true, true, true) }

    pub fn escape_default(self) -> EscapeDefault {
        EscapeDefault(match self {
            '\0' => self.unicode_escape(),
            ' '..='~' if !matches!(self, '\\' | '\'' | '"') => ShortText::of(self),
            _ => self.escaped(),
        })
    }

    pub(crate) fn escape_debug_with(self, marks: bool, single_quote: bool, double_quote: bool) -> EscapeDebug {
        let is_spared = !marks && contains(tables::GRAPHEME_EXTEND, self);
        let is_kept = is_spared || !self.needs_debug_escape(single_quote, double_quote);
        EscapeDebug(if is_kept { ShortText::of(self) } else { self.escaped() })
    }

    pub(crate) fn needs_debug_escape(self, single_quote: bool, double_quote: bool) -> bool {
        match self {
            '\'' => single_quote,
            '"' => double_quote,
            ' '..='~' => self == '\\',
            _ => !contains(tables::SHOWN, self),
        }
    }

    /// The shortest escape that a Rust literal could use, other than `\x`.
    pub(crate) fn escaped(self) -> ShortText {
        let mut text = ShortText::of('\\');
        text.push(match self {
            '\0' => '0',
            '\t' => 't',
            '\n' => 'n',
            '\r' => 'r',
            '\\' | '\'' | '"' => self,
            _ => return self.unicode_escape(),
        });
        text
    }

    fn unicode_escape(self) -> ShortText {
        let mut text = ShortText::of('\\');
        text.push('u');
        text.push('{');
        text.push_hex(self as u32, 8 - (intrinsics::leading_zeros(self as u32 | 1) >> 2));
        text.push('}');
        text
    }
}
