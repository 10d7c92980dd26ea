//! What `HashMap` and `BTreeMap` have in common. Each has a field `table` and a method `locate`.

/// An iterator over a walk, which borrows its map as `$marker` does.
macro_rules! map_iterator {
    ($kind:ident $name:ident($marker:ty) -> $item:ty, |$key:pat_param, $value:pat_param| $result:expr; Debug: $($shown:ident)*) => {
        pub struct $name<'a, K: 'a, V: 'a> {
            inner: Walk,
            borrows: PhantomData<$marker>,
        }

        impl<'a, K, V> $name<'a, K, V> {
            fn new(inner: Walk) -> Self { $name { inner, borrows: PhantomData } }
        }

        default_to!([K, V] $name<'_, K, V> = Self::new(Walk::default()););

        wrap_iterator!($kind ['a, K, V] $name<'a, K, V>, $item, |address| {
            let ($key, $value) = &mut *(address as *mut (K, V));
            $result
        });

        impl<'a, K, V> Debug for $name<'a, K, V> where $($shown: Debug),* {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_list().entries(Self::new(self.inner.clone())).finish()
            }
        }
    };
    (shared $kind:ident $name:ident $($rest:tt)*) => {
        super::map::map_iterator!($kind $name $($rest)*);

        impl<K, V> Clone for $name<'_, K, V> {
            fn clone(&self) -> Self { Self::new(self.inner.clone()) }
        }
    };
}
pub(crate) use map_iterator;

