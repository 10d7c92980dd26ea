// Async code under an executor of its own: suspended loops, an async closure, and a future that is cancelled.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub struct Lease<'a>(&'a Cell<u32>);

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

pub async fn wait(mut ticks: u32) {
    poll_fn(|_| match ticks.checked_sub(1) {
        Some(left) => {
            ticks = left;
            Poll::Pending
        }
        None => Poll::Ready(()),
    })
    .await
}

pub async fn download(sizes: &[u32], open: &Cell<u32>, mut report: impl AsyncFnMut(u32)) -> Result<u32, usize> {
    open.set(open.get() + 1);
    let _lease = Lease(open);
    let mut total = 0;
    for (position, &size) in sizes.iter().enumerate() {
        if size > 100 {
            return Err(position);
        }
        wait(size / 10).await;
        total += size;
        report(total).await;
    }
    Ok(total)
}

pub fn within<T>(ticks: u32, future: impl Future<Output = T>) -> Option<T> {
    let mut future = pin!(future);
    for _ in 0..=ticks {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Some(output);
        }
    }
    None
}

#[test]
fn reports_each_part() {
    let (open, mut seen) = (Cell::new(0), Vec::new());
    assert_eq!(within(5, download(&[20, 30], &open, async |total| seen.push(total))), Some(Ok(50)));
    assert_eq!((seen, open.get()), (vec![20, 50], 0));
}

#[test]
fn a_late_download_is_closed() {
    let open = Cell::new(0);
    assert_eq!(within(4, download(&[20, 30], &open, async |_| assert_eq!(open.get(), 1))), None);
    assert_eq!(open.get(), 0);
}

#[test]
fn refuses_a_large_part() {
    assert_eq!(within(9, download(&[1, 500], &Cell::new(0), async |_| ())), Some(Err(1)));
}
