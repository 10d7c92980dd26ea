//! Runs the search for killing inputs in the sandbox, and checks each test that comes of it.

use std::collections::HashMap;
use std::ops::Range;

use mutarium_abi::{EndingKind, probe};
use mutarium_report::KillingInput;
use mutarium_sandbox::{End, HostError, Request, Sandbox};
use mutarium_search::{Bench, Conclusion, Ending, Harness, Target, Trial, harness};

use super::Inquiry;
use crate::lab::Build;
use crate::subject::Stop;
use crate::{Subject, assemble, baseline};

/// How often generated code is compiled again without the parts that were refused.
const COMPILATIONS: usize = 4;
const PRINTED_BYTES: usize = 1 << 16;
const CHECK_FUEL: u64 = 200_000_000;

pub enum Finding {
    Test {
        input: KillingInput,
        source: String,
    },
    Equivalent {
        inputs: u32,
    },
    Nothing {
        inputs: u32,
    },
    /// There was nothing to search with, as in a `.wat` snippet.
    NoSearch,
}

struct HarnessBench<'a> {
    subject: &'a Subject<'a>,
    sandbox: Sandbox<'a>,
    entry: u32,
    mutants: &'a [u32],
    /// The first failure of the host, after which every run counts as exhausted.
    fault: Option<Stop>,
}

impl Inquiry<'_> {
    /// A finding for each of `mutants`, which are in order.
    pub(super) fn hunt(&self, mutants: &[u32]) -> Result<Vec<Finding>, Stop> {
        let conclusions =
            if mutants.is_empty() || self.subject.snippet.is_wat() { None } else { self.search(mutants)? };
        let Some(conclusions) = conclusions else {
            return Ok(mutants.iter().map(|_| Finding::NoSearch).collect());
        };
        let finding = |(conclusion, &mutant): (Conclusion, &u32)| match conclusion {
            Conclusion::Killed(kill) => Finding::Test {
                source: kill.test(&self.test_name(mutant)),
                input: KillingInput { call: kill.call, original: kill.original, mutated: kill.mutated },
            },
            Conclusion::Equivalent(inputs) => Finding::Equivalent { inputs },
            Conclusion::NotFound(inputs) => Finding::Nothing { inputs },
        };
        let mut findings: Vec<Finding> = conclusions.into_iter().zip(mutants).map(finding).collect();
        self.check_tests(mutants, &mut findings)?;
        Ok(findings)
    }

    fn search(&self, mutants: &[u32]) -> Result<Option<Vec<Conclusion>>, Stop> {
        let functions: Vec<Option<Range<u32>>> =
            mutants.iter().map(|&mutant| self.own_function(mutant)).collect();
        let program = self.lab.analyse(self.subject.snippet, self.options.edition);
        let catalogue =
            mutarium_search::survey(&program, &functions.iter().flatten().cloned().collect::<Vec<_>>());
        let mut harness = Harness::new(&catalogue);
        for _ in 0..COMPILATIONS {
            let subject = match self.compile_with(&harness.source()) {
                Ok(subject) => subject,
                Err(lines) if lines.iter().fold(false, |any, line| any | harness.retire(*line)) => continue,
                Err(_) => break,
            };
            let (Some(twins), Some(entry)) =
                (self.twins(&subject, mutants), entry_named(&subject, harness::TEST_NAME))
            else {
                break;
            };
            let module = subject.instrument(&sorted(&twins))?;
            let target = |(&twin, function): (&u32, Option<Range<u32>>)| Target {
                mark: subject.description.sites.mutants[twin as usize].site as usize,
                function,
            };
            let targets: Vec<Target> = twins.iter().zip(functions).map(target).collect();
            let mut bench = HarnessBench {
                subject: &subject,
                sandbox: module.sandbox()?,
                entry,
                mutants: &twins,
                fault: None,
            };
            let conclusions = mutarium_search::search(&catalogue, &mut bench, &targets);
            return bench.fault.map_or(Ok(Some(conclusions)), Err);
        }
        Ok(None)
    }

    /// The range of the function that alone runs the mutant, up to any function nested in it.
    fn own_function(&self, mutant: u32) -> Option<Range<u32>> {
        let (site, functions) = (self.subject.site(mutant), &self.subject.description.sites.functions);
        let function = &functions[site.function? as usize];
        let nested =
            functions.iter().map(|other| other.range.start).filter(|start| *start > function.range.start);
        let is_inside = function.complexity.is_some() && function.range.contains(&site.range.start);
        is_inside.then(|| function.range.start..nested.fold(function.range.end, u32::min))
    }

    /// Compiles the snippet with `extra` appended, or gives the lines of `extra`, from 0, that were refused.
    fn compile_with(&self, extra: &str) -> Result<Subject<'_>, Vec<usize>> {
        let snippet = self.subject.snippet;
        let sources = snippet.sources(extra);
        let compiled = self.lab.compile_sources(&sources, Build::mutants(self.options, self.operators));
        let start = sources.files()[0].text.len() - extra.len();
        let line = |found: &mutarium_ir::Diagnostic| {
            let before = extra.get(..(found.span.start as usize).checked_sub(start)?)?;
            (found.level != mutarium_ir::Level::Warning).then(|| before.matches('\n').count())
        };
        let lines = compiled.diagnostics.iter().filter_map(line).collect();
        crate::lab::subject(snippet, &sources, compiled).map_err(|_| lines)
    }

    /// The indices in `other`, a longer build of the same snippet, of the same mutants.
    fn twins(&self, other: &Subject, mutants: &[u32]) -> Option<Vec<u32>> {
        let identity = |subject: &Subject, index: u32| {
            let mutant = &subject.description.sites.mutants[index as usize];
            (
                subject.places.file_index(mutant.range.start),
                subject.places.locate(&mutant.range).1,
                mutant.replacement.clone(),
            )
        };
        let indices: HashMap<_, u32> = (0..other.description.sites.mutants.len() as u32)
            .map(|index| (identity(other, index), index))
            .collect();
        mutants.iter().map(|&mutant| indices.get(&identity(self.subject, mutant)).copied()).collect()
    }

    /// A name that the snippet does not use yet.
    fn test_name(&self, mutant: u32) -> String {
        let words = self
            .subject
            .function_name(mutant)
            .split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
        let function = words.rev().find(|word| !word.is_empty()).unwrap_or("mutant").to_lowercase();
        let operator =
            self.subject.description.sites.mutants[mutant as usize].operator.name().replace('-', "_");
        let mut name = format!(
            "{}_{operator}_{}",
            function.trim_start_matches(char::is_numeric),
            assemble::id(mutant as usize)
        );
        while self.subject.snippet.files[0].text.contains(&name) {
            name += "_again";
        }
        name
    }

    /// Withdraws each test that does not compile, pass on the original and fail with its mutant.
    fn check_tests(&self, mutants: &[u32], findings: &mut [Finding]) -> Result<(), Stop> {
        for _ in 0..COMPILATIONS {
            let offered: Vec<(usize, &str)> = (findings.iter().enumerate())
                .filter_map(|(position, finding)| match finding {
                    Finding::Test { source, .. } => Some((position, source.as_str())),
                    _ => None,
                })
                .collect();
            if offered.is_empty() {
                return Ok(());
            }
            let (withdrawn, is_settled) =
                match self.compile_with(&offered.iter().map(|(_, source)| *source).collect::<String>()) {
                    Ok(subject) => (self.failing_checks(&subject, mutants, &offered)?, true),
                    Err(lines) => {
                        let owners: Vec<usize> = offered
                            .iter()
                            .flat_map(|(position, source)| source.matches('\n').map(|_| *position))
                            .collect();
                        (lines.iter().filter_map(|line| owners.get(*line).copied()).collect(), false)
                    }
                };
            withdrawn.into_iter().for_each(|position| findings[position] = Finding::NoSearch);
            if is_settled {
                return Ok(());
            }
        }
        findings
            .iter_mut()
            .filter(|finding| matches!(finding, Finding::Test { .. }))
            .for_each(|finding| *finding = Finding::NoSearch);
        Ok(())
    }

    fn failing_checks(
        &self,
        subject: &Subject,
        mutants: &[u32],
        offered: &[(usize, &str)],
    ) -> Result<Vec<usize>, Stop> {
        let twins = self
            .twins(subject, mutants)
            .ok_or_else(|| Stop::Fault("appending tests changed the mutants".into()))?;
        let module = subject.instrument(&sorted(&twins))?;
        let mut sandbox = module.sandbox()?;
        let mut failing = Vec::new();
        for &(position, _) in offered {
            let entry = entry_named(subject, &self.test_name(mutants[position]));
            let mut passes = |mutant| -> Result<bool, HostError> {
                let Some(entry) = entry else { return Ok(false) };
                let run = sandbox.run(Request { entry, mutant, fuel: CHECK_FUEL, ..Request::default() })?;
                Ok(baseline::failure(&subject.description.tests[entry as usize], &run.end).is_none())
            };
            if !passes(None)? || passes(Some(twins[position]))? {
                failing.push(position);
            }
        }
        Ok(failing)
    }
}

