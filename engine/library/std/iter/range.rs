//! Ranges as iterators.

use super::{FusedIterator, Indexing};
use crate::intrinsics::{panic, wrapping_add, wrapping_sub};
use crate::ops::{Range, RangeFrom, RangeInclusive};

/// A type whose values can be counted through. Callers make sure that a step stays within the type.
pub trait Step: Copy + PartialOrd {
    const GREATEST: Self;

    fn precedes(self, other: Self) -> bool;
    fn forward(self, steps: usize) -> Self;
    fn backward(self, steps: usize) -> Self;
    /// The number of steps up to `end`, which is no less than `self`. `None` if a `usize` cannot count them.
    fn steps_to(self, end: Self) -> Option<usize>;
}

macro_rules! step {
    ($($integer:ty: |$start:ident, $end:ident| $steps:expr;)*) => {$(
        impl Step for $integer {
            const GREATEST: Self = <$integer>::MAX;
            fn precedes(self, other: Self) -> bool { self < other }
            fn forward(self, steps: usize) -> Self { wrapping_add(self, steps as Self) }
            fn backward(self, steps: usize) -> Self { wrapping_sub(self, steps as Self) }
            fn steps_to($start, $end: Self) -> Option<usize> { $steps }
        }
    )*};
}

macro_rules! narrow_step {
    ($($integer:ty),*) => {
        step! { $($integer: |self, end| Some(wrapping_sub(end as usize, self as usize));)* }
    };
}

narrow_step!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
step! {
    u128: |self, end| countable(wrapping_sub(end, self));
    i128: |self, end| countable(wrapping_sub(end, self) as u128);
}

fn countable(steps: u128) -> Option<usize> {
    if steps <= usize::MAX as u128 { Some(steps as usize) } else { None }
}

const FIRST_SURROGATE: usize = 0xD800;
const SURROGATES: usize = 0x800;

/// A character's place among all characters, which skip the surrogate code points.
fn rank(character: char) -> usize {
    let code = character as usize;
    if code < FIRST_SURROGATE { code } else { code - SURROGATES }
}

fn with_rank(rank: usize) -> char {
    crate::intrinsics::transmute((if rank < FIRST_SURROGATE { rank } else { rank + SURROGATES }) as u32)
}

impl Step for char {
    const GREATEST: Self = char::MAX;
    fn precedes(self, other: Self) -> bool { self < other }
    fn forward(self, steps: usize) -> Self { with_rank(rank(self) + steps) }
    fn backward(self, steps: usize) -> Self { with_rank(rank(self) - steps) }
    fn steps_to(self, end: Self) -> Option<usize> { Some(rank(end) - rank(self)) }
}

fn hint_of(len: Option<usize>) -> (usize, Option<usize>) {
    (match len { Some(len) => len, None => usize::MAX }, len)
}

fn count_of(len: Option<usize>) -> usize {
    match len { Some(len) => len, None => panic("count overflowed usize") }
}

fn exceeds(len: Option<usize>, n: usize) -> bool {
    match len { Some(len) => len > n, None => true }
}

impl<A: Step> Range<A> {
    fn remaining(&self) -> Option<usize> {
        if self.start.precedes(self.end) { self.start.steps_to(self.end) } else { Some(0) }
    }
}

impl<A: Step> Iterator for Range<A> {
    type Item = A;
    fn indexing() -> Indexing { Indexing::Pure }
    fn next(&mut self) -> Option<A> {
        let item = self.start;
        if !item.precedes(self.end) {
            return None;
        }
        self.start = item.forward(1);
        Some(item)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        hint_of(self.remaining())
    }
    fn nth(&mut self, n: usize) -> Option<A> {
        self.start = if exceeds(self.remaining(), n) { self.start.forward(n) } else { self.end };
        self.next()
    }
    fn count(self) -> usize { count_of(self.remaining()) }
    fn last(mut self) -> Option<A> { self.next_back() }
    fn min(mut self) -> Option<A> { self.next() }
    fn max(mut self) -> Option<A> { self.next_back() }
}

impl<A: Step> DoubleEndedIterator for Range<A> {
    fn next_back(&mut self) -> Option<A> {
        if !self.start.precedes(self.end) {
            return None;
        }
        self.end = self.end.backward(1);
        Some(self.end)
    }
    fn nth_back(&mut self, n: usize) -> Option<A> {
        self.end = if exceeds(self.remaining(), n) { self.end.backward(n) } else { self.start };
        self.next_back()
    }
}

impl<A: Step> RangeInclusive<A> {
    fn remaining(&self) -> Option<usize> {
        if self.exhausted || self.end.precedes(self.start) {
            return Some(0);
        }
        match self.start.steps_to(self.end) { Some(steps) => steps.checked_add(1), None => None }
    }
}

impl<A: Step> Iterator for RangeInclusive<A> {
    type Item = A;
    fn next(&mut self) -> Option<A> {
        let item = self.start;
        if item.precedes(self.end) {
            self.start = item.forward(1);
        } else if self.exhausted || self.end.precedes(item) {
            return None;
        } else {
            self.exhausted = true;
        }
        Some(item)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        hint_of(self.remaining())
    }
    fn nth(&mut self, n: usize) -> Option<A> {
        if exceeds(self.remaining(), n) {
            self.start = self.start.forward(n);
        } else if !self.end.precedes(self.start) {
            self.start = self.end;
            self.exhausted = true;
        }
        self.next()
    }
    fn count(self) -> usize { count_of(self.remaining()) }
    fn last(mut self) -> Option<A> { self.next_back() }
    fn min(mut self) -> Option<A> { self.next() }
    fn max(mut self) -> Option<A> { self.next_back() }
}

impl<A: Step> DoubleEndedIterator for RangeInclusive<A> {
    fn next_back(&mut self) -> Option<A> {
        let item = self.end;
        if !self.start.precedes(item) {
            return self.next();
        }
        self.end = item.backward(1);
        Some(item)
    }
    fn nth_back(&mut self, n: usize) -> Option<A> {
        if exceeds(self.remaining(), n) {
            self.end = self.end.backward(n);
        } else if !self.end.precedes(self.start) {
            self.end = self.start;
            self.exhausted = true;
        }
        self.next_back()
    }
}

impl<A: Step> Iterator for RangeFrom<A> {
    type Item = A;
    fn next(&mut self) -> Option<A> {
        let item = self.start;
        if !item.precedes(A::GREATEST) {
            panic("attempt to add with overflow")
        }
        self.start = item.forward(1);
        Some(item)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (usize::MAX, None)
    }
    fn nth(&mut self, n: usize) -> Option<A> {
        self.start = if exceeds(self.start.steps_to(A::GREATEST), n) { self.start.forward(n) } else { A::GREATEST };
        self.next()
    }
}

impl<A: Step> FusedIterator for Range<A> {}
impl<A: Step> FusedIterator for RangeInclusive<A> {}
impl<A: Step> FusedIterator for RangeFrom<A> {}

macro_rules! exact_size {
    ($range:ident: $($integer:ty),*) => {$(
        impl ExactSizeIterator for $range<$integer> {
            fn len(&self) -> usize { count_of(self.remaining()) }
        }
    )*};
}

exact_size!(Range: u8, u16, u32, usize, i8, i16, i32, isize);
exact_size!(RangeInclusive: u8, u16, i8, i16);
