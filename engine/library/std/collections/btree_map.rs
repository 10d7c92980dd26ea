//! The ordered map.

use super::tree::{LEFT, RIGHT, Tree, Vacancy, Walk};
use crate::cmp::Ordering;
use crate::ops::{Bound, RangeBounds};

#[derive(Clone)]
pub struct BTreeMap<K, V> {
    pub(crate) table: Table<Tree, K, V>,
}

super::map::map!(BTreeMap<K, V>, Tree, both, [Ord], [Ord], finish);
super::behave_as_sequence!(BTreeMap<K, V>);

map_iterator!(shared reversible Range(&'a (K, V)) -> (&'a K, &'a V), |key, value| (&*key, &*value); Debug: K V);
map_iterator!(reversible RangeMut((&'a K, &'a mut V)) -> (&'a K, &'a mut V), |key, value| (&*key, value); Debug: K V);

impl<K, V> BTreeMap<K, V> {
    pub const fn new() -> Self {
        BTreeMap { table: Table::new(Tree::new(Shape::of::<K, V>())) }
    }
}

impl<K: Ord, V> BTreeMap<K, V> {
    pub(crate) fn locate<Q: ?Sized + Ord>(&self, key: &Q) -> Result<*mut u8, Vacancy> where K: Borrow<Q> {
        crate::debug_time::spend(crate::debug_time::TREE_SEARCH * !self.is_empty() as u32);
        self.table.store.search(|address| Q::cmp(key, <K as Borrow<Q>>::borrow(&entry_at::<K, V>(address).0)))
    }
    /// The place between entries where a range starts (`LEFT`) or ends (`RIGHT`).
    fn boundary<Q: ?Sized + Ord>(&self, bound: Bound<&Q>, side: usize) -> Vacancy where K: Borrow<Q> {
        let (key, before_equal) = match bound {
            Bound::Included(key) => (key, side == LEFT),
            Bound::Excluded(key) => (key, side == RIGHT),
            Bound::Unbounded => return self.table.store.edge(side),
        };
        let tie = if before_equal { Ordering::Less } else { Ordering::Greater };
        let compare = |address| Q::cmp(key, <K as Borrow<Q>>::borrow(&entry_at::<K, V>(address).0)).then(tie);
        match self.table.store.search(compare) { Err(vacancy) => vacancy, Ok(_) => crate::intrinsics::unreachable() }
    }
    /// `owner` names the collection in a panic. Without an `owner`, a backward range does not panic, and is just
    /// empty.
    pub(crate) fn walk_range<Q: ?Sized + Ord>(&self, range: &impl RangeBounds<Q>, owner: Option<&str>) -> Walk
    where K: Borrow<Q> {
        let (start, end) = (range.start_bound(), range.end_bound());
        let fault = match (start, end) {
            (Bound::Excluded(start), Bound::Excluded(end)) if *start == *end => "and end are equal and excluded",
            (Bound::Included(start) | Bound::Excluded(start), Bound::Included(end) | Bound::Excluded(end))
                if *start > *end => "is greater than range end",
            _ => return Walk::between(self.boundary::<Q>(start, LEFT), self.boundary::<Q>(end, RIGHT)),
        };
        if let Some(owner) = owner && !self.is_empty() {
            panic!("range start {fault} in {owner}")
        }
        Walk::between(self.table.store.edge(LEFT), self.table.store.edge(LEFT))
    }
    pub(crate) fn range_of<Q: ?Sized + Ord>(&self, range: impl RangeBounds<Q>, owner: &str) -> Range<'_, K, V>
    where K: Borrow<Q> {
        Range::new(self.walk_range::<Q>(&range, Some(owner)))
    }
    pub fn range<Q: ?Sized + Ord, R: RangeBounds<Q>>(&self, range: R) -> Range<'_, K, V> where K: Borrow<Q> {
        self.range_of::<Q>(range, "BTreeMap")
    }
    pub fn range_mut<Q: ?Sized + Ord, R: RangeBounds<Q>>(&mut self, range: R) -> RangeMut<'_, K, V> where K: Borrow<Q> {
        RangeMut::new(self.range::<Q, R>(range).inner)
    }
    pub fn extract_if<F, R>(&mut self, range: R, wanted: F) -> ExtractIf<'_, K, V, R, F>
    where R: RangeBounds<K>, F: FnMut(&K, &mut V) -> bool {
        ExtractIf { walk: self.walk_range::<K>(&range, None), table: &mut self.table, _range: range, wanted }
    }

    fn end_entry(&mut self, side: usize) -> Option<OccupiedEntry<'_, K, V>> {
        Some(OccupiedEntry { address: self.table.store.end(side)?, table: &mut self.table })
    }
    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> { self.end_entry(LEFT) }
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> { self.end_entry(RIGHT) }
    pub fn first_key_value(&self) -> Option<(&K, &V)> { self.iter().next() }
    pub fn last_key_value(&self) -> Option<(&K, &V)> { self.iter().next_back() }
    pub fn pop_first(&mut self) -> Option<(K, V)> { Some(self.end_entry(LEFT)?.remove_entry()) }
    pub fn pop_last(&mut self) -> Option<(K, V)> { Some(self.end_entry(RIGHT)?.remove_entry()) }

    fn push_last(&mut self, key: K, value: V) {
        self.table.insert(self.table.store.edge(RIGHT), key, value);
    }
    /// Unlike `insert`, this keeps the last of several equal keys as well as its value.
    pub(crate) fn from_sorted(entries: Vec<(K, V)>) -> Self {
        let mut map = Self::new();
        let mut entries = entries.into_iter();
        while let Some((key, value)) = entries.next() {
            if !matches!(entries.as_slice(), [(next, _), ..] if key == *next) {
                map.push_last(key, value);
            }
        }
        map
    }
    pub fn append(&mut self, other: &mut Self) {
        <Self as Extend<(K, V)>>::extend(self, crate::mem::take(other))
    }
    pub fn split_off<Q: ?Sized + Ord>(&mut self, key: &Q) -> Self where K: Borrow<Q> {
        let mut later = Self::new();
        for address in Walk::between(self.boundary::<Q>(Bound::Included(key), LEFT), self.table.store.edge(RIGHT)) {
            let (key, value) = self.table.remove(address);
            later.push_last(key, value);
        }
        later
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for BTreeMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(iter: I) -> Self {
        let mut entries = Vec::<(K, V)>::from_iter(iter);
        entries.sort_by(|left, right| K::cmp(&left.0, &right.0));
        Self::from_sorted(entries)
    }
}

pub struct ExtractIf<'a, K, V, R, F> {
    table: &'a mut Table<Tree, K, V>,
    walk: Walk,
    _range: R,
    wanted: F,
}

impl<K, V, R, F: FnMut(&K, &mut V) -> bool> Iterator for ExtractIf<'_, K, V, R, F> {
    type Item = (K, V);
    fn next(&mut self) -> Option<(K, V)> { self.table.extract(&mut self.walk, &mut self.wanted) }
}

impl<K, V, R, F: FnMut(&K, &mut V) -> bool> crate::iter::FusedIterator for ExtractIf<'_, K, V, R, F> {}

debug_opaque!([K, V, R, F] ExtractIf<'_, K, V, R, F>;);
