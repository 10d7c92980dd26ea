//! Threads that may borrow, since their scope waits for them.

use super::waiting::Queue;
use super::{Builder, JoinHandle, Result, Thread, current};
use crate::cell::Cell;
use crate::marker::PhantomData;
use crate::rc::Rc;
use crate::{fmt, intrinsics, io};

pub struct Scope<'scope, 'env: 'scope> {
    members: Rc<Members>,
    scope: PhantomData<&'scope mut &'scope ()>,
    env: PhantomData<&'env mut &'env ()>,
}

pub(super) struct Members {
    count: Cell<usize>,
    /// A thread has panicked, and nobody has joined it.
    has_panicked: Cell<bool>,
    end: Queue,
    owner: Thread,
}

impl Members {
    /// Gives the queue in which the scope waits for its members.
    pub(super) fn enter(&self) -> *const Queue {
        self.count.set(self.count.get() + 1);
        &self.end
    }

    pub(super) fn leave(&self, has_panicked: bool) {
        self.has_panicked.set(self.has_panicked.get() || has_panicked);
        self.count.set(self.count.get() - 1);
        if self.count.get() == 0 {
            self.end.wake_one()
        }
    }

    fn wait(&self) {
        while self.count.get() > 0 {
            self.end.wait("for the threads of a scope")
        }
    }
}

pub struct ScopedJoinHandle<'scope, T>(JoinHandle<T>, PhantomData<&'scope ()>);

impl<T> Send for ScopedJoinHandle<'_, T> where T: Send {}
impl<T> Sync for ScopedJoinHandle<'_, T> where T: Send {}

#[observes_unwinding]
pub fn scope<'env, F, T>(f: F) -> T where F: for<'scope> FnOnce(&'scope Scope<'scope, 'env>) -> T {
    let members = Members { count: Cell::new(0), has_panicked: Cell::new(false), end: Queue::new(), owner: current() };
    let scope = Scope { members: Rc::new(members), scope: PhantomData, env: PhantomData };
    let result = guarded!(f(&scope), on_panic: scope.members.wait());
    scope.members.wait();
    if scope.members.has_panicked.get() {
        intrinsics::panic("a scoped thread panicked")
    }
    result
}

impl<'scope, 'env> Scope<'scope, 'env> {
    pub fn spawn<F: FnOnce() -> T + Send + 'scope, T: Send + 'scope>(&'scope self, f: F) -> ScopedJoinHandle<'scope, T> {
        ScopedJoinHandle(Builder::new().start(f, Some(self.members.clone())), PhantomData)
    }
}

impl Builder {
    pub fn spawn_scoped<'scope, 'env, F: FnOnce() -> T + Send + 'scope, T: Send + 'scope>(
        self,
        scope: &'scope Scope<'scope, 'env>,
        f: F,
    ) -> io::Result<ScopedJoinHandle<'scope, T>> {
        Ok(ScopedJoinHandle(self.try_start(f, Some(scope.members.clone()))?, PhantomData))
    }
}

impl<'scope, T> ScopedJoinHandle<'scope, T> {
    pub fn thread(&self) -> &Thread { self.0.thread() }
    pub fn join(self) -> Result<T> { self.0.join() }
    pub fn is_finished(&self) -> bool { self.0.is_finished() }
}

impl fmt::Debug for Scope<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scope")
            .field("num_running_threads", &self.members.count.get())
            .field("a_thread_panicked", &self.members.has_panicked.get())
            .field("main_thread", &self.members.owner)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Debug for ScopedJoinHandle<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("ScopedJoinHandle { .. }") }
}
