//! Runs the tests that reach a mutant, cheapest first, until one of them kills it.
//!
//! All mutants get a short attempt first. Those on which a test has run out of fuel, with no proof that it had to, then
//! get longer ones. So the few that are slow hold up none of the other verdicts.

use std::sync::atomic::{AtomicU64, Ordering};

use mutarium_abi::Test;
use mutarium_report::{Cause, Fuel, Level};
use mutarium_sandbox::{End, Forecast, HostError, Module, Request, Sandbox};

use crate::baseline::{self, Baseline};
use crate::compiled::{CompiledSnippet, Stop};
use crate::jobs;
use crate::limits::{Attempt, FuelLimits, MUTANT_ATTEMPTS};
use crate::verdict::{Finding, Trial, Verdict};

const LAST_ATTEMPT: usize = MUTANT_ATTEMPTS.len() - 1;
/// Burning this much takes long enough for someone to notice.
const LONG_WAIT_FUEL: u64 = 1_000_000_000;

pub struct Judge<'a> {
    compiled: &'a CompiledSnippet<'a>,
    baseline: &'a Baseline,
    fuel: FuelLimits,
    runs_every_test: bool,
    spent: AtomicU64,
}

pub enum News {
    /// With the mutant's position among those to be judged.
    Verdict(usize, Verdict),
    /// The next news may be seconds away.
    LongWait,
}

/// A mutant whose verdict is still open.
#[derive(Clone)]
struct Case {
    position: usize,
    mutant: u32,
    trials: Vec<Trial>,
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

