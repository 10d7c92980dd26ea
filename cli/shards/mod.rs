//! Splits a run over several machines with `--shard`, and puts its report together again with `mutarium merge`.

mod deal;
mod join;
pub mod merge;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::repository::RepositoryPaths;
use crate::settings::Settings;
use crate::status::Status;
use crate::{output, render};

pub use deal::Dealer;

/// `K/N`, with K from 1, as in nextest and in GitLab's `CI_NODE_INDEX`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    number: u32,
    count: u32,
}

/// The field `shard` of a shard's JSON report: what `merge` must know beyond the report itself.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stamp {
    pub part: Shard,
    /// The exit status, which the diagnostics alone do not tell.
    status: Status,
    options: Map<String, Value>,
    /// A hash of where the mutants of all shards are. It differs if patterns or a diff have chosen other ones.
    choice: String,
    /// The machine that merges may have no checkout in which to find this and the next.
    repository_paths: RepositoryPaths,
    /// The text of each file that a diagnostic points into, by name. The report lacks those that could not run.
    quoted_sources: BTreeMap<String, String>,
}

/// Completes the settings of `run`. A shard drops those that judge a whole run, and leaves them to `merge`.
pub fn complete(flags: Settings) -> Result<Settings> {
    let of_whole_run = |settings: &Settings| {
        [("min-score", settings.min_score.is_some()), ("baseline", settings.baseline.is_some())]
    };
    let are_flags = of_whole_run(&flags);
    let mut settings = flags.complete()?;
    if settings.shard.is_none() {
        return Ok(settings);
    }
    for ((name, is_flag), (_, is_set)) in are_flags.into_iter().zip(of_whole_run(&settings)) {
        // Whoever gives the flag counts on its check, while the settings file serves `merge` too.
        ensure!(
            !is_flag,
            "--{name} needs all mutants, and a shard has only some; give it to `mutarium merge`"
        );
        if is_set {
            output::warn(&render::warning(&format!("a shard leaves `{name}` to `mutarium merge`")));
        }
    }
    settings.min_score = None;
    if let Some(baseline) = settings.baseline.take() {
        ensure!(
            !output::destinations(&settings.format, &settings.output)?.iter().any(|it| it.is_file(&baseline)),
            "a shard's report must not replace the baseline {}; give it another --output",
            baseline.display()
        );
    }
    if settings.explain == Some(true) {
        output::warn(&render::warning(
            "under --explain, a shard that has a survivor takes as long as the whole run",
        ));
    }
    Ok(settings)
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = |(number, count): (&str, &str)| Some((number.parse().ok()?, count.parse().ok()?));
        match text.split_once('/').and_then(parse) {
            None => Err("a shard is written K/N, such as 1/3 for the first of three".to_owned()),
            Some((_, 0)) => Err("a run has at least one shard".to_owned()),
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            Some((_, count)) => {
                Err(format!("shards count from 1, so they go from 1/{count} to {count}/{count}"))
            }
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
