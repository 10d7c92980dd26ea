//! Methods of `str` that make a new string, and boxed strings.

use super::chars::HIGH_BITS;
use super::pattern::Pattern;
use crate::intrinsics::{offset, transmute, wrapping_add, wrapping_mul, wrapping_sub};

impl str {
    /// Takes precedence over `ToString`, and so spares the commonest conversion the formatting machinery.
    pub fn to_string(&self) -> String {
        String { bytes: Vec::copy_of(self.as_bytes()) }
    }
    pub fn into_boxed_bytes(self: Box<str>) -> Box<[u8]> { transmute(self) }
    pub fn into_string(self: Box<str>) -> String { String { bytes: Vec::from_boxed(self.into_boxed_bytes()) } }
    pub fn repeat(&self, n: usize) -> String { String { bytes: self.as_bytes().repeat(n) } }
    pub fn to_ascii_uppercase(&self) -> String { String { bytes: self.as_bytes().to_ascii_uppercase() } }
    pub fn to_ascii_lowercase(&self) -> String { String { bytes: self.as_bytes().to_ascii_lowercase() } }

    pub fn replace<P: Pattern>(&self, from: P, to: &str) -> String {
        self.replacen(from, to, usize::MAX)
    }
    pub fn replacen<P: Pattern>(&self, from: P, to: &str, mut count: usize) -> String {
        let mut replaced = String::new();
        let mut copied = 0usize;
        let mut matches = self.match_indices(from);
        while count > 0 {
            let Some((start, matched)) = matches.next() else { break };
            replaced.push_str(self.part(copied, start));
            replaced.push_str(to);
            copied = start + matched.len();
            count -= 1;
        }
        replaced.push_str(self.after(copied));
        replaced
    }

    pub fn to_uppercase(&self) -> String {
        let mut upper = self.with_ascii_flipped(b'a');
        for character in self.after(upper.len()).chars() {
            for converted in character.to_uppercase() {
                upper.push(converted);
            }
        }
        upper
    }
    pub fn to_lowercase(&self) -> String {
        let mut lower = self.with_ascii_flipped(b'A');
        let mut chars = self.after(lower.len()).chars();
        while let Some(character) = chars.next() {
            // Unicode's one rule of case that depends on context: a sigma that ends a word has its own form.
            if character == 'Σ' && meets_cased(self.part(0, self.len() - chars.as_str().len() - 2), true) && !meets_cased(chars.as_str(), false) {
                lower.push('ς');
                continue;
            }
            for converted in character.to_lowercase() {
                lower.push(converted);
            }
        }
        lower
    }

    /// The text up to its first character beyond ASCII, with the 26 letters from `first` on in the other case.
    fn with_ascii_flipped(&self, first: u8) -> String {
        let mut bytes: Vec<u8> = Vec::with_capacity(self.len());
        let (start, mut len) = (bytes.slot(0), 0usize);
        const ONES: u64 = 0x0101_0101_0101_0101;
        // Adding these sets the top bit of each byte from the first letter on, and of each past the last.
        let (to_first, to_past) = (wrapping_mul(ONES, 0x80 - first as u64), wrapping_mul(ONES, 0x80 - 26 - first as u64));
        while wrapping_add(len, 8) <= self.len() && self.word(len) & HIGH_BITS == 0 {
            let word = self.word(len);
            let letters = (wrapping_add(word, to_first) ^ wrapping_add(word, to_past)) & HIGH_BITS;
            *(offset(start, len) as *mut u64) = word ^ letters >> 2;
            len = wrapping_add(len, 8);
        }
        while len < self.len() && self.byte(len) < 0x80 {
            let byte = self.byte(len);
            *offset(start, len) = byte ^ ((wrapping_sub(byte, first) < 26) as u8) << 5;
            len = wrapping_add(len, 1);
        }
        bytes.len = len;
        String { bytes }
    }
}

/// Whether the first character from one end of the text, skipping the case-ignorable ones, has case.
fn meets_cased(text: &str, from_end: bool) -> bool {
    let mut chars = text.chars();
    while let Some(character) = if from_end { chars.next_back() } else { chars.next() } {
        if !character.is_case_ignorable() {
            return character.is_cased();
        }
    }
    false
}

impl ToOwned for str {
    type Owned = String;
    fn to_owned(&self) -> String { self.to_string() }
}

impl Clone for Box<str> {
    fn clone(&self) -> Self { str::to_string(self).into_boxed_str() }
}

impl Default for Box<str> {
    fn default() -> Self { String::new().into_boxed_str() }
}
