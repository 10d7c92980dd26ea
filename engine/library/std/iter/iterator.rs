//! The `Iterator` trait. Its consumers are plain loops over `next`, which keeps the generated code shallow.

use super::combine::FlattenCompat;
use super::{
    Chain, Cloned, Copied, Cycle, Enumerate, Filter, FilterMap, FlatMap, Flatten, Fuse, Inspect, Map, MapWhile,
    Peekable, Product, Rev, Scan, Skip, SkipWhile, StepBy, Sum, Take, TakeWhile, Zip,
};
use crate::cmp::Ordering;
use crate::intrinsics::{panic, wrapping_add, wrapping_sub};
use crate::ops::Try;

/// Whether Rust would reach an iterator's items by their index, and so know its end without asking for more.
#[derive(Clone, Copy)]
pub enum Indexing {
    Impossible,
    Pure,
    WithEffects,
}

impl Indexing {
    pub(crate) fn with_effects(self) -> Indexing {
        if let Indexing::Impossible = self { self } else { Indexing::WithEffects }
    }
}

pub trait Iterator {
    type Item;

    fn next(&mut self) -> Option<Self::Item>;

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, None)
    }
    /// Not in Rust's trait. It stands in for the specialisation that changes how far `zip` looks ahead.
    #[internal]
    fn indexing() -> Indexing where Self: Sized {
        Indexing::Impossible
    }
    fn count(mut self) -> usize where Self: Sized {
        let mut count = 0usize;
        while let Some(_) = self.next() {
            count = wrapping_add(count, 1);
        }
        count
    }
    fn last(mut self) -> Option<Self::Item> where Self: Sized {
        let mut last = None;
        while let Some(item) = self.next() {
            last = Some(item);
        }
        last
    }
    fn nth(&mut self, mut n: usize) -> Option<Self::Item> {
        while n > 0 {
            let Some(_) = self.next() else { return None };
            n = wrapping_sub(n, 1);
        }
        self.next()
    }

    fn step_by(self, step: usize) -> StepBy<Self> where Self: Sized {
        if step == 0 {
            panic("assertion failed: step != 0")
        }
        StepBy { iter: self, step_minus_one: wrapping_sub(step, 1), first_take: true }
    }
    fn chain<U: IntoIterator<Item = Self::Item>>(self, other: U) -> Chain<Self, U::IntoIter> where Self: Sized {
        Chain { a: Some(self), b: Some(other.into_iter()) }
    }
    fn zip<U: IntoIterator>(self, other: U) -> Zip<Self, U::IntoIter> where Self: Sized {
        Zip { a: self, b: other.into_iter() }
    }
    fn map<B, F: FnMut(Self::Item) -> B>(self, f: F) -> Map<Self, F> where Self: Sized {
        Map { iter: self, f }
    }
    fn filter<P: FnMut(&Self::Item) -> bool>(self, predicate: P) -> Filter<Self, P> where Self: Sized {
        Filter { iter: self, predicate }
    }
    fn filter_map<B, F: FnMut(Self::Item) -> Option<B>>(self, f: F) -> FilterMap<Self, F> where Self: Sized {
        FilterMap { iter: self, f }
    }
    fn enumerate(self) -> Enumerate<Self> where Self: Sized {
        Enumerate { iter: self, count: 0 }
    }
    fn peekable(self) -> Peekable<Self> where Self: Sized {
        Peekable { iter: self, peeked: None }
    }
    fn skip_while<P: FnMut(&Self::Item) -> bool>(self, predicate: P) -> SkipWhile<Self, P> where Self: Sized {
        SkipWhile { iter: self, flag: false, predicate }
    }
    fn take_while<P: FnMut(&Self::Item) -> bool>(self, predicate: P) -> TakeWhile<Self, P> where Self: Sized {
        TakeWhile { iter: self, flag: false, predicate }
    }
    fn map_while<B, P: FnMut(Self::Item) -> Option<B>>(self, predicate: P) -> MapWhile<Self, P> where Self: Sized {
        MapWhile { iter: self, predicate }
    }
    fn skip(self, n: usize) -> Skip<Self> where Self: Sized {
        Skip { iter: self, n }
    }
    fn take(self, n: usize) -> Take<Self> where Self: Sized {
        Take { iter: self, n }
    }
    fn scan<St, B, F>(self, state: St, f: F) -> Scan<Self, St, F>
    where Self: Sized, F: FnMut(&mut St, Self::Item) -> Option<B> {
        Scan { iter: self, f, state }
    }
    fn flat_map<U: IntoIterator, F: FnMut(Self::Item) -> U>(self, f: F) -> FlatMap<Self, U, F> where Self: Sized {
        FlatMap { inner: FlattenCompat::new(Map { iter: self, f }) }
    }
    fn flatten(self) -> Flatten<Self> where Self: Sized, Self::Item: IntoIterator {
        Flatten { inner: FlattenCompat::new(self) }
    }
    fn fuse(self) -> Fuse<Self> where Self: Sized {
        Fuse { iter: Some(self) }
    }
    fn inspect<F: FnMut(&Self::Item)>(self, f: F) -> Inspect<Self, F> where Self: Sized {
        Inspect { iter: self, f }
    }
    fn by_ref(&mut self) -> &mut Self where Self: Sized {
        self
    }
    fn rev(self) -> Rev<Self> where Self: Sized + DoubleEndedIterator {
        Rev { iter: self }
    }
    fn copied<'a, T: Copy + 'a>(self) -> Copied<Self> where Self: Sized + Iterator<Item = &'a T> {
        Copied { it: self }
    }
    fn cloned<'a, T: Clone + 'a>(self) -> Cloned<Self> where Self: Sized + Iterator<Item = &'a T> {
        Cloned { it: self }
    }
    fn cycle(self) -> Cycle<Self> where Self: Sized + Clone {
        Cycle { orig: self.clone(), iter: self }
    }

    fn collect<B: FromIterator<Self::Item>>(self) -> B where Self: Sized {
        B::from_iter(self)
    }
    fn sum<S: Sum<Self::Item>>(self) -> S where Self: Sized {
        S::sum(self)
    }
    fn product<P: Product<Self::Item>>(self) -> P where Self: Sized {
        P::product(self)
    }
    fn partition<B, F>(mut self, mut f: F) -> (B, B)
    where Self: Sized, B: Default + Extend<Self::Item>, F: FnMut(&Self::Item) -> bool {
        let mut accepted = B::default();
        let mut rejected = B::default();
        while let Some(item) = self.next() {
            let side = if f(&item) { &mut accepted } else { &mut rejected };
            B::extend(side, Some(item));
        }
        (accepted, rejected)
    }
    fn unzip<A, B, FromA, FromB>(self) -> (FromA, FromB)
    where FromA: Default + Extend<A>, FromB: Default + Extend<B>, Self: Sized + Iterator<Item = (A, B)> {
        <(FromA, FromB) as FromIterator<(A, B)>>::from_iter(self)
    }

    fn for_each<F: FnMut(Self::Item)>(mut self, mut f: F) where Self: Sized {
        while let Some(item) = self.next() {
            f(item);
        }
    }
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut total: B, mut f: F) -> B where Self: Sized {
        while let Some(item) = self.next() {
            total = f(total, item);
        }
        total
    }
    fn reduce<F>(mut self, f: F) -> Option<Self::Item>
    where Self: Sized, F: FnMut(Self::Item, Self::Item) -> Self::Item {
        let Some(first) = self.next() else { return None };
        Some(self.fold(first, f))
    }
    fn try_fold<B, F, R>(&mut self, mut total: B, mut f: F) -> R
    where Self: Sized, F: FnMut(B, Self::Item) -> R, R: Try<Output = B> {
        while let Some(item) = Self::next(self) {
            total = f(total, item)?;
        }
        R::from_output(total)
    }
    fn try_for_each<F, R>(&mut self, mut f: F) -> R
    where Self: Sized, F: FnMut(Self::Item) -> R, R: Try<Output = ()> {
        while let Some(item) = self.next() {
            f(item)?;
        }
        R::from_output(())
    }

    fn all<F: FnMut(Self::Item) -> bool>(&mut self, mut f: F) -> bool where Self: Sized {
        while let Some(item) = self.next() {
            if !f(item) {
                return false;
            }
        }
        true
    }
    fn any<F: FnMut(Self::Item) -> bool>(&mut self, mut f: F) -> bool where Self: Sized {
        while let Some(item) = self.next() {
            if f(item) {
                return true;
            }
        }
        false
    }
    fn find<P: FnMut(&Self::Item) -> bool>(&mut self, mut predicate: P) -> Option<Self::Item> where Self: Sized {
        while let Some(item) = self.next() {
            if predicate(&item) {
                return Some(item);
            }
        }
        None
    }
    fn find_map<B, F: FnMut(Self::Item) -> Option<B>>(&mut self, mut f: F) -> Option<B> where Self: Sized {
        while let Some(item) = self.next() {
            if let Some(found) = f(item) {
                return Some(found);
            }
        }
        None
    }
    fn position<P: FnMut(Self::Item) -> bool>(&mut self, mut predicate: P) -> Option<usize> where Self: Sized {
        let mut index = 0usize;
        while let Some(item) = self.next() {
            if predicate(item) {
                return Some(index);
            }
            index = wrapping_add(index, 1);
        }
        None
    }
    fn rposition<P: FnMut(Self::Item) -> bool>(&mut self, mut predicate: P) -> Option<usize>
    where Self: Sized + ExactSizeIterator + DoubleEndedIterator {
        let mut index = Self::len(self);
        while let Some(item) = self.next_back() {
            index = wrapping_sub(index, 1);
            if predicate(item) {
                return Some(index);
            }
        }
        None
    }

    fn max(self) -> Option<Self::Item> where Self: Sized, Self::Item: Ord {
        extreme(self, <Self::Item as Ord>::cmp, false)
    }
    fn min(self) -> Option<Self::Item> where Self: Sized, Self::Item: Ord {
        extreme(self, <Self::Item as Ord>::cmp, true)
    }
    fn max_by<F>(self, compare: F) -> Option<Self::Item>
    where Self: Sized, F: FnMut(&Self::Item, &Self::Item) -> Ordering {
        extreme(self, compare, false)
    }
    fn min_by<F>(self, compare: F) -> Option<Self::Item>
    where Self: Sized, F: FnMut(&Self::Item, &Self::Item) -> Ordering {
        extreme(self, compare, true)
    }
    fn max_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, f: F) -> Option<Self::Item> where Self: Sized {
        extreme_by_key(self, f, false)
    }
    fn min_by_key<B: Ord, F: FnMut(&Self::Item) -> B>(self, f: F) -> Option<Self::Item> where Self: Sized {
        extreme_by_key(self, f, true)
    }

    fn cmp<I: IntoIterator<Item = Self::Item>>(mut self, other: I) -> Ordering where Self: Sized, Self::Item: Ord {
        let mut other = other.into_iter();
        loop {
            match (self.next(), other.next()) {
                (Some(left), Some(right)) => match Ord::cmp(&left, &right) {
                    Ordering::Equal => {}
                    unequal => return unequal,
                },
                (left, right) => return Ord::cmp(&left.is_some(), &right.is_some()),
            }
        }
    }
    fn partial_cmp<I: IntoIterator>(mut self, other: I) -> Option<Ordering>
    where Self: Sized, Self::Item: PartialOrd<I::Item> {
        let mut other = other.into_iter();
        loop {
            match (self.next(), other.next()) {
                (Some(left), Some(right)) => match PartialOrd::partial_cmp(&left, &right) {
                    Some(Ordering::Equal) => {}
                    unequal => return unequal,
                },
                (left, right) => return Some(Ord::cmp(&left.is_some(), &right.is_some())),
            }
        }
    }
    fn eq<I: IntoIterator>(mut self, other: I) -> bool where Self: Sized, Self::Item: PartialEq<I::Item> {
        let mut other = other.into_iter();
        loop {
            match (self.next(), other.next()) {
                (Some(left), Some(right)) => if !(left == right) { return false },
                (None, None) => return true,
                _ => return false,
            }
        }
    }
    fn ne<I: IntoIterator>(self, other: I) -> bool where Self: Sized, Self::Item: PartialEq<I::Item> {
        !Iterator::eq(self, other)
    }
    fn lt<I: IntoIterator>(self, other: I) -> bool where Self: Sized, Self::Item: PartialOrd<I::Item> {
        matches!(Iterator::partial_cmp(self, other), Some(Ordering::Less))
    }
    fn le<I: IntoIterator>(self, other: I) -> bool where Self: Sized, Self::Item: PartialOrd<I::Item> {
        matches!(Iterator::partial_cmp(self, other), Some(Ordering::Less | Ordering::Equal))
    }
    fn gt<I: IntoIterator>(self, other: I) -> bool where Self: Sized, Self::Item: PartialOrd<I::Item> {
        matches!(Iterator::partial_cmp(self, other), Some(Ordering::Greater))
    }
    fn ge<I: IntoIterator>(self, other: I) -> bool where Self: Sized, Self::Item: PartialOrd<I::Item> {
        matches!(Iterator::partial_cmp(self, other), Some(Ordering::Greater | Ordering::Equal))
    }

    fn is_sorted(self) -> bool where Self: Sized, Self::Item: PartialOrd {
        self.is_sorted_by(|left, right| *left <= *right)
    }
    fn is_sorted_by<F>(mut self, mut in_order: F) -> bool
    where Self: Sized, F: FnMut(&Self::Item, &Self::Item) -> bool {
        let Some(mut previous) = self.next() else { return true };
        while let Some(item) = self.next() {
            if !in_order(&previous, &item) {
                return false;
            }
            previous = item;
        }
        true
    }
    fn is_sorted_by_key<F: FnMut(Self::Item) -> K, K: PartialOrd>(self, f: F) -> bool where Self: Sized {
        self.map(f).is_sorted()
    }
}

/// The first of the least items, or the last of the greatest.
fn extreme<I, F>(mut iter: I, mut compare: F, least: bool) -> Option<I::Item>
where I: Iterator, F: FnMut(&I::Item, &I::Item) -> Ordering {
    let Some(mut best) = iter.next() else { return None };
    while let Some(item) = iter.next() {
        if matches!(compare(&best, &item), Ordering::Greater) == least {
            best = item;
        }
    }
    Some(best)
}

fn extreme_by_key<I, K, F>(iter: I, mut key: F, least: bool) -> Option<I::Item>
where I: Iterator, K: Ord, F: FnMut(&I::Item) -> K {
    let keyed = Map { iter, f: move |item: I::Item| (key(&item), item) };
    match extreme(keyed, |left: &(K, I::Item), right: &(K, I::Item)| K::cmp(&left.0, &right.0), least) {
        Some((_, item)) => Some(item),
        None => None,
    }
}
