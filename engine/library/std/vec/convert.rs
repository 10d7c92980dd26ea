//! Conversions between vectors, slices, arrays and boxed slices.

use super::{Vec, from_array};
use crate::borrow::Cow;
use crate::impls::convert_from;
use crate::intrinsics::read;

convert_from! {
    [T: Clone] &[T] => Vec<T>, |values| values.to_vec();
    [T: Clone] &mut [T] => Vec<T>, |values| values.to_vec();
    [T: Clone, const N: usize] &[T; N] => Vec<T>, |values| values.to_vec();
    [T: Clone, const N: usize] &mut [T; N] => Vec<T>, |values| values.to_vec();
    [T, const N: usize] [T; N] => Vec<T>, |values| from_array(values);
    [T] Box<[T]> => Vec<T>, |values| Vec::from_boxed(values);
    [T: Clone] Cow<'_, [T]> => Vec<T>, |values| values.into_owned();
    [] &str => Vec<u8>, |text| Vec::copy_of(text.as_bytes());
    [] String => Vec<u8>, |text| text.into_bytes();

    [T] Vec<T> => Box<[T]>, |values| values.into_boxed_slice();
    [T: Clone] &[T] => Box<[T]>, |values| values.to_vec().into_boxed_slice();
    [T: Clone] &mut [T] => Box<[T]>, |values| values.to_vec().into_boxed_slice();
    [T, const N: usize] [T; N] => Box<[T]>, |values| from_array(values).into_boxed_slice();
    [T: Clone] Cow<'_, [T]> => Box<[T]>, |values| values.into_owned().into_boxed_slice();

    ['a, T: Clone] &'a [T] => Cow<'a, [T]>, |values| Cow::Borrowed(values);
    ['a, T: Clone, const N: usize] &'a [T; N] => Cow<'a, [T]>, |values| Cow::Borrowed(values.as_slice());
    ['a, T: Clone] &'a Vec<T> => Cow<'a, [T]>, |values| Cow::Borrowed(values.as_slice());
    ['a, T: Clone] Vec<T> => Cow<'a, [T]>, |values| Cow::Owned(values);
}

impl<T: Clone> FromIterator<T> for Cow<'_, [T]> {
    fn from_iter<I: IntoIterator<Item = T>>(iter: I) -> Self { Cow::Owned(Vec::<T>::from_iter(iter)) }
}

impl<T, const N: usize> TryFrom<Vec<T>> for [T; N] {
    type Error = Vec<T>;
    fn try_from(mut values: Vec<T>) -> Result<[T; N], Vec<T>> {
        if values.len != N {
            return Err(values);
        }
        values.len = 0;
        Ok(read(values.as_ptr() as *const [T; N]))
    }
}

impl<T, const N: usize> TryFrom<Vec<T>> for Box<[T; N]> {
    type Error = Vec<T>;
    fn try_from(values: Vec<T>) -> Result<Self, Vec<T>> {
        <[T; N] as TryFrom<Vec<T>>>::try_from(values).map(Box::new)
    }
}

impl<T, const N: usize> TryFrom<Box<[T]>> for Box<[T; N]> {
    type Error = Box<[T]>;
    fn try_from(values: Box<[T]>) -> Result<Self, Box<[T]>> {
        if values.len() == N { Ok(Box::from_raw(Box::into_raw(values) as *mut [T; N])) } else { Err(values) }
    }
}
