use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

fn depth(n: u32) -> u32 {
    if n == 0 { 0 } else { 1 + depth(n - 1) }
}

pub fn depths(jobs: &[u32], workers: usize) -> Vec<u32> {
    let (next, results) = (Mutex::new(jobs.iter().enumerate()), Mutex::new(vec![0; jobs.len()]));
    let take = || next.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some((index, &job)) = take() {
                    thread::yield_now();
                    let found = depth(job);
                    results.lock().unwrap()[index] = found;
                }
            });
        }
    });
    results.into_inner().unwrap()
}

pub fn first_even(numbers: Vec<u32>) -> u32 {
    let (sender, receiver) = mpsc::sync_channel(0);
    let offering = sender.clone();
    thread::spawn(move || {
        for number in numbers {
            thread::sleep(Duration::from_millis(2));
            if number % 2 == 0 && offering.send(number).is_err() {
                break;
            }
        }
    });
    receiver.recv().unwrap()
}

#[test]
fn workers_share_the_jobs() {
    assert_eq!(depths(&[3, 15_000, 0, 7], 3), [3, 15_000, 0, 7]);
}

#[test]
fn the_first_answer_wins() {
    let start = Instant::now();
    assert_eq!(first_even(vec![1, 3, 4, 6]), 4);
    assert!(start.elapsed() >= Duration::from_millis(6));
}
