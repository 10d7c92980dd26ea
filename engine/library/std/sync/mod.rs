//! The synchronisation types, for a program with one thread.

pub mod atomic;
mod lock;
mod once;

pub use self::arc::{Arc, Weak};
pub use self::lock::*;
pub use self::once::{Once, OnceState};

use crate::fmt;

mod arc {
    counted_pointer!(Arc, dyn crate::any::Any + Send + Sync);

    impl<T: ?Sized + Send + Sync> Send for Arc<T> {}
    impl<T: ?Sized + Send + Sync> Sync for Arc<T> {}
    impl<T: ?Sized + Send + Sync> Send for Weak<T> {}
    impl<T: ?Sized + Send + Sync> Sync for Weak<T> {}
}

once_types!(OnceLock LazyLock "OnceLock" "LazyLock");

impl<T: Send + Sync> Sync for OnceLock<T> {}
impl<T: Send + Sync, F: Send> Sync for LazyLock<T, F> {}
