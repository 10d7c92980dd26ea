//! A thread's name and number, and parking it.

use super::waiting::Queue;
use super::{scheduler, turns};
use crate::cell::Cell;
use crate::rc::Rc;
use crate::time::Duration;
use crate::time::clock::{self, NEVER};
use crate::{fmt, intrinsics};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ThreadId(pub(crate) u64);

#[derive(Clone)]
pub struct Thread(Rc<Shared>);

struct Shared {
    id: ThreadId,
    name: Option<String>,
    has_token: Cell<bool>,
    parked: Queue,
    has_ended: Cell<bool>,
    joiners: Queue,
}

static mut OF_TEST: Option<Thread> = None;
/// Nothing where the test is a program's `main`.
static mut TEST_NAME: Option<&'static str> = None;
static mut STARTED: u64 = 0;

pub(crate) fn name_test(name: &'static str) { TEST_NAME = Some(name) }

/// The first thread is the test runner's, if there is one.
fn id_of_test() -> u64 {
    intrinsics::require_test_name();
    1 + TEST_NAME.is_some() as u64
}

impl Thread {
    pub(super) fn new(name: Option<String>) -> Thread {
        STARTED += 1;
        Thread::numbered(id_of_test() + STARTED, name)
    }

    fn numbered(id: u64, name: Option<String>) -> Thread {
        let (has_token, has_ended) = (Cell::new(false), Cell::new(false));
        Thread(Rc::new(Shared { id: ThreadId(id), name, has_token, parked: Queue::new(), has_ended, joiners: Queue::new() }))
    }

    pub fn id(&self) -> ThreadId { self.0.id }
    pub fn name(&self) -> Option<&str> { self.0.name.as_deref() }

    pub fn unpark(&self) {
        turns::synchronise();
        self.0.has_token.set(true);
        self.0.parked.wake_one()
    }

    pub(super) fn joiners(&self) -> &Queue { &self.0.joiners }

    pub(super) fn end(&self) {
        self.0.has_ended.set(true);
        self.0.joiners.wake_all()
    }

    pub(super) fn wait_for_end(&self) {
        if !self.0.has_ended.get() {
            self.0.joiners.wait("to join a thread")
        }
    }
}

impl fmt::Debug for Thread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Thread").field("id", &self.id()).field("name", &self.name()).finish_non_exhaustive()
    }
}

pub fn current() -> Thread {
    if intrinsics::has_threads() {
        if let Some(thread) = scheduler::thread() {
            return thread.clone();
        }
    }
    OF_TEST.get_or_insert_with(|| Thread::numbered(id_of_test(), Some(String::from(TEST_NAME.unwrap_or("main"))))).clone()
}

pub fn park() { park_until(NEVER) }
pub fn park_timeout(dur: Duration) { park_until(clock::deadline_in(dur)) }
pub fn park_timeout_ms(ms: u32) { park_timeout(Duration::from_millis(ms as u64)) }

fn park_until(deadline: u64) {
    turns::synchronise();
    let thread = current();
    if !thread.0.has_token.get() {
        thread.0.parked.wait_until("to be unparked", deadline);
    }
    thread.0.has_token.set(false)
}
