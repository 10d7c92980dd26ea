//! Iterators over parts of a slice that have a given size.

use super::{array_at, part, unshare};
use crate::impls::wrap_iterator;
use crate::intrinsics::panic;
use crate::iter::{FusedIterator, Indexing};
use crate::marker::PhantomData;

pub(crate) const fn chunk_size(size: usize) -> usize {
    if size == 0 { panic("chunk size must be non-zero") } else { size }
}

fn take_front<'a, T>(rest: &mut &'a [T], count: usize) -> Option<&'a [T]> {
    let (whole, len) = (*rest, rest.len());
    let mid = if count < len { count } else { len };
    *rest = part(whole, mid, len);
    if len == 0 { None } else { Some(part(whole, 0, mid)) }
}

fn take_back<'a, T>(rest: &mut &'a [T], count: usize) -> Option<&'a [T]> {
    let (whole, len) = (*rest, rest.len());
    let mid = len.saturating_sub(count);
    *rest = part(whole, 0, mid);
    if len == 0 { None } else { Some(part(whole, mid, len)) }
}

/// `$near` takes from the end where the whole chunks start, and `$far` from the other.
macro_rules! chunks {
    ($name:ident { $($extra:ident)? }, $near:ident, $far:ident) => {
        #[derive(Debug)]
        pub struct $name<'a, T: 'a> {
            v: &'a [T],
            $($extra: &'a [T],)?
            chunk_size: usize,
        }

        impl<T> Clone for $name<'_, T> {
            fn clone(&self) -> Self { $name { ..*self } }
        }

        impl<'a, T> Iterator for $name<'a, T> {
            type Item = &'a [T];
            fn indexing() -> Indexing { Indexing::Pure }
            fn next(&mut self) -> Option<&'a [T]> {
                $near(&mut self.v, self.chunk_size)
            }
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.v.len().div_ceil(self.chunk_size);
                (len, Some(len))
            }
            fn nth(&mut self, n: usize) -> Option<&'a [T]> {
                $near(&mut self.v, n.saturating_mul(self.chunk_size));
                self.next()
            }
            fn count(self) -> usize { self.size_hint().0 }
            fn last(mut self) -> Option<&'a [T]> { self.next_back() }
        }

        impl<'a, T> DoubleEndedIterator for $name<'a, T> {
            fn next_back(&mut self) -> Option<&'a [T]> {
                let count = self.v.len().saturating_sub(1) % self.chunk_size + 1;
                $far(&mut self.v, count)
            }
        }

        impl<T> ExactSizeIterator for $name<'_, T> {}
        impl<T> FusedIterator for $name<'_, T> {}

        $(impl<'a, T> $name<'a, T> {
            pub fn remainder(&self) -> &'a [T] { self.$extra }
        })?
    };
}

chunks!(Chunks {}, take_front, take_back);
chunks!(ChunksExact { rem }, take_front, take_back);
chunks!(RChunks {}, take_back, take_front);
chunks!(RChunksExact { rem }, take_back, take_front);

macro_rules! chunks_mut {
    ($($method:ident $name:ident: $shared_method:ident $shared:ident $($extra:ident)?;)*) => {$(
        #[derive(Debug)]
        pub struct $name<'a, T: 'a> {
            inner: $shared<'a, T>,
            unique: PhantomData<&'a mut T>,
        }

        wrap_iterator!(both ['a, T] $name<'a, T>, &'a mut [T], |chunk| unshare(chunk));

        impl<T> [T] {
            pub fn $method(&mut self, size: usize) -> $name<'_, T> {
                $name { inner: self.$shared_method(size), unique: PhantomData }
            }
        }

        $(impl<'a, T> $name<'a, T> {
            pub fn into_remainder(self) -> &'a mut [T] { unshare(self.inner.$extra) }
        })?
    )*};
}

chunks_mut! {
    chunks_mut ChunksMut: chunks Chunks;
    chunks_exact_mut ChunksExactMut: chunks_exact ChunksExact rem;
    rchunks_mut RChunksMut: rchunks RChunks;
    rchunks_exact_mut RChunksExactMut: rchunks_exact RChunksExact rem;
}

#[derive(Debug)]
pub struct Windows<'a, T: 'a> {
    v: &'a [T],
    size: usize,
}

impl<T> Clone for Windows<'_, T> {
    fn clone(&self) -> Self { Windows { v: self.v, size: self.size } }
}

impl<'a, T> Iterator for Windows<'a, T> {
    type Item = &'a [T];
    fn indexing() -> Indexing { Indexing::Pure }
    fn next(&mut self) -> Option<&'a [T]> {
        let whole = self.v;
        if whole.len() < self.size {
            return None;
        }
        self.v = part(whole, 1, whole.len());
        Some(part(whole, 0, self.size))
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.v.len().saturating_sub(self.size - 1);
        (len, Some(len))
    }
    fn nth(&mut self, n: usize) -> Option<&'a [T]> {
        take_front(&mut self.v, n);
        self.next()
    }
    fn count(self) -> usize { self.size_hint().0 }
    fn last(mut self) -> Option<&'a [T]> { self.next_back() }
}

impl<'a, T> DoubleEndedIterator for Windows<'a, T> {
    fn next_back(&mut self) -> Option<&'a [T]> {
        let whole = self.v;
        let start = whole.len().checked_sub(self.size)?;
        self.v = part(whole, 0, whole.len() - 1);
        Some(part(whole, start, whole.len()))
    }
}

impl<T> ExactSizeIterator for Windows<'_, T> {}
impl<T> FusedIterator for Windows<'_, T> {}

#[derive(Debug)]
pub struct ArrayWindows<'a, T: 'a, const N: usize> {
    inner: Windows<'a, T>,
}

impl<T, const N: usize> Clone for ArrayWindows<'_, T, N> {
    fn clone(&self) -> Self { ArrayWindows { inner: self.inner.clone() } }
}

wrap_iterator!(both ['a, T, const N: usize] ArrayWindows<'a, T, N>, &'a [T; N], |window| &*array_at::<T, N>(window, 0));

impl<T> [T] {
    pub fn windows(&self, size: usize) -> Windows<'_, T> {
        if size == 0 {
            crate::intrinsics::panic_with_string("window size must be non-zero")
        }
        Windows { v: self, size }
    }
    pub fn array_windows<const N: usize>(&self) -> ArrayWindows<'_, T, N> {
        ArrayWindows { inner: self.windows(N) }
    }
    pub fn chunks(&self, size: usize) -> Chunks<'_, T> {
        Chunks { v: self, chunk_size: chunk_size(size) }
    }
    pub fn rchunks(&self, size: usize) -> RChunks<'_, T> {
        RChunks { v: self, chunk_size: chunk_size(size) }
    }
    pub fn chunks_exact(&self, size: usize) -> ChunksExact<'_, T> {
        let (v, rem) = self.split_at(self.len() - self.len() % chunk_size(size));
        ChunksExact { v, rem, chunk_size: size }
    }
    pub fn rchunks_exact(&self, size: usize) -> RChunksExact<'_, T> {
        let (rem, v) = self.split_at(self.len() % chunk_size(size));
        RChunksExact { v, rem, chunk_size: size }
    }
}
