//! The priority queue. It sifts as Rust's does, because that decides the order of equal values.

use super::TryReserveError;
use crate::fmt::{self, Debug, Formatter};
use crate::impls::{convert_from, debug_opaque, default_to, into_iterator, wrap_iterator};
use crate::intrinsics::{read, wrapping_add, wrapping_shl, wrapping_shr, wrapping_sub, write};
use crate::mem::ManuallyDrop;
use crate::ops::{Deref, DerefMut};
use crate::unspecified::{disorder, in_any_order};

#[derive(Clone)]
pub struct BinaryHeap<T> {
    values: Vec<T>,
}

impl<T> BinaryHeap<T> {
    pub const fn new() -> Self { BinaryHeap { values: Vec::new() } }
    pub fn with_capacity(capacity: usize) -> Self { BinaryHeap { values: Vec::with_capacity(capacity) } }
    pub fn len(&self) -> usize { self.values.len }
    pub fn is_empty(&self) -> bool { self.values.len == 0 }
    pub fn capacity(&self) -> usize { self.values.capacity() }
    pub fn peek(&self) -> Option<&T> { self.values.first() }
    pub fn as_slice(&self) -> &[T] { in_any_order(&self.values) }
    pub fn into_vec(mut self) -> Vec<T> {
        disorder(&mut self.values);
        self.values
    }
    pub fn iter(&self) -> Iter<'_, T> { Iter { inner: self.as_slice().iter() } }
    pub fn drain(&mut self) -> Drain<'_, T> {
        disorder(&mut self.values);
        Drain { inner: self.values.drain(..) }
    }
    pub fn clear(&mut self) { self.values.clear() }
    pub fn reserve(&mut self, additional: usize) { self.values.reserve(additional) }
    pub fn reserve_exact(&mut self, additional: usize) { self.values.reserve_exact(additional) }
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> { self.values.try_reserve(additional) }
    pub fn try_reserve_exact(&mut self, additional: usize) -> Result<(), TryReserveError> { self.values.try_reserve_exact(additional) }
    pub fn shrink_to_fit(&mut self) { self.values.shrink_to_fit() }
    pub fn shrink_to(&mut self, capacity: usize) { self.values.shrink_to(capacity) }
}

impl<T: Ord> BinaryHeap<T> {
    /// Puts `value` in the hole, or higher up if it belongs there.
    fn sift_up(&mut self, mut hole: usize, value: T) {
        let rising = ManuallyDrop { value };
        while hole > 0 {
            let parent = wrapping_shr(wrapping_sub(hole, 1), 1);
            if guarded!(rising.value <= *self.values.slot(parent), on_panic: self.fill(hole, &rising)) {
                break;
            }
            write(self.values.slot(hole), read(self.values.slot(parent)));
            hole = parent;
        }
        write(self.values.slot(hole), rising.value);
    }
    /// Closes the hole when a comparison has panicked, so that each value is in the heap once.
    fn fill(&mut self, hole: usize, held: &ManuallyDrop<T>) { write(self.values.slot(hole), read(&held.value)) }
    fn greater_child(&self, parent: usize, len: usize) -> Option<usize> {
        let left = wrapping_shl(parent, 1) | 1;
        let right = wrapping_add(left, 1);
        if right < len && *self.values.slot(left) <= *self.values.slot(right) {
            return Some(right);
        }
        if left < len { Some(left) } else { None }
    }
    fn sift_down(&mut self, mut index: usize, len: usize) {
        while let Some(child) = self.greater_child(index, len) {
            if *self.values.slot(index) >= *self.values.slot(child) {
                break;
            }
            self.values.swap(index, child);
            index = child;
        }
    }
    fn rebuild(&mut self) {
        for index in (0..self.len() / 2).rev() {
            self.sift_down(index, self.len());
        }
    }
    /// Restores the heap when only the values before `start` are in order, by the way with fewer comparisons.
    fn rebuild_from(&mut self, start: usize) {
        let (len, added) = (self.len(), self.len() - start);
        if added == 0 {
            return;
        }
        if start < added || 2 * len < added * if len <= 2048 { start.ilog2() as usize } else { 11 } {
            return self.rebuild();
        }
        for index in start..len {
            self.sift_up(index, read(self.values.slot(index)));
        }
    }

