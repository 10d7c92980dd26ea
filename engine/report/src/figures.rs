//! Counts and ratios: scores, coverage and complexity.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Cause, Location, Status};

/// An exact share: `part` of `whole`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ratio {
    pub part: u32,
    pub whole: u32,
}

/// How many mutants have each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub killed: u32,
    pub timeout: u32,
    pub survived: u32,
    pub no_coverage: u32,
    pub ignored: u32,
    #[serde(default)]
    pub runtime_error: u32,
    pub pending: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub mutants: Counts,
    /// A percentage, or none where no mutant counts.
    pub score: Option<f64>,
    /// How many mutants each cause detected.
    pub causes: BTreeMap<Cause, u32>,
    pub lines: Ratio,
    pub branches: Ratio,
    /// The tests that did not run because they are marked `#[ignore]`.
    #[serde(default)]
    pub ignored_tests: u32,
    /// The pairs of mutant and test that ran.
    pub test_runs: u64,
    /// The pairs that running every test on every mutant would take.
    pub brute_force_runs: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FunctionReport {
    pub name: String,
    pub location: Location,
    /// McCabe's cyclomatic complexity.
    pub complexity: u32,
    pub mutants: Counts,
}

/// A line of code outside the tests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineCoverage {
    pub line: u32,
    pub covered: bool,
    /// The branches of this line that some test takes.
    pub branches: Ratio,
}

impl Ratio {
    pub fn percent(self) -> Option<f64> {
        (self.whole > 0).then(|| 100.0 * f64::from(self.part) / f64::from(self.whole))
    }

    /// Counts one more case.
    pub fn record(&mut self, holds: bool) {
        self.part += u32::from(holds);
        self.whole += 1;
    }
}

/// The share of the cases that hold.
impl FromIterator<bool> for Ratio {
    fn from_iter<I: IntoIterator<Item = bool>>(cases: I) -> Self {
        let mut ratio = Self::default();
        cases.into_iter().for_each(|holds| ratio.record(holds));
        ratio
    }
}

impl std::ops::Add for Ratio {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { part: self.part + other.part, whole: self.whole + other.whole }
    }
}

impl Counts {
    pub fn record(&mut self, status: Status) {
        *self.slot(status) += 1;
    }

    /// The count of each of these verdicts that some mutant has.
    pub(crate) fn of(mut self, statuses: [Status; 7]) -> impl Iterator<Item = (u32, Status)> {
        statuses.map(|status| (*self.slot(status), status)).into_iter().filter(|(count, _)| *count > 0)
    }

    fn slot(&mut self, status: Status) -> &mut u32 {
        match status {
            Status::Killed => &mut self.killed,
            Status::Timeout => &mut self.timeout,
            Status::Survived => &mut self.survived,
            Status::NoCoverage => &mut self.no_coverage,
            Status::Ignored => &mut self.ignored,
            Status::RuntimeError => &mut self.runtime_error,
            Status::Pending => &mut self.pending,
        }
    }

    pub fn total(self) -> u32 {
        self.score().whole + self.ignored + self.runtime_error + self.pending
    }

    /// The detected mutants among all that count.
    pub fn score(self) -> Ratio {
        Ratio { part: self.killed + self.timeout, whole: self.covered() + self.no_coverage }
    }

    /// The mutants that some test reaches.
    pub fn mutation_coverage(self) -> Ratio {
        Ratio { part: self.covered(), whole: self.score().whole }
    }

    /// The detected mutants among those that some test reaches.
    pub fn covered_score(self) -> Ratio {
        Ratio { part: self.score().part, whole: self.covered() }
    }

    /// Whether time-outs make up more than a quarter of the detected mutants.
    pub fn leans_on_timeouts(self) -> bool {
        4 * self.timeout > self.score().part
    }

    fn covered(self) -> u32 {
        self.killed + self.timeout + self.survived
    }
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            killed: self.killed + other.killed,
            timeout: self.timeout + other.timeout,
            survived: self.survived + other.survived,
            no_coverage: self.no_coverage + other.no_coverage,
            ignored: self.ignored + other.ignored,
            runtime_error: self.runtime_error + other.runtime_error,
            pending: self.pending + other.pending,
        }
    }
}

impl FromIterator<Status> for Counts {
    fn from_iter<I: IntoIterator<Item = Status>>(statuses: I) -> Self {
        let mut counts = Self::default();
        statuses.into_iter().for_each(|status| counts.record(status));
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignored_and_undecided_mutants_count_in_no_ratio() {
        let counts = Counts {
            killed: 5,
            timeout: 1,
            survived: 2,
            no_coverage: 4,
            ignored: 7,
            runtime_error: 2,
            pending: 0,
        };
        assert_eq!(counts.score(), Ratio { part: 6, whole: 12 });
        assert_eq!(counts.mutation_coverage(), Ratio { part: 8, whole: 12 });
        assert_eq!(counts.covered_score(), Ratio { part: 6, whole: 8 });
        assert_eq!(counts.total(), 21);
    }
}
