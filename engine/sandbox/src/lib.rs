//! Runs instrumented modules: on wasmi and wasmtime natively, and on the browser's WebAssembly API in wasm.
//!
//! A host only calls exports, moves bytes and supplies three imports. Fuel, stack use and coverage are counted
//! inside the module and read here, so every host ends a run in the same way.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native/mod.rs")]
mod host;
mod machine;
mod stackless;
mod transcript;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

pub use machine::{Disk, Entry, Machine, Missed, Mount};
use mutarium_abi::Landmarks;
use mutarium_abi::threads::SUSPENDED;
pub use mutarium_endless::Forecast;
use mutarium_endless::Question;
pub use transcript::Panic;

/// An instance whose memory has grown past this is replaced, since a reset would touch all that a test only reserved.
const LARGEST_REUSED_MEMORY: usize = 64 << 20;

/// The stack that a thread needs to run a sandbox, since compiled wasm recurses on its caller's.
pub const THREAD_STACK_BYTES: usize = 16 << 20;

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
    landmarks: Landmarks,
    tiers: [OnceLock<Result<host::Module, HostError>>; host::TIERS.len()],
    /// For the runs that overflow the stack of the last tier.
    stackless: OnceLock<Result<host::Module, HostError>>,
    /// For the runs in which a thread needs a stack of its own.
    threaded: OnceLock<Result<Box<Module>, HostError>>,
    fuel_spent: AtomicU64,
}

/// An instance of a module, which starts each run from clean memory and globals.
pub struct Sandbox<'a> {
    module: &'a Module,
    tier: usize,
    /// No later tier accepts the module.
    is_final: bool,
    /// Made when it is needed, so that those of two tiers never hold address space at once.
    usual: Option<Instance>,
    stackless: Option<Instance>,
    threaded: Option<Box<Sandbox<'a>>>,
    last_run: Variant,
}

/// A form of the module.
#[derive(Clone, Copy)]
enum Variant {
    Usual,
    Stackless,
    Threaded,
}

struct Instance {
    host: host::Instance,
    /// Where the module's address 0 lies in the host's memory.
    origin: u32,
    is_dirty: bool,
    /// Its threads all run on the stack of the test.
    has_threads: bool,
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
    /// Without one, the run has the default machine.
    pub machine: Option<&'a Arc<Machine>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub end: End,
    pub fuel_used: u64,
    pub output: Vec<u8>,
    /// It has used files, variables or random bytes.
    pub uses_machine: bool,
    /// The first thing that the run looked for, and that only a real machine may have.
    pub missed: Option<Missed>,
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
    /// A thread was to be suspended, or the shadow stack that all threads share has overflowed.
    NeedsThreadStacks,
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
    pub fn new(wasm: Vec<u8>, landmarks: Landmarks) -> Result<Self, HostError> {
        let module = Self {
            wasm,
            landmarks,
            tiers: Default::default(),
            stackless: OnceLock::new(),
            threaded: OnceLock::new(),
            fuel_spent: AtomicU64::new(0),
        };
        module.first_accepting(0)?;
        Ok(module)
    }

    /// A sandbox on the fastest tier that is ready.
    pub fn sandbox(&self) -> Result<Sandbox<'_>, HostError> {
        let tier = self.tiers.iter().rposition(|tier| matches!(tier.get(), Some(Ok(_)))).unwrap_or(0);
        let mut sandbox = Sandbox {
            module: self,
            tier,
            is_final: false,
            usual: None,
            stackless: None,
            threaded: None,
            last_run: Variant::Usual,
        };
        sandbox.usual()?;
        Ok(sandbox)
    }

    /// By all its sandboxes so far.
    pub fn fuel_spent(&self) -> u64 {
        let threaded = self.threaded.get().and_then(|threaded| threaded.as_ref().ok());
        self.fuel_spent.load(Ordering::Relaxed) + threaded.map_or(0, |threaded| threaded.fuel_spent())
    }

    fn threaded(&self) -> Result<&Module, HostError> {
        let compile = || {
            let threads =
                self.landmarks.threads.ok_or_else(|| HostError::new("the module has no threads"))?;
            let landmarks = Landmarks { threads: None, ..self.landmarks };
            Ok(Box::new(Module::new(stackless::threads::rewrite(&self.wasm, threads)?, landmarks)?))
        };
        self.threaded.get_or_init(compile).as_deref().map_err(HostError::clone)
    }

    fn stackless(&self) -> Result<&host::Module, HostError> {
        let compile =
            || (host::TIERS[host::TIERS.len() - 1].compile)(&stackless::recursion::rewrite(&self.wasm)?);
        self.stackless.get_or_init(compile).as_ref().map_err(HostError::clone)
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

impl Request<'_> {
    fn armed_mutant(&self) -> i32 {
        self.mutant.map_or(-1, |mutant| mutant as i32)
    }
}

