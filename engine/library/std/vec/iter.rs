//! Filling a vector from an iterator, and iterators that move values out of one.

use super::storage::Storage;
use super::Vec;
use crate::fmt::{self, Debug, Formatter};
use crate::impls::{debug_opaque, into_iterator, wrap_iterator};
use crate::intrinsics::{copy, drop_in_place, read, slice_from_parts, wrapping_add, wrapping_sub, write};
use crate::iter::FusedIterator;
use crate::ops::{Range, RangeBounds};
use crate::slice::index::within;
use crate::slice::{Iter, IterMut, part};

impl<T> FromIterator<T> for Vec<T> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Vec<T> {
        let mut iter = iter.into_iter();
        let mut vector = Vec::with_capacity(initial_capacity(iter.size_hint()));
        while let Some(value) = iter.next() {
            vector.push(value);
        }
        vector
    }
}

/// Rust allocates an exact length exactly, and otherwise no fewer than four elements.
fn initial_capacity((lower, upper): (usize, Option<usize>)) -> usize {
    if lower == 0 || lower > 4 || matches!(upper, Some(upper) if upper == lower) { lower } else { 4 }
}

impl<T> Extend<T> for Vec<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, iter: I) {
        let mut iter = iter.into_iter();
        self.reserve(iter.size_hint().0);
        while let Some(value) = iter.next() {
            self.push(value);
        }
    }
}

impl<'a, T: Copy + 'a> Extend<&'a T> for Vec<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, iter: I) {
        <Self as Extend<T>>::extend(self, iter.into_iter().copied())
    }
}

into_iterator! {
    ['a, T] &'a Vec<T> => Iter<'a, T>, &'a T, |self| Iter { rest: self.as_slice() };
    ['a, T] &'a mut Vec<T> => IterMut<'a, T>, &'a mut T, |self| IterMut { rest: self.as_mut_slice() };
    [T] Vec<T> => IntoIter<T>, T, |self| IntoIter::new(self);
}

pub struct IntoIter<T> {
    storage: Storage<T>,
    start: usize,
    end: usize,
}

impl<T> IntoIter<T> {
    fn new(values: Vec<T>) -> Self {
        IntoIter { start: 0, end: values.len, storage: Storage::of(values) }
    }
    fn rest(&self) -> *mut [T] {
        slice_from_parts(self.storage.slot(self.start), wrapping_sub(self.end, self.start))
    }
    pub fn as_slice(&self) -> &[T] { &*self.rest() }
    pub fn as_mut_slice(&mut self) -> &mut [T] { &mut *self.rest() }
}

impl<T> Iterator for IntoIter<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let index = self.start;
        if index == self.end {
            return None;
        }
        self.start = wrapping_add(index, 1);
        Some(read(self.storage.slot(index)))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = wrapping_sub(self.end, self.start);
        (len, Some(len))
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        let skipped = n.min(self.end - self.start);
        guarded!(drop_in_place(slice_from_parts(self.storage.slot(self.start), skipped)), on_panic: self.start += skipped);
        self.start += skipped;
        self.next()
    }
    fn count(self) -> usize { self.end - self.start }
    fn last(mut self) -> Option<T> { self.next_back() }
}

impl<T> DoubleEndedIterator for IntoIter<T> {
    fn next_back(&mut self) -> Option<T> {
        if self.start == self.end {
            return None;
        }
        self.end = wrapping_sub(self.end, 1);
        Some(read(self.storage.slot(self.end)))
    }
}

impl<T> ExactSizeIterator for IntoIter<T> {}
impl<T> FusedIterator for IntoIter<T> {}

impl<T> Drop for IntoIter<T> {
    fn drop(&mut self) { drop_in_place(self.rest()) }
}

impl<T: Clone> Clone for IntoIter<T> {
    fn clone(&self) -> Self { IntoIter::new(self.as_slice().to_vec()) }
}

impl<T> Default for IntoIter<T> {
    fn default() -> Self { IntoIter::new(Vec::new()) }
}

impl<T> AsRef<[T]> for IntoIter<T> {
    fn as_ref(&self) -> &[T] { self.as_slice() }
}

