//! Comparing and hashing raw pointers.

use super::address;
use crate::cmp::Ordering;
use crate::function_pointer;
use crate::hash::{Hash, Hasher};
use crate::marker::FnPtr;

pub fn eq<T: ?Sized>(left: *const T, right: *const T) -> bool { words(left) == words(right) }
pub fn addr_eq<T: ?Sized, U: ?Sized>(left: *const T, right: *const U) -> bool { address(left) == address(right) }
pub fn fn_addr_eq<T: FnPtr, U: FnPtr>(left: T, right: U) -> bool { function_pointer::address(&left) == function_pointer::address(&right) }

pub fn hash<T: ?Sized, S: Hasher>(pointer: *const T, state: &mut S) {
    let (address, metadata) = words(pointer);
    state.write_usize(address);
    if size_of::<*const T>() > size_of::<usize>() {
        state.write_usize(metadata);
    }
}

/// The address, and the length or vtable. A thin pointer has zero for those.
fn words<T: ?Sized>(pointer: *const T) -> (usize, usize) { (address(pointer), crate::intrinsics::metadata(pointer)) }

macro_rules! raw_pointers {
    ($($type:ty),*) => {$(
        impl<T: ?Sized> PartialEq for $type {
            fn eq(&self, other: &Self) -> bool { eq::<T>(*self, *other) }
        }

        impl<T: ?Sized> Eq for $type {}

        impl<T: ?Sized> PartialOrd for $type {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
        }

        impl<T: ?Sized> Ord for $type {
            fn cmp(&self, other: &Self) -> Ordering { Ord::cmp(&words::<T>(*self), &words::<T>(*other)) }
        }

        impl<T: ?Sized> Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) { hash::<T, H>(*self, state) }
        }
    )*};
}

raw_pointers!(*const T, *mut T);
