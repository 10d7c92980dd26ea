//! Whether a value is there yet.

use self::Poll::{Pending, Ready};
use crate::convert::Infallible;
use crate::ops::{ControlFlow, FromResidual, Try};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Poll<T> {
    Ready(T),
    Pending,
}

impl<T> Poll<T> {
    pub const fn is_ready(&self) -> bool { matches!(self, Ready(_)) }
    pub const fn is_pending(&self) -> bool { matches!(self, Pending) }

    pub fn map<U, F: FnOnce(T) -> U>(self, map: F) -> Poll<U> {
        match self { Ready(value) => Ready(map(value)), Pending => Pending }
    }
}

impl<T, E> Poll<Result<T, E>> {
    pub fn map_ok<U, F: FnOnce(T) -> U>(self, map: F) -> Poll<Result<U, E>> { self.map(|result| result.map(map)) }
    pub fn map_err<U, F: FnOnce(E) -> U>(self, map: F) -> Poll<Result<T, U>> { self.map(|result| result.map_err(map)) }
}

impl<T, E> Poll<Option<Result<T, E>>> {
    pub fn map_ok<U, F: FnOnce(T) -> U>(self, map: F) -> Poll<Option<Result<U, E>>> {
        self.map(|item| Some(item?.map(map)))
    }

    pub fn map_err<U, F: FnOnce(E) -> U>(self, map: F) -> Poll<Option<Result<T, U>>> {
        self.map(|item| Some(item?.map_err(map)))
    }
}

impl<T> From<T> for Poll<T> {
    fn from(value: T) -> Self { Ready(value) }
}

impl<T, E> Try for Poll<Result<T, E>> {
    type Output = Poll<T>;
    type Residual = Result<Infallible, E>;
    fn from_output(output: Poll<T>) -> Self { output.map(Ok) }

    fn branch(self) -> ControlFlow<Result<Infallible, E>, Poll<T>> {
        match self {
            Ready(Ok(value)) => ControlFlow::Continue(Ready(value)),
            Ready(Err(error)) => ControlFlow::Break(Err(error)),
            Pending => ControlFlow::Continue(Pending),
        }
    }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Poll<Result<T, F>> {
    fn from_residual(residual: Result<Infallible, E>) -> Self { Ready(FromResidual::from_residual(residual)) }
}

impl<T, E> Try for Poll<Option<Result<T, E>>> {
    type Output = Poll<Option<T>>;
    type Residual = Result<Infallible, E>;
    fn from_output(output: Poll<Option<T>>) -> Self { output.map(|item| item.map(Ok)) }
    fn branch(self) -> ControlFlow<Result<Infallible, E>, Poll<Option<T>>> { self.map(|item| item.transpose()).branch() }
}

impl<T, E, F: From<E>> FromResidual<Result<Infallible, E>> for Poll<Option<Result<T, F>>> {
    fn from_residual(residual: Result<Infallible, E>) -> Self { Ready(Some(FromResidual::from_residual(residual))) }
}
