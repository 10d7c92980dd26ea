//! The double-ended queue: a ring buffer.

use super::TryReserveError;
use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::impls::{debug_opaque, wrap_iterator};
use crate::intrinsics::{copy, drop_in_place, panic, read, slice_from_parts, wrapping_add, wrapping_sub, write};
use crate::marker::PhantomData;
use crate::ops::{Index, IndexMut, Range, RangeBounds};
use crate::slice::index::within;
use crate::slice::unshare;
use crate::vec::storage::Storage;

pub struct VecDeque<T> {
    storage: Storage<T>,
    head: usize,
    len: usize,
}

super::behave_as_list!(VecDeque);

impl<T> VecDeque<T> {
    pub const fn new() -> Self { VecDeque { storage: Storage::of(Vec::new()), head: 0, len: 0 } }
    pub fn with_capacity(capacity: usize) -> Self { Self::from(Vec::<T>::with_capacity(capacity)) }
    pub fn capacity(&self) -> usize { self.storage.buffer.capacity }

    fn position(&self, index: usize) -> usize {
        let before_wrap = wrapping_sub(self.storage.buffer.capacity, self.head);
        if index < before_wrap { wrapping_add(self.head, index) } else { wrapping_sub(index, before_wrap) }
    }
    fn slot(&self, index: usize) -> *mut T {
        self.storage.slot(self.position(index))
    }
    fn pieces(&self, start: usize, end: usize) -> (*mut [T], *mut [T]) {
        let (first, len) = (self.position(start), wrapping_sub(end, start));
        let wrapped = len.saturating_sub(wrapping_sub(self.capacity(), first));
        (slice_from_parts(self.storage.slot(first), wrapping_sub(len, wrapped)), slice_from_parts(self.storage.slot(0), wrapped))
    }
    pub fn as_slices(&self) -> (&[T], &[T]) {
        let (front, back) = self.pieces(0, self.len);
        (&*front, &*back)
    }
    pub fn as_mut_slices(&mut self) -> (&mut [T], &mut [T]) {
        let (front, back) = self.pieces(0, self.len);
        (&mut *front, &mut *back)
    }
    pub fn make_contiguous(&mut self) -> &mut [T] {
        if !self.as_slices().1.is_empty() {
            (*slice_from_parts(self.storage.slot(0), self.capacity())).rotate_left(self.head);
            self.head = 0;
        }
        self.as_mut_slices().0
    }

