//! Which mutants and tests the patterns and the changed lines choose.

use anyhow::{Context, Result};
use glob::Pattern;
use mutarium_lab::Choice;
use mutarium_report::Location;

use crate::changes::ChangedLines;
use crate::input::Input;
use crate::settings::Settings;

pub struct Chosen {
    files: Patterns,
    functions: Patterns,
    tests: Patterns,
    lines: Option<ChangedLines>,
}

struct Patterns {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
    separator: &'static str,
}

impl Chosen {
    pub fn new(settings: &Settings, input: &Input) -> Result<Self> {
        let lines = match (&settings.in_diff, &settings.since) {
            (Some(path), _) => Some(ChangedLines::in_diff(path, &input.snippet)?),
            (None, Some(revision)) => Some(ChangedLines::since(revision, &input.snippet)?),
            (None, None) => None,
        };
        Ok(Self {
            files: Patterns::new(&settings.include_file, &settings.exclude_file, "/")?,
            functions: Patterns::new(&settings.include_function, &settings.exclude_function, "::")?,
            tests: Patterns::new(&settings.basics.include_test, &settings.basics.exclude_test, "::")?,
            lines,
        })
    }

    /// Whether any file of the snippet may be mutated.
    pub fn has_files_of(&self, input: &Input) -> bool {
        input.snippet.files.iter().any(|file| self.files.admit(&file.name))
    }
}

impl Choice for Chosen {
    fn has_mutant(&self, file: &str, function: &str, location: Location) -> bool {
        self.files.admit(file)
            && self.functions.admit(function)
            && self.lines.as_ref().is_none_or(|lines| lines.touch(file, location))
    }

    fn has_test(&self, name: &str) -> bool {
        self.tests.admit(name)
    }
}

impl Patterns {
    fn new(include: &[String], exclude: &[String], separator: &'static str) -> Result<Self> {
        let parse = |texts: &[String]| -> Result<Vec<Pattern>> {
            texts
                .iter()
                .map(|text| Pattern::new(text).with_context(|| format!("`{text}` is no glob")))
                .collect()
        };
        Ok(Self { include: parse(include)?, exclude: parse(exclude)?, separator })
    }

    /// A pattern may match the whole name, or what follows any separator in it.
    fn admit(&self, name: &str) -> bool {
        let matches = |pattern: &Pattern| {
            let mut tails = name.match_indices(self.separator).map(|(at, found)| &name[at + found.len()..]);
            pattern.matches(name) || tails.any(|tail| pattern.matches(tail))
        };
        (self.include.is_empty() || self.include.iter().any(matches)) && !self.exclude.iter().any(matches)
    }
}
