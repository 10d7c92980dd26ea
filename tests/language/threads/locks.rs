//! Locks, condition variables and cells that make a thread wait.

use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Barrier, Condvar, LazyLock, Mutex, Once, OnceLock, RwLock, RwLockWriteGuard};
use std::thread;
use std::time::{Duration, Instant};

fn on_threads(count: usize, action: impl Fn() + Sync) {
    thread::scope(|scope| (0..count).for_each(|_| _ = scope.spawn(&action)));
}

#[test]
fn a_mutex_keeps_others_out() {
    let count = Mutex::new(0);
    on_threads(6, || {
        for _ in 0..30 {
            let mut guard = count.lock().unwrap();
            let seen = *guard;
            thread::yield_now();
            *guard = seen + 1;
        }
    });
    assert_eq!(count.into_inner().unwrap(), 180);
}

#[test]
fn readers_share_and_writers_do_not() {
    let (pair, all_read) = (RwLock::new((0, 0)), Barrier::new(4));
    on_threads(4, || {
        let guard = pair.read().unwrap();
        assert!(pair.try_write().is_err());
        all_read.wait();
        drop(guard);
        let mut guard = pair.write().unwrap();
        guard.0 += 1;
        thread::yield_now();
        guard.1 += 1;
        let guard = RwLockWriteGuard::downgrade(guard);
        thread::yield_now();
        assert_eq!(guard.0, guard.1);
    });
    assert_eq!(pair.into_inner().unwrap(), (4, 4));
}

#[test]
fn a_waiter_hears_of_poison() {
    let (lock, changed) = (Mutex::new(false), Condvar::new());
    thread::scope(|scope| {
        let guard = lock.lock().unwrap();
        let spoiler = scope.spawn(|| {
            let mut guard = lock.lock().unwrap();
            *guard = true;
            changed.notify_all();
            panic!()
        });
        assert!(*changed.wait_while(guard, |is_set| !*is_set).unwrap_err().into_inner());
        assert!(spoiler.join().is_err());
    });
}

#[test]
fn a_condvar_times_out_or_is_notified() {
    let (lock, changed, start) = (Mutex::new(0), Condvar::new(), Instant::now());
    let (guard, result) =
        changed.wait_timeout_while(lock.lock().unwrap(), Duration::from_millis(5), |_| true).unwrap();
    assert!(result.timed_out() && start.elapsed() >= Duration::from_millis(5));
    thread::scope(|scope| {
        scope.spawn(|| {
            *lock.lock().unwrap() = 1;
            changed.notify_one()
        });
        let (guard, result) = changed.wait_timeout_while(guard, Duration::MAX, |n| *n == 0).unwrap();
        assert_eq!((*guard, result.timed_out()), (1, false));
    });
}

#[test]
fn a_barrier_has_one_leader_each_time() {
    let (barrier, leaders) = (Barrier::new(3), AtomicU32::new(0));
    on_threads(3, || (0..4).for_each(|_| _ = leaders.fetch_add(barrier.wait().is_leader().into(), SeqCst)));
    assert_eq!(leaders.into_inner(), 4);
}

#[test]
fn a_slow_initialiser_runs_once() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    fn slowly() -> u32 {
        thread::sleep(Duration::from_millis(2));
        CALLS.fetch_add(1, SeqCst)
    }
    static LAZY: LazyLock<u32> = LazyLock::new(slowly);
    let (once, cell) = (Once::new(), OnceLock::new());
    thread::scope(|scope| {
        let waiter = scope.spawn(|| *cell.wait());
        on_threads(3, || {
            assert_eq!(*LAZY, 0);
            once.call_once(|| _ = slowly());
            assert_eq!(*cell.get_or_init(slowly), 2);
        });
        assert_eq!(waiter.join().unwrap(), 2);
    });
    assert_eq!(CALLS.load(SeqCst), 3);
}

#[test]
fn locks_are_as_large_as_in_rust() {
    assert_eq!([size_of::<Mutex<u8>>(), size_of::<Mutex<u64>>(), size_of::<RwLock<u32>>()], [8, 16, 16]);
}
