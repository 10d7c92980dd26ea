//! The few characters that one character becomes when it is escaped or changes case.

use crate::fmt;
use crate::intrinsics;
use crate::iter::FusedIterator;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ShortText {
    /// UTF-8, with room to store a whole word for the last character.
    bytes: [u8; 16],
    start: usize,
    end: usize,
}

impl ShortText {
    pub(crate) fn new() -> ShortText { ShortText { bytes: [0; 16], start: 0, end: 0 } }

    pub(crate) fn of(character: char) -> ShortText {
        let mut text = ShortText::new();
        text.push(character);
        text
    }

    fn at(&self, index: usize) -> *mut u8 { intrinsics::offset(&self.bytes as *const [u8; 16] as *const u8, index) }

    pub(crate) fn as_str(&self) -> &str {
        &*(intrinsics::slice_from_parts::<u8>(self.at(self.start), self.end - self.start) as *const str)
    }

    pub(crate) fn push(&mut self, character: char) {
        let (word, len) = character.utf8_word();
        *(self.at(self.end) as *mut u32) = word;
        self.end += len;
    }

    pub(crate) fn push_hex(&mut self, value: u32, mut digits: u32) {
        while digits != 0 {
            digits -= 1;
            let digit = (value >> (4 * digits)) as u8 & 15;
            self.push((if digit < 10 { b'0' + digit } else { b'a' - 10 + digit }) as char);
        }
    }

    pub(crate) fn pop_front(&mut self) -> Option<char> {
        if self.start == self.end {
            return None;
        }
        let (character, len) = char::decode_utf8(self.at(self.start));
        self.start += len;
        Some(character)
    }

    pub(crate) fn pop_back(&mut self) -> Option<char> {
        while self.start != self.end {
            self.end -= 1;
            if *self.at(self.end) & 0xc0 != 0x80 {
                return Some(char::decode_utf8(self.at(self.end)).0);
            }
        }
        None
    }

    pub(crate) fn size_hint(mut self) -> (usize, Option<usize>) {
        let mut len = 0;
        while let Some(_) = self.pop_front() {
            len += 1;
        }
        (len, Some(len))
    }
}

macro_rules! iterators {
    ($($name:ident)*) => {$(
        #[derive(Clone, Debug)]
        pub struct $name(pub(super) ShortText);

        impl Iterator for $name {
            type Item = char;
            fn next(&mut self) -> Option<char> { self.0.pop_front() }
            fn size_hint(&self) -> (usize, Option<usize>) { self.0.size_hint() }
        }

        impl ExactSizeIterator for $name {}
        impl FusedIterator for $name {}

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str(self.0.as_str()) }
        }
    )*};
}

iterators!(EscapeDebug EscapeDefault EscapeUnicode ToLowercase ToUppercase);

impl DoubleEndedIterator for ToLowercase {
    fn next_back(&mut self) -> Option<char> { self.0.pop_back() }
}

impl DoubleEndedIterator for ToUppercase {
    fn next_back(&mut self) -> Option<char> { self.0.pop_back() }
}
