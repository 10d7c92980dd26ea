//! Places in source text, and their conversion to and from byte offsets.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Lines and columns start at 1. Columns count UTF-16 units, as editors and the report viewer do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// A stretch of one file. The end is exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Location {
    pub start: Position,
    pub end: Position,
}

/// Whole lines of a file, the last one included.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Lines {
    pub file: String,
    pub first: u32,
    pub last: u32,
}

/// Converts between the byte offsets and the positions of one text. Places past an end are clamped to it.
pub struct LineIndex<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let later_starts = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self { text, line_starts: std::iter::once(0).chain(later_starts).collect() }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let before = &self.text[self.line_starts[line - 1]..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position { line: line as u32, column: units as u32 + 1 }
    }

    pub fn location(&self, bytes: Range<usize>) -> Location {
        Location { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    pub fn offset(&self, position: Position) -> usize {
        let line = self.line_range(position.line);
        let mut column = 1;
        for (offset, character) in self.text[line.clone()].char_indices() {
            if column >= position.column {
                return line.start + offset;
            }
            column += character.len_utf16() as u32;
        }
        line.end
    }

    pub fn range(&self, location: Location) -> Range<usize> {
        let start = self.offset(location.start);
        start..self.offset(location.end).max(start)
    }

    /// The bytes of a line, without its `\n`.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |index: usize| self.line_starts.get(index).copied();
        let index = line.saturating_sub(1) as usize;
        start_of(index).unwrap_or(self.text.len())
            ..start_of(index + 1).map_or(self.text.len(), |next| next - 1)
    }

    /// The text of a line, without its ending.
    pub fn line(&self, line: u32) -> &'a str {
        self.text[self.line_range(line)].trim_end_matches('\r')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_units() {
        let text = "a\r\né🎉x\n";
        let index = LineIndex::new(text);
        let offset = text.find('x').unwrap();
        assert_eq!(index.position(offset), Position { line: 2, column: 4 });
        assert_eq!(index.offset(Position { line: 2, column: 4 }), offset);
        assert_eq!(index.line(1), "a");
    }

    #[test]
    fn places_past_the_end_are_clamped() {
        let index = LineIndex::new("ab\nc");
        assert_eq!(index.position(99), Position { line: 2, column: 2 });
        assert_eq!(index.offset(Position { line: 1, column: 99 }), 2);
        assert_eq!(index.offset(Position { line: 99, column: 1 }), 4);
    }
}
