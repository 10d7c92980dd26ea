//! The ordered set.

use super::table::Table;
use super::tree::{Tree, Walk};
use super::{BTreeMap, btree_map};
use crate::cmp::Ordering;
use crate::iter::Peekable;
use crate::ops::RangeBounds;

#[derive(Clone)]
pub struct BTreeSet<T> {
    map: BTreeMap<T, ()>,
}

super::set::set!(BTreeSet<T>, btree_map, both, [Ord], [Ord]);
super::behave_as_sequence!(BTreeSet<T>);

impl<T> BTreeSet<T> {
    pub const fn new() -> Self { BTreeSet { map: BTreeMap::new() } }
}

impl<T: Ord> BTreeSet<T> {
    pub fn first(&self) -> Option<&T> { self.iter().next() }
    pub fn last(&self) -> Option<&T> { self.iter().next_back() }
    pub fn pop_first(&mut self) -> Option<T> { Some(self.map.pop_first()?.0) }
    pub fn pop_last(&mut self) -> Option<T> { Some(self.map.pop_last()?.0) }
    pub fn append(&mut self, other: &mut Self) { self.map.append(&mut other.map) }
    pub fn split_off<Q: ?Sized + Ord>(&mut self, value: &Q) -> Self where T: Borrow<Q> {
        BTreeSet { map: self.map.split_off::<Q>(value) }
    }
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, T> where T: Borrow<Q> {
        Range { inner: self.map.range_of::<Q>(range, "BTreeSet") }
    }
    pub fn extract_if<F, R>(&mut self, range: R, wanted: F) -> ExtractIf<'_, T, R, F>
    where R: RangeBounds<T>, F: FnMut(&T) -> bool {
        ExtractIf { walk: self.map.walk_range::<T>(&range, None), table: &mut self.map.table, _range: range, wanted }
    }

    pub fn intersection<'a>(&'a self, other: &'a Self) -> Intersection<'a, T> {
        // Of two equal values Rust yields this set's, unless the other set is far smaller.
        let (walked, other) = if other.len() <= self.len() / 16 { (other, self) } else { (self, other) };
        Intersection { iter: walked.iter(), other }
    }
    pub fn union<'a>(&'a self, other: &'a Self) -> Union<'a, T> {
        Union { left: self.iter().peekable(), right: other.iter().peekable() }
    }
    pub fn symmetric_difference<'a>(&'a self, other: &'a Self) -> SymmetricDifference<'a, T> {
        SymmetricDifference { union: self.union(other) }
    }
}

impl<T: Ord> FromIterator<T> for BTreeSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self {
        let mut entries = Vec::<(T, ())>::from_iter(iter.into_iter().map(|value| (value, ())));
        // Rust sorts a set's values with `<`, but a map's keys with `cmp`.
        crate::slice::sort::sort(&mut entries, |left: &(T, ()), right: &(T, ())| left.0 < right.0);
        BTreeSet { map: BTreeMap::from_sorted(entries) }
    }
}

impl<T: Debug> Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("Iter").field(&self.inner).finish() }
}

impl<T: Debug> Debug for IntoIter<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_struct("IntoIter").field("iter", &self.inner).finish() }
}

pub struct Range<'a, T: 'a> {
    inner: btree_map::Range<'a, T, ()>,
}

set_view!(Range<T> { inner }, [Sized]);
wrap_iterator!(reversible ['a, T] Range<'a, T>, &'a T, |(value, _)| value);

pub struct Union<'a, T: 'a> {
    left: Peekable<Iter<'a, T>>,
    right: Peekable<Iter<'a, T>>,
}

set_view!(Union<T> { left, right }, [Ord]);

impl<'a, T: Ord> Union<'a, T> {
    /// The least value left, and whether both sets have it.
    fn merge(&mut self) -> Option<(&'a T, bool)> {
        let order = match (self.left.peek(), self.right.peek()) {
            (Some(left), Some(right)) => T::cmp(*left, *right),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        let left = if order.is_le() { self.left.next() } else { None };
        let right = if order.is_ge() { self.right.next() } else { None };
        Some((left.or(right)?, order.is_eq()))
    }
}

impl<'a, T: Ord> Iterator for Union<'a, T> {
    type Item = &'a T;
    fn next(&mut self) -> Option<&'a T> { Some(self.merge()?.0) }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let (left, right) = (self.left.len(), self.right.len());
        (left.max(right), Some(left + right))
    }
}

pub struct SymmetricDifference<'a, T: 'a> {
    union: Union<'a, T>,
}

set_view!(SymmetricDifference<T> { union }, [Ord]);

impl<'a, T: Ord> Iterator for SymmetricDifference<'a, T> {
    type Item = &'a T;
    fn next(&mut self) -> Option<&'a T> {
        loop {
            if let (value, false) = self.union.merge()? {
                return Some(value);
            }
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) { (0, self.union.size_hint().1) }
}

pub struct ExtractIf<'a, T, R, F> {
    table: &'a mut Table<Tree, T, ()>,
    walk: Walk,
    _range: R,
    wanted: F,
}

impl<T, R, F: FnMut(&T) -> bool> Iterator for ExtractIf<'_, T, R, F> {
    type Item = T;
    fn next(&mut self) -> Option<T> { Some(self.table.extract(&mut self.walk, |value, _| (self.wanted)(value))?.0) }
}

impl<T: Ord> FusedIterator for Union<'_, T> {}
impl<T: Ord> FusedIterator for SymmetricDifference<'_, T> {}
impl<T, R, F: FnMut(&T) -> bool> FusedIterator for ExtractIf<'_, T, R, F> {}

debug_opaque!([T, R, F] ExtractIf<'_, T, R, F>;);
default_to!([T] Range<'_, T> = Range { inner: Default::default() };);
