//! Times the `mutarium` command, as whole processes.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::feature::{Feature, Interface, Sample};
use super::inputs::Snippet;
use super::process;

pub struct Command<'a> {
    pub program: PathBuf,
    pub folder: &'a Path,
}

/// As much of a JSON report as it takes to count its mutants.
#[derive(Deserialize)]
struct Report {
    files: HashMap<String, MutatedFile>,
}

#[derive(Deserialize)]
struct MutatedFile {
    mutants: Vec<IgnoredAny>,
}

impl Command<'_> {
    fn sample(&self, words: &str, path: impl AsRef<OsStr>) -> Result<Sample> {
        let (stdout, stderr) = (self.folder.join("stdout"), self.folder.join("stderr"));
        let mut command = std::process::Command::new(&self.program);
        command.args(words.split(' ')).arg(path);
        let ended = process::time(command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?))?;
        let messages = fs::read_to_string(stderr)?;
        let is_stopped = match ended.status {
            Some(0) => false,
            Some(1 | 3..=5) => true,
            _ => bail!("{command:?} failed:\n{messages}"),
        };
        let report: Option<Report> = serde_json::from_reader(BufReader::new(File::open(stdout)?)).ok();
        Ok(Sample {
            ms: ended.ms,
            stages: messages.lines().filter_map(stage).filter(|(name, _)| name != "total").collect(),
            peak_bytes: Some(ended.peak_bytes),
            mutants: report.map(|report| report.files.values().map(|file| file.mutants.len()).sum()),
            is_stopped,
        })
    }
}

/// Reads a line of `--timings`.
fn stage(line: &str) -> Option<(String, f64)> {
    let (ms, name) = line.split_once(" ms ")?;
    Some((name.trim().to_owned(), ms.trim().parse().ok()?))
}

impl Interface for Command<'_> {
    fn prepare(&mut self, _: Feature) -> Result<bool> {
        Ok(true)
    }

    fn time(&mut self, feature: Feature, snippet: &Snippet) -> Result<Option<Sample>> {
        let words = match feature {
            Feature::Run => "run --format json",
            Feature::Test => "test",
            Feature::All => "run --format json --operators all",
            Feature::Explain => "run --format json --explain",
            Feature::Matrix => "run --format json --matrix",
            Feature::Text | Feature::Html | Feature::Pit | Feature::Markdown | Feature::Github => {
                &format!("run --format {feature}")
            }
            Feature::Errors => "run",
            Feature::Lesson => return Ok(None),
        };
        let path = self.folder.join("snippet.rs");
        fs::write(&path, feature.source(snippet))?;
        self.sample(&format!("{words} --timings --edition 2024"), path).map(Some)
    }

    fn time_lesson(&mut self) -> Result<(&'static str, Sample)> {
        let course = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(crate::site::LESSONS);
        Ok(("the course", self.sample("lessons check", course)?))
    }
}
