//! A compiled snippet, and what can be done with it without the compiler.

use std::collections::BTreeMap;
use std::sync::Arc;

use mutarium_abi::Description;
use mutarium_report::{Change, Diagnostic, Level, LineIndex, Options, Outcome, Progress, TestReport};
use mutarium_sandbox::{Machine, Module, Request, Sandbox};

use crate::baseline::Baseline;
use crate::judge::{Judge, News};
use crate::limits::{self, FuelLimits};
use crate::locator::Locator;
use crate::{Choice, Snippet, assemble, constants, left_out, matrix, stage};

/// Why work on a snippet cannot go on.
pub(crate) enum Stop {
    Refused(Box<Diagnostic>),
    /// A fault in mutarium or its host.
    Fault(String),
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Fault(error.to_string())
    }
}

impl Stop {
    pub fn refused(diagnostic: Diagnostic) -> Self {
        Self::Refused(Box::new(diagnostic))
    }
}

/// A snippet with its module, and the description of its tests, mutants and counters.
pub struct CompiledSnippet<'a> {
    pub(crate) snippet: &'a Snippet,
    pub(crate) locator: Locator<'a>,
    pub(crate) wasm: Vec<u8>,
    pub(crate) description: Description,
    /// By [`mutarium_abi::Test::crate_root`].
    pub(crate) machines: BTreeMap<String, Arc<Machine>>,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Each place that is beyond the compiler. A function is left out for the first of its own.
    pub(crate) refusals: Vec<Diagnostic>,
    /// The doc tests that fail because they do not compile.
    pub(crate) broken: Vec<mutarium_compiler::LeftOut>,
    pub(crate) left_out: Vec<mutarium_compiler::LeftOut>,
}

