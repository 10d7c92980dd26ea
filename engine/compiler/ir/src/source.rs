//! Source files and places in them.

use crate::CratePlan;
use crate::procedural::Expansions;
use serde::{Deserialize, Serialize};
use std::hash::{Hash, Hasher};
use std::num::NonZeroU32;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Edition {
    E2015,
    E2018,
    E2021,
    #[default]
    E2024,
}

/// Who wrote the tokens under a span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The snippet: the span covers their text, even inside a `macro_rules!` body or a macro's arguments.
    Written,
    /// A procedural macro or a macro of a dependency: ordinary Rust, which has no text in the sources.
    Expanded,
    /// A library macro, a derive or a desugaring: the span covers the text that caused them.
    #[default]
    Generated,
}

/// A range of bytes in [`Sources`]. Spans are left out of the library's image, where they mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    #[serde(skip)]
    pub start: u32,
    #[serde(skip)]
    pub end: u32,
    #[serde(skip)]
    pub origin: Origin,
    #[serde(skip)]
    pub call: MacroCall,
}

/// For a span in the body of a macro, where the outermost call starts that it was expanded for.
///
/// It plays no part in comparisons, since all expansions of a text are one place to mutate or to complain of.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct MacroCall(Option<NonZeroU32>);

impl MacroCall {
    pub fn at(offset: u32) -> MacroCall {
        MacroCall(NonZeroU32::new(!offset))
    }
}

impl PartialEq for MacroCall {
    fn eq(&self, _: &MacroCall) -> bool {
        true
    }
}

impl Hash for MacroCall {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Span {
    pub fn written(start: u32, end: u32) -> Span {
        Span { start, end, origin: Origin::Written, call: MacroCall::default() }
    }

    /// The offset that a panic here names, and `Location::caller`.
    pub fn location(self) -> u32 {
        self.call.0.map_or(self.start, |inverted| !inverted.get())
    }

    pub fn generated(self) -> Span {
        Span { origin: Origin::Generated, ..self }
    }

    pub fn expanded(self) -> Span {
        Span { origin: Origin::Expanded, ..self }
    }

    pub fn is_generated(self) -> bool {
        self.origin == Origin::Generated
    }

    pub fn is_written(self) -> bool {
        self.origin == Origin::Written
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// Relative, with `/` between folders.
    pub path: String,
    pub text: String,
    /// The offset of the file's first byte.
    pub start: u32,
}

/// The files of all crates in one space of offsets. A file that two crates share is here once.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<Rc<SourceFile>>,
    /// The files for `include_bytes!`, by their paths.
    pub assets: Vec<(String, Arc<[u8]>)>,
    /// The positions of each file that has a `mod name;`, and of the file which that loads.
    pub modules: Vec<(usize, usize)>,
    /// What the procedural macros have answered.
    pub expansions: Expansions,
    /// Without any, the first file is a snippet.
    pub crates: Vec<CratePlan>,
    /// The absolute path, with a last `/`, that the relative ones start from.
    pub folder: String,
    /// If there is any, no other text is mutated or counted for coverage.
    pub focus: Vec<Span>,
}

impl SourceFile {
    pub fn span(&self) -> Span {
        Span::written(self.start, self.start + self.text.len() as u32)
    }
}

impl Sources {
    pub fn single(path: impl Into<String>, text: impl Into<String>) -> Sources {
        let mut sources = Sources::default();
        sources.add(path, text);
        sources
    }

    pub fn add(&mut self, path: impl Into<String>, text: impl Into<String>) {
        // The gap keeps the end of one file apart from the start of the next.
        let start = self.files.last().map_or(0, |last| last.start.saturating_add(last.text.len() as u32 + 1));
        self.files.push(Rc::new(SourceFile { path: path.into(), text: text.into(), start }));
    }

    pub fn files(&self) -> &[Rc<SourceFile>] {
        &self.files
    }

    pub fn file_at(&self, offset: u32) -> &Rc<SourceFile> {
        &self.files[self.files.partition_point(|file| file.start <= offset) - 1]
    }

    /// The text under a span, or nothing if the span does not lie within one file.
    pub fn text(&self, span: Span) -> &str {
        let file = self.file_at(span.start);
        let range = (span.start - file.start) as usize..span.end.saturating_sub(file.start) as usize;
        file.text.get(range).unwrap_or_default()
    }
}

/// Whether the character can be part of an identifier.
pub fn is_name_character(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}
