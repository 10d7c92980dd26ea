//! The settings that both flags and `mutarium.toml` can give. Flags win.

use std::env::VarError;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use mutarium_report::{Edition, Options};
use serde::Deserialize;

use crate::output::Format;
use crate::project::CargoFlags;
use crate::shards::Shard;
use crate::{input, labs, patterns};

const FILE_NAME: &str = "mutarium.toml";

/// The settings that `test` shares with `run`.
#[derive(Args, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Basics {
    /// The Rust edition: 2015, 2018, 2021 or 2024 [default: that of the package, or 2024]
    #[arg(long, value_name = "YEAR")]
    pub edition: Option<Edition>,
    /// Multiply every fuel limit, for tests that compute for long
    #[arg(long, value_name = "FACTOR")]
    pub fuel: Option<NonZeroU32>,
    /// Run only the tests whose name matches
    #[arg(long, value_name = "GLOB", help_heading = "Choice")]
    pub include_test: Vec<String>,
    /// Leave out the tests whose name matches
    #[arg(long, value_name = "GLOB", help_heading = "Choice")]
    pub exclude_test: Vec<String>,
    /// Run the tests marked #[ignore] too
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Choice")]
    pub include_ignored: Option<bool>,
    /// Exit with 0, not 5, when something is left out and the rest has run
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true)]
    pub allow_partial: Option<bool>,
    /// Let tests see this environment variable, or give it a value for them
    #[arg(long, value_name = "NAME[=VALUE]")]
    pub env: Vec<String>,
    /// Read settings from this file [default: the nearest mutarium.toml]
    #[arg(long, value_name = "FILE")]
    #[serde(skip)]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    #[serde(skip)]
    pub cargo: CargoFlags,
}

#[derive(Args, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    /// A preset, or operator names with commas; see `mutarium operators` [default: default]
    #[arg(long, value_name = "SET")]
    pub operators: Option<String>,
    /// Say why each survivor survived, and search for a test that kills it
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true)]
    pub explain: Option<bool>,
    /// Run every test that reaches a mutant, to find redundant tests
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true)]
    pub matrix: Option<bool>,
    /// Exit with 1 when the score is under this
    #[arg(long, value_name = "PERCENT")]
    pub min_score: Option<f64>,
    /// Threads that run mutants [default: one for each core]
    #[arg(long, short, value_name = "COUNT")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    #[serde(flatten)]
    pub basics: Basics,
    /// What the file says of `basics.cargo`. serde takes keys that lie two levels deep for unknown ones.
    #[arg(skip)]
    #[serde(flatten)]
    pub cargo_in_file: CargoFlags,
    /// Mutate only the files whose path matches
    #[arg(long, value_name = "GLOB", help_heading = "Choice")]
    pub include_file: Vec<String>,
    /// Leave the files whose path matches unmutated
    #[arg(long, value_name = "GLOB", help_heading = "Choice")]
    pub exclude_file: Vec<String>,
    /// Mutate only the functions whose name matches
    #[arg(long, value_name = "GLOB", help_heading = "Choice")]
    pub include_function: Vec<String>,
    /// Leave the functions whose name matches unmutated
    #[arg(long, value_name = "GLOB", help_heading = "Choice")]
    pub exclude_function: Vec<String>,
    /// Mutate only the lines that this unified diff changes; - is standard input
    #[arg(long, value_name = "FILE", help_heading = "Choice", conflicts_with = "since")]
    pub in_diff: Option<PathBuf>,
    /// Mutate only the lines changed since HEAD branched off this Git revision
    #[arg(long, value_name = "REV", help_heading = "Choice")]
    pub since: Option<String>,
    /// Run only the Kth of N equal shares of the mutants, with K from 1; `mutarium merge` joins the reports
    #[arg(long, value_name = "K/N", help_heading = "Choice")]
    pub shard: Option<Shard>,
    /// The report's format; give several for several reports [default: text]
    #[arg(long, value_enum, value_delimiter = ',', help_heading = "Reports")]
    pub format: Vec<Format>,
    /// Write a report to this file, in the format that its extension names, or else the next --format
    #[arg(long, short, value_name = "FILE", help_heading = "Reports")]
    pub output: Vec<PathBuf>,
    /// Compare the survivors with those of an earlier JSON report
    #[arg(long, value_name = "OLD.json", help_heading = "Reports")]
    pub baseline: Option<PathBuf>,
}

pub fn either<T>(flags: Vec<T>, file: Vec<T>) -> Vec<T> {
    if flags.is_empty() { file } else { flags }
}

impl Settings {
    /// Fills in what the flags leave open from the settings file.
    pub fn complete(self) -> Result<Self> {
        let file = match self.basics.config.clone().or_else(nearest_file) {
            Some(path) => read(&path).with_context(|| format!("cannot use {}", path.display()))?,
            None => Self::default(),
        };
        let settings = self.or(file);
        ensure!(
            settings.min_score.is_none_or(|percent| (0.0..=100.0).contains(&percent)),
            "the minimum score is a percentage, from 0 to 100"
        );
        Ok(settings)
    }

