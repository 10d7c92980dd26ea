//! How the compiler talks to a procedural macro. The library's `proc_macro::bridge` is the other end.
//!
//! The input lies at the bottom of the shadow stack. It is a count of *places*, each place as a file's path, a line, a
//! column and a text, and then one stream of tokens, or two for an attribute. The macro prints one stream. If it prints
//! none, it asks to be run again with the places of its tokens.
//!
//! | Piece | Is |
//! |---|---|
//! | A number | Unsigned LEB128 |
//! | A text | Its length and its UTF-8 |
//! | A stream | Its tokens and then [`END`] |
//! | A token | A byte with its kind and hints, two numbers for its span, and its text, or for a group its stream |
//!
//! The input's tokens are numbered from [`FIRST_TOKEN`], each group before its contents. A span names the token whose
//! place in the source it has, and the token whose hygiene it has.

pub const INPUT_ADDRESS: u32 = 4096;
/// It leaves the macro most of the shadow stack.
pub const INPUT_BYTES: usize = 2 << 20;

/// The last that a macro prints, after its answer and the answer's length as a `u32`.
const SEAL: &[u8] = b"\0tokens";

pub const CALL_SITE: usize = 0;
pub const MIXED_SITE: usize = 1;
pub const FIRST_TOKEN: usize = 2;

pub const END: u8 = 0;
pub const IDENT: u8 = 1;
pub const LITERAL: u8 = 2;
pub const ALONE: u8 = 3;
pub const JOINT: u8 = 4;
/// With parentheses. Braces, brackets and no delimiter follow.
pub const GROUP: u8 = 5;
/// The bits of a kind. The others are hints, which a token loses when the macro takes it out of its stream.
pub const KIND: u8 = 0x0f;

pub const TOUCHES_NEXT: u8 = 0x10;
pub const TOUCHES_INSIDE: u8 = 0x20;
/// Every token of the input has this hint.
pub const UNTOUCHED: u8 = 0x40;

/// The answer at the end of what a macro has printed.
pub fn answer(printed: &[u8]) -> Option<&[u8]> {
    let (before, length) = printed.strip_suffix(SEAL)?.split_last_chunk()?;
    before.get(before.len().checked_sub(u32::from_le_bytes(*length) as usize)?..)
}
