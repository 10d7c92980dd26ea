//! Iteration over `Option` and `Result`.

use crate::impls::{into_iterator, wrap_iterator};

#[derive(Clone, Debug)]
struct Item<T> {
    opt: Option<T>,
}

impl<T> Item<T> {
    fn next(&mut self) -> Option<T> {
        self.opt.take()
    }
    fn next_back(&mut self) -> Option<T> {
        self.opt.take()
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.opt.is_some() as usize;
        (len, Some(len))
    }
}

#[derive(Clone, Debug)]
pub struct IntoIter<T> {
    inner: Item<T>,
}

#[derive(Debug)]
pub struct Iter<'a, T: 'a> {
    inner: Item<&'a T>,
}

#[derive(Debug)]
pub struct IterMut<'a, T: 'a> {
    inner: Item<&'a mut T>,
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Iter { inner: self.inner.clone() }
    }
}

wrap_iterator!(both [T] IntoIter<T>, T, |item| item);
wrap_iterator!(both ['a, T] Iter<'a, T>, &'a T, |item| item);
wrap_iterator!(both ['a, T] IterMut<'a, T>, &'a mut T, |item| item);

into_iterator! {
    [T] Option<T> => IntoIter<T>, T, |self| IntoIter { inner: Item { opt: self } };
    ['a, T] &'a Option<T> => Iter<'a, T>, &'a T, |self| Iter { inner: Item { opt: self.as_ref() } };
    ['a, T] &'a mut Option<T> => IterMut<'a, T>, &'a mut T, |self| IterMut { inner: Item { opt: self.as_mut() } };
    [T, E] Result<T, E> => IntoIter<T>, T, |self| IntoIter { inner: Item { opt: self.ok() } };
    ['a, T, E] &'a Result<T, E> => Iter<'a, T>, &'a T, |self| Iter { inner: Item { opt: self.as_ref().ok() } };
    ['a, T, E] &'a mut Result<T, E> => IterMut<'a, T>, &'a mut T,
        |self| IterMut { inner: Item { opt: self.as_mut().ok() } };
}
