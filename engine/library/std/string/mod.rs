//! The growable string.

mod convert;
mod decode;

pub use self::decode::{FromUtf8Error, FromUtf16Error};

use crate::collections::TryReserveError;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::impls::wrap_iterator;
use crate::intrinsics::{copy, panic, transmute};
use crate::ops::{Add, AddAssign, Deref, DerefMut, Index, IndexMut, Range, RangeBounds};
use crate::slice::SliceIndex;
use crate::slice::index::within;
use crate::str::{Chars, from_valid};

pub type ParseError = crate::convert::Infallible;

pub struct String {
    pub(crate) bytes: Vec<u8>,
}

pub trait ToString {
    fn to_string(&self) -> String;
}

impl<T: Display + ?Sized> ToString for T {
    fn to_string(&self) -> String { displayed(format_args!("{}", self)) }
}

fn displayed(arguments: fmt::Arguments<'_>) -> String {
    let mut text = String::new();
    if let Err(_) = fmt::Write::write_fmt(&mut text, arguments) {
        crate::intrinsics::panic_with_string("a Display implementation returned an error unexpectedly: Error")
    }
    text
}

impl String {
    pub const fn new() -> String { String { bytes: Vec::new() } }
    pub fn with_capacity(capacity: usize) -> String { String { bytes: Vec::with_capacity(capacity) } }
    /// Takes precedence over `ToString`, as for `str`.
    pub fn to_string(&self) -> String { self.as_str().to_string() }

    pub const fn len(&self) -> usize { self.bytes.len }
    pub const fn is_empty(&self) -> bool { self.bytes.len == 0 }
    pub const fn capacity(&self) -> usize { self.bytes.capacity() }
    pub const fn as_str(&self) -> &str { from_valid(self.bytes.as_slice()) }
    pub const fn as_mut_str(&mut self) -> &mut str { from_valid(self.bytes.as_slice()) }
    pub const fn as_bytes(&self) -> &[u8] { self.bytes.as_slice() }
    pub const unsafe fn as_mut_vec(&mut self) -> &mut Vec<u8> { &mut self.bytes }
    pub unsafe fn from_utf8_unchecked(bytes: Vec<u8>) -> String { String { bytes } }
    pub fn into_raw_parts(self) -> (*mut u8, usize, usize) { self.bytes.into_raw_parts() }
    pub unsafe fn from_raw_parts(first: *mut u8, len: usize, capacity: usize) -> String {
        String { bytes: Vec::from_raw_parts(first, len, capacity) }
    }
    pub const fn into_bytes(self) -> Vec<u8> { self.bytes }
    pub fn into_boxed_str(self) -> Box<str> { transmute(self.bytes.into_boxed_slice()) }
    pub fn leak<'a>(self) -> &'a mut str { from_valid(self.bytes.leak()) }

    pub fn reserve(&mut self, additional: usize) { self.bytes.reserve(additional) }
    pub fn reserve_exact(&mut self, additional: usize) { self.bytes.reserve_exact(additional) }
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> { self.bytes.try_reserve(additional) }
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> { self.bytes.try_reserve_exact(additional) }
    pub fn shrink_to_fit(&mut self) { self.bytes.shrink_to_fit() }
    pub fn shrink_to(&mut self, capacity: usize) { self.bytes.shrink_to(capacity) }

