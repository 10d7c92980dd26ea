//! Comparing, hashing and showing slices, and everything that compares as its slice does.

use super::part;
use crate::borrow::Cow;
use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Formatter};
use crate::hash::{Hash, Hasher};
use crate::intrinsics::{is_primitive, transmute, wrapping_add};

impl<T: PartialEq<U>, U> PartialEq<[U]> for [T] {
    fn eq(&self, other: &[U]) -> bool {
        if self.len() != other.len() {
            return false;
        }
        // Only `std` can compare two such types, and it compares their bytes.
        if is_primitive::<T>() && is_primitive::<U>() && size_of::<T>() == 1 {
            return crate::rt::str_eq(transmute(self), transmute(other));
        }
        let mut index = 0usize;
        while index < self.len() {
            if self[index] != other[index] {
                return false;
            }
            index = wrapping_add(index, 1);
        }
        true
    }
}

impl<T: Eq> Eq for [T] {}

impl<T: PartialOrd> PartialOrd for [T] {
    fn partial_cmp(&self, other: &[T]) -> Option<Ordering> {
        let mut index = 0usize;
        while index < self.len() && index < other.len() {
            match T::partial_cmp(&self[index], &other[index]) {
                Some(Ordering::Equal) => index = wrapping_add(index, 1),
                unequal => return unequal,
            }
        }
        Some(usize::cmp(&self.len(), &other.len()))
    }
}

impl<T: Ord> Ord for [T] {
    fn cmp(&self, other: &[T]) -> Ordering {
        let mut index = 0usize;
        while index < self.len() && index < other.len() {
            match T::cmp(&self[index], &other[index]) {
                Ordering::Equal => index = wrapping_add(index, 1),
                unequal => return unequal,
            }
        }
        usize::cmp(&self.len(), &other.len())
    }
}

impl<T: Hash> Hash for [T] {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        T::hash_slice(self, state)
    }
}

impl<T: Debug> Debug for [T] {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut list = f.debug_list();
        for value in self {
            list.entry(value);
        }
        list.finish()
    }
}

macro_rules! equal_as_slices {
    ($([$($generics:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<T: PartialEq<U>, U, $($generics)*> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { <[T] as PartialEq<[U]>>::eq(self, other) }
        }
    )*};
}

equal_as_slices! {
    [] Vec<T>, Vec<U>;
    [] Vec<T>, [U];
    [] [T], Vec<U>;
    [const N: usize] [T; N], [U; N];
    [const N: usize] [T; N], [U];
    [const N: usize] [T], [U; N];
    [const N: usize] Vec<T>, [U; N];
    [] Vec<T>, &[U];
    [] Vec<T>, &mut [U];
    [] &[T], Vec<U>;
    [] &mut [T], Vec<U>;
    [const N: usize] [T; N], &[U];
    [const N: usize] [T; N], &mut [U];
    [const N: usize] &[T], [U; N];
    [const N: usize] &mut [T], [U; N];
}

impl<T: PartialEq<U>, U, const N: usize> PartialEq<&[U; N]> for Vec<T> {
    fn eq(&self, other: &&[U; N]) -> bool { *self == **other }
}

macro_rules! cow_equal_as_slice {
    ($($right:ty),*) => {$(
        impl<T: PartialEq<U> + Clone, U> PartialEq<$right> for Cow<'_, [T]> {
            fn eq(&self, other: &$right) -> bool { <[T] as PartialEq<[U]>>::eq(self, other) }
        }
    )*};
}

cow_equal_as_slice!(Vec<U>, &[U], &mut [U]);

macro_rules! behave_as_slice {
    ($([$($generics:tt)*] $owner:ty;)*) => {$(
        impl<T: Eq, $($generics)*> Eq for $owner {}
        impl<T: PartialOrd, $($generics)*> PartialOrd for $owner {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> { <[T] as PartialOrd>::partial_cmp(self, other) }
        }
        impl<T: Ord, $($generics)*> Ord for $owner {
            fn cmp(&self, other: &Self) -> Ordering { <[T] as Ord>::cmp(self, other) }
        }
        impl<T: Hash, $($generics)*> Hash for $owner {
            fn hash<H: Hasher>(&self, state: &mut H) { <[T] as Hash>::hash(self, state) }
        }
        impl<T: Debug, $($generics)*> Debug for $owner {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { <[T] as Debug>::fmt(self, f) }
        }
        impl<T, $($generics)*> AsRef<[T]> for $owner {
            fn as_ref(&self) -> &[T] { self }
        }
        impl<T, $($generics)*> AsMut<[T]> for $owner {
            fn as_mut(&mut self) -> &mut [T] { self }
        }
        impl<T, $($generics)*> crate::borrow::Borrow<[T]> for $owner {
            fn borrow(&self) -> &[T] { self }
        }
        impl<T, $($generics)*> crate::borrow::BorrowMut<[T]> for $owner {
            fn borrow_mut(&mut self) -> &mut [T] { self }
        }
    )*};
}

behave_as_slice! {
    [] Vec<T>;
    [const N: usize] [T; N];
}

/// What `strip_prefix` and `strip_suffix` accept.
pub trait SlicePattern {
    type Item;
    fn items(&self) -> &[Self::Item];
}

impl<T> SlicePattern for [T] {
    type Item = T;
    fn items(&self) -> &[T] { self }
}

impl<T, const N: usize> SlicePattern for [T; N] {
    type Item = T;
    fn items(&self) -> &[T] { self }
}

impl<T> [T] {
    pub fn contains(&self, wanted: &T) -> bool where T: PartialEq {
        for value in self {
            if *value == *wanted {
                return true;
            }
        }
        false
    }
    pub fn starts_with(&self, prefix: &[T]) -> bool where T: PartialEq {
        prefix.len() <= self.len() && *prefix == *part(self, 0, prefix.len())
    }
    pub fn ends_with(&self, suffix: &[T]) -> bool where T: PartialEq {
        suffix.len() <= self.len() && *suffix == *part(self, self.len() - suffix.len(), self.len())
    }
    pub fn strip_prefix<P: SlicePattern<Item = T> + ?Sized>(&self, prefix: &P) -> Option<&[T]> where T: PartialEq {
        let prefix = prefix.items();
        if self.starts_with(prefix) { Some(part(self, prefix.len(), self.len())) } else { None }
    }
    pub fn strip_suffix<P: SlicePattern<Item = T> + ?Sized>(&self, suffix: &P) -> Option<&[T]> where T: PartialEq {
        let suffix = suffix.items();
        if self.ends_with(suffix) { Some(part(self, 0, self.len() - suffix.len())) } else { None }
    }
}
