//! Formatting of strings, characters, `bool` and `()`.

use super::{Debug, Display, Formatter, Result};
use crate::intrinsics;

impl Display for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { f.pad(self) }
}

impl Debug for str {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { write_quoted(self as *const str as *const u8, self.len(), '"', f) }
}

impl Display for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (bytes, len) = self.utf8_word();
        f.pad(&*(intrinsics::slice_from_parts(&bytes as *const u32 as *const u8, len) as *const str))
    }
}

impl Debug for char {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (bytes, len) = self.utf8_word();
        write_quoted(&bytes as *const u32 as *const u8, len, '\'', f)
    }
}

fn write_quoted(start: *const u8, len: usize, quote: char, f: &mut Formatter<'_>) -> Result {
    attempt!(f.repeat(quote, 1));
    let (mut written, mut index) = (0, 0);
    while index < len {
        let (character, width) = char::decode_utf8(intrinsics::offset(start, index));
        if character.needs_debug_escape(quote == '\'', quote == '"') {
            attempt!(f.write_raw(intrinsics::offset(start, written), index - written));
            attempt!(f.write_str(character.escaped().as_str()));
            written = index + width;
        }
        index += width;
    }
    attempt!(f.write_raw(intrinsics::offset(start, written), len - written));
    f.repeat(quote, 1)
}

impl Display for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { f.pad(if *self { "true" } else { "false" }) }
}

impl Debug for bool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { Display::fmt(self, f) }
}

impl Debug for () {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { f.pad("()") }
}

impl Debug for ! {
    fn fmt(&self, _: &mut Formatter<'_>) -> Result { *self }
}

impl Display for ! {
    fn fmt(&self, _: &mut Formatter<'_>) -> Result { *self }
}
