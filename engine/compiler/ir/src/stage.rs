//! Announces what the engine is doing, so that a host with a clock can time it.

use std::cell::Cell;

/// The stage outside all others: the host's own work.
pub const OUTSIDE: &str = "other";

thread_local! {
    static LISTENER: Cell<fn(&'static str)> = const { Cell::new(|_| {}) };
    static CURRENT: Cell<&'static str> = const { Cell::new(OUTSIDE) };
}

/// From now on, `listener` hears the name of each stage that this thread begins or returns to.
pub fn listen(listener: fn(&'static str)) {
    LISTENER.set(listener);
}

/// Lasts until it is dropped. A stage that begins meanwhile interrupts it.
#[must_use]
pub struct Stage {
    interrupted: &'static str,
}

pub fn begin(name: &'static str) -> Stage {
    Stage { interrupted: switch_to(name) }
}

impl Drop for Stage {
    fn drop(&mut self) {
        switch_to(self.interrupted);
    }
}

fn switch_to(name: &'static str) -> &'static str {
    LISTENER.get()(name);
    CURRENT.replace(name)
}
