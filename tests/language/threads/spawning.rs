//! Starting, joining and naming threads, and what a panic does to them.

use std::panic;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};
use std::thread::{self, Builder};
use std::time::Duration;

#[test]
fn a_thread_hands_over_its_result() {
    let handles: Vec<_> = (0..50u64).map(|n| thread::spawn(move || vec![n; 3])).collect();
    let sum: u64 = handles.into_iter().flat_map(|handle| handle.join().unwrap()).sum();
    assert_eq!(sum, 3 * 49 * 25);
}

#[test]
fn threads_have_names_and_ids() {
    let handle = Builder::new().name("worker".into()).spawn(thread::current).unwrap();
    let outside = handle.thread().clone();
    let inside = handle.join().unwrap();
    assert_eq!((inside.id(), inside.name()), (outside.id(), Some("worker")));
    assert_eq!(thread::current().name(), Some("threads_have_names_and_ids"));
    assert_ne!(inside.id(), thread::current().id());
    assert!(thread::spawn(|| thread::current().name().is_none()).join().unwrap());
}

#[test]
fn a_panic_ends_only_its_thread() {
    let number = 7;
    let payload = thread::spawn(move || panic!("number {number}")).join().unwrap_err();
    assert_eq!(payload.downcast_ref::<String>().unwrap(), "number 7");
    assert!(!thread::panicking());
}

#[test]
fn a_thread_can_wait_while_it_unwinds() {
    struct Meets(Arc<Barrier>);
    impl Drop for Meets {
        fn drop(&mut self) {
            self.0.wait();
            assert!(thread::panicking());
        }
    }
    let barrier = Arc::new(Barrier::new(4));
    let spawn = |code: i32| {
        let meets = Meets(barrier.clone());
        thread::spawn(move || {
            let _meets = meets;
            panic::panic_any(code)
        })
    };
    let handles = [1, 2, 3].map(spawn);
    barrier.wait();
    assert!(!thread::panicking());
    assert_eq!(handles.map(|handle| *handle.join().unwrap_err().downcast::<i32>().unwrap()), [1, 2, 3]);
}

#[test]
fn scoped_threads_borrow_from_each_other() {
    let mut totals = [0usize; 3];
    thread::scope(|outer| {
        for (index, total) in totals.iter_mut().enumerate() {
            outer.spawn(move || {
                let local = AtomicUsize::new(index);
                thread::scope(|inner| {
                    for _ in 0..4 {
                        inner.spawn(|| {
                            thread::yield_now();
                            local.fetch_add(10, SeqCst)
                        });
                    }
                });
                *total = local.into_inner();
            });
        }
    });
    assert_eq!(totals, [40, 41, 42]);
}

#[test]
#[should_panic(expected = "a scoped thread panicked")]
fn a_scope_passes_on_a_panic_that_nobody_joined() {
    thread::scope(|scope| {
        scope.spawn(|| panic!());
    });
}

#[test]
fn a_scope_that_panics_still_waits() {
    let ended = AtomicUsize::new(0);
    let result = panic::catch_unwind(|| {
        thread::scope(|scope| {
            assert!(scope.spawn(|| panic!()).join().is_err());
            scope.spawn(|| {
                thread::sleep(Duration::from_millis(5));
                ended.store(1, SeqCst)
            });
            panic!("own")
        })
    });
    assert_eq!((result.unwrap_err().downcast_ref::<&str>(), ended.into_inner()), (Some(&"own"), 1));
}

#[test]
fn an_unpark_is_kept_for_the_next_park() {
    thread::current().unpark();
    thread::park();
    let flag = Arc::new(AtomicUsize::new(0));
    let seen = flag.clone();
    let parked = thread::spawn(move || {
        while seen.load(SeqCst) == 0 {
            thread::park()
        }
    });
    thread::sleep(Duration::from_millis(2));
    assert!(!parked.is_finished());
    flag.store(1, SeqCst);
    parked.thread().unpark();
    parked.join().unwrap();
}

#[test]
fn a_test_ends_without_the_threads_that_it_left() {
    let (_sender, receiver) = mpsc::channel::<()>();
    thread::spawn(move || receiver.recv());
    thread::spawn(|| loop { thread::park() });
    thread::sleep(Duration::from_millis(1));
}

/// Each level keeps values of every kind across the switches of all levels below it.
fn descend(depth: u32, above: &[u64; 40], single: f32, double: f64) -> (u128, f32, f64) {
    let own = above.map(|word| word + 1);
    thread::yield_now();
    if depth == 0 {
        return (own[39].into(), single, double);
    }
    let (sum, single_below, double_below) = descend(depth - 1, &own, single + 1.0, double * 1.0);
    thread::yield_now();
    (sum + u128::from(own[7] - above[7]), single_below, double_below + double)
}

#[test]
fn deep_frames_survive_a_switch() {
    let run = |start: u64| thread::spawn(move || [0; 2].map(|_| descend(500, &[start; 40], 0.5, 0.25)));
    for (handle, start) in [run(0), run(9000)].into_iter().zip([0, 9000]) {
        assert_eq!(handle.join().unwrap(), [(start + 1001, 500.5, 125.25); 2]);
    }
}

fn depth_of(n: u64, parent: &u64) -> u64 {
    let own = [*parent + 1; 8];
    if n == 0 { own[7] } else { std::hint::black_box(depth_of(n - 1, &own[n as usize % 8])) }
}

#[test]
fn a_thread_has_the_stack_that_it_asks_for() {
    let deep = Builder::new().stack_size(256 << 20).spawn(|| depth_of(300_000, &0)).unwrap();
    assert_eq!(deep.join().unwrap(), 300_001);
    assert!(Builder::new().stack_size(isize::MAX as usize).spawn(|| ()).is_err());
}

fn count_down(n: u32) -> u32 {
    if n == 0 { 0 } else { 1 + count_down(n - 1) }
}

#[test]
fn a_suspended_thread_can_recurse_past_the_stack_of_the_host() {
    let (sender, receiver) = mpsc::sync_channel(0);
    let deep = move || (0..2).for_each(|_| sender.send(count_down(2_000_000)).unwrap());
    Builder::new().stack_size(512 << 20).spawn(deep).unwrap();
    assert_eq!(receiver.iter().collect::<Vec<_>>(), [2_000_000; 2]);
}
