//! The result of compiling a snippet and running its tests once.

use serde::{Deserialize, Serialize};

use crate::{Diagnostic, Label, Level, Location, Ratio};

/// What `mutarium test` prints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TestReport {
    pub diagnostics: Vec<Diagnostic>,
    pub tests: Vec<TestResult>,
    /// If there is any, the result is partial.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
}

/// A function, a test, a macro call or a crate that could not be compiled or run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LeftOut {
    pub name: String,
    pub file: String,
    pub line: u32,
    pub reason: String,
    /// It is a doc test with what looks like an error of its own.
    #[serde(skip)]
    pub may_be_broken: bool,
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
    /// It needs something that is left out.
    Unsupported,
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
        Self { diagnostics, ..Self::default() }
    }

    /// Adds the report of another snippet.
    pub fn append(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.tests.extend(other.tests);
        self.left_out.extend(other.left_out);
    }

    pub fn has_failures(&self) -> bool {
        self.tests.iter().any(|test| test.outcome.is_failure())
    }

    /// Whether some tests have run to their end, though others or some code are left out.
    pub fn is_partial(&self) -> bool {
        let has_run =
            |test: &TestResult| !matches!(test.outcome, TestOutcome::Ignored | TestOutcome::Unsupported);
        !self.left_out.is_empty() && self.tests.iter().any(has_run)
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
        of_diagnostics
            .fold(if self.has_failures() { Standing::Failing } else { Standing::Passing }, Standing::max)
    }
}
