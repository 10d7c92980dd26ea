//! Compares a run's survivors with an earlier report's, although lines have moved.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mutarium_report::{Comparison, Level, LineIndex, Mutant, Outcome, Report};
use serde_json::Value;

pub fn read(path: &Path) -> Result<Report> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let no_report = || format!("{} is no JSON report of `mutarium run`", path.display());
    let fields: Value = serde_json::from_str(&text).with_context(no_report)?;
    // Each survivor of the other shards would seem new.
    ensure!(
        fields.get("shard").is_none(),
        "the baseline {} is the report of one shard; `mutarium merge` makes that of the whole run",
        path.display()
    );
    serde_json::from_value(fields).with_context(no_report)
}

/// What identifies a mutant without its position.
struct Described<'a> {
    mutant: &'a Mutant,
    /// Its file, function, operator and replacement.
    change: [&'a str; 4],
    /// The text of its line.
    line: &'a str,
}

fn describe(report: &Report) -> Vec<Described<'_>> {
    let described = report.files.iter().flat_map(|(name, file)| {
        let lines = LineIndex::new(&file.source);
        // A lone snippet stays the same one when it is named by another path.
        let name = if report.files.len() == 1 { "" } else { name.as_str() };
        file.mutants.iter().map(move |mutant| Described {
            mutant,
            change: [name, &mutant.function, &mutant.operator, &mutant.replacement],
            line: lines.line(mutant.location.start.line).trim(),
        })
    });
    described.collect()
}

/// Pairs mutants on unchanged lines first, and then the rest of each function in order.
pub fn compare(old: &Report, new: &Report) -> Comparison {
    let (mut unpaired, new) = (describe(old), describe(new));
    let mut earlier: Vec<Option<&Mutant>> = vec![None; new.len()];
    for same_line in [true, false] {
        let mut candidates: HashMap<_, VecDeque<_>> = HashMap::new();
        for old in unpaired {
            candidates.entry((old.change, same_line.then_some(old.line))).or_default().push_back(old);
        }
        for (new, earlier) in new.iter().zip(&mut earlier).filter(|(_, earlier)| earlier.is_none()) {
            let alike = candidates.get_mut(&(new.change, same_line.then_some(new.line)));
            *earlier = alike.and_then(VecDeque::pop_front).map(|old| old.mutant);
        }
        unpaired = candidates.into_values().flatten().collect();
        unpaired.sort_by_key(|old| old.mutant.location);
    }

    let mut comparison = Comparison::default();
    for (new, earlier) in new.iter().zip(earlier) {
        let survived_before = earlier.is_some_and(|old| old.status.is_undetected());
        if new.mutant.status.is_undetected() && !survived_before {
            comparison.new_survivors.push(new.mutant.id.clone());
        } else if new.mutant.status.is_detected() && survived_before {
            comparison.fixed.push(new.mutant.id.clone());
        }
    }
    comparison
}

/// Why `outcome` must not take the place of the baseline `old`: the next run would have nothing to compare with.
pub fn reason_to_keep(old: &Report, outcome: &Outcome) -> Option<String> {
    let report = match outcome {
        Outcome::Mutated(report) if report.summary.score.is_some() => report,
        Outcome::Mutated(_) | Outcome::Stopped(_) => return Some("this run reached no verdict".to_owned()),
    };
    let errors = report.diagnostics.iter().filter(|diagnostic| diagnostic.level != Level::Warning);
    let lost = errors
        .map(|error| &error.file)
        .find(|file| old.files.contains_key(*file) || old.test_files.contains_key(*file));
    lost.map(|file| format!("this run reached no verdict on {file}"))
}
