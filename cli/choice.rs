//! Which mutants and tests the patterns and the changed lines choose.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, ensure};
use mutarium_abi::Description;
use mutarium_lab::{Choice, SourceFile};
use mutarium_report::Location;

use crate::changes::{self, ChangedLines};
use crate::input::Input;
use crate::patterns::{Kind, Patterns};
use crate::settings::Settings;
use crate::{output, render};

/// One choice serves all snippets of a run, since a pattern need only match in one of them.
pub struct Chosen {
    /// The names of the files that may be mutated.
    files: Option<HashSet<String>>,
    functions: Patterns,
    tests: Patterns,
    lines: Option<ChangedLines>,
    /// How many snippets have compiled, and so have shown their functions and tests.
    surveyed: AtomicUsize,
}

impl Chosen {
    /// For a run without mutants, where only the tests' patterns apply.
    pub fn tests(settings: &Settings) -> Result<Self> {
        Ok(Self {
            files: None,
            functions: Patterns::new(Kind::Function, &[], &[])?,
            tests: Patterns::new(Kind::Test, &settings.basics.include_test, &settings.basics.exclude_test)?,
            lines: None,
            surveyed: AtomicUsize::new(0),
        })
    }

    pub fn mutants(settings: &Settings, inputs: &[Input]) -> Result<Self> {
        let mut files: Vec<&SourceFile> = (inputs.iter())
            .flat_map(|input| input.snippet.files.iter().filter(|file| input.focuses_on(&file.name)))
            .collect();
        let patterns = Patterns::new(Kind::File, &settings.include_file, &settings.exclude_file)?;
        patterns.survey(files.iter().map(|file| file.name.as_str()));
        demand_matches(&[&patterns])?;
        files.retain(|file| patterns.admit(&file.name));

        let lines = match (&settings.in_diff, &settings.since) {
            (Some(path), _) => Some(changes::in_diff(path, &files)?),
            (None, Some(revision)) => Some(changes::since(revision, &files)?),
            (None, None) => None,
        };
        if lines.as_ref().is_some_and(ChangedLines::is_empty) {
            output::warn(&render::warning(
                "no line of the chosen files has changed, so there are no mutants",
            ));
        }
        Ok(Self {
            files: Some(files.iter().map(|file| file.name.clone()).collect()),
            functions: Patterns::new(Kind::Function, &settings.include_function, &settings.exclude_function)?,
            lines,
            ..Self::tests(settings)?
        })
    }

    /// Whether any file of the snippet may be mutated.
    pub fn has_files_of(&self, input: &Input) -> bool {
        input.snippet.files.iter().any(|file| self.has_file(&file.name))
    }

    fn has_file(&self, name: &str) -> bool {
        self.files.as_ref().is_none_or(|files| files.contains(name))
    }

    /// Checks, after this many snippets have run, that each pattern has matched a function or a test.
    pub fn demand_matches(&self, snippets: usize) -> Result<()> {
        // A snippet that does not compile may hold the match, and fails the run anyway.
        if self.surveyed.load(Ordering::Relaxed) < snippets {
            return Ok(());
        }
        demand_matches(&[&self.functions, &self.tests])
    }
}

/// An including pattern without a match is an error, as the run would pass by doing nothing.
fn demand_matches(all: &[&Patterns]) -> Result<()> {
    for complaint in all.iter().flat_map(|patterns| patterns.idle_excludes()) {
        output::warn(&render::warning(&complaint));
    }
    let complaints: Vec<String> = all.iter().flat_map(|patterns| patterns.idle_includes()).collect();
    ensure!(complaints.is_empty(), "{}", complaints.join("; "));
    Ok(())
}

impl Choice for Chosen {
    fn survey(&self, snippet: &Description, left_out: &[&str]) {
        let functions = snippet.sites.functions.iter().map(|function| function.name.as_str());
        self.functions.survey(functions.chain(left_out.iter().copied()));
        self.tests
            .survey(snippet.tests.iter().map(|test| test.name.as_str()).chain(left_out.iter().copied()));
        self.surveyed.fetch_add(1, Ordering::Relaxed);
    }

    fn has_mutant(&self, file: &str, function: &str, location: Location) -> bool {
        self.has_function(file, function, location)
    }

    fn has_function(&self, file: &str, function: &str, location: Location) -> bool {
        self.has_file(file)
            && self.functions.admit(function)
            && self.lines.as_ref().is_none_or(|lines| lines.touch(file, location))
    }

    fn has_test(&self, name: &str) -> bool {
        self.tests.admit(name)
    }
}
