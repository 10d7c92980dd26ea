//! The allocator proper. Sizes are rounded up to a class, and each class keeps a list of freed blocks.
//!
//! Up to 512 bytes the classes are 16 bytes apart. Above that there are four for each doubling.
//!
//! Memory that is reserved and never touched costs nothing, here as under rustc. Nobody sees what is touched, so a block
//! that is four times as large as all before it together is taken to be reserved, and only the others to be in use.

use crate::debug_time;
use crate::intrinsics::{self, wrapping_add, wrapping_shl, wrapping_shr, wrapping_sub};

const ALIGN: usize = 16;
const SMALL: usize = 512;
/// From this size on, zeroed memory is worth leaving untouched.
const LARGE: usize = 1 << 16;
/// The place of two counts of bytes, after the free lists and the count of `debug_time`.
const TOTALS: usize = 126;
/// Ends a test whose data grows for ever, before it takes all that the machine has.
const MOST_IN_USE: usize = 1536 << 20;

/// The free list for a non-zero size, and the size of the blocks in it.
fn class_of(size: usize) -> (*mut usize, usize) {
    if size >> 32 != 0 {
        intrinsics::out_of_memory()
    }
    let last = wrapping_sub(size, 1);
    let step = if last < SMALL { 4 } else { wrapping_sub(61, intrinsics::leading_zeros(last)) };
    let steps = wrapping_shr(last, step);
    let class = if last < SMALL { steps } else { wrapping_add(wrapping_shl(step as usize, 2), steps) };
    (intrinsics::offset::<usize>(intrinsics::allocator_state(), class), wrapping_shl(wrapping_add(steps, 1), step))
}

/// Memory that was never used, and so holds zeros.
fn fresh(size: usize) -> *mut u8 {
    let [all, in_use] = &mut *(intrinsics::offset::<usize>(intrinsics::allocator_state(), TOTALS) as *mut [usize; 2]);
    if size < wrapping_shl(*all, 2) {
        *in_use = wrapping_add(*in_use, size);
        if *in_use > MOST_IN_USE {
            intrinsics::out_of_memory()
        }
    }
    *all = wrapping_add(*all, size);
    intrinsics::grow_heap(size)
}

pub(crate) fn allocate(size: usize, align: usize) -> *mut u8 {
    if size == 0 {
        return align as *mut u8;
    }
    debug_time::spend(debug_time::ALLOCATION);
    let (list, block_size) = class_of(size);
    if align > ALIGN {
        let start = fresh(block_size + align) as usize;
        return ((start + align - 1) & !(align - 1)) as *mut u8;
    }
    let block = *list;
    if block == 0 {
        return fresh(block_size);
    }
    *list = *(block as *mut usize);
    block as *mut u8
}

pub(crate) fn allocate_zeroed(size: usize, align: usize) -> *mut u8 {
    if size >= LARGE && align <= ALIGN {
        let (list, block_size) = class_of(size);
        if *list == 0 {
            return fresh(block_size);
        }
    }
    let block = allocate(size, align);
    intrinsics::fill_bytes(block, 0, size);
    block
}

pub(crate) fn free(block: *mut u8, size: usize, _align: usize) {
    if size != 0 {
        let list = class_of(size).0;
        *(block as *mut usize) = *list;
        *list = block as usize;
    }
}

pub(crate) fn reallocate(block: *mut u8, old_size: usize, align: usize, new_size: usize) -> *mut u8 {
    if old_size != 0 && new_size != 0 && class_of(old_size).1 == class_of(new_size).1 {
        return block;
    }
    let moved = allocate(new_size, align);
    intrinsics::copy::<u8>(block, moved, if old_size < new_size { old_size } else { new_size });
    free(block, old_size, align);
    moved
}
