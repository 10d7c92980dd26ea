//! Maps, sets, queues and lists.

pub mod binary_heap;
pub mod btree_map;
pub mod btree_set;
pub mod hash_map;
pub mod hash_set;
pub mod linked_list;
pub mod vec_deque;

mod map;
mod set;
mod slots;
mod table;
mod tree;

pub use self::binary_heap::BinaryHeap;
pub use self::btree_map::BTreeMap;
pub use self::btree_set::BTreeSet;
pub use self::hash_map::HashMap;
pub use self::hash_set::HashSet;
pub use self::linked_list::LinkedList;
pub use self::vec_deque::VecDeque;
pub use crate::ops::Bound;

use crate::fmt::{self, Display, Formatter};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TryReserveError {
    kind: Refusal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Refusal {
    CapacityOverflow,
    AllocError,
}

impl TryReserveError {
    pub(crate) const OVERFLOW: Self = TryReserveError { kind: Refusal::CapacityOverflow };
    pub(crate) const ALLOCATION: Self = TryReserveError { kind: Refusal::AllocError };
}

impl Display for TryReserveError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("memory allocation failed because ")?;
        f.write_str(match self.kind {
            Refusal::CapacityOverflow => "the computed capacity exceeded the collection's maximum",
            Refusal::AllocError => "the memory allocator returned an error",
        })
    }
}

impl crate::error::Error for TryReserveError {}

/// Compares and hashes a collection by its items, in the order of `iter`.
macro_rules! behave_as_sequence {
    ($name:ident<$($parameter:ident),*>) => {
        impl<$($parameter: PartialEq),*> PartialEq for $name<$($parameter),*> {
            fn eq(&self, other: &Self) -> bool { self.len() == other.len() && Iterator::eq(self.iter(), other.iter()) }
        }
        impl<$($parameter: Eq),*> Eq for $name<$($parameter),*> {}
        impl<$($parameter: PartialOrd),*> PartialOrd for $name<$($parameter),*> {
            fn partial_cmp(&self, other: &Self) -> Option<crate::cmp::Ordering> {
                Iterator::partial_cmp(self.iter(), other.iter())
            }
        }
        impl<$($parameter: Ord),*> Ord for $name<$($parameter),*> {
            fn cmp(&self, other: &Self) -> crate::cmp::Ordering { Iterator::cmp(self.iter(), other.iter()) }
        }
        impl<$($parameter: crate::hash::Hash),*> crate::hash::Hash for $name<$($parameter),*> {
            fn hash<H: crate::hash::Hasher>(&self, state: &mut H) {
                H::write_usize(state, self.len());
                for item in self.iter() {
                    crate::hash::Hash::hash(&item, state);
                }
            }
        }
        impl<$($parameter),*> Default for $name<$($parameter),*> {
            fn default() -> Self { $name::new() }
        }
    };
}
use behave_as_sequence;

/// The impls of a list that grows with `push_back`.
macro_rules! behave_as_list {
    ($name:ident) => {
        super::behave_as_sequence!($name<T>);

        impl<T> Extend<T> for $name<T> {
            fn extend<I: IntoIterator<Item = T>>(&mut self, iter: I) {
                for value in iter {
                    self.push_back(value);
                }
            }
        }
        impl<'a, T: Copy + 'a> Extend<&'a T> for $name<T> {
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, iter: I) {
                <Self as Extend<T>>::extend(self, iter.into_iter().copied())
            }
        }
        impl<T, const N: usize> From<[T; N]> for $name<T> {
            fn from(values: [T; N]) -> Self { Self::from_iter(values) }
        }
        impl<T: Clone> Clone for $name<T> {
            fn clone(&self) -> Self { Self::from_iter(self.iter().cloned()) }
        }
        impl<T: crate::fmt::Debug> crate::fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
                f.debug_list().entries(self.iter()).finish()
            }
        }

        #[derive(Clone, Debug)]
        pub struct IntoIter<T>($name<T>);

        impl<T> Iterator for IntoIter<T> {
            type Item = T;
            fn next(&mut self) -> Option<T> { self.0.pop_front() }
            fn size_hint(&self) -> (usize, Option<usize>) { (self.0.len, Some(self.0.len)) }
        }
        impl<T> DoubleEndedIterator for IntoIter<T> {
            fn next_back(&mut self) -> Option<T> { self.0.pop_back() }
        }
        impl<T> ExactSizeIterator for IntoIter<T> {}
        impl<T> crate::iter::FusedIterator for IntoIter<T> {}

        pub struct IterMut<'a, T: 'a> {
            inner: Iter<'a, T>,
            unique: crate::marker::PhantomData<&'a mut T>,
        }

        crate::impls::wrap_iterator!(both ['a, T] IterMut<'a, T>, &'a mut T, |value| crate::slice::unshare(value));

        impl<T: crate::fmt::Debug> crate::fmt::Debug for IterMut<'_, T> {
            fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { crate::fmt::Debug::fmt(&self.inner, f) }
        }

        crate::impls::default_to! {
            [T] IntoIter<T> = IntoIter($name::new());
            [T] Iter<'_, T> = Box::leak(Box::new($name::new())).iter();
            [T] IterMut<'_, T> = IterMut { inner: Iter::default(), unique: crate::marker::PhantomData };
        }

        crate::impls::into_iterator! {
            [T] $name<T> => IntoIter<T>, T, |self| IntoIter(self);
            ['a, T] &'a $name<T> => Iter<'a, T>, &'a T, |self| self.iter();
            ['a, T] &'a mut $name<T> => IterMut<'a, T>, &'a mut T, |self| self.iter_mut();
        }

        impl<T> $name<T> {
            pub fn len(&self) -> usize { self.len }
            pub fn is_empty(&self) -> bool { self.len == 0 }
            pub fn iter_mut(&mut self) -> IterMut<'_, T> {
                IterMut { inner: self.iter(), unique: crate::marker::PhantomData }
            }
            pub fn contains(&self, wanted: &T) -> bool where T: PartialEq { self.iter().any(|value| *value == *wanted) }
            pub fn front(&self) -> Option<&T> { self.iter().next() }
            pub fn back(&self) -> Option<&T> { self.iter().next_back() }
            pub fn front_mut(&mut self) -> Option<&mut T> { self.iter_mut().next() }
            pub fn back_mut(&mut self) -> Option<&mut T> { self.iter_mut().next_back() }
            pub fn push_front(&mut self, value: T) { self.push_front_mut(value); }
            pub fn push_back(&mut self, value: T) { self.push_back_mut(value); }
        }
    };
}
use behave_as_list;
