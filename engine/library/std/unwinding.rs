//! The panic that is under way, from where it is raised to where it is caught or ends the test.
//!
//! Only a program that can observe unwinding reaches this module. The compiler carries a panic from one frame to the
//! next, and everything else that is known of it lies in `STATE`.

use crate::any::Any;
use crate::fmt::{self, Arguments};
use crate::intrinsics::{self, read, wrapping_add, wrapping_sub, write};
use crate::mem::ManuallyDrop;

/// A text is boxed only when someone asks for it, so that raising a panic seldom needs the allocator.
pub(crate) enum Payload {
    Text(&'static str),
    String(String),
    Boxed(Box<dyn Any + Send>),
}

pub(crate) struct Panic {
    pub(crate) payload: Payload,
    /// Where in the snippet's sources it was raised.
    pub(crate) offset: u32,
    is_assertion: bool,
}

/// Keeps the code for hooks and locations out of a program that neither sets a hook nor catches a panic.
pub(crate) trait Hook {
    fn report(&self, panic: &Panic);
}

/// What each thread knows of its own panics.
pub(crate) struct State {
    /// The latest panic. It is stale once it has been caught.
    latest: ManuallyDrop<Panic>,
    /// How many panics are under way. A destructor may raise and catch one during the cleanup after another.
    count: usize,
    /// A panic's message is being formatted, or its hook is running.
    is_reporting: bool,
    /// A panic would not end the test.
    pub(crate) is_catching: bool,
}

impl State {
    pub(crate) const CALM: State = State {
        latest: ManuallyDrop { value: Panic { payload: Payload::Text(""), offset: 0, is_assertion: false } },
        count: 0,
        is_reporting: false,
        is_catching: false,
    };
}

/// That of the running thread.
pub(crate) static mut STATE: State = State::CALM;
static mut HOOK: Option<&'static dyn Hook> = None;

impl Payload {
    pub(crate) fn as_any(&self) -> &(dyn Any + Send) {
        match self {
            Payload::Text(text) => text,
            Payload::String(text) => text,
            Payload::Boxed(value) => &**value,
        }
    }

    fn into_box(self) -> Box<dyn Any + Send> {
        match self {
            Payload::Text(text) => Box::new(text),
            Payload::String(text) => Box::new(text),
            Payload::Boxed(value) => value,
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Payload::Text(text) => Some(*text),
            Payload::String(text) => Some(text.as_str()),
            Payload::Boxed(value) => match value.downcast_ref::<&'static str>() {
                Some(text) => Some(*text),
                None => Some(value.downcast_ref::<String>()?.as_str()),
            },
        }
    }
}

pub(crate) fn is_panicking() -> bool { STATE.count != 0 }

pub(crate) fn set_hook(hook: &'static dyn Hook) { HOOK = Some(hook) }

pub(crate) fn raise_panic(text: &'static str) -> ! { raise(Payload::Text(text), false) }
pub(crate) fn raise_assertion(text: &'static str) -> ! { raise(Payload::Text(text), true) }
pub(crate) fn raise_string(text: &str) -> ! { raise(Payload::String(String::from(text)), false) }

/// As in Rust, the payload is a `&'static str` if the text is made of literals alone, and otherwise a `String`.
pub(crate) fn raise_formatted(message: Arguments<'_>, is_assertion: bool) -> ! {
    if let Some(text) = message.as_str() {
        raise(Payload::Text(text), is_assertion)
    }
    let offset = intrinsics::caller_offset();
    let was_reporting = crate::mem::replace(&mut STATE.is_reporting, true);
    let mut text = String::new();
    let _ = fmt::write(&mut text, message);
    STATE.is_reporting = was_reporting;
    let payload = if message.is_constant() { Payload::Text(text.leak()) } else { Payload::String(text) };
    begin(Panic { payload, offset, is_assertion });
    report()
}

pub(crate) fn raise(payload: Payload, is_assertion: bool) -> ! {
    begin(Panic { payload, offset: intrinsics::caller_offset(), is_assertion });
    report()
}

/// Raises a panic that no hook hears of.
pub(crate) fn resume(payload: Box<dyn Any + Send>) -> ! {
    begin(Panic { payload: Payload::Boxed(payload), offset: intrinsics::caller_offset(), is_assertion: false });
    intrinsics::unwind()
}

fn begin(panic: Panic) {
    write(&mut STATE.latest.value, panic);
    STATE.count = wrapping_add(STATE.count, 1);
    if STATE.is_reporting {
        intrinsics::abort_in_hook(STATE.latest.value.offset, latest_text())
    }
}

fn report() -> ! {
    if let Some(hook) = HOOK {
        STATE.is_reporting = true;
        hook.report(&STATE.latest.value);
        STATE.is_reporting = false;
    }
    intrinsics::unwind()
}

pub(crate) fn catch<F: FnOnce() -> R, R>(action: F) -> Result<R, Box<dyn Any + Send>> {
    let outer = read(&STATE.latest);
    let mut result = None;
    intrinsics::catch(|| result = Some(action()));
    match result {
        Some(value) => Ok(value),
        None => Err(take_latest(outer)),
    }
}

/// Ends the latest panic. `outer` is what was the latest before it.
fn take_latest(outer: ManuallyDrop<Panic>) -> Box<dyn Any + Send> {
    STATE.count = wrapping_sub(STATE.count, 1);
    crate::mem::replace(&mut STATE.latest, outer).value.payload.into_box()
}

fn latest_text() -> &'static str { STATE.latest.value.payload.text().unwrap_or("Box<dyn Any>") }

/// The module's entry calls this when a panic has left the test.
pub(crate) fn end_by_panic() -> ! {
    let panic = &STATE.latest.value;
    match panic.payload.text() {
        Some(text) if panic.is_assertion => intrinsics::end_by_assertion(panic.offset, text),
        Some(text) => intrinsics::end_by_panic(panic.offset, text),
        None => intrinsics::end_by_other_payload(panic.offset, ""),
    }
}

/// The compiler calls this when a panic has left a destructor that was run for another.
pub(crate) fn abort_in_cleanup() -> ! { intrinsics::abort_in_cleanup(STATE.latest.value.offset, latest_text()) }

/// The compiler calls this when a panic is about to leave an `extern "C"` function.
pub(crate) fn abort_at_boundary() -> ! { intrinsics::abort_at_boundary(STATE.latest.value.offset, latest_text()) }

/// What `guarded!` holds while its action runs.
pub(crate) struct Repair<F: FnMut()>(pub(crate) F);

impl<F: FnMut()> Drop for Repair<F> {
    fn drop(&mut self) { (self.0)() }
}
