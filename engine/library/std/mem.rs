//! Sizes of types, and moving values out from behind references.

use crate::fmt;
use crate::hash::{Hash, Hasher};
use crate::intrinsics;
use crate::marker::PhantomData;
use crate::ops::{Deref, DerefMut};

pub const fn size_of<T>() -> usize { intrinsics::size_of::<T>() }
pub const fn align_of<T>() -> usize { intrinsics::align_of::<T>() }
pub const fn size_of_val<T: ?Sized>(value: &T) -> usize { intrinsics::size_of_val::<T>(value) }
pub const fn align_of_val<T: ?Sized>(value: &T) -> usize { intrinsics::align_of_val::<T>(value) }
pub const fn needs_drop<T: ?Sized>() -> bool { intrinsics::needs_drop::<T>() }
pub const fn forget<T>(value: T) { intrinsics::forget(value) }
pub fn drop<T>(_value: T) {}
pub fn take<T: Default>(place: &mut T) -> T { replace(place, T::default()) }

pub const fn replace<T>(place: &mut T, value: T) -> T {
    let old = intrinsics::read::<T>(place);
    intrinsics::write::<T>(place, value);
    old
}

pub const fn swap<T>(left: &mut T, right: &mut T) {
    let held = intrinsics::read::<T>(left);
    intrinsics::write::<T>(left, intrinsics::read::<T>(right));
    intrinsics::write::<T>(right, held);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ManuallyDrop<T> {
    pub(crate) value: T,
}

impl<T> ManuallyDrop<T> {
    pub const fn new(value: T) -> Self { ManuallyDrop { value } }
    pub const fn into_inner(slot: Self) -> T { intrinsics::read::<T>(&slot.value) }
}

impl<T> Deref for ManuallyDrop<T> {
    type Target = T;
    fn deref(&self) -> &T { &self.value }
}

impl<T> DerefMut for ManuallyDrop<T> {
    fn deref_mut(&mut self) -> &mut T { &mut self.value }
}

pub struct Discriminant<T>(isize, PhantomData<fn() -> T>);

pub const fn discriminant<T>(value: &T) -> Discriminant<T> {
    Discriminant(intrinsics::discriminant(value), PhantomData)
}

impl<T> Copy for Discriminant<T> {}
impl<T> Eq for Discriminant<T> {}

impl<T> Clone for Discriminant<T> {
    fn clone(&self) -> Self { *self }
}

impl<T> PartialEq for Discriminant<T> {
    fn eq(&self, other: &Self) -> bool { self.0 == other.0 }
}

impl<T> Hash for Discriminant<T> {
    fn hash<H: Hasher>(&self, state: &mut H) { state.write_isize(self.0) }
}

impl<T> fmt::Debug for Discriminant<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { crate::rt::debug_tuple(f, "Discriminant", &[&self.0]) }
}
