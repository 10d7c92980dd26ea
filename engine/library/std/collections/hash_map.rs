//! The hash map. Its order follows the hashes, which differ from map to map but are the same on every run.

pub use crate::hash::{DefaultHasher, RandomState};

use super::TryReserveError;
use super::slots::{Slots, Walk, tag_of};
use crate::hash::{BuildHasher, Hash, Hasher};

#[derive(Clone)]
pub struct HashMap<K, V, S = RandomState> {
    pub(crate) table: Table<Slots, K, V>,
    hasher: S,
}

super::map::map!(HashMap<K, V, S>, Slots, exact, [Eq + Hash], [Sized], finish_non_exhaustive);

impl<K, V> HashMap<K, V, RandomState> {
    pub fn new() -> Self { Self::with_hasher(RandomState::new()) }
    pub fn with_capacity(capacity: usize) -> Self { Self::with_capacity_and_hasher(capacity, RandomState::new()) }
}

impl<K, V, S> HashMap<K, V, S> {
    pub const fn with_hasher(hasher: S) -> Self {
        HashMap { table: Table::new(Slots::new(Shape::of::<K, V>())), hasher }
    }
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let mut map = Self::with_hasher(hasher);
        map.table.store.reserve(capacity);
        map
    }
    pub fn capacity(&self) -> usize { self.table.store.capacity() }
    pub fn hasher(&self) -> &S { &self.hasher }
    pub fn drain(&mut self) -> Drain<'_, K, V> {
        let mut emptied = self.table.store.duplicate();
        emptied.clear();
        Drain { inner: IntoIter::new(crate::mem::replace(&mut self.table, Table::new(emptied))), borrows: PhantomData }
    }
    pub fn extract_if<F: FnMut(&K, &mut V) -> bool>(&mut self, wanted: F) -> ExtractIf<'_, K, V, F> {
        ExtractIf { walk: self.table.store.walk(), table: &mut self.table, wanted }
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> HashMap<K, V, S> {
    pub(crate) fn locate<Q: ?Sized + Eq + Hash>(&self, key: &Q) -> Result<*mut u8, u32> where K: Borrow<Q> {
        let mut hasher = self.hasher.build_hasher();
        Q::hash(key, &mut hasher);
        let tag = tag_of(hasher.finish());
        let mut index = self.table.store.home(tag);
        while let Some(address) = self.table.store.candidate(tag, &mut index) {
            if *key == *<K as Borrow<Q>>::borrow(&entry_at::<K, V>(address).0) {
                return Ok(address);
            }
        }
        Err(tag)
    }
    pub fn reserve(&mut self, additional: usize) { self.table.store.reserve(additional) }
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        crate::vec::raw::check_reservation(self.len(), additional, Shape::of::<K, V>().size())?;
        Ok(self.reserve(additional))
    }
    pub fn shrink_to_fit(&mut self) { self.table.store.shrink_to(0) }
    pub fn shrink_to(&mut self, capacity: usize) { self.table.store.shrink_to(capacity) }
    pub fn get_disjoint_mut<Q: ?Sized + Eq + Hash, const N: usize>(&mut self, keys: [&Q; N]) -> [Option<&mut V>; N]
    where K: Borrow<Q> {
        let found = keys.map(|key| self.locate::<Q>(key).ok());
        for index in 0..N {
            if found[index].is_some() && found[..index].contains(&found[index]) {
                crate::intrinsics::panic("duplicate keys found")
            }
        }
        found.map(|address| Some(&mut entry_at::<K, V>(address?).1))
    }

    pub unsafe fn get_disjoint_unchecked_mut<Q: ?Sized + Eq + Hash, const N: usize>(&mut self, keys: [&Q; N])
        -> [Option<&mut V>; N]
    where K: Borrow<Q> {
        keys.map(|key| Some(&mut entry_at::<K, V>(self.locate::<Q>(key).ok()?).1))
    }
}

impl<K, V, S: Default> Default for HashMap<K, V, S> {
    fn default() -> Self { Self::with_hasher(S::default()) }
}

impl<K: Eq + Hash, V, S: BuildHasher + Default> FromIterator<(K, V)> for HashMap<K, V, S> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(iter: I) -> Self {
        let mut map = Self::with_hasher(S::default());
        <Self as Extend<(K, V)>>::extend(&mut map, iter);
        map
    }
}

impl<K: Eq + Hash, V: PartialEq, S: BuildHasher> PartialEq for HashMap<K, V, S> {
    fn eq(&self, other: &Self) -> bool {
        if self.len() != other.len() {
            return false;
        }
        for (key, value) in self.iter() {
            if !matches!(other.get::<K>(key), Some(found) if *value == *found) {
                return false;
            }
        }
        true
    }
}

impl<K: Eq + Hash, V: Eq, S: BuildHasher> Eq for HashMap<K, V, S> {}

pub struct Drain<'a, K: 'a, V: 'a> {
    inner: IntoIter<K, V>,
    borrows: PhantomData<&'a (K, V)>,
}

wrap_iterator!(exact ['a, K, V] Drain<'a, K, V>, (K, V), |entry| entry);

pub struct ExtractIf<'a, K, V, F> {
    table: &'a mut Table<Slots, K, V>,
    walk: Walk,
    wanted: F,
}

impl<K, V, F: FnMut(&K, &mut V) -> bool> Iterator for ExtractIf<'_, K, V, F> {
    type Item = (K, V);
    fn next(&mut self) -> Option<(K, V)> { self.table.extract(&mut self.walk, &mut self.wanted) }
}

impl<K, V, F: FnMut(&K, &mut V) -> bool> crate::iter::FusedIterator for ExtractIf<'_, K, V, F> {}

debug_opaque! {
    [K, V] Drain<'_, K, V>;
    [K, V, F] ExtractIf<'_, K, V, F>;
}
