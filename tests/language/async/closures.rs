// Async closures, and the traits through which they are called.

use std::cell::Cell;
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

async fn twice(action: impl AsyncFn(&str) -> usize) -> usize {
    let text = String::from("abc");
    action(&text).await + action(&text[1..]).await
}

async fn each(items: &[u8], mut action: impl AsyncFnMut(&u8)) {
    for item in items {
        action(item).await;
    }
}

async fn once<T, F: AsyncFnOnce() -> T>(action: F) -> T {
    action().await
}

#[test]
fn the_future_borrows_the_arguments_and_the_captures() {
    let suffix = String::from("xy");
    let measure = async move |text: &str| {
        pause().await;
        text.len() + suffix.len()
    };
    assert_eq!(run(measure("a")), 3);
    assert_eq!(run(twice(&measure)), 9);
    assert_eq!(run(twice(Box::new(measure))), 9);
    assert_eq!(run(twice(async |text| text.chars().count())), 5);
}

#[test]
fn a_closure_changes_what_it_captures() {
    let mut seen = Vec::new();
    let mut note = async |&item: &u8| {
        pause().await;
        seen.push(item);
    };
    run(note(&9));
    run(each(&[1, 2], &mut note));
    run(each(&[3], note));
    assert_eq!(seen, [9, 1, 2, 3]);

    let mut total = 0;
    let mut add = async move |step| -> u8 {
        total += step;
        total
    };
    assert_eq!((run(add(1)), run(add(2)), total), (1, 3, 0));
}

#[test]
fn a_closure_gives_up_what_it_captures() {
    let (name, title) = (String::from("Ada"), String::from("Lady "));
    let calls = Cell::new(0);
    assert_eq!(run(once(async move || title + &name)), "Lady Ada");
    run(once(async || calls.set(1)));
    assert_eq!(calls.get(), 1);
}

#[test]
fn functions_and_plain_closures_that_give_futures_count_too() {
    async fn length(text: &str) -> usize {
        text.len()
    }
    fn plain<F: Future<Output = u8>>(action: impl Fn(u8) -> F) -> u8 {
        run(action(1)) + run(action(2))
    }
    assert_eq!(run(twice(length)), 5);
    assert_eq!(run(once(|| async { 7 })), 7);
    assert_eq!(plain(async |number| number * 2), 6);
    assert_eq!(plain(|number| async move { number * 3 }), 9);
}
