//! Values that may be errors.

use crate::convert::Infallible;
use crate::fmt::Debug;
use crate::ops::{ControlFlow, Deref, DerefMut, FromResidual, Try};

pub use crate::iter::optional::of_result::{IntoIter, Iter, IterMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Result<T, E> {
    Ok(T),
    Err(E),
}

fn unwrap_failed(message: &str, found: &dyn Debug) -> ! {
    panic!("{message}: {found:?}")
}

impl<T, E> Result<T, E> {
    pub const fn is_ok(&self) -> bool { matches!(self, Ok(_)) }
    pub const fn is_err(&self) -> bool { matches!(self, Err(_)) }

    pub fn is_ok_and<F: FnOnce(T) -> bool>(self, test: F) -> bool {
        match self { Ok(value) => test(value), Err(_) => false }
    }

    pub fn is_err_and<F: FnOnce(E) -> bool>(self, test: F) -> bool {
        match self { Ok(_) => false, Err(error) => test(error) }
    }

    pub fn ok(self) -> Option<T> { match self { Ok(value) => Some(value), Err(_) => None } }
    pub fn err(self) -> Option<E> { match self { Ok(_) => None, Err(error) => Some(error) } }
    pub const fn as_ref(&self) -> Result<&T, &E> { match self { Ok(value) => Ok(value), Err(error) => Err(error) } }

    pub const fn as_mut(&mut self) -> Result<&mut T, &mut E> {
        match self { Ok(value) => Ok(value), Err(error) => Err(error) }
    }

    pub fn map<U, F: FnOnce(T) -> U>(self, map: F) -> Result<U, E> {
        match self { Ok(value) => Ok(map(value)), Err(error) => Err(error) }
    }

    pub fn map_or<U, F: FnOnce(T) -> U>(self, default: U, map: F) -> U {
        match self { Ok(value) => map(value), Err(_) => default }
    }

    pub fn map_or_else<U, D: FnOnce(E) -> U, F: FnOnce(T) -> U>(self, default: D, map: F) -> U {
        match self { Ok(value) => map(value), Err(error) => default(error) }
    }

    pub fn map_err<F, O: FnOnce(E) -> F>(self, map: O) -> Result<T, F> {
        match self { Ok(value) => Ok(value), Err(error) => Err(map(error)) }
    }

    pub fn inspect<F: FnOnce(&T)>(self, look: F) -> Self {
        if let Ok(value) = &self { look(value) }
        self
    }

    pub fn inspect_err<F: FnOnce(&E)>(self, look: F) -> Self {
        if let Err(error) = &self { look(error) }
        self
    }

    pub fn as_deref(&self) -> Result<&T::Target, &E> where T: Deref { self.as_ref().map(T::deref) }

    pub fn as_deref_mut(&mut self) -> Result<&mut T::Target, &mut E> where T: DerefMut {
        self.as_mut().map(T::deref_mut)
    }

    pub fn iter(&self) -> Iter<'_, T> { self.into_iter() }
    pub fn iter_mut(&mut self) -> IterMut<'_, T> { self.into_iter() }

    pub fn expect(self, message: &str) -> T where E: Debug {
        match self { Ok(value) => value, Err(error) => unwrap_failed(message, &error) }
    }

    pub fn expect_err(self, message: &str) -> E where T: Debug {
        match self { Ok(value) => unwrap_failed(message, &value), Err(error) => error }
    }

    pub unsafe fn unwrap_unchecked(self) -> T { self.ok().unwrap_unchecked() }
    pub unsafe fn unwrap_err_unchecked(self) -> E { self.err().unwrap_unchecked() }
    pub fn unwrap(self) -> T where E: Debug {
        match self {
            Ok(value) => value,
            Err(error) => unwrap_failed("called `Result::unwrap()` on an `Err` value", &error),
        }
    }

    pub fn unwrap_err(self) -> E where T: Debug { self.expect_err("called `Result::unwrap_err()` on an `Ok` value") }
    pub fn unwrap_or(self, default: T) -> T { match self { Ok(value) => value, Err(_) => default } }

    pub fn unwrap_or_else<F: FnOnce(E) -> T>(self, default: F) -> T {
        match self { Ok(value) => value, Err(error) => default(error) }
    }

    pub fn unwrap_or_default(self) -> T where T: Default { match self { Ok(value) => value, Err(_) => T::default() } }
    pub fn and<U>(self, other: Result<U, E>) -> Result<U, E> { match self { Ok(_) => other, Err(error) => Err(error) } }

    pub fn and_then<U, F: FnOnce(T) -> Result<U, E>>(self, next: F) -> Result<U, E> {
        match self { Ok(value) => next(value), Err(error) => Err(error) }
    }

    pub fn or<F>(self, other: Result<T, F>) -> Result<T, F> { match self { Ok(value) => Ok(value), Err(_) => other } }

    pub fn or_else<F, O: FnOnce(E) -> Result<T, F>>(self, other: O) -> Result<T, F> {
        match self { Ok(value) => Ok(value), Err(error) => other(error) }
    }
}

impl<T, E> Result<&T, E> {
    pub const fn copied(self) -> Result<T, E> where T: Copy { self.map(|value| *value) }
    pub fn cloned(self) -> Result<T, E> where T: Clone { self.map(T::clone) }
}

impl<T, E> Result<&mut T, E> {
    pub const fn copied(self) -> Result<T, E> where T: Copy { self.map(|value| *value) }
    pub fn cloned(self) -> Result<T, E> where T: Clone { self.map(|value| T::clone(value)) }
}

impl<T, E> Result<Option<T>, E> {
    pub const fn transpose(self) -> Option<Result<T, E>> {
        match self { Ok(Some(value)) => Some(Ok(value)), Ok(None) => None, Err(error) => Some(Err(error)) }
    }
}

impl<T, E> Result<Result<T, E>, E> {
    pub const fn flatten(self) -> Result<T, E> { match self { Ok(inner) => inner, Err(error) => Err(error) } }
}

impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = Result<Infallible, E>;
    fn from_output(output: T) -> Self { Ok(output) }

    fn branch(self) -> ControlFlow<Result<Infallible, E>, T> {
        match self { Ok(value) => ControlFlow::Continue(value), Err(error) => ControlFlow::Break(Err(error)) }
    }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Result<T, F> {
    fn from_residual(residual: Result<Infallible, E>) -> Self {
        match residual { Err(error) => Err(F::from(error)), Ok(never) => match never {} }
    }
}
