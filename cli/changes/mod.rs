//! The lines of the snippets that a diff, or the work since a Git revision, changes.

mod diff;
mod git;
mod origin;

use std::collections::{BTreeSet, HashMap};

use diffy::{Line, Patch};
use mutarium_report::Location;

pub use diff::in_diff;
pub use git::since;

/// Line numbers by file name.
#[derive(Default)]
pub struct ChangedLines(HashMap<String, BTreeSet<u32>>);

impl ChangedLines {
    pub fn is_empty(&self) -> bool {
        self.0.values().all(BTreeSet::is_empty)
    }

    pub fn touch(&self, file: &str, location: Location) -> bool {
        let lines = location.start.line..=location.end.line;
        self.0.get(file).is_some_and(|changed| changed.range(lines).next().is_some())
    }

    fn add(&mut self, file: &str, patch: &Patch<str>) {
        self.0.entry(file.to_owned()).or_default().extend(changed_lines(patch));
    }
}

/// The inserted lines, and both neighbours of lines that were only deleted.
fn changed_lines(patch: &Patch<str>) -> BTreeSet<u32> {
    let mut changed = BTreeSet::new();
    for hunk in patch.hunks() {
        let range = hunk.new_range();
        let mut number = range.start() as u32 + u32::from(range.is_empty());
        let is_context = |line: &Line<str>| matches!(line, Line::Context(_));
        for run in hunk.lines().chunk_by(|one, next| is_context(one) == is_context(next)) {
            let length = run.iter().filter(|line| !matches!(line, Line::Delete(_))).count() as u32;
            if length == 0 {
                changed.extend([number.saturating_sub(1), number]);
            } else if !is_context(&run[0]) {
                changed.extend(number..number + length);
            }
            number += length;
        }
    }
    changed
}

/// A line has not changed if only its ending has.
fn with_unix_endings(text: &str) -> String {
    text.lines().flat_map(|line| [line.trim_end_matches('\r'), "\n"]).collect()
}
