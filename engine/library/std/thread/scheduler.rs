//! Decides which thread runs. Only a program that can start a thread reaches this module.
//!
//! The threads that are ready take turns in the order in which they became so. When none is, the clock jumps to the
//! earliest deadline, and without one the test is deadlocked.
//!
//! The test's own thread is never suspended. Where it would be, it calls the other threads one after another, until
//! it is its turn again. So the test's own code runs as it does in any program, and so does a thread that ends in its
//! first turn.

use super::coroutine::{self, Frames};
use super::local::Locals;
use super::waiting::{Queue, SLEEPERS};
use super::{Thread, turns};
use crate::panic::{AssertUnwindSafe, catch_unwind};
use crate::time::clock::{self, NEVER};
use crate::{debug_time, intrinsics, mem, ptr, unwinding};

/// How many threads beside the test's the message of a deadlock tells of.
const MOST_NAMED: usize = 4;
/// Threads that keep a sleeper company for this long are likely to be polling for it, so the clock then runs faster.
const PATIENCE_NANOS: u64 = 5_000_000;
const HURRY_FACTOR: u64 = 8;
const ORDERLY_TURNS: u64 = 1_000;
const TURNS_BETWEEN_SKIPS: u64 = 7;

/// What the scheduler knows of a thread. It stays at one address.
pub(super) struct Task {
    /// In the queue that it is in.
    pub(super) next: *mut Task,
    wait: Wait,
    /// The test's has none.
    started: Option<Started>,
}

/// A thread's latest wait.
struct Wait {
    /// Null once the wait is over.
    queue: *const Queue,
    purpose: &'static str,
    deadline: u64,
    was_woken: bool,
}

struct Started {
    thread: Thread,
    /// Taken when it first runs.
    body: Option<Box<dyn FnOnce()>>,
    /// Where the end of its scope waits for it, or null.
    scope: *const Queue,
    locals: Locals,
    frames: Frames,
    // While the thread runs, these three hold what is the test's.
    stack_bytes: i64,
    panics: unwinding::State,
    holds: u32,
}

struct Scheduler {
    test: Task,
    /// Null for the test's.
    current: *mut Task,
    /// Whom a thread that suspends itself has chosen to run next.
    successor: Option<*mut Task>,
    ready: Queue,
    /// The threads that wait with a deadline, the earliest last.
    timed: Vec<*mut Task>,
    /// How long threads have run since the earliest deadline became that of a sleep.
    busy_nanos: u64,
    /// How many have ended while their thread could go on, and at least two others ran.
    turns: u64,
    /// The threads that have run and not yet ended.
    running: Vec<*mut Task>,
    /// What the frames of ended threads lay in.
    spare_memory: Vec<u32>,
}

static mut SCHEDULER: Scheduler = Scheduler {
    test: Task::new(None),
    current: ptr::null_mut(),
    successor: None,
    ready: Queue::new(),
    timed: Vec::new(),
    busy_nanos: 0,
    turns: 0,
    running: Vec::new(),
    spare_memory: Vec::new(),
};

impl Task {
    const fn new(started: Option<Started>) -> Task {
        let wait = Wait { queue: ptr::null(), purpose: "", deadline: NEVER, was_woken: false };
        Task { next: ptr::null_mut(), wait, started }
    }
}

impl Started {
    fn swap_with_test(&mut self) {
        mem::swap(&mut self.panics, &mut unwinding::STATE);
        mem::swap(&mut self.holds, &mut turns::HOLDS);
    }
}

fn test() -> *mut Task { &mut SCHEDULER.test }
fn current() -> *mut Task { if SCHEDULER.current == ptr::null_mut() { test() } else { SCHEDULER.current } }
fn started() -> Option<&'static mut Started> { (*current()).started.as_mut() }

// Each of these gives nothing on the test's thread.
pub(super) fn thread() -> Option<&'static Thread> { Some(&started()?.thread) }
pub(super) fn locals() -> Option<&'static mut Locals> { Some(&mut started()?.locals) }

/// The new thread runs when its turn comes.
pub(super) fn start(thread: Thread, stack_bytes: usize, scope: *const Queue, body: Box<dyn FnOnce()>) {
    intrinsics::require_threads();
    debug_time::spend(debug_time::SPAWN);
    let started = Started {
        thread,
        body: Some(body),
        scope,
        locals: Locals::NONE,
        frames: Frames::new(0),
        stack_bytes: stack_bytes as i64,
        panics: unwinding::State::CALM,
        holds: 0,
    };
    SCHEDULER.ready.push(Box::leak(Box::new(Task::new(Some(started)))));
    note_rivals()
}

/// Whether the thread was woken before the deadline.
pub(super) fn block(queue: &Queue, purpose: &'static str, deadline: u64) -> bool {
    let (task, offset) = (current(), intrinsics::caller_offset());
    (*task).wait = Wait { queue, purpose, deadline, was_woken: false };
    queue.push(task);
    if deadline != NEVER {
        let position = SCHEDULER.timed.partition_point(|&other| (*other).wait.deadline > deadline);
        SCHEDULER.timed.insert(position, task);
    }
    if task == test() {
        TEST_OFFSET = offset;
    }
    switch();
    intrinsics::set_caller_offset(offset);
    (*task).wait.was_woken
}

/// Where the test's thread last blocked.
static mut TEST_OFFSET: u32 = 0;

/// The task has been taken out of its queue.
pub(super) fn wake(task: *mut Task) {
    if (*task).wait.deadline != NEVER {
        SCHEDULER.timed.retain(|&other| other != task);
    }
    (*task).wait.was_woken = true;
    make_ready(task);
    note_rivals()
}

