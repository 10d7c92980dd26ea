//! `Mutex` and `RwLock`. A panic ends the test, so none is ever poisoned.

use crate::cell::{Ref, RefCell, RefMut};
use crate::error::Error;
use crate::fmt;

pub type LockResult<T> = Result<T, PoisonError<T>>;
pub type TryLockResult<T> = Result<T, TryLockError<T>>;

pub struct Mutex<T: ?Sized>(RefCell<T>);
pub struct RwLock<T: ?Sized>(RefCell<T>);

impl<T: ?Sized + Send> Sync for Mutex<T> {}
impl<T: ?Sized + Send + Sync> Sync for RwLock<T> {}

pub struct MutexGuard<'a, T: ?Sized + 'a> { value: RefMut<'a, T> }
pub struct RwLockReadGuard<'a, T: ?Sized + 'a> { value: Ref<'a, T> }
pub struct RwLockWriteGuard<'a, T: ?Sized + 'a> { value: RefMut<'a, T> }

impl<T: ?Sized> !Send for MutexGuard<'_, T> {}
impl<T: ?Sized> !Send for RwLockReadGuard<'_, T> {}
impl<T: ?Sized> !Send for RwLockWriteGuard<'_, T> {}

guard!(mut MutexGuard);
guard!(RwLockReadGuard);
guard!(mut RwLockWriteGuard);

/// No other thread can release a lock, so waiting for one uses up the test's fuel.
fn wait_for<G>(attempt: TryLockResult<G>) -> LockResult<G> {
    match attempt { Ok(guard) => Ok(guard), Err(_) => loop {} }
}

impl<T: ?Sized> Mutex<T> {
    pub fn lock(&self) -> LockResult<MutexGuard<'_, T>> { wait_for(self.try_lock()) }

    pub fn try_lock(&self) -> TryLockResult<MutexGuard<'_, T>> {
        match self.0.try_borrow_mut() { Ok(value) => Ok(MutexGuard { value }), Err(_) => Err(TryLockError::WouldBlock) }
    }
}

impl<T: ?Sized> RwLock<T> {
    pub fn read(&self) -> LockResult<RwLockReadGuard<'_, T>> { wait_for(self.try_read()) }
    pub fn write(&self) -> LockResult<RwLockWriteGuard<'_, T>> { wait_for(self.try_write()) }

    pub fn try_read(&self) -> TryLockResult<RwLockReadGuard<'_, T>> {
        match self.0.try_borrow() {
            Ok(value) => Ok(RwLockReadGuard { value }),
            Err(_) => Err(TryLockError::WouldBlock),
        }
    }

    pub fn try_write(&self) -> TryLockResult<RwLockWriteGuard<'_, T>> {
        match self.0.try_borrow_mut() {
            Ok(value) => Ok(RwLockWriteGuard { value }),
            Err(_) => Err(TryLockError::WouldBlock),
        }
    }
}

macro_rules! locks {
    ($($lock:ident $locked:expr,)*) => {$(
        holds_one_value!($lock);

        impl<T> $lock<T> {
            pub const fn new(value: T) -> Self { $lock(RefCell::new(value)) }
            pub fn into_inner(self) -> LockResult<T> { Ok(self.0.into_inner()) }
        }

        impl<T: ?Sized> $lock<T> {
            pub fn get_mut(&mut self) -> LockResult<&mut T> { Ok(self.0.get_mut()) }
            pub fn is_poisoned(&self) -> bool { false }
            pub fn clear_poison(&self) {}
        }

        impl<T: ?Sized + fmt::Debug> fmt::Debug for $lock<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut builder = f.debug_struct(stringify!($lock));
                match self.0.try_borrow() {
                    Ok(value) => builder.field("data", &value),
                    Err(_) => builder.field("data", &$locked),
                };
                builder.field("poisoned", &false).finish_non_exhaustive()
            }
        }
    )*};
}

locks!(Mutex "<locked>", RwLock format_args!("<locked>"),);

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
