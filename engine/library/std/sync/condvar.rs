//! `Condvar` and `Barrier`. Neither wakes a thread without cause.

use super::{LockResult, MutexGuard, PoisonError};
use crate::cell::Cell;
use crate::fmt;
use crate::thread::turns;
use crate::thread::waiting::Queue;
use crate::time::Duration;
use crate::time::clock::{self, NEVER};

pub struct Condvar(Queue);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitTimeoutResult(bool);

type Timed<'a, T> = LockResult<(MutexGuard<'a, T>, WaitTimeoutResult)>;

impl WaitTimeoutResult {
    pub fn timed_out(&self) -> bool { self.0 }
}

/// Changes what a result holds, whether or not it is poisoned.
fn map_either<T, U>(result: LockResult<T>, change: impl FnOnce(T) -> U) -> LockResult<U> {
    match result {
        Ok(value) => Ok(change(value)),
        Err(error) => Err(PoisonError::new(change(error.into_inner()))),
    }
}

impl Condvar {
    pub const fn new() -> Condvar { Condvar(Queue::new()) }

    pub fn notify_one(&self) {
        turns::synchronise();
        self.0.wake_one()
    }

    pub fn notify_all(&self) {
        turns::synchronise();
        self.0.wake_all()
    }

    fn wait_until<'a, T>(&self, guard: MutexGuard<'a, T>, deadline: u64) -> Timed<'a, T> {
        let mutex = guard.hold.0;
        mutex.release();
        let was_woken = self.0.wait_until("for a `Condvar`", deadline);
        mutex.acquire();
        mutex.poison.check((guard, WaitTimeoutResult(!was_woken)))
    }

    pub fn wait<'a, T>(&self, guard: MutexGuard<'a, T>) -> LockResult<MutexGuard<'a, T>> {
        map_either(self.wait_until(guard, NEVER), |(guard, _)| guard)
    }

    pub fn wait_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        mut condition: F,
    ) -> LockResult<MutexGuard<'a, T>> {
        while condition(&mut *guard) {
            guard = self.wait(guard)?;
        }
        Ok(guard)
    }

    pub fn wait_timeout<'a, T>(&self, guard: MutexGuard<'a, T>, dur: Duration) -> Timed<'a, T> {
        self.wait_until(guard, clock::deadline_in(dur))
    }

    pub fn wait_timeout_ms<'a, T>(&self, guard: MutexGuard<'a, T>, ms: u32) -> LockResult<(MutexGuard<'a, T>, bool)> {
        map_either(self.wait_timeout(guard, Duration::from_millis(ms as u64)), |(guard, result)| (guard, !result.0))
    }

    pub fn wait_timeout_while<'a, T, F: FnMut(&mut T) -> bool>(
        &self,
        mut guard: MutexGuard<'a, T>,
        dur: Duration,
        mut condition: F,
    ) -> Timed<'a, T> {
        let deadline = clock::deadline_in(dur);
        while condition(&mut *guard) {
            if clock::now() >= deadline {
                return Ok((guard, WaitTimeoutResult(true)));
            }
            guard = self.wait_until(guard, deadline)?.0;
        }
        Ok((guard, WaitTimeoutResult(false)))
    }
}

impl Default for Condvar {
    fn default() -> Condvar { Condvar::new() }
}

impl fmt::Debug for Condvar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Condvar { .. }") }
}

pub struct Barrier {
    needed: usize,
    arrived: Cell<usize>,
    waiting: Queue,
}

#[derive(Debug)]
pub struct BarrierWaitResult {
    is_leader: bool,
}

impl Barrier {
    pub const fn new(n: usize) -> Barrier { Barrier { needed: n, arrived: Cell::new(0), waiting: Queue::new() } }

    pub fn wait(&self) -> BarrierWaitResult {
        turns::synchronise();
        self.arrived.set(self.arrived.get() + 1);
        let is_leader = self.arrived.get() >= self.needed;
        if is_leader {
            self.arrived.set(0);
            self.waiting.wake_all()
        } else {
            self.waiting.wait("at a `Barrier`")
        }
        BarrierWaitResult { is_leader }
    }
}

impl BarrierWaitResult {
    pub fn is_leader(&self) -> bool { self.is_leader }
}

impl fmt::Debug for Barrier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Barrier { .. }") }
}
