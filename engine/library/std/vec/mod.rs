//! The growable array.

mod convert;
mod iter;
pub(crate) mod raw;
pub(crate) mod storage;

pub use self::iter::{Drain, ExtractIf, IntoIter, Splice};

use self::raw::{Buffer, capacity_overflow, check_reservation};
use crate::collections::TryReserveError;
use crate::intrinsics::{
    align_of, copy, drop_in_place, forget, offset, read, size_of, slice_from_parts, wrapping_add, wrapping_sub, write,
};
use crate::marker::PhantomData;
use crate::mem::MaybeUninit;
use crate::ops::{Deref, DerefMut, Index, IndexMut, Range, RangeBounds};
use crate::slice::SliceIndex;
use crate::slice::index::within;

pub struct Vec<T> {
    pub(crate) buffer: Buffer,
    pub(crate) len: usize,
    owns: PhantomData<T>,
}

#[internal]
pub fn from_elem<T: Clone>(value: T, len: usize) -> Vec<T> {
    // As in Rust's library, zeros take no time and no memory until they are written to.
    if crate::intrinsics::is_primitive::<T>() && is_zero(&value) {
        return Vec { buffer: Buffer::zeroed(len, size_of::<T>(), align_of::<T>()), len, owns: PhantomData };
    }
    let mut vector = Vec::with_capacity(len);
    vector.append_clones(value, len);
    vector
}

/// `T` is primitive.
fn is_zero<T>(value: &T) -> bool {
    let address = value as *const T;
    match size_of::<T>() {
        1 => *(address as *const u8) == 0,
        2 => *(address as *const u16) == 0,
        4 => *(address as *const u32) == 0,
        8 => *(address as *const u64) == 0,
        _ => *(address as *const u64) | *offset(address as *const u64, 1) == 0,
    }
}

#[internal]
pub fn from_array<T, const N: usize>(array: [T; N]) -> Vec<T> {
    let vector = Vec::copy_of(&array as &[T]);
    forget(array);
    vector
}

fn index_refused(action: &str, index: usize, relation: &str, len: usize) -> ! {
    panic!("{action} index (is {index}) should be {relation} len (is {len})")
}

impl<T> Vec<T> {
    pub const fn new() -> Self {
        Vec { buffer: Buffer::empty(size_of::<T>(), align_of::<T>()), len: 0, owns: PhantomData }
    }
    pub fn with_capacity(capacity: usize) -> Self {
        let mut vector = Self::new();
        vector.buffer.resize(capacity, size_of::<T>(), align_of::<T>());
        vector
    }
    /// Holds the same bits as `values`, which are `Copy` or about to be forgotten.
    pub(crate) fn copy_of(values: &[T]) -> Self {
        let mut vector = Self::with_capacity(values.len());
        copy(values.as_ptr(), vector.buffer.address as *mut T, values.len());
        vector.len = values.len();
        vector
    }
    pub(crate) fn from_boxed(boxed: Box<[T]>) -> Self {
        let values: &mut [T] = &mut *Box::into_raw(boxed);
        Self::from_raw_parts(values.as_mut_ptr(), values.len(), values.len())
    }
    pub unsafe fn from_raw_parts(first: *mut T, len: usize, capacity: usize) -> Self {
        require!(len <= capacity, "the length given to `Vec::from_raw_parts` is above the capacity");
        let capacity = if size_of::<T>() == 0 { usize::MAX } else { capacity };
        Vec { buffer: Buffer { address: first as *mut u8, capacity }, len, owns: PhantomData }
    }
    pub fn into_raw_parts(mut self) -> (*mut T, usize, usize) {
        let parts = (self.as_mut_ptr(), self.len, self.capacity());
        forget(self);
        parts
    }
    pub unsafe fn set_len(&mut self, len: usize) {
        require!(len <= self.capacity(), "the length given to `Vec::set_len` is above the capacity");
        self.len = len;
    }
    pub fn spare_capacity_mut(&mut self) -> &mut [MaybeUninit<T>] {
        &mut *slice_from_parts(self.slot(self.len) as *const MaybeUninit<T>, wrapping_sub(self.capacity(), self.len))
    }
    pub(crate) const fn slot(&self, index: usize) -> *mut T {
        offset(self.buffer.address as *const T, index)
    }

    pub const fn len(&self) -> usize { self.len }
    pub const fn is_empty(&self) -> bool { self.len == 0 }
    pub const fn capacity(&self) -> usize { self.buffer.capacity }
    pub const fn as_ptr(&self) -> *const T { self.buffer.address as *const T }
    pub const fn as_mut_ptr(&mut self) -> *mut T { self.buffer.address as *mut T }
    pub const fn as_slice(&self) -> &[T] { &*slice_from_parts(self.buffer.address as *const T, self.len) }
    pub const fn as_mut_slice(&mut self) -> &mut [T] { &mut *slice_from_parts(self.buffer.address as *const T, self.len) }

