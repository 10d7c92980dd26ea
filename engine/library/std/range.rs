//! Ranges that are `Copy`, since they are not their own iterators.

use crate::fmt::{self, Debug, Formatter};
use crate::impls::{convert_from, into_iterator, wrap_iterator};
use crate::iter::Step;
use crate::ops::{self, Bound, RangeBounds};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RangeInclusive<Idx> {
    pub start: Idx,
    pub last: Idx,
}

#[derive(Clone, Debug)]
pub struct RangeInclusiveIter<A> {
    inner: ops::RangeInclusive<A>,
}

impl<Idx: PartialOrd> RangeInclusive<Idx> {
    pub fn is_empty(&self) -> bool { !(self.start <= self.last) }

    pub fn contains<U: ?Sized + PartialOrd<Idx>>(&self, item: &U) -> bool where Idx: PartialOrd<U> {
        <Self as RangeBounds<Idx>>::contains(self, item)
    }
}

impl<Idx: Step> RangeInclusive<Idx> {
    pub fn iter(&self) -> RangeInclusiveIter<Idx> { RangeInclusiveIter { inner: self.start..=self.last } }
}

impl<Idx: Debug> Debug for RangeInclusive<Idx> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&(&self.start..=&self.last), f) }
}

impl<T> RangeBounds<T> for RangeInclusive<T> {
    fn start_bound(&self) -> Bound<&T> { Bound::Included(&self.start) }
    fn end_bound(&self) -> Bound<&T> { Bound::Included(&self.last) }
}

impl<T> RangeBounds<T> for RangeInclusive<&T> {
    fn start_bound(&self) -> Bound<&T> { Bound::Included(self.start) }
    fn end_bound(&self) -> Bound<&T> { Bound::Included(self.last) }
}

convert_from! {
    [T] RangeInclusive<T> => ops::RangeInclusive<T>, |range| range.start..=range.last;
    [T] ops::RangeInclusive<T> => RangeInclusive<T>, |range| {
        assert!(!range.exhausted, "attempted to convert from an exhausted `legacy::RangeInclusive` (unspecified behavior)");
        RangeInclusive { start: range.start, last: range.end }
    };
}

into_iterator!([A: Step] RangeInclusive<A> => RangeInclusiveIter<A>, A, |self| self.iter(););
wrap_iterator!(reversible [A: Step] RangeInclusiveIter<A>, A, |value| value);

impl ExactSizeIterator for RangeInclusiveIter<i8> {}
impl ExactSizeIterator for RangeInclusiveIter<u8> {}
