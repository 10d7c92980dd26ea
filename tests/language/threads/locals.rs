//! Each thread has its own thread locals, and drops them when it ends.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{self, Sender};
use std::thread;

struct Tells(&'static str, Sender<(&'static str, bool)>);

impl Drop for Tells {
    fn drop(&mut self) {
        thread::yield_now();
        self.1.send((self.0, FIRST.try_with(|_| ()).is_ok())).unwrap();
        if self.0 == "first" {
            LATE.set(Some(Tells("late", self.1.clone())));
        }
    }
}

thread_local! {
    static COUNT: Cell<u32> = const { Cell::new(10) };
    static NEVER_MADE: Cell<u32> = panic!();
    static FIRST: RefCell<Option<Tells>> = RefCell::new(None);
    static LATE: RefCell<Option<Tells>> = const { RefCell::new(None) };
}

#[test]
fn values_are_separate() {
    COUNT.set(1);
    let count = |steps: u32| {
        thread::spawn(move || {
            for _ in 0..steps {
                COUNT.set(COUNT.get() + 1);
                thread::yield_now();
            }
            COUNT.get()
        })
    };
    assert_eq!([3, 5].map(count).map(|handle| handle.join().unwrap()), [13, 15]);
    assert_eq!(COUNT.get(), 1);
}

#[test]
fn setting_a_value_skips_its_initialiser() {
    NEVER_MADE.set(4);
    assert_eq!(NEVER_MADE.get(), 4);
}

#[test]
fn destructors_have_run_when_a_thread_is_joined() {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || FIRST.set(Some(Tells("first", sender)))).join().unwrap();
    assert_eq!(receiver.try_iter().collect::<Vec<_>>(), [("first", false), ("late", false)]);
}
