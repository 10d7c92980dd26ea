// What the borrow checker and the late checks refuse in async code, beside what they must accept.

use std::rc::Rc;
use std::sync::Mutex;

fn spawn(_: impl Future + Send + 'static) {}
async fn pause() {}

async fn held_across_an_await() {
    let shared = Rc::new(1);
    pause().await;
    drop(shared);
}

async fn gone_before_the_await() {
    {
        let shared = Rc::new(1);
        assert_eq!(*shared, 1);
    }
    let (moved, pointer) = (Rc::new(2), std::ptr::null::<u8>());
    drop((moved, pointer));
    drop(async { Rc::new(3) }.await);
    pause().await;
}

fn sends(lock: &'static Mutex<u8>) {
    spawn(gone_before_the_await());
    spawn(async move { *lock.lock().unwrap() += 1 });
}

fn sends_a_local() {
    spawn(held_across_an_await()); //~ error
}

async fn recurses(depth: u8) { //~ E0733
    if depth > 0 {
        recurses(depth - 1).await
    }
}