impl Sandbox<'_> {
    /// A run that outgrows its tier is broken off, and repeated on the next.
    pub fn run(&mut self, request: Request) -> Result<Run, HostError> {
        let mut run = self.run_on_any_tier(request)?;
        if run.end == End::Trapped && self.module.landmarks.uses_unsafe {
            run.end = End::Panicked(Panic::stray_access());
        }
        Ok(run)
    }

    /// Drops each instance that a reset would not clean, or not quickly.
    fn drop_spent_instances(&mut self) {
        let uses_unsafe = self.module.landmarks.uses_unsafe;
        for instance in [&mut self.usual, &mut self.stackless] {
            instance.take_if(|instance| uses_unsafe && instance.is_dirty || instance.is_too_large_to_reset());
        }
    }

    fn run_on_any_tier(&mut self, request: Request) -> Result<Run, HostError> {
        self.last_run = Variant::Usual;
        loop {
            self.drop_spent_instances();
            self.usual()?;
            let is_final = self.is_final || self.tier + 1 == host::TIERS.len();
            let share = (host::TIERS[self.tier].fuel)(self.module.wasm.len() as u64);
            let left = if is_final { u64::MAX } else { share.saturating_sub(self.module.fuel_spent()) };
            let (run, exit) = self.usual()?.run(Request { fuel: request.fuel.min(left), ..request })?;
            self.module.fuel_spent.fetch_add(run.fuel_used, Ordering::Relaxed);
            let is_cut_short = run.end == End::OutOfFuel && left < request.fuel;
            match exit {
                Exit::PastHostLimit if is_final => return self.run_stackless(request),
                Exit::NeedsThreadStacks => return self.run_threaded(request),
                Exit::Returned | Exit::Trapped if !is_cut_short => return Ok(run),
                Exit::Returned | Exit::Trapped | Exit::PastHostLimit => {}
            }
            match self.module.first_accepting(self.tier + 1) {
                Ok((tier, _)) => (self.tier, self.usual) = (tier, None),
                Err(error) if exit == Exit::PastHostLimit => return Err(error),
                Err(_) => self.is_final = true,
            }
        }
    }

    /// What can be proved about a run, by following about `steps` of its instructions. Its fuel plays no part.
    pub fn forecast(&self, request: Request, steps: u64) -> Option<Forecast> {
        let (Module { wasm, landmarks, .. }, Request { entry, input, .. }) = (self.module, request);
        let machine = request.machine.cloned().unwrap_or_default();
        let reply = &|asked: &[u8], room| machine.reply(asked, room, &mut None);
        let mutant = request.armed_mutant();
        let question = Question { wasm, landmarks: *landmarks, entry, mutant, input, reply };
        mutarium_endless::forecast(question, steps)
    }

    /// Copies memory as the last run left it.
    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError> {
        let instance = match (self.last_run, &mut self.stackless, &mut self.threaded) {
            (Variant::Threaded, _, Some(threaded)) => return threaded.read(address, bytes),
            (Variant::Stackless, Some(stackless), _) => stackless,
            _ => self.usual()?,
        };
        instance.host.store_counters()?;
        instance.host.read(instance.origin + address, bytes)
    }

    /// Zeros bytes that a reset leaves alone.
    pub fn clear(&mut self, address: u32, count: usize) -> Result<(), HostError> {
        self.drop_spent_instances();
        self.threaded.iter_mut().try_for_each(|threaded| threaded.clear(address, count))?;
        let zeros = vec![0; count];
        let mut instances = self.usual.iter_mut().chain(&mut self.stackless);
        instances.try_for_each(|instance| instance.host.write(instance.origin + address, &zeros))
    }

    fn run_stackless(&mut self, request: Request) -> Result<Run, HostError> {
        let instance = match self.stackless.take() {
            Some(instance) => instance,
            None => {
                Instance::new(self.module.stackless()?, stackless::recursion::OFFSET, self.module.landmarks)?
            }
        };
        self.last_run = Variant::Stackless;
        match self.stackless.insert(instance).run(request)? {
            (_, Exit::NeedsThreadStacks) => self.run_threaded(request),
            (run, _) => Ok(run),
        }
    }

    /// The two forms of a module differ a little in fuel and addresses. So each run starts on the usual form, and
    /// which of them ends it depends on nothing that came before.
    fn run_threaded(&mut self, request: Request) -> Result<Run, HostError> {
        let sandbox = match self.threaded.take() {
            Some(sandbox) => sandbox,
            None => Box::new(self.module.threaded()?.sandbox()?),
        };
        self.last_run = Variant::Threaded;
        self.threaded.insert(sandbox).run(request)
    }

    fn usual(&mut self) -> Result<&mut Instance, HostError> {
        let instance = match self.usual.take() {
            Some(instance) => instance,
            None => loop {
                let compiled;
                (self.tier, compiled) = self.module.first_accepting(self.tier)?;
                match Instance::new(compiled, 0, self.module.landmarks) {
                    // The interpreter has too little memory for a module with large constants.
                    Err(_) if self.tier == 0 && host::TIERS.len() > 1 => self.tier += 1,
                    instance => break instance?,
                }
            },
        };
        Ok(self.usual.insert(instance))
    }
}

