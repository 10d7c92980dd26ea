//! Counts time that rustc's debug build is sure to take, for work that costs little fuel here.
//!
//! The host reads the count when a mutant has run out of fuel. Past a second, more fuel could not change the verdict.

use crate::intrinsics::{allocator_state, offset, spend_debug_time, uses_unsafe, wrapping_add};

/// In tens of nanoseconds, and well under what Rust 1.95 takes on a fast machine.
pub(crate) const ALLOCATION: u32 = 1;
pub(crate) const TREE_SEARCH: u32 = 2;
pub(crate) const HASH_SEARCH: u32 = 5;
pub(crate) const CLOCK_READING: u32 = 2;
pub(crate) const YIELD: u32 = 10;
pub(crate) const SPAWN: u32 = 500;

/// The word of the allocator's state that `DEBUG_TIME` of the code generator names.
const WORD: usize = 125;

/// A count that wraps around is still a lower bound.
pub(crate) fn spend(time: u32) {
    if uses_unsafe() {
        return spend_debug_time(time);
    }
    let count = offset::<usize>(allocator_state(), WORD) as *mut u32;
    *count = wrapping_add(*count, time)
}

/// For time in which every thread sleeps. More than two seconds at once would only make the count wrap sooner.
pub(crate) fn spend_idle(nanos: u64) { spend((nanos.min(2_000_000_000) / 10) as u32) }
