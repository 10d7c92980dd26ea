//! Arrays. Their comparisons are in `slice::compare`.

use crate::fmt::{self, Debug, Formatter};
use crate::impls::{default_to, into_iterator};
use crate::intrinsics::{drop_in_place, offset, read, slice_from_parts, uninit, wrapping_add, write};
use crate::mem::ManuallyDrop;
use crate::ops::{Index, IndexMut, Range};
use crate::slice::{Iter, IterMut, element, part};

pub fn from_fn<T, const N: usize, F: FnMut(usize) -> T>(mut f: F) -> [T; N] {
    let mut array: ManuallyDrop<[T; N]> = uninit();
    let first = &mut array.value as *mut [T; N] as *mut T;
    let mut index = 0usize;
    while index < N {
        write(offset(first, index), guarded!(f(index), on_panic: drop_in_place(slice_from_parts(first, index))));
        index = wrapping_add(index, 1);
    }
    array.value
}

pub fn repeat<T: Clone, const N: usize>(value: T) -> [T; N] {
    let mut values = crate::iter::repeat_n(value, N);
    from_fn(|_| values.next().unwrap())
}

pub const fn from_ref<T>(value: &T) -> &[T; 1] {
    &*(value as *const T as *const [T; 1])
}

pub const fn from_mut<T>(value: &mut T) -> &mut [T; 1] {
    &mut *(value as *mut T as *mut [T; 1])
}

impl<T, const N: usize> [T; N] {
    pub fn map<F: FnMut(T) -> U, U>(self, mut f: F) -> [U; N] {
        let mut source = self.into_iter();
        from_fn(|index| {
            source.inner.start = wrapping_add(index, 1);
            f(source.move_out(index))
        })
    }
    pub const fn as_slice(&self) -> &[T] { self }
    pub const fn as_mut_slice(&mut self) -> &mut [T] { self }
    pub const fn each_ref(&self) -> [&T; N] {
        from_fn(|index| &self[index])
    }
    pub const fn each_mut(&mut self) -> [&mut T; N] {
        from_fn(|index| element(self.as_slice(), index))
    }
}

impl<T: Copy, const N: usize> Copy for [T; N] {}

impl<T: Clone, const N: usize> Clone for [T; N] {
    fn clone(&self) -> Self { from_fn(|index| T::clone(&self[index])) }
}

impl<T> Default for [T; 0] {
    fn default() -> Self { [] }
}

macro_rules! default_arrays {
    ($($len:literal)*) => {$(
        impl<T: Default> Default for [T; $len] {
            fn default() -> Self { defaults() }
        }
    )*};
}

default_arrays!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);

fn defaults<T: Default, const N: usize>() -> [T; N] {
    from_fn(|_| T::default())
}

impl<T, I, const N: usize> Index<I> for [T; N] where [T]: Index<I> {
    type Output = <[T] as Index<I>>::Output;
    fn index(&self, index: I) -> &Self::Output { <[T] as Index<I>>::index(self, index) }
}

impl<T, I, const N: usize> IndexMut<I> for [T; N] where [T]: IndexMut<I> {
    fn index_mut(&mut self, index: I) -> &mut <[T] as Index<I>>::Output { <[T] as IndexMut<I>>::index_mut(self, index) }
}

pub struct IntoIter<T, const N: usize> {
    values: ManuallyDrop<[T; N]>,
    /// The positions whose values are still here.
    inner: Range<usize>,
}

impl<T, const N: usize> IntoIter<T, N> {
    pub fn new(array: [T; N]) -> Self { IntoIterator::into_iter(array) }
    pub fn as_slice(&self) -> &[T] {
        part(self.values.as_slice(), self.inner.start, self.inner.end)
    }
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        part(self.values.as_slice(), self.inner.start, self.inner.end)
    }
    fn move_out(&self, index: usize) -> T {
        read(offset(&self.values as *const ManuallyDrop<[T; N]> as *const T, index))
    }
}

