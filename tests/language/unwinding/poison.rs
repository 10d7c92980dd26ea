//! Locks, cells and buffers that a panic interrupts.

use std::cell::{LazyCell, OnceCell, RefCell};
use std::io::{self, BufWriter, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, Mutex, Once, OnceLock, RwLock, TryLockError};

fn message_of<T>(action: impl FnOnce() -> T) -> &'static str {
    *catch_unwind(AssertUnwindSafe(action)).err().unwrap().downcast().unwrap()
}

#[test]
fn a_mutex_is_poisoned_and_released() {
    let mut mutex = Mutex::new(1);
    message_of(|| { let mut guard = mutex.lock().unwrap(); *guard = 2; panic!() });
    assert_eq!(*mutex.lock().unwrap_err().into_inner(), 2);
    assert!(matches!(mutex.try_lock(), Err(TryLockError::Poisoned(_))) && mutex.get_mut().is_err());
    assert_eq!(format!("{mutex:?}"), "Mutex { data: 2, poisoned: true, .. }");
    mutex.clear_poison();
    assert_eq!(mutex.into_inner().unwrap(), 2);
}

#[test]
fn only_a_writer_poisons() {
    let lock = RwLock::new(1);
    message_of(|| { let _guard = lock.read(); panic!() });
    assert!(!lock.is_poisoned());
    message_of(|| { let _guard = lock.write(); panic!() });
    assert!(lock.read().is_err() && lock.write().is_err() && lock.into_inner().is_err());
}

#[test]
fn a_lock_taken_during_cleanup_is_not_poisoned() {
    struct Count<'a>(&'a Mutex<u8>);
    impl Drop for Count<'_> {
        fn drop(&mut self) { *self.0.lock().unwrap() += 1 }
    }
    let mutex = Mutex::new(0);
    message_of(|| { let _count = Count(&mutex); panic!() });
    assert_eq!(*mutex.lock().unwrap(), 1);
}

#[test]
fn a_borrow_is_released() {
    let cell = RefCell::new(1);
    message_of(|| { let _borrow = cell.borrow_mut(); panic!() });
    message_of(|| cell.replace_with(|_| panic!()));
    assert_eq!(cell.replace(2), 1);
}

#[test]
fn once_is_poisoned_until_it_is_forced() {
    let once = Once::new();
    message_of(|| once.call_once(|| panic!()));
    assert_eq!(message_of(|| once.call_once(|| {})), "Once instance has previously been poisoned");
    once.call_once_force(|state| assert!(state.is_poisoned()));
    once.call_once(|| unreachable!());
    assert!(once.is_completed());
}

#[test]
fn lazy_values_are_poisoned_and_once_cells_are_not() {
    let (lock, cell) = (LazyLock::<u8>::new(|| panic!("first")), LazyCell::<u8>::new(|| panic!("first")));
    assert_eq!([message_of(|| *lock), message_of(|| *cell)], ["first"; 2]);
    assert_eq!(message_of(|| *lock), "LazyLock instance has previously been poisoned");
    assert_eq!(message_of(|| *cell), "LazyCell instance has previously been poisoned");
    let (lock, cell) = (OnceLock::new(), OnceCell::new());
    message_of(|| lock.get_or_init(|| panic!()));
    message_of(|| cell.get_or_init(|| panic!()));
    assert_eq!((lock.get_or_init(|| 1), cell.get_or_init(|| 2)), (&1, &2));
}

#[test]
fn a_buffer_is_flushed_unless_its_writer_panicked() {
    struct Broken;
    impl Write for Broken {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> { panic!("broken") }
        fn flush(&mut self) -> io::Result<()> { Ok(()) }
    }
    let mut written = Vec::new();
    message_of(|| { let mut writer = BufWriter::new(&mut written); writer.write_all(b"kept").unwrap(); panic!() });
    assert_eq!(written, b"kept");
    assert_eq!(message_of(|| { let mut writer = BufWriter::new(Broken); writer.write_all(b"lost")?; writer.flush() }), "broken");
}
