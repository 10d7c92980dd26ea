//! The range types and their bounds. `iter::range` makes them iterators.

use crate::fmt::{self, Debug, Formatter};
use Bound::{Excluded, Included, Unbounded};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RangeFull;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Range<Idx> {
    pub start: Idx,
    pub end: Idx,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeFrom<Idx> {
    pub start: Idx,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeTo<Idx> {
    pub end: Idx,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeToInclusive<Idx> {
    pub end: Idx,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct RangeInclusive<Idx> {
    pub(crate) start: Idx,
    pub(crate) end: Idx,
    /// Set once iteration has yielded the last value, since `start` may have no successor.
    pub(crate) exhausted: bool,
}

impl<Idx> RangeInclusive<Idx> {
    pub const fn new(start: Idx, end: Idx) -> Self {
        RangeInclusive { start, end, exhausted: false }
    }
    pub const fn start(&self) -> &Idx {
        &self.start
    }
    pub const fn end(&self) -> &Idx {
        &self.end
    }
    pub fn into_inner(self) -> (Idx, Idx) {
        (self.start, self.end)
    }
}

impl<Idx: PartialOrd> RangeInclusive<Idx> {
    pub fn is_empty(&self) -> bool {
        self.exhausted || !(self.start <= self.end)
    }
}

impl<Idx: PartialOrd> Range<Idx> {
    pub fn is_empty(&self) -> bool {
        !(self.start < self.end)
    }
}

macro_rules! contains {
    ($($range:ident: |$this:ident, $item:ident| $test:expr;)*) => {$(
        impl<Idx: PartialOrd> $range<Idx> {
            pub fn contains<U: ?Sized + PartialOrd<Idx>>(&$this, $item: &U) -> bool where Idx: PartialOrd<U> {
                $test
            }
        }
    )*};
}

contains! {
    Range: |self, item| <Idx as PartialOrd<U>>::le(&self.start, item) && U::lt(item, &self.end);
    RangeFrom: |self, item| <Idx as PartialOrd<U>>::le(&self.start, item);
    RangeTo: |self, item| U::lt(item, &self.end);
    RangeToInclusive: |self, item| U::le(item, &self.end);
    RangeInclusive: |self, item|
        <Idx as PartialOrd<U>>::le(&self.start, item) && U::le(item, &self.end) && !self.exhausted;
}

impl Debug for RangeFull {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl<Idx: Debug> Debug for Range<Idx> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.start, f)?;
        f.write_str("..")?;
        Debug::fmt(&self.end, f)
    }
}

impl<Idx: Debug> Debug for RangeFrom<Idx> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.start, f)?;
        f.write_str("..")
    }
}

impl<Idx: Debug> Debug for RangeTo<Idx> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("..")?;
        Debug::fmt(&self.end, f)
    }
}

impl<Idx: Debug> Debug for RangeToInclusive<Idx> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("..=")?;
        Debug::fmt(&self.end, f)
    }
}

impl<Idx: Debug> Debug for RangeInclusive<Idx> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Debug::fmt(&self.start, f)?;
        f.write_str("..=")?;
        Debug::fmt(&self.end, f)?;
        if self.exhausted { f.write_str(" (exhausted)") } else { Ok(()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bound<T> {
    Included(T),
    Excluded(T),
    Unbounded,
}

impl<T> Bound<T> {
    pub fn as_ref(&self) -> Bound<&T> {
        match self {
            Included(value) => Included(value),
            Excluded(value) => Excluded(value),
            Unbounded => Unbounded,
        }
    }
    pub fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Bound<U> {
        match self {
            Included(value) => Included(f(value)),
            Excluded(value) => Excluded(f(value)),
            Unbounded => Unbounded,
        }
    }
}

impl<T: Clone> Bound<&T> {
    pub fn cloned(self) -> Bound<T> {
        self.map(T::clone)
    }
}

pub trait RangeBounds<T: ?Sized> {
    fn start_bound(&self) -> Bound<&T>;
    fn end_bound(&self) -> Bound<&T>;

    fn contains<U: ?Sized + PartialOrd<T>>(&self, item: &U) -> bool where T: PartialOrd<U> {
        let after_start = match self.start_bound() {
            Included(start) => T::le(start, item),
            Excluded(start) => T::lt(start, item),
            Unbounded => true,
        };
        after_start && match self.end_bound() {
            Included(end) => U::le(item, end),
            Excluded(end) => U::lt(item, end),
            Unbounded => true,
        }
    }
}

macro_rules! range_bounds {
    ($([$($generics:tt)*] $range:ty: |$this:ident| $start:expr, $end:expr;)*) => {$(
        impl<$($generics)*> RangeBounds<T> for $range {
            fn start_bound(&$this) -> Bound<&T> { $start }
            fn end_bound(&$this) -> Bound<&T> { $end }
        }
    )*};
}

range_bounds! {
    [T: ?Sized] RangeFull: |self| Unbounded, Unbounded;
    [T] Range<T>: |self| Included(&self.start), Excluded(&self.end);
    [T] RangeFrom<T>: |self| Included(&self.start), Unbounded;
    [T] RangeTo<T>: |self| Unbounded, Excluded(&self.end);
    [T] RangeToInclusive<T>: |self| Unbounded, Included(&self.end);
    [T] RangeInclusive<T>: |self|
        Included(&self.start), if self.exhausted { Excluded(&self.end) } else { Included(&self.end) };
    [T] (Bound<T>, Bound<T>): |self| self.0.as_ref(), self.1.as_ref();
    ['a, T] Range<&'a T>: |self| Included(self.start), Excluded(self.end);
    ['a, T] RangeFrom<&'a T>: |self| Included(self.start), Unbounded;
    ['a, T] RangeTo<&'a T>: |self| Unbounded, Excluded(self.end);
    ['a, T] RangeToInclusive<&'a T>: |self| Unbounded, Included(self.end);
    ['a, T] RangeInclusive<&'a T>: |self| Included(self.start), Included(self.end);
    ['a, T: ?Sized + 'a] (Bound<&'a T>, Bound<&'a T>): |self| self.0, self.1;
}
