//! What the code for `async` blocks, `async` closures and `.await` calls.

use crate::future::Future;
use crate::intrinsics;
use crate::pin::Pin;
use crate::task::{Context, Poll};

/// The context of the poll under way. A block that is resumed without one is being dropped.
#[derive(Clone, Copy)]
pub struct Poller(Option<&'static Context<'static>>);

pub fn is_dropping(poller: Poller) -> bool { poller.0.is_none() }

pub fn poll<F: Future>(future: &mut F, poller: Poller) -> Poll<F::Output> {
    F::poll(Pin { pointer: future }, intrinsics::transmute::<Poller, &mut Context<'_>>(poller))
}

pub fn polled_too_late(has_finished: bool) -> ! {
    if has_finished {
        intrinsics::panic("`async fn` resumed after completion")
    } else {
        intrinsics::panic("`async fn` resumed after panicking")
    }
}

/// Keeps an `async` closure that was called by value, for the future that borrows from it.
pub struct Lender<F>(Option<Box<F>>);

impl<F> Send for Lender<F> {}
impl<F> Sync for Lender<F> {}

pub fn no_lender<F>() -> Lender<F> { Lender(None) }
pub fn lend<F>(closure: F) -> Lender<F> { Lender(Some(Box::new(closure))) }

/// The compiler implements it for closures, functions and function pointers.
pub trait Callable {}
