//! Runs the search's harness in a sandbox.

use mutarium_abi::{EndingKind, probe};
use mutarium_sandbox::{End, Forecast, Request, Sandbox};
use mutarium_search::{Ending, HarnessRunner, Hazard, Trial};

use super::hazards::HazardMarks;
use crate::CompiledSnippet;
use crate::compiled::Stop;
use crate::limits::SEARCH_PROOF_STEPS;

const PRINTED_BYTES: usize = 1 << 16;

pub struct SandboxRunner<'a> {
    pub compiled: &'a CompiledSnippet<'a>,
    pub sandbox: Sandbox<'a>,
    pub entry: u32,
    pub mutants: &'a [u32],
    pub hazards: HazardMarks,
    /// The first failure of the host, after which every run counts as exhausted.
    pub fault: Option<Stop>,
}

impl HarnessRunner for SandboxRunner<'_> {
    fn run(&mut self, target: Option<usize>, input: &[u8], fuel: u64) -> Trial {
        self.try_run(target, input, fuel).unwrap_or_else(|fault| {
            self.fault.get_or_insert(fault);
            Trial { ending: Ending::Exhausted, printed: Vec::new(), fuel, marks: Vec::new(), hazard: None }
        })
    }

    fn is_endless(&mut self, target: usize, input: &[u8]) -> bool {
        let (mutant, input) = (Some(self.mutants[target]), Some((probe::INPUT_ADDRESS, input)));
        let request = Request { entry: self.entry, mutant, input, ..Request::default() };
        self.sandbox.forecast(request, SEARCH_PROOF_STEPS).is_some_and(Forecast::is_for_ever)
    }
}

impl SandboxRunner<'_> {
    fn try_run(&mut self, target: Option<usize>, input: &[u8], fuel: u64) -> Result<Trial, Stop> {
        let needs_marks = target.is_none() || self.hazards.has_marks();
        if needs_marks {
            self.compiled.clear_marks(&mut self.sandbox)?;
        }
        let (mutant, input) =
            (target.map(|target| self.mutants[target]), Some((probe::INPUT_ADDRESS, input)));
        let run = self.sandbox.run(Request {
            entry: self.entry,
            mutant,
            fuel,
            output_limit: Some(PRINTED_BYTES),
            input,
            machine: None,
        })?;
        let ending = match run.end {
            End::Returned => {
                let mut length = [0; 8];
                self.sandbox.read(probe::OUTPUT_ADDRESS, &mut length)?;
                let mut output = vec![0; (u64::from_le_bytes(length) as usize).min(probe::OUTPUT_BYTES)];
                self.sandbox.read(probe::OUTPUT_ADDRESS + 8, &mut output)?;
                Ending::Returned(output)
            }
            // No test can expect the original to abort, nor name a payload that is no text.
            End::Panicked(panic)
                if target.is_none()
                    && (panic.ending.kind() == EndingKind::Abort
                        || matches!(
                            panic.ending,
                            mutarium_abi::Ending::OtherPayload | mutarium_abi::Ending::ExitedWithFailure
                        )) =>
            {
                Ending::Exhausted
            }
            End::Panicked(panic)
                if !matches!(
                    panic.ending.kind(),
                    EndingKind::OutOfMemory
                        | EndingKind::LeftOut
                        | EndingKind::InvalidAccess
                        | EndingKind::Deadlock
                        | EndingKind::Exit
                ) =>
            {
                Ending::Panicked(panic.message)
            }
            End::Panicked(_) | End::OutOfFuel | End::OutOfStack | End::TooMuchOutput | End::Trapped => {
                Ending::Exhausted
            }
        };
        let marks = if needs_marks { self.compiled.marks(&mut self.sandbox)? } else { Vec::new() };
        Ok(Trial {
            ending,
            printed: run.output,
            fuel: run.fuel_used,
            // Under rustc, a test of that call would meet the real files, and might change them.
            hazard: if run.uses_machine { Some(Hazard::Unspecified) } else { self.hazards.reached(&marks) },
            marks,
        })
    }
}
