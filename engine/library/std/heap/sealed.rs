//! Blocks with a header, by which freeing can tell a live block from anything else.
//!
//! The seal depends on the block's address and the rest of its header. So it is broken by a second `free`, by a pointer
//! that never was a block, and by a write past the end of the block before.

use super::{ADDRESS_SPACE, classes};
use crate::intrinsics::{self, invalid_access, offset, wrapping_add, wrapping_sub};
use crate::unspecified::GOLDEN_RATIO;

/// It lies just before the block.
#[repr(C)]
struct Header {
    size: u32,
    /// How far the block is from the start of what `classes` gave.
    margin: u32,
    seal: u64,
}

const HEADER: usize = 16;

fn header<'a>(block: *mut u8) -> &'a mut Header { &mut *offset(block as *const Header, !0) }

fn seal(block: *mut u8) -> u64 { GOLDEN_RATIO ^ block as u64 ^ *(header(block) as *const Header as *const u64) }

fn sealed(start: *mut u8, margin: usize, size: usize) -> *mut u8 {
    let block = offset::<u8>(start, margin);
    (header(block).size, header(block).margin) = (size as u32, margin as u32);
    header(block).seal = seal(block);
    block
}

pub(crate) fn is_live(block: *mut u8) -> bool {
    intrinsics::is_accessible(wrapping_sub(block as usize, HEADER), HEADER) && header(block).seal == seal(block)
}

/// For C, which does not say how large a block is when it frees it. Anything but a live block has no size.
pub(crate) fn size_of(block: *mut u8) -> usize { if is_live(block) { header(block).size as usize } else { 0 } }

/// Breaks the seal, and returns the start and the margin.
fn unsealed(block: *mut u8, size: usize) -> (*mut u8, usize) {
    if !is_live(block) {
        invalid_access("a block is freed that is not allocated, or the bytes before it were overwritten")
    }
    if header(block).size as usize != size {
        invalid_access("a block is freed with another size than it was allocated with")
    }
    header(block).seal = 0;
    let margin = header(block).margin as usize;
    (offset::<u8>(block, wrapping_sub(0, margin)), margin)
}

fn margin_for(align: usize) -> usize { if align > HEADER { align } else { HEADER } }

pub(crate) fn allocate(size: usize, align: usize) -> *mut u8 {
    let margin = margin_for(align);
    if (size | align) >= ADDRESS_SPACE { 0 as *mut u8 } else { sealed(classes::allocate(margin + size, align), margin, size) }
}

pub(crate) fn allocate_zeroed(size: usize, align: usize) -> *mut u8 {
    let margin = margin_for(align);
    if (size | align) >= ADDRESS_SPACE { 0 as *mut u8 } else { sealed(classes::allocate_zeroed(margin + size, align), margin, size) }
}

pub(crate) fn reallocate(block: *mut u8, size: usize, new_size: usize) -> *mut u8 {
    if new_size >= ADDRESS_SPACE {
        return 0 as *mut u8;
    }
    let (start, margin) = unsealed(block, size);
    sealed(classes::reallocate(start, margin + size, margin, margin + new_size), margin, new_size)
}

pub(crate) fn free(block: *mut u8, size: usize) {
    let (start, margin) = unsealed(block, size);
    // Linux's allocator keeps its links in these bytes, so what reads them after the `free` fails there too.
    if size != 0 {
        *(block as *mut [u64; 2]) = [GOLDEN_RATIO; 2];
    }
    classes::free(start, wrapping_add(margin, size), margin)
}
