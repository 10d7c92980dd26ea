//! Raw pointers: making them, and reading and writing through them.

pub(crate) mod check;
mod compare;
mod methods;
mod non_null;

pub use self::compare::{addr_eq, eq, fn_addr_eq, hash};
pub use self::non_null::NonNull;
pub use crate::{__addr_of as addr_of, __addr_of_mut as addr_of_mut};

use crate::intrinsics::{self, wrapping_mul};

#[macro_export]
macro_rules! __addr_of {
    ($place:expr) => { &raw const $place };
}

#[macro_export]
macro_rules! __addr_of_mut {
    ($place:expr) => { &raw mut $place };
}

pub(crate) const fn address<T: ?Sized>(pointer: *const T) -> usize { pointer as *const u8 as usize }

/// The pointer with another address, and the same length or vtable.
pub(crate) const fn with_address<T: ?Sized>(mut pointer: *const T, address: *mut u8) -> *const T {
    *(&mut pointer as *mut *const T as *mut *mut u8) = address;
    pointer
}

pub const fn null<T>() -> *const T { 0 as *const T }
pub const fn null_mut<T>() -> *mut T { 0 as *mut T }
pub const fn dangling<T>() -> *const T { align_of::<T>() as *const T }
pub const fn dangling_mut<T>() -> *mut T { align_of::<T>() as *mut T }
pub const fn without_provenance<T>(address: usize) -> *const T { address as *const T }
pub const fn without_provenance_mut<T>(address: usize) -> *mut T { address as *mut T }
pub const fn with_exposed_provenance<T>(address: usize) -> *const T { address as *const T }
pub const fn with_exposed_provenance_mut<T>(address: usize) -> *mut T { address as *mut T }
pub const fn from_ref<T: ?Sized>(value: &T) -> *const T { value }
pub const fn from_mut<T: ?Sized>(value: &mut T) -> *mut T { value }
pub const fn slice_from_raw_parts<T>(first: *const T, len: usize) -> *const [T] { intrinsics::slice_from_parts(first, len) }
pub const fn slice_from_raw_parts_mut<T>(first: *mut T, len: usize) -> *mut [T] { intrinsics::slice_from_parts(first, len) }

// Rust's debug build does not check the alignment for `read` and `write`, so a test may rely on that.
pub const unsafe fn read<T>(source: *const T) -> T { read_unaligned(source) }
pub const unsafe fn write<T>(target: *mut T, value: T) { write_unaligned(target, value) }

pub const unsafe fn read_unaligned<T>(source: *const T) -> T {
    check::value(source);
    intrinsics::read(source)
}

pub const unsafe fn write_unaligned<T>(target: *mut T, value: T) {
    check::value(target);
    intrinsics::write(target, value)
}

pub unsafe fn read_volatile<T>(source: *const T) -> T {
    crate::thread::turns::synchronise();
    check::values(source, 1);
    intrinsics::read(source)
}

pub unsafe fn write_volatile<T>(target: *mut T, value: T) {
    check::values(target, 1);
    intrinsics::write(target, value)
}

pub const unsafe fn replace<T>(target: *mut T, value: T) -> T {
    check::values(target, 1);
    crate::mem::replace(&mut *target, value)
}

pub const unsafe fn swap<T>(left: *mut T, right: *mut T) {
    let held = read(left);
    copy(right, left, 1);
    intrinsics::write(right, held)
}

pub const unsafe fn swap_nonoverlapping<T>(left: *mut T, right: *mut T, count: usize) {
    check::values(left, count);
    check::values(right, count);
    require!(check::are_apart(left, right, count), "the ranges given to `ptr::swap_nonoverlapping` overlap");
    let mut index = 0;
    while index < count && size_of::<T>() != 0 {
        crate::mem::swap(&mut *intrinsics::offset(left, index), &mut *intrinsics::offset(right, index));
        index += 1;
    }
}

pub const unsafe fn copy<T>(source: *const T, target: *mut T, count: usize) {
    check::values(source, count);
    check::values(target, count);
    intrinsics::copy(source, target, count)
}

pub const unsafe fn copy_nonoverlapping<T>(source: *const T, target: *mut T, count: usize) {
    require!(check::are_apart(source, target, count), "the ranges given to `ptr::copy_nonoverlapping` overlap");
    copy(source, target, count)
}

pub const unsafe fn write_bytes<T>(target: *mut T, byte: u8, count: usize) {
    check::values(target, count);
    intrinsics::fill_bytes(target as *mut u8, byte, wrapping_mul(count, size_of::<T>()))
}

pub unsafe fn drop_in_place<T: ?Sized>(value: *mut T) {
    if intrinsics::needs_drop::<T>() {
        check::pointee(value);
        intrinsics::drop_in_place(value)
    }
}
