//! `Mutex` and `RwLock`.

use crate::cell::{Cell, UnsafeCell};
use crate::error::Error;
use crate::{fmt, intrinsics, thread};

pub type LockResult<T> = Result<T, PoisonError<T>>;
pub type TryLockResult<T> = Result<T, TryLockError<T>>;

pub struct Mutex<T: ?Sized> { writers: Holders, poison: Poison, cell: UnsafeCell<T> }
pub struct RwLock<T: ?Sized> { readers: Holders, writers: Holders, poison: Poison, cell: UnsafeCell<T> }

/// How many guards of one kind there are. With 32 bits, a lock is as large as in Rust on Linux.
struct Holders(Cell<u32>);

impl Holders {
    fn exist(&self) -> bool { self.0.get() > 0 }

    fn add(&self) -> Hold<'_> {
        self.0.set(self.0.get() + 1);
        Hold(self)
    }
}

/// One guard's share in a lock, which ends when this is dropped.
struct Hold<'a>(&'a Holders);

impl Drop for Hold<'_> {
    fn drop(&mut self) { self.0.0.set(self.0.0.get() - 1) }
}

/// Whether a panic has interrupted someone who could write to a lock's value.
struct Poison(Cell<bool>);

impl Poison {
    fn is_set(&self) -> bool { intrinsics::unwinds() && self.0.get() }
    fn check<T>(&self, value: T) -> LockResult<T> { if self.is_set() { Err(PoisonError(value)) } else { Ok(value) } }

    /// A lock that is taken during a cleanup is not poisoned by that same panic.
    fn watch(&self) -> Watch<'_> { Watch(if thread::panicking() { None } else { Some(self) }) }
}

/// Sets the poison when a panic drops it.
struct Watch<'a>(Option<&'a Poison>);

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if thread::panicking() && let Some(poison) = self.0 {
            poison.0.set(true)
        }
    }
}

impl<T: ?Sized + Send> Sync for Mutex<T> {}
impl<T: ?Sized + Send + Sync> Sync for RwLock<T> {}

pub struct MutexGuard<'a, T: ?Sized + 'a> { _watch: Watch<'a>, _hold: Hold<'a>, value: &'a mut T }
pub struct RwLockReadGuard<'a, T: ?Sized + 'a> { _hold: Hold<'a>, value: &'a T }
pub struct RwLockWriteGuard<'a, T: ?Sized + 'a> { _watch: Watch<'a>, _hold: Hold<'a>, value: &'a mut T }

impl<T: ?Sized> !Send for MutexGuard<'_, T> {}
impl<T: ?Sized> !Send for RwLockReadGuard<'_, T> {}
impl<T: ?Sized> !Send for RwLockWriteGuard<'_, T> {}

guard!(mut MutexGuard);
guard!(RwLockReadGuard);
guard!(mut RwLockWriteGuard);

/// No other thread can release a lock, so waiting for one uses up the test's fuel.
fn wait_for<G>(attempt: TryLockResult<G>) -> LockResult<G> {
    match attempt {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(error)) => Err(error),
        Err(TryLockError::WouldBlock) => loop {},
    }
}

impl<T: ?Sized> Mutex<T> {
    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> { wait_for(self.try_lock()) }

    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        if self.writers.exist() {
            return Err(TryLockError::WouldBlock);
        }
        let guard = MutexGuard { _watch: self.poison.watch(), _hold: self.writers.add(), value: &mut *self.cell.get() };
        Ok(self.poison.check(guard)?)
    }
}

impl<T: ?Sized> RwLock<T> {
    pub fn read(&self) -> LockResult<RwLockReadGuard<'_, T>> { wait_for(self.try_read()) }
    pub fn write(&self) -> LockResult<RwLockWriteGuard<'_, T>> { wait_for(self.try_write()) }

    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<'_, T>> {
        if self.writers.exist() {
            return Err(TryLockError::WouldBlock);
        }
        Ok(self.poison.check(RwLockReadGuard { _hold: self.readers.add(), value: &*self.cell.get() })?)
    }

    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<'_, T>> {
        if self.readers.exist() || self.writers.exist() {
            return Err(TryLockError::WouldBlock);
        }
        let value = &mut *self.cell.get();
        Ok(self.poison.check(RwLockWriteGuard { _watch: self.poison.watch(), _hold: self.writers.add(), value })?)
    }
}

macro_rules! locks {
    ($($lock:ident [$($holders:ident)*] $locked:expr,)*) => {$(
        holds_one_value!($lock);

        impl<T> $lock<T> {
            pub const fn new(value: T) -> Self {
                $lock { $($holders: Holders(Cell::new(0)),)* poison: Poison(Cell::new(false)), cell: UnsafeCell::new(value) }
            }
            pub fn into_inner(self) -> LockResult<T> { self.poison.check(self.cell.into_inner()) }
        }

        impl<T: ?Sized> $lock<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> { self.poison.check(self.cell.get_mut()) }
            pub fn is_poisoned(&self) -> bool { self.poison.is_set() }
            pub fn clear_poison(&self) { self.poison.0.set(false) }
        }

        impl<T: ?Sized + fmt::Debug> fmt::Debug for $lock<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut builder = f.debug_struct(stringify!($lock));
                match self.writers.exist() {
                    false => builder.field("data", &&*self.cell.get()),
                    true => builder.field("data", &$locked),
                };
                builder.field("poisoned", &self.is_poisoned()).finish_non_exhaustive()
            }
        }
    )*};
}

locks!(Mutex [writers] "<locked>", RwLock [readers writers] format_args!("<locked>"),);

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
