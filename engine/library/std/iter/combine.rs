//! Adaptors that draw on several iterators.

use super::filter::{hint_or_empty, next_back_or_clear, next_or_clear};
use super::{Fuse, FusedIterator, Indexing, Map};
use crate::fmt::Debug;
use crate::impls::{debug_fields, default_to, wrap_iterator};

type Hint = (usize, Option<usize>);

pub(crate) fn add_hints(left: Hint, right: Hint) -> Hint {
    let upper = match (left.1, right.1) {
        (Some(left), Some(right)) => left.checked_add(right),
        _ => None,
    };
    (left.0.saturating_add(right.0), upper)
}

pub(crate) fn least_hint(left: Hint, right: Hint) -> Hint {
    let upper = match (left.1, right.1) {
        (Some(left), Some(right)) => Some(if left < right { left } else { right }),
        (None, upper) | (upper, None) => upper,
    };
    (if left.0 < right.0 { left.0 } else { right.0 }, upper)
}

#[derive(Clone, Debug)]
pub struct Chain<A, B> {
    pub(crate) a: Option<A>,
    pub(crate) b: Option<B>,
}

pub fn chain<A: IntoIterator, B: IntoIterator<Item = A::Item>>(a: A, b: B) -> Chain<A::IntoIter, B::IntoIter> {
    a.into_iter().chain(b)
}

impl<A: Iterator, B: Iterator<Item = A::Item>> Iterator for Chain<A, B> {
    type Item = A::Item;
    fn next(&mut self) -> Option<A::Item> {
        if let Some(item) = next_or_clear(&mut self.a) {
            return Some(item);
        }
        match &mut self.b { Some(b) => B::next(b), None => None }
    }
    fn size_hint(&self) -> Hint {
        add_hints(hint_or_empty(&self.a), hint_or_empty(&self.b))
    }
    fn nth(&mut self, mut n: usize) -> Option<A::Item> {
        // The first part is skipped in strides of as many items as it promises.
        while let Some(a) = &mut self.a {
            let stride = A::size_hint(a).0.saturating_sub(1).min(n);
            match A::nth(a, stride) {
                Some(item) if stride == n => return Some(item),
                Some(_) => n -= stride + 1,
                None => self.a = None,
            }
        }
        B::nth(self.b.as_mut()?, n)
    }
}

impl<A: DoubleEndedIterator, B: DoubleEndedIterator<Item = A::Item>> DoubleEndedIterator for Chain<A, B> {
    fn next_back(&mut self) -> Option<A::Item> {
        if let Some(item) = next_back_or_clear(&mut self.b) {
            return Some(item);
        }
        match &mut self.a { Some(a) => A::next_back(a), None => None }
    }
}

impl<A: FusedIterator, B: FusedIterator<Item = A::Item>> FusedIterator for Chain<A, B> {}

#[derive(Clone, Debug)]
pub struct Zip<A, B> {
    pub(crate) a: A,
    pub(crate) b: B,
}

pub fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> Zip<A::IntoIter, B::IntoIter> {
    a.into_iter().zip(b)
}

impl<A: Iterator, B: Iterator> Iterator for Zip<A, B> {
    type Item = (A::Item, B::Item);
    fn next(&mut self) -> Option<(A::Item, B::Item)> {
        if let Indexing::WithEffects = A::indexing()
            && let Indexing::Pure | Indexing::WithEffects = B::indexing()
            && self.b.size_hint().0 == 0
        {
            return None;
        }
        let Some(left) = self.a.next() else { return None };
        let Some(right) = self.b.next() else { return None };
        Some((left, right))
    }
    fn size_hint(&self) -> Hint {
        least_hint(self.a.size_hint(), self.b.size_hint())
    }
}

impl<A, B> DoubleEndedIterator for Zip<A, B>
where A: DoubleEndedIterator + ExactSizeIterator, B: DoubleEndedIterator + ExactSizeIterator {
    fn next_back(&mut self) -> Option<(A::Item, B::Item)> {
        let (left, right) = (self.a.len(), self.b.len());
        match (self.a.nth_back(left.saturating_sub(right)), self.b.nth_back(right.saturating_sub(left))) {
            (Some(left), Some(right)) => Some((left, right)),
            _ => None,
        }
    }
}

impl<A: ExactSizeIterator, B: ExactSizeIterator> ExactSizeIterator for Zip<A, B> {}
impl<A: FusedIterator, B: FusedIterator> FusedIterator for Zip<A, B> {}

#[derive(Clone, Debug)]
pub struct Cycle<I> {
    pub(crate) orig: I,
    pub(crate) iter: I,
}

