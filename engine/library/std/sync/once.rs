//! An action that runs to its end at most once.

use super::OnceLock;
use crate::cell::Cell;
use crate::{fmt, intrinsics};

pub struct Once {
    done: OnceLock<()>,
    is_poisoned: Cell<bool>,
}

#[derive(Debug)]
pub struct OnceState {
    poisoned: bool,
}

impl OnceState {
    pub fn is_poisoned(&self) -> bool { self.poisoned }
}

impl Once {
    pub const fn new() -> Once { Once { done: OnceLock::new(), is_poisoned: Cell::new(false) } }
    pub fn is_completed(&self) -> bool { self.done.get().is_some() }

    pub fn call_once<F: FnOnce()>(&self, action: F) {
        self.call_once_force(|state| {
            if intrinsics::unwinds() && state.poisoned {
                intrinsics::panic("Once instance has previously been poisoned")
            }
            action()
        })
    }

    pub fn call_once_force<F: FnOnce(&OnceState)>(&self, action: F) {
        let state = OnceState { poisoned: self.is_poisoned.get() };
        guarded!(self.done.get_or_init(|| action(&state)), on_panic: self.is_poisoned.set(true));
    }
}

impl fmt::Debug for Once {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Once { .. }") }
}
