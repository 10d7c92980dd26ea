//! Survivors and errors as workflow commands, which GitHub Actions shows on the lines of a pull request.

use mutarium_report::{Diagnostic, Level, Location, Report, TestReport};

use super::printable;
use super::readable::{Indexed, ignored_tests};
use crate::repository::RepositoryPaths;

pub fn render(report: &Report, paths: &RepositoryPaths) -> String {
    let indexed = Indexed::new(report);
    let mut text: String = report.diagnostics.iter().map(|found| diagnostic(found, paths)).collect();
    for (file, mutant) in report.survivors() {
        let title = format!("Mutant {}: {}", indexed.verdict(mutant), mutant.description);
        let message = indexed.diff(file, mutant) + mutant.explanation.as_deref().unwrap_or_default();
        text += &annotation("warning", paths.of(file), mutant.location, &title, &message);
    }
    let figures = indexed.figures().into_iter().map(|(name, figure)| format!("{name}: {figure}"));
    text + &notice(&figures.chain(indexed.caveats()).collect::<Vec<_>>().join("\n"))
}

pub fn stopped(report: &TestReport, paths: &RepositoryPaths) -> String {
    let errors =
        report.diagnostics.iter().cloned().chain(report.failures()).map(|found| diagnostic(&found, paths));
    errors.chain(ignored_tests(report.ignored_tests()).as_deref().map(notice)).collect()
}

pub fn notice(message: &str) -> String {
    format!("::notice title=Mutation testing::{}\n", escape(message))
}

fn diagnostic(diagnostic: &Diagnostic, paths: &RepositoryPaths) -> String {
    let kind = if diagnostic.level == Level::Warning { "warning" } else { "error" };
    let title = diagnostic.code.as_deref().unwrap_or("mutarium");
    let lines: Vec<&str> =
        std::iter::once(&diagnostic.message).chain(&diagnostic.notes).map(String::as_str).collect();
    annotation(kind, paths.of(&diagnostic.file), diagnostic.location(), title, &lines.join("\n"))
}

/// GitHub attaches it only if `file` is a path from the repository's root.
fn annotation(
    kind: &str,
    file: &str,
    Location { start, end }: Location,
    title: &str,
    message: &str,
) -> String {
    let property = |text: &str| escape(text).replace(':', "%3A").replace(',', "%2C");
    // GitHub takes columns only within one line.
    let columns = match start.line == end.line {
        true => format!(",col={},endColumn={}", start.column, end.column),
        false => String::new(),
    };
    let place = format!("file={},line={},endLine={}{columns}", property(file), start.line, end.line);
    format!("::{kind} {place},title={}::{}\n", property(title), escape(message.trim_end()))
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}
