//! The words for a report's figures, which the command and the page share.

use std::fmt;

use crate::{Counts, LeftOut, Ratio, Status, Summary};

/// For a run in which [`Counts::leans_on_timeouts`].
pub const TIMEOUT_CAVEAT: &str =
    "Time-outs carry much of this score. They show that a mutant loops, not that a test checks a result.";

/// One of the shares that sum up a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    LineCoverage,
    BranchCoverage,
    MutationCoverage,
    CoveredScore,
    Score,
}

impl Figure {
    pub const ALL: [Self; 5] =
        [Self::LineCoverage, Self::BranchCoverage, Self::MutationCoverage, Self::CoveredScore, Self::Score];

    pub fn title(self) -> &'static str {
        match self {
            Self::LineCoverage => "Line coverage",
            Self::BranchCoverage => "Branch coverage",
            Self::MutationCoverage => "Mutation coverage",
            Self::CoveredScore => "Score of covered code",
            Self::Score => "Mutation score",
        }
    }

    pub fn ratio(self, summary: &Summary) -> Ratio {
        match self {
            Self::LineCoverage => summary.lines,
            Self::BranchCoverage => summary.branches,
            Self::MutationCoverage => summary.mutants.mutation_coverage(),
            Self::CoveredScore => summary.mutants.covered_score(),
            Self::Score => summary.mutants.score(),
        }
    }

    /// What the figure's ratio counts, such as "3 of 4 mutants caught".
    pub fn in_words(self, ratio: Ratio) -> String {
        let (noun, verb) = match self {
            Self::LineCoverage => ("line", "run"),
            Self::BranchCoverage => ("branch", "taken"),
            Self::MutationCoverage => ("mutant", "reached"),
            Self::CoveredScore => ("reached mutant", "caught"),
            Self::Score => ("mutant", "caught"),
        };
        format!("{} {verb}", ratio.counting(noun))
    }
}

/// Such as "31 of 32 tests ignored.", unless none was.
pub fn ignored_tests(ignored: Ratio) -> Option<String> {
    (ignored.part > 0).then(|| format!("{} ignored.", ignored.counting("test")))
}

/// What stands beside a score for which something was left out.
pub fn partial_caveat(left_out: &[LeftOut]) -> Option<String> {
    let count = counted(left_out.len(), "part");
    (!left_out.is_empty()).then(|| {
        format!(
            "This result is partial, with {count} left out. A test that was left out might kill a survivor."
        )
    })
}

/// Such as "1 test" or "2,500 branches".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let ending = match count {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// A number with commas between its thousands.
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        number @ 0..1000 => number.to_string(),
        number => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Such as "250 of 1,000".
pub fn part_of(part: impl Into<u64>, whole: impl Into<u64>) -> String {
    format!("{} of {}", grouped(part), grouped(whole))
}

impl Ratio {
    /// Such as "3 of 4 lines".
    pub fn counting(self, noun: &str) -> String {
        format!("{} of {}", grouped(self.part), counted(self.whole, noun))
    }
}

/// A percentage, rounded down so that only the whole reads 100%.
impl fmt::Display for Ratio {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (1000 * u64::from(self.part)).checked_div(self.whole.into()) {
            None => formatter.pad("n/a"),
            Some(tenths) if tenths % 10 == 0 => formatter.pad(&format!("{}%", tenths / 10)),
            Some(tenths) => formatter.pad(&format!("{}.{}%", tenths / 10, tenths % 10)),
        }
    }
}

impl Counts {
    /// Words such as "3 killed" for each verdict of `order` that some mutant has.
    pub fn tally(self, order: [Status; 7]) -> impl Iterator<Item = (Status, String)> {
        self.of(order).map(|(count, status)| (status, format!("{} {}", grouped(count), status.label())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_is_rounded_up() {
        let shown = |part, whole| Ratio { part, whole }.to_string();
        assert_eq!(
            [shown(9999, 10_000), shown(2, 3), shown(4, 4), shown(0, 0)],
            ["99.9%", "66.6%", "100%", "n/a"]
        );
    }

    #[test]
    fn nouns_follow_their_count() {
        let branches = |part, whole| Figure::BranchCoverage.in_words(Ratio { part, whole });
        assert_eq!(
            [branches(0, 1), branches(1000, 1_002_003), counted(0, "test")],
            ["0 of 1 branch taken", "1,000 of 1,002,003 branches taken", "0 tests"]
        );
    }
}