    pub fn push(&mut self, character: char) {
        if (character as u32) < 0x80 {
            self.bytes.push(character as u8)
        } else {
            self.push_str(character.encode_utf8(&mut [0u8; 4]))
        }
    }
    pub fn push_str(&mut self, text: &str) { self.bytes.append_bitwise(text.as_bytes()) }
    pub fn pop(&mut self) -> Option<char> {
        let mut chars = self.as_str().chars();
        let last = chars.next_back();
        self.bytes.len = chars.as_str().len();
        last
    }
    pub fn clear(&mut self) { self.bytes.len = 0 }
    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            self.require_boundary(len, "assertion failed: self.is_char_boundary(new_len)");
            self.bytes.len = len;
        }
    }
    pub fn remove(&mut self, index: usize) -> char {
        let Some(removed) = self[index..].chars().next() else { panic("cannot remove a char from the end of a string") };
        self.bytes.close_gap(index, index + removed.len_utf8());
        removed
    }
    pub fn insert(&mut self, index: usize, character: char) {
        self.insert_str(index, character.encode_utf8(&mut [0u8; 4]))
    }
    pub fn insert_str(&mut self, index: usize, text: &str) {
        self.require_boundary(index, "assertion failed: self.is_char_boundary(idx)");
        copy(text.as_ptr(), self.bytes.replace_gap(index, index, text.len()), text.len())
    }
    pub fn replace_range<R: RangeBounds<usize>>(&mut self, range: R, text: &str) {
        let Range { start, end } = within(range, self.len());
        self.require_boundary(start, "start of range should be a character boundary");
        self.require_boundary(end, "end of range should be a character boundary");
        copy(text.as_ptr(), self.bytes.replace_gap(start, end, text.len()), text.len())
    }
    pub fn split_off(&mut self, at: usize) -> String {
        self.require_boundary(at, "assertion failed: self.is_char_boundary(at)");
        String { bytes: self.bytes.split_off(at) }
    }
    pub fn retain<F: FnMut(char) -> bool>(&mut self, mut keep: F) {
        // Writing never overtakes reading, and never needs more room.
        let chars = self.as_str().chars();
        self.bytes.len = 0;
        for character in chars {
            if keep(character) {
                self.push(character);
            }
        }
    }
    pub fn extend_from_within<R: RangeBounds<usize>>(&mut self, source: R) {
        let range = self.checked(source);
        self.bytes.extend_from_within(range)
    }
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_> {
        let range = self.checked(range);
        Drain { inner: self.part(range.start, range.end).chars(), range, string: self }
    }

    fn checked(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let range = within(range, self.len());
        self.require_boundary(range.start, "assertion failed: self.is_char_boundary(start)");
        self.require_boundary(range.end, "assertion failed: self.is_char_boundary(end)");
        range
    }
    fn require_boundary(&self, index: usize, message: &str) {
        if !self.as_str().is_char_boundary(index) {
            panic(message)
        }
    }
}

pub struct Drain<'a> {
    inner: Chars<'a>,
    range: Range<usize>,
    string: &'a mut String,
}

wrap_iterator!(reversible ['a] Drain<'a>, char, |character| character);

impl Drain<'_> {
    pub fn as_str(&self) -> &str { self.inner.as_str() }
}

impl AsRef<str> for Drain<'_> {
    fn as_ref(&self) -> &str { self.as_str() }
}

impl AsRef<[u8]> for Drain<'_> {
    fn as_ref(&self) -> &[u8] { self.as_str().as_bytes() }
}

impl Drop for Drain<'_> {
    fn drop(&mut self) { self.string.bytes.close_gap(self.range.start, self.range.end) }
}

impl Debug for Drain<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("Drain").field(&self.as_str()).finish() }
}

impl Deref for String {
    type Target = str;
    fn deref(&self) -> &str { self.as_str() }
}

impl DerefMut for String {
    fn deref_mut(&mut self) -> &mut str { self.as_mut_str() }
}

impl<I: SliceIndex<str>> Index<I> for String {
    type Output = I::Output;
    fn index(&self, index: I) -> &I::Output { index.select(self.as_str()) }
}

impl<I: SliceIndex<str>> IndexMut<I> for String {
    fn index_mut(&mut self, index: I) -> &mut I::Output { index.select(self.as_str()) }
}

impl Add<&str> for String {
    type Output = String;
    fn add(mut self, text: &str) -> String {
        self.push_str(text);
        self
    }
}

impl AddAssign<&str> for String {
    fn add_assign(&mut self, text: &str) { self.push_str(text) }
}

impl Clone for String {
    fn clone(&self) -> String { self.as_str().to_string() }
}

impl Default for String {
    fn default() -> String { String::new() }
}

impl Display for String {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { <str as Display>::fmt(self, f) }
}

impl Debug for String {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { <str as Debug>::fmt(self, f) }
}

impl fmt::Write for String {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // Padding and most separators come a byte at a time, and a copy costs the host a call.
        Ok(if text.len() == 1 { self.bytes.push(text.byte(0)) } else { self.push_str(text) })
    }
    fn write_char(&mut self, character: char) -> fmt::Result { Ok(self.push(character)) }
}
