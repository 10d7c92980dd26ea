//! String slices: their bytes, parts, parsing and comparison.

mod chars;
mod owned;
pub(crate) mod pattern;
mod split;
mod unchecked;
mod utf8;

pub use self::chars::{Bytes, CharIndices, Chars, EncodeUtf16, EscapeDebug, EscapeDefault, EscapeUnicode};
pub use self::split::{
    Lines, LinesAny, MatchIndices, Matches, RMatchIndices, RMatches, RSplit, RSplitN, RSplitTerminator, Split,
    SplitAsciiWhitespace, SplitInclusive, SplitN, SplitTerminator, SplitWhitespace,
};
pub use self::unchecked::{from_boxed_utf8_unchecked, from_utf8_unchecked, from_utf8_unchecked_mut};
pub use self::utf8::{Utf8Chunk, Utf8Chunks, Utf8Error, from_utf8, from_utf8_mut};

use crate::cmp::Ordering;
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{offset, slice_from_parts, slice_len, transmute, wrapping_add, wrapping_sub};
use crate::ops::{Index, IndexMut};
use crate::slice::index::Limits;
use crate::slice::{SliceIndex, unshare};

/// Bytes that the caller knows to be UTF-8. The caller chooses the lifetime, and must know that the access is
/// allowed.
pub(crate) const fn from_valid<'a>(bytes: &[u8]) -> &'a mut str {
    transmute(bytes)
}

impl str {
    pub const fn len(&self) -> usize { slice_len(self.as_bytes()) }
    pub const fn is_empty(&self) -> bool { slice_len(self.as_bytes()) == 0 }
    pub const fn as_bytes(&self) -> &[u8] { transmute(self) }
    pub const fn as_ptr(&self) -> *const u8 { self.as_bytes().as_ptr() }
    pub const fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> { from_utf8(bytes) }
    pub const fn from_utf8_mut(bytes: &mut [u8]) -> Result<&mut str, Utf8Error> { from_utf8_mut(bytes) }

    /// The text between two offsets that are known to be boundaries.
    pub(crate) const fn part<'a>(&self, start: usize, end: usize) -> &'a mut str {
        transmute(slice_from_parts(offset(self.as_bytes() as *const [u8] as *const u8, start), wrapping_sub(end, start)))
    }
    /// The byte at an offset that is known to lie inside.
    pub(crate) fn byte(&self, index: usize) -> u8 { *offset(self as *const str as *const u8, index) }
    /// Eight bytes from an offset, all known to lie inside, with the first in the lowest bits.
    pub(crate) fn word(&self, index: usize) -> u64 { *(offset(self as *const str as *const u8, index) as *const u64) }
    pub(crate) const fn after<'a>(&self, start: usize) -> &'a mut str {
        self.part(start, self.len())
    }

    pub const fn is_char_boundary(&self, index: usize) -> bool {
        if index < self.len() { self.as_bytes()[index] & 0xC0 != 0x80 } else { index == self.len() }
    }
    pub const fn floor_char_boundary(&self, index: usize) -> usize {
        let mut index = if index < self.len() { index } else { self.len() };
        while !self.is_char_boundary(index) {
            index = wrapping_sub(index, 1);
        }
        index
    }
    pub const fn ceil_char_boundary(&self, index: usize) -> usize {
        let mut index = if index < self.len() { index } else { self.len() };
        while !self.is_char_boundary(index) {
            index += 1;
        }
        index
    }

    pub(crate) fn try_select(&self, limits: Limits) -> Option<&mut str> {
        if limits.start <= limits.end && self.is_char_boundary(limits.start) && self.is_char_boundary(limits.end) {
            Some(self.part(limits.start, limits.end))
        } else {
            None
        }
    }
    pub(crate) fn select(&self, limits: Limits) -> &mut str {
        match self.try_select(limits) { Some(selected) => selected, None => refuse(self, limits) }
    }
    pub fn get<I: SliceIndex<str>>(&self, index: I) -> Option<&I::Output> {
        match index.try_select(self) { Some(found) => Some(&*found), None => None }
    }
    pub fn get_mut<I: SliceIndex<str>>(&mut self, index: I) -> Option<&mut I::Output> {
        index.try_select(self)
    }
    pub const fn split_at(&self, mid: usize) -> (&str, &str) {
        (self.select(Limits::exclusive(0, mid)), self.after(mid))
    }
    pub const fn split_at_mut(&mut self, mid: usize) -> (&mut str, &mut str) {
        (self.select(Limits::exclusive(0, mid)), self.after(mid))
    }
    pub const fn split_at_checked(&self, mid: usize) -> Option<(&str, &str)> {
        if self.is_char_boundary(mid) { Some((self.part(0, mid), self.after(mid))) } else { None }
    }
    pub const fn split_at_mut_checked(&mut self, mid: usize) -> Option<(&mut str, &mut str)> {
        if self.is_char_boundary(mid) { Some((self.part(0, mid), self.after(mid))) } else { None }
    }

