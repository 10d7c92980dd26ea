//! Iterators: the traits, their adaptors and sources.

mod collect;
mod combine;
mod filter;
mod iterator;
mod map;
pub(crate) mod optional;
mod position;
mod range;
mod sources;
mod traits;

pub use self::collect::{Extend, FromIterator, Product, Sum};
pub use self::combine::{Chain, Cycle, FlatMap, Flatten, Zip, chain, zip};
pub use self::filter::{Filter, FilterMap, Fuse, MapWhile, Peekable, Scan, SkipWhile, TakeWhile};
pub use self::iterator::Iterator;
pub use self::map::{Cloned, Copied, Enumerate, Inspect, Map, Rev};
pub use self::position::{Skip, StepBy, Take};
pub use self::sources::{
    Empty, FromFn, Once, OnceWith, Repeat, RepeatN, RepeatWith, Successors, empty, from_fn, once, once_with,
    repeat, repeat_n, repeat_with, successors,
};
pub use self::traits::{DoubleEndedIterator, ExactSizeIterator, FusedIterator, IntoIterator};

/// Makes a fused iterator of a struct whose field `inner` is one, by converting each item. The first word
/// says what else it is: `forward` nothing, `exact` of known length, `reversible` double-ended, or `both`.
macro_rules! wrap_iterator {
    (forward [$($generics:tt)*] $wrapper:ty, $item:ty, |$from:pat_param| $to:expr) => {
        impl<$($generics)*> Iterator for $wrapper {
            type Item = $item;
            fn next(&mut self) -> Option<$item> {
                match self.inner.next() { Some($from) => Some($to), None => None }
            }
            fn size_hint(&self) -> (usize, Option<usize>) { self.inner.size_hint() }
        }
        impl<$($generics)*> crate::iter::FusedIterator for $wrapper {}
    };
    (reversible [$($generics:tt)*] $wrapper:ty, $item:ty, |$from:pat_param| $to:expr) => {
        crate::iter::wrap_iterator!(forward [$($generics)*] $wrapper, $item, |$from| $to);
        impl<$($generics)*> DoubleEndedIterator for $wrapper {
            fn next_back(&mut self) -> Option<$item> {
                match self.inner.next_back() { Some($from) => Some($to), None => None }
            }
        }
    };
    (exact [$($generics:tt)*] $wrapper:ty, $($rest:tt)*) => {
        crate::iter::wrap_iterator!(forward [$($generics)*] $wrapper, $($rest)*);
        impl<$($generics)*> ExactSizeIterator for $wrapper {}
    };
    (both [$($generics:tt)*] $wrapper:ty, $($rest:tt)*) => {
        crate::iter::wrap_iterator!(reversible [$($generics)*] $wrapper, $($rest)*);
        impl<$($generics)*> ExactSizeIterator for $wrapper {}
    };
}
pub(crate) use wrap_iterator;

/// Implements `IntoIterator`, a line for each type: `[generics] type => iterator, item, |self| body;`.
macro_rules! into_iterator {
    ($([$($generics:tt)*] $source:ty => $iterator:ty, $item:ty, |$this:ident| $body:expr;)*) => {$(
        impl<$($generics)*> IntoIterator for $source {
            type Item = $item;
            type IntoIter = $iterator;
            fn into_iter($this) -> $iterator { $body }
        }
    )*};
}
pub(crate) use into_iterator;
