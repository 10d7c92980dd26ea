//! A `let` may not match the guard of a lock by `_`.

use std::cell::RefCell;
use std::sync::{Mutex, RwLock};

fn refused(mutex: &Mutex<u8>, lock: &RwLock<u8>) {
    let _ = mutex.lock(); //~ error
    let _ = lock.read().unwrap(); //~ error
    _ = lock.write().unwrap(); //~ error
    let (_, count) = (mutex.lock().unwrap(), 1); //~ error
}

fn accepted(mutex: &Mutex<u8>, cell: &RefCell<u8>) {
    let _guard = mutex.lock();
    let _ = *mutex.lock().unwrap();
    let _ = mutex.lock().ok();
    let _ = cell.borrow();
    if let Ok(_) = mutex.lock() {}
    #[allow(let_underscore_lock)]
    let _ = mutex.lock();
}
