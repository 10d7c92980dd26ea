//! The diffs, tables and sentences that the readable formats share.

use std::collections::{HashMap, HashSet};

use mutarium_report::wording::{self, Figure, TIMEOUT_CAVEAT, counted, grouped, part_of};
use mutarium_report::{Counts, LineIndex, Mutant, Ratio, Report, Status};

/// A longer side of a diff is cut short, as when a whole function body is replaced.
const DIFF_LINES: usize = 8;

/// A report with its look-up tables.
pub struct Indexed<'a> {
    pub report: &'a Report,
    lines: HashMap<&'a str, LineIndex<'a>>,
    test_names: HashMap<&'a str, &'a str>,
    new_survivors: HashSet<&'a str>,
}

impl<'a> Indexed<'a> {
    pub fn new(report: &'a Report) -> Self {
        let new_survivors = report.comparison.iter().flat_map(|comparison| &comparison.new_survivors);
        Self {
            report,
            lines: report
                .files
                .iter()
                .map(|(name, file)| (name.as_str(), LineIndex::new(&file.source)))
                .collect(),
            test_names: report.tests().map(|test| (test.id.as_str(), test.name.as_str())).collect(),
            new_survivors: new_survivors.map(String::as_str).collect(),
        }
    }

    pub fn test_names<'ids>(&self, ids: impl IntoIterator<Item = &'ids String>) -> Vec<&'a str> {
        ids.into_iter().filter_map(|id| self.test_names.get(id.as_str()).copied()).collect()
    }

    /// The verdict, and whether the baseline lacks this survivor.
    pub fn verdict(&self, mutant: &Mutant) -> String {
        let news = if self.new_survivors.contains(mutant.id.as_str()) { " (new)" } else { "" };
        format!("{}{news}", mutant.status.label())
    }

    /// The mutants that survived in the baseline and are detected now.
    pub fn fixed(&self) -> Vec<(&'a str, &'a Mutant)> {
        let fixed: HashSet<&String> =
            self.report.comparison.iter().flat_map(|comparison| &comparison.fixed).collect();
        self.report.mutants().filter(|(_, mutant)| fixed.contains(&mutant.id)).collect()
    }

    /// The mutant's lines before and after, marked `-` and `+`, without their common indentation.
    pub fn diff(&self, file: &str, mutant: &Mutant) -> String {
        let change = mutant.change(&self.lines[file]);
        let (before, after) = (change.before(), change.after());
        let filled = before.lines().chain(after.lines()).filter(|line| !line.trim().is_empty());
        let margin = filled.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
        let mut diff = String::new();
        for (mark, side) in [('-', before), ('+', after)] {
            for line in side.lines().take(DIFF_LINES) {
                diff += format!("{mark} {}", line.get(margin..).unwrap_or_default()).trim_end();
                diff.push('\n');
            }
            if let hidden @ 1.. = side.lines().count().saturating_sub(DIFF_LINES) {
                diff += &format!("{mark} … and {}\n", counted(hidden, "more line"));
            }
        }
        diff
    }

    /// The figures, each with its name.
    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let summary = &self.report.summary;
        let counts = summary.mutants;
        let share = |ratio: Ratio| format!("{ratio} ({})", part_of(ratio.part, ratio.whole));
        let causes: Vec<_> = summary
            .causes
            .iter()
            .map(|(cause, count)| format!("{} {}", cause.label(), grouped(*count)))
            .collect();
        let mut figures = vec![("Mutants", tally(counts))];
        figures.extend((!causes.is_empty()).then(|| ("Detected by", causes.join(", "))));
        let ratios = Figure::ALL.map(|figure| (figure.title(), figure.ratio(summary)));
        figures.extend(
            ratios.into_iter().filter(|(_, ratio)| ratio.whole > 0).map(|(name, ratio)| (name, share(ratio))),
        );
        if let Some(comparison) = &self.report.comparison {
            let news = counted(comparison.new_survivors.len(), "new survivor");
            figures.push(("Since the baseline", format!("{news}, {} fixed", comparison.fixed.len())));
        }
        figures
    }

    /// What a reader should know before trusting the score, a sentence or two each.
    pub fn caveats(&self) -> Vec<String> {
        let timeouts = self.report.summary.mutants.leans_on_timeouts().then(|| TIMEOUT_CAVEAT.to_owned());
        let partial = wording::partial_caveat(&self.report.left_out);
        [partial, ignored_tests(self.report.ignored_tests()), timeouts].into_iter().flatten().collect()
    }

    /// A heading and a row for each function that has mutants.
    pub fn function_table(&self) -> Vec<[String; 5]> {
        let several_files = self.report.files.len() > 1;
        let mut rows = vec![["Function", "Complexity", "Mutants", "Undetected", "Score"].map(String::from)];
        for (name, file) in &self.report.files {
            for function in file.functions.iter().filter(|function| function.mutants.score().whole > 0) {
                let score = function.mutants.score();
                rows.push([
                    if several_files { format!("{name}: {}", function.name) } else { function.name.clone() },
                    function.complexity.to_string(),
                    score.whole.to_string(),
                    (score.whole - score.part).to_string(),
                    score.to_string(),
                ]);
            }
        }
        rows
    }

    /// What the kill matrix shows: a name and a list of tests for each finding.
    pub fn matrix_findings(&self) -> Vec<(&'static str, Vec<&'a str>)> {
        let findings = self.report.matrix.iter().flat_map(|matrix| {
            [
                ("Tests that kill nothing", &matrix.kill_nothing),
                ("Redundant tests", &matrix.redundant),
                ("Enough for the same score", &matrix.sufficient),
            ]
        });
        findings.filter(|(_, ids)| !ids.is_empty()).map(|(name, ids)| (name, self.test_names(ids))).collect()
    }
}

fn tally(counts: Counts) -> String {
    use Status::{Ignored, Killed, NoCoverage, Pending, RuntimeError, Survived, Timeout};
    let found = counts.tally([Killed, Timeout, Survived, NoCoverage, Ignored, RuntimeError, Pending]);
    let parts: Vec<_> = found.map(|(_, words)| words).collect();
    if parts.is_empty() {
        "none, so there is no score".into()
    } else {
        format!("{}: {}", grouped(counts.total()), parts.join(", "))
    }
}

pub fn ignored_tests(ignored: Ratio) -> Option<String> {
    wording::ignored_tests(ignored).map(|note| note + " `--include-ignored` runs them too.")
}

pub fn place(file: &str, mutant: &Mutant) -> String {
    format!("{file}:{}:{}", mutant.location.start.line, mutant.location.start.column)
}

/// The sentence that offers a remedy for a survivor, and the Rust that goes with it.
pub fn remedy(mutant: &Mutant) -> Option<(&'static str, String)> {
    if mutant.proved_equivalent {
        return Some(("To ignore it, add above its line:", mutant.ignore_comment("equivalent")));
    }
    Some((
        "This test kills it. It expects what the code does today, so check that:",
        mutant.killing_test.clone()?,
    ))
}
