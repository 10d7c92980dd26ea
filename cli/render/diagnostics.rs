//! Diagnostics in the style of rustc.

use std::collections::HashMap;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};
use mutarium_report::{Diagnostic, Level, LineIndex, Location};

use super::Texts;

/// A line this long is not quoted: it is machine-made, and drawing it would take long.
const LONGEST_QUOTED_LINE: usize = 10_000;

pub fn bug_advice() -> String {
    let version = env!("CARGO_PKG_VERSION");
    format!(
        "This is a bug in mutarium {version}. Please report it with this message, the command and the snippet.\n"
    )
}

pub fn diagnostics(diagnostics: &[Diagnostic], texts: &Texts) -> String {
    if diagnostics.is_empty() {
        return String::new();
    }
    let files = texts.iter().map(|(name, text)| (*name, LineIndex::new(text))).collect();
    diagnostics.iter().map(|diagnostic| render(diagnostic, &files)).collect()
}

fn render(diagnostic: &Diagnostic, files: &HashMap<&str, LineIndex>) -> String {
    use annotate_snippets::Level as Heading;
    let heading = match diagnostic.level {
        Level::Error => Heading::ERROR,
        Level::Unsupported => Heading::ERROR.with_name("unsupported"),
        Level::Warning => Heading::WARNING,
        Level::Bug => Heading::ERROR.with_name("internal error"),
    };
    let mut title = heading.primary_title(&diagnostic.message);
    if let Some(code) = &diagnostic.code {
        title = title.id(code);
    }

    let primary =
        (&diagnostic.file, diagnostic.location(), AnnotationKind::Primary, diagnostic.label.as_deref());
    let related = (diagnostic.related.iter())
        .map(|label| (&label.file, label.location, AnnotationKind::Context, Some(label.message.as_str())));
    let mut marks: Vec<_> = std::iter::once(primary).chain(related).collect();
    marks.sort_by_key(|(file, ..)| (**file != diagnostic.file, *file));

    let mut group = Group::with_title(title);
    for marks in marks.chunk_by(|one, next| one.0 == next.0) {
        let (file, first, ..) = marks[0];
        let lines = files.get(file.as_str());
        group = match lines.filter(|lines| marks.iter().all(|mark| is_quotable(lines, mark.1))) {
            Some(lines) => {
                let (first_line, quoted) = excerpt(lines, marks.iter().map(|mark| mark.1));
                let annotations = marks.iter().map(|(_, location, kind, label)| {
                    let bytes = lines.range(*location);
                    kind.span(bytes.start - quoted.start..bytes.end - quoted.start).label(*label)
                });
                let source = Snippet::source(&lines.text()[quoted.clone()]).line_start(first_line as usize);
                group.element(source.path(file).annotations(annotations))
            }
            None => {
                let origin = annotate_snippets::Origin::path(file).line(first.start.line as usize);
                group.element(origin.char_column(first.start.column as usize))
            }
        };
    }
    let notes = diagnostic.notes.iter().map(|note| Heading::NOTE.message(super::printable(note)));
    let help = diagnostic.help.iter().map(|help| Heading::HELP.message(super::printable(help)));
    let advice = if diagnostic.level == Level::Bug { bug_advice() } else { String::new() };
    format!("{}\n{advice}\n", Renderer::styled().render(&[group.elements(notes.chain(help))]))
}

/// The first line and the bytes of a stretch that holds all marks, with a line to spare at each end. The renderer
/// would otherwise scan the whole file again for each diagnostic.
fn excerpt(lines: &LineIndex, marks: impl Iterator<Item = Location> + Clone) -> (u32, Range<usize>) {
    let first = marks.clone().map(|mark| mark.start.line).min().unwrap_or(1).saturating_sub(1).max(1);
    let last = marks.map(|mark| mark.end.line.max(mark.start.line)).max().unwrap_or(first);
    (first, lines.line_range(first).start..lines.line_range(last.saturating_add(2)).start)
}

fn is_quotable(lines: &LineIndex, location: Location) -> bool {
    let is_short = |line| lines.line(line).len() <= LONGEST_QUOTED_LINE;
    !lines.text().is_empty() && is_short(location.start.line) && is_short(location.end.line)
}