/// Ends the turn of a thread that could go on.
pub(super) fn give_way() {
    let offset = intrinsics::caller_offset();
    end_turn();
    SCHEDULER.ready.push(current());
    if SCHEDULER.running.len() > 1 { break_lockstep() }
    switch();
    intrinsics::set_caller_offset(offset)
}

/// In a fixed order, one thread could always find gone what the one before it takes. So now and then some are passed over.
fn break_lockstep() {
    SCHEDULER.turns += 1;
    if SCHEDULER.turns >= ORDERLY_TURNS && SCHEDULER.turns % TURNS_BETWEEN_SKIPS == 0 {
        let scattered = SCHEDULER.turns.wrapping_mul(SCHEDULER.turns).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        for _ in 0..scattered % (SCHEDULER.running.len() as u64 + 1) {
            if let Some(task) = SCHEDULER.ready.pop() { SCHEDULER.ready.push(task) }
        }
    }
}

fn make_ready(task: *mut Task) {
    (*task).wait.queue = ptr::null();
    SCHEDULER.ready.push(task)
}

fn end_turn() {
    let used = turns::used();
    turns::settle();
    hurry(used);
    while let Some(&task) = SCHEDULER.timed.last() && (*task).wait.deadline <= clock::now() {
        SCHEDULER.timed.pop();
        SCHEDULER.busy_nanos = 0;
        (*(*task).wait.queue).remove(task);
        make_ready(task)
    }
}

/// A timeout is never hurried, since it usually guards against work that takes too long.
fn hurry(used: u64) {
    match SCHEDULER.timed.last() {
        Some(&earliest) if (*earliest).wait.queue == &SLEEPERS as *const Queue => {
            SCHEDULER.busy_nanos += used;
            if SCHEDULER.busy_nanos > PATIENCE_NANOS {
                clock::advance(((HURRY_FACTOR - 1) * used).min((*earliest).wait.deadline.saturating_sub(clock::now())))
            }
        }
        _ => SCHEDULER.busy_nanos = 0,
    }
}

fn choose() -> *mut Task {
    loop {
        end_turn();
        match (SCHEDULER.ready.pop(), SCHEDULER.timed.last()) {
            (Some(task), _) => return task,
            (None, Some(&earliest)) => clock::skip_to((*earliest).wait.deadline),
            (None, None) => deadlock(),
        }
    }
}

/// Returns when the running thread is chosen again.
fn switch() {
    let mut next = choose();
    if current() == test() {
        while next != test() {
            take_turn(next);
            next = SCHEDULER.successor.take().unwrap_or_else(choose);
        }
    } else if next != current() {
        SCHEDULER.successor = Some(next);
        coroutine::suspend()
    }
    note_rivals()
}

fn take_turn(task: *mut Task) {
    let Some(started) = &mut (*task).started else { return };
    if started.body.is_some() {
        started.frames = Frames::new(SCHEDULER.spare_memory.pop().unwrap_or(0));
        SCHEDULER.running.push(task);
    }
    SCHEDULER.current = task;
    started.swap_with_test();
    started.stack_bytes = coroutine::swap_stack(started.stack_bytes);
    coroutine::resume(&mut started.frames);
    started.stack_bytes = coroutine::swap_stack(started.stack_bytes);
    started.swap_with_test();
    SCHEDULER.current = ptr::null_mut();
    if SCHEDULER.successor.is_none() {
        SCHEDULER.running.retain(|&other| other != task);
        SCHEDULER.spare_memory.push(mem::replace(&mut started.frames, Frames::new(0)).into_memory());
        started.thread.end();
        drop(intrinsics::transmute::<*mut Task, Box<Task>>(task))
    }
}

/// The whole life of a thread. Its body catches its own panics, so any other comes from a destructor.
pub(super) fn run_current() {
    let Some(started) = started() else { return };
    let Some(body) = started.body.take() else { return };
    note_rivals();
    let life = AssertUnwindSafe(|| {
        body();
        Locals::destroy(&mut started.locals)
    });
    if let Err(_payload) = catch_unwind(life) {
        intrinsics::abort_in_cleanup(intrinsics::caller_offset(), "a thread was ending")
    }
}

/// Says whether the running thread's turn is limited.
///
/// The proof of an endless loop cannot follow a thread that is suspended. But if the test cannot end before the running
/// thread has, a loop that hears nothing of the others is as endless without their turns as with them.
fn note_rivals() {
    let has_rivals = !SCHEDULER.ready.is_empty() || !SCHEDULER.timed.is_empty();
    turns::compete(has_rivals, has_rivals && !(coroutine::is_proving() && is_awaited()))
}

fn is_awaited() -> bool {
    let Wait { queue, .. } = SCHEDULER.test.wait;
    let is_blocked = queue != ptr::null();
    started().is_none_or(|it| is_blocked && (queue == it.scope || queue == it.thread.joiners() as *const Queue))
}

fn deadlock() -> ! {
    let mut message = ["the test waits ", SCHEDULER.test.wait.purpose].concat();
    for &task in SCHEDULER.running.iter().take(MOST_NAMED) {
        let Some(Started { thread, .. }) = &(*task).started else { continue };
        let name = thread.name().map_or_else(|| thread.id().0.to_string(), |name| ["`", name, "`"].concat());
        message += &["; thread ", &name, " waits ", (*task).wait.purpose].concat();
    }
    message += match SCHEDULER.running.len() {
        0 => ", and there is no other thread",
        1..=MOST_NAMED => "",
        _ => "; further threads wait too",
    };
    intrinsics::end_by_deadlock(TEST_OFFSET, &message)
}
