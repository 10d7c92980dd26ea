//! Adaptors that hold items back or end early, depending on what they see.

use super::FusedIterator;
use crate::fmt::Debug;
use crate::impls::debug_fields;

#[derive(Clone)]
pub struct Filter<I, P> {
    pub(crate) iter: I,
    pub(crate) predicate: P,
}

debug_fields!([I: Debug, P] Filter<I, P>: iter);

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for Filter<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next() {
            if (self.predicate)(&item) {
                return Some(item);
            }
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<I: DoubleEndedIterator, P: FnMut(&I::Item) -> bool> DoubleEndedIterator for Filter<I, P> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.iter.rfind(&mut self.predicate)
    }
}

impl<I: FusedIterator, P: FnMut(&I::Item) -> bool> FusedIterator for Filter<I, P> {}

#[derive(Clone)]
pub struct FilterMap<I, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
}

debug_fields!([I: Debug, F] FilterMap<I, F>: iter);

impl<B, I: Iterator, F: FnMut(I::Item) -> Option<B>> Iterator for FilterMap<I, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        while let Some(item) = self.iter.next() {
            if let Some(mapped) = (self.f)(item) {
                return Some(mapped);
            }
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<B, I: DoubleEndedIterator, F: FnMut(I::Item) -> Option<B>> DoubleEndedIterator for FilterMap<I, F> {
    fn next_back(&mut self) -> Option<B> {
        Iterator::rev(&mut self.iter).find_map(&mut self.f)
    }
}

impl<B, I: FusedIterator, F: FnMut(I::Item) -> Option<B>> FusedIterator for FilterMap<I, F> {}

#[derive(Clone)]
pub struct SkipWhile<I, P> {
    pub(crate) iter: I,
    /// Whether skipping is over.
    pub(crate) flag: bool,
    pub(crate) predicate: P,
}

debug_fields!([I: Debug, P] SkipWhile<I, P>: iter flag);

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for SkipWhile<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        while let Some(item) = self.iter.next() {
            if self.flag || !(self.predicate)(&item) {
                self.flag = true;
                return Some(item);
            }
        }
        None
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

impl<I: FusedIterator, P: FnMut(&I::Item) -> bool> FusedIterator for SkipWhile<I, P> {}

#[derive(Clone)]
pub struct TakeWhile<I, P> {
    pub(crate) iter: I,
    /// Whether taking is over.
    pub(crate) flag: bool,
    pub(crate) predicate: P,
}

debug_fields!([I: Debug, P] TakeWhile<I, P>: iter flag);

impl<I: Iterator, P: FnMut(&I::Item) -> bool> Iterator for TakeWhile<I, P> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if self.flag {
            return None;
        }
        let Some(item) = self.iter.next() else { return None };
        self.flag = !(self.predicate)(&item);
        if self.flag { None } else { Some(item) }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, if self.flag { Some(0) } else { self.iter.size_hint().1 })
    }
}

impl<I: FusedIterator, P: FnMut(&I::Item) -> bool> FusedIterator for TakeWhile<I, P> {}

#[derive(Clone)]
pub struct MapWhile<I, P> {
    pub(crate) iter: I,
    pub(crate) predicate: P,
}

debug_fields!([I: Debug, P] MapWhile<I, P>: iter);

impl<B, I: Iterator, P: FnMut(I::Item) -> Option<B>> Iterator for MapWhile<I, P> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        match self.iter.next() { Some(item) => (self.predicate)(item), None => None }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

#[derive(Clone)]
pub struct Scan<I, St, F> {
    pub(crate) iter: I,
    pub(crate) f: F,
    pub(crate) state: St,
}

debug_fields!([I: Debug, St: Debug, F] Scan<I, St, F>: iter state);

impl<B, I: Iterator, St, F: FnMut(&mut St, I::Item) -> Option<B>> Iterator for Scan<I, St, F> {
    type Item = B;
    fn next(&mut self) -> Option<B> {
        match self.iter.next() { Some(item) => (self.f)(&mut self.state, item), None => None }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.iter.size_hint().1)
    }
}

