//! wasmtime's two compilers: Winch, which takes one pass, and Cranelift, which optimises.

use std::sync::OnceLock;

use wasmtime::{Config, Engine, Error, Memory, MemoryType, Store, Strategy, Trap};

use super::embedding::embed;
use crate::{Exit, HostError};

/// It lies within [`crate::THREAD_STACK_BYTES`]. A run that needs more is repeated with its frames in memory.
const STACK_BYTES: usize = 12 << 20;
/// Where address space is short, a memory is moved once it outgrows this.
const SMALL_RESERVATION: u64 = 256 << 20;

embed!(wasmtime, instantiate, Trap::UnreachableCodeReached);

/// Winch does not know every processor, nor every instruction that a `.wat` snippet can hold. It is then skipped.
pub fn winch(wasm: &[u8]) -> Result<super::Module, HostError> {
    static ENGINE: OnceLock<Result<Engine, HostError>> = OnceLock::new();
    compile(ENGINE.get_or_init(|| engine(Strategy::Winch)).clone()?, wasm)
}

pub fn cranelift(wasm: &[u8]) -> Result<super::Module, HostError> {
    static ENGINE: OnceLock<Result<Engine, HostError>> = OnceLock::new();
    compile(ENGINE.get_or_init(|| engine(Strategy::Cranelift)).clone()?, wasm)
}

fn compile(engine: Engine, wasm: &[u8]) -> Result<super::Module, HostError> {
    Ok(Box::new(wasmtime::Module::from_binary(&engine, wasm)?))
}

fn engine(strategy: Strategy) -> Result<Engine, HostError> {
    let mut config = Config::new();
    config.strategy(strategy).max_wasm_stack(STACK_BYTES).async_stack_size(2 * STACK_BYTES);
    // All that is switched off here costs time for each module, and serves only debuggers or many instances.
    config.wasm_backtrace_max_frames(None).generate_address_map(false).memory_init_cow(false);
    if !cfg!(windows) {
        config.native_unwind_info(false);
    }
    let engine = Engine::new(&config)?;
    // Reserving 4 GiB for a memory saves its bounds checks, but a limit on address space can forbid it.
    if Memory::new(&mut Store::new(&engine, ()), MemoryType::new(0, None)).is_ok() {
        return Ok(engine);
    }
    config.memory_reservation(SMALL_RESERVATION).memory_reservation_for_growth(SMALL_RESERVATION);
    Ok(Engine::new(config.memory_guard_size(1 << 16))?)
}

/// A module's memory has a limit of its own.
fn limits() -> wasmtime::StoreLimits {
    wasmtime::StoreLimits::default()
}

fn exit(error: &Error) -> Exit {
    if error.downcast_ref() == Some(&Trap::StackOverflow) { Exit::PastHostLimit } else { Exit::Trapped }
}
