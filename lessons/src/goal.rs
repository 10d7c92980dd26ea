//! Judges an attempt at a lesson. A score is easy to raise by deleting code or skipping mutants, so every goal
//! also pins what the learner may not change.

use mutarium_report::{Options, Outcome, Report, Standing, Status};
use serde::{Deserialize, Serialize};

use crate::{Lesson, code_lines, mutants_reading};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Goal {
    /// Catch every mutant, changing only the tests.
    Kill {
        max_tests: Option<usize>,
        /// Operators of a second run, whose mutants the learner does not see and must catch too.
        hidden_operators: Option<String>,
        /// The mutants that may be ignored, each named by text that its changed lines hold.
        #[serde(default)]
        equivalent: Vec<String>,
    },
    /// Mend the code until the hidden tests pass, and catch every mutant of it.
    Repair {
        /// Keeps the code from being moved out of the operators' reach.
        min_mutants: u32,
    },
    /// Break the code so that the hidden tests notice and the visible ones do not.
    Attack {},
}

/// A second run that judging needs, beside that of the learner's snippet.
#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub source: String,
    pub options: Options,
}

/// One line of a goal's checklist.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub text: String,
    pub met: bool,
}

impl Lesson {
    pub fn trial(&self, source: &str) -> Option<Trial> {
        match &self.goal {
            Goal::Kill { hidden_operators, .. } => hidden_operators.clone().map(|operators| Trial {
                source: source.to_owned(),
                options: Options { operators, ..self.options() },
            }),
            Goal::Repair { .. } | Goal::Attack {} => Some(Trial {
                source: format!(
                    "{source}\n#[cfg(test)]\nmod hidden {{\nuse super::*;\n{}\n}}\n",
                    self.hidden_tests
                ),
                options: self.options(),
            }),
        }
    }

    /// The goal is met when every condition is. `report` is that of `source` under [`Lesson::options`], if
    /// its mutants could run, and `trial` the outcome of [`Lesson::trial`].
    pub fn judge(&self, source: &str, report: Option<&Report>, trial: Option<&Outcome>) -> Vec<Condition> {
        let (code, tests) = split_at_tests(&self.starter);
        // Code that is left out has no mutants, and must not pass for code whose mutants are all caught.
        let report = report.filter(|report| report.left_out.is_empty());
        let passing = report.is_some_and(|report| report.tests().all(|test| !test.ignored));
        let mut conditions = vec![condition("Every test passes", passing)];
        match &self.goal {
            Goal::Kill { max_tests, hidden_operators, equivalent } => {
                let unchanged = begins_with(code_lines(source), code_lines(code));
                conditions.push(condition("The code above the tests is unchanged", unchanged));
                conditions.push(nothing_skipped(report, equivalent));
                conditions.push(all_caught("mutant", report));
                if let Some(most) = max_tests {
                    let few = report.is_some_and(|report| report.tests().count() <= *most);
                    conditions.push(condition(format!("There are at most {most} tests"), few));
                }
                if hidden_operators.is_some() {
                    conditions.push(all_caught("hidden mutant", trial.and_then(report_of)));
                }
            }
            Goal::Repair { min_mutants } => {
                let whole = report.is_some_and(|report| report.summary.mutants.total() >= *min_mutants);
                let correct = trial.and_then(report_of).is_some();
                conditions.push(condition("The code does what its comment says", correct && whole));
                conditions.push(nothing_skipped(report, &[]));
                conditions.push(all_caught("mutant", report));
            }
            Goal::Attack {} => {
                let all_run =
                    report.is_none_or(|report| report.tests().count() == tests.matches("#[test]").count());
                let unchanged = begins_with(code_lines(source).rev(), code_lines(tests).rev());
                conditions.push(condition("The tests are unchanged", unchanged && all_run));
                let exposed =
                    matches!(trial, Some(Outcome::Stopped(run)) if run.standing() == Standing::Failing);
                conditions
                    .push(condition("The code gives a wrong answer for some input", passing && exposed));
            }
        }
        conditions
    }
}

fn condition(text: impl Into<String>, met: bool) -> Condition {
    Condition { text: text.into(), met }
}

pub(crate) fn report_of(outcome: &Outcome) -> Option<&Report> {
    match outcome {
        Outcome::Mutated(report) if report.left_out.is_empty() => Some(report),
        Outcome::Mutated(_) | Outcome::Stopped(_) => None,
    }
}

fn all_caught(noun: &str, report: Option<&Report>) -> Condition {
    let score = report.map(|report| report.summary.mutants.score()).unwrap_or_default();
    match score.whole - score.part {
        0 => condition(format!("Every {noun} is caught"), score.whole > 0),
        left => condition(format!("Every {noun} is caught ({left} to go)"), false),
    }
}

fn nothing_skipped(report: Option<&Report>, equivalent: &[String]) -> Condition {
    let fair = report.is_none_or(|report| {
        let allowed: Vec<_> = equivalent.iter().flat_map(|text| mutants_reading(report, text)).collect();
        report.mutants().all(|(_, mutant)| {
            mutant.status != Status::Ignored || allowed.iter().any(|each| each.id == mutant.id)
        })
    });
    condition(
        if equivalent.is_empty() { "No mutant is ignored" } else { "Only equivalent mutants are ignored" },
        fair,
    )
}

/// A starter's code comes first. Its tests begin at the first line that is `#[test]` or `#[cfg(test)]`.
fn split_at_tests(starter: &str) -> (&str, &str) {
    let starts = ["\n#[test]", "\n#[cfg(test)]"].into_iter().filter_map(|marker| starter.find(marker));
    starter.split_at(starts.min().unwrap_or(starter.len()))
}

fn begins_with<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    mut start: impl Iterator<Item = &'a str>,
) -> bool {
    start.all(|line| lines.next() == Some(line))
}
