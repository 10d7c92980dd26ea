//! What a string can be searched for, and the methods that look for one match.

use super::chars::{decode, decode_before};
use crate::intrinsics::{wrapping_add, wrapping_mul, wrapping_sub};

/// The start and end of a match.
pub(crate) type Found = Option<(usize, usize)>;

/// The provided methods serve patterns that match one character, which need only `accepts`.
pub trait Pattern: Sized {
    fn accepts(&mut self, _character: char) -> bool { false }

    fn first_in(&mut self, text: &str) -> Found {
        let mut start = 0usize;
        while start < text.len() {
            let lead = text.byte(start);
            let (character, end) = if lead < 0x80 { (lead as char, wrapping_add(start, 1)) } else { decode(text, start) };
            if self.accepts(character) {
                return Some((start, end));
            }
            start = end;
        }
        None
    }
    fn last_in(&mut self, text: &str) -> Found {
        let mut end = text.len();
        while end > 0 {
            let (character, start) = decode_before(text, end);
            if self.accepts(character) {
                return Some((start, end));
            }
            end = start;
        }
        None
    }
    fn stripped_from_start<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let mut chars = text.chars();
        match chars.next() { Some(first) if self.accepts(first) => Some(chars.as_str()), _ => None }
    }
    fn stripped_from_end<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        let mut chars = text.chars();
        match chars.next_back() { Some(last) if self.accepts(last) => Some(chars.as_str()), _ => None }
    }
}

/// A pattern that finds the same matches from either end.
pub trait CharPattern: Pattern {}

macro_rules! char_patterns {
    ($([$($generics:tt)*] $pattern:ty: |$this:ident, $character:ident| $test:expr;)*) => {$(
        impl<$($generics)*> Pattern for $pattern {
            fn accepts(&mut $this, $character: char) -> bool { $test }
        }
        impl<$($generics)*> CharPattern for $pattern {}
    )*};
}

char_patterns! {
    [] char: |self, character| *self == character;
    [] &[char]: |self, character| <[char]>::contains(*self, &character);
    [const N: usize] [char; N]: |self, character| self.as_slice().contains(&character);
    [const N: usize] &[char; N]: |self, character| self.as_slice().contains(&character);
    [F: FnMut(char) -> bool] F: |self, character| (*self)(character);
}

macro_rules! text_patterns {
    ($($pattern:ty),*) => {$(
        impl Pattern for $pattern {
            fn first_in(&mut self, text: &str) -> Found { search(text, self, false) }
            fn last_in(&mut self, text: &str) -> Found { search(text, self, true) }
            fn stripped_from_start<'a>(&mut self, text: &'a str) -> Option<&'a str> { without_prefix(text, self) }
            fn stripped_from_end<'a>(&mut self, text: &'a str) -> Option<&'a str> { without_suffix(text, self) }
        }
    )*};
}

text_patterns!(&str, &&str, &String);

fn without_prefix<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    if prefix.len() <= text.len() && *text.part(0, prefix.len()) == *prefix { Some(text.after(prefix.len())) } else { None }
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let start = wrapping_sub(text.len(), suffix.len());
    if suffix.len() <= text.len() && *text.after(start) == *suffix { Some(text.part(0, start)) } else { None }
}

/// Karp and Rabin's search (1987): a hash of the last bytes read rolls along, and text is only compared
/// where it equals the needle's.
fn search(text: &str, needle: &str, from_end: bool) -> Found {
    const BASE: u32 = 16_777_619;
    let (len, width) = (text.len(), needle.len());
    let (mut wanted, mut leaving_weight, mut read) = (0u32, 1u32, 0usize);
    while read < width {
        wanted = wrapping_add(wrapping_mul(wanted, BASE), byte_at(needle, read, from_end));
        leaving_weight = wrapping_mul(leaving_weight, BASE);
        read = wrapping_add(read, 1);
    }
    let (mut hash, mut read) = (0u32, 0usize);
    loop {
        if hash == wanted && read >= width {
            let start = if from_end { wrapping_sub(len, read) } else { wrapping_sub(read, width) };
            let end = wrapping_add(start, width);
            if *text.part(start, end) == *needle {
                return Some((start, end));
            }
        }
        if read == len {
            return None;
        }
        hash = wrapping_add(wrapping_mul(hash, BASE), byte_at(text, read, from_end));
        if read >= width {
            hash = wrapping_sub(hash, wrapping_mul(leaving_weight, byte_at(text, wrapping_sub(read, width), from_end)));
        }
        read = wrapping_add(read, 1);
    }
}

fn byte_at(text: &str, index: usize, from_end: bool) -> u32 {
    text.byte(if from_end { wrapping_add(text.len(), !index) } else { index }) as u32
}

impl str {
    pub fn contains<P: Pattern>(&self, mut pattern: P) -> bool {
        matches!(pattern.first_in(self), Some(_))
    }
    pub fn starts_with<P: Pattern>(&self, mut pattern: P) -> bool {
        matches!(pattern.stripped_from_start(self), Some(_))
    }
    pub fn ends_with<P: Pattern>(&self, mut pattern: P) -> bool {
        matches!(pattern.stripped_from_end(self), Some(_))
    }
    pub fn find<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        match pattern.first_in(self) { Some((start, _)) => Some(start), None => None }
    }
    pub fn rfind<P: Pattern>(&self, mut pattern: P) -> Option<usize> {
        match pattern.last_in(self) { Some((start, _)) => Some(start), None => None }
    }
    pub fn strip_prefix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        pattern.stripped_from_start(self)
    }
    pub fn strip_suffix<P: Pattern>(&self, mut pattern: P) -> Option<&str> {
        pattern.stripped_from_end(self)
    }
    pub fn split_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        self.around(pattern.first_in(self))
    }
    pub fn rsplit_once<P: Pattern>(&self, mut pattern: P) -> Option<(&str, &str)> {
        self.around(pattern.last_in(self))
    }
    fn around(&self, found: Found) -> Option<(&str, &str)> {
        match found { Some((start, end)) => Some((self.part(0, start), self.after(end))), None => None }
    }

    pub fn trim_start_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        let mut text = self;
        loop {
            match pattern.stripped_from_start(text) {
                Some(rest) if rest.len() < text.len() => text = rest,
                _ => return text,
            }
        }
    }
    pub fn trim_end_matches<P: Pattern>(&self, mut pattern: P) -> &str {
        let mut text = self;
        loop {
            match pattern.stripped_from_end(text) {
                Some(rest) if rest.len() < text.len() => text = rest,
                _ => return text,
            }
        }
    }
    pub fn trim_matches<P: CharPattern>(&self, mut pattern: P) -> &str {
        let mut kept = |character: char| !pattern.accepts(character);
        let Some((start, first_end)) = Pattern::first_in(&mut kept, self) else { return self.part(0, 0) };
        let rest = Pattern::last_in(&mut kept, self.after(first_end));
        self.part(start, match rest { Some((_, end)) => first_end + end, None => first_end })
    }
    pub fn trim(&self) -> &str { self.trim_matches(char::is_whitespace) }
    pub fn trim_start(&self) -> &str { self.trim_start_matches(char::is_whitespace) }
    pub fn trim_end(&self) -> &str { self.trim_end_matches(char::is_whitespace) }
    pub fn trim_left(&self) -> &str { self.trim_start() }
    pub fn trim_right(&self) -> &str { self.trim_end() }
    pub fn trim_left_matches<P: Pattern>(&self, pattern: P) -> &str { self.trim_start_matches(pattern) }
    pub fn trim_right_matches<P: Pattern>(&self, pattern: P) -> &str { self.trim_end_matches(pattern) }
}