impl CompiledSnippet<'_> {
    pub fn test(&self, options: &Options, choice: &dyn Choice) -> TestReport {
        self.show_to(choice);
        let test = || {
            let _stage = stage::begin("tests");
            let module = self.instrument(&[])?;
            let (mut sandbox, fuel) = (module.sandbox()?, FuelLimits::new(options, self.snippet));
            constants::evaluate(self, &mut sandbox, fuel)?;
            Ok(self.test_report(Some(&Baseline::run(self, &mut sandbox, fuel, choice)?), choice))
        };
        test().unwrap_or_else(|stop| self.stopped(stop))
    }

    pub fn run(&self, options: &Options, choice: &dyn Choice, progress: &mut dyn FnMut(Progress)) -> Outcome {
        self.show_to(choice);
        self.try_run(options, choice, progress).unwrap_or_else(|stop| Outcome::Stopped(self.stopped(stop)))
    }

    fn show_to(&self, choice: &dyn Choice) {
        choice.survey(
            &self.description,
            &self.left_out.iter().map(|part| part.name.as_str()).collect::<Vec<_>>(),
        );
    }

    /// Without a baseline, what the compiler alone has to say.
    pub(crate) fn test_report(&self, baseline: Option<&Baseline>, choice: &dyn Choice) -> TestReport {
        let (left_out, causes) = left_out::list(self, baseline, choice);
        let idle = baseline.filter(|_| left_out.is_empty()).and_then(|baseline| baseline.idleness(self));
        TestReport {
            diagnostics: self.warnings.iter().cloned().chain(idle).chain(causes).collect(),
            tests: baseline
                .iter()
                .flat_map(|baseline| &baseline.tests)
                .map(|test| test.result.clone())
                .collect(),
            left_out,
        }
    }

    fn try_run(
        &self,
        options: &Options,
        choice: &dyn Choice,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, Stop> {
        let _stage = stage::begin("tests");
        let fuel = FuelLimits::new(options, self.snippet);
        let mut chosen = self.choose(options, choice)?;
        let module = self.instrument(&chosen)?;
        let mut sandbox = module.sandbox()?;
        let constant_fuel =
            fuel.mutant(limits::MUTATED_CONSTANTS, constants::evaluate(self, &mut sandbox, fuel)?);
        let baseline = match options.list {
            true => None,
            false => Some(Baseline::run(self, &mut sandbox, fuel, choice)?),
        };
        let tests = self.test_report(baseline.as_ref(), choice);
        let is_all_left_out = baseline.is_some() && !tests.left_out.is_empty() && !tests.is_partial();
        if tests.has_failures() || is_all_left_out {
            return Ok(Outcome::Stopped(tests));
        }
        self.keep_compilable(&mut chosen, &mut sandbox, constant_fuel)?;

        let _stage = stage::begin("report");
        let (mut report, slots) = assemble::plan(self, baseline.as_ref(), &chosen)?;
        (report.diagnostics, report.left_out) = (tests.diagnostics, tests.left_out);
        let mut judged = 0;
        progress(Progress { report: &report, judged, is_before_long_wait: false });
        if let Some(baseline) = &baseline {
            let judging = stage::begin("mutants");
            let judge = Judge::new(self, baseline, fuel, options.matrix);
            judge.judge_all(&module, sandbox, options.jobs, &chosen, &mut |news| {
                let is_before_long_wait = matches!(news, News::LongWait);
                if let News::Verdict(position, verdict) = news {
                    verdict.record(baseline, slots[position].in_report(&mut report));
                    judged += 1;
                }
                progress(Progress { report: &report, judged, is_before_long_wait });
            })?;
            drop(judging);
            assemble::finish(self, &mut report, &slots);
            report.matrix = options.matrix.then(|| matrix::analyse(&report));
        }
        Ok(Outcome::Mutated(Box::new(report)))
    }

    /// The indices of the mutants to report, in order.
    fn choose(&self, options: &Options, choice: &dyn Choice) -> Result<Vec<u32>, Stop> {
        let is_chosen = |&index: &u32| {
            let mutant = &self.description.sites.mutants[index as usize];
            let (file, location) = self.locator.locate(&mutant.range);
            options.only.as_ref().is_none_or(|only| *only == assemble::id(index as usize))
                && choice.has_mutant(file, self.function_name(index), location)
        };
        let chosen: Vec<u32> = (0..self.description.sites.mutants.len() as u32).filter(is_chosen).collect();
        if chosen.len() > limits::MUTANTS {
            let message =
                format!("the snippet has {} mutants, and the limit is {}", chosen.len(), limits::MUTANTS);
            let refusal = self.locator.general(Level::Unsupported, message);
            return Err(Stop::refused(refusal.with_help("choose fewer operators, files or functions")));
        }
        Ok(chosen)
    }

    /// Drops the mutants with which a constant cannot be evaluated, since rustc would refuse them.
    fn keep_compilable(&self, chosen: &mut Vec<u32>, sandbox: &mut Sandbox, fuel: u64) -> Result<(), Stop> {
        let mut kept = Vec::with_capacity(chosen.len());
        for &index in chosen.iter() {
            let is_doubtful = self.site(index).is_constant && self.is_runnable(index);
            if !is_doubtful || constants::hold_with(self, sandbox, index, fuel)? {
                kept.push(index);
            }
        }
        *chosen = kept;
        Ok(())
    }

    /// The module with counters, in which each of `mutants`, given in order, can be switched on.
    pub(crate) fn instrument(&self, mutants: &[u32]) -> Result<Module, Stop> {
        let is_active = |index: u32| mutants.binary_search(&index).is_ok() && self.is_runnable(index);
        let _stage = stage::begin("instrument");
        let wasm = mutarium_mutate::instrument(&self.wasm, &self.description, is_active)?;
        let _stage = stage::begin("load");
        Ok(Module::new(wasm, self.description.landmarks)?)
    }

    /// The WAT before and after each mutant. That of a `.wat` snippet is its own text.
    pub(crate) fn instructions(&self) -> Result<Vec<(String, String)>, Stop> {
        if !self.snippet.is_wat() {
            return Ok(mutarium_mutate::instructions(&self.wasm, &self.description)?);
        }
        let mutants = self.description.sites.mutants.iter();
        Ok(mutants
            .map(|mutant| (self.locator.text(&mutant.range).to_owned(), mutant.replacement.clone()))
            .collect())
    }

    /// The WAT of a mutant's function, with `-` and `+` before the lines that change.
    pub(crate) fn function_wat(&self, index: u32) -> Result<String, Stop> {
        let table = &self.description.sites;
        let Some(function) = self.site(index).function.filter(|_| self.snippet.is_wat()) else {
            return Ok(mutarium_mutate::function_wat(&self.wasm, &self.description, index)?);
        };
        let (mutant, lines) = (&table.mutants[index as usize], LineIndex::new(&self.snippet.files[0].text));
        let (whole, changed) = (
            self.locator.locate(&table.functions[function as usize].range).1,
            self.locator.locate(&mutant.range).1,
        );
        let marked = |line: u32| match line == changed.start.line {
            true => {
                let change = Change::new(&lines, changed, &mutant.replacement);
                format!("-{}\n+{}\n", change.before(), change.after())
            }
            false => format!(" {}\n", lines.line(line)),
        };
        Ok((whole.start.line..=whole.end.line).map(marked).collect())
    }

    /// A run of a test on its machine, so far without fuel.
    pub(crate) fn request(&self, entry: u32) -> Request<'_> {
        let machine = self.machines.get(&self.description.tests[entry as usize].crate_root);
        Request { entry, machine, ..Request::default() }
    }

    pub(crate) fn is_runnable(&self, mutant: u32) -> bool {
        self.description.sites.mutants[mutant as usize].ignored.is_none()
    }

    pub(crate) fn site(&self, mutant: u32) -> &mutarium_abi::site::Site {
        let table = &self.description.sites;
        &table.sites[table.mutants[mutant as usize].site as usize]
    }

    pub(crate) fn function_name(&self, mutant: u32) -> &str {
        let function =
            self.site(mutant).function.map(|index| &self.description.sites.functions[index as usize]);
        function.map_or("a macro", |function| &function.name)
    }

    /// Which sites and counters the runs since [`Self::clear_marks`] have reached.
    pub(crate) fn marks(&self, sandbox: &mut Sandbox) -> Result<Vec<u8>, Stop> {
        let mut marks = vec![0; self.description.sites.mark_count()];
        sandbox.read(self.description.marks, &mut marks)?;
        if self.description.landmarks.uses_unsafe {
            marks = (0..marks.len()).map(|index| marks[index / 8] >> (index % 8) & 1).collect();
        }
        Ok(marks)
    }

    pub(crate) fn clear_marks(&self, sandbox: &mut Sandbox) -> Result<(), Stop> {
        Ok(sandbox.clear(self.description.marks, self.description.sites.mark_count())?)
    }

    pub(crate) fn stopped(&self, stop: Stop) -> TestReport {
        let last = match stop {
            Stop::Refused(diagnostic) => *diagnostic,
            Stop::Fault(message) => self.locator.general(Level::Bug, message),
        };
        TestReport::refusal(self.warnings.iter().cloned().chain([last]).collect())
    }
}
