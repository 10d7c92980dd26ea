//! How long a thread runs before the next one does.
//!
//! A turn is a stretch of virtual time. Each round of a loop outside `std`, and each operation by which a thread can
//! hear of another, takes a fixed part of it. So the schedule follows from the source alone, and is the same whichever
//! mutants a module holds. No thread is ever interrupted elsewhere, which makes the rest of the library atomic.

use super::scheduler;
use crate::debug_time;
use crate::intrinsics::{self, wrapping_sub};
use crate::time::clock;

const TURN_NANOS: i32 = 50_000;
const ROUND_NANOS: i32 = 10;
const OPERATION_NANOS: i32 = 50;
const YIELD_NANOS: i32 = 1_000;

struct Turn {
    left: i32,
    /// Another thread is ready, or will be when its time is up.
    has_rivals: bool,
    counts_rounds: bool,
    /// The turn ends at the next chance, however much is left.
    is_cut_short: bool,
    /// The latest operation was `spin_loop`.
    is_spinning: bool,
}

/// The module's entry initialises this one, so that no loop has to ask whether that has been done.
static mut TURN: Turn =
    Turn { left: TURN_NANOS, has_rivals: false, counts_rounds: false, is_cut_short: false, is_spinning: false };
/// How many calls of `uninterrupted` the running thread is in.
pub(super) static mut HOLDS: u32 = 0;
/// How long the latest of them has kept a turn from ending.
static mut OVERTIME: i32 = 0;

/// In a program with threads, the compiler calls this at the head of each loop outside `std`.
pub(crate) fn round() {
    if TURN.counts_rounds {
        TURN.left = wrapping_sub(TURN.left, ROUND_NANOS);
        if TURN.left < 0 { end_at_round() }
    }
}

/// Comes before each operation that a thread may repeat while it waits for another.
pub(crate) fn synchronise() {
    if intrinsics::has_threads() {
        if TURN.has_rivals { spend(OPERATION_NANOS) }
    }
}

/// A thread that spins has nothing to do, so its turn ends. Of the many calls that make one pause, only the first ends it.
pub(crate) fn spin() {
    if intrinsics::has_threads() {
        if TURN.has_rivals {
            TURN.is_cut_short |= !TURN.is_spinning;
            spend(OPERATION_NANOS);
            TURN.is_spinning = true
        }
    }
}

/// Takes time even where no other thread could use it.
pub(crate) fn pass(nanos: i32) {
    if intrinsics::has_threads() {
        if TURN.has_rivals {
            return spend(nanos);
        }
    }
    clock::advance(nanos as u64)
}

pub fn yield_now() {
    debug_time::spend(debug_time::YIELD);
    cut_short();
    pass(YIELD_NANOS)
}

/// Lets a thread that has been woken take a lock before the running thread takes it back.
pub(crate) fn cut_short() {
    if intrinsics::has_threads() { TURN.is_cut_short = TURN.has_rivals }
}

/// No other thread runs before the action has ended, unless the action blocks, or polls for as long as a whole turn.
pub(crate) fn uninterrupted<R>(action: impl FnOnce() -> R) -> R {
    if intrinsics::has_threads() {
        hold();
        let result = guarded!(action(), on_panic: release());
        release();
        return result;
    }
    action()
}

// The compiler puts these around the evaluation of a constant or static, which in Rust is over before any test.
pub(crate) fn hold() { (HOLDS, OVERTIME) = (HOLDS + 1, 0) }
pub(crate) fn release() { HOLDS -= 1 }

pub(crate) fn used() -> u64 { wrapping_sub(TURN_NANOS, TURN.left) as u64 }

/// Moves the clock by what the turn has taken, and starts the next.
pub(super) fn settle() {
    clock::advance(used());
    (TURN.left, TURN.is_cut_short) = (TURN_NANOS, false);
}

pub(super) fn compete(has_rivals: bool, counts_rounds: bool) {
    (TURN.has_rivals, TURN.counts_rounds) = (has_rivals, counts_rounds);
}

fn spend(nanos: i32) {
    (TURN.left, TURN.is_spinning) = (wrapping_sub(TURN.left, nanos), false);
    if TURN.left < 0 || TURN.is_cut_short { end_at_operation(nanos) }
}

fn end_at_round() {
    if HOLDS == 0 { scheduler::give_way() } else { TURN.left += ROUND_NANOS }
}

fn end_at_operation(nanos: i32) {
    if HOLDS == 0 || OVERTIME > TURN_NANOS {
        return scheduler::give_way();
    }
    OVERTIME += nanos;
    TURN.left += nanos;
    clock::advance(nanos as u64)
}
