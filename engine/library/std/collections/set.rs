//! What `HashSet` and `BTreeSet` have in common. Each has a field `map` whose values are `()`.

/// `Clone` and `Debug` for an iterator over one or two sets.
macro_rules! set_view {
    ($name:ident<T $(, $hasher:ident)?> { $($field:ident),* }, [$($bound:tt)*]) => {
        impl<T $(, $hasher)?> Clone for $name<'_, T $(, $hasher)?> {
            fn clone(&self) -> Self { $name { $($field: Clone::clone(&self.$field)),* } }
        }

        impl<T: Debug + $($bound)* $(, $hasher: BuildHasher)?> Debug for $name<'_, T $(, $hasher)?> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_list().entries(self.clone()).finish() }
        }
    };
}
pub(crate) use set_view;

/// The members of one set that another has (`true`) or lacks (`false`).
macro_rules! set_filter {
    ($name:ident, $shared:literal, $set:ident<T $(, $hasher:ident)?>, [$($bound:tt)*]) => {
        pub struct $name<'a, T: 'a $(, $hasher: 'a)?> {
            iter: Iter<'a, T>,
            other: &'a $set<T $(, $hasher)?>,
        }

        set_view!($name<T $(, $hasher)?> { iter, other }, [$($bound)*]);

        impl<T: $($bound)* $(, $hasher: BuildHasher)?> FusedIterator for $name<'_, T $(, $hasher)?> {}

        impl<'a, T: $($bound)* $(, $hasher: BuildHasher)?> Iterator for $name<'a, T $(, $hasher)?> {
            type Item = &'a T;
            fn next(&mut self) -> Option<&'a T> {
                while let Some(value) = self.iter.next() {
                    if self.other.contains::<T>(value) == $shared {
                        return Some(value);
                    }
                }
                None
            }
            fn size_hint(&self) -> (usize, Option<usize>) { (0, self.iter.size_hint().1) }
        }
    };
}
pub(crate) use set_filter;

macro_rules! set_operator {
    ($trait:ident $method:ident $view:ident, $set:ident<T $(, $hasher:ident)?>, [$($bound:tt)*]) => {
        impl<T: Clone + $($bound)* $(, $hasher: BuildHasher + Default)?> crate::ops::$trait<&$set<T $(, $hasher)?>>
            for &$set<T $(, $hasher)?>
        {
            type Output = $set<T $(, $hasher)?>;
            fn $method(self, other: &$set<T $(, $hasher)?>) -> Self::Output { self.$view(other).cloned().collect() }
        }
    };
}
pub(crate) use set_operator;

