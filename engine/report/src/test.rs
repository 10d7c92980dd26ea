//! The result of compiling a snippet and running its tests once.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Label, Level, Location, Ratio};

/// What `mutarium test` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestReport {
    pub diagnostics: Vec<Diagnostic>,
    pub tests: Vec<TestResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestResult {
    /// As rustc's test runner prints it.
    pub name: String,
    pub outcome: TestOutcome,
    /// What the test printed, standard output and error in order.
    pub output: String,
    /// Why the test did not pass.
    pub message: String,
    pub file: String,
    pub location: Location,
    /// The panic that ended the test, expected or not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub panic: Option<Label>,
    /// The fuel that the test used.
    pub fuel: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum TestOutcome {
    Passed,
    Failed,
    Ignored,
    /// Out of fuel, stack, memory or room for output.
    Exhausted,
}

/// The gravest thing that a [`TestReport`] holds, mildest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Passing,
    Failing,
    DoesNotCompile,
    /// Outranks an error, which may only follow from the construct that was refused.
    Unsupported,
    Bug,
}

impl TestOutcome {
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Failed | Self::Exhausted)
    }
}

impl TestReport {
    /// The report of a snippet whose tests could not run.
    pub fn refusal(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, tests: Vec::new() }
    }

    /// Adds the report of another snippet.
    pub fn append(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.tests.extend(other.tests);
    }

    /// The tests that did not pass, as errors at their names.
    pub fn failures(&self) -> impl Iterator<Item = Diagnostic> {
        self.tests.iter().filter(|test| test.outcome.is_failure()).map(|test| {
            let message = format!("the test `{}` does not pass", test.name);
            let error = Diagnostic::new(Level::Error, message, &test.file, test.location);
            Diagnostic { notes: vec![test.message.clone()], ..error }
        })
    }

    /// The tests marked `#[ignore]` that did not run, among all tests.
    pub fn ignored_tests(&self) -> Ratio {
        self.tests.iter().map(|test| test.outcome == TestOutcome::Ignored).collect()
    }

    pub fn standing(&self) -> Standing {
        let of_diagnostics = self.diagnostics.iter().map(|diagnostic| match diagnostic.level {
            Level::Warning => Standing::Passing,
            Level::Error => Standing::DoesNotCompile,
            Level::Unsupported => Standing::Unsupported,
            Level::Bug => Standing::Bug,
        });
        let failing = self.tests.iter().any(|test| test.outcome.is_failure());
        of_diagnostics.fold(if failing { Standing::Failing } else { Standing::Passing }, Standing::max)
    }
}
