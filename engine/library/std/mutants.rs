//! What the compiler calls so that a mutant can swap `..` and `..=` in a range that is iterated over.

use crate::iter::range::Step;
use crate::ops::RangeInclusive;

pub fn range_without_end<T: Step>(mut range: RangeInclusive<T>, loses_end: bool) -> RangeInclusive<T> {
    if loses_end {
        range.next_back();
    }
    range
}
