//! Which closures `catch_unwind` takes.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::atomic::AtomicU8;
use std::sync::{Arc, Mutex, Once, RwLock};

struct Counter(Cell<u8>);

fn safe<T: UnwindSafe>() {}

fn accepted<F: Fn() + RefUnwindSafe>(action: F, mut total: u8) {
    safe::<(&Vec<String>, Rc<u8>, Cell<u8>, Counter, Arc<Mutex<Cell<u8>>>, &RwLock<Counter>, &AtomicU8, &Once)>();
    safe::<Box<dyn Fn() + UnwindSafe>>();
    let _ = catch_unwind(|| action());
    let _ = catch_unwind(AssertUnwindSafe(|| total += 1));
}

fn changes(mut total: u8) {
    let _ = catch_unwind(|| total += 1); //~ E0277
}

fn shares(counter: Counter) {
    let _ = catch_unwind(|| counter.0.set(1)); //~ E0277
}

fn refused() {
    safe::<Rc<RefCell<u8>>>(); //~ E0277
    safe::<&dyn Fn()>(); //~ E0277
}
