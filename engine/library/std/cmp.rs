//! Equality and ordering.

use self::Ordering::{Equal, Greater, Less};
use crate::fmt::Debug;
use crate::intrinsics;

pub trait PartialEq<Rhs: ?Sized = Self> {
    fn eq(&self, other: &Rhs) -> bool;
    fn ne(&self, other: &Rhs) -> bool { !<Self as PartialEq<Rhs>>::eq(self, other) }
}

pub trait Eq: PartialEq<Self> {}

pub trait PartialOrd<Rhs: ?Sized = Self>: PartialEq<Rhs> {
    fn partial_cmp(&self, other: &Rhs) -> Option<Ordering>;
    fn lt(&self, other: &Rhs) -> bool { matches!(Self::partial_cmp(self, other), Some(Less)) }
    fn le(&self, other: &Rhs) -> bool { matches!(Self::partial_cmp(self, other), Some(Less | Equal)) }
    fn gt(&self, other: &Rhs) -> bool { matches!(Self::partial_cmp(self, other), Some(Greater)) }
    fn ge(&self, other: &Rhs) -> bool { matches!(Self::partial_cmp(self, other), Some(Greater | Equal)) }
}

pub trait Ord: Eq + PartialOrd<Self> {
    fn cmp(&self, other: &Self) -> Ordering;
    fn max(self, other: Self) -> Self where Self: Sized { if other < self { self } else { other } }
    fn min(self, other: Self) -> Self where Self: Sized { if other < self { other } else { self } }

    fn clamp(self, min: Self, max: Self) -> Self where Self: Sized {
        if !(min <= max) {
            intrinsics::panic("assertion failed: min <= max")
        }
        if self < min { min } else if self > max { max } else { self }
    }
}

#[builtin] macro_rules! PartialEq {}
#[builtin] macro_rules! Eq {}
#[builtin] macro_rules! PartialOrd {}
#[builtin] macro_rules! Ord {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
pub enum Ordering {
    Less = -1,
    Equal = 0,
    Greater = 1,
}

impl Ordering {
    pub const fn is_eq(self) -> bool { self as i8 == 0 }
    pub const fn is_ne(self) -> bool { self as i8 != 0 }
    pub const fn is_lt(self) -> bool { (self as i8) < 0 }
    pub const fn is_gt(self) -> bool { self as i8 > 0 }
    pub const fn is_le(self) -> bool { self as i8 <= 0 }
    pub const fn is_ge(self) -> bool { self as i8 >= 0 }
    pub const fn reverse(self) -> Ordering { match self { Less => Greater, Equal => Equal, Greater => Less } }
    pub const fn then(self, other: Ordering) -> Ordering { match self { Equal => other, _ => self } }
    pub fn then_with<F: FnOnce() -> Ordering>(self, other: F) -> Ordering { match self { Equal => other(), _ => self } }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reverse<T>(pub T);

impl<T: PartialOrd> PartialOrd for Reverse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { T::partial_cmp(&other.0, &self.0) }
    fn lt(&self, other: &Self) -> bool { other.0 < self.0 }
    fn le(&self, other: &Self) -> bool { other.0 <= self.0 }
    fn gt(&self, other: &Self) -> bool { other.0 > self.0 }
    fn ge(&self, other: &Self) -> bool { other.0 >= self.0 }
}

impl<T: Ord> Ord for Reverse<T> {
    fn cmp(&self, other: &Self) -> Ordering { T::cmp(&other.0, &self.0) }
}

pub fn min<T: Ord>(first: T, second: T) -> T { T::min(first, second) }
pub fn max<T: Ord>(first: T, second: T) -> T { T::max(first, second) }

pub fn min_by<T, F: FnOnce(&T, &T) -> Ordering>(first: T, second: T, compare: F) -> T {
    match compare(&first, &second) { Greater => second, _ => first }
}

pub fn max_by<T, F: FnOnce(&T, &T) -> Ordering>(first: T, second: T, compare: F) -> T {
    match compare(&first, &second) { Greater => first, _ => second }
}

