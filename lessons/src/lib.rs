//! A course of lessons: what one holds, how an attempt is judged, and how a folder of them is read and checked.
//!
//! Nothing here runs a snippet. Callers do, natively or in a worker, and hand in the outcomes.

#[cfg(feature = "files")]
mod check;
#[cfg(feature = "files")]
mod files;
mod goal;
#[cfg(feature = "files")]
mod template;

use std::collections::BTreeMap;

use mutarium_report::{LineIndex, Mutant, Options, Report, Status};
use serde::{Deserialize, Serialize};

#[cfg(feature = "files")]
pub use check::check;
#[cfg(feature = "files")]
pub use files::{LoadError, load};
pub use goal::{Condition, Goal, Trial};
#[cfg(feature = "files")]
pub use template::start_course;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Course {
    /// With its address, this tells the course from others in a browser's storage. It is that of its folder.
    #[serde(default)]
    pub name: String,
    pub introduction: Html,
    pub glossary: Html,
    pub lessons: Vec<Lesson>,
}

/// Rendered Markdown. Markup in its source has been escaped, so it is safe to put in a page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Html(pub String);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lesson {
    /// The folder's name without its number, so that links and progress survive a reordering.
    pub slug: String,
    pub title: String,
    pub part: String,
    /// Whether it is on the short path through the course.
    pub workshop: bool,
    pub prose: Html,
    pub task: Html,
    /// From the gentlest to the plainest.
    pub hints: Vec<Html>,
    /// Shown once the goal is met.
    pub recap: Html,
    pub operators: String,
    pub view: View,
    pub predictions: Vec<Prediction>,
    pub goal: Goal,
    pub starter: String,
    pub solution: String,
    /// The files beside the snippet, by their paths. A learner can read them, and not change them.
    #[serde(default)]
    pub files: BTreeMap<String, String>,
    /// Tests that the learner does not see, which tell right code from wrong.
    pub hidden_tests: String,
}

/// A way to look at a run's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum View {
    #[default]
    Mutants,
    Tests,
    Matrix,
    Figures,
}

/// A mutant of the starter whose verdict the learner guesses before seeing any result.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prediction {
    /// Text that the changed lines of this mutant hold, and those of no other.
    pub mutant: String,
    /// What `why` explains. Checking the course holds it against the engine's verdict.
    pub verdict: Status,
    pub why: Html,
}

impl Lesson {
    pub fn options(&self) -> Options {
        Options { operators: self.operators.clone(), files: self.files.clone(), ..Options::default() }
    }
}

/// The mutants that make the code read as `text`, comments aside.
pub fn mutants_reading<'a>(report: &'a Report, text: &str) -> Vec<&'a Mutant> {
    let mut found = Vec::new();
    for file in report.files.values() {
        let lines = LineIndex::new(&file.source);
        let reads =
            |mutant: &&Mutant| code_lines(&mutant.change(&lines).after()).any(|line| line.contains(text));
        found.extend(file.mutants.iter().filter(reads));
    }
    found
}

/// The lines of `source` without their indentation and line comments, and without those left empty.
fn code_lines(source: &str) -> impl DoubleEndedIterator<Item = &str> {
    source
        .lines()
        .map(|line| line.split_once("//").map_or(line, |(code, _)| code).trim())
        .filter(|line| !line.is_empty())
}
