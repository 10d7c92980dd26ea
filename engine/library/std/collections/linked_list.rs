//! The doubly linked list.

use crate::fmt::{self, Debug, Formatter};
use crate::impls::debug_opaque;
use crate::intrinsics::panic;
use crate::marker::PhantomData;

const FRONT: usize = 0;
const BACK: usize = 1;

struct Node<T> {
    /// Towards the front and the back. A link past an end of the list is stale, and is never followed.
    links: [*const Node<T>; 2],
    value: T,
}

pub struct LinkedList<T> {
    ends: [*const Node<T>; 2],
    len: usize,
    owns: PhantomData<T>,
}

super::behave_as_list!(LinkedList);

impl<T> LinkedList<T> {
    pub const fn new() -> Self {
        LinkedList { ends: [0 as *const Node<T>; 2], len: 0, owns: PhantomData }
    }
    /// Joins a chain of `len` nodes, with the given ends, to one side.
    fn join(&mut self, side: usize, ends: [*const Node<T>; 2], len: usize) {
        if self.len == 0 {
            self.ends = ends;
        } else {
            (*(self.ends[side] as *mut Node<T>)).links[side] = ends[side ^ 1];
            (*(ends[side ^ 1] as *mut Node<T>)).links[side ^ 1] = self.ends[side];
            self.ends[side] = ends[side];
        }
        self.len += len;
    }
    fn push(&mut self, side: usize, value: T) -> &mut T {
        let node = Box::into_raw(Box::new(Node { links: self.ends, value }));
        self.join(side, [node as *const Node<T>; 2], 1);
        &mut (*node).value
    }
    fn pop(&mut self, side: usize) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        let node = *Box::from_raw(self.ends[side] as *mut Node<T>);
        self.ends[side] = node.links[side ^ 1];
        Some(node.value)
    }
    pub fn push_front_mut(&mut self, value: T) -> &mut T { self.push(FRONT, value) }
    pub fn push_back_mut(&mut self, value: T) -> &mut T { self.push(BACK, value) }
    pub fn pop_front(&mut self) -> Option<T> { self.pop(FRONT) }
    pub fn pop_back(&mut self) -> Option<T> { self.pop(BACK) }
    pub fn iter(&self) -> Iter<'_, T> { Iter { ends: self.ends, len: self.len, borrows: PhantomData } }
    pub fn clear(&mut self) {
        guarded!(while let Some(_) = self.pop(FRONT) {}, on_panic: while let Some(_) = self.pop(FRONT) {})
    }
    pub fn append(&mut self, other: &mut Self) {
        if other.len > 0 {
            self.join(BACK, other.ends, crate::mem::replace(&mut other.len, 0));
        }
    }
    pub fn split_off(&mut self, at: usize) -> Self {
        if at > self.len {
            panic("Cannot split off at a nonexistent index")
        }
        let mut later = Self::new();
        if at < self.len {
            let (side, steps) = if at < self.len - at { (FRONT, at) } else { (BACK, self.len - 1 - at) };
            let mut first = self.ends[side];
            for _ in 0..steps {
                first = (*first).links[side ^ 1];
            }
            later.join(BACK, [first, self.ends[BACK]], self.len - at);
            self.ends[BACK] = (*first).links[FRONT];
            self.len = at;
        }
        later
    }
    pub fn extract_if<F: FnMut(&mut T) -> bool>(&mut self, wanted: F) -> ExtractIf<'_, T, F> {
        ExtractIf { unseen: crate::mem::take(self), kept: self, wanted }
    }
}

pub struct ExtractIf<'a, T: 'a, F: 'a> {
    kept: &'a mut LinkedList<T>,
    unseen: LinkedList<T>,
    wanted: F,
}

impl<T, F: FnMut(&mut T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        loop {
            let is_wanted = (self.wanted)(self.unseen.front_mut()?);
            let value = self.unseen.pop_front()?;
            if is_wanted {
                return Some(value);
            }
            self.kept.push_back(value);
        }
    }
}

debug_opaque!([T, F] ExtractIf<'_, T, F>;);

impl<T, F> Drop for ExtractIf<'_, T, F> {
    fn drop(&mut self) { self.kept.append(&mut self.unseen) }
}

impl<T> Drop for LinkedList<T> {
    fn drop(&mut self) { self.clear() }
}

impl<T> FromIterator<T> for LinkedList<T> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self {
        let mut list = Self::new();
        <Self as Extend<T>>::extend(&mut list, iter);
        list
    }
}

pub struct Iter<'a, T: 'a> {
    ends: [*const Node<T>; 2],
    len: usize,
    borrows: PhantomData<&'a T>,
}

impl<'a, T> Iter<'a, T> {
    fn step(&mut self, side: usize) -> Option<&'a T> {
        self.len = self.len.checked_sub(1)?;
        let node = &*self.ends[side];
        self.ends[side] = node.links[side ^ 1];
        Some(&node.value)
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = &'a T;
    fn next(&mut self) -> Option<&'a T> { self.step(FRONT) }
    fn size_hint(&self) -> (usize, Option<usize>) { (self.len, Some(self.len)) }
    fn last(mut self) -> Option<&'a T> { self.step(BACK) }
}

impl<'a, T> DoubleEndedIterator for Iter<'a, T> {
    fn next_back(&mut self) -> Option<&'a T> { self.step(BACK) }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}
impl<T> crate::iter::FusedIterator for Iter<'_, T> {}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self { Iter { ends: self.ends, len: self.len, borrows: PhantomData } }
}

impl<T: Debug> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Iter").field(&Vec::<&T>::from_iter(self.clone())).field(&self.len).finish()
    }
}
