//! `Mutex` and `RwLock`.

use super::poison::{LockResult, Poison, TryLockError, TryLockResult, Watch};
use crate::cell::{Cell, UnsafeCell};
use crate::fmt;
use crate::thread::turns;
use crate::thread::waiting::Queue;

pub struct Mutex<T: ?Sized> { _align: [u32; 0], state: Exclusive, cell: UnsafeCell<T> }
pub struct RwLock<T: ?Sized> { holders: Holders, poison: Poison, cell: UnsafeCell<T> }

pub struct MutexGuard<'a, T: ?Sized + 'a> { _watch: Watch<'a>, pub(super) hold: Hold<'a>, value: &'a mut T }
pub struct RwLockReadGuard<'a, T: ?Sized + 'a> { _share: Share<'a>, value: &'a T }
pub struct RwLockWriteGuard<'a, T: ?Sized + 'a> { _watch: Watch<'a>, share: Share<'a>, value: &'a mut T }

impl<T: ?Sized + Send> Sync for Mutex<T> {}
impl<T: ?Sized + Send + Sync> Sync for RwLock<T> {}
impl<T: ?Sized> !Send for MutexGuard<'_, T> {}
impl<T: ?Sized> !Send for RwLockReadGuard<'_, T> {}
impl<T: ?Sized> !Send for RwLockWriteGuard<'_, T> {}

guard!(mut MutexGuard);
guard!(RwLockReadGuard);
guard!(mut RwLockWriteGuard);

/// A mutex without its value.
pub(super) struct Exclusive {
    waiting: Queue,
    is_locked: Cell<bool>,
    pub(super) poison: Poison,
}

impl Exclusive {
    pub(super) fn acquire(&self) {
        turns::synchronise();
        while self.is_locked.replace(true) {
            self.waiting.wait("to lock a `Mutex`")
        }
    }

    pub(super) fn release(&self) {
        self.is_locked.set(false);
        if !self.waiting.is_empty() {
            self.waiting.wake_one();
            turns::cut_short()
        }
    }
}

/// Releases a mutex when it is dropped.
pub(super) struct Hold<'a>(pub(super) &'a Exclusive);

impl Drop for Hold<'_> {
    fn drop(&mut self) { self.0.release() }
}

impl<T> Mutex<T> {
    pub const fn new(t: T) -> Self {
        let state = Exclusive { waiting: Queue::new(), is_locked: Cell::new(false), poison: Poison::new() };
        Mutex { _align: [], state, cell: UnsafeCell::new(t) }
    }
}

impl<T: ?Sized> Mutex<T> {
    fn is_being_written(&self) -> bool { self.state.is_locked.get() }

    fn guard(&self) -> LockResult<MutexGuard<'_, T>> {
        let poison = &self.state.poison;
        poison.check(MutexGuard { _watch: poison.watch(), hold: Hold(&self.state), value: &mut *self.cell.get() })
    }

    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> {
        self.state.acquire();
        self.guard()
    }

    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        turns::synchronise();
        if self.state.is_locked.replace(true) { Err(TryLockError::WouldBlock) } else { Ok(self.guard()?) }
    }
}

struct Holders {
    /// That of the readers, or `WRITER`.
    count: Cell<u32>,
    waiting: Queue,
}

const WRITER: u32 = u32::MAX;

impl Holders {
    /// As on Linux, no reader overtakes a writer that waits.
    fn admit_reader(&self) -> bool { self.count.get() != WRITER && self.waiting.is_empty() }

    fn leave(&self, count: u32) {
        self.count.set(count);
        if !self.waiting.is_empty() {
            self.waiting.wake_all();
            turns::cut_short()
        }
    }
}

/// One guard's share in an `RwLock`, which ends when this is dropped.
struct Share<'a>(&'a Holders);

impl Drop for Share<'_> {
    fn drop(&mut self) {
        match self.0.count.get() {
            1 | WRITER => self.0.leave(0),
            readers => self.0.count.set(readers - 1),
        }
    }
}

impl<T> RwLock<T> {
    pub const fn new(t: T) -> Self {
        let holders = Holders { count: Cell::new(0), waiting: Queue::new() };
        RwLock { holders, poison: Poison::new(), cell: UnsafeCell::new(t) }
    }
}

impl<T: ?Sized> RwLock<T> {
    fn is_being_written(&self) -> bool { self.holders.count.get() == WRITER }

    fn reader(&self) -> LockResult<RwLockReadGuard<'_, T>> {
        self.holders.count.set(self.holders.count.get() + 1);
        self.poison.check(RwLockReadGuard { _share: Share(&self.holders), value: &*self.cell.get() })
    }

    fn writer(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        self.holders.count.set(WRITER);
        let value = &mut *self.cell.get();
        self.poison.check(RwLockWriteGuard { _watch: self.poison.watch(), share: Share(&self.holders), value })
    }

    pub fn read(&self) -> LockResult<RwLockReadGuard<'_, T>> {
        turns::synchronise();
        let mut may_read = self.holders.admit_reader();
        while !may_read {
            self.holders.waiting.wait("to read an `RwLock`");
            may_read = !self.is_being_written();
        }
        self.reader()
    }

    pub fn write(&self) -> LockResult<RwLockWriteGuard<'_, T>> {
        turns::synchronise();
        while self.holders.count.get() != 0 {
            self.holders.waiting.wait("to write to an `RwLock`")
        }
        self.writer()
    }

    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<'_, T>> {
        turns::synchronise();
        if self.holders.admit_reader() { Ok(self.reader()?) } else { Err(TryLockError::WouldBlock) }
    }

    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<'_, T>> {
        turns::synchronise();
        if self.holders.count.get() == 0 { Ok(self.writer()?) } else { Err(TryLockError::WouldBlock) }
    }
}

impl<'a, T: ?Sized> RwLockWriteGuard<'a, T> {
    pub fn downgrade(s: Self) -> RwLockReadGuard<'a, T> {
        let RwLockWriteGuard { _watch, share, value } = s;
        share.0.leave(1);
        RwLockReadGuard { _share: share, value }
    }
}

macro_rules! locks {
    ($($lock:ident [$($poison:tt)*] $locked:expr,)*) => {$(
        holds_one_value!($lock);

        impl<T> $lock<T> {
            pub fn into_inner(self) -> LockResult<T> { self.$($poison)*.check(self.cell.into_inner()) }
        }

        impl<T: ?Sized> $lock<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> { self.$($poison)*.check(self.cell.get_mut()) }
            pub fn clear_poison(&self) { self.$($poison)*.clear() }

            pub fn is_poisoned(&self) -> bool {
                turns::synchronise();
                self.$($poison)*.is_set()
            }
        }

        impl<T: ?Sized + fmt::Debug> fmt::Debug for $lock<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut builder = f.debug_struct(stringify!($lock));
                if self.is_being_written() {
                    builder.field("data", &$locked);
                } else {
                    turns::uninterrupted(|| builder.field("data", &&*self.cell.get()));
                }
                builder.field("poisoned", &self.is_poisoned()).finish_non_exhaustive()
            }
        }
    )*};
}

locks!(Mutex [state.poison] "<locked>", RwLock [poison] format_args!("<locked>"),);