/// `$kind` is that of `wrap_iterator`. The bounds are those of keys in general, and of keys in an entry.
macro_rules! map {
    ($map:ident<K, V $(, $hasher:ident)?>, $store:ident, $kind:ident, [$($bound:tt)*], [$($entry_bound:tt)*], $finish:ident) => {
        use super::map::map_iterator;
        use super::table::{Shape, Store, Table, drop_entries, entry_at, move_out};
        use crate::borrow::Borrow;
        use crate::fmt::{self, Debug, Formatter};
        use crate::impls::{debug_opaque, default_to, into_iterator, wrap_iterator};
        use crate::marker::PhantomData;

        map_iterator!(shared $kind Iter(&'a (K, V)) -> (&'a K, &'a V), |key, value| (&*key, &*value); Debug: K V);
        map_iterator!(shared $kind Keys(&'a (K, V)) -> &'a K, |key, _| &*key; Debug: K);
        map_iterator!(shared $kind Values(&'a (K, V)) -> &'a V, |_, value| &*value; Debug: V);
        map_iterator!($kind IterMut((&'a K, &'a mut V)) -> (&'a K, &'a mut V), |key, value| (&*key, value); Debug: K V);
        map_iterator!($kind ValuesMut((&'a K, &'a mut V)) -> &'a mut V, |_, value| value; Debug: V);

        pub struct IntoIter<K, V> {
            inner: Walk,
            _memory: $store,
            owns: PhantomData<(K, V)>,
        }

        impl<K, V> IntoIter<K, V> {
            fn new(table: Table<$store, K, V>) -> Self {
                IntoIter { inner: table.store.walk(), _memory: table.into_store(), owns: PhantomData }
            }
            pub(crate) fn rest(&self) -> Iter<'_, K, V> { Iter::new(self.inner.clone()) }
        }

        wrap_iterator!($kind [K, V] IntoIter<K, V>, (K, V), |address| move_out::<K, V>(address));

        impl<K, V> Drop for IntoIter<K, V> {
            fn drop(&mut self) { drop_entries::<$store, K, V>(&mut self.inner) }
        }

        impl<K: Debug, V: Debug> Debug for IntoIter<K, V> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&self.rest(), f) }
        }

        pub struct IntoKeys<K, V> {
            inner: IntoIter<K, V>,
        }

        pub struct IntoValues<K, V> {
            inner: IntoIter<K, V>,
        }

        impl<K: Debug, V> Debug for IntoKeys<K, V> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&Keys::<K, V>::new(self.inner.inner.clone()), f) }
        }

        impl<K, V: Debug> Debug for IntoValues<K, V> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Debug::fmt(&Values::<K, V>::new(self.inner.inner.clone()), f) }
        }

        default_to! {
            [K, V] IntoIter<K, V> = IntoIter::new(Table::new($store::new(Shape::of::<K, V>())));
            [K, V] IntoKeys<K, V> = IntoKeys { inner: IntoIter::default() };
            [K, V] IntoValues<K, V> = IntoValues { inner: IntoIter::default() };
        }

        wrap_iterator!($kind [K, V] IntoKeys<K, V>, K, |(key, _)| key);
        wrap_iterator!($kind [K, V] IntoValues<K, V>, V, |(_, value)| value);

        into_iterator! {
            [K, V $(, $hasher)?] $map<K, V $(, $hasher)?> => IntoIter<K, V>, (K, V), |self| IntoIter::new(self.table);
            ['a, K, V $(, $hasher)?] &'a $map<K, V $(, $hasher)?> => Iter<'a, K, V>, (&'a K, &'a V), |self| self.iter();
            ['a, K, V $(, $hasher)?] &'a mut $map<K, V $(, $hasher)?> => IterMut<'a, K, V>, (&'a K, &'a mut V),
                |self| self.iter_mut();
        }

        impl<K, V $(, $hasher)?> $map<K, V $(, $hasher)?> {
            pub fn len(&self) -> usize { self.table.store.len as usize }
            pub fn is_empty(&self) -> bool { self.table.store.len == 0 }
            pub fn clear(&mut self) { self.table.clear() }
            pub fn iter(&self) -> Iter<'_, K, V> { Iter::new(self.table.store.walk()) }
            pub fn iter_mut(&mut self) -> IterMut<'_, K, V> { IterMut::new(self.table.store.walk()) }
            pub fn keys(&self) -> Keys<'_, K, V> { Keys::new(self.table.store.walk()) }
            pub fn values(&self) -> Values<'_, K, V> { Values::new(self.table.store.walk()) }
            pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> { ValuesMut::new(self.table.store.walk()) }
            pub fn into_keys(self) -> IntoKeys<K, V> { IntoKeys { inner: IntoIter::new(self.table) } }
            pub fn into_values(self) -> IntoValues<K, V> { IntoValues { inner: IntoIter::new(self.table) } }
            pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut keep: F) where K: $($entry_bound)* {
                let mut walk = self.table.store.walk();
                while let Some(_) = self.table.extract(&mut walk, |key, value| !keep(key, value)) {}
            }
        }

        impl<K: $($bound)*, V $(, $hasher: BuildHasher)?> $map<K, V $(, $hasher)?> {
            pub fn get<Q: ?Sized + $($bound)*>(&self, key: &Q) -> Option<&V> where K: Borrow<Q> {
                match self.locate::<Q>(key) { Ok(address) => Some(&entry_at::<K, V>(address).1), Err(_) => None }
            }
            pub fn get_mut<Q: ?Sized + $($bound)*>(&mut self, key: &Q) -> Option<&mut V> where K: Borrow<Q> {
                match self.locate::<Q>(key) { Ok(address) => Some(&mut entry_at::<K, V>(address).1), Err(_) => None }
            }
            pub fn get_key_value<Q: ?Sized + $($bound)*>(&self, key: &Q) -> Option<(&K, &V)> where K: Borrow<Q> {
                let (key, value) = entry_at::<K, V>(self.locate::<Q>(key).ok()?);
                Some((&*key, &*value))
            }
            pub fn contains_key<Q: ?Sized + $($bound)*>(&self, key: &Q) -> bool where K: Borrow<Q> {
                matches!(self.locate::<Q>(key), Ok(_))
            }
            pub fn remove<Q: ?Sized + $($bound)*>(&mut self, key: &Q) -> Option<V> where K: Borrow<Q> {
                match self.remove_entry::<Q>(key) { Some((_, value)) => Some(value), None => None }
            }
            pub fn remove_entry<Q: ?Sized + $($bound)*>(&mut self, key: &Q) -> Option<(K, V)> where K: Borrow<Q> {
                match self.locate::<Q>(key) { Ok(address) => Some(self.table.remove(address)), Err(_) => None }
            }
            pub fn insert(&mut self, key: K, value: V) -> Option<V> {
                match self.locate::<K>(&key) {
                    Ok(address) => return Some(crate::mem::replace(&mut entry_at::<K, V>(address).1, value)),
                    Err(vacancy) => self.table.insert(vacancy, key, value),
                };
                None
            }
            pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
                match self.locate::<K>(&key) {
                    Ok(address) => Entry::Occupied(OccupiedEntry { table: &mut self.table, address }),
                    Err(vacancy) => Entry::Vacant(VacantEntry { table: &mut self.table, vacancy, key }),
                }
            }
        }

        impl<K, Q, V $(, $hasher: BuildHasher)?> crate::ops::Index<&Q> for $map<K, V $(, $hasher)?>
        where K: Borrow<Q> + $($bound)*, Q: ?Sized + $($bound)* {
            type Output = V;
            fn index(&self, key: &Q) -> &V {
                match self.get::<Q>(key) { Some(value) => value, None => crate::intrinsics::panic_with_string("no entry found for key") }
            }
        }

        impl<K: $($bound)*, V $(, $hasher: BuildHasher)?> Extend<(K, V)> for $map<K, V $(, $hasher)?> {
            fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, iter: I) {
                for (key, value) in iter {
                    self.insert(key, value);
                }
            }
        }

        impl<'a, K: Copy + $($bound)*, V: Copy $(, $hasher: BuildHasher)?> Extend<(&'a K, &'a V)> for $map<K, V $(, $hasher)?> {
            fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, iter: I) {
                for (key, value) in iter {
                    self.insert(*key, *value);
                }
            }
        }

        impl<K: $($bound)*, V, const N: usize> From<[(K, V); N]> for $map<K, V> {
            fn from(entries: [(K, V); N]) -> Self { Self::from_iter(entries) }
        }

        impl<K: Debug, V: Debug $(, $hasher)?> Debug for $map<K, V $(, $hasher)?> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let mut shown = f.debug_map();
                for (key, value) in self.iter() {
                    shown.entry(key, value);
                }
                shown.finish()
            }
        }

        super::map::entries!($store, [$($entry_bound)*], $finish);
    };
}
pub(crate) use map;