    /// Tells the verdict of each mutant that has tests to run.
    pub fn judge_all(
        &self,
        module: &Module,
        sandbox: Sandbox,
        threads: usize,
        mutants: &[u32],
        tell: &mut dyn FnMut(News),
    ) -> Result<(), Stop> {
        let cases = mutants.iter().enumerate().map(|(position, &mutant)| Case {
            position,
            mutant,
            trials: Vec::new(),
        });
        let has_tests =
            |case: &Case| self.compiled.is_runnable(case.mutant) && !self.tests(case.mutant).is_empty();
        let (mut open, mut sandbox): (Vec<Case>, _) = (cases.filter(has_tests).collect(), Some(sandbox));
        for (attempt, &limits) in MUTANT_ATTEMPTS.iter().enumerate() {
            if open.is_empty() {
                break;
            }
            let fuel = self.fuel.mutant(limits, 0);
            if attempt > 0 && fuel.saturating_mul(open.len() as u64) >= LONG_WAIT_FUEL {
                tell(News::LongWait);
            }
            let try_case = |sandbox: &mut Sandbox, case: &Case| {
                (!self.is_past_limit()).then(|| self.attempt(sandbox, case.clone(), attempt)).transpose()
            };
            let (cases, sandbox) =
                (std::mem::take(&mut open), sandbox.take().map_or_else(|| module.sandbox(), Ok)?);
            jobs::share(module, sandbox, threads, &cases, &try_case, &mut |case| match case {
                Some(Case { position, trials, .. }) if self.is_settled(&trials) => {
                    tell(News::Verdict(position, Verdict { trials }));
                    if fuel >= LONG_WAIT_FUEL {
                        tell(News::LongWait);
                    }
                }
                unsettled => open.extend(unsettled),
            })?;
        }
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

    fn is_settled(&self, trials: &[Trial]) -> bool {
        trials.iter().all(|trial| trial.finding != Finding::Doubtful)
            || !self.runs_every_test && trials.iter().any(|trial| trial.finding.cause().is_some())
    }

    /// Runs the tests that have not yet passed or failed.
    fn attempt(&self, sandbox: &mut Sandbox, mut case: Case, attempt: usize) -> Result<Case, HostError> {
        let mut is_in_doubt = false;
        for (index, &test) in self.tests(case.mutant).iter().enumerate() {
            let earlier = case.trials.get(index);
            if earlier.is_some_and(|trial| trial.finding != Finding::Doubtful) {
                continue;
            }
            let fuel = self.request(case.mutant, test, MUTANT_ATTEMPTS[attempt]).1.fuel;
            // Running out of fuel does not end the search, since a failing test outranks it. But long runs are
            // followed to their end one at a time, since one that is given up settles the case.
            if is_in_doubt && fuel >= LONG_WAIT_FUEL && !self.runs_every_test {
                break;
            }
            // A heavy test has much the same fuel in each attempt, and would only run out of it again.
            if attempt < LAST_ATTEMPT && earlier.is_some_and(|trial| fuel / 2 < trial.fuel.budget) {
                is_in_doubt = true;
                continue;
            }
            let trial = self.run(sandbox, case.mutant, test, attempt)?;
            let is_detected = trial.finding.cause().is_some();
            is_in_doubt |= trial.finding == Finding::Doubtful;
            match case.trials.get_mut(index) {
                Some(earlier) => *earlier = trial,
                None => case.trials.push(trial),
            }
            if is_detected && !self.runs_every_test {
                return Ok(case);
            }
        }
        // The cheapest test is the likeliest to have a proof, so each later one gets half the steps after a failure.
        let mut steps = MUTANT_ATTEMPTS[attempt].proof_steps;
        for trial in case.trials.iter_mut().filter(|trial| trial.finding == Finding::Doubtful) {
            let (test, request) = self.request(case.mutant, trial.test, MUTANT_ATTEMPTS[LAST_ATTEMPT]);
            match sandbox.forecast(request, steps).filter(|&it| baseline::cannot_pass(test, it, request.fuel))
            {
                Some(Forecast { least_fuel: Forecast::FOR_EVER, .. }) => trial.finding = Finding::Endless,
                Some(_) => trial.finding = Finding::TooLong,
                None => {
                    steps /= 2;
                    if trial.is_overdue {
                        trial.finding = Finding::GaveUp;
                    }
                }
            }
        }
        Ok(case)
    }

    fn run(&self, sandbox: &mut Sandbox, mutant: u32, test: u32, attempt: usize) -> Result<Trial, HostError> {
        let (declared, request) = self.request(mutant, test, MUTANT_ATTEMPTS[attempt]);
        let run = sandbox.run(request)?;
        if attempt == 0 {
            self.spent.fetch_add(run.fuel_used, Ordering::Relaxed);
        }
        let finding = match (baseline::failure(declared, &run.end), &run.end) {
            (_, end) if let Some(reason) = baseline::gap(end) => Finding::LeftOut(reason.into()),
            (None, _) => Finding::Passed,
            (Some(Cause::Fuel), _) if attempt == LAST_ATTEMPT => Finding::GaveUp,
            (Some(Cause::Fuel), _) => Finding::Doubtful,
            (Some(cause), End::Panicked(panic)) => Finding::Failed(cause, panic.message.clone()),
            (Some(cause), _) => Finding::Failed(cause, String::new()),
        };
        let mut time = [0; 4];
        if let (Finding::Doubtful, Some(address)) = (&finding, self.compiled.description.landmarks.debug_time)
        {
            sandbox.read(address, &mut time)?;
        }
        let is_overdue = u64::from(u32::from_le_bytes(time)) > self.fuel.debug_time();
        Ok(Trial { test, finding, fuel: Fuel { used: run.fuel_used, budget: request.fuel }, is_overdue })
    }

    /// `test` is a position in the baseline.
    fn request(&self, mutant: u32, test: u32, attempt: Attempt) -> (&Test, Request<'_>) {
        let tested = &self.baseline.tests[test as usize];
        let (entry, fuel) = (tested.entry, self.fuel.mutant(attempt, tested.result.fuel));
        let request = Request { mutant: Some(mutant), fuel, ..self.compiled.request(entry) };
        (&self.compiled.description.tests[entry as usize], request)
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
        let (module, fuel) =
            (compiled.instrument(&mutants).ok().unwrap(), FuelLimits::new(&options, &snippet));
        let mut sandbox = module.sandbox().unwrap();
        let baseline = Baseline::run(&compiled, &mut sandbox, fuel, &Everything).ok().unwrap();

        // Really spending it would take many minutes.
        let judge =
            Judge { spent: (fuel.run() - left).into(), ..Judge::new(&compiled, &baseline, fuel, false) };
        let mut used = 0;
        let mut record = |news| {
            if let News::Verdict(_, verdict) = news {
                used += verdict.trials.iter().map(|trial| trial.fuel.used).sum::<u64>();
            }
        };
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
