//! Marks a shard's report, so that nobody takes its figures for those of the whole run.

use anyhow::Result;
use mutarium_report::Outcome;
use serde::Serialize;

use super::{NOTABLE, github, json, paint};
use crate::output::Format;
use crate::shards::Stamp;

#[derive(Serialize)]
struct Stamped<'a> {
    #[serde(flatten)]
    outcome: &'a Outcome,
    shard: &'a Stamp,
}

/// `unmarked` renders the report as that of a whole run.
pub fn marked(
    outcome: &Outcome,
    shard: &Stamp,
    format: Format,
    unmarked: impl FnOnce() -> Result<String>,
) -> Result<String> {
    let note = format!(
        "This is shard {}, with only its share of the mutants. `mutarium merge` joins the shards' JSON reports.",
        shard.part
    );
    Ok(match format {
        Format::Json => json(&Stamped { outcome, shard })?,
        Format::Text => format!("{}\n{}\n", unmarked()?, paint(NOTABLE, &note)),
        Format::Markdown => match unmarked()?.split_once('\n') {
            Some((heading, rest)) => format!("{heading}\n\n{note}\n{rest}"),
            None => note,
        },
        Format::Github => unmarked()? + &github::notice(&note),
        Format::Html | Format::Pit => format!("{}<!-- {note} -->\n", unmarked()?),
    })
}
