//! One mutant: the change, its verdict, and what is known about why.

use serde::{Deserialize, Serialize};

use crate::{LineIndex, Location};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Mutant {
    /// A number from 1, in source order among the mutants of the chosen operators.
    pub id: String,
    #[serde(rename = "mutatorName")]
    pub operator: String,
    pub description: String,
    pub location: Location,
    /// Written over `location`, this gives the mutant as Rust.
    pub replacement: String,
    /// The function or constant that holds the mutant.
    pub function: String,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub status_reason: Option<String>,
    /// What ended the test that detected the mutant.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub cause: Option<Cause>,
    /// The ids of the tests that reach the mutant, in the order in which they are tried.
    pub covered_by: Vec<String>,
    /// The first test that detected the mutant, or all such tests when the kill matrix was asked for.
    pub killed_by: Vec<String>,
    /// The tests that ran out of fuel. One that might only be slow is not in `killed_by`, if another settled the verdict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timed_out: Vec<String>,
    /// It timed out in a loop that is proved to end, if at all, only by a panic.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proved_endless: bool,
    /// How many of `covered_by` ran.
    pub tests_completed: u32,
    /// The fuel of the test that decided the verdict; for a survivor, of the test that used most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub fuel: Option<Fuel>,
    pub wat: Instructions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub survival: Option<Survival>,
    /// Why the mutant survived, in words that do not give the killing input away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub explanation: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub killing_input: Option<KillingInput>,
    /// A `#[test]` to append to the snippet. It expects what the code does today.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub killing_test: Option<String>,
    /// The search tried every possible input, and none tells the mutant from the original.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub proved_equivalent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Status {
    Killed,
    Timeout,
    Survived,
    NoCoverage,
    /// Skipped on request, or equivalent by a sound rule.
    Ignored,
    /// Whether a test detects it is unknown, since that test needs something that is left out.
    RuntimeError,
    /// Listed, and not run yet.
    Pending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Assertion,
    Panic,
    /// The test returned `Err`.
    Error,
    /// A `should_panic` test did not panic as it expects.
    MissingPanic,
    /// A trap in a `.wat` snippet.
    Trap,
    Stack,
    Memory,
    Output,
    Fuel,
    /// Unsafe code did what Rust leaves undefined, such as following a null pointer or freeing a block twice.
    InvalidAccess,
    /// Every thread of the test waits for another.
    Deadlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Fuel {
    pub used: u64,
    pub budget: u64,
}

/// The instructions that the mutant changes, as WAT with one to a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Instructions {
    pub before: String,
    pub after: String,
    /// The change only switches on a branch that the compiler added, which holds the mutant's own code.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guard: bool,
}

/// How far the mutant's effect got in the tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Survival {
    NotReached,
    /// The mutant never computed another value than the original.
    SameValue,
    /// The mutant made a difference, but not to its function's result.
    SameResult,
    /// The result of the mutant's function differed, and no assertion looks at that difference.
    Unchecked,
    /// The mutant ran, but its function's result is of a type that cannot be compared.
    Unobserved,
}

/// A call on which the mutant and the original differ, and the result of each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KillingInput {
    pub call: String,
    pub original: String,
    pub mutated: String,
}

/// The whole lines that a mutant touches, before and after the change.
#[derive(Clone, Debug, PartialEq)]
pub struct Change<'a> {
    pub prefix: &'a str,
    pub original: &'a str,
    pub replacement: &'a str,
    pub suffix: &'a str,
}

impl Status {
    pub fn is_detected(self) -> bool {
        matches!(self, Self::Killed | Self::Timeout)
    }

    pub fn is_undetected(self) -> bool {
        matches!(self, Self::Survived | Self::NoCoverage)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Killed => "killed",
            Self::Timeout => "timed out",
            Self::Survived => "survived",
            Self::NoCoverage => "not covered",
            Self::Ignored => "ignored",
            Self::RuntimeError => "undecided",
            Self::Pending => "not run",
        }
    }
}

impl Cause {
    pub fn label(self) -> &'static str {
        match self {
            Self::Assertion => "failed assertion",
            Self::Panic => "panic",
            Self::Error => "returned error",
            Self::MissingPanic => "missing panic",
            Self::Trap => "trap",
            Self::Stack => "out of stack",
            Self::Memory => "out of memory",
            Self::Output => "too much output",
            Self::Fuel => "out of fuel",
            Self::InvalidAccess => "invalid access",
            Self::Deadlock => "deadlock",
        }
    }
}

impl Mutant {
    pub fn change<'a>(&'a self, lines: &LineIndex<'a>) -> Change<'a> {
        Change::new(lines, self.location, &self.replacement)
    }

    /// The comment that ignores this mutant's operator, at the end of its first line or alone above it.
    pub fn ignore_comment(&self, reason: &str) -> String {
        format!("// mutarium: ignore {}: {reason}", self.operator)
    }
}

impl<'a> Change<'a> {
    pub fn new(lines: &LineIndex<'a>, location: Location, replacement: &'a str) -> Self {
        let (text, replaced) = (lines.text(), lines.range(location));
        let start = lines.line_range(location.start.line).start.min(replaced.start);
        let end = lines.line_range(location.end.line).end.max(replaced.end);
        Self {
            prefix: &text[start..replaced.start],
            suffix: text[replaced.end..end].trim_end_matches('\r'),
            original: &text[replaced],
            replacement,
        }
    }

    pub fn before(&self) -> String {
        [self.prefix, self.original, self.suffix].concat()
    }

    pub fn after(&self) -> String {
        [self.prefix, self.replacement, self.suffix].concat()
    }
}
