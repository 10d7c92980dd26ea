// Async functions and blocks keep their variables from one poll to the next.

use std::fmt::Display;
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

async fn slowly<T>(value: T) -> T {
    pause().await;
    value
}

#[test]
fn nothing_runs_before_the_first_poll() {
    let mut steps = Vec::new();
    let mut polls = 1;
    {
        let mut future = pin!(async {
            steps.push(1);
            pause().await;
            steps.push(2);
            pause().await;
        });
        while poll(future.as_mut()).is_pending() {
            polls += 1;
        }
    }
    drop(async { steps.push(3) });
    assert_eq!((steps, polls), (vec![1, 2], 3));
}

#[test]
fn nested_loops_go_on_where_they_stopped() {
    async fn table(size: u32) -> Vec<u32> {
        let mut cells = Vec::new();
        'rows: for row in 1.. {
            let mut column = 0;
            while slowly(column).await < size {
                column += 1;
                match row * column {
                    4 => continue,
                    6 => continue 'rows,
                    8 => break 'rows,
                    cell => cells.push(slowly(cell).await),
                }
                for _ in 0..2 {
                    *cells.last_mut().unwrap() += 10;
                }
            }
        }
        cells
    }
    assert_eq!(run(table(3)), [21, 22, 23, 22, 23]);
}

#[test]
fn a_borrow_of_a_local_outlasts_a_suspension() {
    async fn fill(slots: &mut [u64]) -> &u64 {
        for (number, slot) in (1..).zip(slots.iter_mut()) {
            *slot = slowly(number).await;
        }
        &slots[1]
    }
    let total = run(async {
        let mut slots = [0; 9];
        let second = *fill(&mut slots).await;
        let other = [slowly(100u64).await; 9];
        pause().await;
        second + slots.iter().sum::<u64>() + other[slowly(3usize).await]
    });
    assert_eq!(total, 147);
}

#[test]
fn operands_wait_for_each_other() {
    let text = run(async {
        let pair = (String::from("a"), slowly(String::from("b")).await, slowly(1.5).await + 1.0);
        let wide = slowly(1u128 << 100).await >> slowly(98).await;
        match slowly(Some(wide)).await {
            Some(4) if slowly(false).await => unreachable!(),
            Some(wide) => format!("{}{}{} {wide} {}", pair.0, pair.1, pair.2, slowly('!').await),
            None => return String::new(),
        }
    });
    assert_eq!(text, "ab2.5 4 !");
}

#[test]
fn return_and_the_question_mark_leave_the_block() {
    async fn sum((first, second): (&str, &str), _: u8) -> Result<i32, Box<dyn std::error::Error>> {
        if first.is_empty() {
            return Err("empty".into());
        }
        let inner = async { Some(second.strip_prefix('+')?.len()) }.await;
        Ok(slowly(first).await.parse::<i32>()? + inner.unwrap_or(0) as i32)
    }
    assert_eq!(run(sum(("4", "+ab"), 0)).unwrap(), 6);
    assert_eq!(run(sum(("4", "ab"), 0)).unwrap(), 4);
    assert!(run(sum(("x", ""), 0)).is_err() && run(sum(("", ""), 0)).is_err());
}

#[test]
fn recursion_goes_through_a_box() {
    async fn digits(number: u32) -> String {
        let last = slowly(number % 10).await.to_string();
        if number < 10 { last } else { Box::pin(digits(number / 10)).await.to_uppercase() + &last }
    }
    fn depth(number: u32) -> Pin<Box<dyn Future<Output = u32> + Send>> {
        Box::pin(async move { if number == 0 { 0 } else { depth(number - 1).await + 1 } })
    }
    assert_eq!((run(digits(4071)), run(depth(50))), ("4071".into(), 50));
}

#[test]
fn traits_have_async_methods() {
    trait Store {
        type Item: Display;
        async fn get(&self, key: usize) -> Option<&Self::Item>;
        fn len(&self) -> impl Future<Output = usize> + Send;

        async fn last(&self) -> impl Display {
            self.get(self.len().await - 1).await.map_or(String::new(), |item| item.to_string())
        }
    }
    impl<T: Display + Sync> Store for Vec<T> {
        type Item = T;

        async fn get(&self, key: usize) -> Option<&T> {
            slowly(self[..].get(key)).await
        }

        async fn len(&self) -> usize {
            Vec::len(self)
        }
    }
    async fn show(store: &impl Store) -> String {
        store.last().await.to_string()
    }
    assert_eq!(run(show(&vec![1, 2, 3])), "3");
}

#[test]
fn await_takes_whatever_turns_into_a_future() {
    struct Order(u8);
    impl IntoFuture for Order {
        type Output = u8;
        type IntoFuture = Pin<Box<dyn Future<Output = u8>>>;

        fn into_future(self) -> Self::IntoFuture {
            Box::pin(slowly(self.0 * 2))
        }
    }
    assert_eq!(run(async { Order(4).await + async { async { 1 } }.await.await }), 9);
}

#[test]
fn a_future_may_never_give_a_value() {
    async fn tick(count: &mut u8) -> ! {
        loop {
            *count += 1;
            pause().await;
        }
    }
    let mut count = 0;
    {
        let mut future = pin!(async { tick(&mut count).await });
        (0..3).for_each(|_| assert!(poll(future.as_mut()).is_pending()));
    }
    assert_eq!(count, 3);
}

#[test]
fn futures_that_are_awaited_in_turn_share_their_room() {
    async fn large() -> u8 {
        let buffer = [1u8; 1000];
        pause().await;
        buffer[999]
    }
    let future = async { large().await + large().await + large().await };
    assert!((1000..1100).contains(&size_of_val(&future)));
    assert_eq!(run(future), 3);
}

#[test]
#[should_panic(expected = "`async fn` resumed after completion")]
fn a_finished_future_cannot_be_polled() {
    let mut future = pin!(async {});
    let _ = (poll(future.as_mut()), poll(future));
}