    pub fn parse<F: FromStr>(&self) -> Result<F, F::Err> { F::from_str(self) }

    pub const fn is_ascii(&self) -> bool { self.as_bytes().is_ascii() }
    pub const fn eq_ignore_ascii_case(&self, other: &str) -> bool { self.as_bytes().eq_ignore_ascii_case(other.as_bytes()) }
    pub const fn make_ascii_uppercase(&mut self) { unshare(self.as_bytes()).make_ascii_uppercase() }
    pub const fn make_ascii_lowercase(&mut self) { unshare(self.as_bytes()).make_ascii_lowercase() }
    pub const fn trim_ascii_start(&self) -> &str { from_valid(self.as_bytes().trim_ascii_start()) }
    pub const fn trim_ascii_end(&self) -> &str { from_valid(self.as_bytes().trim_ascii_end()) }
    pub const fn trim_ascii(&self) -> &str { from_valid(self.as_bytes().trim_ascii()) }
}

fn refuse(text: &str, Limits { start, end, written_end }: Limits) -> ! {
    const SHOWN_BYTES: usize = 256;
    let shown: &str = text.part(0, text.floor_char_boundary(SHOWN_BYTES));
    let rest = if shown.len() < text.len() { "[...]" } else { "" };
    if start > text.len() || end > text.len() {
        let (side, index) = if start > text.len() { ("start", start) } else { ("end", written_end) };
        panic!("{side} byte index {index} is out of bounds of `{shown}`{rest}")
    }
    if start > end {
        panic!("begin > end ({start} > {end}) when slicing `{shown}`{rest}")
    }
    let (side, index) = if text.is_char_boundary(start) { ("end", end) } else { ("start", start) };
    let (first, next) = (text.floor_char_boundary(index), text.ceil_char_boundary(index));
    let split = chars::decode(text, first).0;
    panic!("{side} byte index {index} is not a char boundary; it is inside {split:?} (bytes {first}..{next}) of `{shown}`{rest}")
}

impl<I: SliceIndex<str>> Index<I> for str {
    type Output = I::Output;
    fn index(&self, index: I) -> &I::Output { index.select(self) }
}

impl<I: SliceIndex<str>> IndexMut<I> for str {
    fn index_mut(&mut self, index: I) -> &mut I::Output { index.select(self) }
}

impl PartialEq for str {
    fn eq(&self, other: &str) -> bool { crate::rt::str_eq(self, other) }
}

impl Eq for str {}

impl PartialOrd for str {
    fn partial_cmp(&self, other: &str) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
}

impl Ord for str {
    fn cmp(&self, other: &str) -> Ordering {
        let (shared, mut index) = (if self.len() < other.len() { self.len() } else { other.len() }, 0usize);
        while wrapping_add(index, 8) <= shared && self.word(index) == other.word(index) {
            index = wrapping_add(index, 8);
        }
        while index < shared && self.byte(index) == other.byte(index) {
            index = wrapping_add(index, 1);
        }
        let (left, right) =
            if index < shared { (self.byte(index) as usize, other.byte(index) as usize) } else { (self.len(), other.len()) };
        usize::cmp(&left, &right)
    }
}

impl Hash for str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.as_bytes());
        state.write_u8(0xFF);
    }
}

impl Default for &str {
    fn default() -> Self { "" }
}

impl Default for &mut str {
    fn default() -> Self { unshare("") }
}

impl AsRef<str> for str {
    fn as_ref(&self) -> &str { self }
}

impl AsMut<str> for str {
    fn as_mut(&mut self) -> &mut str { self }
}

impl AsRef<[u8]> for str {
    fn as_ref(&self) -> &[u8] { self.as_bytes() }
}

pub trait FromStr: Sized {
    type Err;

    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseBoolError;

error_text!(ParseBoolError, "provided string was not `true` or `false`");

impl FromStr for bool {
    type Err = ParseBoolError;
    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        match text {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(ParseBoolError),
        }
    }
}
