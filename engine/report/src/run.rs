//! The result of mutation-testing a snippet.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Diagnostic, FunctionReport, LeftOut, LineCoverage, Lines, Location, Mutant, Ratio, Status, Summary,
    Survival, TestReport, wording,
};

/// What `mutarium run` prints.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Outcome {
    Mutated(Box<Report>),
    /// No mutant could run: the snippet was refused, or a test does not pass.
    Stopped(TestReport),
}

/// A report in the format of `mutation-testing-report-schema`, with further fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    #[cfg_attr(test, ts(type = r#""2""#))]
    pub schema_version: String,
    pub thresholds: Thresholds,
    pub framework: Framework,
    pub files: BTreeMap<String, FileReport>,
    pub test_files: BTreeMap<String, TestFile>,
    /// Warnings, and the causes of what is left out.
    pub diagnostics: Vec<Diagnostic>,
    /// If there is any, the result is partial.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    /// For a snippet that uses a prepared package, the code of that package which is mutated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub focus: Vec<Lines>,
    pub summary: Summary,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub matrix: Option<Matrix>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub comparison: Option<Comparison>,
}

/// The percentages at which the report viewer changes colour.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Thresholds {
    pub high: u8,
    pub low: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Framework {
    pub name: String,
    pub version: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FileReport {
    pub language: String,
    pub source: String,
    /// In source order.
    pub mutants: Vec<Mutant>,
    pub functions: Vec<FunctionReport>,
    pub coverage: Vec<LineCoverage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestFile {
    pub source: String,
    pub tests: Vec<TestCase>,
}

/// A test that passes on the original code, or is ignored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TestCase {
    pub id: String,
    pub name: String,
    pub location: Location,
    pub ignored: bool,
    pub output: String,
    pub fuel: u64,
}

/// What follows from running every test against every mutant. The cells are each mutant's `killed_by`;
/// the lists here hold test ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Matrix {
    pub kill_nothing: Vec<String>,
    /// Tests that kill some mutant, but only mutants that `sufficient` kills too.
    pub redundant: Vec<String>,
    /// A small set of tests that reaches the same score as all the tests.
    pub sufficient: Vec<String>,
}

/// What has changed since an earlier report, as ids of this report's mutants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub new_survivors: Vec<String>,
    /// The mutants that went undetected in the earlier report, and are detected now.
    pub fixed: Vec<String>,
}

impl Outcome {
    /// Whether something has run, though something else is left out.
    pub fn is_partial(&self) -> bool {
        match self {
            Outcome::Mutated(report) => !report.left_out.is_empty(),
            Outcome::Stopped(report) => report.is_partial(),
        }
    }
}

impl Default for Report {
    fn default() -> Self {
        Self {
            schema_version: "2".into(),
            thresholds: Thresholds { high: 80, low: 60 },
            framework: Framework { name: "mutarium".into(), version: env!("CARGO_PKG_VERSION").into() },
            files: BTreeMap::new(),
            test_files: BTreeMap::new(),
            diagnostics: Vec::new(),
            left_out: Vec::new(),
            focus: Vec::new(),
            summary: Summary::default(),
            matrix: None,
            comparison: None,
        }
    }
}

impl Report {
    /// Every mutant, with the name of its file.
    pub fn mutants(&self) -> impl Iterator<Item = (&str, &Mutant)> {
        self.files
            .iter()
            .flat_map(|(name, file)| file.mutants.iter().map(move |mutant| (name.as_str(), mutant)))
    }

    pub fn tests(&self) -> impl Iterator<Item = &TestCase> {
        self.test_files.values().flat_map(|file| &file.tests)
    }

    /// The tests marked `#[ignore]` that did not run, among all tests.
    pub fn ignored_tests(&self) -> Ratio {
        self.tests().map(|test| test.ignored).collect()
    }

    /// What has to be said beside the score, about tests that have not run.
    pub fn caveats(&self) -> impl Iterator<Item = String> + use<> {
        [wording::partial_caveat(&self.left_out), wording::ignored_tests(self.ignored_tests())]
            .into_iter()
            .flatten()
    }

