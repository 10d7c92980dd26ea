//! What a module with threads leaves to those who run it.
//!
//! The library schedules the threads itself. It only needs help to leave one half-way, and to go on with it later.

/// The value of [`crate::module::STACK_EXPORT`] after the trap with which [`Threads::suspend`] ends a run.
pub const SUSPENDED: i64 = i64::MIN;

/// The indices of the functions of the library's `thread/coroutine.rs`.
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    /// `(frames: i32)`: runs a thread until it ends or suspends itself. As compiled, it can only start one.
    ///
    /// The argument is the address of 32 bytes that belong to the thread. Before the first call all are zero, but that
    /// the first four may be those of a thread which has ended.
    pub resume: u32,
    /// `()`: returns from [`Self::resume`], and itself returns when that is called again. Instrumentation makes it
    /// trap, and the sandbox then repeats the run on a module in which it works.
    pub suspend: u32,
    /// `(bytes: i64) -> i64`: exchanges what is left of the stack's budget. Instrumentation supplies the code.
    pub swap_stack: u32,
    /// `() -> i32`: zero, but in the search for a proof that a loop is endless.
    pub is_proving: u32,
}
