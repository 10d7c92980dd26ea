//! Diagnostics in the style of rustc.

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
    diagnostics.iter().map(|diagnostic| render(diagnostic, texts)).collect()
}

fn render(diagnostic: &Diagnostic, texts: &Texts) -> String {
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
        let lines = texts.get(file.as_str()).map(|text| LineIndex::new(text));
        group = match lines.filter(|lines| marks.iter().all(|mark| is_quotable(lines, mark.1))) {
            Some(lines) => {
                let annotations = marks
                    .iter()
                    .map(|(_, location, kind, label)| kind.span(lines.range(*location)).label(*label));
                group.element(Snippet::source(lines.text()).path(file).annotations(annotations))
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

fn is_quotable(lines: &LineIndex, location: Location) -> bool {
    let is_short = |line| lines.line(line).len() <= LONGEST_QUOTED_LINE;
    !lines.text().is_empty() && is_short(location.start.line) && is_short(location.end.line)
}