    /// Mends the ring after its storage grew, by moving the shorter piece.
    fn unwrap_from(&mut self, old_capacity: usize) {
        let (front, capacity) = (wrapping_sub(old_capacity, self.head), self.capacity());
        if self.len <= front || capacity == old_capacity {
            return;
        }
        let back = wrapping_sub(self.len, front);
        if back < front && back <= wrapping_sub(capacity, old_capacity) {
            copy(self.storage.slot(0), self.storage.slot(old_capacity), back);
        } else {
            copy(self.storage.slot(self.head), self.storage.slot(wrapping_sub(capacity, front)), front);
            self.head = wrapping_sub(capacity, front);
        }
    }
    pub fn reserve(&mut self, additional: usize) {
        let capacity = self.capacity();
        if self.storage.buffer.lacks(self.len, additional) {
            self.storage.buffer.grow(self.len, additional, size_of::<T>(), align_of::<T>());
            self.unwrap_from(capacity);
        }
    }
    pub fn reserve_exact(&mut self, additional: usize) {
        let capacity = self.capacity();
        if self.storage.buffer.lacks(self.len, additional) {
            self.storage.buffer.resize(self.len.saturating_add(additional), size_of::<T>(), align_of::<T>());
            self.unwrap_from(capacity);
        }
    }
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        crate::vec::raw::check_reservation(self.len, additional, size_of::<T>())?;
        Ok(self.reserve(additional))
    }
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> {
        crate::vec::raw::check_reservation(self.len, additional, size_of::<T>())?;
        Ok(self.reserve_exact(additional))
    }
    pub fn shrink_to(&mut self, capacity: usize) {
        let mut values = Vec::<T>::from(crate::mem::take(self));
        values.shrink_to(capacity);
        *self = Self::from(values);
    }
    pub fn shrink_to_fit(&mut self) { self.shrink_to(0) }

    pub fn get(&self, index: usize) -> Option<&T> {
        if index < self.len { Some(&*self.slot(index)) } else { None }
    }
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        if index < self.len { Some(&mut *self.slot(index)) } else { None }
    }
    pub fn iter(&self) -> Iter<'_, T> { Iter { deque: self, indices: 0..self.len } }
    pub fn range<R: RangeBounds<usize>>(&self, range: R) -> Iter<'_, T> {
        Iter { deque: self, indices: within(range, self.len) }
    }
    pub fn range_mut<R: RangeBounds<usize>>(&mut self, range: R) -> IterMut<'_, T> {
        IterMut { inner: self.range(range), unique: PhantomData }
    }

    fn store(&mut self, index: usize, value: T) -> &mut T {
        let slot = self.slot(index);
        write(slot, value);
        self.len = wrapping_add(self.len, 1);
        &mut *slot
    }
    pub fn push_back_mut(&mut self, value: T) -> &mut T {
        if self.len == self.capacity() {
            self.reserve(1);
        }
        self.store(self.len, value)
    }
    pub fn push_front_mut(&mut self, value: T) -> &mut T {
        if self.len == self.capacity() {
            self.reserve(1);
        }
        self.head = self.position(wrapping_sub(self.capacity(), 1));
        self.store(0, value)
    }
    pub fn pop_front(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        let value = read(self.storage.slot(self.head));
        self.head = self.position(1);
        self.len = wrapping_sub(self.len, 1);
        Some(value)
    }
    pub fn pop_back(&mut self) -> Option<T> {
        if self.len == 0 {
            return None;
        }
        self.len = wrapping_sub(self.len, 1);
        Some(read(self.slot(self.len)))
    }
    pub fn pop_front_if(&mut self, predicate: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if predicate(self.front_mut()?) { self.pop_front() } else { None }
    }
    pub fn pop_back_if(&mut self, predicate: impl FnOnce(&mut T) -> bool) -> Option<T> {
        if predicate(self.back_mut()?) { self.pop_back() } else { None }
    }

    pub fn swap(&mut self, i: usize, j: usize) {
        assert!(i < self.len());
        assert!(j < self.len());
        let held = read(self.slot(i));
        self.shift(j, i);
        write(self.slot(j), held);
    }
    fn shift(&mut self, from: usize, to: usize) {
        write(self.slot(to), read(self.slot(from)))
    }
    pub fn swap_remove_front(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.swap(index, 0);
        self.pop_front()
    }
    pub fn swap_remove_back(&mut self, index: usize) -> Option<T> {
        self.get(index)?;
        self.swap(index, self.len - 1);
        self.pop_back()
    }
    pub fn insert(&mut self, index: usize, value: T) { self.insert_mut(index, value); }
    pub fn insert_mut(&mut self, index: usize, value: T) -> &mut T {
        if index > self.len {
            panic("index out of bounds")
        }
        self.reserve(1);
        if self.len - index < index {
            for from in (index..self.len).rev() {
                self.shift(from, from + 1);
            }
        } else {
            self.head = self.position(self.capacity() - 1);
            for to in 0..index {
                self.shift(to + 1, to);
            }
        }
        self.store(index, value)
    }
    /// Forgets the values in `start..end`, and moves the shorter side over them.
    fn close_gap(&mut self, start: usize, end: usize) {
        let count = end - start;
        if self.len - end < start {
            for from in end..self.len {
                self.shift(from, from - count);
            }
        } else {
            for from in (0..start).rev() {
                self.shift(from, from + count);
            }
            self.head = self.position(count);
        }
        self.len -= count;
    }
    pub fn remove(&mut self, index: usize) -> Option<T> {
        let value = read(self.get(index)?);
        self.close_gap(index, index + 1);
        Some(value)
    }
    fn take_between(&mut self, start: usize, end: usize) -> Vec<T> {
        let (front, back) = self.pieces(start, end);
        let mut taken = Vec::with_capacity(end - start);
        taken.append_bitwise(&*front);
        taken.append_bitwise(&*back);
        self.close_gap(start, end);
        if self.len == 0 {
            self.head = 0;
        }
        taken
    }
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_, T> {
        let Range { start, end } = within(range, self.len);
        Drain { inner: self.take_between(start, end).into_iter(), borrows: PhantomData }
    }
    pub fn split_off(&mut self, at: usize) -> Self {
        if at > self.len {
            panic("`at` out of bounds")
        }
        Self::from(self.take_between(at, self.len))
    }
    pub fn truncate(&mut self, len: usize) {
        if len < self.len {
            let (front, back) = self.pieces(len, self.len);
            self.len = len;
            guarded!(drop_in_place(front), on_panic: drop_in_place(back));
            drop_in_place(back);
        }
    }
    pub fn clear(&mut self) {
        self.truncate(0);
        self.head = 0;
    }
    pub fn append(&mut self, other: &mut Self) {
        self.reserve(other.len);
        while let Some(value) = other.pop_front() {
            self.push_back(value);
        }
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) { self.retain_mut(|value| keep(value)) }
    pub fn retain_mut<F: FnMut(&mut T) -> bool>(&mut self, mut keep: F) {
        let mut kept = 0usize;
        for index in 0..self.len {
            if keep(&mut *self.slot(index)) {
                self.swap(kept, index);
                kept += 1;
            }
        }
        self.truncate(kept);
    }
    pub fn resize_with(&mut self, len: usize, generator: impl FnMut() -> T) {
        self.truncate(len);
        self.reserve(len - self.len);
        <Self as Extend<T>>::extend(self, crate::iter::repeat_with(generator).take(len - self.len))
    }
    pub fn resize(&mut self, len: usize, value: T) where T: Clone {
        self.truncate(len);
        self.reserve(len - self.len);
        <Self as Extend<T>>::extend(self, crate::iter::repeat_n(value, len - self.len))
    }

    pub fn rotate_left(&mut self, n: usize) {
        assert!(n <= self.len());
        let from_front = n <= self.len - n;
        for _ in 0..n.min(self.len - n) {
            let Some(value) = (if from_front { self.pop_front() } else { self.pop_back() }) else { break };
            if from_front { self.push_back(value) } else { self.push_front(value) }
        }
    }
    pub fn rotate_right(&mut self, n: usize) {
        assert!(n <= self.len());
        self.rotate_left(self.len - n)
    }

    pub fn binary_search(&self, wanted: &T) -> Result<usize, usize> where T: Ord {
        self.binary_search_by(|probe| T::cmp(probe, wanted))
    }
    pub fn binary_search_by<'a, F: FnMut(&'a T) -> Ordering>(&'a self, mut compare: F) -> Result<usize, usize> {
        let (front, back) = self.as_slices();
        match back.first().map(&mut compare) {
            Some(Ordering::Equal) => Ok(front.len()),
            Some(Ordering::Less) => match back.binary_search_by(compare) {
                Ok(index) => Ok(front.len() + index),
                Err(index) => Err(front.len() + index),
            },
            _ => front.binary_search_by(compare),
        }
    }
    pub fn binary_search_by_key<'a, B, F>(&'a self, wanted: &B, mut key: F) -> Result<usize, usize>
    where F: FnMut(&'a T) -> B, B: Ord {
        self.binary_search_by(|probe| B::cmp(&key(probe), wanted))
    }
    pub fn partition_point<P: FnMut(&T) -> bool>(&self, mut predicate: P) -> usize {
        match self.as_slices() {
            (front, back @ [first, ..]) if predicate(first) => front.len() + back.partition_point(predicate),
            (front, _) => front.partition_point(predicate),
        }
    }
}

