//! Iterators made from values and closures.

use super::{FusedIterator, optional};
use crate::fmt::{self, Debug, Formatter};
use crate::impls::{debug_fields, debug_opaque, wrap_iterator};
use crate::intrinsics::panic;
use crate::marker::PhantomData;

pub struct Empty<T>(PhantomData<fn() -> T>);

pub const fn empty<T>() -> Empty<T> {
    Empty(PhantomData)
}

debug_fields!([T] Empty<T>:);

impl<T> Iterator for Empty<T> {
    type Item = T;
    fn next(&mut self) -> Option<T> { None }
    fn size_hint(&self) -> (usize, Option<usize>) { (0, Some(0)) }
}

impl<T> DoubleEndedIterator for Empty<T> {
    fn next_back(&mut self) -> Option<T> { None }
}

impl<T> ExactSizeIterator for Empty<T> {}
impl<T> FusedIterator for Empty<T> {}

impl<T> Clone for Empty<T> {
    fn clone(&self) -> Self { empty() }
}

impl<T> Default for Empty<T> {
    fn default() -> Self { empty() }
}

#[derive(Clone, Debug)]
pub struct Once<T> {
    inner: optional::of_option::IntoIter<T>,
}

pub fn once<T>(value: T) -> Once<T> {
    Once { inner: Some(value).into_iter() }
}

wrap_iterator!(both [T] Once<T>, T, |item| item);

#[derive(Clone)]
pub struct OnceWith<F> {
    inner: optional::of_option::IntoIter<F>,
}

pub fn once_with<A, F: FnOnce() -> A>(make: F) -> OnceWith<F> {
    OnceWith { inner: Some(make).into_iter() }
}

wrap_iterator!(both [A, F: FnOnce() -> A] OnceWith<F>, A, |make| make());

impl<F> Debug for OnceWith<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.inner.len() == 0 { "OnceWith(None)" } else { "OnceWith(Some(_))" })
    }
}

#[derive(Clone, Debug)]
pub struct Repeat<A> {
    element: A,
}

pub fn repeat<T: Clone>(element: T) -> Repeat<T> {
    Repeat { element }
}

impl<A: Clone> Iterator for Repeat<A> {
    type Item = A;
    fn next(&mut self) -> Option<A> { Some(self.element.clone()) }
    fn size_hint(&self) -> (usize, Option<usize>) { (usize::MAX, None) }
    fn nth(&mut self, _n: usize) -> Option<A> { self.next() }
    fn count(self) -> usize { panic("iterator is infinite") }
    fn last(self) -> Option<A> { panic("iterator is infinite") }
}

impl<A: Clone> DoubleEndedIterator for Repeat<A> {
    fn next_back(&mut self) -> Option<A> { self.next() }
}

impl<A: Clone> FusedIterator for Repeat<A> {}

#[derive(Clone, Debug)]
pub struct RepeatN<A> {
    count: usize,
    element: Option<A>,
}

pub fn repeat_n<T: Clone>(element: T, count: usize) -> RepeatN<T> {
    RepeatN { count, element: if count == 0 { None } else { Some(element) } }
}

impl<A: Clone> Iterator for RepeatN<A> {
    type Item = A;
    fn next(&mut self) -> Option<A> {
        self.count = self.count.saturating_sub(1);
        if self.count == 0 { self.element.take() } else { self.element.clone() }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
    fn nth(&mut self, n: usize) -> Option<A> {
        if n >= self.count {
            self.element = None;
        }
        self.count = self.count.saturating_sub(n);
        self.next()
    }
    fn count(self) -> usize { self.count }
    fn last(self) -> Option<A> { self.element }
}

impl<A: Clone> DoubleEndedIterator for RepeatN<A> {
    fn next_back(&mut self) -> Option<A> { self.next() }
}

impl<A: Clone> ExactSizeIterator for RepeatN<A> {}
impl<A: Clone> FusedIterator for RepeatN<A> {}

#[derive(Clone, Copy)]
pub struct RepeatWith<F>(F);

pub fn repeat_with<A, F: FnMut() -> A>(make: F) -> RepeatWith<F> {
    RepeatWith(make)
}

impl<A, F: FnMut() -> A> Iterator for RepeatWith<F> {
    type Item = A;
    fn next(&mut self) -> Option<A> { Some((self.0)()) }
    fn size_hint(&self) -> (usize, Option<usize>) { (usize::MAX, None) }
}

impl<A, F: FnMut() -> A> FusedIterator for RepeatWith<F> {}

debug_opaque!([F] RepeatWith<F>;);

#[derive(Clone)]
pub struct FromFn<F>(F);

pub fn from_fn<T, F: FnMut() -> Option<T>>(f: F) -> FromFn<F> {
    FromFn(f)
}

debug_fields!([F] FromFn<F>:);

impl<T, F: FnMut() -> Option<T>> Iterator for FromFn<F> {
    type Item = T;
    fn next(&mut self) -> Option<T> { (self.0)() }
}

#[derive(Clone)]
pub struct Successors<T, F> {
    next: Option<T>,
    successor: F,
}

pub fn successors<T, F: FnMut(&T) -> Option<T>>(first: Option<T>, successor: F) -> Successors<T, F> {
    Successors { next: first, successor }
}

debug_fields!([T: Debug, F] Successors<T, F>: next);

impl<T, F: FnMut(&T) -> Option<T>> Iterator for Successors<T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        let Some(item) = self.next.take() else { return None };
        self.next = (self.successor)(&item);
        Some(item)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.next.is_some() { (1, None) } else { (0, Some(0)) }
    }
}

impl<T, F: FnMut(&T) -> Option<T>> FusedIterator for Successors<T, F> {}
