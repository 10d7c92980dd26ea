//! Optional values.

use crate::convert::Infallible;
use crate::intrinsics;
use crate::mem;
use crate::ops::{ControlFlow, Deref, DerefMut, FromResidual, Try};

pub use crate::iter::optional::of_option::{IntoIter, Iter, IterMut};

#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord, Hash)]
pub enum Option<T> {
    None,
    Some(T),
}

impl<T: PartialEq> PartialEq for Option<T> {
    fn eq(&self, other: &Self) -> bool {
        match self {
            Some(left) => match other { Some(right) => *left == *right, None => false },
            None => matches!(other, None),
        }
    }
}

impl<T> Option<T> {
    pub const fn is_some(&self) -> bool { matches!(self, Some(_)) }
    pub const fn is_none(&self) -> bool { matches!(self, None) }

    pub fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool {
        match self { Some(value) => test(value), None => false }
    }

    pub fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool {
        match self { Some(value) => test(value), None => true }
    }

    pub const fn as_ref(&self) -> Option<&T> { match self { Some(value) => Some(value), None => None } }
    pub const fn as_mut(&mut self) -> Option<&mut T> { match self { Some(value) => Some(value), None => None } }
    pub const fn as_slice(&self) -> &[T] { match self { Some(value) => crate::slice::from_ref(value), None => &[] } }

    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        match self { Some(value) => crate::slice::from_mut(value), None => &mut [] }
    }

    /// Like `expect`, for where Rust's panic has the text itself for its payload.
    pub(crate) const fn or_panic(self, message: &'static str) -> T {
        match self { Some(value) => value, None => intrinsics::panic(message) }
    }

    pub const fn expect(self, message: &str) -> T {
        match self { Some(value) => value, None => intrinsics::panic_with_string(message) }
    }

    pub const unsafe fn unwrap_unchecked(self) -> T {
        match self { Some(value) => value, None => crate::intrinsics::invalid_access("`unwrap_unchecked` finds no value") }
    }
    pub const fn unwrap(self) -> T {
        match self { Some(value) => value, None => intrinsics::panic("called `Option::unwrap()` on a `None` value") }
    }

    pub fn unwrap_or(self, default: T) -> T { match self { Some(value) => value, None => default } }

    pub fn unwrap_or_else<F: FnOnce() -> T>(self, default: F) -> T {
        match self { Some(value) => value, None => default() }
    }

    pub fn unwrap_or_default(self) -> T where T: Default { match self { Some(value) => value, None => T::default() } }

    pub fn map<U, F: FnOnce(T) -> U>(self, map: F) -> Option<U> {
        match self { Some(value) => Some(map(value)), None => None }
    }

    pub fn inspect<F: FnOnce(&T)>(self, look: F) -> Self {
        if let Some(value) = &self { look(value) }
        self
    }

    pub fn map_or<U, F: FnOnce(T) -> U>(self, default: U, map: F) -> U {
        match self { Some(value) => map(value), None => default }
    }

    pub fn map_or_else<U, D: FnOnce() -> U, F: FnOnce(T) -> U>(self, default: D, map: F) -> U {
        match self { Some(value) => map(value), None => default() }
    }

    pub fn ok_or<E>(self, error: E) -> Result<T, E> { match self { Some(value) => Ok(value), None => Err(error) } }

    pub fn ok_or_else<E, F: FnOnce() -> E>(self, error: F) -> Result<T, E> {
        match self { Some(value) => Ok(value), None => Err(error()) }
    }

    pub fn as_deref(&self) -> Option<&T::Target> where T: Deref {
        match self { Some(value) => Some(T::deref(value)), None => None }
    }

    pub fn as_deref_mut(&mut self) -> Option<&mut T::Target> where T: DerefMut {
        match self { Some(value) => Some(T::deref_mut(value)), None => None }
    }

    pub fn iter(&self) -> Iter<'_, T> { self.into_iter() }
    pub fn iter_mut(&mut self) -> IterMut<'_, T> { self.into_iter() }
    pub fn and<U>(self, other: Option<U>) -> Option<U> { match self { Some(_) => other, None => None } }

    pub fn and_then<U, F: FnOnce(T) -> Option<U>>(self, next: F) -> Option<U> {
        match self { Some(value) => next(value), None => None }
    }

    pub fn filter<P: FnOnce(&T) -> bool>(self, keep: P) -> Self {
        match self { Some(value) => if keep(&value) { Some(value) } else { None }, None => None }
    }

    pub fn or(self, other: Option<T>) -> Option<T> { match self { Some(_) => self, None => other } }

    pub fn or_else<F: FnOnce() -> Option<T>>(self, other: F) -> Option<T> {
        match self { Some(_) => self, None => other() }
    }

    pub fn xor(self, other: Option<T>) -> Option<T> {
        if self.is_none() { other } else if other.is_none() { self } else { None }
    }

    pub fn insert(&mut self, value: T) -> &mut T {
        *self = None;
        self.get_or_insert(value)
    }

    pub fn get_or_insert(&mut self, value: T) -> &mut T { self.get_or_insert_with(|| value) }
    pub fn get_or_insert_default(&mut self) -> &mut T where T: Default { self.get_or_insert_with(T::default) }

    pub fn get_or_insert_with<F: FnOnce() -> T>(&mut self, make: F) -> &mut T {
        if let None = self { *self = Some(make()) }
        match self { Some(value) => value, None => intrinsics::unreachable() }
    }

    pub const fn take(&mut self) -> Option<T> { mem::replace(self, None) }
    pub const fn replace(&mut self, value: T) -> Option<T> { mem::replace(self, Some(value)) }

    pub fn take_if<P: FnOnce(&mut T) -> bool>(&mut self, test: P) -> Option<T> {
        if self.as_mut().is_some_and(test) { self.take() } else { None }
    }

    pub fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        match (self, other) { (Some(left), Some(right)) => Some((left, right)), _ => None }
    }
}