impl<T> Drop for VecDeque<T> {
    fn drop(&mut self) {
        if crate::intrinsics::needs_drop::<T>() {
            self.truncate(0)
        }
    }
}

impl<T> Index<usize> for VecDeque<T> {
    type Output = T;
    fn index(&self, index: usize) -> &T {
        if index < self.len { &*self.slot(index) } else { crate::intrinsics::panic_with_string("Out of bounds access") }
    }
}

impl<T> IndexMut<usize> for VecDeque<T> {
    fn index_mut(&mut self, index: usize) -> &mut T { unshare(&self[index]) }
}

impl<T> From<Vec<T>> for VecDeque<T> {
    fn from(values: Vec<T>) -> Self {
        VecDeque { head: 0, len: values.len, storage: Storage::of(values) }
    }
}

impl<T> From<VecDeque<T>> for Vec<T> {
    fn from(mut deque: VecDeque<T>) -> Self {
        let first = deque.make_contiguous().as_ptr();
        let storage = crate::mem::replace(&mut deque.storage, Storage::of(Vec::new()));
        let values = storage.into_vec(crate::mem::replace(&mut deque.len, 0));
        copy(first, values.slot(0), values.len);
        values
    }
}

impl<T> FromIterator<T> for VecDeque<T> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self { Self::from(Vec::<T>::from_iter(iter)) }
}

