//! An action that runs to its end at most once, and the values that such an action makes.

use crate::cell::{Cell, UnsafeCell};
use crate::thread::turns;
use crate::thread::waiting::Queue;
use crate::{fmt, intrinsics};

pub struct Once {
    stage: Cell<Stage>,
    waiting: Queue,
}

#[derive(Clone, Copy)]
enum Stage {
    New,
    Running,
    Poisoned,
    Done,
}

#[derive(Debug)]
pub struct OnceState {
    poisoned: bool,
}

impl !Sync for OnceState {}

pub const ONCE_INIT: Once = Once::new();

const PURPOSE: &str = "for a `Once`, `OnceLock` or `LazyLock`";

impl OnceState {
    pub fn is_poisoned(&self) -> bool { self.poisoned }
}

fn refuse_poison(is_poisoned: bool) {
    if intrinsics::unwinds() && is_poisoned {
        intrinsics::panic("Once instance has previously been poisoned")
    }
}

impl Once {
    pub const fn new() -> Once { Once { stage: Cell::new(Stage::New), waiting: Queue::new() } }

    pub fn is_completed(&self) -> bool {
        if let Stage::Done = self.stage.get() {
            return true;
        }
        turns::synchronise();
        false
    }

    pub fn call_once<F: FnOnce()>(&self, f: F) {
        self.call_once_force(|state| {
            refuse_poison(state.poisoned);
            f()
        })
    }

    pub fn call_once_force<F: FnOnce(&OnceState)>(&self, f: F) {
        while let Stage::Running = self.stage.get() {
            self.waiting.wait(PURPOSE)
        }
        if let before @ (Stage::New | Stage::Poisoned) = self.stage.get() {
            self.stage.set(Stage::Running);
            guarded!(f(&OnceState { poisoned: matches!(before, Stage::Poisoned) }), on_panic: self.end(Stage::Poisoned));
            self.end(Stage::Done)
        }
    }

    pub fn wait(&self) {
        while !matches!(self.stage.get(), Stage::Done) {
            refuse_poison(matches!(self.stage.get(), Stage::Poisoned));
            self.waiting.wait(PURPOSE)
        }
    }

    pub fn wait_force(&self) {
        while !matches!(self.stage.get(), Stage::Done) {
            self.waiting.wait(PURPOSE)
        }
    }

    fn end(&self, stage: Stage) {
        self.stage.set(stage);
        self.waiting.wake_all()
    }
}

impl fmt::Debug for Once {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Once { .. }") }
}

pub struct OnceLock<T> {
    once: Once,
    value: UnsafeCell<Option<T>>,
}

impl<T> OnceLock<T> {
    pub const fn new() -> Self { OnceLock { once: Once::new(), value: UnsafeCell::new(None) } }
    pub fn get(&self) -> Option<&T> { if self.once.is_completed() { Some(self.present()) } else { None } }
    pub fn get_mut(&mut self) -> Option<&mut T> { self.value.get_mut().as_mut() }
    pub fn into_inner(self) -> Option<T> { self.value.into_inner() }

    pub fn set(&self, value: T) -> Result<(), T> {
        let mut offered = Some(value);
        self.once.call_once_force(|_| *self.value.get() = offered.take());
        offered.map_or(Ok(()), Err)
    }

    pub fn get_or_init<F: FnOnce() -> T>(&self, f: F) -> &T {
        self.once.call_once_force(|_| *self.value.get() = Some(f()));
        self.present()
    }

    pub fn wait(&self) -> &T {
        self.once.wait_force();
        self.present()
    }

    fn present(&self) -> &T { (*self.value.get()).as_ref().unwrap() }
}

once_types!(OnceLock LazyLock "OnceLock" "LazyLock");

impl<T: Send + Sync> Sync for OnceLock<T> {}
impl<T: Send + Sync, F: Send> Sync for LazyLock<T, F> {}
