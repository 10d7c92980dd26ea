//! Makes a thread wait, for another or for the clock. Every call of `std` that blocks comes here.

use super::scheduler::{self, Task};
use crate::cell::Cell;
use crate::intrinsics;
use crate::time::Duration;
use crate::time::clock::{self, NEVER};

/// Threads in the order of their arrival. They form a ring, and this is the address of the last, or zero.
pub(crate) struct Queue(Cell<Address>);

/// With 32 bits and no alignment, the locks are as large as in Rust on Linux.
#[derive(Clone, Copy)]
#[repr(packed)]
struct Address(u32);

impl Queue {
    pub(crate) const fn new() -> Queue { Queue(Cell::new(Address(0))) }

    pub(crate) fn is_empty(&self) -> bool {
        if intrinsics::has_threads() { self.0.get().0 == 0 } else { true }
    }

    /// The purpose follows "the test waits" in the message of a deadlock.
    pub(crate) fn wait(&self, purpose: &'static str) {
        if intrinsics::has_threads() { scheduler::block(self, purpose, NEVER); } else { wait_alone(purpose) }
    }

    /// Whether the thread was woken before the deadline.
    pub(crate) fn wait_until(&self, purpose: &'static str, deadline: u64) -> bool {
        if intrinsics::has_threads() {
            return scheduler::block(self, purpose, deadline);
        } else if deadline == NEVER {
            wait_alone(purpose)
        }
        clock::skip_to(deadline);
        false
    }

    pub(crate) fn wake_one(&self) {
        if intrinsics::has_threads() {
            if let Some(task) = self.pop() { scheduler::wake(task) }
        }
    }

    pub(crate) fn wake_all(&self) {
        while !self.is_empty() { self.wake_one() }
    }

    fn last(&self) -> *mut Task { self.0.get().0 as usize as *mut Task }

    pub(super) fn push(&self, task: *mut Task) {
        (*task).next = if self.is_empty() { task } else { crate::mem::replace(&mut (*self.last()).next, task) };
        self.0.set(Address(task as usize as u32))
    }

    pub(super) fn pop(&self) -> Option<*mut Task> {
        if self.is_empty() { None } else { Some(self.remove_after(self.last())) }
    }

    /// The task must be in the queue.
    pub(super) fn remove(&self, task: *mut Task) {
        let mut before = self.last();
        while (*before).next != task {
            before = (*before).next;
        }
        self.remove_after(before);
    }

    fn remove_after(&self, before: *mut Task) -> *mut Task {
        let task = (*before).next;
        (*before).next = (*task).next;
        if task == self.last() {
            self.0.set(Address(if task == before { 0 } else { before as usize as u32 }))
        }
        task
    }
}

fn wait_alone(purpose: &str) -> ! {
    let message = ["the test waits ", purpose, ", and there is no other thread"].concat();
    intrinsics::end_by_deadlock(intrinsics::caller_offset(), &message)
}

pub(super) static SLEEPERS: Queue = Queue::new();

pub fn sleep(dur: Duration) {
    SLEEPERS.wait_until("for a sleep without end", clock::deadline_in(dur));
}

pub fn sleep_ms(ms: u32) { sleep(Duration::from_millis(ms as u64)) }
