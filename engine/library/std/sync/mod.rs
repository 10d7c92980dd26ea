//! The synchronisation types, for a program with one thread.

pub mod atomic;
mod lock;

pub use self::arc::{Arc, Weak};
pub use self::lock::*;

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

pub struct Once(OnceLock<()>);

impl Once {
    pub const fn new() -> Once { Once(OnceLock::new()) }
    pub fn call_once<F: FnOnce()>(&self, action: F) { self.0.get_or_init(action); }
    pub fn is_completed(&self) -> bool { self.0.get().is_some() }
}

impl fmt::Debug for Once {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Once { .. }") }
}
