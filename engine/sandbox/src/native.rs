//! The host on wasmtime: Winch, which compiles in one pass, and Cranelift for long runs.

use std::sync::OnceLock;

use mutarium_abi::module as abi;
use wasmtime::{
    Caller, Config, Engine, Global, Linker, Memory, MemoryType, Store, Strategy, Trap, TypedFunc,
};

use crate::transcript::Transcript;
use crate::{Exit, HostError};

pub const HAS_TIERS: bool = true;

/// Well above what the module's own count of its calls lets it use.
const NATIVE_STACK_BYTES: usize = 6 << 20;

pub struct Module(wasmtime::Module);

pub struct Instance {
    store: Store<State>,
    memory: Memory,
    reset: TypedFunc<(), ()>,
    arm: TypedFunc<(i32, i64), ()>,
    run: TypedFunc<u32, ()>,
    fuel: Global,
    stacks: [Global; 2],
}

#[derive(Default)]
struct State {
    memory: Option<Memory>,
    transcript: Transcript,
}

impl From<wasmtime::Error> for HostError {
    fn from(error: wasmtime::Error) -> Self {
        Self(format!("{error:#}"))
    }
}

fn engine(strategy: Strategy) -> wasmtime::Result<Engine> {
    let mut config = Config::new();
    // All that is switched off here costs time for each module, and serves only debuggers or many instances.
    config.strategy(strategy).max_wasm_stack(NATIVE_STACK_BYTES).async_stack_size(2 * NATIVE_STACK_BYTES);
    config.wasm_backtrace_max_frames(None).generate_address_map(false).memory_init_cow(false);
    if !cfg!(windows) {
        config.native_unwind_info(false);
    }
    let engine = Engine::new(&config)?;
    // Reserving 4 GiB for a memory saves its bounds checks, but a limit on address space can forbid it.
    if Memory::new(&mut Store::new(&engine, ()), MemoryType::new(0, None)).is_ok() {
        return Ok(engine);
    }
    Engine::new(
        config
            .memory_reservation(abi::MEMORY_BYTES.into())
            .memory_reservation_for_growth(0)
            .memory_guard_size(1 << 16),
    )
}

impl Module {
    pub fn quick(wasm: &[u8]) -> Result<Self, HostError> {
        static ENGINE: OnceLock<Result<Engine, HostError>> = OnceLock::new();
        // Winch does not know every processor.
        let engine = ENGINE
            .get_or_init(|| Ok(engine(Strategy::Winch).or_else(|_| engine(Strategy::Cranelift))?))
            .clone()?;
        match wasmtime::Module::from_binary(&engine, wasm) {
            Ok(module) => Ok(Self(module)),
            // Nor does it know every instruction that a `.wat` snippet can hold.
            Err(error) => Self::optimised(wasm).ok_or_else(|| error.into()),
        }
    }

    pub fn optimised(wasm: &[u8]) -> Option<Self> {
        static ENGINE: OnceLock<Option<Engine>> = OnceLock::new();
        let engine = ENGINE.get_or_init(|| engine(Strategy::Cranelift).ok()).as_ref()?;
        wasmtime::Module::from_binary(engine, wasm).ok().map(Self)
    }

    pub fn instantiate(&self) -> Result<Instance, HostError> {
        let mut linker = Linker::new(self.0.engine());
        linker.func_wrap(abi::IMPORT_MODULE, abi::PRINT_IMPORT, print)?;
        linker.func_wrap(abi::IMPORT_MODULE, abi::PANIC_IMPORT, panic)?;
        let mut store = Store::new(self.0.engine(), State::default());
        let instance = linker.instantiate(&mut store, &self.0)?;
        let missing = |name: &str| HostError(format!("the module does not export `{name}`"));
        let memory =
            instance.get_memory(&mut store, abi::MEMORY_EXPORT).ok_or_else(|| missing(abi::MEMORY_EXPORT))?;
        store.data_mut().memory = Some(memory);
        let mut global = |name| instance.get_global(&mut store, name).ok_or_else(|| missing(name));
        Ok(Instance {
            fuel: global(abi::FUEL_EXPORT)?,
            stacks: [global(abi::STACK_EXPORT)?, global(abi::STACK_POINTER_EXPORT)?],
            reset: instance.get_typed_func(&mut store, abi::RESET_EXPORT)?,
            arm: instance.get_typed_func(&mut store, abi::ARM_EXPORT)?,
            run: instance.get_typed_func(&mut store, abi::RUN_EXPORT)?,
            memory,
            store,
        })
    }
}

/// The transcript, and a function that copies from `address`. Text outside the memory reads as zeros.
fn listen<'a>(caller: &'a mut Caller<State>, address: u32) -> (&'a mut Transcript, impl FnOnce(&mut [u8])) {
    let memory = caller.data().memory.expect("a module has no start function");
    let (bytes, state) = memory.data_and_store_mut(caller);
    let copy = move |target: &mut [u8]| {
        if let Some(source) = bytes.get(address as usize..).and_then(|rest| rest.get(..target.len())) {
            target.copy_from_slice(source);
        }
    };
    (&mut state.transcript, copy)
}

fn print(mut caller: Caller<State>, address: u32, length: u32) -> wasmtime::Result<()> {
    let (transcript, copy) = listen(&mut caller, address);
    if transcript.print(length, copy) { Ok(()) } else { Err(Trap::Interrupt.into()) }
}

fn panic(
    mut caller: Caller<State>,
    ending: i32,
    address: u32,
    length: u32,
    source_offset: u32,
) -> wasmtime::Result<()> {
    let (transcript, copy) = listen(&mut caller, address);
    transcript.panic(ending, length, source_offset, copy);
    // The module would trap next. Unwinding from here spares the signal that a trap takes.
    Err(Trap::UnreachableCodeReached.into())
}

impl Instance {
    pub fn reset(&mut self) -> Result<(), HostError> {
        Ok(self.reset.call(&mut self.store, ())?)
    }

    pub fn arm(&mut self, mutant: i32, fuel: i64) -> Result<(), HostError> {
        Ok(self.arm.call(&mut self.store, (mutant, fuel))?)
    }

    pub fn run(&mut self, entry: u32, transcript: Transcript) -> (Exit, Transcript) {
        self.store.data_mut().transcript = transcript;
        let exit = match self.run.call(&mut self.store, entry) {
            Ok(()) => Exit::Returned,
            Err(error) if error.downcast_ref() == Some(&Trap::StackOverflow) => Exit::HostStackOverflow,
            Err(_) => Exit::Trapped,
        };
        (exit, std::mem::take(&mut self.store.data_mut().transcript))
    }

    pub fn fuel(&mut self) -> i64 {
        self.fuel.get(&mut self.store).i64().unwrap_or_default()
    }

    pub fn is_out_of_stack(&mut self) -> bool {
        self.stacks.iter().any(|stack| stack.get(&mut self.store).i32().is_some_and(i32::is_negative))
    }

    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
        self.memory.read(&self.store, address as usize, bytes).map_err(|error| HostError(error.to_string()))
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), HostError> {
        self.memory
            .write(&mut self.store, address as usize, bytes)
            .map_err(|error| HostError(error.to_string()))
    }
}
