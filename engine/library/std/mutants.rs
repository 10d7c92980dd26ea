//! What the compiler calls so that a mutant can swap `..` and `..=` in a range that is iterated over.

use crate::iter::range::Step;
use crate::ops::{Range, RangeInclusive};

pub fn range_with_end<T: Step>(mut range: Range<T>, is_mutant: bool) -> Range<T> {
    if is_mutant && range.end.precedes(T::GREATEST) {
        range.end = range.end.forward(1);
    }
    range
}

pub fn range_without_end<T: Step>(mut range: RangeInclusive<T>, is_mutant: bool) -> RangeInclusive<T> {
    if is_mutant {
        range.next_back();
    }
    range
}