    fn or(self, file: Self) -> Self {
        let chooses_lines = self.in_diff.is_some() || self.since.is_some();
        let (in_diff, since) =
            if chooses_lines { (self.in_diff, self.since) } else { (file.in_diff, file.since) };
        Self {
            operators: self.operators.or(file.operators),
            explain: self.explain.or(file.explain),
            matrix: self.matrix.or(file.matrix),
            min_score: self.min_score.or(file.min_score),
            jobs: self.jobs.or(file.jobs),
            basics: Basics {
                edition: self.basics.edition.or(file.basics.edition),
                fuel: self.basics.fuel.or(file.basics.fuel),
                include_test: either(self.basics.include_test, file.basics.include_test),
                exclude_test: either(self.basics.exclude_test, file.basics.exclude_test),
                include_ignored: self.basics.include_ignored.or(file.basics.include_ignored),
                allow_partial: self.basics.allow_partial.or(file.basics.allow_partial),
                env: either(self.basics.env, file.basics.env),
                config: self.basics.config,
                cargo: self.basics.cargo.or(file.cargo_in_file),
            },
            cargo_in_file: CargoFlags::default(),
            include_file: either(self.include_file, file.include_file),
            exclude_file: either(self.exclude_file, file.exclude_file),
            include_function: either(self.include_function, file.include_function),
            exclude_function: either(self.exclude_function, file.exclude_function),
            in_diff,
            since,
            shard: self.shard.or(file.shard),
            format: either(self.format, file.format),
            output: either(self.output, file.output),
            baseline: self.baseline.or(file.baseline),
        }
    }

    pub fn allows_partial(&self) -> bool {
        self.basics.allow_partial == Some(true)
    }

    /// What the examples of a crate's documentation choose from, the best first.
    pub fn operators_of_examples(&self) -> Vec<&str> {
        self.operators.as_deref().map_or(vec!["default", "all", "panic"], |chosen| vec![chosen])
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(labs::cores, NonZeroUsize::get)
    }

    /// The engine's options for a snippet whose surroundings suggest `edition`.
    pub fn options(&self, edition: Edition) -> Options {
        let defaults = Options::default();
        Options {
            edition: self.basics.edition.unwrap_or(edition),
            operators: self.operators.clone().unwrap_or(defaults.operators),
            fuel: self.basics.fuel.map_or(defaults.fuel, NonZeroU32::get),
            include_ignored: self.basics.include_ignored.unwrap_or(defaults.include_ignored),
            explain: self.explain.unwrap_or(defaults.explain),
            matrix: self.matrix.unwrap_or(defaults.matrix),
            jobs: self.jobs(),
            ..defaults
        }
    }
}

impl Basics {
    /// The variables that `env` names. One that is not set is left out, as it would be under Cargo.
    pub fn variables(&self) -> Result<Vec<(String, String)>> {
        let variable = |named: &String| {
            let (name, value) =
                named.split_once('=').map_or((&**named, None), |(name, value)| (name, Some(value)));
            ensure!(
                !name.is_empty() && !named.contains('\0'),
                "--env takes NAME or NAME=VALUE, not {named:?}"
            );
            let value = match value.map_or_else(|| std::env::var(name), |value| Ok(value.to_owned())) {
                Err(VarError::NotPresent) => return Ok(None),
                value => value.with_context(|| format!("cannot pass {name} to the tests"))?,
            };
            Ok(Some((name.to_owned(), value)))
        };
        self.env.iter().map(variable).filter_map(Result::transpose).collect()
    }
}

impl From<Basics> for Settings {
    fn from(basics: Basics) -> Self {
        Self { basics, ..Self::default() }
    }
}

fn nearest_file() -> Option<PathBuf> {
    std::env::current_dir().ok()?.ancestors().map(|folder| folder.join(FILE_NAME)).find(|path| path.is_file())
}

/// Paths in the file start from its own folder.
fn read(path: &Path) -> Result<Settings> {
    let mut settings: Settings = toml::from_str(&std::fs::read_to_string(path)?)?;
    ensure!(
        settings.in_diff.is_none() || settings.since.is_none(),
        "`in-diff` and `since` exclude each other"
    );
    let folder = path.parent().unwrap_or(path);
    let diff = settings.in_diff.iter_mut().filter(|diff| !input::is_standard_input(diff));
    for named in settings.output.iter_mut().chain(&mut settings.baseline).chain(diff) {
        *named = folder.join(&named);
    }
    let globs = settings.include_file.iter_mut().chain(&mut settings.exclude_file);
    for glob in globs.filter(|glob| patterns::is_anchored(glob)) {
        *glob = folder.join(&glob).to_string_lossy().into_owned();
    }
    Ok(settings)
}
