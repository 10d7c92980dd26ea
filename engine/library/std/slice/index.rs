//! Indexing a slice by a position or a range.

use super::{element, part, unshare};
use crate::fmt::{self, Display, Formatter};
use crate::ops::{
    Bound, Index, IndexMut, Range, RangeBounds, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive,
};

/// The results are `&mut` references, so that one method serves both shared and mutable access.
pub trait SliceIndex<T: ?Sized> {
    type Output: ?Sized;

    fn try_select(self, whole: &T) -> Option<&mut Self::Output>;
    fn select(self, whole: &T) -> &mut Self::Output;
    /// Like `try_select`, but it may cut a text inside a character.
    #[internal] fn try_select_bytes(self, whole: &T) -> Option<&mut Self::Output> where Self: Sized { self.try_select(whole) }
}

impl<T> SliceIndex<[T]> for usize {
    type Output = T;
    fn try_select(self, whole: &[T]) -> Option<&mut T> {
        if self < whole.len() { Some(element(whole, self)) } else { None }
    }
    fn select(self, whole: &[T]) -> &mut T {
        &mut *(&whole[self] as *const T as *mut T)
    }
}

/// A range of any kind as `start..end`, not yet checked.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// The end as it was written, for messages.
    pub(crate) written_end: usize,
}

impl Limits {
    pub(crate) fn exclusive(start: usize, end: usize) -> Limits {
        Limits { start, end, written_end: end }
    }
    pub(crate) fn inclusive(start: usize, last: usize) -> Limits {
        Limits { start, end: last.saturating_add(1), written_end: last }
    }
    pub(crate) fn of_bounds(start: Bound<&usize>, end: Bound<&usize>, len: usize) -> Limits {
        let start = match start {
            Bound::Included(start) => *start,
            Bound::Excluded(start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match end {
            Bound::Included(last) => Limits::inclusive(start, *last),
            Bound::Excluded(end) => Limits::exclusive(start, *end),
            Bound::Unbounded => Limits::exclusive(start, len),
        }
    }
    pub(crate) fn fit(self, len: usize) -> bool {
        self.start <= self.end && self.end <= len
    }
    fn refuse(self, len: usize, blame_end: bool) -> ! {
        if self.start > len && !blame_end {
            panic!("range start index {} out of range for slice of length {}", self.start, len)
        } else if self.end > len {
            panic!("range end index {} out of range for slice of length {}", self.written_end, len)
        }
        panic!("slice index starts at {} but ends at {}", self.start, self.end)
    }
}

/// The positions that a range covers in a collection. Panics when they are not all there.
pub(crate) fn within(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let limits = Limits::of_bounds(range.start_bound(), range.end_bound(), len);
    if !limits.fit(len) {
        limits.refuse(len, limits.end > len)
    }
    limits.start..limits.end
}

pub(crate) trait IndexRange {
    fn limits(self, len: usize) -> Limits;
}

macro_rules! index_ranges {
    ($($range:ty: |$this:ident, $len:ident| $limits:expr;)*) => {$(
        impl IndexRange for $range {
            fn limits($this, $len: usize) -> Limits { $limits }
        }
        impl<T> SliceIndex<[T]> for $range {
            type Output = [T];
            fn try_select(self, whole: &[T]) -> Option<&mut [T]> { try_select(self.limits(whole.len()), whole) }
            fn select(self, whole: &[T]) -> &mut [T] { select(self.limits(whole.len()), whole) }
        }
        impl SliceIndex<str> for $range {
            type Output = str;
            fn try_select(self, whole: &str) -> Option<&mut str> { whole.try_select(self.limits(whole.len())) }
            fn select(self, whole: &str) -> &mut str { whole.select(self.limits(whole.len())) }
            fn try_select_bytes(self, whole: &str) -> Option<&mut str> {
                Some(crate::str::from_valid(try_select(self.limits(whole.len()), whole.as_bytes())?))
            }
        }
    )*};
}

index_ranges! {
    Range<usize>: |self, _len| Limits::exclusive(self.start, self.end);
    RangeFrom<usize>: |self, len| Limits::exclusive(self.start, len);
    RangeTo<usize>: |self, _len| Limits::exclusive(0, self.end);
    RangeFull: |self, len| Limits::exclusive(0, len);
    RangeToInclusive<usize>: |self, _len| Limits::inclusive(0, self.end);
    RangeInclusive<usize>: |self, _len|
        Limits::inclusive(if self.exhausted { self.end.saturating_add(1) } else { self.start }, self.end);
    crate::range::RangeInclusive<usize>: |self, _len| Limits::inclusive(self.start, self.last);
    (Bound<usize>, Bound<usize>): |self, len| Limits::of_bounds(self.0.as_ref(), self.1.as_ref(), len);
}

fn try_select<T>(limits: Limits, whole: &[T]) -> Option<&mut [T]> {
    if limits.fit(whole.len()) { Some(part(whole, limits.start, limits.end)) } else { None }
}

fn select<T>(limits: Limits, whole: &[T]) -> &mut [T] {
    if !limits.fit(whole.len()) {
        limits.refuse(whole.len(), false)
    }
    part(whole, limits.start, limits.end)
}

impl<T, I: SliceIndex<[T]>> Index<I> for [T] {
    type Output = I::Output;
    fn index(&self, index: I) -> &I::Output { index.select(self) }
}

impl<T, I: SliceIndex<[T]>> IndexMut<I> for [T] {
    fn index_mut(&mut self, index: I) -> &mut I::Output { index.select(self) }
}

impl<T> [T] {
    pub fn get<I: SliceIndex<Self>>(&self, index: I) -> Option<&I::Output> {
        match index.try_select(self) { Some(found) => Some(&*found), None => None }
    }
    pub fn get_mut<I: SliceIndex<Self>>(&mut self, index: I) -> Option<&mut I::Output> {
        index.try_select(self)
    }
    pub fn get_disjoint_mut<I, const N: usize>(&mut self, indices: [I; N])
        -> Result<[&mut I::Output; N], GetDisjointMutError>
    where I: DisjointIndex + SliceIndex<Self> {
        for later in 0..N {
            let covered = indices[later].covered();
            if covered.start > covered.end || covered.end > self.len() {
                return Err(GetDisjointMutError::IndexOutOfBounds);
            }
            for earlier in 0..later {
                let other = indices[earlier].covered();
                if covered.start < other.end && other.start < covered.end {
                    return Err(GetDisjointMutError::OverlappingIndices);
                }
            }
        }
        let whole: &[T] = self;
        Ok(indices.map(|index| unshare(index.select(whole))))
    }
}

pub trait DisjointIndex {
    fn covered(&self) -> Range<usize>;
}

impl DisjointIndex for usize {
    fn covered(&self) -> Range<usize> { *self..self.saturating_add(1) }
}

impl DisjointIndex for Range<usize> {
    fn covered(&self) -> Range<usize> { self.start..self.end }
}

impl DisjointIndex for RangeInclusive<usize> {
    fn covered(&self) -> Range<usize> { self.start..self.end.saturating_add(1) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GetDisjointMutError {
    IndexOutOfBounds,
    OverlappingIndices,
}

impl Display for GetDisjointMutError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GetDisjointMutError::IndexOutOfBounds => "an index is out of bounds",
            GetDisjointMutError::OverlappingIndices => "there were overlapping indices",
        })
    }
}

impl crate::error::Error for GetDisjointMutError {}
