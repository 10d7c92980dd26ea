// Pinned pointers, wakers, and futures that are written by hand.

use std::cell::Cell;
use std::future::{pending, poll_fn, ready};
use std::marker::PhantomPinned;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::{Context, Poll, RawWaker, RawWakerVTable, Wake, Waker};

struct Countdown(u32);

impl Future for Countdown {
    type Output = &'static str;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<&'static str> {
        if self.0 == 0 {
            return Poll::Ready("go");
        }
        self.0 -= 1;
        context.waker().wake_by_ref();
        Poll::Pending
    }
}

#[derive(Default)]
struct Alarm(AtomicUsize);

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, SeqCst);
    }
}

fn poll_once<F: Future + ?Sized>(future: Pin<&mut F>) -> Poll<F::Output> {
    future.poll(&mut Context::from_waker(Waker::noop()))
}

#[test]
fn a_waker_counts_as_a_reference_to_its_task() {
    let alarm = Arc::new(Alarm::default());
    let waker = Waker::from(alarm.clone());
    let copy = waker.clone();
    assert!(copy.will_wake(&waker) && !copy.will_wake(Waker::noop()));
    assert_eq!(Arc::strong_count(&alarm), 3);
    copy.wake();
    let mut countdown = pin!(Countdown(2));
    while countdown.as_mut().poll(&mut Context::from_waker(&waker)).is_pending() {}
    drop(waker);
    assert_eq!((alarm.0.load(SeqCst), Arc::strong_count(&alarm)), (3, 1));
}

#[test]
fn a_borrowed_table_of_functions_is_static() {
    fn counting<const STEP: usize>(count: *const ()) -> RawWaker {
        fn add<const STEP: usize>(count: *const ()) {
            unsafe { &*count.cast::<AtomicUsize>() }.fetch_add(STEP, SeqCst);
        }
        RawWaker::new(count, &RawWakerVTable::new(counting::<STEP>, add::<STEP>, add::<STEP>, drop))
    }
    let count = AtomicUsize::new(0);
    let wakers = [counting::<1>, counting::<10>].map(|make| unsafe { Waker::from_raw(make((&raw const count).cast())) });
    wakers.iter().for_each(|waker| waker.clone().wake());
    assert_eq!(count.load(SeqCst), 11);
}

#[test]
fn a_pinned_pointer_unsizes() {
    let mut boxed: Pin<Box<dyn Future<Output = &str>>> = Box::pin(Countdown(1));
    assert_eq!(poll_once(boxed.as_mut()), Poll::Pending);
    assert_eq!(poll_once(Pin::new(&mut boxed)), Poll::Ready("go"));
    let borrowed: Pin<&mut dyn Future<Output = u8>> = pin!(ready(7));
    assert_eq!(poll_once(borrowed), Poll::Ready(7));
    let shared: Pin<Rc<[u8]>> = Rc::pin([1, 2]);
    assert_eq!(shared.len(), 2);
}

#[test]
fn a_pin_is_a_receiver_of_a_trait_object() {
    trait Named {
        fn boxed(self: Pin<Box<Self>>) -> String;
        fn shared(self: Pin<&Self>) -> &str;
    }
    struct Anchor(String, PhantomPinned);
    impl Named for Anchor {
        fn boxed(self: Pin<Box<Self>>) -> String {
            self.0.clone()
        }
        fn shared(self: Pin<&Self>) -> &str {
            &self.get_ref().0
        }
    }
    let anchor: Pin<Box<dyn Named>> = Box::pin(Anchor("iron".into(), PhantomPinned));
    assert_eq!(anchor.as_ref().shared(), "iron");
    assert_eq!(anchor.boxed(), "iron");
}

#[test]
fn pointers_are_unpin_whatever_they_point_to() {
    fn is_unpin<T: Unpin>() {}
    is_unpin::<(&PhantomPinned, Box<PhantomPinned>, std::slice::Iter<PhantomPinned>)>();
    is_unpin::<std::future::Ready<PhantomPinned>>();
}

#[test]
fn pinning_moves_the_value_and_setting_drops_it() {
    let count = Rc::new(Cell::new(1));
    let copy = 5;
    let mut number = pin!(copy);
    *number += 1;
    assert_eq!((copy, *number), (5, 6));
    let mut slot = pin!(Some(count.clone()));
    assert!(slot.as_mut().as_pin_mut().is_some());
    slot.set(None);
    assert_eq!(Rc::strong_count(&count), 1);
}

#[test]
fn polls_pass_on_errors_and_waiting() {
    fn double(poll: Poll<Result<u8, u8>>) -> Poll<Result<u8, u32>> {
        Poll::Ready(Ok(2 * std::task::ready!(poll?)))
    }
    assert_eq!(double(Poll::Ready(Ok(2))), Poll::Ready(Ok(4)));
    assert_eq!(double(Poll::Ready(Err(2))), Poll::Ready(Err(2)));
    assert_eq!(double(Poll::Pending), Poll::Pending);
    assert_eq!(poll_once(pin!(pending::<u8>())), Poll::Pending);
    assert_eq!(poll_once(pin!(poll_fn(|_| Poll::Ready(1)).into_future())), Poll::Ready(1));
}

#[test]
#[should_panic(expected = "`Ready` polled after completion")]
fn a_ready_value_is_given_once() {
    let mut once = pin!(ready(1));
    let _ = (poll_once(once.as_mut()), poll_once(once));
}
