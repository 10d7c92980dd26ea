//! Runs procedural macros in the sandbox. Each call starts from clean memory, so its answer depends on nothing before it.

use std::sync::Arc;

use mutarium_abi::macros::{INPUT_ADDRESS, answer};
use mutarium_abi::{EndingKind, Landmarks};
use mutarium_ir::CratePlan;
use mutarium_ir::plan::Supplier;
use mutarium_ir::procedural::{MacroAnswer, MacroCall, MacroFailure};
use mutarium_sandbox::{End, Machine, Missed, Module, Request};

use crate::lab::alone_in_source;
use crate::{Lab, limits, stage};

/// The macros of one crate, ready to run.
pub struct MacroModule(Module);

impl Lab {
    /// The code of the macros of the crate at this position of a project's plan, or the reason why there is none.
    pub fn prepare_macros(
        &self,
        crates: Vec<CratePlan>,
        position: usize,
        supplier: &mut dyn Supplier,
    ) -> Result<Vec<u8>, String> {
        let mut sources = alone_in_source(crates, position);
        let module = mutarium_compiler::prepare_macros(&self.library, &mut sources, position, supplier)?;
        mutarium_mutate::instrument(&module.wasm, &module.description, |_| false)
            .map_err(|error| error.to_string())
    }
}

impl MacroModule {
    /// Takes what [`Lab::prepare_macros`] has made.
    pub fn new(code: Vec<u8>) -> Result<Self, String> {
        Module::new(code, Landmarks::default()).map(Self).map_err(|error| error.to_string())
    }

    /// The machine gets the variables of the call. The outer error is the host's, and says nothing about the macro.
    pub fn expand(
        &self,
        call: &MacroCall,
        mut machine: Machine,
    ) -> Result<MacroAnswer, mutarium_sandbox::HostError> {
        let _stage = stage::begin("macros");
        machine.variables.extend_from_slice(&call.variables);
        let run = self.0.sandbox()?.run(Request {
            entry: call.entry,
            fuel: limits::MACRO_FUEL,
            output_limit: Some(limits::MACRO_OUTPUT_BYTES),
            input: Some((INPUT_ADDRESS, &call.input)),
            machine: Some(&Arc::new(machine)),
            ..Request::default()
        })?;
        let left_out = |why: &str| MacroFailure::LeftOut(why.into());
        Ok(answer(&run.output).map(Into::into).ok_or_else(|| match run.end {
            _ if let Some(Missed::Path(path)) = &run.missed => {
                left_out(&format!("it looks for `{path}`, which it cannot see"))
            }
            End::Panicked(panic) if panic.ending.kind() == EndingKind::LeftOut => left_out(&panic.message),
            End::Panicked(panic) => MacroFailure::Failed(format!("panicked: {}", panic.message)),
            End::OutOfFuel => MacroFailure::Endless,
            End::OutOfStack => MacroFailure::Failed("overflowed its stack".into()),
            End::TooMuchOutput => left_out("its output is too large"),
            End::Returned | End::Trapped => MacroFailure::Failed("ended without an answer".into()),
        }))
    }
}