impl<I: Clone + Iterator> Iterator for Cycle<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if let Some(item) = self.iter.next() {
            return Some(item);
        }
        self.iter = self.orig.clone();
        self.iter.next()
    }
    fn size_hint(&self) -> Hint {
        match self.orig.size_hint() {
            (0, Some(0)) => (0, Some(0)),
            (0, _) => (0, None),
            _ => (usize::MAX, None),
        }
    }
}

impl<I: Clone + Iterator> FusedIterator for Cycle<I> {}

/// The state of `Flatten` and `FlatMap`, under the names that their `Debug` shows.
#[derive(Clone, Debug)]
pub(crate) struct FlattenCompat<I, U> {
    iter: Fuse<I>,
    frontiter: Option<U>,
    backiter: Option<U>,
}

impl<I, U> FlattenCompat<I, U> {
    pub(crate) fn new(iter: I) -> Self {
        FlattenCompat { iter: Fuse { iter: Some(iter) }, frontiter: None, backiter: None }
    }
}

impl<I: Iterator, U: Iterator> FlattenCompat<I, U> where I::Item: IntoIterator<IntoIter = U> {
    fn next(&mut self) -> Option<U::Item> {
        loop {
            if let Some(item) = next_or_clear(&mut self.frontiter) {
                return Some(item);
            }
            match next_or_clear(&mut self.iter.iter) {
                Some(part) => self.frontiter = Some(part.into_iter()),
                None => return next_or_clear(&mut self.backiter),
            }
        }
    }
    fn next_back(&mut self) -> Option<U::Item> where I: DoubleEndedIterator, U: DoubleEndedIterator {
        loop {
            if let Some(item) = next_back_or_clear(&mut self.backiter) {
                return Some(item);
            }
            match next_back_or_clear(&mut self.iter.iter) {
                Some(part) => self.backiter = Some(part.into_iter()),
                None => return next_back_or_clear(&mut self.frontiter),
            }
        }
    }
    fn size_hint(&self) -> Hint {
        let (lower, upper) = add_hints(hint_or_empty(&self.frontiter), hint_or_empty(&self.backiter));
        (lower, if let (0, Some(0)) = hint_or_empty(&self.iter.iter) { upper } else { None })
    }
}

pub struct FlatMap<I, U: IntoIterator, F> {
    pub(crate) inner: FlattenCompat<Map<I, F>, U::IntoIter>,
}

debug_fields!([I: Debug, J: Debug, U: IntoIterator<IntoIter = J>, F] FlatMap<I, U, F>: inner);
wrap_iterator!(forward [I: Iterator, U: IntoIterator, F: FnMut(I::Item) -> U] FlatMap<I, U, F>, U::Item, |item| item);

impl<I: Clone, U: IntoIterator + Clone, F: Clone> Clone for FlatMap<I, U, F> where U::IntoIter: Clone {
    fn clone(&self) -> Self {
        FlatMap { inner: self.inner.clone() }
    }
}

impl<I: DoubleEndedIterator, U: IntoIterator, F: FnMut(I::Item) -> U> DoubleEndedIterator for FlatMap<I, U, F>
where U::IntoIter: DoubleEndedIterator {
    fn next_back(&mut self) -> Option<U::Item> {
        self.inner.next_back()
    }
}

pub struct Flatten<I: Iterator> where I::Item: IntoIterator {
    pub(crate) inner: FlattenCompat<I, <I::Item as IntoIterator>::IntoIter>,
}

debug_fields!([J: Debug, U: IntoIterator<IntoIter = J>, I: Iterator<Item = U> + Debug] Flatten<I>: inner);
wrap_iterator!(forward [U: IntoIterator, I: Iterator<Item = U>] Flatten<I>, U::Item, |item| item);

impl<U: IntoIterator, I: Iterator<Item = U> + Clone> Clone for Flatten<I> where U::IntoIter: Clone {
    fn clone(&self) -> Self {
        Flatten { inner: self.inner.clone() }
    }
}

impl<U: IntoIterator, I: DoubleEndedIterator<Item = U>> DoubleEndedIterator for Flatten<I>
where U::IntoIter: DoubleEndedIterator {
    fn next_back(&mut self) -> Option<U::Item> {
        self.inner.next_back()
    }
}

default_to! {
    [A: Default, B: Default] Chain<A, B> = Chain { a: Some(A::default()), b: Some(B::default()) };
    [I: Default] Fuse<I> = Fuse { iter: Some(I::default()) };
    [U: IntoIterator, I: Iterator<Item = U> + Default] Flatten<I> = I::default().flatten();
}
