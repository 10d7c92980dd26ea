//! The C functions that allocate.

use super::process::PAGE_BYTES;
use super::{buffer, or_null};
use crate::heap::sealed;
use crate::intrinsics;
use crate::machine::errno::{EINVAL, ENOMEM};
use crate::machine::transfer;

const ALIGN: usize = 16;

fn allocated(block: *mut u8) -> *mut u8 { or_null(if block.is_null() { Err(ENOMEM) } else { Ok(block) }) }

#[unsafe(no_mangle)]
pub(super) extern "C" fn malloc(size: usize) -> *mut u8 { aligned_alloc(ALIGN, size) }

#[unsafe(no_mangle)]
extern "C" fn aligned_alloc(align: usize, size: usize) -> *mut u8 {
    if align.is_power_of_two() { allocated(sealed::allocate(size, align.max(ALIGN))) } else { or_null(Err(EINVAL)) }
}

#[unsafe(no_mangle)]
extern "C" fn calloc(count: usize, size: usize) -> *mut u8 { allocated(sealed::allocate_zeroed(count.saturating_mul(size), ALIGN)) }

#[unsafe(no_mangle)]
extern "C" fn posix_memalign(block: *mut *mut u8, align: usize, size: usize) -> i32 {
    if align < 8 || !align.is_power_of_two() {
        return EINVAL.0;
    }
    block.write(aligned_alloc(align, size));
    if block.read().is_null() { ENOMEM.0 } else { 0 }
}

#[unsafe(no_mangle)]
extern "C" fn realloc(block: *mut u8, size: usize) -> *mut u8 {
    if block.is_null() {
        malloc(size)
    } else if size == 0 {
        free(block);
        crate::ptr::null_mut()
    } else {
        allocated(sealed::reallocate(block, sealed::size_of(block), size))
    }
}

#[unsafe(no_mangle)]
extern "C" fn free(block: *mut u8) {
    if !block.is_null() {
        sealed::free(block, sealed::size_of(block))
    }
}

c_functions! {
    // A file's mapping is a copy of what the file holds at that moment.
    "mmap" "mmap64" fn mmap(_hint: usize, len: usize, protection: i32, flags: i32, fd: i32, offset: u64) {
        const WRITABLE: i32 = 2;
        const SHARED: i32 = 1;
        const FIXED: i32 = 0x10;
        const ANONYMOUS: i32 = 0x20;
        refuse!(EINVAL if len == 0 || offset % PAGE_BYTES as u64 != 0);
        if flags & FIXED != 0 || flags & (SHARED | ANONYMOUS) == SHARED && protection & WRITABLE != 0 {
            intrinsics::unsupported("it maps memory at a fixed address, or to write to a file, which the sandbox cannot do")
        }
        let block = sealed::allocate_zeroed(len.checked_next_multiple_of(PAGE_BYTES).ok_or(ENOMEM)?, PAGE_BYTES);
        refuse!(ENOMEM if block.is_null());
        if flags & ANONYMOUS == 0 {
            transfer::read(fd, buffer(block, len)?, Some(offset))?;
        }
        Ok(block as usize)
    }

    "madvise" fn madvise(_start: usize, _len: usize, advice: u32) {
        // These only say in which order the memory will be read.
        if advice <= 3 { Ok(()) } else { super::unknown("the `madvise` advice", advice as usize) }
    }

    // A part of a mapping cannot be given back, so it stays.
    "munmap" fn munmap(start: *mut u8, len: usize) {
        refuse!(EINVAL if len == 0 || start as usize % PAGE_BYTES != 0);
        if sealed::is_live(start) && sealed::size_of(start) == len.next_multiple_of(PAGE_BYTES) {
            free(start);
        }
        Ok(())
    }
}
