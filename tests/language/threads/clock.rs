//! `Instant` and `SystemTime`, in a program with one thread.

use std::thread;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

#[test]
fn sleeping_moves_both_clocks() {
    let (instant, date) = (Instant::now(), SystemTime::now());
    thread::sleep(Duration::from_millis(20));
    thread::park_timeout(Duration::ZERO);
    assert!(instant.elapsed() >= Duration::from_millis(20));
    assert!(date.elapsed().unwrap() >= Duration::from_millis(20));
    assert!(date.duration_since(UNIX_EPOCH).unwrap().as_secs() > 1_700_000_000);
}

#[test]
fn a_loop_that_waits_for_the_clock_ends() {
    let deadline = Instant::now() + Duration::from_millis(10);
    while Instant::now() < deadline {}
    assert_eq!(deadline.checked_duration_since(Instant::now() + Duration::from_nanos(1)), None);
}

#[test]
fn moments_reach_before_the_epoch() {
    let before = UNIX_EPOCH - Duration::new(1, 250);
    assert_eq!(format!("{before:?}"), "SystemTime { tv_sec: -2, tv_nsec: 999999750 }");
    assert_eq!(before.duration_since(UNIX_EPOCH).unwrap_err().duration(), Duration::new(1, 250));
    assert_eq!((before + Duration::new(3, 500)).duration_since(UNIX_EPOCH).unwrap(), Duration::new(2, 250));
    assert_eq!(UNIX_EPOCH.checked_add(Duration::MAX), None);
    assert!(UNIX_EPOCH.checked_sub(Duration::from_secs(1 << 63)).is_some());
    let now = Instant::now();
    assert_eq!(now - (now + Duration::from_secs(1)), Duration::ZERO);
}

#[test]
#[should_panic(expected = "overflow when adding duration to instant")]
fn a_moment_can_overflow() {
    let _ = Instant::now() + Duration::MAX;
}
