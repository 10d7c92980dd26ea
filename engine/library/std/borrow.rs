//! Borrowed and owned forms of a value, and `Cow`, which holds either.

use crate::cmp::Ordering;
use crate::fmt::{self, Debug, Display, Formatter};
use crate::hash::{Hash, Hasher};
use crate::ops::Deref;

pub trait Borrow<Borrowed: ?Sized> {
    fn borrow(&self) -> &Borrowed;
}

pub trait BorrowMut<Borrowed: ?Sized>: Borrow<Borrowed> {
    fn borrow_mut(&mut self) -> &mut Borrowed;
}

impl<T: ?Sized> Borrow<T> for T {
    fn borrow(&self) -> &T { self }
}

impl<T: ?Sized> Borrow<T> for &T {
    fn borrow(&self) -> &T { &**self }
}

impl<T: ?Sized> Borrow<T> for &mut T {
    fn borrow(&self) -> &T { &**self }
}

impl<T: ?Sized> BorrowMut<T> for T {
    fn borrow_mut(&mut self) -> &mut T { self }
}

impl<T: ?Sized> BorrowMut<T> for &mut T {
    fn borrow_mut(&mut self) -> &mut T { &mut **self }
}

pub trait ToOwned {
    type Owned: Borrow<Self>;

    fn to_owned(&self) -> Self::Owned;
    fn clone_into(&self, target: &mut Self::Owned) {
        *target = Self::to_owned(self);
    }
}

impl<T: Clone> ToOwned for T {
    type Owned = T;
    fn to_owned(&self) -> T { T::clone(self) }
    fn clone_into(&self, target: &mut T) { T::clone_from(target, self) }
}

pub enum Cow<'a, B: ?Sized + ToOwned + 'a> {
    Borrowed(&'a B),
    Owned(<B as ToOwned>::Owned),
}

impl<B: ?Sized + ToOwned> Cow<'_, B> {
    pub fn to_mut(&mut self) -> &mut B::Owned {
        match self {
            Cow::Owned(owned) => owned,
            Cow::Borrowed(borrowed) => {
                *self = Cow::Owned(B::to_owned(*borrowed));
                self.to_mut()
            }
        }
    }
    pub fn into_owned(self) -> B::Owned {
        match self {
            Cow::Borrowed(borrowed) => B::to_owned(borrowed),
            Cow::Owned(owned) => owned,
        }
    }
}

impl<B: ?Sized + ToOwned> Deref for Cow<'_, B> {
    type Target = B;
    fn deref(&self) -> &B {
        match self {
            Cow::Borrowed(borrowed) => *borrowed,
            Cow::Owned(owned) => <B::Owned as Borrow<B>>::borrow(owned),
        }
    }
}

impl<B: ?Sized + ToOwned> Clone for Cow<'_, B> {
    fn clone(&self) -> Self {
        match self {
            Cow::Borrowed(borrowed) => Cow::Borrowed(*borrowed),
            Cow::Owned(_) => Cow::Owned(B::to_owned(&**self)),
        }
    }
}

impl<B: ?Sized + ToOwned> Borrow<B> for Cow<'_, B> {
    fn borrow(&self) -> &B { &**self }
}

impl<B: ?Sized + ToOwned> AsRef<B> for Cow<'_, B> {
    fn as_ref(&self) -> &B { &**self }
}

impl<B: ?Sized + ToOwned> Default for Cow<'_, B> where B::Owned: Default {
    fn default() -> Self { Cow::Owned(<B::Owned as Default>::default()) }
}

impl<'b, B: ?Sized + ToOwned + PartialEq<C>, C: ?Sized + ToOwned> PartialEq<Cow<'b, C>> for Cow<'_, B> {
    fn eq(&self, other: &Cow<'b, C>) -> bool { **self == **other }
}

impl<B: ?Sized + ToOwned + Eq> Eq for Cow<'_, B> {}

impl<B: ?Sized + ToOwned + PartialOrd> PartialOrd for Cow<'_, B> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { B::partial_cmp(&**self, &**other) }
}

impl<B: ?Sized + ToOwned + Ord> Ord for Cow<'_, B> {
    fn cmp(&self, other: &Self) -> Ordering { B::cmp(&**self, &**other) }
}

impl<B: ?Sized + ToOwned + Hash> Hash for Cow<'_, B> {
    fn hash<H: Hasher>(&self, state: &mut H) { B::hash(&**self, state) }
}

macro_rules! format_either {
    ($($format:ident)*) => {$(
        impl<B: ?Sized + ToOwned + $format> $format for Cow<'_, B> where B::Owned: $format {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                match self {
                    Cow::Borrowed(borrowed) => $format::fmt(*borrowed, f),
                    Cow::Owned(owned) => $format::fmt(owned, f),
                }
            }
        }
    )*};
}

format_either!(Debug Display);