    pub fn reserve(&mut self, additional: usize) {
        if self.buffer.lacks(self.len, additional) {
            self.buffer.grow(self.len, additional, size_of::<T>(), align_of::<T>())
        }
    }
    pub fn reserve_exact(&mut self, additional: usize) {
        if self.buffer.lacks(self.len, additional) {
            let Some(capacity) = self.len.checked_add(additional) else { capacity_overflow() };
            self.buffer.resize(capacity, size_of::<T>(), align_of::<T>())
        }
    }
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        check_reservation(self.len, additional, size_of::<T>())?;
        Ok(self.reserve(additional))
    }
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        check_reservation(self.len, additional, size_of::<T>())?;
        Ok(self.reserve_exact(additional))
    }
    pub fn shrink_to_fit(&mut self) {
        self.buffer.resize(self.len, size_of::<T>(), align_of::<T>())
    }
    pub fn shrink_to(&mut self, capacity: usize) {
        if capacity < self.buffer.capacity {
            self.buffer.resize(capacity.max(self.len), size_of::<T>(), align_of::<T>())
        }
    }
    pub fn into_boxed_slice(mut self) -> Box<[T]> {
        self.shrink_to_fit();
        Box::from_raw(self.leak() as *mut [T])
    }
    pub fn leak<'a>(self) -> &'a mut [T] {
        let values = slice_from_parts(self.as_ptr(), self.len);
        forget(self);
        &mut *values
    }

    pub fn push(&mut self, value: T) {
        let len = self.len;
        if len == self.buffer.capacity {
            self.buffer.grow(len, 1, size_of::<T>(), align_of::<T>())
        }
        write(offset(self.buffer.address as *const T, len), value);
        self.len = wrapping_add(len, 1);
    }
    pub fn push_mut(&mut self, value: T) -> &mut T {
        self.insert_mut(self.len, value)
    }
    pub fn pop(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len = wrapping_sub(self.len, 1);
        Some(read(self.slot(self.len)))
    }
    pub fn pop_if(&mut self, predicate: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if predicate(self.last_mut()?) { self.pop() } else { None }
    }
    pub fn insert(&mut self, index: usize, value: T) {
        if index > self.len {
            index_refused("insertion", index, "<=", self.len)
        }
        write(self.replace_gap(index, index, 1), value);
    }
    pub fn insert_mut(&mut self, index: usize, value: T) -> &mut T {
        self.insert(index, value);
        &mut *self.slot(index)
    }
    pub fn remove(&mut self, index: usize) -> T {
        if index >= self.len {
            index_refused("removal", index, "<", self.len)
        }
        let value = read(self.slot(index));
        self.close_gap(index, wrapping_add(index, 1));
        value
    }
    pub fn swap_remove(&mut self, index: usize) -> T {
        if index >= self.len {
            index_refused("swap_remove", index, "<", self.len)
        }
        let value = read(self.slot(index));
        self.len = wrapping_sub(self.len, 1);
        write(self.slot(index), read(self.slot(self.len)));
        value
    }

    /// Forgets the values in `start..end`, and moves the later ones up.
    pub(crate) fn close_gap(&mut self, start: usize, end: usize) {
        copy(self.slot(end), self.slot(start), wrapping_sub(self.len, end));
        self.len = wrapping_sub(self.len, wrapping_sub(end, start));
    }
    /// Forgets the values in `start..end`, and leaves `count` slots there for the caller to fill.
    pub(crate) fn replace_gap(&mut self, start: usize, end: usize, count: usize) -> *mut T {
        let (removed, later) = (wrapping_sub(end, start), wrapping_sub(self.len, end));
        self.reserve(count.saturating_sub(removed));
        copy(self.slot(end), self.slot(wrapping_add(start, count)), later);
        self.len = wrapping_add(wrapping_sub(self.len, removed), count);
        self.slot(start)
    }
    /// Appends the bits of `values`, which are `Copy` or about to be forgotten.
    pub(crate) fn append_bitwise(&mut self, values: &[T]) {
        self.reserve(values.len());
        copy(values.as_ptr(), self.slot(self.len), values.len());
        self.len = wrapping_add(self.len, values.len());
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            let removed = slice_from_parts(self.slot(len), wrapping_sub(self.len, len));
            self.len = len;
            drop_in_place(removed);
        }
    }
    pub fn clear(&mut self) {
        self.truncate(0)
    }
    pub fn append(&mut self, other: &mut Self) {
        self.append_bitwise(other.as_slice());
        other.len = 0;
    }
    pub fn split_off(&mut self, at: usize) -> Self {
        if at > self.len {
            index_refused("`at` split", at, "<=", self.len)
        }
        let tail = Self::copy_of(crate::slice::part(self.as_slice(), at, self.len));
        self.len = at;
        tail
    }
    pub fn resize_with<F: FnMut() -> T>(&mut self, len: usize, mut f: F) {
        self.truncate(len);
        self.reserve(len - self.len);
        while self.len < len {
            self.push(f());
        }
    }

    /// Keeps the values that `keep` accepts. `keep` is also given the slot after the last value kept.
    fn compact(&mut self, from: usize, mut keep: impl FnMut(&mut T, *mut T) -> bool) {
        let (mut kept, mut next) = (from, from);
        while next < self.len {
            let value = self.slot(next);
            if guarded!(keep(&mut *value, self.slot(kept)), on_panic: self.close_gap(kept, next)) {
                write(self.slot(kept), read(value));
                kept = wrapping_add(kept, 1);
            } else {
                guarded!(drop_in_place(value), on_panic: self.close_gap(kept, wrapping_add(next, 1)));
            }
            next = wrapping_add(next, 1);
        }
        self.len = kept;
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        self.compact(0, |value, _| keep(value))
    }
    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        self.compact(0, |value, _| keep(value))
    }
    pub fn dedup_by<F: FnMut(&mut T, &mut T) -> bool>(&mut self, mut same: F) {
        if self.len > 1 {
            self.compact(1, |value, after_kept| !same(value, &mut *offset(after_kept, usize::MAX)))
        }
    }
    pub fn dedup_by_key<F: FnMut(&mut T) -> K, K: PartialEq>(&mut self, mut key: F) {
        self.dedup_by(|value, previous| key(value) == key(previous))
    }
}

