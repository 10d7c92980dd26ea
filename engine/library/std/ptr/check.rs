//! Ends the test if unsafe code is about to touch what is not memory.
//!
//! No check is made in a program without unsafe code of its own, where only the library calls these.

use super::address;
use crate::intrinsics::{self, is_accessible, uses_unsafe, wrapping_mul, wrapping_sub};

/// One value, which need not be aligned.
pub(crate) const fn value<T>(pointer: *const T) {
    if uses_unsafe() && size_of::<T>() != 0 && !is_accessible(pointer as usize, size_of::<T>()) {
        refuse(pointer as usize, 1)
    }
}

/// So many aligned values in a row.
pub(crate) const fn values<T>(first: *const T, count: usize) {
    if uses_unsafe() {
        range(first as usize, count, size_of::<T>(), align_of::<T>())
    }
}

/// What a reference or a box is about to point to. That is never null, even if it takes no room.
pub(crate) const fn pointee<T: ?Sized>(pointer: *const T) {
    if uses_unsafe() {
        let size = intrinsics::size_of_val(pointer);
        if address(pointer) == 0 || size != 0 && !is_accessible(address(pointer), size) {
            refuse(address(pointer), 1)
        }
    }
}

const fn range(start: usize, count: usize, size: usize, align: usize) {
    let is_aligned = start & wrapping_sub(align, 1) == 0;
    let is_empty = count == 0 || size == 0;
    if !(is_aligned && (is_empty || count >> 32 == 0 && is_accessible(start, wrapping_mul(count, size)))) {
        refuse(start, align)
    }
}

pub(crate) const fn are_apart<T>(left: *const T, right: *const T, count: usize) -> bool {
    let (left, right) = (left as usize, right as usize);
    let distance = if left < right { wrapping_sub(right, left) } else { wrapping_sub(left, right) };
    distance >= wrapping_mul(count, size_of::<T>())
}

/// The compiler calls this too, when the check of a dereference has failed.
pub(crate) fn refuse(address: usize, align: usize) -> ! {
    intrinsics::invalid_access(if address == 0 {
        "null pointer dereference"
    } else if address & wrapping_sub(align, 1) != 0 {
        "misaligned pointer dereference"
    } else {
        "the pointer leads outside the test's memory"
    })
}