fn entry_named(subject: &Subject, name: &str) -> Option<u32> {
    subject.description.tests.iter().position(|test| test.name == name).map(|entry| entry as u32)
}

fn sorted(indices: &[u32]) -> Vec<u32> {
    let mut sorted = indices.to_vec();
    sorted.sort_unstable();
    sorted
}

impl Bench for HarnessBench<'_> {
    fn run(&mut self, target: Option<usize>, input: &[u8], fuel: u64) -> Trial {
        self.try_run(target, input, fuel).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            Trial { ending: Ending::Exhausted, printed: Vec::new(), fuel, marks: Vec::new() }
        })
    }
}

impl HarnessBench<'_> {
    fn try_run(&mut self, target: Option<usize>, input: &[u8], fuel: u64) -> Result<Trial, Stop> {
        if target.is_none() {
            self.subject.clear_marks(&mut self.sandbox)?;
        }
        let (mutant, input) =
            (target.map(|target| self.mutants[target]), Some((probe::INPUT_ADDRESS, input)));
        let run = self.sandbox.run(Request {
            entry: self.entry,
            mutant,
            fuel,
            output_limit: Some(PRINTED_BYTES),
            input,
        })?;
        let ending = match run.end {
            End::Returned => {
                let mut length = [0; 8];
                self.sandbox.read(probe::OUTPUT_ADDRESS, &mut length)?;
                let mut output = vec![0; (u64::from_le_bytes(length) as usize).min(probe::OUTPUT_BYTES)];
                self.sandbox.read(probe::OUTPUT_ADDRESS + 8, &mut output)?;
                Ending::Returned(output)
            }
            End::Panicked(panic) if panic.ending.kind() != EndingKind::OutOfMemory => {
                Ending::Panicked(panic.message)
            }
            End::Panicked(_) | End::OutOfFuel | End::OutOfStack | End::TooMuchOutput | End::Trapped => {
                Ending::Exhausted
            }
        };
        let marks = if target.is_none() { self.subject.marks(&mut self.sandbox)? } else { Vec::new() };
        Ok(Trial { ending, printed: run.output, fuel: run.fuel_used, marks })
    }
}
