//! The common traits for tuples of up to twelve fields. The compiler gives `Copy` and `Clone` to those of any length.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug};
use crate::hash::{Hash, Hasher};

macro_rules! tuples {
    ($(($($index:tt $field:ident)*))*) => {$(
        impl<$($field: Eq),*> Eq for ($($field,)*) {}

        impl<$($field: Default),*> Default for ($($field,)*) {
            fn default() -> Self { ($($field::default(),)*) }
        }

        impl<$($field: PartialEq),*> PartialEq for ($($field,)*) {
            fn eq(&self, other: &Self) -> bool { $(self.$index == other.$index)&&* }
        }

        impl<$($field: PartialOrd),*> PartialOrd for ($($field,)*) {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                let mut order = Some(Ordering::Equal);
                $(if let Some(Ordering::Equal) = order { order = $field::partial_cmp(&self.$index, &other.$index) })*
                order
            }
        }

        impl<$($field: Ord),*> Ord for ($($field,)*) {
            fn cmp(&self, other: &Self) -> Ordering {
                let mut order = Ordering::Equal;
                $(if let Ordering::Equal = order { order = $field::cmp(&self.$index, &other.$index) })*
                order
            }
        }

        impl<$($field: Hash),*> Hash for ($($field,)*) {
            fn hash<S: Hasher>(&self, state: &mut S) { $($field::hash(&self.$index, state);)* }
        }

        impl<$($field: Debug),*> Debug for ($($field,)*) {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                crate::rt::debug_tuple(f, "", &[$(&self.$index),*])
            }
        }
    )*};
}

tuples! {
    (0 A)
    (0 A 1 B)
    (0 A 1 B 2 C)
    (0 A 1 B 2 C 3 D)
    (0 A 1 B 2 C 3 D 4 E)
    (0 A 1 B 2 C 3 D 4 E 5 F)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K)
    (0 A 1 B 2 C 3 D 4 E 5 F 6 G 7 H 8 I 9 J 10 K 11 L)
}
