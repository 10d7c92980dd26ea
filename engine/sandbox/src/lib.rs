//! Runs instrumented modules: on wasmtime natively, and on the browser's WebAssembly API in wasm.
//!
//! A host only calls exports, moves bytes and supplies two imports. Fuel, stack use and coverage are counted
//! inside the module and read here, so every host ends a run in the same way.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod host;
mod transcript;

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

pub use transcript::Panic;

/// A host that compiles quickly and runs slowly compiles again, with care, once this much fuel has been spent
/// for each byte of the module. By then the slow code has lost about as much time as that takes.
const FUEL_PER_BYTE_BEFORE_OPTIMISING: u64 = 25_000;

/// The host refused the module, or has no room for it.
#[derive(Clone, Debug)]
pub struct HostError(String);

/// A compiled module, which the sandboxes of several threads can share.
pub struct Module {
    wasm: Vec<u8>,
    quick: host::Module,
    /// Stays empty until it pays. It then holds nothing on a host that optimises by itself.
    optimised: OnceLock<Option<host::Module>>,
    fuel_spent: AtomicU64,
}

/// An instance of a module, which starts each run from clean memory and globals.
pub struct Sandbox<'a> {
    module: &'a Module,
    /// Empty only while it is being replaced, so that two instances never hold address space at once.
    instance: Option<host::Instance>,
    is_final: bool,
    is_dirty: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    pub entry: u32,
    pub mutant: Option<u32>,
    pub fuel: u64,
    /// The bytes of output to keep; more end the run. Without it, output is thrown away.
    pub output_limit: Option<usize>,
    /// Bytes to put at an address before the run.
    pub input: Option<(u32, &'a [u8])>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub end: End,
    pub fuel_used: u64,
    pub output: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Returned,
    Panicked(Panic),
    OutOfFuel,
    OutOfStack,
    TooMuchOutput,
    /// Any other trap. Hosts word them differently, so it has no message.
    Trapped,
}

/// How a call into the module ended, as far as the host can tell.
enum Exit {
    Returned,
    Trapped,
    HostStackOverflow,
}

impl fmt::Display for HostError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for HostError {}

/// Starts the host, which the first module would otherwise wait for. It is worth a thread that would be idle.
pub fn warm_up() {
    /// A module with two empty functions, which is enough to start the threads that compile.
    const TINY: &[u8] =
        b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x03\x03\x02\0\0\x0a\x07\x02\x02\0\x0b\x02\0\x0b";
    // A host that fails here fails again with the real module, and says why then.
    drop(host::Module::quick(TINY));
}

impl Module {
    pub fn new(wasm: Vec<u8>) -> Result<Self, HostError> {
        let quick = host::Module::quick(&wasm)?;
        Ok(Self { wasm, quick, optimised: OnceLock::new(), fuel_spent: AtomicU64::new(0) })
    }

    pub fn sandbox(&self) -> Result<Sandbox<'_>, HostError> {
        let optimised = self.optimised.get();
        let instance = Some(optimised.and_then(Option::as_ref).unwrap_or(&self.quick).instantiate()?);
        Ok(Sandbox {
            module: self,
            instance,
            is_final: !host::HAS_TIERS || optimised.is_some(),
            is_dirty: false,
        })
    }

    fn fuel_before_optimising(&self) -> u64 {
        (self.wasm.len() as u64 * FUEL_PER_BYTE_BEFORE_OPTIMISING)
            .saturating_sub(self.fuel_spent.load(Ordering::Relaxed))
    }
}

impl Sandbox<'_> {
    pub fn run(&mut self, request: Request) -> Result<Run, HostError> {
        if !self.is_final {
            let fuel = request.fuel.min(self.module.fuel_before_optimising());
            let run = self.run_once(Request { fuel, ..request })?;
            self.module.fuel_spent.fetch_add(run.fuel_used, Ordering::Relaxed);
            if run.end != End::OutOfFuel || fuel == request.fuel {
                return Ok(run);
            }
            self.module.optimised.get_or_init(|| host::Module::optimised(&self.module.wasm));
            self.instance = None;
            *self = self.module.sandbox()?;
        }
        self.run_once(request)
    }

    fn run_once(&mut self, request: Request) -> Result<Run, HostError> {
        let is_dirty = std::mem::replace(&mut self.is_dirty, true);
        let instance = self.instance()?;
        if is_dirty {
            instance.reset()?;
        }
        if let Some((address, bytes)) = request.input {
            instance.write(address, bytes)?;
        }
        let fuel = request.fuel.min(i64::MAX as u64) as i64;
        instance.arm(request.mutant.map_or(-1, |mutant| mutant as i32), fuel)?;
        let (exit, transcript) =
            instance.run(request.entry, transcript::Transcript::new(request.output_limit));
        let fuel_left = instance.fuel();
        let end = match (exit, transcript.panic) {
            (Exit::Returned, _) => End::Returned,
            (_, Some(panic)) => End::Panicked(panic),
            _ if transcript.overflowed => End::TooMuchOutput,
            (Exit::HostStackOverflow, _) => End::OutOfStack,
            (Exit::Trapped, _) if instance.is_out_of_stack() => End::OutOfStack,
            (Exit::Trapped, _) if fuel_left < 0 => End::OutOfFuel,
            (Exit::Trapped, _) => End::Trapped,
        };
        // Fuel is checked only now and then, so a run can finish on credit. It is out of fuel all the same, or
        // its end would depend on where the checks happen to be.
        let end = if fuel_left < 0 { End::OutOfFuel } else { end };
        Ok(Run { end, fuel_used: (fuel - fuel_left.max(0)) as u64, output: transcript.output })
    }

    /// Copies memory as the last run left it.
    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
        self.instance()?.read(address, bytes)
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), HostError> {
        self.instance()?.write(address, bytes)
    }

    fn instance(&mut self) -> Result<&mut host::Instance, HostError> {
        self.instance.as_mut().ok_or_else(|| HostError("the sandbox has lost its instance".into()))
    }
}
