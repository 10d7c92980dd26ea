//! The limits on running a snippet. Fuel is about one unit for each wasm instruction that runs.

use mutarium_report::Options;

/// The fuel that the tests share when they run on the original code.
const BASELINE_FUEL: u64 = 100_000_000_000;
/// Once a runaway test has burnt the shared fuel, each later one still gets this part of it.
const LATE_TEST_SHARE: u64 = 500;
/// With a mutant, a test gets this many times its own use, plus the floor. A tight budget would turn
/// survivors into time-outs and flatter the score.
const MUTANT_FUEL_FACTOR: u64 = 10;
const MUTANT_FUEL_FLOOR: u64 = 4_000_000;
/// Recursion this deep that has not run out of stack is more likely slow than endless, as when a memo is lost.
pub const DEEP_RECURSION: u32 = 10;
/// What such a run gets on top of its budget, when it is repeated.
const RECURSION_FUEL: u64 = 1_000_000_000;
/// The fuel for all mutants of a snippet together.
const RUN_FUEL: u64 = 4_000_000_000_000;
/// The fuel for evaluating all constants and statics.
const CONSTANT_FUEL: u64 = 20_000_000_000;

/// What one test may print.
pub const OUTPUT_BYTES: usize = 4 << 20;
pub const MUTANTS: usize = 50_000;

/// The limits on fuel, as the user has raised them.
#[derive(Clone, Copy)]
pub struct FuelLimits {
    factor: u64,
}

impl FuelLimits {
    pub fn new(options: &Options) -> Self {
        Self { factor: options.fuel.max(1).into() }
    }

    pub fn test(self, spent_by_earlier_tests: u64) -> u64 {
        let shared = self.raised(BASELINE_FUEL);
        shared.saturating_sub(spent_by_earlier_tests).max(shared / LATE_TEST_SHARE)
    }

    pub fn mutant(self, used_by_original: u64) -> u64 {
        self.raised(used_by_original.saturating_mul(MUTANT_FUEL_FACTOR).saturating_add(MUTANT_FUEL_FLOOR))
    }

    pub fn with_recursion(self, budget: u64) -> u64 {
        budget.saturating_add(self.raised(RECURSION_FUEL))
    }

    pub fn run(self) -> u64 {
        self.raised(RUN_FUEL)
    }

    pub fn constants(self) -> u64 {
        self.raised(CONSTANT_FUEL)
    }

    fn raised(self, fuel: u64) -> u64 {
        fuel.saturating_mul(self.factor)
    }
}
