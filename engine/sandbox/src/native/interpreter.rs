//! wasmi, an interpreter that translates each function when it is first called.

use wasmi::{CompilationMode, Config, Engine, Error, TrapCode};

use super::embedding::embed;
use crate::{Exit, HostError};

/// The interpreter copies its memory to grow it, so it hands over a run that needs more.
const MEMORY_BYTES: usize = mutarium_abi::module::STACK_BYTES as usize + (4 << 20);
/// A run that recurses deeper is handed over too.
const STACK_BYTES: usize = 6 << 20;

embed!(wasmi, instantiate_and_start, TrapCode::UnreachableCodeReached);

pub fn load(wasm: &[u8]) -> Result<super::Module, HostError> {
    let mut config = Config::default();
    config.compilation_mode(CompilationMode::LazyTranslation).ignore_custom_sections(true);
    config.set_max_recursion_depth(STACK_BYTES).set_max_stack_height(STACK_BYTES);
    Ok(Box::new(wasmi::Module::new(&Engine::new(&config), wasm)?))
}

fn limits() -> wasmi::StoreLimits {
    wasmi::StoreLimitsBuilder::new().memory_size(MEMORY_BYTES).trap_on_grow_failure(true).build()
}

fn exit(error: &Error) -> Exit {
    match error.as_trap_code() {
        None
        | Some(TrapCode::StackOverflow | TrapCode::GrowthOperationLimited | TrapCode::OutOfSystemMemory) => {
            Exit::PastHostLimit
        }
        Some(_) => Exit::Trapped,
    }
}
