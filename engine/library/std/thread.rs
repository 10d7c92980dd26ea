//! The keys of `thread_local!`, and whether a panic is under way. There are no threads.

use crate::cell::{Cell, OnceCell, RefCell};

pub struct LocalKey<T: 'static> {
    value: OnceCell<T>,
    make: fn() -> T,
}

impl<T> Sync for LocalKey<T> {}

#[internal] pub const fn local_key<T>(make: fn() -> T) -> LocalKey<T> { LocalKey { value: OnceCell::new(), make } }

impl<T: 'static> LocalKey<T> {
    fn value(&self) -> &T { self.value.get_or_init(self.make) }
    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, action: F) -> R { action(self.value()) }
}

impl<T: 'static> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T where T: Copy { self.value().get() }
    pub fn take(&'static self) -> T where T: Default { self.value().take() }
    pub fn replace(&'static self, value: T) -> T { self.value().replace(value) }

    pub fn set(&'static self, value: T) {
        if let Err(cell) = self.value.set(Cell::new(value)) { self.value().set(cell.into_inner()) }
    }
}

impl<T: 'static> LocalKey<RefCell<T>> {
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, action: F) -> R { action(&*self.value().borrow()) }

    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, action: F) -> R {
        action(&mut *self.value().borrow_mut())
    }

    pub fn take(&'static self) -> T where T: Default { self.value().take() }
    pub fn replace(&'static self, value: T) -> T { self.value().replace(value) }

    pub fn set(&'static self, value: T) {
        if let Err(cell) = self.value.set(RefCell::new(value)) { *self.value().borrow_mut() = cell.into_inner() }
    }
}

pub type Result<T> = crate::result::Result<T, Box<dyn crate::any::Any + Send + 'static>>;

pub fn panicking() -> bool { crate::intrinsics::unwinds() && crate::unwinding::is_panicking() }