impl Instance {
    fn new(module: &host::Module, origin: u32, landmarks: Landmarks) -> Result<Self, HostError> {
        Ok(Self {
            host: module.instantiate()?,
            origin,
            is_dirty: false,
            has_threads: landmarks.threads.is_some(),
        })
    }

    fn is_too_large_to_reset(&mut self) -> bool {
        self.is_dirty && self.host.memory_bytes() - self.origin as usize > LARGEST_REUSED_MEMORY
    }

    fn run(&mut self, request: Request) -> Result<(Run, Exit), HostError> {
        let host = &mut self.host;
        if std::mem::replace(&mut self.is_dirty, true) {
            host.reset()?;
        }
        if let Some((address, bytes)) = request.input {
            host.write(self.origin + address, bytes)?;
        }
        let fuel = request.fuel.min(i64::MAX as u64) as i64;
        host.arm(request.armed_mutant(), fuel)?;
        let (exit, transcript) = host.run(request.entry, transcript::Transcript::new(&request));
        let fuel_left = host.fuel();
        let end = match (exit, transcript.panic) {
            // Fuel is checked only now and then, so a run can finish on credit. It is out of fuel all the same,
            // or its end would depend on where the checks happen to be.
            _ if fuel_left < 0 => End::OutOfFuel,
            (Exit::Returned, _) => End::Returned,
            (_, Some(panic)) => End::Panicked(panic),
            _ if transcript.overflowed => End::TooMuchOutput,
            (Exit::PastHostLimit | Exit::NeedsThreadStacks, _) => End::OutOfStack,
            (Exit::Trapped, _) if host.stack() < 0 || host.stack_pointer() < 0 => End::OutOfStack,
            (Exit::Trapped, _) => End::Trapped,
        };
        let needs_stacks = self.has_threads
            && end == End::OutOfStack
            && (host.stack() == SUSPENDED || host.stack_pointer() < 0);
        let exit = if needs_stacks { Exit::NeedsThreadStacks } else { exit };
        let fuel_used = (fuel - fuel_left.max(0)) as u64;
        Ok((
            Run {
                end,
                fuel_used,
                output: transcript.output,
                uses_machine: transcript.has_asked,
                missed: transcript.missed,
            },
            exit,
        ))
    }
}
