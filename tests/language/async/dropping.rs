// What a future drops, and when: as it ends, when it is cancelled, and on a panic.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

/// Polls until the future is ready.
fn run<F: Future>(future: F) -> F::Output {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(output) = poll(future.as_mut()) {
            return output;
        }
    }
}

fn poll<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

/// Is pending once.
async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }).await
}

thread_local!(static LOG: RefCell<String> = RefCell::default());

struct Loud(char);

impl Drop for Loud {
    fn drop(&mut self) {
        LOG.with_borrow_mut(|log| log.push(self.0));
        assert!(self.0 != '!');
    }
}

fn log() -> String {
    LOG.take()
}

/// What is dropped in all, if the future is dropped after so many polls. A bar marks that moment.
fn cancel_after(polls: usize, future: impl Future) -> String {
    let mut future = Box::pin(future);
    (0..polls).for_each(|_| drop(poll(future.as_mut())));
    drop((Loud('|'), future));
    log()
}

async fn inner(_held: Loud) {
    let _local = Loud('i');
    pause().await;
}

async fn outer(_first: Loud, _: Loud, (_third, _): (Loud, Loud), gives_away: bool) {
    let maybe = Loud('m');
    if gives_away {
        drop(maybe);
    }
    (Loud('t'), inner(Loud('h')).await);
    let _last = Loud('l');
    pause().await;
}

#[test]
fn a_cancelled_future_drops_what_it_holds_so_far() {
    let after = |polls, gives_away| cancel_after(polls, outer(Loud('a'), Loud('b'), (Loud('c'), Loud('d')), gives_away));
    assert_eq!(after(0, false), "|abcd");
    assert_eq!(after(1, false), "|ihtmcdba");
    assert_eq!(after(1, true), "m|ihtcdba");
    assert_eq!(after(2, false), "iht|lmcdba");
    assert_eq!(after(3, true), "mihtlcdba|");
}

#[test]
fn a_block_drops_the_captures_that_it_has_not_moved() {
    let make = || {
        let (first, second) = (Loud('a'), Loud('b'));
        async move {
            let _ = first.0;
            let _first = &first;
            let _second = second;
            loop {
                pause().await;
            }
        }
    };
    assert_eq!((cancel_after(0, make()), cancel_after(2, make())), ("|ab".into(), "|ba".into()));
}

#[test]
fn a_panic_drops_the_locals_once_and_poisons_the_future() {
    let mut future = Box::pin(async {
        let _held = Loud('h');
        pause().await;
        panic!("stop");
    });
    let mut attempt = || catch_unwind(AssertUnwindSafe(|| poll::<_>(future.as_mut()) == Poll::Ready(())));
    assert!(attempt().is_ok() && attempt().is_err());
    assert_eq!(log(), "h");
    assert_eq!(attempt().unwrap_err().downcast_ref(), Some(&"`async fn` resumed after panicking"));
    drop(future);
    assert_eq!(log(), "");
}

#[test]
fn a_panic_while_cancelling_still_drops_the_rest() {
    let future = async {
        let _all = (Loud('a'), Loud('b'));
        let _bomb = Loud('!');
        pause().await;
    };
    assert!(catch_unwind(AssertUnwindSafe(|| cancel_after(1, future))).is_err());
    assert_eq!(log(), "|!ab");
}

#[test]
fn a_closure_that_is_called_by_value_lasts_as_long_as_its_future() {
    fn call<F: Future>(action: impl FnOnce() -> F) -> F {
        action()
    }
    let (first, second) = (Loud('a'), Loud('b'));
    let named = async move || {
        pause().await;
        let first = &first;
        first.0
    };
    let futures = (call(named), call(async move || slowly_read(&second).await));
    assert_eq!(log(), "");
    assert_eq!((run(futures.0), log()), ('a', "a".into()));
    assert_eq!(cancel_after(1, futures.1), "|b");
}

async fn slowly_read(value: &Loud) -> char {
    pause().await;
    value.0
}

#[test]
fn a_pinned_value_is_dropped_where_it_lies() {
    struct Node(*const Node);
    impl Drop for Node {
        fn drop(&mut self) {
            assert_eq!(self.0, &raw const *self);
        }
    }
    run(async {
        let mut pair = (1u8, Some(Node(std::ptr::null())));
        let node = pair.1.as_mut().unwrap();
        node.0 = node;
        pause().await;
    });
}
