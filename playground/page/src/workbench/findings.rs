//! What a run has found, together with the snippet that it was given.

use std::sync::Arc;

use mutarium_report::{Counts, FileReport, Location, Mutant, Options, Report, TestReport};
use wasm_bindgen::JsValue;

use super::Listing;
use super::excerpts::Excerpts;

pub struct FinishedRun {
    pub snippet: Listing,
    /// The report, or why no mutant could run.
    pub(super) outcome: Result<Arc<Report>, TestReport>,
    /// The outcome as a JavaScript object, for embeds to announce and for the saved report.
    pub answer: JsValue,
}

/// A report on a snippet, whole or still being filled.
pub struct Findings {
    pub(super) report: Arc<Report>,
    pub(super) snippet: Listing,
    pub(super) options: Options,
    pub(super) excerpts: Option<Excerpts>,
}

impl FinishedRun {
    pub fn report(&self) -> Option<&Report> {
        self.outcome.as_deref().ok()
    }
}

impl Findings {
    pub(super) fn file(&self) -> Option<&FileReport> {
        self.excerpts.as_ref().map(|excerpts| &excerpts.joined).or(self.report.files.values().next())
    }

    /// The text that the locations of [`Self::mutants`] are in.
    pub(super) fn source(&self) -> &str {
        self.excerpts.as_ref().map_or(&self.snippet.text, |excerpts| &excerpts.joined.source)
    }

    /// The file and the place there of a location in [`Self::source`].
    pub(super) fn origin(&self, location: Location) -> (&str, Location) {
        self.excerpts
            .as_ref()
            .and_then(|excerpts| excerpts.origin(location))
            .unwrap_or((&self.snippet.file, location))
    }

    /// The code of other files, unless those have tabs.
    pub(super) fn in_pane(&self) -> Option<&Excerpts> {
        self.excerpts.as_ref().filter(|_| self.options.files.is_empty())
    }

    /// A line of [`Self::source`] by its number in the editor, or by its own file, as in `parse.rs:12`.
    pub(super) fn cite(&self, location: Location) -> Option<String> {
        match self.origin(location) {
            (file, place) if file != self.snippet.file => {
                Some(format!("{}:{}", file.rsplit('/').next()?, place.start.line))
            }
            _ => self.snippet.visible_line(location.start.line).map(|line| line.to_string()),
        }
    }

    pub(super) fn mutants(&self) -> &[Mutant] {
        self.file().map_or(&[], |file| &file.mutants)
    }

    pub(super) fn test_name(&self, id: &str) -> String {
        self.report.tests().find(|test| test.id == id).map_or(id, |test| &test.name).to_owned()
    }

    /// Counted here, since the summary of a report that is still being filled lags behind its mutants.
    pub(super) fn counts(&self) -> Counts {
        self.mutants().iter().map(|mutant| mutant.status).collect()
    }
}
