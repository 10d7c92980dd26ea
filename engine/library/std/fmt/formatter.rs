//! A placeholder's options, and padding by them.

use super::{Arguments, Result, Sink, Write};
use crate::intrinsics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    Left,
    Right,
    Center,
}

pub(super) const PLUS: u8 = 1;
pub(super) const MINUS: u8 = 2;
pub(super) const ALTERNATE: u8 = 4;
pub(super) const ZERO_PAD: u8 = 8;
pub(super) const DEBUG_LOWER_HEX: u8 = 16;
pub(super) const DEBUG_UPPER_HEX: u8 = 32;

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(super) fill: char,
    pub(super) flags: u8,
    pub(super) align: Option<Alignment>,
    pub(super) width: Option<u16>,
    pub(super) precision: Option<u16>,
}

impl Options {
    pub(super) fn none() -> Options { Options { fill: ' ', flags: 0, align: None, width: None, precision: None } }
}

pub struct Formatter<'a> {
    pub(super) sink: &'a mut (dyn Sink + 'a),
    pub(super) options: Options,
}

impl<'a> Formatter<'a> {
    pub fn write_str(&mut self, text: &str) -> Result { self.sink.put(text) }
    pub fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result { arguments.write_to(self.sink) }
    pub fn fill(&self) -> char { self.options.fill }
    pub fn align(&self) -> Option<Alignment> { self.options.align }

    pub fn width(&self) -> Option<usize> {
        match self.options.width { Some(width) => Some(width as usize), None => None }
    }

    pub fn precision(&self) -> Option<usize> {
        match self.options.precision { Some(digits) => Some(digits as usize), None => None }
    }

    pub fn flags(&self) -> u32 { self.options.flags as u32 }
    pub fn sign_plus(&self) -> bool { self.options.flags & PLUS != 0 }
    pub fn sign_minus(&self) -> bool { self.options.flags & MINUS != 0 }
    pub fn alternate(&self) -> bool { self.options.flags & ALTERNATE != 0 }
    pub fn sign_aware_zero_pad(&self) -> bool { self.options.flags & ZERO_PAD != 0 }

    pub fn pad(&mut self, text: &str) -> Result {
        let limit = match self.options {
            Options { precision: Some(precision), .. } => precision as usize,
            Options { width: Some(_), .. } => !0,
            _ => return self.sink.put(text),
        };
        let bytes = &*(text as *const str as *const [u8]);
        let start = bytes as *const [u8] as *const u8;
        let (mut end, mut characters) = (0, 0);
        while end < intrinsics::slice_len::<u8>(bytes) {
            if *intrinsics::offset(start, end) & 0xc0 != 0x80 {
                if characters == limit {
                    break;
                }
                characters += 1;
            }
            end += 1;
        }
        let (before, after) = self.margins(characters, Alignment::Left);
        attempt!(self.repeat(self.options.fill, before));
        attempt!(self.write_raw(start, end));
        self.repeat(self.options.fill, after)
    }

    pub fn pad_integral(&mut self, is_nonnegative: bool, prefix: &str, digits: &str) -> Result {
        if let (true, Options { flags: 0, width: None, .. }) = (is_nonnegative, &self.options) {
            return self.sink.put(digits);
        }
        let sign = if !is_nonnegative { "-" } else if self.options.flags & PLUS != 0 { "+" } else { "" };
        self.pad_number(sign, if self.options.flags & ALTERNATE != 0 { prefix } else { "" }, digits)
    }

    pub(super) fn pad_number(&mut self, sign: &str, prefix: &str, digits: &str) -> Result {
        let (mut before, mut after) = self.margins(sign.len() + prefix.len() + digits.len(), Alignment::Right);
        let mut zeros = 0;
        if self.options.flags & ZERO_PAD != 0 {
            zeros = before + after;
            before = 0;
            after = 0;
        }
        attempt!(self.repeat(self.options.fill, before));
        attempt!(self.write_unless_empty(sign));
        attempt!(self.write_unless_empty(prefix));
        attempt!(self.repeat('0', zeros));
        attempt!(self.sink.put(digits));
        self.repeat(self.options.fill, after)
    }

    /// How much fill goes before and after a text of that many characters.
    pub(crate) fn margins(&self, characters: usize, default: Alignment) -> (usize, usize) {
        let spare = match self.options.width {
            Some(width) if width as usize > characters => width as usize - characters,
            _ => return (0, 0),
        };
        let before = match if let Some(align) = self.options.align { align } else { default } {
            Alignment::Left => 0,
            Alignment::Center => spare >> 1,
            Alignment::Right => spare,
        };
        (before, spare - before)
    }

    pub(crate) fn repeat(&mut self, character: char, mut count: usize) -> Result {
        while count != 0 {
            let (bytes, len) = character.utf8_word();
            attempt!(self.write_raw(&bytes as *const u32 as *const u8, len));
            count -= 1;
        }
        Ok(())
    }

    fn write_unless_empty(&mut self, text: &str) -> Result {
        if text.len() == 0 { Ok(()) } else { self.sink.put(text) }
    }

    /// Writes bytes that are known to be UTF-8.
    pub(super) fn write_raw(&mut self, start: *const u8, len: usize) -> Result {
        self.sink.put(&*(intrinsics::slice_from_parts(start, len) as *const str))
    }
}

impl Write for Formatter<'_> {
    fn write_str(&mut self, text: &str) -> Result { self.sink.put(text) }
    fn write_char(&mut self, character: char) -> Result { self.repeat(character, 1) }
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result { arguments.write_to(self.sink) }
}
