//! Runs the tests that reach a mutant, cheapest first, until one of them kills it.

use std::sync::atomic::{AtomicU64, Ordering};

use mutarium_report::{Cause, Fuel, Level, Mutant, Status};
use mutarium_sandbox::{End, HostError, Module, Request, Sandbox};

use crate::baseline::{self, Baseline};
use crate::compiled::{CompiledSnippet, Stop};
use crate::limits::{DEEP_RECURSION, FuelLimits};
use crate::{assemble, jobs};

/// The start of a panic's message is enough for a verdict's reason.
const REASON_BYTES: usize = 200;

pub struct Judge<'a> {
    compiled: &'a CompiledSnippet<'a>,
    baseline: &'a Baseline,
    fuel: FuelLimits,
    runs_every_test: bool,
    spent: AtomicU64,
}

/// The runs of the tests on one mutant, in order. There is at least one.
pub struct Verdict(Vec<Trial>);

struct Trial {
    /// The position in the baseline.
    test: u32,
    failure: Option<Cause>,
    message: Option<String>,
    fuel: Fuel,
}

impl<'a> Judge<'a> {
    pub fn new(
        compiled: &'a CompiledSnippet,
        baseline: &'a Baseline,
        fuel: FuelLimits,
        runs_every_test: bool,
    ) -> Self {
        Self { compiled, baseline, fuel, runs_every_test, spent: AtomicU64::new(0) }
    }

    /// Hands `record` the verdict of each mutant that has tests to run, with its position in `mutants`.
    pub fn judge_all(
        &self,
        module: &Module,
        sandbox: Sandbox,
        threads: usize,
        mutants: &[u32],
        record: &mut dyn FnMut(usize, Verdict),
    ) -> Result<(), Stop> {
        let has_tests = |(_, mutant): &(usize, u32)| {
            self.compiled.is_runnable(*mutant) && !self.tests(*mutant).is_empty()
        };
        let work: Vec<(usize, u32)> = mutants.iter().copied().enumerate().filter(has_tests).collect();
        let judge = |sandbox: &mut Sandbox, &(position, mutant): &(usize, u32)| {
            Ok((!self.is_past_limit())
                .then(|| self.judge(sandbox, mutant))
                .transpose()?
                .map(|verdict| (position, verdict)))
        };
        jobs::share(module, sandbox, threads, &work, &judge, &mut |judged| {
            if let Some((position, verdict)) = judged {
                record(position, verdict);
            }
        })?;
        // Whether the sum passes the limit does not depend on the order in which the threads added to it.
        if self.is_past_limit() {
            let refusal = self
                .compiled
                .locator
                .general(Level::Unsupported, "the mutants need more fuel than a run has");
            return Err(Stop::refused(refusal.with_help("raise the fuel, or leave out the heaviest tests")));
        }
        Ok(())
    }

    fn is_past_limit(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > self.fuel.run()
    }

    fn tests(&self, mutant: u32) -> &[u32] {
        &self.baseline.reaching[self.compiled.description.sites.mutants[mutant as usize].site as usize]
    }

    fn judge(&self, sandbox: &mut Sandbox, mutant: u32) -> Result<Verdict, HostError> {
        let (mut trials, mut spent, mut may_be_slow) = (Vec::new(), 0, true);
        for &test in self.tests(mutant) {
            let tested = &self.baseline.tests[test as usize];
            let (entry, fuel) = (tested.entry, self.fuel.mutant(tested.result.fuel));
            let mut request = Request { entry, mutant: Some(mutant), fuel, ..Request::default() };
            let mut run = sandbox.run(request)?;
            if run.end == End::OutOfFuel && run.depth >= DEEP_RECURSION && may_be_slow {
                request.fuel = self.fuel.with_recursion(fuel);
                run = sandbox.run(request)?;
                may_be_slow = run.end != End::OutOfFuel;
            }
            let budget = request.fuel;
            let failure =
                baseline::failure(&self.compiled.description.tests[tested.entry as usize], &run.end);
            let message = match run.end {
                End::Panicked(panic) if !panic.message.is_empty() => Some(panic.message),
                _ => None,
            };
            spent += run.fuel_used;
            trials.push(Trial { test, failure, message, fuel: Fuel { used: run.fuel_used, budget } });
            // A time-out does not end the search, since a failing test outranks it.
            if failure.is_some_and(|cause| cause != Cause::Fuel) && !self.runs_every_test {
                // The tests that timed out on the way do not count as killers.
                let killer = trials.len() - 1;
                trials[..killer].iter_mut().for_each(|trial| trial.failure = None);
                break;
            }
        }
        self.spent.fetch_add(spent, Ordering::Relaxed);
        Ok(Verdict(trials))
    }
}

