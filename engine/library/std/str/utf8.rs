//! Checking that bytes are UTF-8, by table 3-7 of the Unicode standard.

use super::from_valid;
use crate::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utf8Error {
    valid_up_to: usize,
    error_len: Option<u8>,
}

impl Utf8Error {
    pub const fn valid_up_to(&self) -> usize { self.valid_up_to }
    pub const fn error_len(&self) -> Option<usize> {
        match self.error_len { Some(len) => Some(len as usize), None => None }
    }
}

impl Display for Utf8Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.error_len() {
            Some(len) => write!(f, "invalid utf-8 sequence of {} bytes from index {}", len, self.valid_up_to),
            None => write!(f, "incomplete utf-8 byte sequence from index {}", self.valid_up_to),
        }
    }
}

impl crate::error::Error for Utf8Error {}

/// The length of the blocks of eight ASCII bytes at the start.
const fn ascii_blocks(bytes: &[u8]) -> usize {
    let mut rest = bytes;
    while let [a, b, c, d, e, f, g, h, tail @ ..] = rest && *a | *b | *c | *d | *e | *f | *g | *h < 0x80 {
        rest = tail;
    }
    bytes.len() - rest.len()
}

pub const fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    let mut start = 0usize;
    while start < bytes.len() {
        if bytes[start] < 0x80 {
            start += 1 + ascii_blocks(crate::slice::part(bytes, start + 1, bytes.len()));
            continue;
        }
        // Only the second byte of a sequence has a range that depends on the first.
        let (width, mut least, mut greatest): (usize, u8, u8) = match bytes[start] {
            0xC2..=0xDF => (2, 0x80, 0xBF),
            0xE0 => (3, 0xA0, 0xBF),
            0xED => (3, 0x80, 0x9F),
            0xE1..=0xEF => (3, 0x80, 0xBF),
            0xF0 => (4, 0x90, 0xBF),
            0xF1..=0xF3 => (4, 0x80, 0xBF),
            0xF4 => (4, 0x80, 0x8F),
            _ => return Err(Utf8Error { valid_up_to: start, error_len: Some(1) }),
        };
        let mut seen = 1usize;
        while seen < width {
            if start + seen == bytes.len() {
                return Err(Utf8Error { valid_up_to: start, error_len: None });
            }
            let byte = bytes[start + seen];
            if byte < least || byte > greatest {
                return Err(Utf8Error { valid_up_to: start, error_len: Some(seen as u8) });
            }
            least = 0x80;
            greatest = 0xBF;
            seen += 1;
        }
        start += width;
    }
    Ok(from_valid(bytes))
}

pub const fn from_utf8_mut(bytes: &mut [u8]) -> Result<&mut str, Utf8Error> {
    match from_utf8(bytes) { Ok(_) => Ok(from_valid(bytes)), Err(error) => Err(error) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utf8Chunk<'a> {
    valid: &'a str,
    invalid: &'a [u8],
}

impl<'a> Utf8Chunk<'a> {
    pub fn valid(&self) -> &'a str { self.valid }
    pub fn invalid(&self) -> &'a [u8] { self.invalid }
}

#[derive(Clone, Debug)]
pub struct Utf8Chunks<'a> {
    source: &'a [u8],
}

impl<'a> Iterator for Utf8Chunks<'a> {
    type Item = Utf8Chunk<'a>;
    fn next(&mut self) -> Option<Utf8Chunk<'a>> {
        if self.source.is_empty() {
            return None;
        }
        let (valid_len, invalid_len) = match from_utf8(self.source) {
            Ok(text) => (text.len(), None),
            Err(error) => (error.valid_up_to, error.error_len()),
        };
        let (valid, rest) = self.source.split_at(valid_len);
        let (invalid, rest) = rest.split_at(invalid_len.unwrap_or(rest.len()));
        self.source = rest;
        Some(Utf8Chunk { valid: from_valid(valid), invalid })
    }
}

impl crate::iter::FusedIterator for Utf8Chunks<'_> {}

impl [u8] {
    pub fn utf8_chunks(&self) -> Utf8Chunks<'_> { Utf8Chunks { source: self } }
}
