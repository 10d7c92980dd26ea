//! Iterators over parts of a slice that a predicate separates.

use super::{part, unshare};
use crate::fmt::Debug;
use crate::impls::{debug_fields, debug_opaque, wrap_iterator};
use crate::iter::{FusedIterator, Rev};
use crate::marker::PhantomData;
use crate::mem::{replace, take};

pub struct Split<'a, T: 'a, P> {
    v: &'a [T],
    predicate: P,
    finished: bool,
}

debug_fields!(['a, T: Debug, P] Split<'a, T, P>: v finished);

impl<T, P: Clone> Clone for Split<'_, T, P> {
    fn clone(&self) -> Self { Split { v: self.v, predicate: self.predicate.clone(), finished: self.finished } }
}

impl<'a, T, P> Split<'a, T, P> {
    fn finish(&mut self) -> Option<&'a [T]> {
        if replace(&mut self.finished, true) { None } else { Some(self.v) }
    }
}

impl<'a, T, P: FnMut(&T) -> bool> Iterator for Split<'a, T, P> {
    type Item = &'a [T];
    fn next(&mut self) -> Option<&'a [T]> {
        if self.finished {
            return None;
        }
        let whole = self.v;
        let Some(at) = whole.iter().position(&mut self.predicate) else { return self.finish() };
        self.v = part(whole, at + 1, whole.len());
        Some(part(whole, 0, at))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.finished { (0, Some(0)) } else { (1, Some(self.v.len() + 1)) }
    }
}

impl<'a, T, P: FnMut(&T) -> bool> DoubleEndedIterator for Split<'a, T, P> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        if self.finished {
            return None;
        }
        let whole = self.v;
        let Some(at) = whole.iter().rposition(&mut self.predicate) else { return self.finish() };
        self.v = part(whole, 0, at);
        Some(part(whole, at + 1, whole.len()))
    }
}

impl<T, P: FnMut(&T) -> bool> FusedIterator for Split<'_, T, P> {}

pub struct RSplit<'a, T: 'a, P> {
    inner: Rev<Split<'a, T, P>>,
}

wrap_iterator!(reversible ['a, T, P: FnMut(&T) -> bool] RSplit<'a, T, P>, &'a [T], |piece| piece);

macro_rules! split_at_most {
    ($($name:ident $step:ident;)*) => {$(
        pub struct $name<'a, T: 'a, P> {
            split: Split<'a, T, P>,
            count: usize,
        }

        impl<'a, T, P: FnMut(&T) -> bool> Iterator for $name<'a, T, P> {
            type Item = &'a [T];
            fn next(&mut self) -> Option<&'a [T]> {
                self.count = self.count.checked_sub(1)?;
                if self.count == 0 { self.split.finish() } else { self.split.$step() }
            }
        }
    )*};
}

split_at_most! {
    SplitN next;
    RSplitN next_back;
}

pub struct SplitInclusive<'a, T: 'a, P> {
    v: &'a [T],
    predicate: P,
}

impl<'a, T, P: FnMut(&T) -> bool> Iterator for SplitInclusive<'a, T, P> {
    type Item = &'a [T];
    fn next(&mut self) -> Option<&'a [T]> {
        match self.v.iter().position(&mut self.predicate) {
            Some(at) => self.v.split_off(..=at),
            None if self.v.is_empty() => None,
            None => Some(take(&mut self.v)),
        }
    }
}

impl<'a, T, P: FnMut(&T) -> bool> DoubleEndedIterator for SplitInclusive<'a, T, P> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        match self.v.split_last()?.1.iter().rposition(&mut self.predicate) {
            Some(at) => self.v.split_off(at + 1..),
            None => Some(take(&mut self.v)),
        }
    }
}

pub struct ChunkBy<'a, T: 'a, P> {
    v: &'a [T],
    together: P,
}

impl<T, P: Clone> Clone for ChunkBy<'_, T, P> {
    fn clone(&self) -> Self { ChunkBy { v: self.v, together: self.together.clone() } }
}

impl<'a, T, P: FnMut(&T, &T) -> bool> Iterator for ChunkBy<'a, T, P> {
    type Item = &'a [T];
    fn next(&mut self) -> Option<&'a [T]> {
        let mut end = 1usize;
        while end < self.v.len() && (self.together)(&self.v[end - 1], &self.v[end]) {
            end += 1;
        }
        self.v.split_off(..end)
    }
}