pub fn min_by_key<T, F: FnMut(&T) -> K, K: Ord>(first: T, second: T, mut key: F) -> T {
    if key(&second) < key(&first) { second } else { first }
}

pub fn max_by_key<T, F: FnMut(&T) -> K, K: Ord>(first: T, second: T, mut key: F) -> T {
    if key(&second) < key(&first) { first } else { second }
}

macro_rules! built_in_comparisons {
    ($type:ty, |$left:ident, $right:ident| $partial_cmp:expr) => {
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool { *self == *other }
        }

        impl PartialOrd for $type {
            fn partial_cmp(&self, $right: &Self) -> Option<Ordering> { let $left = self; $partial_cmp }
            fn lt(&self, other: &Self) -> bool { *self < *other }
            fn le(&self, other: &Self) -> bool { *self <= *other }
            fn gt(&self, other: &Self) -> bool { *self > *other }
            fn ge(&self, other: &Self) -> bool { *self >= *other }
        }
    };
}

macro_rules! totally_ordered {
    ($($type:ty),*) => {$(
        built_in_comparisons!($type, |left, right| Some(Ord::cmp(left, right)));

        impl Eq for $type {}

        impl Ord for $type {
            fn cmp(&self, other: &Self) -> Ordering {
                if *self < *other { Less } else if *self == *other { Equal } else { Greater }
            }

            fn clamp(self, min: Self, max: Self) -> Self { clamp_number(self, min, max, "min > max") }
        }
    )*};
}

for_integers!(totally_ordered, char, bool);
built_in_comparisons!(f64, |left, right| compare_floats(*left, *right));
built_in_comparisons!(f32, |left, right| compare_floats(*left as f64, *right as f64));

fn compare_floats(left: f64, right: f64) -> Option<Ordering> {
    if left < right {
        Some(Less)
    } else if left > right {
        Some(Greater)
    } else if left == right {
        Some(Equal)
    } else {
        None
    }
}

pub(crate) const fn clamp_number<T: Copy + PartialOrd + Debug>(value: T, min: T, max: T, complaint: &str) -> T {
    if !(min <= max) {
        panic!("{complaint}. min = {min:?}, max = {max:?}")
    }
    if value < min { min } else if value > max { max } else { value }
}

macro_rules! all_equal {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, _: &Self) -> bool { true }
        }

        impl Eq for $type {}

        impl PartialOrd for $type {
            fn partial_cmp(&self, _: &Self) -> Option<Ordering> { Some(Equal) }
        }

        impl Ord for $type {
            fn cmp(&self, _: &Self) -> Ordering { Equal }
        }
    )*};
}

all_equal!((), !);

macro_rules! equal_by_target {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: ?Sized + PartialEq<B>, B: ?Sized> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { A::eq(&**self, &**other) }
            fn ne(&self, other: &$right) -> bool { A::ne(&**self, &**other) }
        }
    )*};
}

equal_by_target!(&A, &B; &mut A, &mut B; &A, &mut B; &mut A, &B;);

macro_rules! ordered_by_target {
    ($($left:ty, $right:ty;)*) => {$(
        impl<A: ?Sized + Eq> Eq for $left {}

        impl<A: ?Sized + PartialOrd<B>, B: ?Sized> PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> { A::partial_cmp(&**self, &**other) }
            fn lt(&self, other: &$right) -> bool { A::lt(&**self, &**other) }
            fn le(&self, other: &$right) -> bool { A::le(&**self, &**other) }
            fn gt(&self, other: &$right) -> bool { A::gt(&**self, &**other) }
            fn ge(&self, other: &$right) -> bool { A::ge(&**self, &**other) }
        }

        impl<A: ?Sized + Ord> Ord for $left {
            fn cmp(&self, other: &Self) -> Ordering { A::cmp(&**self, &**other) }
        }
    )*};
}

ordered_by_target!(&A, &B; &mut A, &mut B;);