#[derive(Clone, Debug)]
pub struct Fuse<I> {
    pub(crate) iter: Option<I>,
}

/// The next item of an iterator that is dropped as soon as it runs out.
pub(crate) fn next_or_clear<I: Iterator>(slot: &mut Option<I>) -> Option<I::Item> {
    if let Some(iter) = slot {
        if let Some(item) = I::next(iter) {
            return Some(item);
        }
        *slot = None;
    }
    None
}

pub(crate) fn next_back_or_clear<I: DoubleEndedIterator>(slot: &mut Option<I>) -> Option<I::Item> {
    if let Some(iter) = slot {
        if let Some(item) = I::next_back(iter) {
            return Some(item);
        }
        *slot = None;
    }
    None
}

pub(crate) fn hint_or_empty<I: Iterator>(slot: &Option<I>) -> (usize, Option<usize>) {
    match slot { Some(iter) => I::size_hint(iter), None => (0, Some(0)) }
}

impl<I: Iterator> Iterator for Fuse<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        next_or_clear(&mut self.iter)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        hint_or_empty(&self.iter)
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Fuse<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        next_back_or_clear(&mut self.iter)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Fuse<I> {}
impl<I: Iterator> FusedIterator for Fuse<I> {}

pub struct Peekable<I: Iterator> {
    pub(crate) iter: I,
    pub(crate) peeked: Option<Option<I::Item>>,
}

debug_fields!([T: Debug, I: Iterator<Item = T> + Debug] Peekable<I>: iter peeked);

impl<I: Iterator + Clone> Clone for Peekable<I> where I::Item: Clone {
    fn clone(&self) -> Self {
        Peekable { iter: self.iter.clone(), peeked: self.peeked.clone() }
    }
}

impl<I: Iterator> Peekable<I> {
    pub fn peek(&mut self) -> Option<&I::Item> {
        match self.peek_mut() { Some(item) => Some(&*item), None => None }
    }
    pub fn peek_mut(&mut self) -> Option<&mut I::Item> {
        if let None = self.peeked {
            self.peeked = Some(self.iter.next());
        }
        match &mut self.peeked { Some(Some(item)) => Some(item), _ => None }
    }
    pub fn next_if(&mut self, f: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        if f(self.peek()?) { self.next() } else { None }
    }
    pub fn next_if_eq<T: ?Sized>(&mut self, expected: &T) -> Option<I::Item> where I::Item: PartialEq<T> {
        self.next_if(|item| *item == *expected)
    }
    pub fn next_if_map<R>(&mut self, f: impl FnOnce(I::Item) -> Result<R, I::Item>) -> Option<R> {
        self.peeked = Some(match self.next().map(f) {
            Some(Ok(mapped)) => return Some(mapped),
            Some(Err(item)) => Some(item),
            None => None,
        });
        None
    }
    pub fn next_if_map_mut<R>(&mut self, f: impl FnOnce(&mut I::Item) -> Option<R>) -> Option<R> {
        let mapped = f(self.peek_mut()?)?;
        self.peeked = None;
        Some(mapped)
    }
}

impl<I: Iterator> Iterator for Peekable<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        match self.peeked.take() { Some(peeked) => peeked, None => self.iter.next() }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        match self.peeked {
            Some(None) => (0, Some(0)),
            Some(Some(_)) => super::combine::add_hints(self.iter.size_hint(), (1, Some(1))),
            None => self.iter.size_hint(),
        }
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        match self.peeked.take() {
            Some(Some(_)) if n > 0 => self.iter.nth(n - 1),
            Some(peeked) => peeked,
            None => self.iter.nth(n),
        }
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Peekable<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        match &mut self.peeked {
            Some(None) => None,
            Some(peeked) => self.iter.next_back().or_else(|| Option::take(peeked)),
            None => self.iter.next_back(),
        }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Peekable<I> {}
impl<I: FusedIterator> FusedIterator for Peekable<I> {}
