//! The synchronisation types. Threads take turns, so these only have to make a thread wait.

pub mod atomic;
mod condvar;
mod lock;
pub mod mpsc;
mod once;
mod poison;

pub use self::arc::{Arc, Weak};
pub use self::condvar::{Barrier, BarrierWaitResult, Condvar, WaitTimeoutResult};
pub use self::lock::{Mutex, MutexGuard, RwLock, RwLockReadGuard, RwLockWriteGuard};
pub use self::once::{LazyLock, ONCE_INIT, Once, OnceLock, OnceState};
pub use self::poison::{LockResult, PoisonError, TryLockError, TryLockResult};

mod arc {
    use crate::thread::turns::synchronise as before_reading;

    counted_pointer!(Arc, dyn crate::any::Any + Send + Sync);

    impl<T: ?Sized + Send + Sync> Send for Arc<T> {}
    impl<T: ?Sized + Send + Sync> Sync for Arc<T> {}
    impl<T: ?Sized + Send + Sync> Send for Weak<T> {}
    impl<T: ?Sized + Send + Sync> Sync for Weak<T> {}
}
