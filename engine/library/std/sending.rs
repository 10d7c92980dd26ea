//! The types that only read their items, and so may go to another thread if the items may be shared.

use crate::collections::{binary_heap, btree_map, btree_set, hash_map, hash_set, linked_list, vec_deque};
use crate::{iter, mem, option, slice};

macro_rules! sharing {
    ($($module:ident::$name:ident<$($item:ident),*>)*) => {$(
        impl<$($item: Sync),*> Send for $module::$name<'_, $($item),*> {}
    )*};
}

sharing! {
    slice::Iter<T> slice::Windows<T> slice::Chunks<T> slice::ChunksExact<T> slice::RChunks<T> slice::RChunksExact<T>
    option::Iter<T> binary_heap::Iter<T> linked_list::Iter<T> vec_deque::Iter<T> hash_set::Iter<T>
    btree_set::Iter<T> btree_set::Range<T> btree_set::Union<T> btree_set::SymmetricDifference<T>
    btree_map::Iter<K, V> btree_map::Keys<K, V> btree_map::Values<K, V> btree_map::Range<K, V>
    hash_map::Iter<K, V> hash_map::Keys<K, V> hash_map::Values<K, V>
}

impl<T: Sync, P: Send> Send for slice::ChunkBy<'_, T, P> {}

// These hold no item at all.
impl<T> Send for iter::Empty<T> {}
impl<T> Sync for iter::Empty<T> {}
impl<T> Send for mem::Discriminant<T> {}
impl<T> Sync for mem::Discriminant<T> {}