macro_rules! equal_to_slices {
    ($([$($generics:tt)*] $other:ty;)*) => {$(
        impl<T: PartialEq<U>, U, $($generics)*> PartialEq<$other> for VecDeque<T> {
            fn eq(&self, other: &$other) -> bool { self.len == other.len() && Iterator::eq(self.iter(), other.iter()) }
        }
    )*};
}

equal_to_slices! {
    [] Vec<U>;
    [] &[U];
    [] &mut [U];
    [const N: usize] [U; N];
    [const N: usize] &[U; N];
    [const N: usize] &mut [U; N];
}

pub struct Iter<'a, T: 'a> {
    deque: &'a VecDeque<T>,
    indices: Range<usize>,
}

impl<'a, T> Iter<'a, T> {
    fn at(&self, index: Option<usize>) -> Option<&'a T> {
        match index { Some(index) => Some(&*self.deque.slot(index)), None => None }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;
    fn next(&mut self) -> Option<&'a T> {
        let index = self.indices.next();
        self.at(index)
    }
    fn nth(&mut self, n: usize) -> Option<&'a T> {
        let index = self.indices.nth(n);
        self.at(index)
    }
    fn size_hint(&self) -> (usize, Option<usize>) { self.indices.size_hint() }
    fn last(mut self) -> Option<&'a T> { self.next_back() }
}

impl<'a, T> DoubleEndedIterator for Iter<'a, T> {
    fn next_back(&mut self) -> Option<&'a T> {
        let index = self.indices.next_back();
        self.at(index)
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
impl<T> crate::iter::FusedIterator for Iter<'_, T> {}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self { Iter { deque: self.deque, indices: self.indices.clone() } }
}

impl<T: Debug> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (front, back) = self.deque.pieces(self.indices.start, self.indices.end);
        f.debug_tuple("Iter").field(&&*front).field(&&*back).finish()
    }
}

pub struct Drain<'a, T: 'a> {
    inner: crate::vec::IntoIter<T>,
    borrows: PhantomData<&'a T>,
}

wrap_iterator!(both ['a, T] Drain<'a, T>, T, |value| value);

debug_opaque!([T] Drain<'_, T>;);
