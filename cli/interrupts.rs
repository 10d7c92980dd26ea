//! Holds back Ctrl-C while a temporary file exists, since a process that a signal ends cleans nothing up.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

struct Handlers {
    /// While this is set, a signal ends the process at once.
    may_end: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

/// Does `work` to its end. If a signal to stop came meanwhile, that signal then ends the process.
pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
    static HANDLERS: LazyLock<io::Result<Handlers>> = LazyLock::new(install);
    // A report is worth more than the promise to leave nothing behind.
    let Ok(Handlers { may_end, pending }) = &*HANDLERS else { return work() };
    let obey_signal = || {
        if let signal @ 1.. = pending.load(Ordering::SeqCst) {
            // This fails only for a signal that the library does not know.
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    };
    may_end.store(false, Ordering::SeqCst);
    // A handler on another thread may have decided to end the process just before.
    obey_signal();
    let result = work();
    may_end.store(true, Ordering::SeqCst);
    obey_signal();
    result
}

fn install() -> io::Result<Handlers> {
    let handlers = Handlers { may_end: Arc::new(true.into()), pending: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, handlers.pending.clone(), signal as usize)?;
        flag::register_conditional_default(signal, handlers.may_end.clone())?;
    }
    Ok(handlers)
}