impl<T, U> Option<(T, U)> {
    pub fn unzip(self) -> (Option<T>, Option<U>) {
        match self { Some((left, right)) => (Some(left), Some(right)), None => (None, None) }
    }
}

impl<T> Option<&T> {
    pub const fn copied(self) -> Option<T> where T: Copy { match self { Some(value) => Some(*value), None => None } }

    pub fn cloned(self) -> Option<T> where T: Clone {
        match self { Some(value) => Some(T::clone(value)), None => None }
    }
}

impl<T> Option<&mut T> {
    pub const fn copied(self) -> Option<T> where T: Copy { match self { Some(value) => Some(*value), None => None } }

    pub fn cloned(self) -> Option<T> where T: Clone {
        match self { Some(value) => Some(T::clone(value)), None => None }
    }
}

impl<T, E> Option<Result<T, E>> {
    pub const fn transpose(self) -> Result<Option<T>, E> {
        match self { Some(Ok(value)) => Ok(Some(value)), Some(Err(error)) => Err(error), None => Ok(None) }
    }
}

impl<T> Option<Option<T>> {
    pub const fn flatten(self) -> Option<T> { match self { Some(inner) => inner, None => None } }
}

impl<T> Default for Option<T> {
    fn default() -> Self { None }
}

impl<T> From<T> for Option<T> {
    fn from(value: T) -> Self { Some(value) }
}

impl<'a, T> From<&'a Option<T>> for Option<&'a T> {
    fn from(option: &'a Option<T>) -> Self { option.as_ref() }
}

impl<'a, T> From<&'a mut Option<T>> for Option<&'a mut T> {
    fn from(option: &'a mut Option<T>) -> Self { option.as_mut() }
}

impl<T> Try for Option<T> {
    type Output = T;
    type Residual = Option<Infallible>;
    fn from_output(output: T) -> Self { Some(output) }

    fn branch(self) -> ControlFlow<Option<Infallible>, T> {
        match self { Some(value) => ControlFlow::Continue(value), None => ControlFlow::Break(None) }
    }
}

impl<T> FromResidual<Option<Infallible>> for Option<T> {
    fn from_residual(_: Option<Infallible>) -> Self { None }
}
