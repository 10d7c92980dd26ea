//! The limits on running a snippet. Fuel is about one unit for each wasm instruction that runs.

use mutarium_report::Options;

use crate::Snippet;

/// The fuel that a test has on the original code, and that all tests of a snippet share.
const BASELINE_FUEL: u64 = 100_000_000_000;
/// The tests of a project share this many times as much, and one may use half of that. Published crates have property
/// tests that each take many seconds.
const PROJECT_FACTOR: u64 = 10;
/// Once a runaway test has burnt the shared fuel, each later one still gets this part of it.
const LATE_TEST_SHARE: u64 = 500;
/// A test on the original code is searched for an endless loop once it has used this much.
pub const BASELINE_GLANCE: Attempt = Attempt { fuel: 20_000_000, proof_steps: 300_000 };
/// What a test gets in which to panic, if that is the only way for it to end.
const PANIC_FUEL: u64 = 2_000_000_000;
/// With a mutant, a test first gets this many times its own use, on top of the fuel of the attempt.
const MUTANT_FUEL_FACTOR: u64 = 10;
/// A test that runs out of fuel with a mutant may only be slow. Unless it is proved not to be, it moves on to the next
/// attempt. The last has the fuel that rustc's debug build gets through in a second where it is furthest ahead of us, on
/// 128-bit arithmetic. On most code that build manages a fifth of it.
pub const MUTANT_ATTEMPTS: [Attempt; 5] = [
    Attempt { fuel: 200_000, proof_steps: 600_000 },
    Attempt { fuel: 200_000_000, proof_steps: 3_000_000 },
    Attempt { fuel: 4_000_000_000, proof_steps: 30_000_000 },
    Attempt { fuel: 16_000_000_000, proof_steps: 0 },
    Attempt { fuel: 100_000_000_000, proof_steps: 0 },
];
/// A test gets no further attempt once it is sure to take this long in rustc's debug build, in tens of nanoseconds.
const DEBUG_SECOND: u64 = 100_000_000;
/// What the constants get with a mutant in them. Nothing is proved of those.
pub const MUTATED_CONSTANTS: Attempt = Attempt { fuel: 4_000_000, proof_steps: 0 };
/// For the proof that a mutant never ends on an input that the search for killing tests has made.
pub const SEARCH_PROOF_STEPS: u64 = 300_000;
/// The fuel for the first attempts of all mutants of a snippet together. A project has no such limit: its owner has
/// chosen to wait for its tests, and a refusal would come only after minutes of work.
const RUN_FUEL: u64 = 4_000_000_000_000;
/// The fuel for evaluating all constants and statics.
const CONSTANT_FUEL: u64 = 20_000_000_000;

/// The fuel for one call of a procedural macro.
pub const MACRO_FUEL: u64 = 20_000_000_000;
/// What it may make and print.
pub const MACRO_OUTPUT_BYTES: usize = 64 << 20;

/// What one test may print.
pub const OUTPUT_BYTES: usize = 4 << 20;
pub const MUTANTS: usize = 50_000;

/// A run of a test, and then a search for a proof that more fuel would not help.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub fuel: u64,
    /// Each takes some hundred times as long as a unit of fuel.
    pub proof_steps: u64,
}

/// The limits on fuel, as the user has raised them.
#[derive(Clone, Copy)]
pub struct FuelLimits {
    factor: u64,
    /// By all tests on the original code.
    shared: u64,
    run: u64,
}

impl FuelLimits {
    pub fn new(options: &Options, snippet: &Snippet) -> Self {
        let (shared, run) = match snippet.is_project() {
            true => (BASELINE_FUEL * PROJECT_FACTOR, u64::MAX),
            false => (BASELINE_FUEL, RUN_FUEL),
        };
        Self { factor: options.fuel.max(1).into(), shared, run }
    }

    pub fn test(self, spent_by_earlier_tests: u64) -> u64 {
        let (least, most) =
            (self.raised(BASELINE_FUEL) / LATE_TEST_SHARE, self.raised(BASELINE_FUEL.max(self.shared / 2)));
        self.raised(self.shared).saturating_sub(spent_by_earlier_tests).clamp(least, most)
    }

    pub fn until_panic(self) -> u64 {
        self.raised(PANIC_FUEL)
    }

    pub fn mutant(self, attempt: Attempt, used_by_original: u64) -> u64 {
        self.raised(used_by_original.saturating_mul(MUTANT_FUEL_FACTOR).saturating_add(attempt.fuel))
    }

    pub fn debug_time(self) -> u64 {
        self.raised(DEBUG_SECOND)
    }

    pub fn run(self) -> u64 {
        self.raised(self.run)
    }

    pub fn constants(self) -> u64 {
        self.raised(CONSTANT_FUEL)
    }

    fn raised(self, fuel: u64) -> u64 {
        fuel.saturating_mul(self.factor)
    }
}