impl<T: PartialEq> Vec<T> {
    pub fn dedup(&mut self) {
        self.dedup_by(|value, previous| *value == *previous)
    }
}

impl<T: Clone> Vec<T> {
    pub fn resize(&mut self, len: usize, value: T) {
        self.truncate(len);
        self.reserve(len - self.len);
        self.append_clones(value, len);
    }
    /// Fills reserved room up to `len`. The last element is `value` itself.
    fn append_clones(&mut self, value: T, len: usize) {
        if self.len < len {
            if crate::intrinsics::is_primitive::<T>() {
                crate::slice::fill_with_copies(self.slot(self.len), len - self.len, value);
                return self.len = len;
            }
            let mut index = self.len;
            while wrapping_add(index, 1) < len {
                write(self.slot(index), guarded!(value.clone(), on_panic: self.len = index));
                index = wrapping_add(index, 1);
            }
            write(self.slot(index), value);
            self.len = len;
        }
    }
    pub fn extend_from_slice(&mut self, values: &[T]) {
        self.reserve(values.len());
        if crate::intrinsics::is_primitive::<T>() {
            crate::intrinsics::copy(values.as_ptr(), self.slot(self.len), values.len());
            return self.len = wrapping_add(self.len, values.len());
        }
        for value in values {
            write(self.slot(self.len), T::clone(value));
            self.len = wrapping_add(self.len, 1);
        }
    }
    pub fn extend_from_within<R: RangeBounds<usize>>(&mut self, source: R) {
        let Range { start, end } = within(source, self.len);
        self.reserve(end - start);
        self.extend_from_slice(crate::slice::part(self.as_slice(), start, end));
    }
}

impl<T, const N: usize> Vec<[T; N]> {
    pub fn into_flattened(mut self) -> Vec<T> {
        let flat = Vec::copy_of(self.as_flattened());
        self.len = 0;
        flat
    }
}

impl<T> Drop for Vec<T> {
    fn drop(&mut self) {
        let values = slice_from_parts(self.buffer.address as *const T, self.len);
        guarded!(drop_in_place(values), on_panic: self.buffer.free(size_of::<T>(), align_of::<T>()));
        self.buffer.free(size_of::<T>(), align_of::<T>())
    }
}

impl<T> Deref for Vec<T> {
    type Target = [T];
    fn deref(&self) -> &[T] { &*slice_from_parts(self.buffer.address as *const T, self.len) }
}

impl<T> DerefMut for Vec<T> {
    fn deref_mut(&mut self) -> &mut [T] { &mut *slice_from_parts(self.buffer.address as *const T, self.len) }
}

impl<T, I: SliceIndex<[T]>> Index<I> for Vec<T> {
    type Output = I::Output;
    fn index(&self, index: I) -> &I::Output { index.select(self.as_slice()) }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for Vec<T> {
    fn index_mut(&mut self, index: I) -> &mut I::Output { index.select(self.as_slice()) }
}

impl<T: Clone> Clone for Vec<T> {
    fn clone(&self) -> Self { self.as_slice().to_vec() }
    fn clone_from(&mut self, source: &Self) {
        self.truncate(source.len);
        let (reused, added) = source.split_at(self.len);
        self.clone_from_slice(reused);
        self.extend_from_slice(added);
    }
}

impl<T> Default for Vec<T> {
    fn default() -> Self { Vec::new() }
}

impl<T> AsRef<Vec<T>> for Vec<T> {
    fn as_ref(&self) -> &Vec<T> { self }
}

impl<T> AsMut<Vec<T>> for Vec<T> {
    fn as_mut(&mut self) -> &mut Vec<T> { self }
}
