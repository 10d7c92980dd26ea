//! Tries each test that the search has written, before it is offered.

use mutarium_report::Cause;
use mutarium_sandbox::{Forecast, HostError, Request, Sandbox};

use super::Explainer;
use super::extended::{COMPILATIONS, instrumented};
use super::killing_tests::Finding;
use crate::compiled::Stop;
use crate::limits::SEARCH_PROOF_STEPS;
use crate::{CompiledSnippet, baseline};

const CHECK_FUEL: u64 = 200_000_000;

impl Explainer<'_> {
    /// Withdraws each test that does not compile, pass on the original and fail with its mutant.
    pub(super) fn check_tests(
        &self,
        home: usize,
        mutants: &[u32],
        findings: &mut [Finding],
    ) -> Result<(), Stop> {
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
            let (withdrawn, is_settled) = match self
                .compile_with(home, &offered.iter().map(|(_, source)| *source).collect::<String>())
            {
                Ok(compiled) => (self.failing_checks(&compiled, home, mutants, &offered)?, true),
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
        compiled: &CompiledSnippet,
        home: usize,
        mutants: &[u32],
        offered: &[(usize, &str)],
    ) -> Result<Vec<usize>, Stop> {
        let rebuilt_mutants = self
            .same_mutants_in(compiled, mutants)
            .ok_or_else(|| Stop::Fault("appending tests changed the mutants".into()))?;
        let module = instrumented(compiled, &rebuilt_mutants)?;
        let mut sandbox = module.sandbox()?;
        let mut failing = Vec::new();
        for &(position, _) in offered {
            let is_confirmed = match self.entry_named(compiled, home, &self.test_name(mutants[position])) {
                Some(entry) => kills(compiled, &mut sandbox, entry, rebuilt_mutants[position])?,
                None => false,
            };
            if !is_confirmed {
                failing.push(position);
            }
        }
        Ok(failing)
    }
}

/// Whether a test passes on the original, and fails with the mutant in a way that rustc's build would too.
fn kills(
    compiled: &CompiledSnippet,
    sandbox: &mut Sandbox,
    entry: u32,
    mutant: u32,
) -> Result<bool, HostError> {
    let test = &compiled.description.tests[entry as usize];
    let original = Request { fuel: CHECK_FUEL, ..compiled.request(entry) };
    let mutated = Request { mutant: Some(mutant), ..original };
    if baseline::failure(test, &sandbox.run(original)?.end).is_some() {
        return Ok(false);
    }
    Ok(match baseline::failure(test, &sandbox.run(mutated)?.end) {
        Some(Cause::Assertion | Cause::Panic | Cause::Error | Cause::MissingPanic) => true,
        Some(Cause::Fuel) => (sandbox.forecast(mutated, SEARCH_PROOF_STEPS))
            .is_some_and(|forecast| baseline::cannot_pass(test, forecast, Forecast::FOR_EVER)),
        Some(
            Cause::Trap
            | Cause::Stack
            | Cause::Memory
            | Cause::Output
            | Cause::InvalidAccess
            | Cause::Deadlock,
        )
        | None => false,
    })
}
