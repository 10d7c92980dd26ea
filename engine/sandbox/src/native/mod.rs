//! The native host. It interprets a module first, since most runs end before any compiler would.

mod compilers;
mod embedding;
mod interpreter;

use crate::transcript::Transcript;
use crate::{Exit, HostError, Tier};

/// Each tier is left when its slower code has lost about as much time as the next one takes to compile.
pub const TIERS: [Tier; 3] = [
    Tier { compile: interpreter::load, fuel: |bytes| 1_000_000 + 130 * bytes },
    Tier { compile: compilers::winch, fuel: |bytes| 20_000_000 + 6_000 * bytes },
    Tier { compile: compilers::cranelift, fuel: |_| u64::MAX },
];

pub type Module = Box<dyn Instantiate>;
pub type Instance = Box<dyn Exports>;

pub trait Instantiate: Send + Sync {
    fn instantiate(&self) -> Result<Instance, HostError>;
}

pub trait Exports {
    fn reset(&mut self) -> Result<(), HostError>;
    /// Does nothing if the module keeps its counters in memory.
    fn store_counters(&mut self) -> Result<(), HostError>;
    fn arm(&mut self, mutant: i32, fuel: i64) -> Result<(), HostError>;
    fn run(&mut self, entry: u32, transcript: Transcript) -> (Exit, Transcript);
    fn fuel(&mut self) -> i64;
    fn stack(&mut self) -> i64;
    fn stack_pointer(&mut self) -> i32;
    fn memory_bytes(&mut self) -> usize;
    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), HostError>;
    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), HostError>;
}