impl Verdict {
    pub fn record(self, baseline: &Baseline, mutant: &mut Mutant) {
        let failing = || self.0.iter().filter(|trial| trial.failure.is_some());
        let tested = |trial: &Trial| &baseline.tests[trial.test as usize];
        mutant.tests_completed = self.0.len() as u32;
        mutant.killed_by = failing().map(|trial| assemble::id(tested(trial).entry as usize)).collect();
        let decisive = failing().find(|trial| trial.failure != Some(Cause::Fuel)).or(failing().next());
        mutant.fuel = decisive.or(self.0.iter().max_by_key(|trial| trial.fuel.used)).map(|trial| trial.fuel);
        mutant.cause = decisive.and_then(|trial| trial.failure);
        mutant.status = match mutant.cause {
            None => Status::Survived,
            Some(Cause::Fuel) => Status::Timeout,
            Some(_) => Status::Killed,
        };
        mutant.status_reason = decisive.zip(mutant.cause).map(|(trial, cause)| {
            let reason = format!("{} in {}", cause.label(), tested(trial).result.name);
            match &trial.message {
                Some(message) if message.len() <= REASON_BYTES => format!("{reason}: {message}"),
                Some(message) => {
                    format!("{reason}: {}…", &message[..message.floor_char_boundary(REASON_BYTES)])
                }
                None => reason,
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use mutarium_report::Options;

    use super::*;
    use crate::lab::Build;
    use crate::{Everything, Lab, Library, Snippet};

    /// The fuel that the mutants used, if they all got a verdict with only `left` of the run's fuel.
    fn judged_with(left: u64) -> Option<u64> {
        let source = "fn sum(n: u64) -> u64 { (0..n).map(|i| i * 2).sum() }\n#[test] fn runs() { sum(9); }";
        let (snippet, options) = (Snippet::single("snippet.rs", source), Options::default());
        let build = Build::mutants(&options, "all".parse().unwrap());
        let compiled =
            Lab::new(Library::open(mutarium_library::IMAGE)).compile(&snippet, build).ok().unwrap();
        let mutants: Vec<u32> = (0..compiled.description.sites.mutants.len() as u32).collect();
        let (module, fuel) = (compiled.instrument(&mutants).ok().unwrap(), FuelLimits::new(&options));
        let mut sandbox = module.sandbox().unwrap();
        let baseline = Baseline::run(&compiled, &mut sandbox, fuel, &Everything).ok().unwrap();

        // Really spending it would take many minutes.
        let judge =
            Judge { spent: (fuel.run() - left).into(), ..Judge::new(&compiled, &baseline, fuel, false) };
        let mut used = 0;
        let mut record = |_, Verdict(trials)| used += trials.iter().map(|trial| trial.fuel.used).sum::<u64>();
        match judge.judge_all(&module, sandbox, 1, &mutants, &mut record) {
            Ok(()) => Some(used),
            Err(Stop::Refused(refusal)) if refusal.level == Level::Unsupported => None,
            Err(stop) => panic!("{:?}", compiled.stopped(stop)),
        }
    }

    #[test]
    fn a_run_is_refused_once_its_mutants_need_more_fuel_than_it_has() {
        let needed = judged_with(1_000_000_000).unwrap();
        assert_eq!([judged_with(needed), judged_with(needed - 1)], [Some(needed), None]);
    }
}
