//! The imports, exports, globals and memory that every compiled module has.
//!
//! ```text
//! 0 ◀── shadow stack ── STACK_BYTES │ allocator state │ constants and statics │ heap_base ── heap ──▶ HEAP_TOP
//! ```
//!
//! The stack grows towards zero, so a frame that does not fit makes [`global::STACK_POINTER`] negative, and
//! using it traps. A module has no table and no start function: all its calls are direct.

pub const IMPORT_MODULE: &str = "mutarium";
/// `(text: i32, len: i32)`
pub const PRINT_IMPORT: &str = "print";
/// `(ending: i32, message: i32, len: i32, source_offset: i32)`, where `ending` is an [`Ending`]. The module traps as
/// soon as this import returns.
pub const PANIC_IMPORT: &str = "panic";
/// `(buffer: i32, len: i32)`: answers a question of [`crate::exchange`].
pub const ASK_IMPORT: &str = "ask";

pub const MEMORY_EXPORT: &str = "memory";
/// `()`: undoes what a test did, in a time proportional to the heap that the test used. A new instance needs no
/// reset.
pub const RESET_EXPORT: &str = "reset";
/// `(entry: i32)`: runs the test with that index, or [`crate::Description::constants_entry`].
pub const RUN_EXPORT: &str = "run";
/// The global of that name. If it is negative after a trap, the shadow stack ran out.
pub const STACK_POINTER_EXPORT: &str = "stack_pointer";

/// `(mutant: i32, fuel: i64)`, added by instrumentation: switches one mutant on, or none for -1, and refills
/// the fuel and the call stack's budget.
pub const ARM_EXPORT: &str = "arm";
/// An `i64` global added by instrumentation. If it is negative after a trap, the fuel ran out.
pub const FUEL_EXPORT: &str = "fuel";
/// An `i64` global added by instrumentation: what the frames of rustc's debug build would have left of
/// [`TEST_STACK_BYTES`]. If it is negative after a trap, the stack has overflowed.
pub const STACK_EXPORT: &str = "stack";

/// `()`, added by instrumentation if the module uses unsafe code: copies the coverage marks and [`global::DEBUG_TIME`]
/// from globals to their places in memory.
pub const STORE_COUNTERS_EXPORT: &str = "store_counters";

/// A raw pointer below this leads nowhere. Only a stack that is about to overflow reaches so far down.
pub const LOWEST_ADDRESS: u32 = 1 << 15;
pub const PAGE_BYTES: u32 = 1 << 16;
/// The shadow stack. It is larger than [`TEST_STACK_BYTES`], since our frames can be larger than rustc's.
pub const STACK_BYTES: u32 = 8 << 20;
/// All of memory. The heap ends the test with [`Ending::OutOfMemory`] rather than pass it.
pub const MEMORY_BYTES: u32 = 3840 << 20;

/// What [`global::HEAP_TOP`] is always a multiple of.
pub const HEAP_ALIGN: u32 = 16;

/// The stack of the thread on which rustc's test runner starts a test.
pub const TEST_STACK_BYTES: u32 = 2 << 20;

/// The value of [`global::UNWINDING`] with which a function returns when a panic leaves it.
pub const PANIC_UNDER_WAY: u32 = u32::MAX;

/// The indices of the functions that every module has.
pub mod function {
    pub const PRINT: u32 = 0;
    pub const PANIC: u32 = 1;
    pub const ASK: u32 = 2;
    pub const RESET: u32 = 3;
    /// `(bytes: i64) -> i32`. Only here does the path taken depend on earlier tests, which may have grown the
    /// memory, so fuel must be charged by `bytes` and not by instruction.
    pub const GROW_HEAP: u32 = 4;
    /// `(ending: i32, source_offset: i32)`: ends the test without a message of its own.
    pub const FAIL: u32 = 5;
    pub const RUN: u32 = 6;
    pub const FIRST_COMPILED: u32 = 7;
}