impl<T: Debug> Debug for IntoIter<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}

/// While a `Drain` lives, the vector ends where the range starts, so forgetting the `Drain` only leaks.
pub struct Drain<'a, T: 'a> {
    inner: Iter<'a, T>,
    vector: &'a mut Vec<T>,
    /// Where the values after the range are.
    tail: Range<usize>,
}

wrap_iterator!(both ['a, T] Drain<'a, T>, T, |value| read(value));

impl<T> Drain<'_, T> {
    pub fn as_slice(&self) -> &[T] { self.inner.rest }

    fn drop_rest(&mut self) {
        let rest = self.inner.rest;
        self.inner.rest = part(rest, 0, 0);
        drop_in_place(rest as *const [T] as *mut [T]);
    }

    fn restore_tail(&mut self) {
        let start = self.vector.len;
        self.vector.len = self.tail.end;
        self.vector.close_gap(start, self.tail.start);
    }
}

impl<T> Drop for Drain<'_, T> {
    fn drop(&mut self) {
        guarded!(self.drop_rest(), on_panic: self.restore_tail());
        self.restore_tail();
    }
}

impl<T: Debug> Debug for Drain<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Drain").field(&self.as_slice()).finish()
    }
}

impl<T> AsRef<[T]> for Drain<'_, T> {
    fn as_ref(&self) -> &[T] { self.as_slice() }
}

debug_opaque! {
    [I: Iterator] Splice<'_, I>;
    [T, F] ExtractIf<'_, T, F>;
}

pub struct Splice<'a, I: Iterator + 'a> {
    inner: Drain<'a, I::Item>,
    replacement: I,
}

wrap_iterator!(both ['a, I: Iterator] Splice<'a, I>, I::Item, |value| value);

impl<I: Iterator> Drop for Splice<'_, I> {
    fn drop(&mut self) {
        let drain = &mut self.inner;
        drain.drop_rest();
        let mut values = Vec::<I::Item>::from_iter(&mut self.replacement);
        let start = drain.vector.len;
        drain.vector.len = drain.tail.end;
        copy(values.as_ptr(), drain.vector.replace_gap(start, drain.tail.start, values.len), values.len);
        values.len = 0;
        drain.tail = drain.vector.len..drain.vector.len;
    }
}

pub struct ExtractIf<'a, T, F> {
    /// The vector's length counts the values kept so far, and the drain's `tail` covers all that have not been looked
    /// at.
    drain: Drain<'a, T>,
    end: usize,
    filter: F,
}

impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let drain = &mut self.drain;
        while drain.tail.start < self.end {
            let value = drain.vector.slot(drain.tail.start);
            drain.tail.start += 1;
            if guarded!((self.filter)(&mut *value), on_panic: drain.tail.start -= 1) {
                return Some(read(value));
            }
            write(drain.vector.slot(drain.vector.len), read(value));
            drain.vector.len += 1;
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.end - self.drain.tail.start))
    }
}

impl<T> Vec<T> {
    pub(crate) fn drain_between(&mut self, start: usize, end: usize) -> Drain<'_, T> {
        let inner = Iter { rest: part(self.as_slice(), start, end) };
        let tail = end..self.len;
        self.len = start;
        Drain { inner, vector: self, tail }
    }
    pub fn drain<R: RangeBounds<usize>>(&mut self, range: R) -> Drain<'_, T> {
        let Range { start, end } = within(range, self.len);
        self.drain_between(start, end)
    }
    #[observes_unwinding]
    pub fn splice<R, I>(&mut self, range: R, replacement: I) -> Splice<'_, I::IntoIter>
    where R: RangeBounds<usize>, I: IntoIterator<Item = T> {
        Splice { inner: self.drain(range), replacement: replacement.into_iter() }
    }
    pub fn extract_if<F, R>(&mut self, range: R, filter: F) -> ExtractIf<'_, T, F>
    where F: FnMut(&mut T) -> bool, R: RangeBounds<usize> {
        let Range { start, end } = within(range, self.len);
        ExtractIf { drain: self.drain_between(start, start), end, filter }
    }
}
