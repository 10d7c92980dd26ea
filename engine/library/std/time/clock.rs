//! The virtual clock, in nanoseconds since the test began.
//!
//! It moves when it is read, so that a loop which waits for it ends. It also moves while threads compete for turns,
//! and jumps ahead when all of them wait.

use super::Duration;
use crate::thread::turns;
use crate::{debug_time, intrinsics};

/// The deadline of a wait that has none.
pub(crate) const NEVER: u64 = u64::MAX;
const READING_NANOS: i32 = 1_000;

/// Without what the running thread has used of its turn.
static mut ELAPSED: u64 = 0;

pub(crate) fn now() -> u64 {
    if intrinsics::has_threads() { ELAPSED.saturating_add(turns::used()) } else { ELAPSED }
}

pub(crate) fn advance(nanos: u64) { ELAPSED = ELAPSED.saturating_add(nanos) }

/// For when no thread has anything to do before then.
pub(crate) fn skip_to(deadline: u64) {
    let nanos = deadline.saturating_sub(now());
    debug_time::spend_idle(nanos);
    advance(nanos)
}

pub(crate) fn deadline_in(duration: Duration) -> u64 {
    now().saturating_add(duration.secs.saturating_mul(1_000_000_000)).saturating_add(duration.nanos as u64)
}

pub(super) fn read() -> Duration {
    debug_time::spend(debug_time::CLOCK_READING);
    turns::pass(READING_NANOS);
    Duration::from_nanos(now())
}
