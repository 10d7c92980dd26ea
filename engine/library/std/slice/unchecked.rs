//! The unsafe functions of slices. Their preconditions are checked, as in Rust's debug build.

use super::index::DisjointIndex;
use super::{SliceIndex, part, unshare};
use crate::intrinsics::{self, slice_from_parts};
use crate::ops::Range;

pub const unsafe fn from_raw_parts<'a, T>(first: *const T, len: usize) -> &'a [T] { from_raw_parts_mut(first as *mut T, len) }

pub const unsafe fn from_raw_parts_mut<'a, T>(first: *mut T, len: usize) -> &'a mut [T] {
    require!(!first.is_null(), "`slice::from_raw_parts` is given a null pointer");
    crate::ptr::check::values::<T>(first, len);
    &mut *slice_from_parts(first, len)
}

impl<T> [T] {
    pub const fn as_ptr_range(&self) -> Range<*const T> { self.as_ptr()..self.as_ptr().add(self.len()) }
    pub const fn as_mut_ptr_range(&mut self) -> Range<*mut T> { self.as_mut_ptr()..self.as_mut_ptr().add(self.len()) }

    pub unsafe fn get_unchecked<I: SliceIndex<Self>>(&self, index: I) -> &I::Output { unshare(self).get_unchecked_mut(index) }

    pub unsafe fn get_unchecked_mut<I: SliceIndex<Self>>(&mut self, index: I) -> &mut I::Output {
        match index.try_select(self) {
            Some(found) => found,
            None => intrinsics::invalid_access("the index given to `get_unchecked` is outside the slice"),
        }
    }

    pub unsafe fn get_disjoint_unchecked_mut<I, const N: usize>(&mut self, indices: [I; N]) -> [&mut I::Output; N]
    where I: DisjointIndex + SliceIndex<Self> {
        indices.map(|index| unshare(self).get_unchecked_mut(index))
    }

    with_mut_form! {
        unsafe:
        fn split_at_unchecked, split_at_mut_unchecked [] (self, mid: usize) -> (&[T], &[T]), (&mut [T], &mut [T]) {
            require!(mid <= self.len(), "the index given to `split_at_unchecked` is outside the slice");
            (part(self, 0, mid), part(self, mid, self.len()))
        }
        fn as_chunks_unchecked, as_chunks_unchecked_mut [const N: usize] (self) -> &[[T; N]], &mut [[T; N]] {
            require!(N != 0 && self.len() % N == 0, "the slice given to `as_chunks_unchecked` does not split evenly");
            unshare(self).as_chunks_mut::<N>().0
        }
    }

    pub unsafe fn align_to<U>(&self) -> (&[T], &[U], &[T]) {
        let (before, middle, after) = unshare(self).align_to_mut();
        (before, middle, after)
    }

    pub unsafe fn align_to_mut<U>(&mut self) -> (&mut [T], &mut [U], &mut [T]) {
        let (size, other_size) = (size_of::<T>(), size_of::<U>());
        let start = self.as_ptr().align_offset(align_of::<U>());
        if size == 0 || other_size == 0 || start > self.len() {
            return (self, Default::default(), Default::default());
        }
        // The middle must end between two values of either type.
        let mut count = (self.len() - start) * size / other_size;
        while count * other_size % size != 0 {
            count -= 1;
        }
        let middle = slice_from_parts(self.as_ptr().add(start) as *const U, count);
        (part(self, 0, start), &mut *middle, part(self, start + count * other_size / size, self.len()))
    }
}