    /// Derives the summary from the files and tests.
    pub fn summarise(&mut self) {
        let mut summary = Summary::default();
        for (_, mutant) in self.mutants() {
            summary.mutants.record(mutant.status);
            summary.test_runs += u64::from(mutant.tests_completed);
            if let Some(cause) = mutant.cause {
                *summary.causes.entry(cause).or_default() += 1;
            }
        }
        for line in self.files.values().flat_map(|file| &file.coverage) {
            summary.lines.record(line.covered);
            summary.branches = summary.branches + line.branches;
        }
        let score = summary.mutants.score();
        summary.score = score.percent();
        let ignored = self.ignored_tests();
        summary.ignored_tests = ignored.part;
        summary.brute_force_runs = u64::from(score.whole) * u64::from(ignored.whole - ignored.part);
        self.summary = summary;
    }

    /// Joins the reports of separate snippets. To stay unique, each id gets its snippet's number: `2.17`.
    pub fn join(reports: impl IntoIterator<Item = Self>) -> Self {
        let mut joined = Self::default();
        let mut brute_force_runs = 0;
        for (mut report, number) in reports.into_iter().zip(1..) {
            report.ids_mut().for_each(|id| *id = format!("{number}.{id}"));
            brute_force_runs += report.summary.brute_force_runs;
            // Two snippets can share a module's file.
            for (name, mut file) in report.files {
                let mutants = std::mem::take(&mut file.mutants);
                joined.files.entry(name).or_insert(file).mutants.extend(mutants);
            }
            for (name, TestFile { source, tests }) in report.test_files {
                let empty = TestFile { source, tests: Vec::new() };
                joined.test_files.entry(name).or_insert(empty).tests.extend(tests);
            }
            joined.diagnostics.extend(report.diagnostics);
            joined.left_out.extend(report.left_out);
            if let Some(part) = report.matrix {
                let matrix = joined.matrix.get_or_insert_default();
                matrix.kill_nothing.extend(part.kill_nothing);
                matrix.redundant.extend(part.redundant);
                matrix.sufficient.extend(part.sufficient);
            }
        }
        joined.summarise();
        joined.summary.brute_force_runs = brute_force_runs;
        joined
    }

    fn ids_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_mutants = self.files.values_mut().flat_map(|file| &mut file.mutants).flat_map(|mutant| {
            let tests =
                mutant.covered_by.iter_mut().chain(&mut mutant.killed_by).chain(&mut mutant.timed_out);
            std::iter::once(&mut mutant.id).chain(tests)
        });
        let of_tests = self.test_files.values_mut().flat_map(|file| &mut file.tests).map(|test| &mut test.id);
        let of_matrix = self.matrix.iter_mut().flat_map(|matrix| {
            matrix.kill_nothing.iter_mut().chain(&mut matrix.redundant).chain(&mut matrix.sufficient)
        });
        of_mutants.chain(of_tests).chain(of_matrix)
    }

    /// The mutants that no test detects, most telling first: those that changed a result unnoticed, then
    /// those that most tests ran through, then the uncovered, and last those proved equivalent.
    pub fn survivors(&self) -> Vec<(&str, &Mutant)> {
        let mut survivors: Vec<_> =
            self.mutants().filter(|(_, mutant)| mutant.status.is_undetected()).collect();
        survivors.sort_by_key(|(_, mutant)| {
            (
                mutant.proved_equivalent,
                mutant.status == Status::NoCoverage,
                mutant.survival != Some(Survival::Unchecked),
                std::cmp::Reverse(mutant.covered_by.len()),
            )
        });
        survivors
    }
}

/// A run that is under way. The caller first gets one when the tests have passed, and again after each verdict.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The mutants still to run are `Pending`. The report's summary is still the one from before the first verdict.
    pub report: &'a Report,
    pub judged: u32,
    /// Only mutants that may take seconds each are left, so now is the time to show the others.
    pub is_before_long_wait: bool,
}
