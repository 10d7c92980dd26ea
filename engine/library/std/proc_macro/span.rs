//! A span names tokens of the macro's input by their numbers.

use super::bridge::{self, Place};
use crate::fmt;
use crate::path::PathBuf;

#[derive(Clone, Copy)]
pub struct Span {
    /// The token whose place in the source this has.
    pub(super) place: u32,
    /// The token as whose neighbour a name with this span is resolved.
    pub(super) context: u32,
    pub(super) part: Part,
}

/// Which part of its token a span covers.
#[derive(Clone, Copy)]
pub(super) enum Part { Whole, Start, End, Opening, Closing }

impl Span {
    /// The call and the macro's definition are numbered before the tokens.
    fn numbered(number: u32) -> Span {
        assert!(bridge::is_serving(), "procedural macro API is used outside of a procedural macro");
        Span { place: 0, context: number, part: Part::Whole }
    }

    pub fn call_site() -> Span { Span::numbered(0) }
    pub fn mixed_site() -> Span { Span::numbered(1) }
    pub fn resolved_at(&self, other: Span) -> Span { Span { context: other.context, ..*self } }
    pub fn located_at(&self, other: Span) -> Span { other.resolved_at(*self) }

    pub fn start(&self) -> Span {
        match self.part {
            Part::Whole | Part::Opening => Span { part: Part::Start, ..*self },
            Part::Start | Part::End | Part::Closing => *self,
        }
    }

    pub fn end(&self) -> Span {
        match self.part {
            Part::Whole | Part::Closing => Span { part: Part::End, ..*self },
            Part::Start | Part::End | Part::Opening => *self,
        }
    }

    fn line_and_column(&self) -> (usize, usize) {
        let Place { line, column, text, .. } = *bridge::place(self.place);
        let before = match self.part {
            Part::Whole | Part::Start | Part::Opening => "",
            Part::Closing => &text[..text.floor_char_boundary(text.len().saturating_sub(1))],
            Part::End => text,
        };
        match before.rsplit_once('\n') {
            Some((_, last)) => (line + before.matches('\n').count(), 1 + last.chars().count()),
            None => (line, column + before.chars().count()),
        }
    }

    pub fn line(&self) -> usize { self.line_and_column().0 }
    pub fn column(&self) -> usize { self.line_and_column().1 }
    pub fn file(&self) -> String { bridge::place(self.place).file.into() }
    pub fn local_file(&self) -> Option<PathBuf> { Some(self.file().into()) }

    pub fn source_text(&self) -> Option<String> {
        let text = bridge::place(self.place).text;
        let part = match self.part {
            Part::Whole => text,
            Part::Start | Part::End => "",
            Part::Opening => text.get(..1)?,
            Part::Closing => text.get(text.len().checked_sub(1)?..)?,
        };
        Some(part.into())
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} bytes({}..{})", self.context, self.place, self.place + 1)
    }
}
