//! `mutarium merge`: checks that JSON reports are all the shards of one run, and reports that run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use mutarium_report::{Outcome, Report};
use serde_json::{Map, Value};

use super::{Shard, Stamp, join};
use crate::baseline;
use crate::commands::{self, Finished};
use crate::output::{self, Format};
use crate::render;
use crate::settings::{Basics, Settings};
use crate::status::Status;

/// A message names at most this many missing shards.
const MOST_NAMED: usize = 8;

#[derive(Args)]
pub struct Merge {
    /// The JSON report of each shard of `mutarium run --shard K/N`, in any order
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,
    /// Exit with 1 when the score is under this
    #[arg(long, value_name = "PERCENT")]
    min_score: Option<f64>,
    /// Read settings from this file [default: the nearest mutarium.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The report's format; give several for several reports [default: text]
    #[arg(long, value_enum, value_delimiter = ',', help_heading = "Reports")]
    format: Vec<Format>,
    /// Write a report to this file, in the format that its extension names, or else the next --format
    #[arg(long, short, value_name = "FILE", help_heading = "Reports")]
    output: Vec<PathBuf>,
    /// Compare the survivors with those of an earlier JSON report
    #[arg(long, value_name = "OLD.json", help_heading = "Reports")]
    baseline: Option<PathBuf>,
}

/// One shard's file.
struct Part {
    name: String,
    stamp: Stamp,
    outcome: Outcome,
}

pub fn execute(Merge { reports, min_score, config, format, output, baseline }: Merge) -> Result<Status> {
    let basics = Basics { config, ..Basics::default() };
    let settings = Settings { min_score, format, output, baseline, ..basics.into() }.complete()?;
    let destinations = output::destinations(&settings.format, &settings.output)?;
    let old = settings.baseline.as_deref().map(baseline::read).transpose()?;

    let mut parts: Vec<Part> = reports.iter().map(|path| read(path)).collect::<Result<_>>()?;
    parts.sort_by_key(|part| part.stamp.part.number);
    for (one, other) in parts.iter().zip(&parts[1..]) {
        demand_same_run(one, other)?;
    }
    demand_each_once(&parts)?;

    let (Stamp { status, options, repository_paths: paths, quoted_sources, .. }, outcome) = whole(parts);
    let list = options.get("list") == Some(&Value::Bool(true));
    let texts = quoted_sources.iter().map(|(name, text)| (&**name, &**text)).collect();
    commands::conclude(
        Finished { outcome, status, texts, list, paths, stamp: None },
        &settings,
        &destinations,
        old,
    )
}

fn read(path: &Path) -> Result<Part> {
    let name = path.display().to_string();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let no_report = || format!("{name} is no JSON report of `mutarium run`");
    let mut fields: Map<String, Value> = serde_json::from_slice(&bytes).with_context(no_report)?;
    let is_mutated = fields.contains_key("files");
    let Some(stamp) = fields.remove("shard") else {
        ensure!(is_mutated, no_report());
        bail!("{name} is the report of a whole run, not of a shard; only `--shard K/N` makes one to merge");
    };
    let outcome = match is_mutated {
        true => serde_json::from_value(fields.into()).map(Outcome::Mutated),
        false => serde_json::from_value(fields.into()).map(Outcome::Stopped),
    };
    let (outcome, stamp) =
        (outcome.with_context(no_report)?, serde_json::from_value(stamp).with_context(no_report)?);
    Ok(Part { name, stamp, outcome })
}

fn report_of(outcome: &Outcome) -> Option<&Report> {
    match outcome {
        Outcome::Mutated(report) => Some(report),
        Outcome::Stopped(_) => None,
    }
}

fn demand_same_run(one: &Part, other: &Part) -> Result<()> {
    match difference(one, other)? {
        Some(difference) => bail!("{} and {} are not shards of one run: {difference}", one.name, other.name),
        None => Ok(()),
    }
}

/// The likeliest cause comes first, since it brings the later differences with it.
fn difference(one: &Part, other: &Part) -> Result<Option<String>> {
    let (stamp, other_stamp) = (&one.stamp, &other.stamp);
    if stamp.part.count != other_stamp.part.count {
        return Ok(Some(format!("they are {} and {}", stamp.part, other_stamp.part)));
    }
    let reports = report_of(&one.outcome).zip(report_of(&other.outcome));
    if let Some((one, other)) = reports.filter(|(one, other)| one.framework != other.framework) {
        let (one, other) = (&one.framework.version, &other.framework.version);
        return Ok(Some(format!("they come from the versions {one} and {other} of mutarium")));
    }
    for name in stamp.options.keys().chain(other_stamp.options.keys()) {
        let [one, other] = [stamp, other_stamp].map(|stamp| stamp.options.get(name).unwrap_or(&Value::Null));
        if one != other {
            return Ok(Some(format!("the option `{name}` is {one} in the first and {other} in the second")));
        }
    }
    let Some((one, other)) = reports else { return Ok(None) };
    Ok(if let Some(file) = join::differing_source(one, other) {
        Some(format!("their sources differ in {file}"))
    } else if stamp.choice != other_stamp.choice {
        Some("their patterns or diffs choose different mutants".to_owned())
    } else if one.test_files != other.test_files {
        Some("they ran different tests, or ran them on different code".to_owned())
    } else {
        join::differing_field(one, other)?.map(|field| format!("their `{field}` differ"))
    })
}

/// `parts` are in order, and agree on how many there must be.
fn demand_each_once(parts: &[Part]) -> Result<()> {
    for (one, other) in parts.iter().zip(&parts[1..]) {
        let shard = one.stamp.part;
        ensure!(
            shard != other.stamp.part,
            "shard {shard} is given twice: as {} and as {}",
            one.name,
            other.name
        );
    }
    let count = parts[0].stamp.part.count;
    let missing = (1..=count)
        .map(|number| Shard { number, count })
        .filter(|shard| parts.iter().all(|part| part.stamp.part != *shard));
    let named: Vec<String> = missing.take(MOST_NAMED).map(String::from).collect();
    match (named.as_slice(), count as usize - parts.len() - named.len()) {
        ([], _) => Ok(()),
        ([one], _) => bail!("the report of shard {one} is missing"),
        (_, 0) => bail!("the reports of the shards {} are missing", named.join(", ")),
        (_, more) => bail!("the reports of the shards {} and {more} more are missing", named.join(", ")),
    }
}

/// What stopped one shard, such as a failing test, would have stopped the whole run.
fn whole(parts: Vec<Part>) -> (Stamp, Outcome) {
    let (mut stamps, mut reports) = (Vec::new(), Vec::new());
    for Part { name, stamp, outcome } in parts {
        match outcome {
            Outcome::Mutated(report) => reports.push(*report),
            Outcome::Stopped(_) => {
                output::warn(&render::warning(&format!(
                    "no mutant could run in shard {}, {name}",
                    stamp.part
                )));
                return (stamp, outcome);
            }
        }
        stamps.push(stamp);
    }
    let gravest = stamps.into_iter().max_by_key(|stamp| stamp.status);
    let first = reports.remove(0);
    (gravest.expect("there is a shard"), Outcome::Mutated(Box::new(join::join(first, reports.into_iter()))))
}