    pub fn push(&mut self, value: T) {
        let hole = self.values.len;
        self.values.push(value);
        self.sift_up(hole, read(self.values.slot(hole)));
    }
    /// Floyd's way: the hole sinks to the bottom, and the last value rises from there.
    pub fn pop(&mut self) -> Option<T> {
        let Some(last) = self.values.pop() else { return None };
        if self.values.len == 0 {
            return Some(last);
        }
        let greatest = read(self.values.slot(0));
        let (mut hole, last) = (0usize, ManuallyDrop { value: last });
        while let Some(child) = guarded!(self.greater_child(hole, self.values.len), on_panic: self.fill(hole, &last)) {
            write(self.values.slot(hole), read(self.values.slot(child)));
            hole = child;
        }
        self.sift_up(hole, last.value);
        Some(greatest)
    }
    #[observes_unwinding]
    pub fn peek_mut(&mut self) -> Option<PeekMut<'_, T>> {
        if self.is_empty() { None } else { Some(PeekMut { heap: self, changed: false }) }
    }
    pub fn into_sorted_vec(mut self) -> Vec<T> {
        for end in (1..self.len()).rev() {
            self.values.swap(0, end);
            self.sift_down(0, end);
        }
        self.values
    }
    pub fn append(&mut self, other: &mut Self) {
        if self.len() < other.len() {
            crate::mem::swap(self, other);
        }
        let start = self.len();
        self.values.append(&mut other.values);
        self.rebuild_from(start);
    }
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) {
        let (mut in_order, mut all_kept) = (0usize, true);
        let keep_counting = |value: &T| {
            let kept = keep(value);
            all_kept &= kept;
            in_order += all_kept as usize;
            kept
        };
        guarded!(self.values.retain(keep_counting), on_panic: self.rebuild_from(in_order));
        self.rebuild_from(in_order);
    }
}

pub struct PeekMut<'a, T: Ord + 'a> {
    heap: &'a mut BinaryHeap<T>,
    changed: bool,
}

impl<T: Ord> PeekMut<'_, T> {
    pub fn pop(mut this: Self) -> T {
        this.changed = false;
        this.heap.pop().unwrap()
    }
}

impl<T: Ord> Deref for PeekMut<'_, T> {
    type Target = T;
    fn deref(&self) -> &T { &*self.heap.values.slot(0) }
}

impl<T: Ord> DerefMut for PeekMut<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        self.changed = true;
        &mut *self.heap.values.slot(0)
    }
}

impl<T: Ord> Drop for PeekMut<'_, T> {
    fn drop(&mut self) {
        if self.changed {
            self.heap.sift_down(0, self.heap.len())
        }
    }
}

impl<T: Ord + Debug> Debug for PeekMut<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("PeekMut").field(&**self).finish() }
}

impl<T> Default for BinaryHeap<T> {
    fn default() -> Self { BinaryHeap::new() }
}

impl<T: Debug> Debug for BinaryHeap<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(self.as_slice(), f) }
}

convert_from! {
    [T: Ord] Vec<T> => BinaryHeap<T>, |values| {
        let mut heap = BinaryHeap { values };
        heap.rebuild();
        heap
    };
    [T: Ord, const N: usize] [T; N] => BinaryHeap<T>, |values| Self::from(crate::vec::from_array(values));
    [T] BinaryHeap<T> => Vec<T>, |heap| heap.into_vec();
}

impl<T: Ord> FromIterator<T> for BinaryHeap<T> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self { Self::from(Vec::<T>::from_iter(iter)) }
}

impl<T: Ord> Extend<T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, iter: I) {
        let start = self.len();
        guarded!(<Vec<T> as Extend<T>>::extend(&mut self.values, iter), on_panic: self.rebuild_from(start));
        self.rebuild_from(start);
    }
}

impl<'a, T: Ord + Copy + 'a> Extend<&'a T> for BinaryHeap<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, iter: I) {
        <Self as Extend<T>>::extend(self, iter.into_iter().copied())
    }
}

pub struct Iter<'a, T: 'a> {
    inner: crate::slice::Iter<'a, T>,
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self { Iter { inner: self.inner.clone() } }
}

impl<T: Debug> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&self.inner, f) }
}

#[derive(Clone)]
pub struct IntoIter<T> {
    inner: crate::vec::IntoIter<T>,
}

impl<T: Debug> Debug for IntoIter<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&self.inner, f) }
}

pub struct Drain<'a, T: 'a> {
    inner: crate::vec::Drain<'a, T>,
}

wrap_iterator!(both ['a, T] Iter<'a, T>, &'a T, |value| value);
wrap_iterator!(both [T] IntoIter<T>, T, |value| value);
wrap_iterator!(both ['a, T] Drain<'a, T>, T, |value| value);

debug_opaque!([T] Drain<'_, T>;);

default_to! {
    [T] Iter<'_, T> = Iter { inner: Default::default() };
    [T] IntoIter<T> = IntoIter { inner: Default::default() };
}

into_iterator! {
    [T] BinaryHeap<T> => IntoIter<T>, T, |self| IntoIter { inner: self.into_vec().into_iter() };
    ['a, T] &'a BinaryHeap<T> => Iter<'a, T>, &'a T, |self| self.iter();
}
