//! What a lock remembers of a panic, and the errors that tell of it.

use crate::cell::Cell;
use crate::error::Error;
use crate::{fmt, intrinsics, thread};

pub type LockResult<T> = Result<T, PoisonError<T>>;
pub type TryLockResult<T> = Result<T, TryLockError<T>>;

/// Whether a panic has interrupted someone who could write to a lock's value.
pub(super) struct Poison(Cell<bool>);

impl Poison {
    pub(super) const fn new() -> Poison { Poison(Cell::new(false)) }
    pub(super) fn clear(&self) { self.0.set(false) }
    pub(super) fn is_set(&self) -> bool { intrinsics::unwinds() && self.0.get() }

    pub(super) fn check<T>(&self, value: T) -> LockResult<T> {
        if self.is_set() { Err(PoisonError(value)) } else { Ok(value) }
    }

    /// A lock that is taken during a cleanup is not poisoned by that same panic.
    pub(super) fn watch(&self) -> Watch<'_> { Watch(if thread::panicking() { None } else { Some(self) }) }
}

/// Sets the poison when a panic drops it.
pub(super) struct Watch<'a>(Option<&'a Poison>);

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if thread::panicking() && let Some(poison) = self.0 {
            poison.0.set(true)
        }
    }
}

pub struct PoisonError<T>(T);

impl<T> PoisonError<T> {
    pub fn new(guard: T) -> Self { PoisonError(guard) }
    pub fn into_inner(self) -> T { self.0 }
    pub fn get_ref(&self) -> &T { &self.0 }
    pub fn get_mut(&mut self) -> &mut T { &mut self.0 }
}

impl<T> fmt::Debug for PoisonError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("PoisonError { .. }") }
}

impl<T> fmt::Display for PoisonError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.pad("poisoned lock: another task failed inside") }
}

impl<T> Error for PoisonError<T> {}

pub enum TryLockError<T> {
    Poisoned(PoisonError<T>),
    WouldBlock,
}

impl<T> From<PoisonError<T>> for TryLockError<T> {
    fn from(error: PoisonError<T>) -> Self { TryLockError::Poisoned(error) }
}

impl<T> fmt::Debug for TryLockError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if let TryLockError::Poisoned(_) = self { "\"Poisoned(..)\"" } else { "\"WouldBlock\"" })
    }
}

impl<T> fmt::Display for TryLockError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TryLockError::Poisoned(error) => fmt::Display::fmt(error, f),
            TryLockError::WouldBlock => f.pad("try_lock failed because the operation would block"),
        }
    }
}

impl<T> Error for TryLockError<T> {}
