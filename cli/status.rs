//! Exit statuses.

use mutarium_report::{Standing, TestReport};
use serde::{Deserialize, Serialize};

use crate::{output, render};

/// Where several snippets end differently, the highest status stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Done = 0,
    /// A test did not pass, or the score is too low.
    Failed = 1,
    Usage = 2,
    DoesNotCompile = 3,
    FailsUnmutated = 4,
    Unsupported = 5,
    Bug = 70,
}

impl Status {
    /// Like [`Self::of`], but what a partial result leaves out may be allowed.
    pub fn allowing(report: &TestReport, if_failing: Self, allows_partial: bool) -> Self {
        match (allows_partial && report.is_partial(), report.has_failures()) {
            (true, true) => if_failing,
            (true, false) => Self::Done,
            (false, _) => Self::of(report, if_failing),
        }
    }

    /// The status for `report`, which is `if_failing` when a test does not pass.
    pub fn of(report: &TestReport, if_failing: Self) -> Self {
        match report.standing() {
            Standing::Passing => Self::Done,
            Standing::Failing => if_failing,
            Standing::DoesNotCompile => Self::DoesNotCompile,
            Standing::Unsupported => Self::Unsupported,
            Standing::Bug => Self::Bug,
        }
    }
}

/// Prints an error in the command line or the files that it names.
pub fn or_usage(result: anyhow::Result<Status>) -> Status {
    result.unwrap_or_else(|error| {
        output::warn(&render::error(&format!("{error:#}")));
        Status::Usage
    })
}
