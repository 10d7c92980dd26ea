//! Iterators over the characters and bytes of a string.

use crate::fmt::{self, Debug, Display, Formatter};
use crate::impls::{debug_opaque, wrap_iterator};
use crate::intrinsics::{count_ones, transmute, wrapping_add, wrapping_shl, wrapping_shr, wrapping_sub};
use crate::iter::{Copied, FlatMap, FusedIterator, Indexing};

/// The top bit of each byte of a word.
pub(super) const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

/// The character that starts at a boundary, and the offset after it. Hot loops take ASCII apart themselves.
pub(crate) fn decode(text: &str, start: usize) -> (char, usize) {
    let (lead, mut next) = (text.byte(start), wrapping_add(start, 1));
    if lead < 0x80 {
        return (lead as char, next);
    }
    let width: u32 = if lead < 0xE0 { 2 } else if lead < 0xF0 { 3 } else { 4 };
    let mut code = lead as u32 & wrapping_shr(0x7Fu32, width);
    let end = wrapping_add(start, width as usize);
    while next < end {
        code = wrapping_shl(code, 6) | (text.byte(next) & 0x3F) as u32;
        next = wrapping_add(next, 1);
    }
    (transmute(code), end)
}

/// The character that ends at a boundary, and the offset where it starts.
pub(crate) fn decode_before(text: &str, end: usize) -> (char, usize) {
    let mut start = wrapping_sub(end, 1);
    while text.byte(start) & 0xC0 == 0x80 {
        start = wrapping_sub(start, 1);
    }
    (decode(text, start).0, start)
}

#[derive(Clone)]
pub struct Chars<'a> {
    rest: &'a str,
}

impl<'a> Chars<'a> {
    pub fn as_str(&self) -> &'a str { self.rest }
}

impl Iterator for Chars<'_> {
    type Item = char;
    fn next(&mut self) -> Option<char> {
        if self.rest.is_empty() {
            return None;
        }
        let lead = self.rest.byte(0);
        let (character, end) = if lead < 0x80 { (lead as char, 1) } else { decode(self.rest, 0) };
        self.rest = self.rest.after(end);
        Some(character)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (wrapping_add(self.rest.len(), 3) / 4, Some(self.rest.len()))
    }
    fn count(self) -> usize {
        let (mut count, mut index) = (self.rest.len(), 0usize);
        while index < self.rest.len() {
            let continuations = if wrapping_add(index, 8) <= self.rest.len() {
                let word = self.rest.word(index);
                index = wrapping_add(index, 8);
                count_ones(word & !(word << 1) & HIGH_BITS) as usize
            } else {
                index = wrapping_add(index, 1);
                (self.rest.byte(wrapping_sub(index, 1)) & 0xC0 == 0x80) as usize
            };
            count = wrapping_sub(count, continuations);
        }
        count
    }
    fn last(mut self) -> Option<char> { self.next_back() }
}

impl DoubleEndedIterator for Chars<'_> {
    fn next_back(&mut self) -> Option<char> {
        if self.rest.is_empty() {
            return None;
        }
        let (character, start) = decode_before(self.rest, self.rest.len());
        self.rest = self.rest.part(0, start);
        Some(character)
    }
}

impl FusedIterator for Chars<'_> {}

impl Debug for Chars<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("Chars(")?;
        f.debug_list().entries(self.clone()).finish()?;
        f.write_str(")")
    }
}

#[derive(Clone, Debug)]
pub struct CharIndices<'a> {
    front_offset: usize,
    iter: Chars<'a>,
}

impl<'a> CharIndices<'a> {
    pub fn as_str(&self) -> &'a str { self.iter.rest }
    pub fn offset(&self) -> usize { self.front_offset }
}

