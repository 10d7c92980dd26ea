//! Adaptors that choose items by their position.

use super::{FusedIterator, Indexing};
use crate::intrinsics::wrapping_sub;
use crate::mem::replace;

#[derive(Clone, Debug)]
pub struct Skip<I> {
    pub(crate) iter: I,
    pub(crate) n: usize,
}

impl<I: Iterator> Iterator for Skip<I> {
    type Item = I::Item;
    fn indexing() -> Indexing { I::indexing() }
    fn next(&mut self) -> Option<I::Item> {
        if self.n == 0 { self.iter.next() } else { self.iter.nth(replace(&mut self.n, 0)) }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (lower, upper) = self.iter.size_hint();
        let upper = match upper { Some(upper) => Some(upper.saturating_sub(self.n)), None => None };
        (lower.saturating_sub(self.n), upper)
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        if self.n > 0 {
            self.iter.nth(replace(&mut self.n, 0) - 1)?;
        }
        self.iter.nth(n)
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Skip<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.iter.len() > self.n { self.iter.next_back() } else { None }
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Skip<I> {}
impl<I: FusedIterator> FusedIterator for Skip<I> {}

#[derive(Clone, Debug)]
pub struct Take<I> {
    pub(crate) iter: I,
    pub(crate) n: usize,
}

impl<I: Iterator> Iterator for Take<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            return None;
        }
        self.n = wrapping_sub(self.n, 1);
        self.iter.next()
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        if self.n == 0 {
            return (0, Some(0));
        }
        super::combine::least_hint(self.iter.size_hint(), (self.n, Some(self.n)))
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        if n < self.n {
            self.n -= n + 1;
            return self.iter.nth(n);
        }
        if self.n > 0 {
            self.iter.nth(replace(&mut self.n, 0) - 1);
        }
        None
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for Take<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        if self.n == 0 {
            return None;
        }
        let surplus = self.iter.len().saturating_sub(self.n);
        self.n -= 1;
        self.iter.nth_back(surplus)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Take<I> {}
impl<I: FusedIterator> FusedIterator for Take<I> {}

// An endless source has no length, but a part of it has.
impl<T: Clone> DoubleEndedIterator for Take<super::Repeat<T>> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}

impl<T: Clone> ExactSizeIterator for Take<super::Repeat<T>> {}
impl<T, F: FnMut() -> T> ExactSizeIterator for Take<super::RepeatWith<F>> {}

#[derive(Clone, Debug)]
pub struct StepBy<I> {
    pub(crate) iter: I,
    pub(crate) step_minus_one: usize,
    pub(crate) first_take: bool,
}

impl<I> StepBy<I> {
    /// How many items of the source come before the next one that is yielded.
    fn gap(&self) -> usize {
        if self.first_take { 0 } else { self.step_minus_one }
    }
}

fn steps_within(len: usize, gap: usize, step_minus_one: usize) -> usize {
    if len <= gap { 0 } else { (len - gap - 1) / (step_minus_one + 1) + 1 }
}

impl<I: Iterator> Iterator for StepBy<I> {
    type Item = I::Item;
    fn next(&mut self) -> Option<I::Item> {
        let gap = self.gap();
        self.first_take = false;
        self.iter.nth(gap)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (lower, upper) = self.iter.size_hint();
        let (gap, step) = (self.gap(), self.step_minus_one);
        let upper = match upper { Some(upper) => Some(steps_within(upper, gap, step)), None => None };
        (steps_within(lower, gap, step), upper)
    }
    fn nth(&mut self, n: usize) -> Option<I::Item> {
        let gap = n.saturating_mul(self.step_minus_one + 1).saturating_add(self.gap());
        self.first_take = false;
        self.iter.nth(gap)
    }
}

impl<I: DoubleEndedIterator + ExactSizeIterator> DoubleEndedIterator for StepBy<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        let (len, gap) = (self.iter.len(), self.gap());
        self.iter.nth_back(if len <= gap { len } else { (len - gap - 1) % (self.step_minus_one + 1) })
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for StepBy<I> {}
