//! Iterators over a slice's elements.

use super::part;
use crate::fmt::{self, Debug, Formatter};
use crate::impls::into_iterator;
use crate::intrinsics::{offset, slice_from_parts, slice_len, wrapping_sub};
use crate::iter::{FusedIterator, Indexing};

pub struct Iter<'a, T: 'a> {
    pub(crate) rest: &'a [T],
}

pub struct IterMut<'a, T: 'a> {
    pub(crate) rest: &'a mut [T],
}

macro_rules! slice_iterator {
    ($name:ident, $item:ty) => {
        impl<'a, T> Iterator for $name<'a, T> {
            type Item = $item;
            fn indexing() -> Indexing { Indexing::Pure }
            fn next(&mut self) -> Option<$item> {
                let rest = &*self.rest as *const [T];
                if slice_len(rest) == 0 {
                    return None;
                }
                self.rest = &mut *slice_from_parts(offset(rest as *const T, 1), wrapping_sub(slice_len(rest), 1));
                Some(&mut *(rest as *const T as *mut T))
            }
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.rest.len(), Some(self.rest.len()))
            }
            fn nth(&mut self, n: usize) -> Option<$item> {
                let len = self.rest.len();
                self.rest = part(&*self.rest, if n < len { n } else { len }, len);
                self.next()
            }
            fn count(self) -> usize { self.rest.len() }
            fn last(mut self) -> Option<$item> { self.next_back() }
        }

        impl<'a, T> DoubleEndedIterator for $name<'a, T> {
            fn next_back(&mut self) -> Option<$item> {
                let rest = &*self.rest as *const [T];
                if slice_len(rest) == 0 {
                    return None;
                }
                let last = wrapping_sub(slice_len(rest), 1);
                self.rest = &mut *slice_from_parts(rest as *const T, last);
                Some(&mut *offset(rest as *const T, last))
            }
            fn nth_back(&mut self, n: usize) -> Option<$item> {
                self.rest = part(&*self.rest, 0, self.rest.len().saturating_sub(n));
                self.next_back()
            }
        }

        impl<T> ExactSizeIterator for $name<'_, T> {
            fn len(&self) -> usize { self.rest.len() }
        }

        impl<T> FusedIterator for $name<'_, T> {}

        impl<T> Default for $name<'_, T> {
            fn default() -> Self { $name { rest: Default::default() } }
        }

        impl<T> AsRef<[T]> for $name<'_, T> {
            fn as_ref(&self) -> &[T] { &*self.rest }
        }

        impl<T: Debug> Debug for $name<'_, T> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($name)).field(&self.rest).finish()
            }
        }
    };
}

slice_iterator!(Iter, &'a T);
slice_iterator!(IterMut, &'a mut T);

impl<'a, T> Iter<'a, T> {
    pub fn as_slice(&self) -> &'a [T] { self.rest }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self { Iter { rest: self.rest } }
}

impl<'a, T> IterMut<'a, T> {
    pub fn as_slice(&self) -> &[T] { &*self.rest }
    pub fn into_slice(self) -> &'a mut [T] { self.rest }
}

impl<T> [T] {
    pub fn iter(&self) -> Iter<'_, T> { Iter { rest: self } }
    pub fn iter_mut(&mut self) -> IterMut<'_, T> { IterMut { rest: self } }
}

into_iterator! {
    ['a, T] &'a [T] => Iter<'a, T>, &'a T, |self| Iter { rest: self };
    ['a, T] &'a mut [T] => IterMut<'a, T>, &'a mut T, |self| IterMut { rest: self };
}
