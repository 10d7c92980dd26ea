//! Turns results into text, a file for each format.

mod diagnostics;
mod github;
mod html;
mod left_out;
mod markdown;
pub mod operators;
mod pit;
mod readable;
pub mod shard;
pub mod tests;
mod text;

use std::borrow::Cow;
use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use mutarium_report::Outcome;

use crate::output::Format;
use crate::repository::RepositoryPaths;

pub use diagnostics::{bug_advice, diagnostics};
pub use markdown::is_report as is_markdown_report;

/// The text of each file that a diagnostic may point into, by name.
pub type Texts<'a> = BTreeMap<&'a str, &'a str>;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// The report in `format`. With `list`, the mutants were only listed, so the text has no verdicts.
pub fn outcome(
    outcome: &Outcome,
    format: Format,
    texts: &Texts,
    paths: &RepositoryPaths,
    list: bool,
) -> Result<String> {
    Ok(match (outcome, format) {
        (_, Format::Json) => json(outcome)?,
        (Outcome::Mutated(report), Format::Text) if list => text::list(report, texts),
        (Outcome::Mutated(report), Format::Text) => text::render(report, texts),
        (Outcome::Mutated(report), Format::Html) => html::render(report, texts)?,
        (Outcome::Mutated(report), Format::Pit) => pit::render(report, paths)?,
        (Outcome::Mutated(report), Format::Markdown) => markdown::render(report, texts),
        (Outcome::Mutated(report), Format::Github) => github::render(report, paths),
        (Outcome::Stopped(report), Format::Text) => tests::stopped(report, texts),
        (Outcome::Stopped(report), Format::Markdown) => markdown::stopped(report, texts),
        (Outcome::Stopped(report), Format::Github) => github::stopped(report, paths),
        // These formats cannot hold errors. An empty report is written, so that an old file is not taken for this run's.
        (Outcome::Stopped(_), Format::Html | Format::Pit) => {
            self::outcome(&Outcome::Mutated(Box::default()), format, texts, paths, list)?
        }
    })
}

pub fn error(message: &str) -> String {
    format!("{}: {}\n", paint(BAD.bold(), "error"), printable(message))
}

pub fn warning(message: &str) -> String {
    format!("{}: {}\n", paint(NOTABLE.bold(), "warning"), printable(message))
}

/// A unified diff, with its changed lines in colour.
pub fn diff(text: &str) -> String {
    let styled = |line: &str| match line.bytes().next() {
        Some(b'-') => paint(BAD, line) + "\n",
        Some(b'+') => paint(GOOD, line) + "\n",
        _ => printable(line).into_owned() + "\n",
    };
    text.lines().map(styled).collect()
}

pub fn lesson(name: &str, faults: &[String]) -> String {
    let verdict = if faults.is_empty() { paint(GOOD, "ok") } else { paint(BAD, "faulty") };
    format!("lesson {} ... {verdict}\n{}", printable(name), indented(&printable(&faults.join("\n"))))
}

pub fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

fn paint(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// Spells out control characters, so that a snippet's text cannot steer the terminal or spoil XML.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    if !text.contains(steers) {
        return text.into();
    }
    let spelt = |character: char| match steers(character) {
        true => character.escape_default().to_string(),
        false => character.to_string(),
    };
    text.replace("\r\n", "\n").chars().map(spelt).collect()
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
