//! The call traits whose calls give a future.

use crate::awaiting::Callable;
use crate::future::Future;

pub trait AsyncFnOnce<Args> {
    type CallOnceFuture: Future<Output = Self::Output>;
    type Output;
    fn async_call_once(self, args: Args) -> Self::CallOnceFuture;
}

pub trait AsyncFnMut<Args>: AsyncFnOnce<Args> {
    type CallRefFuture<'a>: Future<Output = Self::Output> where Self: 'a;
    fn async_call_mut(&mut self, args: Args) -> Self::CallRefFuture<'_>;
}

pub trait AsyncFn<Args>: AsyncFnMut<Args> {
    fn async_call(&self, args: Args) -> Self::CallRefFuture<'_>;
}

impl<A, F: Callable + FnOnce<A, Output: Future>> AsyncFnOnce<A> for F {
    type CallOnceFuture = <F as FnOnce<A>>::Output;
    type Output = <<F as FnOnce<A>>::Output as Future>::Output;
    fn async_call_once(self, args: A) -> Self::CallOnceFuture { F::call_once(self, args) }
}

impl<A, F: Callable + FnMut<A, Output: Future>> AsyncFnMut<A> for F {
    type CallRefFuture<'a> = <F as FnOnce<A>>::Output where Self: 'a;
    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> { F::call_mut(self, args) }
}

impl<A, F: Callable + Fn<A, Output: Future>> AsyncFn<A> for F {
    fn async_call(&self, args: A) -> Self::CallRefFuture<'_> { F::call(self, args) }
}

impl<'f, A, F: ?Sized + AsyncFn<A>> AsyncFnOnce<A> for &'f F {
    type CallOnceFuture = F::CallRefFuture<'f>;
    type Output = F::Output;
    fn async_call_once(self, args: A) -> Self::CallOnceFuture { F::async_call(self, args) }
}

impl<A, F: ?Sized + AsyncFn<A>> AsyncFnMut<A> for &F {
    type CallRefFuture<'a> = F::CallRefFuture<'a> where Self: 'a;
    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> { F::async_call(*self, args) }
}

impl<A, F: ?Sized + AsyncFn<A>> AsyncFn<A> for &F {
    fn async_call(&self, args: A) -> Self::CallRefFuture<'_> { F::async_call(*self, args) }
}

impl<'f, A, F: ?Sized + AsyncFnMut<A>> AsyncFnOnce<A> for &'f mut F {
    type CallOnceFuture = F::CallRefFuture<'f>;
    type Output = F::Output;
    fn async_call_once(self, args: A) -> Self::CallOnceFuture { F::async_call_mut(self, args) }
}

impl<A, F: ?Sized + AsyncFnMut<A>> AsyncFnMut<A> for &mut F {
    type CallRefFuture<'a> = F::CallRefFuture<'a> where Self: 'a;
    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> { F::async_call_mut(&mut **self, args) }
}

impl<A, F: AsyncFnOnce<A>> AsyncFnOnce<A> for Box<F> {
    type CallOnceFuture = F::CallOnceFuture;
    type Output = F::Output;
    fn async_call_once(self, args: A) -> F::CallOnceFuture { F::async_call_once(*self, args) }
}

impl<A, F: AsyncFnMut<A>> AsyncFnMut<A> for Box<F> {
    type CallRefFuture<'a> = F::CallRefFuture<'a> where Self: 'a;
    fn async_call_mut(&mut self, args: A) -> Self::CallRefFuture<'_> { F::async_call_mut(&mut **self, args) }
}

impl<A, F: AsyncFn<A>> AsyncFn<A> for Box<F> {
    fn async_call(&self, args: A) -> Self::CallRefFuture<'_> { F::async_call(&**self, args) }
}
