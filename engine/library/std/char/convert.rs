//! Conversions to and from `char`.

use crate::error::Error;
use crate::fmt;
use crate::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CharTryFromError(());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryFromCharError(());

error_text!(CharTryFromError, "converted integer out of range for `char`");
error_text!(TryFromCharError, "unicode code point out of range");

impl From<u8> for char {
    fn from(byte: u8) -> char { byte as char }
}

impl TryFrom<u32> for char {
    type Error = CharTryFromError;
    fn try_from(code: u32) -> Result<char, CharTryFromError> { char::from_u32(code).ok_or(CharTryFromError(())) }
}

macro_rules! narrowing {
    ($($type:ident)*) => {$(
        impl TryFrom<char> for $type {
            type Error = TryFromCharError;

            fn try_from(character: char) -> Result<$type, TryFromCharError> {
                if character as $type as u32 == character as u32 {
                    Ok(character as $type)
                } else {
                    Err(TryFromCharError(()))
                }
            }
        }
    )*};
}

narrowing!(u8 u16 usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseCharError {
    kind: CharErrorKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum CharErrorKind {
    EmptyString,
    TooManyChars,
}

impl fmt::Display for ParseCharError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.kind {
            CharErrorKind::EmptyString => "cannot parse char from empty string",
            CharErrorKind::TooManyChars => "too many characters in string",
        })
    }
}

impl Error for ParseCharError {}

impl FromStr for char {
    type Err = ParseCharError;

    fn from_str(text: &str) -> Result<char, ParseCharError> {
        match text.chars().next() {
            Some(character) if character.len_utf8() == text.len() => Ok(character),
            Some(_) => Err(ParseCharError { kind: CharErrorKind::TooManyChars }),
            None => Err(ParseCharError { kind: CharErrorKind::EmptyString }),
        }
    }
}

#[derive(Clone, Debug)]
pub struct DecodeUtf16<I> {
    iter: I,
    /// The unit that turned out not to complete a pair.
    buf: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeUtf16Error {
    code: u16,
}

pub fn decode_utf16<I: IntoIterator<Item = u16>>(units: I) -> DecodeUtf16<I::IntoIter> {
    DecodeUtf16 { iter: units.into_iter(), buf: None }
}

impl<I: Iterator<Item = u16>> Iterator for DecodeUtf16<I> {
    type Item = Result<char, DecodeUtf16Error>;

    fn next(&mut self) -> Option<Result<char, DecodeUtf16Error>> {
        let first = match self.buf.take() { Some(unit) => unit, None => self.iter.next()? };
        let mut code = first as u32;
        if let 0xd800..=0xdbff = first {
            match self.iter.next() {
                Some(second @ 0xdc00..=0xdfff) => code = 0x10000 + ((code & 0x3ff) << 10 | second as u32 & 0x3ff),
                other => self.buf = other,
            }
        }
        Some(char::from_u32(code).ok_or(DecodeUtf16Error { code: first }))
    }
}

impl DecodeUtf16Error {
    pub fn unpaired_surrogate(&self) -> u16 { self.code }
}

impl fmt::Display for DecodeUtf16Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { write!(f, "unpaired surrogate found: {:x}", self.code) }
}

impl Error for DecodeUtf16Error {}
