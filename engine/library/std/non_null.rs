//! The pointer that the library's containers hold.

use crate::intrinsics;

/// A pointer that is never null. Like a reference, it is covariant.
#[coerce_unsized]
#[non_null]
pub(crate) struct NonNull<T: ?Sized>(*const T);

impl<T> NonNull<T> {
    pub(crate) const fn dangling() -> Self { NonNull(intrinsics::align_of::<T>() as *const T) }
}

impl<T: ?Sized> NonNull<T> {
    pub(crate) const fn new(pointer: *mut T) -> Self { NonNull(pointer as *const T) }
    pub(crate) const fn as_ptr(self) -> *mut T { self.0 as *mut T }
}

impl<T: ?Sized> Copy for NonNull<T> {}

impl<T: ?Sized> Clone for NonNull<T> {
    fn clone(&self) -> Self { *self }
}