impl<T, const N: usize> Iterator for IntoIter<T, N> {
    type Item = T;
    fn next(&mut self) -> Option<T> {
        match self.inner.next() { Some(index) => Some(self.move_out(index)), None => None }
    }
    fn size_hint(&self) -> (usize, Option<usize>) { self.inner.size_hint() }
}

impl<T, const N: usize> DoubleEndedIterator for IntoIter<T, N> {
    fn next_back(&mut self) -> Option<T> {
        match self.inner.next_back() { Some(index) => Some(self.move_out(index)), None => None }
    }
}

impl<T, const N: usize> ExactSizeIterator for IntoIter<T, N> {}
impl<T, const N: usize> crate::iter::FusedIterator for IntoIter<T, N> {}

impl<T, const N: usize> Drop for IntoIter<T, N> {
    fn drop(&mut self) { drop_in_place(self.as_mut_slice() as *mut [T]) }
}

impl<T: Clone, const N: usize> Clone for IntoIter<T, N> {
    fn clone(&self) -> Self {
        let mut copy: Self = IntoIter { values: uninit(), inner: self.inner.start..self.inner.start };
        for value in self.as_slice() {
            write(&mut copy.values.value[copy.inner.end], T::clone(value));
            copy.inner.end += 1;
        }
        copy
    }
}

impl<T: Debug, const N: usize> Debug for IntoIter<T, N> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("IntoIter").field(&self.as_slice()).finish()
    }
}

default_to!([T, const N: usize] IntoIter<T, N> = IntoIter { values: uninit(), inner: 0..0 };);

into_iterator! {
    [T, const N: usize] [T; N] => IntoIter<T, N>, T, |self| IntoIter { values: ManuallyDrop::new(self), inner: 0..N };
    ['a, T, const N: usize] &'a [T; N] => Iter<'a, T>, &'a T, |self| Iter { rest: self };
    ['a, T, const N: usize] &'a mut [T; N] => IterMut<'a, T>, &'a mut T, |self| IterMut { rest: self };
}

#[derive(Clone, Copy, Debug)]
pub struct TryFromSliceError(());

error_text!(TryFromSliceError, "could not convert slice to array");

impl From<crate::convert::Infallible> for TryFromSliceError {
    fn from(never: crate::convert::Infallible) -> Self { match never {} }
}

macro_rules! from_slices {
    ($([$($bound:tt)*] $source:ty => $target:ty, |$slice:ident| $array:expr;)*) => {$(
        impl<'a, T $($bound)*, const N: usize> TryFrom<$source> for $target {
            type Error = TryFromSliceError;
            fn try_from($slice: $source) -> Result<Self, TryFromSliceError> { $array.ok_or(TryFromSliceError(())) }
        }
    )*};
}

from_slices! {
    [: Copy] &'a [T] => [T; N], |slice| slice.as_array::<N>().copied();
    [: Copy] &'a mut [T] => [T; N], |slice| slice.as_array::<N>().copied();
    [] &'a [T] => &'a [T; N], |slice| slice.as_array::<N>();
    [] &'a mut [T] => &'a mut [T; N], |slice| slice.as_mut_array::<N>();
}

macro_rules! tuple_conversions {
    ($($len:literal: $($name:ident $type:ident)*;)*) => {$(
        impl<T> From<[T; $len]> for ($($type,)*) {
            fn from([$($name),*]: [T; $len]) -> Self { ($($name,)*) }
        }
        impl<T> From<($($type,)*)> for [T; $len] {
            fn from(($($name,)*): ($($type,)*)) -> Self { [$($name),*] }
        }
    )*};
}

tuple_conversions! {
    1: a T;
    2: a T b T;
    3: a T b T c T;
    4: a T b T c T d T;
    5: a T b T c T d T e T;
    6: a T b T c T d T e T f T;
    7: a T b T c T d T e T f T g T;
    8: a T b T c T d T e T f T g T h T;
    9: a T b T c T d T e T f T g T h T i T;
    10: a T b T c T d T e T f T g T h T i T j T;
    11: a T b T c T d T e T f T g T h T i T j T k T;
    12: a T b T c T d T e T f T g T h T i T j T k T l T;
}