macro_rules! entries {
    ($store:ident, [$($bound:tt)*], $finish:ident) => {
        pub enum Entry<'a, K: 'a, V: 'a> {
            Occupied(OccupiedEntry<'a, K, V>),
            Vacant(VacantEntry<'a, K, V>),
        }

        pub struct OccupiedEntry<'a, K: 'a, V: 'a> {
            table: &'a mut Table<$store, K, V>,
            address: *mut u8,
        }

        pub struct VacantEntry<'a, K: 'a, V: 'a> {
            table: &'a mut Table<$store, K, V>,
            vacancy: <$store as Store>::Vacancy,
            key: K,
        }

        impl<'a, K: $($bound)*, V> Entry<'a, K, V> {
            pub fn or_insert(self, default: V) -> &'a mut V {
                match self { Entry::Occupied(entry) => entry.into_mut(), Entry::Vacant(entry) => entry.insert(default) }
            }
            pub fn or_insert_with<F: FnOnce() -> V>(self, default: F) -> &'a mut V {
                match self { Entry::Occupied(entry) => entry.into_mut(), Entry::Vacant(entry) => entry.insert(default()) }
            }
            pub fn or_insert_with_key<F: FnOnce(&K) -> V>(self, default: F) -> &'a mut V {
                match self {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        let value = default(&entry.key);
                        entry.insert(value)
                    }
                }
            }
            pub fn or_default(self) -> &'a mut V where V: Default { self.or_insert_with(V::default) }
            pub fn key(&self) -> &K {
                match self { Entry::Occupied(entry) => entry.key(), Entry::Vacant(entry) => &entry.key }
            }
            pub fn and_modify<F: FnOnce(&mut V)>(mut self, f: F) -> Self {
                if let Entry::Occupied(entry) = &mut self {
                    f(entry.get_mut());
                }
                self
            }
            pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V> {
                match self {
                    Entry::Occupied(mut entry) => {
                        entry.insert(value);
                        entry
                    }
                    Entry::Vacant(entry) => entry.insert_entry(value),
                }
            }
        }

        impl<'a, K: $($bound)*, V> OccupiedEntry<'a, K, V> {
            pub fn key(&self) -> &K { &entry_at::<K, V>(self.address).0 }
            pub fn get(&self) -> &V { &entry_at::<K, V>(self.address).1 }
            pub fn get_mut(&mut self) -> &mut V { &mut entry_at::<K, V>(self.address).1 }
            pub fn into_mut(self) -> &'a mut V { &mut entry_at::<K, V>(self.address).1 }
            pub fn insert(&mut self, value: V) -> V { crate::mem::replace(self.get_mut(), value) }
            pub fn remove(self) -> V { self.remove_entry().1 }
            pub fn remove_entry(self) -> (K, V) { self.table.remove(self.address) }
        }

        impl<'a, K: $($bound)*, V> VacantEntry<'a, K, V> {
            pub fn key(&self) -> &K { &self.key }
            pub fn into_key(self) -> K { self.key }
            pub fn insert(self, value: V) -> &'a mut V {
                &mut entry_at::<K, V>(self.table.insert(self.vacancy, self.key, value)).1
            }
            pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V> {
                OccupiedEntry { address: self.table.insert(self.vacancy, self.key, value), table: self.table }
            }
        }

        impl<K: Debug + $($bound)*, V: Debug> Debug for Entry<'_, K, V> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let entry: &dyn Debug = match self { Entry::Occupied(entry) => entry, Entry::Vacant(entry) => entry };
                f.debug_tuple("Entry").field(entry).finish()
            }
        }

        impl<K: Debug + $($bound)*, V: Debug> Debug for OccupiedEntry<'_, K, V> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.debug_struct("OccupiedEntry").field("key", self.key()).field("value", self.get()).$finish()
            }
        }

        impl<K: Debug + $($bound)*, V> Debug for VacantEntry<'_, K, V> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("VacantEntry").field(&self.key).finish() }
        }
    };
}
pub(crate) use entries;