/// The indices of the globals that every module has. All are mutable, and all but the last are `i32`s. Any further
/// globals carry values into and out of calls.
pub mod global {
    pub const STACK_POINTER: u32 = 0;
    pub const HEAP_TOP: u32 = 1;
    /// The source offset at which the snippet last called into the library.
    pub const LOCATION: u32 = 2;
    /// Counts resets. A constant or static has been evaluated if it is stamped with this number.
    pub const EPOCH: u32 = 3;
    /// An `i64`, in which a function returns the high half of 128 bits.
    pub const HIGH_HALF: u32 = 4;
    /// An `i32` that only a module whose panics unwind has. It is zero, but for the way from a panic to the next
    /// cleanup, where it is [`super::PANIC_UNDER_WAY`], and just after a failed check, where it is that [`super::Ending`].
    pub const UNWINDING: u32 = 5;
    /// An `i32` that only a module with unsafe code has, for the count of [`crate::Landmarks::debug_time`].
    pub const DEBUG_TIME: u32 = 6;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndingKind {
    Panic,
    Assertion,
    ReturnedError,
    OutOfMemory,
    /// Unsafe code has done what Rust leaves undefined.
    InvalidAccess,
    /// Every thread waits for another.
    Deadlock,
    /// A second panic or `process::abort`, which no test can expect.
    Abort,
    /// The process has ended with status 0, which a test runner takes for a pass.
    Exit,
    /// The test has reached code that could not be compiled, so nothing is known of its outcome.
    LeftOut,
}

macro_rules! endings {
    ($($name:ident: $kind:ident $message:literal,)*) => {
        /// Why a module ended a test.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Ending { $($name,)* }

        impl Ending {
            pub const ALL: &[Ending] = &[$(Ending::$name,)*];

            pub fn from_code(code: i32) -> Option<Ending> {
                Ending::ALL.get(usize::try_from(code).ok()?).copied()
            }

            pub fn kind(self) -> EndingKind {
                match self { $(Ending::$name => EndingKind::$kind,)* }
            }

            /// The whole message is this text, followed by the text that the module passed.
            pub fn fixed_message(self) -> &'static str {
                match self { $(Ending::$name => $message,)* }
            }
        }
    };
}

endings! {
    Panic: Panic "",
    Assertion: Assertion "",
    ReturnedError: ReturnedError "",
    OutOfMemory: OutOfMemory "",
    InvalidAccess: InvalidAccess "",
    Deadlock: Deadlock "",
    StrayAccess: InvalidAccess "a reference leads outside the test's memory, or a value is not one of its type",
    AddOverflow: Panic "attempt to add with overflow",
    SubOverflow: Panic "attempt to subtract with overflow",
    MulOverflow: Panic "attempt to multiply with overflow",
    DivOverflow: Panic "attempt to divide with overflow",
    RemOverflow: Panic "attempt to calculate the remainder with overflow",
    NegOverflow: Panic "attempt to negate with overflow",
    ShlOverflow: Panic "attempt to shift left with overflow",
    ShrOverflow: Panic "attempt to shift right with overflow",
    DivByZero: Panic "attempt to divide by zero",
    RemByZero: Panic "attempt to calculate the remainder with a divisor of zero",
    OtherPayload: Panic "Box<dyn Any>",
    PanicInCleanup: Abort "aborted by a panic in a destructor during cleanup: ",
    PanicInHook: Abort "aborted by a panic while another was being processed: ",
    PanicAtBoundary: Abort "aborted by a panic in an `extern` function, which cannot unwind: ",
    LeftOut: LeftOut "",
    Exited: Exit "",
    ExitedWithFailure: ReturnedError "the test ended its process with status ",
    Aborted: Abort "the process was ended by `abort`",
}

impl Ending {
    /// Whether a check of [`crate::arithmetic`] fails with it.
    pub fn is_arithmetic(self) -> bool {
        (Ending::AddOverflow as u32..=Ending::RemByZero as u32).contains(&(self as u32))
    }
}
