//! Turns results into text, a file for each format.

mod diagnostics;
pub mod github;
pub mod markdown;
pub mod operators;
pub mod pit;
pub mod tests;
pub mod text;
pub mod viewer;
mod wording;

use std::borrow::Cow;
use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

pub use diagnostics::{bug_advice, diagnostics};

/// The text of each file that a diagnostic may point into, by name.
pub type Texts<'a> = BTreeMap<&'a str, &'a str>;

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const NOTABLE: Style = AnsiColor::Yellow.on_default();

pub fn error(message: &str) -> String {
    format!("{}: {}\n", paint(BAD.bold(), "error"), printable(message))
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
fn printable(text: &str) -> Cow<'_, str> {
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
