//! Making vectors and strings from slices, and boxed slices.

use super::{Iter, IterMut};
use crate::borrow::Borrow;
use crate::impls::into_iterator;
use crate::vec::raw::capacity_overflow;

impl<T> [T] {
    pub fn to_vec(&self) -> Vec<T> where T: Clone {
        let mut vector = Vec::with_capacity(self.len());
        vector.extend_from_slice(self);
        vector
    }
    pub fn into_vec(self: Box<Self>) -> Vec<T> {
        Vec::from_boxed(self)
    }
    pub fn repeat(&self, n: usize) -> Vec<T> where T: Copy {
        let Some(len) = self.len().checked_mul(n) else { capacity_overflow() };
        let mut vector = Vec::with_capacity(len);
        if n > 0 {
            vector.append_bitwise(self);
        }
        while vector.len() < len {
            let count = vector.len().min(len - vector.len());
            vector.append_bitwise(super::part(vector.as_slice(), 0, count));
        }
        vector
    }
    pub fn concat<Item: ?Sized>(&self) -> <Self as Concat<Item>>::Output where Self: Concat<Item> {
        <Self as Concat<Item>>::concat(self)
    }
    pub fn join<Separator>(&self, separator: Separator) -> <Self as Join<Separator>>::Output
    where Self: Join<Separator> {
        <Self as Join<Separator>>::join(self, separator)
    }
    pub fn connect<Separator>(&self, separator: Separator) -> <Self as Join<Separator>>::Output
    where Self: Join<Separator> {
        <Self as Join<Separator>>::join(self, separator)
    }
}

pub trait Concat<Item: ?Sized> {
    type Output;
    fn concat(pieces: &Self) -> Self::Output;
}

pub trait Join<Separator> {
    type Output;
    fn join(pieces: &Self, separator: Separator) -> Self::Output;
}

impl<S: Borrow<str>> Join<&str> for [S] {
    type Output = String;
    fn join(pieces: &[S], separator: &str) -> String {
        let mut joined = String::new();
        let mut before = "";
        for piece in pieces {
            joined.push_str(before);
            joined.push_str(<S as Borrow<str>>::borrow(piece));
            before = separator;
        }
        joined
    }
}

impl<T: Clone, V: Borrow<[T]>> Join<&[T]> for [V] {
    type Output = Vec<T>;
    fn join(pieces: &[V], separator: &[T]) -> Vec<T> {
        let mut joined: Vec<T> = Vec::new();
        let mut before: &[T] = Default::default();
        for piece in pieces {
            joined.extend_from_slice(before);
            joined.extend_from_slice(<V as Borrow<[T]>>::borrow(piece));
            before = separator;
        }
        joined
    }
}

impl<T: Clone, V: Borrow<[T]>> Join<&T> for [V] {
    type Output = Vec<T>;
    fn join(pieces: &[V], separator: &T) -> Vec<T> {
        <[V] as Join<&[T]>>::join(pieces, super::from_ref(separator))
    }
}

impl<S: Borrow<str>> Concat<str> for [S] {
    type Output = String;
    fn concat(pieces: &[S]) -> String { <[S] as Join<&str>>::join(pieces, "") }
}

impl<T: Clone, V: Borrow<[T]>> Concat<T> for [V] {
    type Output = Vec<T>;
    fn concat(pieces: &[V]) -> Vec<T> { <[V] as Join<&[T]>>::join(pieces, Default::default()) }
}

impl<T: Clone> ToOwned for [T] {
    type Owned = Vec<T>;
    fn to_owned(&self) -> Vec<T> { self.to_vec() }
}

impl<T: Clone> Clone for Box<[T]> {
    fn clone(&self) -> Self { self.to_vec().into_boxed_slice() }
}

impl<T> Default for Box<[T]> {
    fn default() -> Self { Vec::<T>::new().into_boxed_slice() }
}

impl<T> FromIterator<T> for Box<[T]> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self { Vec::<T>::from_iter(iter).into_boxed_slice() }
}

into_iterator! {
    [T] Box<[T]> => crate::vec::IntoIter<T>, T, |self| Vec::from_boxed(self).into_iter();
    ['a, T] &'a Box<[T]> => Iter<'a, T>, &'a T, |self| self.iter();
    ['a, T] &'a mut Box<[T]> => IterMut<'a, T>, &'a mut T, |self| self.iter_mut();
}
