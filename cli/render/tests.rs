//! The readable result of running the tests once.

use mutarium_report::wording::{counted, grouped};
use mutarium_report::{Standing, TestOutcome, TestReport, TestResult};

use super::{BAD, BOLD, GOOD, NOTABLE, Texts, indented, paint, printable};

/// Of a test that printed without end, the start is enough.
const SHOWN_OUTPUT_BYTES: usize = 4000;

const OUTCOMES: [(TestOutcome, &str, anstyle::Style); 5] = [
    (TestOutcome::Passed, "passed", GOOD),
    (TestOutcome::Failed, "failed", BAD),
    (TestOutcome::Exhausted, "exhausted", BAD),
    (TestOutcome::Unsupported, "left out", NOTABLE),
    (TestOutcome::Ignored, "ignored", NOTABLE),
];

pub fn render(report: &TestReport, texts: &Texts) -> String {
    let mut text = super::left_out::with_diagnostics(&report.diagnostics, &report.left_out, texts);
    if report.standing() > Standing::Failing && report.tests.is_empty() {
        return text;
    }
    for test in &report.tests {
        for (_, word, style) in OUTCOMES.iter().filter(|(outcome, ..)| *outcome == test.outcome) {
            text += &format!("test {} ... {}\n", printable(&test.name), paint(*style, word));
        }
    }
    text.extend(report.tests.iter().filter(|test| test.outcome.is_failure()).map(failure));
    let tallies = OUTCOMES.iter().filter_map(|(outcome, word, _)| {
        let count = report.tests.iter().filter(|test| test.outcome == *outcome).count();
        (count > 0).then(|| format!("{} {word}", grouped(count as u64)))
    });
    match tallies.collect::<Vec<_>>().join(", ") {
        tallies if tallies.is_empty() => text + "No test ran.\n",
        tallies => format!("{text}\n{}: {tallies}\n", counted(report.tests.len(), "test")),
    }
}

fn failure(test: &TestResult) -> String {
    let heading = paint(BOLD, &format!("{} ({}:{})", test.name, test.file, test.location.start.line));
    let mut text = format!("\n{heading}\n{}", indented(&printable(&test.message)));
    if !test.output.is_empty() {
        let (shown, rest) = test.output.split_at(test.output.floor_char_boundary(SHOWN_OUTPUT_BYTES));
        text += &format!("  It printed:\n{}", indented(&printable(shown)));
        if !rest.is_empty() {
            text += &format!("  and {} more.\n", counted(rest.len(), "byte"));
        }
    }
    text
}

/// The result of a run in which no mutant could run.
pub fn stopped(report: &TestReport, texts: &Texts) -> String {
    let reason = match report.has_failures() {
        true => "No mutant ran, since the tests must pass on the original code first.\n",
        false => "",
    };
    render(report, texts) + reason
}