impl<'a, T, P: FnMut(&T, &T) -> bool> DoubleEndedIterator for ChunkBy<'a, T, P> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let mut start = self.v.len().checked_sub(1)?;
        while start > 0 && (self.together)(&self.v[start - 1], &self.v[start]) {
            start -= 1;
        }
        self.v.split_off(start..)
    }
}

impl<T, P: Clone> Clone for RSplit<'_, T, P> {
    fn clone(&self) -> Self { RSplit { inner: self.inner.clone() } }
}

impl<T, P: Clone> Clone for SplitInclusive<'_, T, P> {
    fn clone(&self) -> Self { SplitInclusive { v: self.v, predicate: self.predicate.clone() } }
}

impl<T, P: FnMut(&T) -> bool> FusedIterator for SplitN<'_, T, P> {}
impl<T, P: FnMut(&T) -> bool> FusedIterator for RSplitN<'_, T, P> {}
impl<T, P: FnMut(&T) -> bool> FusedIterator for SplitInclusive<'_, T, P> {}
impl<T, P: FnMut(&T, &T) -> bool> FusedIterator for ChunkBy<'_, T, P> {}

debug_opaque! {
    [T, P] RSplit<'_, T, P>;
    [T, P] SplitN<'_, T, P>;
    [T, P] RSplitN<'_, T, P>;
    [T, P] SplitInclusive<'_, T, P>;
    [T, P] ChunkBy<'_, T, P>;
}

impl<T> [T] {
    pub fn split<F: FnMut(&T) -> bool>(&self, predicate: F) -> Split<'_, T, F> {
        Split { v: self, predicate, finished: false }
    }
    pub fn rsplit<F: FnMut(&T) -> bool>(&self, predicate: F) -> RSplit<'_, T, F> {
        RSplit { inner: self.split(predicate).rev() }
    }
    pub fn splitn<F: FnMut(&T) -> bool>(&self, count: usize, predicate: F) -> SplitN<'_, T, F> {
        SplitN { split: self.split(predicate), count }
    }
    pub fn rsplitn<F: FnMut(&T) -> bool>(&self, count: usize, predicate: F) -> RSplitN<'_, T, F> {
        RSplitN { split: self.split(predicate), count }
    }
    pub fn split_inclusive<F: FnMut(&T) -> bool>(&self, predicate: F) -> SplitInclusive<'_, T, F> {
        SplitInclusive { v: self, predicate }
    }
    pub fn chunk_by<F: FnMut(&T, &T) -> bool>(&self, together: F) -> ChunkBy<'_, T, F> {
        ChunkBy { v: self, together }
    }
}

macro_rules! split_mut {
    ($($kind:ident $method:ident($($count:ident)?) $name:ident: $shared_method:ident $shared:ident($($argument:ty),*);)*) => {$(
        pub struct $name<'a, T: 'a, P> {
            inner: $shared<'a, T, P>,
            unique: PhantomData<&'a mut T>,
        }

        debug_opaque!([T, P] $name<'_, T, P>;);
        wrap_iterator!($kind ['a, T, P: FnMut($($argument),*) -> bool] $name<'a, T, P>, &'a mut [T], |piece| unshare(piece));

        impl<T> [T] {
            pub fn $method<F: FnMut($($argument),*) -> bool>(&mut self, $($count: usize,)? f: F) -> $name<'_, T, F> {
                $name { inner: self.$shared_method($($count,)? f), unique: PhantomData }
            }
        }
    )*};
}

split_mut! {
    reversible split_mut() SplitMut: split Split(&T);
    reversible rsplit_mut() RSplitMut: rsplit RSplit(&T);
    forward splitn_mut(count) SplitNMut: splitn SplitN(&T);
    forward rsplitn_mut(count) RSplitNMut: rsplitn RSplitN(&T);
    reversible split_inclusive_mut() SplitInclusiveMut: split_inclusive SplitInclusive(&T);
    reversible chunk_by_mut() ChunkByMut: chunk_by ChunkBy(&T, &T);
}
