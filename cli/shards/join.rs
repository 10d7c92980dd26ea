//! Makes one report of the shards' reports.
//!
//! Only the mutants, and the figures that follow from them, differ between shards. All else is compared and kept
//! without being named here, so a new field of the report needs no code unless it depends on the mutants.

use std::collections::btree_map::Entry;

use mutarium_report::{Counts, FileReport, Report, Summary};
use serde_json::Value;

use crate::render::Texts;

fn texts(report: &Report) -> Texts<'_> {
    let of_tests = report.test_files.iter().map(|(name, file)| (&**name, &*file.source));
    report.files.iter().map(|(name, file)| (&**name, &*file.source)).chain(of_tests).collect()
}

/// The name of a file that only one report has, or whose text differs.
pub fn differing_source<'a>(one: &'a Report, other: &'a Report) -> Option<&'a str> {
    let (one, other) = (texts(one), texts(other));
    one.keys().chain(other.keys()).copied().find(|name| one.get(name) != other.get(name))
}

/// The name of a field that differs, although it does not depend on the mutants.
pub fn differing_field(one: &Report, other: &Report) -> serde_json::Result<Option<String>> {
    let common = |report: &Report| {
        let mut report = Report { summary: Summary::default(), matrix: None, ..report.clone() };
        // A file of tests is among `files` only in the shards that have a mutant in it.
        report.files.retain(|name, _| one.files.contains_key(name) && other.files.contains_key(name));
        for file in report.files.values_mut() {
            file.mutants.clear();
            file.functions.iter_mut().for_each(|function| function.mutants = Counts::default());
        }
        serde_json::to_value(report)
    };
    let (one, other) = (common(one)?, common(other)?);
    let mut names = [&one, &other].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
    Ok(names.find(|name| one.get(name) != other.get(name)).cloned())
}

pub fn join(mut whole: Report, others: impl Iterator<Item = Report>) -> Report {
    // The summary cannot work this out again, since it does not know which tests belong to which snippet.
    let mut brute_force_runs = whole.summary.brute_force_runs;
    for other in others {
        brute_force_runs = brute_force_runs.saturating_add(other.summary.brute_force_runs);
        for (name, file) in other.files {
            match whole.files.entry(name) {
                Entry::Vacant(place) => _ = place.insert(file),
                Entry::Occupied(known) => add(known.into_mut(), file),
            }
        }
    }
    for file in whole.files.values_mut() {
        file.mutants.sort_by_cached_key(|mutant| snippet_and_number(&mutant.id));
    }
    whole.summarise();
    whole.summary.brute_force_runs = brute_force_runs;
    if whole.matrix.is_some() {
        let mut matrix = mutarium_lab::analyse_matrix(&whole);
        for tests in [&mut matrix.kill_nothing, &mut matrix.redundant, &mut matrix.sufficient] {
            tests.sort_by_key(|id| snippet_and_number(id).0);
        }
        whole.matrix = Some(matrix);
    }
    whole
}

fn add(whole: &mut FileReport, part: FileReport) {
    whole.mutants.extend(part.mutants);
    for (function, part) in whole.functions.iter_mut().zip(part.functions) {
        function.mutants = function.mutants + part.mutants;
    }
}

/// The parts of an id such as `2.17`. In the report of a lone snippet, it has only the second.
fn snippet_and_number(id: &str) -> (Option<u32>, Option<u32>) {
    let (snippet, number) = id.split_once('.').unwrap_or(("", id));
    (snippet.parse().ok(), number.parse().ok())
}
