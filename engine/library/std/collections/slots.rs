//! The store of a hash map: open addressing with linear probing (Knuth, volume 3, section 6.4).
//!
//! Each slot has a tag, which is zero or part of its key's hash. Tags alone say where entries belong, so
//! growing and removing never hash a key again.

use super::table::{Shape, Store};
use crate::{debug_time, heap};
use crate::intrinsics::{
    copy, fill_bytes, offset, panic, wrapping_add, wrapping_mul, wrapping_shr, wrapping_sub,
};

const TAG_SIZE: usize = 4;

#[derive(Clone, Copy)]
#[non_null]
struct Arrays {
    tags: *mut u32,
    entries: *mut u8,
    count: usize,
    shape: Shape,
}

impl Arrays {
    fn allocate(count: usize, shape: Shape) -> Arrays {
        if count == 0 {
            return Slots::new(shape).arrays;
        }
        let tags = heap::allocate_zeroed(count * TAG_SIZE, TAG_SIZE);
        Arrays { tags: tags as *mut u32, entries: heap::allocate(count * shape.size(), shape.align()), count, shape }
    }
    fn tag(&self, index: usize) -> &mut u32 {
        &mut *offset(self.tags, index)
    }
    fn entry(&self, index: usize) -> *mut u8 {
        offset(self.entries, wrapping_mul(index, self.shape.size()))
    }
    fn after(&self, index: usize) -> usize {
        let next = wrapping_add(index, 1);
        if next == self.count { 0 } else { next }
    }
    /// Where probing starts. Each table size scatters differently, since copying one table into a smaller one
    /// in order would otherwise pile up entries and take quadratic time.
    fn home(&self, tag: u32) -> usize {
        let scatter = wrapping_mul(0x9E37_79B9_7F4A_7C15usize, self.count | 1);
        wrapping_shr(wrapping_mul(wrapping_shr(wrapping_mul(tag as usize, scatter), 32), self.count), 32)
    }
    fn claim(&self, tag: u32) -> *mut u8 {
        let mut index = self.home(tag);
        while *self.tag(index) != 0 {
            index = self.after(index);
        }
        *self.tag(index) = tag;
        self.entry(index)
    }
}

pub(crate) struct Slots {
    arrays: Arrays,
    pub(crate) len: usize,
}

pub(crate) fn tag_of(hash: u64) -> u32 {
    let tag = (hash ^ wrapping_shr(hash, 32)) as u32;
    if tag == 0 { 1 } else { tag }
}

/// The capacities that Rust reports: seven eighths of a power of two.
fn capacity_for(len: usize) -> usize {
    if len > 1 << 57 {
        panic("Hash table capacity overflow")
    }
    let mut capacity: usize = if len == 0 { 0 } else if len <= 3 { 3 } else { 7 };
    while capacity < len {
        capacity *= 2;
    }
    capacity
}

/// A third of the slots stay empty, which keeps probes short.
fn slots_for(capacity: usize) -> usize {
    wrapping_add(capacity, wrapping_shr(capacity, 1))
}

