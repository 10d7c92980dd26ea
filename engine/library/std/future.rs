//! Values that are not there yet.

use crate::fmt::{self, Debug, Formatter};
use crate::marker::PhantomData;
use crate::ops::DerefMut;
use crate::panic::AssertUnwindSafe;
use crate::pin::Pin;
use crate::task::{Context, Poll};

pub trait Future {
    type Output;
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output>;
}

pub trait IntoFuture {
    type Output;
    type IntoFuture: Future<Output = Self::Output>;
    fn into_future(self) -> Self::IntoFuture;
}

impl<F: Future> IntoFuture for F {
    type Output = <F as Future>::Output;
    type IntoFuture = F;
    fn into_future(self) -> F { self }
}

impl<F: ?Sized + Future + Unpin> Future for &mut F {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        F::poll(Pin { pointer: &mut **self.pointer }, context)
    }
}

impl<F: ?Sized + Future + Unpin> Future for Box<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        F::poll(Pin { pointer: &mut **self.pointer }, context)
    }
}

impl<P: DerefMut<Target: Future>> Future for Pin<P> {
    type Output = <P::Target as Future>::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<<P::Target as Future>::Output> {
        <P::Target as Future>::poll(Pin::<P>::as_mut(self.pointer), context)
    }
}

impl<F: Future> Future for AssertUnwindSafe<F> {
    type Output = F::Output;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<F::Output> {
        F::poll(Pin { pointer: &mut self.pointer.0 }, context)
    }
}

#[derive(Clone, Debug)]
pub struct Ready<T>(Option<T>);

pub fn ready<T>(value: T) -> Ready<T> { Ready(Some(value)) }

impl<T> Ready<T> {
    pub fn into_inner(self) -> T { self.0.expect("Called `into_inner()` on `Ready` after completion") }
}

impl<T> Unpin for Ready<T> {}

impl<T> Future for Ready<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> {
        Poll::Ready(self.pointer.0.take().expect("`Ready` polled after completion"))
    }
}

pub struct Pending<T>(PhantomData<fn() -> T>);

pub fn pending<T>() -> Pending<T> { Pending(PhantomData) }

impl<T> Send for Pending<T> {}
impl<T> Sync for Pending<T> {}

impl<T> Future for Pending<T> {
    type Output = T;
    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<T> { Poll::Pending }
}

impl<T> Clone for Pending<T> {
    fn clone(&self) -> Self { pending() }
}

impl<T> Debug for Pending<T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.write_str("Pending") }
}

pub struct PollFn<F>(F);

pub fn poll_fn<T, F: FnMut(&mut Context<'_>) -> Poll<T>>(poll: F) -> PollFn<F> { PollFn(poll) }

impl<T, F: FnMut(&mut Context<'_>) -> Poll<T>> Future for PollFn<F> {
    type Output = T;
    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> { (self.pointer.0)(context) }
}

impl<F> Debug for PollFn<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.write_str("PollFn") }
}
