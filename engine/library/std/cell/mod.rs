//! Mutation through shared references.

#[macro_use]
mod once;
mod ref_cell;

pub use self::once::{LazyCell, OnceCell};
pub use self::ref_cell::{BorrowError, BorrowMutError, Ref, RefCell, RefMut};

use crate::cmp::Ordering;
use crate::{fmt, mem};

pub struct UnsafeCell<T: ?Sized> {
    value: T,
}

impl<T: ?Sized> !Sync for UnsafeCell<T> {}
impl<T: ?Sized> !Sync for Cell<T> {}
impl<T: ?Sized> !Sync for RefCell<T> {}
impl<T> !Sync for OnceCell<T> {}
impl<T, F> !Sync for LazyCell<T, F> {}

stays_on_its_thread!(Ref<'_, T>, RefMut<'_, T>);

impl<T> UnsafeCell<T> {
    pub const fn new(value: T) -> Self { UnsafeCell { value } }
    pub const fn into_inner(self) -> T { self.value }
}

impl<T: ?Sized> UnsafeCell<T> {
    pub const fn get(&self) -> *mut T { &self.value as *const T as *mut T }
    pub const fn get_mut(&mut self) -> &mut T { &mut self.value }
    pub const fn raw_get(this: *const Self) -> *mut T { this as *const T as *mut T }
    pub const fn from_mut(value: &mut T) -> &mut Self { &mut *(value as *mut T as *mut Self) }
}

pub struct Cell<T: ?Sized> {
    value: UnsafeCell<T>,
}

holds_one_value!(UnsafeCell Cell RefCell);

impl<T> Cell<T> {
    pub const fn new(value: T) -> Self { Cell { value: UnsafeCell { value } } }
    pub fn set(&self, value: T) { self.replace(value); }
    pub const fn replace(&self, value: T) -> T { mem::replace(&mut *self.value.get(), value) }
    pub fn swap(&self, other: &Self) { mem::swap(&mut *self.value.get(), &mut *other.value.get()) }
    pub const fn into_inner(self) -> T { self.value.value }
}

impl<T: Copy> Cell<T> {
    pub const fn get(&self) -> T { self.value.value }
    pub fn update(&self, change: impl FnOnce(T) -> T) { self.set(change(self.get())) }
}

impl<T: Default> Cell<T> {
    pub fn take(&self) -> T { self.replace(T::default()) }
}

impl<T: ?Sized> Cell<T> {
    pub const fn as_ptr(&self) -> *mut T { self.value.get() }
    pub const fn get_mut(&mut self) -> &mut T { &mut self.value.value }
    pub const fn from_mut(value: &mut T) -> &Cell<T> { crate::intrinsics::transmute::<&mut T, &Cell<T>>(value) }
}

impl<T> Cell<[T]> {
    pub const fn as_slice_of_cells(&self) -> &[Cell<T>] { &*(self.value.get() as *const [Cell<T>]) }
}

impl<T, const N: usize> Cell<[T; N]> {
    pub const fn as_array_of_cells(&self) -> &[Cell<T>; N] { &*(self.value.get() as *const [Cell<T>; N]) }
}

impl<T: Copy> Clone for Cell<T> {
    fn clone(&self) -> Self { Cell::new(self.get()) }
}

impl<T: Copy + PartialEq> PartialEq for Cell<T> {
    fn eq(&self, other: &Self) -> bool { self.get() == other.get() }
}

impl<T: Copy + Eq> Eq for Cell<T> {}

impl<T: Copy + PartialOrd> PartialOrd for Cell<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { T::partial_cmp(&self.get(), &other.get()) }
}

impl<T: Copy + Ord> Ord for Cell<T> {
    fn cmp(&self, other: &Self) -> Ordering { T::cmp(&self.get(), &other.get()) }
}

impl<T: ?Sized> fmt::Debug for UnsafeCell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("UnsafeCell { .. }") }
}

impl<T: Copy + fmt::Debug> fmt::Debug for Cell<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cell").field("value", &self.get()).finish()
    }
}
