//! Iterators: the traits, their adaptors and sources.

mod collect;
mod combine;
mod filter;
mod iterator;
mod map;
pub(crate) mod optional;
mod position;
pub(crate) mod range;
mod sources;
mod traits;

pub use self::collect::{Extend, FromIterator, Product, Sum};
pub use self::combine::{Chain, Cycle, FlatMap, Flatten, Zip, chain, zip};
pub use self::filter::{Filter, FilterMap, Fuse, MapWhile, Peekable, Scan, SkipWhile, TakeWhile};
pub(crate) use self::iterator::Indexing;
pub use self::iterator::Iterator;
pub use self::map::{Cloned, Copied, Enumerate, Inspect, Map, Rev};
pub(crate) use self::range::Step;
pub use self::position::{Skip, StepBy, Take};
pub use self::sources::{
    Empty, FromFn, Once, OnceWith, Repeat, RepeatN, RepeatWith, Successors, empty, from_fn, once, once_with,
    repeat, repeat_n, repeat_with, successors,
};
pub use self::traits::{DoubleEndedIterator, ExactSizeIterator, FusedIterator, IntoIterator};
