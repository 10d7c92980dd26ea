//! How a module asks its host about the machine that a test starts on. The library's side is `machine/host.rs`.
//!
//! The module passes a buffer to [`crate::module::ASK_IMPORT`], and the host writes its reply over the question.
//! Numbers are little-endian, and a list is its texts with a zero byte after each.
//!
//! ```text
//! question: u32 │ length: u32 │ an absolute path       ──▶       length: u64 │ the answer, if it fits
//! ```
//!
//! No question changes anything, and the same one always gets the same reply.

/// The two numbers of a question, or the one of a reply.
pub const HEADER_BYTES: usize = 8;
/// A host reads no more of a buffer than this.
pub const QUESTION_BYTES: usize = HEADER_BYTES + 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The path of the working folder.
    Folder,
    /// The path of the test's program.
    Program,
    /// A list of names and values, in turn.
    Variables,
    /// Linux's `st_mode` as a `u32`, the owner as a `u32`, the size or the device as a `u64`, and a link's target.
    Entry,
    /// The list of the names in a folder.
    Names,
    /// The bytes of a file.
    Content,
    /// The `u64` from which random bytes start.
    Seed,
    /// In place of a path it has the name of a feature that the processor lacks. The host only takes note.
    MissingFeature,
}

/// The question and its path, unless the bytes are malformed.
pub fn read_question(bytes: &[u8]) -> Option<(Question, &str)> {
    use Question::{Content, Entry, Folder, MissingFeature, Names, Program, Seed, Variables};
    let (code, rest) = bytes.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let question = *[Folder, Program, Variables, Entry, Names, Content, Seed, MissingFeature]
        .get(u32::from_le_bytes(*code) as usize)?;
    Some((question, str::from_utf8(rest.get(..u32::from_le_bytes(*length) as usize)?).ok()?))
}

/// What to write into a buffer of `room` bytes. Without an answer, the length is `u64::MAX`.
pub fn reply(answer: Option<&[u8]>, room: usize) -> Vec<u8> {
    let length = answer.map_or(u64::MAX, |answer| answer.len() as u64);
    let fitting = answer.filter(|answer| HEADER_BYTES + answer.len() <= room).unwrap_or_default();
    let mut reply = [&length.to_le_bytes(), fitting].concat();
    reply.truncate(room);
    reply
}
