//! The allocation behind a vector. It is not generic, so its code is compiled once for all element types.

use crate::collections::TryReserveError;
use crate::heap;
use crate::intrinsics::{panic, wrapping_add, wrapping_mul, wrapping_sub};

/// Methods take the size and the alignment of one element.
pub(crate) struct Buffer {
    pub(crate) address: *mut u8,
    /// Elements without a size have the capacity `usize::MAX`. That is safe, since enums use only the niche's start.
    #[at_most(0x7fff_ffff_ffff_ffff)]
    pub(crate) capacity: usize,
}

pub(crate) fn capacity_overflow() -> ! {
    panic("capacity overflow")
}

fn is_too_large(capacity: usize, size: usize) -> bool {
    // Dividing is slow, and only huge numbers need it.
    (capacity | size) >> 31 != 0 && size != 0 && capacity > 0x7fff_ffff_ffff_ffff / size
}

impl Buffer {
    pub(crate) const fn empty(size: usize, align: usize) -> Buffer {
        Buffer { address: align as *mut u8, capacity: if size == 0 { usize::MAX } else { 0 } }
    }

    pub(crate) fn zeroed(capacity: usize, size: usize, align: usize) -> Buffer {
        if is_too_large(capacity, size) {
            capacity_overflow()
        }
        Buffer { address: heap::allocate_zeroed(wrapping_mul(capacity, size), align), capacity }
    }

    /// Makes room for `additional` elements after `len`, at least doubling so that pushing is amortised.
    pub(crate) fn grow(&mut self, len: usize, additional: usize, size: usize, align: usize) {
        let needed = wrapping_add(len, additional);
        if needed < len {
            capacity_overflow()
        }
        let least: usize = if size == 1 { 8 } else if size <= 1024 { 4 } else { 1 };
        let doubled = wrapping_mul(self.capacity, 2);
        let capacity = if needed > doubled { needed } else { doubled };
        self.resize(if capacity > least { capacity } else { least }, size, align)
    }

    pub(crate) fn resize(&mut self, capacity: usize, size: usize, align: usize) {
        if size == 0 || capacity == self.capacity {
            return;
        }
        if is_too_large(capacity, size) {
            capacity_overflow()
        }
        let bytes = wrapping_mul(capacity, size);
        self.address = if self.capacity == 0 {
            heap::allocate(bytes, align)
        } else if capacity == 0 {
            self.free(size, align);
            align as *mut u8
        } else {
            heap::reallocate(self.address, wrapping_mul(self.capacity, size), align, bytes)
        };
        self.capacity = capacity;
    }

    pub(crate) fn free(&mut self, size: usize, align: usize) {
        let bytes = wrapping_mul(self.capacity, size);
        if bytes != 0 {
            heap::free(self.address, bytes, align)
        }
    }

    pub(crate) fn lacks(&self, len: usize, additional: usize) -> bool {
        additional > wrapping_sub(self.capacity, len)
    }
}

/// Refuses what no 64-bit machine could allocate.
pub(crate) fn check_reservation(len: usize, additional: usize, size: usize) -> Result<(), TryReserveError> {
    match len.checked_add(additional) {
        Some(needed) if !is_too_large(needed, size) => {
            if needed * size < heap::ADDRESS_SPACE { Ok(()) } else { Err(TryReserveError::ALLOCATION) }
        }
        _ => Err(TryReserveError::OVERFLOW),
    }
}
