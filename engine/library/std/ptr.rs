//! Addresses, and comparing them.

use crate::cmp::Ordering;
use crate::hash::{Hash, Hasher};
use crate::intrinsics;

pub(crate) fn address<T: ?Sized>(pointer: *const T) -> usize { pointer as *const u8 as usize }

/// The pointer with another address, and the same length or vtable.
pub(crate) fn with_address<T: ?Sized>(mut pointer: *const T, address: *mut u8) -> *const T {
    *(&mut pointer as *mut *const T as *mut *mut u8) = address;
    pointer
}

pub const fn null<T>() -> *const T { 0 as *const T }
pub const fn null_mut<T>() -> *mut T { 0 as *mut T }
pub const fn from_ref<T: ?Sized>(value: &T) -> *const T { value }
pub const fn from_mut<T: ?Sized>(value: &mut T) -> *mut T { value }
pub fn addr_eq<T: ?Sized, U: ?Sized>(left: *const T, right: *const U) -> bool { address(left) == address(right) }

pub fn eq<T: ?Sized>(left: *const T, right: *const T) -> bool {
    addr_eq(left, right) && intrinsics::size_of_val(left) == intrinsics::size_of_val(right)
}

macro_rules! compared_by_address {
    ($($type:ty),*) => {$(
        impl<T: ?Sized> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool { eq::<T>(*self, *other) }
        }

        impl<T: ?Sized> Eq for $type {}

        impl<T> Default for $type {
            fn default() -> Self { 0 as Self }
        }

        impl<T: ?Sized> PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
        }

        impl<T: ?Sized> Ord for $type {
            fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&address::<T>(*self), &address::<T>(*other)) }
        }

        impl<T: ?Sized> Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) { state.write_usize(address::<T>(*self)) }
        }
    )*};
}

compared_by_address!(*const T, *mut T);
