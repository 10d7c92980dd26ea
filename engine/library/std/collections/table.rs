//! The entries of a map. A `Store` decides where they are kept. It sees them only as bytes, so that probing and
//! balancing are compiled once, however many kinds of map a snippet has.

use crate::intrinsics::{align_of, drop_in_place, forget, needs_drop, read, size_of, write};
use crate::marker::PhantomData;

/// Owns the memory of entries, but not their values.
pub(crate) trait Store {
    /// Yields each entry's address. The entry that was yielded last may be removed during the walk.
    type Walk: Iterator<Item = *mut u8> + Clone;
    /// Where a key that was not found belongs.
    type Vacancy;
    /// Whether the other entries are dropped after one's destructor has panicked. Rust's hash map leaks them.
    const DROPS_AFTER_PANIC: bool = false;

    fn walk(&self) -> Self::Walk;
    /// The address for a new entry.
    fn claim(&mut self, vacancy: Self::Vacancy) -> *mut u8;
    fn remove(&mut self, entry: *mut u8);
    fn clear(&mut self);
    /// A store with room for a copy of each entry, in the same position. The caller must write the entries.
    fn duplicate(&self) -> Self;
}

pub(crate) struct Table<S: Store, K, V> {
    pub(crate) store: S,
    owns: PhantomData<(K, V)>,
}

pub(crate) fn entry_at<'a, K, V>(address: *mut u8) -> &'a mut (K, V) {
    &mut *(address as *mut (K, V))
}

pub(crate) fn move_out<K, V>(address: *mut u8) -> (K, V) {
    read(address as *const (K, V))
}

pub(crate) fn drop_entries<S: Store, K, V>(walk: &mut S::Walk) {
    if needs_drop::<(K, V)>() {
        while let Some(address) = <S::Walk as Iterator>::next(walk) {
            guarded!(drop_in_place(address as *mut (K, V)), on_panic: if S::DROPS_AFTER_PANIC {
                drop_until::<S, K, V>(walk, 0 as *mut u8)
            });
        }
    }
}

/// Drops the entries that a walk yields before `end`, or all of them.
fn drop_until<S: Store, K, V>(walk: &mut S::Walk, end: *mut u8) {
    while let Some(address) = <S::Walk as Iterator>::next(walk) && address != end {
        drop_in_place(address as *mut (K, V));
    }
}

/// The size and alignment of an entry. No two entries may share an address, so the size is never zero.
/// The numbers are narrow so that a map is as large as in Rust.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    size: u32,
    align: u32,
}

impl Shape {
    pub(crate) const fn of<K, V>() -> Shape {
        let (size, align) = (size_of::<(K, V)>() as u32, align_of::<(K, V)>() as u32);
        Shape { size: if size == 0 { align } else { size }, align }
    }
    pub(crate) fn size(self) -> usize { self.size as usize }
    pub(crate) fn align(self) -> usize { self.align as usize }
}

impl<S: Store, K, V> Table<S, K, V> {
    pub(crate) const fn new(store: S) -> Self {
        Table { store, owns: PhantomData }
    }
    pub(crate) fn insert(&mut self, vacancy: S::Vacancy, key: K, value: V) -> *mut u8 {
        let address = self.store.claim(vacancy);
        write(address as *mut (K, V), (key, value));
        address
    }
    pub(crate) fn remove(&mut self, address: *mut u8) -> (K, V) {
        let entry = move_out::<K, V>(address);
        self.store.remove(address);
        entry
    }
    pub(crate) fn clear(&mut self) {
        guarded!(drop_entries::<S, K, V>(&mut self.store.walk()), on_panic: self.store.clear());
        self.store.clear();
    }
    /// Removes the next entry of a walk that `wanted` accepts.
    pub(crate) fn extract(&mut self, walk: &mut S::Walk, mut wanted: impl FnMut(&K, &mut V) -> bool) -> Option<(K, V)> {
        while let Some(address) = walk.next() {
            let (key, value) = entry_at::<K, V>(address);
            if wanted(key, value) {
                return Some(self.remove(address));
            }
        }
        None
    }
    /// Leaves the entries for the caller to drop.
    pub(crate) fn into_store(self) -> S {
        let store = read(&self.store);
        forget(self);
        store
    }
}

impl<S: Store, K: Clone, V: Clone> Clone for Table<S, K, V> {
    fn clone(&self) -> Self {
        let store = self.store.duplicate();
        for (source, target) in self.store.walk().zip(store.walk()) {
            let (key, value) = entry_at::<K, V>(source);
            let entry = guarded!((K::clone(key), V::clone(value)), on_panic: drop_until::<S, K, V>(&mut store.walk(), target));
            write(target as *mut (K, V), entry);
        }
        Table::new(store)
    }
}

impl<S: Store, K, V> Drop for Table<S, K, V> {
    fn drop(&mut self) {
        drop_entries::<S, K, V>(&mut self.store.walk())
    }
}
