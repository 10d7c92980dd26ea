//! Proves that a test is caught in a loop, so that nobody need wait for its fuel to run out.
//!
//! An interpreter repeats the test until one loop has taken much of the run. It then guesses what every later round
//! of that loop starts from, and checks the guess by running a round on it. Take a mutant that has `>=` for `>`:
//!
//! ```text
//! while n >= 0 { digits.push(n % 10); n /= 10; }
//! ```
//!
//! Two rounds in a row start with `n` 0, and with 57 and then 58 digits. So the guess is that `n` is 0, and that the
//! length is unknown. A round on that guess cannot tell whether the vector is full, and goes both ways. One way moves
//! the digits, so their address and the capacity become unknown too, and the round is run again. This time it ends in
//! a state that the guess covers, and no way has left the loop. By induction, none ever will.
//!
//! This is abstract interpretation, started from a real state. [`value`] says what can be known of a number, and
//! [`proof`] makes the guesses. The work is counted in steps, so every host proves the same.

mod arithmetic;
mod blocks;
mod decode;
mod machine;
mod memory;
mod operators;
mod proof;
mod state;
mod value;

use mutarium_abi::Landmarks;

/// What is certain about the rest of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The test does not return before it has used this much fuel, which is [`Forecast::FOR_EVER`] if it never does.
    pub least_fuel: u64,
    /// A panic may end it sooner, as when a counter overflows.
    pub may_panic: bool,
}

impl Forecast {
    pub const FOR_EVER: u64 = u64::MAX;

    pub fn is_for_ever(self) -> bool {
        self.least_fuel == Self::FOR_EVER
    }
}

/// A run of an instrumented module.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub wasm: &'a [u8],
    pub landmarks: Landmarks,
    pub entry: u32,
    /// The argument of the module's `arm`.
    pub mutant: i32,
    /// Bytes to put at an address before the run.
    pub input: Option<(u32, &'a [u8])>,
    pub reply: Reply<'a>,
}

/// What the host writes over a question of [`mutarium_abi::exchange`], in a buffer of so many bytes.
pub type Reply<'a> = &'a dyn Fn(&[u8], usize) -> Option<Vec<u8>>;

/// Nothing if no proof is found within about `steps` instructions.
pub fn forecast(question: Question, steps: u64) -> Option<Forecast> {
    let ended = match machine::run(question, Addresses::Invented, steps) {
        Err(Halt::MetUnsafe) => machine::run(question, Addresses::Real, steps),
        ended => ended,
    };
    match ended {
        Err(Halt::Proved(forecast)) => Some(forecast),
        Ok(()) | Err(Halt::GaveUp | Halt::MetUnsafe) => None,
    }
}

/// Why the interpreter stops before the code does.
enum Halt {
    Proved(Forecast),
    GaveUp,
    MetUnsafe,
}

/// Where the interpreter puts frames and the blocks of the heap.
#[derive(Clone, Copy, PartialEq)]
enum Addresses {
    /// Apart from each other, so that a write at an unknown place can be pinned to one. Safe code cannot tell.
    Invented,
    /// Where a run has them, since unsafe code may look at addresses and write across blocks. A write at an unknown
    /// place that a raw pointer has led to ends the search for a proof.
    Real,
}

impl From<wasmparser::BinaryReaderError> for Halt {
    fn from(_: wasmparser::BinaryReaderError) -> Halt {
        Halt::GaveUp
    }
}