impl Slots {
    pub(crate) const fn new(shape: Shape) -> Slots {
        Slots { arrays: Arrays { tags: TAG_SIZE as *mut u32, entries: 0 as *mut u8, count: 0, shape }, len: 0 }
    }
    /// The inverse of `slots_for`.
    pub(crate) fn capacity(&self) -> usize {
        (2 * self.arrays.count + 2) / 3
    }
    pub(crate) fn reserve(&mut self, additional: usize) {
        let count = self.arrays.count;
        if additional > count || slots_for(wrapping_add(self.len, additional)) > count {
            self.resize(self.len.saturating_add(additional))
        }
    }
    pub(crate) fn shrink_to(&mut self, len: usize) {
        let len = len.max(self.len);
        if len < self.capacity() && capacity_for(len) < self.capacity() {
            self.resize(len)
        }
    }
    fn resize(&mut self, len: usize) {
        let old = self.arrays;
        let arrays = Arrays::allocate(slots_for(capacity_for(len)), old.shape);
        let mut index = 0usize;
        while index < old.count {
            if *old.tag(index) != 0 {
                copy(old.entry(index), arrays.claim(*old.tag(index)), old.shape.size());
            }
            index = wrapping_add(index, 1);
        }
        *self = Slots { arrays, len: self.len };
    }
    /// Begins a search. Rust's takes next to no time in an empty map.
    pub(crate) fn home(&self, tag: u32) -> usize {
        debug_time::spend(debug_time::HASH_SEARCH * (self.len != 0) as u32);
        self.arrays.home(tag)
    }
    /// The next entry with this tag, probing from `index`, which moves past it.
    pub(crate) fn candidate(&self, tag: u32, index: &mut usize) -> Option<*mut u8> {
        while self.len > 0 {
            let here = *index;
            let found = *self.arrays.tag(here);
            if found == 0 {
                break;
            }
            *index = self.arrays.after(here);
            if found == tag {
                return Some(self.arrays.entry(here));
            }
        }
        None
    }
}

impl Store for Slots {
    type Walk = Walk;
    type Vacancy = u32;

    fn walk(&self) -> Walk {
        let mut index = 0usize;
        while self.len > 0 && *self.arrays.tag(index) != 0 {
            index = wrapping_add(index, 1);
        }
        Walk { arrays: self.arrays, index, len: self.len }
    }
    fn claim(&mut self, tag: u32) -> *mut u8 {
        self.reserve(1);
        self.len = wrapping_add(self.len, 1);
        self.arrays.claim(tag)
    }
    fn remove(&mut self, entry: *mut u8) {
        let arrays = &self.arrays;
        let mut hole = (entry as usize - arrays.entries as usize) / arrays.shape.size();
        let mut index = arrays.after(hole);
        while *arrays.tag(index) != 0 {
            // An entry moves back unless that would put it before its home, counting round the end.
            let home = arrays.home(*arrays.tag(index));
            if wrapping_sub(hole, home) < wrapping_sub(index, home) {
                *arrays.tag(hole) = *arrays.tag(index);
                copy(arrays.entry(index), arrays.entry(hole), arrays.shape.size());
                hole = index;
            }
            index = arrays.after(index);
        }
        *arrays.tag(hole) = 0;
        self.len -= 1;
    }
    fn clear(&mut self) {
        if self.len > 0 {
            fill_bytes(self.arrays.tags as *mut u8, 0, self.arrays.count * TAG_SIZE);
            self.len = 0;
        }
    }
    fn duplicate(&self) -> Slots {
        let arrays = Arrays::allocate(self.arrays.count, self.arrays.shape);
        copy(self.arrays.tags, arrays.tags, arrays.count);
        Slots { arrays, len: self.len }
    }
}

impl Drop for Slots {
    fn drop(&mut self) {
        let Arrays { tags, entries, count, shape } = self.arrays;
        if count > 0 {
            heap::free(tags as *mut u8, wrapping_mul(count, TAG_SIZE), TAG_SIZE);
            heap::free(entries, wrapping_mul(count, shape.size()), shape.align());
        }
    }
}

/// Goes downwards and round from an empty slot, so a removal only moves entries that it has passed.
#[derive(Clone)]
pub(crate) struct Walk {
    arrays: Arrays,
    index: usize,
    len: usize,
}

impl Iterator for Walk {
    type Item = *mut u8;
    fn next(&mut self) -> Option<*mut u8> {
        while self.len > 0 {
            self.index = wrapping_sub(if self.index == 0 { self.arrays.count } else { self.index }, 1);
            if *self.arrays.tag(self.index) != 0 {
                self.len = wrapping_sub(self.len, 1);
                return Some(self.arrays.entry(self.index));
            }
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) { (self.len, Some(self.len)) }
}

impl Default for Walk {
    fn default() -> Walk { Slots::new(Shape::of::<(), ()>()).walk() }
}
