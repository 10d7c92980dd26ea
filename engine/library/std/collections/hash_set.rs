//! The hash set.

use super::slots::{Slots, Walk};
use super::table::{Store, Table};
use super::{HashMap, TryReserveError, hash_map};
use crate::hash::{BuildHasher, Hash, RandomState};
use crate::iter::Chain;

#[derive(Clone)]
pub struct HashSet<T, S = RandomState> {
    map: HashMap<T, (), S>,
}

super::set::set!(HashSet<T, S>, hash_map, exact, [Eq + Hash], [Sized]);

impl<T> HashSet<T, RandomState> {
    pub fn new() -> Self { HashSet { map: HashMap::new() } }
    pub fn with_capacity(capacity: usize) -> Self { HashSet { map: HashMap::with_capacity(capacity) } }
}

impl<T, S> HashSet<T, S> {
    pub const fn with_hasher(hasher: S) -> Self { HashSet { map: HashMap::with_hasher(hasher) } }
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        HashSet { map: HashMap::with_capacity_and_hasher(capacity, hasher) }
    }
    pub fn capacity(&self) -> usize { self.map.capacity() }
    pub fn hasher(&self) -> &S { self.map.hasher() }
    pub fn drain(&mut self) -> Drain<'_, T> { Drain { inner: self.map.drain() } }
    pub fn extract_if<F: FnMut(&T) -> bool>(&mut self, wanted: F) -> ExtractIf<'_, T, F> {
        ExtractIf { walk: self.map.table.store.walk(), table: &mut self.map.table, wanted }
    }
}

impl<T: Eq + Hash, S: BuildHasher> HashSet<T, S> {
    pub fn reserve(&mut self, additional: usize) { self.map.reserve(additional) }
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> { self.map.try_reserve(additional) }
    pub fn shrink_to_fit(&mut self) { self.map.shrink_to_fit() }
    pub fn shrink_to(&mut self, capacity: usize) { self.map.shrink_to(capacity) }

    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T, S> {
        let (smaller, larger) = if self.len() <= other.len() { (self, other) } else { (other, self) };
        Intersection { iter: smaller.iter(), other: larger }
    }
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T, S> {
        let (larger, smaller) = if self.len() >= other.len() { (self, other) } else { (other, self) };
        Union { inner: larger.iter().chain(smaller.difference(larger)) }
    }
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T, S> {
        SymmetricDifference { inner: self.difference(other).chain(other.difference(self)) }
    }
}

impl<T, S: Default> Default for HashSet<T, S> {
    fn default() -> Self { Self::with_hasher(S::default()) }
}

impl<T: Eq + Hash, S: BuildHasher + Default> FromIterator<T> for HashSet<T, S> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self {
        let mut set = Self::with_hasher(S::default());
        <Self as Extend<T>>::extend(&mut set, iter);
        set
    }
}

impl<T: Eq + Hash, S: BuildHasher> PartialEq for HashSet<T, S> {
    fn eq(&self, other: &Self) -> bool { self.len() == other.len() && self.is_subset(other) }
}

impl<T: Eq + Hash, S: BuildHasher> Eq for HashSet<T, S> {}

impl<T: Debug> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&self.inner, f) }
}

impl<T: Debug> Debug for IntoIter<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.inner.rest().map(|(value, _)| value)).finish()
    }
}

pub struct Union<'a, T: 'a, S: 'a> {
    inner: Chain<Iter<'a, T>, Difference<'a, T, S>>,
}

pub struct SymmetricDifference<'a, T: 'a, S: 'a> {
    inner: Chain<Difference<'a, T, S>, Difference<'a, T, S>>,
}

set_view!(Union<T, S> { inner }, [Eq + Hash]);
set_view!(SymmetricDifference<T, S> { inner }, [Eq + Hash]);
wrap_iterator!(forward ['a, T: Eq + Hash, S: BuildHasher] Union<'a, T, S>, &'a T, |value| value);
wrap_iterator!(forward ['a, T: Eq + Hash, S: BuildHasher] SymmetricDifference<'a, T, S>, &'a T, |value| value);

pub struct Drain<'a, T: 'a> {
    inner: hash_map::Drain<'a, T, ()>,
}

wrap_iterator!(exact ['a, T] Drain<'a, T>, T, |(value, ())| value);

pub struct ExtractIf<'a, T, F> {
    table: &'a mut Table<Slots, T, ()>,
    walk: Walk,
    wanted: F,
}

impl<T, F: FnMut(&T) -> bool> Iterator for ExtractIf<'_, T, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> { Some(self.table.extract(&mut self.walk, |value, _| (self.wanted)(value))?.0) }
}

impl<T, F: FnMut(&T) -> bool> FusedIterator for ExtractIf<'_, T, F> {}

debug_opaque! {
    [T] Drain<'_, T>;
    [T, F] ExtractIf<'_, T, F>;
}
