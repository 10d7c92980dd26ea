//! The functions whose meaning comes from outside the library. `mutarium_abi::Threads` describes each.
//!
//! None is ever inlined, and their signatures are part of `engine/abi`.

use super::scheduler;

/// Where a suspended thread's frames are.
pub(super) struct Frames(pub(super) [u32; 8]);

impl Frames {
    /// Those of a thread that has yet to start, and that may use the memory which an earlier one has left.
    pub(super) fn new(spare_memory: u32) -> Frames { Frames([spare_memory, 0, 0, 0, 0, 0, 0, 0]) }
    pub(super) fn into_memory(self) -> u32 { self.0[0] }
}

pub(super) fn resume(_frames: &mut Frames) { scheduler::run_current() }
pub(super) fn suspend() {}
pub(super) fn swap_stack(bytes: i64) -> i64 { bytes }
pub(super) fn is_proving() -> bool { false }
