//! Catching panics, and hearing of them.

use crate::any::Any;
use crate::cell::{Cell, LazyCell, OnceCell, Ref, RefCell, RefMut, UnsafeCell};
use crate::fmt::{self, Debug, Display, Formatter};
use crate::intrinsics;
use crate::ops::{Deref, DerefMut};
use crate::rc::{self, Rc};
use crate::sync::{self, Arc};
use crate::unwinding::{self, Hook, Panic, Payload};

#[observes_unwinding]
pub fn catch_unwind<F: FnOnce() -> R + UnwindSafe, R>(f: F) -> crate::thread::Result<R> {
    unwinding::set_hook(&CallHook);
    let was_catching = crate::mem::replace(&mut unwinding::STATE.is_catching, true);
    let result = unwinding::catch(f);
    unwinding::STATE.is_catching = was_catching;
    result
}

#[observes_unwinding]
pub fn resume_unwind(payload: Box<dyn Any + Send>) -> ! { unwinding::resume(payload) }

#[observes_unwinding]
pub fn panic_any<M: 'static + Any + Send>(msg: M) -> ! { unwinding::raise(Payload::Boxed(Box::new(msg)), false) }

type BoxedHook = Box<dyn Fn(&PanicHookInfo<'_>) + 'static + Sync + Send>;

static mut HOOK: Option<BoxedHook> = None;
/// How many more panics the default hook prints. A test that catches one for each input must not run out of output.
static mut REPORTS_LEFT: u32 = 1000;

/// A panic that nothing catches is not printed, since it becomes the test's message.
fn default_hook(info: &PanicHookInfo<'_>) {
    if unwinding::STATE.is_catching && REPORTS_LEFT > 0 {
        REPORTS_LEFT -= 1;
        let text = info.payload_as_str().unwrap_or("Box<dyn Any>");
        crate::rt::print_error(format_args!("\nthread panicked at {}:\n{text}\n", info.location))
    }
}

struct CallHook;

impl Hook for CallHook {
    fn report(&self, panic: &Panic) {
        let info = PanicHookInfo { payload: &panic.payload, location: &Location::at(panic.offset) };
        match &HOOK {
            Some(hook) => hook(&info),
            None => default_hook(&info),
        }
    }
}

fn replace_hook(hook: Option<BoxedHook>) -> Option<BoxedHook> {
    if crate::thread::panicking() {
        intrinsics::panic("cannot modify the panic hook from a panicking thread")
    }
    crate::mem::replace(&mut HOOK, hook)
}

#[observes_unwinding]
pub fn set_hook(hook: BoxedHook) {
    unwinding::set_hook(&CallHook);
    replace_hook(Some(hook));
}

pub fn take_hook() -> BoxedHook {
    match replace_hook(None) {
        Some(hook) => hook,
        None => Box::new(|info: &PanicHookInfo<'_>| default_hook(info)),
    }
}

pub struct PanicHookInfo<'a> {
    payload: &'a Payload,
    location: &'a Location<'a>,
}

pub type PanicInfo<'a> = PanicHookInfo<'a>;

impl<'a> PanicHookInfo<'a> {
    pub fn payload(&self) -> &(dyn Any + Send) { self.payload.as_any() }
    pub fn payload_as_str(&self) -> Option<&str> { self.payload.text() }
    pub fn location(&self) -> Option<&Location<'_>> { Some(self.location) }
}

impl Display for PanicHookInfo<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "panicked at {}", self.location)?;
        match self.payload_as_str() { Some(text) => write!(f, ":\n{text}"), None => Ok(()) }
    }
}

impl Debug for PanicHookInfo<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fields = ["payload", "location", "can_unwind", "force_no_backtrace"];
        crate::rt::debug_struct(f, "PanicHookInfo", &fields, &[&self.payload(), self.location, &true, &false])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

/// The locations that `Location::caller` has given out, in the order of their offsets.
static mut CALLERS: Vec<(u32, &'static Location<'static>)> = Vec::new();

impl<'a> Location<'a> {
    pub const fn caller() -> &'static Location<'static> { Location::lasting(intrinsics::caller_offset()) }
    pub const fn file(&self) -> &'a str { self.file }
    pub const fn line(&self) -> u32 { self.line }
    pub const fn column(&self) -> u32 { self.column }

    fn at(offset: u32) -> Location<'static> {
        let rows = intrinsics::source_map();
        let [start, line, column, path, len] = rows[rows.partition_point(|row| row[0] <= offset) - 1];
        let file = &*(intrinsics::slice_from_parts(path as usize as *const u8, len as usize) as *const str);
        Location { file, line, column: column + (offset - start) }
    }

    fn lasting(offset: u32) -> &'static Location<'static> {
        let position = CALLERS.partition_point(|known| known.0 < offset);
        if position == CALLERS.len() || CALLERS[position].0 != offset {
            CALLERS.insert(position, (offset, Box::leak(Box::new(Location::at(offset)))));
        }
        CALLERS[position].1
    }
}

impl Display for Location<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { write!(f, "{}:{}:{}", self.file, self.line, self.column) }
}

#[derive(Debug, Default)]
pub struct AssertUnwindSafe<T>(pub T);

impl<T> Deref for AssertUnwindSafe<T> {
    type Target = T;
    fn deref(&self) -> &T { &self.0 }
}

impl<T> DerefMut for AssertUnwindSafe<T> {
    fn deref_mut(&mut self) -> &mut T { &mut self.0 }
}

impl<R, F: FnOnce() -> R> FnOnce<()> for AssertUnwindSafe<F> {
    type Output = R;
    fn call_once(self, _: ()) -> R { (self.0)() }
}

pub auto trait UnwindSafe {}
pub auto trait RefUnwindSafe {}

macro_rules! mark {
    (!$trait:ident for $([$($generics:tt)*] $type:ty),*) => { $(impl<$($generics)*> !$trait for $type {})* };
    ($trait:ident for $([$($generics:tt)*] $type:ty),*) => { $(impl<$($generics)*> $trait for $type {})* };
}

/// Types that keep a panic from being overlooked, or promise that it does no harm.
macro_rules! always_safe {
    ($($types:tt)*) => {
        mark!(UnwindSafe for $($types)*);
        mark!(RefUnwindSafe for $($types)*);
    };
}

/// Types through which their owner shares a `T` with others.
macro_rules! safe_if_shareable {
    ($($type:ty),*) => { $(impl<T: ?Sized + RefUnwindSafe> UnwindSafe for $type {})* };
}

safe_if_shareable!(&T, *const T, *mut T, Rc<T>, Arc<T>, sync::Weak<T>);

always_safe! {
    [T] AssertUnwindSafe<T>, [T: ?Sized] sync::Mutex<T>, [T: ?Sized] sync::RwLock<T>, [T: ?Sized] sync::MutexGuard<'_, T>,
    [T: ?Sized] sync::RwLockWriteGuard<'_, T>
}

mark! {
    !UnwindSafe for [T: ?Sized] &mut T, [T: ?Sized] Ref<'_, T>, [T: ?Sized] RefMut<'_, T>, [T: ?Sized] rc::Weak<T>,
    [] crate::io::Error
}

mark! {
    !RefUnwindSafe for [T: ?Sized] UnsafeCell<T>, [T: ?Sized] Cell<T>, [T: ?Sized] RefCell<T>, [T] OnceCell<T>,
    [T, F] LazyCell<T, F>, [T: ?Sized] Ref<'_, T>, [T: ?Sized] RefMut<'_, T>, [T: ?Sized] rc::Weak<T>, [] crate::io::Error
}
