//! Runs instrumented modules: on wasmi and wasmtime natively, and on the browser's WebAssembly API in wasm.
//!
//! A host only calls exports, moves bytes and supplies two imports. Fuel, stack use and coverage are counted
//! inside the module and read here, so every host ends a run in the same way.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod host;
mod transcript;

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use mutarium_abi::module::recursion_depth;
pub use transcript::Panic;

/// The host refused the module, or has no room for it.
#[derive(Clone, Debug)]
pub struct HostError(String);

/// One of a host's ways to run a module. Each starts later than the one before it, and runs faster.
struct Tier {
    compile: fn(&[u8]) -> Result<host::Module, HostError>,
    /// The fuel that a module of so many bytes spends before the next tier takes over.
    fuel: fn(u64) -> u64,
}

/// A module, which the sandboxes of several threads can share.
pub struct Module {
    wasm: Vec<u8>,
    tiers: [OnceLock<Result<host::Module, HostError>>; host::TIERS.len()],
    fuel_spent: AtomicU64,
}

/// An instance of a module, which starts each run from clean memory and globals.
pub struct Sandbox<'a> {
    module: &'a Module,
    tier: usize,
    /// No later tier accepts the module.
    is_final: bool,
    /// Made when it is needed, so that those of two tiers never hold address space at once.
    instance: Option<host::Instance>,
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
    /// The levels of recursion that were under way at the end.
    pub depth: u32,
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
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    Returned,
    Trapped,
    /// The tier has too little stack or memory of its own. The last can only lack stack.
    PastHostLimit,
}

impl HostError {
    fn new(message: impl ToString) -> Self {
        Self(message.to_string())
    }

    fn missing(export: &str) -> Self {
        Self(format!("the module does not export `{export}`"))
    }
}

impl fmt::Display for HostError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for HostError {}

impl Module {
    pub fn new(wasm: Vec<u8>) -> Result<Self, HostError> {
        let module = Self { wasm, tiers: Default::default(), fuel_spent: AtomicU64::new(0) };
        module.first_accepting(0)?;
        Ok(module)
    }

    /// A sandbox on the fastest tier that is ready.
    pub fn sandbox(&self) -> Result<Sandbox<'_>, HostError> {
        let tier = self.tiers.iter().rposition(|tier| matches!(tier.get(), Some(Ok(_)))).unwrap_or(0);
        let mut sandbox = Sandbox { module: self, tier, is_final: false, instance: None, is_dirty: false };
        sandbox.instance()?;
        Ok(sandbox)
    }

    /// By all its sandboxes so far.
    pub fn fuel_spent(&self) -> u64 {
        self.fuel_spent.load(Ordering::Relaxed)
    }

    /// The first tier from `tier` on that accepts the module, and what it has made of it.
    fn first_accepting(&self, tier: usize) -> Result<(usize, &host::Module), HostError> {
        match self.tiers[tier].get_or_init(|| (host::TIERS[tier].compile)(&self.wasm)) {
            Ok(compiled) => Ok((tier, compiled)),
            Err(_) if tier + 1 < self.tiers.len() => self.first_accepting(tier + 1),
            Err(error) => Err(error.clone()),
        }
    }
}

impl Sandbox<'_> {
    /// A run that outgrows its tier is broken off, and repeated on the next.
    pub fn run(&mut self, request: Request) -> Result<Run, HostError> {
        loop {
            self.instance()?;
            let is_final = self.is_final || self.tier + 1 == host::TIERS.len();
            let share = (host::TIERS[self.tier].fuel)(self.module.wasm.len() as u64);
            let left = if is_final { u64::MAX } else { share.saturating_sub(self.module.fuel_spent()) };
            let (run, exit) = self.run_once(Request { fuel: request.fuel.min(left), ..request })?;
            self.module.fuel_spent.fetch_add(run.fuel_used, Ordering::Relaxed);
            let is_cut_short =
                exit == Exit::PastHostLimit || (run.end == End::OutOfFuel && left < request.fuel);
            if is_final || !is_cut_short {
                return Ok(run);
            }
            match self.module.first_accepting(self.tier + 1) {
                Ok((tier, _)) => (self.tier, self.instance, self.is_dirty) = (tier, None, false),
                Err(error) if exit == Exit::PastHostLimit => return Err(error),
                Err(_) => self.is_final = true,
            }
        }
    }

    fn run_once(&mut self, request: Request) -> Result<(Run, Exit), HostError> {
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
        let (fuel_left, stack_left) = (instance.fuel(), instance.stack());
        let end = match (exit, transcript.panic) {
            // Fuel is checked only now and then, so a run can finish on credit. It is out of fuel all the same,
            // or its end would depend on where the checks happen to be.
            _ if fuel_left < 0 => End::OutOfFuel,
            (Exit::Returned, _) => End::Returned,
            (_, Some(panic)) => End::Panicked(panic),
            _ if transcript.overflowed => End::TooMuchOutput,
            (Exit::PastHostLimit, _) => End::OutOfStack,
            (Exit::Trapped, _) if stack_left < 0 || instance.stack_pointer() < 0 => End::OutOfStack,
            (Exit::Trapped, _) => End::Trapped,
        };
        let fuel_used = (fuel - fuel_left.max(0)) as u64;
        Ok((Run { end, fuel_used, depth: recursion_depth(stack_left), output: transcript.output }, exit))
    }

    /// Copies memory as the last run left it.
    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
        self.instance()?.read(address, bytes)
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), HostError> {
        self.instance()?.write(address, bytes)
    }

    fn instance(&mut self) -> Result<&mut host::Instance, HostError> {
        let instance = match self.instance.take() {
            Some(instance) => instance,
            None => {
                let compiled;
                (self.tier, compiled) = self.module.first_accepting(self.tier)?;
                compiled.instantiate()?
            }
        };
        Ok(self.instance.insert(instance))
    }
}
