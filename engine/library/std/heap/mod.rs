//! Where the library's containers get their memory.
//!
//! Safe code goes straight to `classes`. Unsafe code can free what it should not, or bring an allocator of its own, so a
//! program that has any goes through `std::alloc`.

mod classes;
pub(crate) mod sealed;

use crate::alloc::{self, Layout};
use crate::intrinsics::{self, uses_unsafe};

/// No 64-bit machine could allocate this much. Anything less is tried, and may end the test.
pub(crate) const ADDRESS_SPACE: usize = 1 << 47;

pub(crate) fn allocate(size: usize, align: usize) -> *mut u8 {
    if uses_unsafe() {
        return if size == 0 { align as *mut u8 } else { granted(alloc::alloc(Layout { size, align })) };
    }
    classes::allocate(size, align)
}

pub(crate) fn allocate_zeroed(size: usize, align: usize) -> *mut u8 {
    if uses_unsafe() {
        return if size == 0 { align as *mut u8 } else { granted(alloc::alloc_zeroed(Layout { size, align })) };
    }
    classes::allocate_zeroed(size, align)
}

/// Neither size is zero.
pub(crate) fn reallocate(block: *mut u8, size: usize, align: usize, new_size: usize) -> *mut u8 {
    if uses_unsafe() {
        return granted(alloc::realloc(block, Layout { size, align }, new_size));
    }
    classes::reallocate(block, size, align, new_size)
}

pub(crate) fn free(block: *mut u8, size: usize, align: usize) {
    if uses_unsafe() {
        return if size != 0 { alloc::dealloc(block, Layout { size, align }) };
    }
    classes::free(block, size, align)
}

fn granted(block: *mut u8) -> *mut u8 { if block.is_null() { intrinsics::out_of_memory() } else { block } }
