//! Threads, which take turns in the same order on every run. `docs/threads.md` describes the schedule.

mod coroutine;
mod handle;
mod local;
mod scheduler;
mod scoped;
mod spawning;
pub(crate) mod turns;
pub(crate) mod waiting;

pub use self::handle::{Thread, ThreadId, current, park, park_timeout, park_timeout_ms};
#[internal] pub use self::local::local_key;
pub use self::local::{AccessError, LocalKey};
pub use self::scoped::{Scope, ScopedJoinHandle, scope};
pub use self::spawning::{Builder, JoinHandle, spawn};
pub use self::turns::yield_now;
pub use self::waiting::{sleep, sleep_ms};

use crate::num::NonZero;

pub type Result<T> = crate::result::Result<T, Box<dyn crate::any::Any + Send + 'static>>;

/// Enough for code that shares out work to do so.
pub(crate) const PROCESSORS: usize = 4;

pub fn panicking() -> bool { crate::intrinsics::unwinds() && crate::unwinding::is_panicking() }

pub fn available_parallelism() -> crate::io::Result<NonZero<usize>> { Ok(NonZero::new(PROCESSORS).unwrap()) }
