//! Tries each test that the search has written, before it is offered.

use mutarium_sandbox::{HostError, Request};

use super::Explainer;
use super::extended::{COMPILATIONS, entry_named, instrumented};
use super::killing_tests::Finding;
use crate::compiled::Stop;
use crate::{CompiledSnippet, baseline};

const CHECK_FUEL: u64 = 200_000_000;

impl Explainer<'_> {
    /// Withdraws each test that does not compile, pass on the original and fail with its mutant.
    pub(super) fn check_tests(&self, mutants: &[u32], findings: &mut [Finding]) -> Result<(), Stop> {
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
                    Ok(compiled) => (self.failing_checks(&compiled, mutants, &offered)?, true),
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
            let entry = entry_named(compiled, &self.test_name(mutants[position]));
            let mut passes = |mutant| -> Result<bool, HostError> {
                let Some(entry) = entry else { return Ok(false) };
                let run = sandbox.run(Request { entry, mutant, fuel: CHECK_FUEL, ..Request::default() })?;
                Ok(baseline::failure(&compiled.description.tests[entry as usize], &run.end).is_none())
            };
            if !passes(None)? || passes(Some(rebuilt_mutants[position]))? {
                failing.push(position);
            }
        }
        Ok(failing)
    }
}
