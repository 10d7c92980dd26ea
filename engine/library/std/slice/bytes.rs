//! Byte slices as ASCII text.

use super::{Iter, part};
use crate::ascii::EscapeDefault;
use crate::fmt::{self, Display, Formatter};
use crate::impls::{debug_opaque, wrap_iterator};
use crate::iter::FlatMap;

impl [u8] {
    pub const fn is_ascii(&self) -> bool {
        let mut rest = self;
        while let [0..=127, tail @ ..] = rest {
            rest = tail;
        }
        rest.is_empty()
    }
    pub const fn eq_ignore_ascii_case(&self, other: &[u8]) -> bool {
        let mut index = 0usize;
        while index < self.len() && index < other.len() && self[index].eq_ignore_ascii_case(&other[index]) {
            index += 1;
        }
        index == self.len() && index == other.len()
    }
    pub const fn make_ascii_uppercase(&mut self) {
        for byte in self {
            *byte = byte.to_ascii_uppercase();
        }
    }
    pub const fn make_ascii_lowercase(&mut self) {
        for byte in self {
            *byte = byte.to_ascii_lowercase();
        }
    }
    pub fn to_ascii_uppercase(&self) -> Vec<u8> {
        let mut bytes = Vec::copy_of(self);
        bytes.make_ascii_uppercase();
        bytes
    }
    pub fn to_ascii_lowercase(&self) -> Vec<u8> {
        let mut bytes = Vec::copy_of(self);
        bytes.make_ascii_lowercase();
        bytes
    }
    pub const fn trim_ascii_start(&self) -> &[u8] {
        let mut start = 0usize;
        while start < self.len() && self[start].is_ascii_whitespace() {
            start += 1;
        }
        part(self, start, self.len())
    }
    pub const fn trim_ascii_end(&self) -> &[u8] {
        let mut end = self.len();
        while end > 0 && self[end - 1].is_ascii_whitespace() {
            end -= 1;
        }
        part(self, 0, end)
    }
    pub const fn trim_ascii(&self) -> &[u8] {
        self.trim_ascii_start().trim_ascii_end()
    }
    pub fn escape_ascii(&self) -> EscapeAscii<'_> {
        let escape: fn(&u8) -> EscapeDefault = |byte| byte.escape_ascii();
        EscapeAscii { inner: self.iter().flat_map(escape) }
    }
}

#[derive(Clone)]
pub struct EscapeAscii<'a> {
    inner: FlatMap<Iter<'a, u8>, EscapeDefault, fn(&u8) -> EscapeDefault>,
}

debug_opaque!([] EscapeAscii<'_>;);
wrap_iterator!(forward ['a] EscapeAscii<'a>, u8, |byte| byte);

impl Display for EscapeAscii<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.clone().try_for_each(|byte| fmt::Write::write_char(f, byte as char))
    }
}
