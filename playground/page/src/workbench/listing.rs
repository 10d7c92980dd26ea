//! The text that is compiled, and where its lines are in the editor.

use mutarium_report::{Label, Location, Options, Position};
use serde::{Deserialize, Serialize};

/// The lines of a code block that are compiled above and below those in the editor.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Hidden {
    pub above: String,
    pub below: String,
}

#[derive(Clone)]
pub struct Listing {
    /// Its name in a report.
    pub file: String,
    pub text: String,
    /// The lines that a reader sees and edits.
    pub visible: String,
    pub(super) lines_above: u32,
    /// For each visible line, the width of what the editor has at its start and `text` has not.
    pub(super) marks: Vec<u32>,
}

impl Hidden {
    pub fn is_empty(&self) -> bool {
        self.above.trim().is_empty() && self.below.trim().is_empty()
    }

    pub fn around(&self, visible: &str) -> Listing {
        Listing {
            file: Options::default().file,
            text: [&self.above, visible, &self.below].concat(),
            visible: visible.to_owned(),
            lines_above: self.above.matches('\n').count() as u32,
            marks: vec![0; visible.split('\n').count()],
        }
    }
}

impl Listing {
    /// For an editor that shows a block as Markdown has it, with a `#` before each hidden line.
    pub fn with_marks(visible: &str) -> Self {
        let text = mutarium_examples::code_of(visible);
        let pairs = visible.split('\n').zip(text.split('\n'));
        let marks = pairs.map(|(marked, code)| (marked.len() - code.len()) as u32).collect();
        Self { file: Options::default().file, text, visible: visible.to_owned(), lines_above: 0, marks }
    }

    pub fn visible_line(&self, line: u32) -> Option<u32> {
        line.checked_sub(self.lines_above).filter(|&line| (1..=self.marks.len()).contains(&(line as usize)))
    }

    /// Where a location in `text` is in `visible`. One that ends in a hidden line shrinks to its start.
    pub fn visible_place(&self, Location { start, end }: Location) -> Option<Location> {
        let visible = |Position { line, column }| {
            let line = self.visible_line(line)?;
            Some(Position { line, column: column + self.marks[line as usize - 1] })
        };
        let start = visible(start)?;
        Some(Location { start, end: visible(end).unwrap_or(start) })
    }

    /// A place, in words that the reader can follow.
    pub fn cite(&self, file: &str, line: u32) -> String {
        match self.visible_line(line) {
            _ if file != self.file => format!("{file}, line {line}"),
            Some(line) => format!("line {line}"),
            None => "a hidden line".to_owned(),
        }
    }

    /// A test's message names the place of its panic in `text`. This names it in the editor.
    pub fn failure_message(&self, message: &str, panic: Option<&Label>) -> String {
        let Some(Label { file, location, .. }) = panic.filter(|panic| panic.file == self.file) else {
            return message.to_owned();
        };
        let name = |Position { line, column }| format!("{file}:{line}:{column}");
        let seen = self.visible_place(*location).map(|place| name(place.start));
        message.replacen(
            &name(location.start),
            &seen.unwrap_or_else(|| self.cite(file, location.start.line)),
            1,
        )
    }
}
