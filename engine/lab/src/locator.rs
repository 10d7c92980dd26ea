//! Turns the compiler's offsets into files, lines and columns.

use std::ops::Range;

use mutarium_ir::{Sources, Span, is_name_character};
use mutarium_report::{Diagnostic, Fix, Label, Level, LineIndex, Lines, Location};

use crate::Snippet;

pub struct Locator<'a> {
    files: Vec<File<'a>>,
}

struct File<'a> {
    name: &'a str,
    start: u32,
    lines: LineIndex<'a>,
}

impl<'a> Locator<'a> {
    pub fn new(snippet: &'a Snippet, sources: &Sources) -> Self {
        let files = snippet.files.iter().zip(sources.files());
        let files = files.map(|(file, placed)| File {
            name: &file.name,
            start: placed.start,
            lines: LineIndex::new(&file.text),
        });
        Self { files: files.collect() }
    }

    /// The position of the file among the snippet's.
    pub fn file_index(&self, offset: u32) -> usize {
        self.files.partition_point(|file| file.start <= offset) - 1
    }

    pub fn locate(&self, range: &Range<u32>) -> (&'a str, Location) {
        let file = &self.files[self.file_index(range.start)];
        let within = |offset: u32| offset.saturating_sub(file.start) as usize;
        (file.name, file.lines.location(within(range.start)..within(range.end.max(range.start))))
    }

    pub fn text(&self, range: &Range<u32>) -> &'a str {
        let file = &self.files[self.file_index(range.start)];
        file.lines
            .text()
            .get((range.start - file.start) as usize..(range.end - file.start) as usize)
            .unwrap_or_default()
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.locate(&(offset..offset)).1.start.line
    }

    /// The lines of each range, in the order given. Ranges that share a line are joined.
    pub fn lines_of(&self, ranges: Vec<Range<u32>>) -> Vec<Lines> {
        let mut all: Vec<Lines> = Vec::new();
        for range in ranges {
            let (file, Location { start, end }) = self.locate(&range);
            let mut lines = Lines { file: file.into(), first: start.line, last: end.line };
            let meets =
                |known: &Lines| known.file == file && known.first <= end.line && start.line <= known.last;
            let place = all.iter().position(meets).unwrap_or(all.len());
            for known in all.extract_if(.., |known| meets(known)) {
                (lines.first, lines.last) = (lines.first.min(known.first), lines.last.max(known.last));
            }
            all.insert(place, lines);
        }
        all
    }

    pub fn label(&self, range: &Range<u32>, message: String) -> Label {
        let (file, location) = self.locate(range);
        Label { file: file.to_owned(), location, message }
    }

    pub fn diagnostic(&self, level: Level, range: &Range<u32>, message: impl Into<String>) -> Diagnostic {
        let (file, location) = self.locate(range);
        Diagnostic::new(level, message, file, location)
    }

    /// A diagnostic about the snippet as a whole.
    pub fn general(&self, level: Level, message: impl Into<String>) -> Diagnostic {
        self.diagnostic(level, &(0..0), message)
    }

    fn fix(&self, fix: mutarium_ir::Fix) -> Option<Fix> {
        use mutarium_ir::Fix::{AddMut, Import, Replace};
        let (Replace { within: span, .. } | AddMut(span) | Import { at: span, .. }) = fix;
        let (text, before) = (self.text(&(span.start..span.end)), span.start..span.start);
        let (title, range, replacement) = match fix {
            _ if !span.is_written() => return None,
            Replace { wrong, right, .. } => {
                let start = span.start + text.rfind(&wrong)? as u32;
                (format!("Change to `{right}`"), start..start + wrong.len() as u32, right)
            }
            // `&self` or `ref name` needs more than that.
            AddMut(_) if !text.chars().all(is_name_character) => return None,
            AddMut(_) => (format!("Make `{text}` mutable"), before, "mut ".into()),
            Import { path, .. } => {
                let indentation = " ".repeat(self.locate(&before).1.start.column as usize - 1);
                let gap = if text == "use" { "" } else { "\n" };
                (format!("Import `{path}`"), before, format!("use {path};\n{gap}{indentation}"))
            }
        };
        let (file, location) = self.locate(&range);
        Some(Fix { title, file: file.into(), location, replacement })
    }

    pub fn translate(&self, found: mutarium_ir::Diagnostic) -> Diagnostic {
        let found = found.into_details();
        let range = |span: Span| span.start..span.end;
        let level = match found.level {
            mutarium_ir::Level::Error => Level::Error,
            mutarium_ir::Level::Unsupported => Level::Unsupported,
            mutarium_ir::Level::Warning => Level::Warning,
        };
        let mut diagnostic = self.diagnostic(level, &range(found.span), found.message);
        diagnostic.code = found.code.map(String::from);
        diagnostic.help.extend(found.help);
        diagnostic.fix = found.fix.and_then(|fix| self.fix(fix));
        for (span, message) in found.labels {
            if range(span) == range(found.span) && diagnostic.label.is_none() {
                diagnostic.label = Some(message);
            } else {
                diagnostic.related.push(self.label(&range(span), message));
            }
        }
        diagnostic
    }
}
