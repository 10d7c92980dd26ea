//! Threads that never block still let the others run.

use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering::*};
use std::sync::{Arc, Mutex, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

#[test]
fn spin_loops_make_progress() {
    let ball = AtomicU32::new(0);
    let play = |side: u32| {
        for round in 0..20 {
            while ball.load(Acquire) != 2 * round + side {}
            ball.fetch_add(1, Release);
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| play(1));
        play(0)
    });
    assert_eq!(ball.into_inner(), 40);
}

#[test]
fn an_iterator_can_spin() {
    let flag = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| std::iter::repeat_with(|| flag.load(SeqCst)).find(|&is_set| is_set));
        scope.spawn(|| flag.store(true, SeqCst));
    });
}

#[test]
fn an_endless_loop_leaves_time_for_a_timeout() {
    let (sender, receiver) = mpsc::channel::<()>();
    thread::spawn(move || {
        let _sender = sender;
        loop {}
    });
    assert_eq!(receiver.recv_timeout(Duration::from_millis(3)), Err(mpsc::RecvTimeoutError::Timeout));
}

#[test]
fn counts_and_cells_can_be_polled() {
    let mut shared = Arc::new(OnceLock::new());
    let other = shared.clone();
    thread::spawn(move || other.set(5));
    while shared.get().is_none() {}
    while Arc::get_mut(&mut shared).is_none() {}
    assert_eq!(shared.get(), Some(&5));
}

#[test]
fn a_thread_that_keeps_taking_a_lock_lets_another_have_it() {
    let is_done = Mutex::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            loop {
                let guard = is_done.lock().unwrap();
                if *guard {
                    break;
                }
                thread::yield_now();
            }
        });
        scope.spawn(|| *is_done.lock().unwrap() = true);
    });
}

const fn squares() -> [u32; 20_000] {
    let (mut table, mut index) = ([0; 20_000], 0);
    while index < table.len() {
        table[index] = (index * index) as u32;
        index += 1;
    }
    table
}

static SQUARES: [u32; 20_000] = squares();

#[test]
fn no_thread_sees_a_static_half_made() {
    let handles = [(); 3].map(|()| thread::spawn(|| SQUARES[19_999]));
    assert_eq!(handles.map(|handle| handle.join().unwrap()), [19_999 * 19_999; 3]);
}

#[test]
fn an_update_starts_again_when_another_came_between() {
    let count = AtomicU32::new(0);
    let add = || {
        count.update(SeqCst, SeqCst, |seen| {
            thread::yield_now();
            seen + 1
        })
    };
    thread::scope(|scope| (0..5).for_each(|_| _ = scope.spawn(add)));
    assert_eq!(count.into_inner(), 5);
}

#[test]
fn pointers_are_atomic() {
    let mut numbers = [1u32, 2, 3];
    let first = numbers.as_mut_ptr();
    let pointer = AtomicPtr::<u32>::default();
    assert_eq!(pointer.compare_exchange(first, first, SeqCst, SeqCst), Err(std::ptr::null_mut()));
    pointer.store(first, SeqCst);
    thread::scope(|scope| _ = scope.spawn(|| pointer.fetch_ptr_add(2, SeqCst).is_null()));
    pointer.fetch_or(1, SeqCst);
    assert_eq!(pointer.fetch_and(!1, SeqCst).addr() & 1, 1);
    assert_eq!(unsafe { AtomicU32::from_ptr(pointer.into_inner()) }.fetch_or(4, SeqCst), 3);
    assert_eq!(numbers, [1, 2, 7]);
}

#[test]
fn no_thread_is_always_too_late() {
    let (is_offered, served) = (AtomicBool::new(false), AtomicU32::new(0));
    thread::scope(|scope| {
        for taker in 0..4 {
            let (is_offered, served) = (&is_offered, &served);
            scope.spawn(move || {
                while served.load(SeqCst) != 0b1111 {
                    if is_offered.swap(false, SeqCst) {
                        served.fetch_or(1 << taker, SeqCst);
                    }
                    thread::yield_now();
                }
            });
        }
        while served.load(SeqCst) != 0b1111 {
            is_offered.store(true, SeqCst);
            thread::yield_now();
        }
    });
}
