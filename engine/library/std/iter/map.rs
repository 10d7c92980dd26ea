//! Adaptors that yield one item for each item of their source.

use super::{FusedIterator, Indexing};
use crate::fmt::Debug;
use crate::impls::{debug_fields, default_to};
use crate::intrinsics::wrapping_add;

#[derive(Clone)]
pub struct Map<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

debug_fields!([I: Debug, F] Map<I, F>: iter);

impl<B, I: Iterator, F: FnMut(I::Item) -> B> Iterator for Map<I, F> {
    type Item = B;
    fn indexing() -> Indexing { I::indexing().with_effects() }
    fn next(&mut self) -> Option<B> {
        match self.iter.next() { Some(item) => Some((self.f)(item)), None => None }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> B> DoubleEndedIterator for Map<I, F> {
    fn next_back(&mut self) -> Option<B> {
        match self.iter.next_back() { Some(item) => Some((self.f)(item)), None => None }
    }
}

impl<B, I: ExactSizeIterator, F: FnMut(I::Item) -> B> ExactSizeIterator for Map<I, F> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

impl<B, I: FusedIterator, F: FnMut(I::Item) -> B> FusedIterator for Map<I, F> {}

#[derive(Clone)]
pub struct Inspect<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

debug_fields!([I: Debug, F] Inspect<I, F>: iter);

impl<I: Iterator, F: FnMut(&I::Item)> Iterator for Inspect<I, F> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.iter.next().inspect(&mut self.f)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }
}

impl<I: DoubleEndedIterator, F: FnMut(&I::Item)> DoubleEndedIterator for Inspect<I, F> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.next_back().inspect(&mut self.f)
    }
}

impl<I: ExactSizeIterator, F: FnMut(&I::Item)> ExactSizeIterator for Inspect<I, F> {}
impl<I: FusedIterator, F: FnMut(&I::Item)> FusedIterator for Inspect<I, F> {}

#[derive(Clone, Debug)]
pub struct Copied<I> {
    pub(crate) it: I,
}

impl<'a, I: Iterator<Item = &'a T>, T: Copy + 'a> Iterator for Copied<I> {
    type Item = T;
    fn indexing() -> Indexing { I::indexing() }
    fn next(&mut self) -> Option<T> {
        match self.it.next() { Some(item) => Some(*item), None => None }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.it.size_hint()
    }
    fn nth(&mut self, n: usize) -> Option<T> {
        self.it.nth(n).copied()
    }
    fn count(self) -> usize {
        self.it.count()
    }
    fn last(self) -> Option<T> {
        self.it.last().copied()
    }
}

impl<'a, I: DoubleEndedIterator<Item = &'a T>, T: Copy + 'a> DoubleEndedIterator for Copied<I> {
    fn next_back(&mut self) -> Option<T> {
        self.it.next_back().copied()
    }
    fn nth_back(&mut self, n: usize) -> Option<T> {
        self.it.nth_back(n).copied()
    }
}

impl<'a, I: ExactSizeIterator<Item = &'a T>, T: Copy + 'a> ExactSizeIterator for Copied<I> {}
impl<'a, I: FusedIterator<Item = &'a T>, T: Copy + 'a> FusedIterator for Copied<I> {}

#[derive(Clone, Debug)]
pub struct Cloned<I> {
    pub(crate) it: I,
}

impl<'a, I: Iterator<Item = &'a T>, T: Clone + 'a> Iterator for Cloned<I> {
    type Item = T;
    fn indexing() -> Indexing { I::indexing().with_effects() }
    fn next(&mut self) -> Option<T> {
        match self.it.next() { Some(item) => Some(T::clone(item)), None => None }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.it.size_hint()
    }
}

impl<'a, I: DoubleEndedIterator<Item = &'a T>, T: Clone + 'a> DoubleEndedIterator for Cloned<I> {
    fn next_back(&mut self) -> Option<T> {
        self.it.next_back().cloned()
    }
}

impl<'a, I: ExactSizeIterator<Item = &'a T>, T: Clone + 'a> ExactSizeIterator for Cloned<I> {}
impl<'a, I: FusedIterator<Item = &'a T>, T: Clone + 'a> FusedIterator for Cloned<I> {}

#[derive(Clone, Debug)]
pub struct Enumerate<I> {
    pub(crate) iter: I,
    pub(crate) count: usize,
}

impl<I: Iterator> Iterator for Enumerate<I> {
    type Item = (usize, I::Item);
    fn indexing() -> Indexing { I::indexing() }
    fn next(&mut self) -> Option<(usize, I::Item)> {
        let Some(item) = self.iter.next() else { return None };
        let index = self.count;
        self.count = wrapping_add(index, 1);
        Some((index, item))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }
    fn nth(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let Some(item) = self.iter.nth(n) else { return None };
        let index = self.count + n;
        self.count = index + 1;
        Some((index, item))
    }
    fn count(self) -> usize {
        self.iter.count()
    }
}

impl<I: ExactSizeIterator + DoubleEndedIterator> DoubleEndedIterator for Enumerate<I> {
    fn next_back(&mut self) -> Option<(usize, I::Item)> {
        let Some(item) = self.iter.next_back() else { return None };
        Some((self.count + self.iter.len(), item))
    }
    fn nth_back(&mut self, n: usize) -> Option<(usize, I::Item)> {
        let Some(item) = self.iter.nth_back(n) else { return None };
        Some((self.count + self.iter.len(), item))
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Enumerate<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

impl<I: FusedIterator> FusedIterator for Enumerate<I> {}

#[derive(Clone, Debug)]
pub struct Rev<I> {
    pub(crate) iter: I,
}

impl<I: DoubleEndedIterator> Iterator for Rev<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        self.iter.next_back()
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth_back(n)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Rev<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.next()
    }
    fn nth_back(&mut self, n: usize) -> Option<I::Item> {
        self.iter.nth(n)
    }
}

impl<I: ExactSizeIterator + DoubleEndedIterator> ExactSizeIterator for Rev<I> {
    fn len(&self) -> usize {
        self.iter.len()
    }
}

impl<I: FusedIterator + DoubleEndedIterator> FusedIterator for Rev<I> {}

default_to! {
    [I: Default] Copied<I> = Copied { it: I::default() };
    [I: Default] Cloned<I> = Cloned { it: I::default() };
    [I: Default] Enumerate<I> = Enumerate { iter: I::default(), count: 0 };
    [I: Default] Rev<I> = Rev { iter: I::default() };
}
