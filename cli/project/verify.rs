//! Asks Cargo before saying that a project does not compile. If rustc accepts it, the errors were our own gaps.

use anyhow::Result;
use mutarium_lab::{Listing, Shown};
use mutarium_report::{Diagnostic, LeftOut, Level, LineIndex, Options, Outcome, TestReport};
use serde::Deserialize;

use super::Project;
use crate::input::{self, Input};
use crate::progress::Activity;

/// A line of `cargo check --message-format json`.
#[derive(Deserialize)]
struct Line {
    message: Message,
}

#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Place>,
    children: Vec<Message>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Place {
    /// From the workspace's folder.
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    label: Option<String>,
}

/// What comes of compiling a project.
pub trait Findings {
    /// The report, if there is no more than that.
    fn refusal(&mut self) -> Option<&mut TestReport>;

    fn left_out(&mut self) -> &[LeftOut] {
        self.refusal().map_or(&[], |report| &report.left_out)
    }
}

impl Findings for TestReport {
    fn refusal(&mut self) -> Option<&mut TestReport> {
        Some(self)
    }
}

impl Findings for Outcome {
    fn refusal(&mut self) -> Option<&mut TestReport> {
        if let Outcome::Stopped(report) = self { Some(report) } else { None }
    }

    fn left_out(&mut self) -> &[LeftOut] {
        match self {
            Outcome::Mutated(report) => &report.left_out,
            Outcome::Stopped(report) => &report.left_out,
        }
    }
}

impl Findings for Shown {
    fn refusal(&mut self) -> Option<&mut TestReport> {
        if let Shown::Refused(report) = self { Some(report) } else { None }
    }
}

/// A listing runs no doc test.
impl Findings for Option<Listing> {
    fn refusal(&mut self) -> Option<&mut TestReport> {
        self.as_mut().map(|listing| &mut listing.report)
    }

    fn left_out(&mut self) -> &[LeftOut] {
        &[]
    }
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.level == Level::Error
}

/// The result of `work`, which is done again if Cargo has something to add.
pub fn verified<T: Findings>(
    input: &Input,
    options: &Options,
    work: impl Fn(&Options) -> Result<T>,
) -> Result<T> {
    let (mut result, mut options) = (work(options)?, options.clone());
    // rustc sets no limit to a macro, so asking it would not end either.
    let Some(project) = input.project.as_ref().filter(|_| !input.snippet.has_endless_macro()) else {
        return Ok(result);
    };
    if let Some(report) = result.refusal().filter(|report| report.diagnostics.iter().any(is_error)) {
        report.diagnostics = errors_of_rustc(project)?;
        if !report.diagnostics.is_empty() {
            return Ok(result);
        }
        options.is_accepted_by_cargo = true;
        result = work(&options)?;
    }
    options.broken_examples = broken_examples(project, result.left_out())?;
    if !options.broken_examples.is_empty() {
        result = work(&options)?;
    }
    let left = result.refusal().into_iter().flat_map(|report| &mut report.diagnostics);
    for error in left.filter(|diagnostic| is_error(diagnostic)) {
        error.level = Level::Unsupported;
        error.help.push("Cargo accepts this code, so the fault is mutarium's".into());
    }
    Ok(result)
}

/// The doc tests that rustdoc refuses too, among those in which we have found an error.
fn broken_examples(project: &Project, left_out: &[LeftOut]) -> Result<Vec<String>> {
    // rustdoc names the file in its own way.
    fn item_and_line(name: &str) -> &str {
        name.rsplit_once(" - ").map_or(name, |(_, rest)| rest)
    }
    let suspects: Vec<&str> =
        left_out.iter().filter(|it| it.may_be_broken).map(|it| it.name.as_str()).collect();
    if suspects.is_empty() {
        return Ok(Vec::new());
    }
    let _activity = Activity::new("Asking Cargo whether a doc test compiles");
    // rustdoc splits a filter at its spaces, so the end of `(line 12)` has to do.
    let output =
        project.cargo.compile_doc_tests(suspects.iter().filter_map(|name| name.rsplit(' ').next()))?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let failures = printed.split("\n---- ").filter_map(|failure| failure.split_once(" stdout ----\n"));
    let refused: Vec<&str> = failures
        .filter(|(_, said)| said.contains("Couldn't compile the test."))
        .map(|(name, _)| item_and_line(name))
        .collect();
    Ok(suspects.into_iter().filter(|name| refused.contains(&item_and_line(name))).map(String::from).collect())
}

fn errors_of_rustc(project: &Project) -> Result<Vec<Diagnostic>> {
    let _activity = Activity::new("Asking Cargo whether the project compiles");
    let output = project.cargo.check()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    let lines = printed.lines().filter_map(|line| serde_json::from_str::<Line>(line).ok());
    let mut errors = Vec::new();
    for error in lines.filter_map(|line| translate(project, line.message)) {
        // A library is checked with its tests and without.
        if !errors.contains(&error) {
            errors.push(error);
        }
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    anyhow::ensure!(
        output.status.success() || !errors.is_empty(),
        "Cargo cannot build the project:\n{}",
        complaint.trim_end()
    );
    Ok(errors)
}

fn translate(
    project: &Project,
    Message { level, message, code, spans, children }: Message,
) -> Option<Diagnostic> {
    let place = spans.into_iter().find(|place| place.is_primary).filter(|_| level == "error")?;
    let path = project.workspace.folder().join(&place.file_name);
    let text = input::read(&path).unwrap_or_default();
    let location = LineIndex::new(&text).location(place.byte_start..place.byte_end);
    let error = Diagnostic::new(Level::Error, message, &project.workspace.name_of(&path), location);
    // The code of a lint is its name.
    let code = code.map(|code| code.code).filter(|code| code.starts_with('E'));
    // Such as the message with which a macro has panicked. Help with a place makes no sense without its suggestion.
    let help = children.into_iter().filter(|child| child.level == "help" && child.spans.is_empty());
    Some(Diagnostic { code, label: place.label, help: help.map(|child| child.message).collect(), ..error })
}
