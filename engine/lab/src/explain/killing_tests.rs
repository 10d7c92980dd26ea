//! Has the search look for an input that kills each survivor.

use std::collections::BTreeMap;
use std::ops::Range;

use mutarium_ir::CrateId;
use mutarium_report::KillingInput;
use mutarium_search::{Conclusion, Harness, Target, harness};

use super::Explainer;
use super::extended::{COMPILATIONS, instrumented};
use super::hazards::HazardMarks;
use super::runner::SandboxRunner;
use crate::assemble;
use crate::compiled::Stop;
use crate::lab::Build;

pub enum Finding {
    Test {
        input: KillingInput,
        source: String,
        /// What the mutant gives depends on hash order.
        is_chancy: bool,
    },
    Equivalent {
        inputs: u32,
    },
    Nothing {
        inputs: u32,
    },
    /// Each difference that was seen may depend on something that Rust leaves unspecified.
    Unspecified,
    /// There was nothing to search with, as in a `.wat` snippet.
    NoSearch,
}

impl Explainer<'_> {
    /// A finding for each of `mutants`, which are in order.
    pub(super) fn find_killing_tests(&self, mutants: &[u32]) -> Result<Vec<Finding>, Stop> {
        let mut findings: Vec<Finding> = mutants.iter().map(|_| Finding::NoSearch).collect();
        let mut by_crate: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (position, &mutant) in mutants.iter().enumerate() {
            self.home_of(mutant)
                .into_iter()
                .for_each(|home| by_crate.entry(home).or_default().push(position));
        }
        for (home, positions) in by_crate {
            let found =
                self.find_in_crate(home, &positions.iter().map(|&at| mutants[at]).collect::<Vec<_>>())?;
            positions.into_iter().zip(found).for_each(|(position, finding)| findings[position] = finding);
        }
        Ok(findings)
    }

    /// The position in the plan of the crate that a test for the mutant would go into.
    fn home_of(&self, mutant: u32) -> Option<usize> {
        let (snippet, functions) = (self.compiled.snippet, &self.compiled.description.sites.functions);
        match self.compiled.site(mutant).function {
            Some(function) => functions[function as usize].test_build,
            None => {
                (!snippet.is_project() && !snippet.is_wat()).then(|| snippet.crates().len().saturating_sub(1))
            }
        }
    }

    fn find_in_crate(&self, home: usize, mutants: &[u32]) -> Result<Vec<Finding>, Stop> {
        let Some(conclusions) = self.search(home, mutants)? else {
            return Ok(mutants.iter().map(|_| Finding::NoSearch).collect());
        };
        let finding = |(conclusion, &mutant): (Conclusion, &u32)| match conclusion {
            Conclusion::Killed(kill) => Finding::Test {
                source: kill.test(&self.test_name(mutant)),
                is_chancy: kill.is_chancy,
                input: KillingInput { call: kill.call, original: kill.original, mutated: kill.mutated },
            },
            Conclusion::Equivalent(inputs) => Finding::Equivalent { inputs },
            Conclusion::Unspecified => Finding::Unspecified,
            Conclusion::NotFound(inputs) => Finding::Nothing { inputs },
        };
        let mut findings: Vec<Finding> = conclusions.into_iter().zip(mutants).map(finding).collect();
        self.check_tests(home, mutants, &mut findings)?;
        Ok(findings)
    }

    fn search(&self, home: usize, mutants: &[u32]) -> Result<Option<Vec<Conclusion>>, Stop> {
        let functions: Vec<Option<Range<u32>>> =
            mutants.iter().map(|&mutant| self.own_function(mutant)).collect();
        let options = Build::tests(self.options).for_compiler(self.compiled.snippet);
        let program = mutarium_compiler::analyse(&self.lab.library, &self.sources(), &options);
        let wanted: Vec<Range<u32>> = functions.iter().flatten().cloned().collect();
        let catalogue = mutarium_search::survey(&program, CrateId::of_plan(home), &wanted);
        let mut harness = Harness::new(&catalogue);
        for _ in 0..COMPILATIONS {
            let compiled = match self.compile_with(home, &harness.source()) {
                Ok(compiled) => compiled,
                Err(lines) if lines.iter().fold(false, |any, line| any | harness.retire(*line)) => continue,
                Err(_) => break,
            };
            let (Some(rebuilt_mutants), Some(entry)) = (
                self.same_mutants_in(&compiled, mutants),
                self.entry_named(&compiled, home, harness::TEST_NAME),
            ) else {
                break;
            };
            let module = instrumented(&compiled, &rebuilt_mutants)?;
            let target = |(&mutant, function): (&u32, Option<Range<u32>>)| Target {
                mark: compiled.description.sites.mutants[mutant as usize].site as usize,
                function,
            };
            let targets: Vec<Target> = rebuilt_mutants.iter().zip(functions).map(target).collect();
            let mut runner = SandboxRunner {
                compiled: &compiled,
                sandbox: module.sandbox()?,
                entry,
                mutants: &rebuilt_mutants,
                hazards: HazardMarks::new(self.compiled, &compiled, &catalogue.hazards),
                fault: None,
            };
            let conclusions = mutarium_search::search(&catalogue, &mut runner, &targets);
            return runner.fault.map_or(Ok(Some(conclusions)), Err);
        }
        Ok(None)
    }

    /// The range of the function that alone runs the mutant, up to any function nested in it.
    fn own_function(&self, mutant: u32) -> Option<Range<u32>> {
        let (site, functions) = (self.compiled.site(mutant), &self.compiled.description.sites.functions);
        let function = &functions[site.function? as usize];
        let nested =
            functions.iter().map(|other| other.range.start).filter(|start| *start > function.range.start);
        let is_inside = function.complexity.is_some() && function.range.contains(&site.range.start);
        is_inside.then(|| function.range.start..nested.fold(function.range.end, u32::min))
    }

    /// A name that the snippet does not use yet.
    pub(super) fn test_name(&self, mutant: u32) -> String {
        let words = self
            .compiled
            .function_name(mutant)
            .split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        let function = words.rev().find(|word| !word.is_empty()).unwrap_or("mutant").to_ascii_lowercase();
        let operator =
            self.compiled.description.sites.mutants[mutant as usize].operator.name().replace('-', "_");
        let mut name = format!(
            "{}_{operator}_{}",
            function.trim_start_matches(char::is_numeric),
            assemble::id(mutant as usize)
        );
        while self.compiled.snippet.files.iter().any(|file| file.text.contains(&name)) {
            name += "_again";
        }
        name
    }
}