/// The arguments are those of `map`, with the module of the map in place of its store.
macro_rules! set {
    ($set:ident<T $(, $hasher:ident)?>, $maps:ident, $kind:ident, [$($bound:tt)*], [$($retain_bound:tt)*]) => {
        use super::set::{set_filter, set_operator, set_view};
        use super::table::entry_at;
        use crate::borrow::Borrow;
        use crate::fmt::{self, Debug, Formatter};
        use crate::impls::{debug_opaque, default_to, into_iterator, wrap_iterator};
        use crate::iter::FusedIterator;

        pub struct Iter<'a, T: 'a> {
            inner: $maps::Keys<'a, T, ()>,
        }

        pub struct IntoIter<T> {
            inner: $maps::IntoIter<T, ()>,
        }

        wrap_iterator!($kind ['a, T] Iter<'a, T>, &'a T, |value| value);
        wrap_iterator!($kind [T] IntoIter<T>, T, |(value, ())| value);

        impl<T> Clone for Iter<'_, T> {
            fn clone(&self) -> Self { Iter { inner: self.inner.clone() } }
        }

        default_to! {
            [T] Iter<'_, T> = Iter { inner: Default::default() };
            [T] IntoIter<T> = IntoIter { inner: Default::default() };
        }

        into_iterator! {
            [T $(, $hasher)?] $set<T $(, $hasher)?> => IntoIter<T>, T, |self| IntoIter { inner: self.map.into_iter() };
            ['a, T $(, $hasher)?] &'a $set<T $(, $hasher)?> => Iter<'a, T>, &'a T, |self| self.iter();
        }

        set_filter!(Intersection, true, $set<T $(, $hasher)?>, [$($bound)*]);
        set_filter!(Difference, false, $set<T $(, $hasher)?>, [$($bound)*]);
        set_operator!(BitAnd bitand intersection, $set<T $(, $hasher)?>, [$($bound)*]);
        set_operator!(BitOr bitor union, $set<T $(, $hasher)?>, [$($bound)*]);
        set_operator!(BitXor bitxor symmetric_difference, $set<T $(, $hasher)?>, [$($bound)*]);
        set_operator!(Sub sub difference, $set<T $(, $hasher)?>, [$($bound)*]);

        impl<T $(, $hasher)?> $set<T $(, $hasher)?> {
            pub fn len(&self) -> usize { self.map.len() }
            pub fn is_empty(&self) -> bool { self.map.is_empty() }
            pub fn clear(&mut self) { self.map.clear() }
            pub fn iter(&self) -> Iter<'_, T> { Iter { inner: self.map.keys() } }
            pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut keep: F) where T: $($retain_bound)* {
                self.map.retain(|value, _| keep(value))
            }
        }

        impl<T: $($bound)* $(, $hasher: BuildHasher)?> $set<T $(, $hasher)?> {
            pub fn insert(&mut self, value: T) -> bool { matches!(self.map.insert(value, ()), None) }
            pub fn contains<Q: ?Sized + $($bound)*>(&self, value: &Q) -> bool where T: Borrow<Q> {
                matches!(self.map.locate::<Q>(value), Ok(_))
            }
            pub fn get<Q: ?Sized + $($bound)*>(&self, value: &Q) -> Option<&T> where T: Borrow<Q> {
                Some(self.map.get_key_value::<Q>(value)?.0)
            }
            pub fn remove<Q: ?Sized + $($bound)*>(&mut self, value: &Q) -> bool where T: Borrow<Q> {
                matches!(self.map.remove_entry::<Q>(value), Some(_))
            }
            pub fn take<Q: ?Sized + $($bound)*>(&mut self, value: &Q) -> Option<T> where T: Borrow<Q> {
                Some(self.map.remove_entry::<Q>(value)?.0)
            }
            pub fn replace(&mut self, value: T) -> Option<T> {
                match self.map.locate::<T>(&value) {
                    Ok(address) => return Some(crate::mem::replace(&mut entry_at::<T, ()>(address).0, value)),
                    Err(vacancy) => self.map.table.insert(vacancy, value, ()),
                };
                None
            }
            pub fn difference<'a>(&'a self, other: &'a Self) -> Difference<'a, T $(, $hasher)?> {
                Difference { iter: self.iter(), other }
            }
            pub fn is_disjoint(&self, other: &Self) -> bool { self.intersection(other).next().is_none() }
            pub fn is_subset(&self, other: &Self) -> bool {
                self.len() <= other.len() && self.difference(other).next().is_none()
            }
            pub fn is_superset(&self, other: &Self) -> bool { other.is_subset(self) }
        }

        impl<T: $($bound)* $(, $hasher: BuildHasher)?> Extend<T> for $set<T $(, $hasher)?> {
            fn extend<I: IntoIterator<Item = T>>(&mut self, iter: I) {
                for value in iter {
                    self.map.insert(value, ());
                }
            }
        }

        impl<'a, T: 'a + Copy + $($bound)* $(, $hasher: BuildHasher)?> Extend<&'a T> for $set<T $(, $hasher)?> {
            fn extend<I: IntoIterator<Item = &'a T>>(&mut self, iter: I) {
                <Self as Extend<T>>::extend(self, iter.into_iter().copied())
            }
        }

        impl<T: $($bound)*, const N: usize> From<[T; N]> for $set<T> {
            fn from(values: [T; N]) -> Self { Self::from_iter(values) }
        }

        impl<T: Debug $(, $hasher)?> Debug for $set<T $(, $hasher)?> {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_set().entries(self.iter()).finish() }
        }
    };
}
pub(crate) use set;