impl Iterator for CharIndices<'_> {
    type Item = (usize, char);
    fn next(&mut self) -> Option<(usize, char)> {
        let (index, len) = (self.front_offset, self.iter.rest.len());
        let Some(character) = self.iter.next() else { return None };
        self.front_offset = wrapping_add(index, wrapping_sub(len, self.iter.rest.len()));
        Some((index, character))
    }
    fn size_hint(&self) -> (usize, Option<usize>) { self.iter.size_hint() }
    fn last(mut self) -> Option<(usize, char)> { self.next_back() }
}

impl DoubleEndedIterator for CharIndices<'_> {
    fn next_back(&mut self) -> Option<(usize, char)> {
        let Some(character) = self.iter.next_back() else { return None };
        Some((wrapping_add(self.front_offset, self.iter.rest.len()), character))
    }
}

impl FusedIterator for CharIndices<'_> {}

#[derive(Clone, Debug)]
pub struct Bytes<'a>(Copied<crate::slice::Iter<'a, u8>>);

impl Iterator for Bytes<'_> {
    type Item = u8;
    fn indexing() -> Indexing { Indexing::Pure }
    fn next(&mut self) -> Option<u8> { self.0.next() }
    fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
    fn nth(&mut self, n: usize) -> Option<u8> { self.0.nth(n) }
    fn count(self) -> usize { self.0.count() }
    fn last(self) -> Option<u8> { self.0.last() }
}

impl DoubleEndedIterator for Bytes<'_> {
    fn next_back(&mut self) -> Option<u8> { self.0.next_back() }
    fn nth_back(&mut self, n: usize) -> Option<u8> { self.0.nth_back(n) }
}

impl ExactSizeIterator for Bytes<'_> {}
impl FusedIterator for Bytes<'_> {}

#[derive(Clone)]
pub struct EncodeUtf16<'a> {
    chars: Chars<'a>,
    low_surrogate: Option<u16>,
}

impl Iterator for EncodeUtf16<'_> {
    type Item = u16;
    fn next(&mut self) -> Option<u16> {
        self.low_surrogate.take().or_else(|| {
            let mut units = [0u16; 2];
            let units = self.chars.next()?.encode_utf16(&mut units);
            self.low_surrogate = units.get(1).copied();
            Some(units[0])
        })
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (len, pending) = (self.chars.rest.len(), self.low_surrogate.is_some() as usize);
        (len.div_ceil(3) + pending, Some(len + pending))
    }
}

impl FusedIterator for EncodeUtf16<'_> {}

debug_opaque!([] EncodeUtf16<'_>;);

macro_rules! escapes {
    ($($method:ident $name:ident |$index:pat_param, $character:ident| $escape:expr;)*) => {$(
        #[derive(Clone)]
        pub struct $name<'a> {
            inner: FlatMap<CharIndices<'a>, crate::char::$name, fn((usize, char)) -> crate::char::$name>,
        }

        debug_opaque!([] $name<'_>;);
        wrap_iterator!(forward ['a] $name<'a>, char, |character| character);

        impl Display for $name<'_> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                self.clone().try_for_each(|character| fmt::Write::write_char(f, character))
            }
        }

        impl str {
            pub fn $method(&self) -> $name<'_> {
                let escape: fn((usize, char)) -> crate::char::$name = |($index, $character)| $escape;
                $name { inner: self.char_indices().flat_map(escape) }
            }
        }
    )*};
}

escapes! {
    escape_debug EscapeDebug |index, character| character.escape_debug_with(index == 0, true, true);
    escape_default EscapeDefault |_, character| character.escape_default();
    escape_unicode EscapeUnicode |_, character| character.escape_unicode();
}

impl str {
    pub fn chars(&self) -> Chars<'_> { Chars { rest: self } }
    pub fn char_indices(&self) -> CharIndices<'_> { CharIndices { front_offset: 0, iter: self.chars() } }
    pub fn bytes(&self) -> Bytes<'_> { Bytes(self.as_bytes().iter().copied()) }
    pub fn encode_utf16(&self) -> EncodeUtf16<'_> { EncodeUtf16 { chars: self.chars(), low_surrogate: None } }
}
