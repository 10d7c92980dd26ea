//! Starts threads, and hands over what they return.

use super::scoped::Members;
use super::waiting::Queue;
use super::{Result, Thread, scheduler, turns};
use crate::cell::Cell;
use crate::machine::errno::EAGAIN;
use crate::panic::{AssertUnwindSafe, catch_unwind};
use crate::rc::Rc;
use crate::{fmt, intrinsics, io, ptr};

const USUAL_STACK_BYTES: usize = 2 << 20;
/// Linux gives a thread no less.
const LEAST_STACK_BYTES: usize = 16 << 10;
/// More than this is taken to be more than the machine can reserve.
const MOST_STACK_BYTES: usize = 64 << 30;

#[derive(Debug)]
pub struct Builder {
    name: Option<String>,
    stack_size: Option<usize>,
}

/// What a thread shares with its handle.
struct Outcome<T> {
    result: Cell<Option<Result<T>>>,
    scope: Option<Rc<Members>>,
}

/// A scope lasts until the result is gone, since that may borrow from around the scope.
impl<T> Drop for Outcome<T> {
    fn drop(&mut self) {
        let is_unseen_panic = matches!(self.result.take(), Some(Err(_)));
        if let Some(scope) = &self.scope {
            scope.leave(is_unseen_panic)
        }
    }
}

pub struct JoinHandle<T> {
    thread: Thread,
    outcome: Rc<Outcome<T>>,
}

impl<T> Send for JoinHandle<T> {}
impl<T> Sync for JoinHandle<T> {}

impl Builder {
    pub fn new() -> Builder { Builder { name: None, stack_size: None } }
    pub fn name(self, name: String) -> Builder { Builder { name: Some(name), ..self } }
    pub fn stack_size(self, size: usize) -> Builder { Builder { stack_size: Some(size), ..self } }

    #[observes_unwinding]
    pub fn spawn<F: FnOnce() -> T + Send + 'static, T: Send + 'static>(self, f: F) -> io::Result<JoinHandle<T>> {
        self.try_start(f, None)
    }

    #[observes_unwinding]
    pub unsafe fn spawn_unchecked<F: FnOnce() -> T + Send, T: Send>(self, f: F) -> io::Result<JoinHandle<T>> {
        self.try_start(f, None)
    }

    pub(super) fn try_start<F: FnOnce() -> T, T>(self, action: F, scope: Option<Rc<Members>>) -> io::Result<JoinHandle<T>> {
        if self.stack_size > Some(MOST_STACK_BYTES) { Err(EAGAIN.into()) } else { Ok(self.start(action, scope)) }
    }

    pub(super) fn start<F: FnOnce() -> T, T>(self, action: F, scope: Option<Rc<Members>>) -> JoinHandle<T> {
        if self.name.as_ref().is_some_and(|name| name.as_bytes().contains(&0)) {
            intrinsics::panic("thread name may not contain interior null bytes")
        }
        let stack_bytes = self.stack_size.unwrap_or(USUAL_STACK_BYTES).max(LEAST_STACK_BYTES);
        let end_of_scope = scope.as_ref().map_or(ptr::null::<Queue>(), |scope| scope.enter());
        let (thread, outcome) = (Thread::new(self.name), Rc::new(Outcome { result: Cell::new(None), scope }));
        let shared = outcome.clone();
        let body = move || shared.result.set(Some(catch_unwind(AssertUnwindSafe(action))));
        scheduler::start(thread.clone(), stack_bytes, end_of_scope, Box::new(body));
        JoinHandle { thread, outcome }
    }
}

#[observes_unwinding]
pub fn spawn<F: FnOnce() -> T + Send + 'static, T: Send + 'static>(f: F) -> JoinHandle<T> { Builder::new().start(f, None) }

impl<T> JoinHandle<T> {
    pub fn thread(&self) -> &Thread { &self.thread }

    pub fn join(self) -> Result<T> {
        self.thread.wait_for_end();
        self.outcome.result.take().unwrap()
    }

    pub fn is_finished(&self) -> bool {
        turns::synchronise();
        Rc::strong_count(&self.outcome) == 1
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("JoinHandle { .. }") }
}
