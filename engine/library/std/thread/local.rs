//! The keys of `thread_local!`.
//!
//! The test's value lies in the key itself, and is never dropped, since the test is over by then. Any other thread has
//! a list of its own values.

use super::scheduler;
use crate::alloc::on_system;
use crate::cell::{Cell, RefCell, UnsafeCell};
use crate::{fmt, intrinsics, mem};

pub struct LocalKey<T: 'static> {
    of_test: Slot<T>,
    make: fn() -> T,
    /// The key's place in each thread's list, once a thread has used it.
    place: Cell<Option<usize>>,
}

struct Slot<T>(UnsafeCell<State<T>>);

enum State<T> {
    Unset,
    Alive(T),
    Destroyed,
}

trait Local {
    fn destroy(&self);
}

impl<T> Local for Slot<T> {
    fn destroy(&self) { drop(mem::replace(&mut *self.0.get(), State::Destroyed)) }
}

/// The values of a thread that the test has started.
pub(super) struct Locals {
    slots: Vec<Option<Box<dyn Local>>>,
    /// Those with a destructor still to run, in the order in which they were set.
    alive: Vec<*const dyn Local>,
}

static mut PLACES_TAKEN: usize = 0;

impl Locals {
    pub(super) const NONE: Locals = Locals { slots: Vec::new(), alive: Vec::new() };

    /// A destructor may set further values, which are then destroyed too.
    pub(super) fn destroy(locals: *mut Locals) {
        while let Some(slot) = (*locals).alive.pop() {
            (*slot).destroy()
        }
    }

    fn slot<T>(&mut self, key: &LocalKey<T>) -> &'static Slot<T> {
        let place = key.place.get().unwrap_or_else(|| mem::replace(&mut PLACES_TAKEN, PLACES_TAKEN + 1));
        key.place.set(Some(place));
        while self.slots.len() <= place {
            self.slots.push(None);
        }
        let slot = self.slots[place].get_or_insert_with(|| Box::new(Slot(UnsafeCell::new(State::<T>::Unset))));
        &*(&**slot as *const dyn Local as *const Slot<T>)
    }
}

impl Drop for Locals {
    fn drop(&mut self) { on_system(|| (self.slots, self.alive) = (Vec::new(), Vec::new())) }
}

impl<T> Sync for LocalKey<T> {}

#[internal]
pub const fn local_key<T>(make: fn() -> T) -> LocalKey<T> {
    LocalKey { of_test: Slot(UnsafeCell::new(State::Unset)), make, place: Cell::new(None) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AccessError;

error_text!(AccessError, "already destroyed");

impl<T: 'static> LocalKey<T> {
    fn slot(&'static self) -> &'static Slot<T> {
        if intrinsics::has_threads() {
            if let Some(locals) = scheduler::locals() {
                return on_system(|| locals.slot(self));
            }
        }
        &self.of_test
    }

    fn value_or(&'static self, make: impl FnOnce() -> T) -> Result<&'static T, AccessError> {
        let slot = self.slot();
        if let State::Unset = *slot.0.get() {
            let value = make();
            // Making the value may have set it already.
            let earlier = mem::replace(&mut *slot.0.get(), State::Alive(value));
            if intrinsics::has_threads() {
                if let State::Unset = earlier && mem::needs_drop::<T>() && let Some(locals) = scheduler::locals() {
                    on_system(|| locals.alive.push(slot as &dyn Local))
                }
            }
        }
        if let State::Alive(value) = &*slot.0.get() { Ok(value) } else { Err(AccessError) }
    }

    fn value(&'static self) -> &'static T { accessible(self.value_or(self.make)) }

    /// Sets the value without making the initial one. If there is a value, gives both.
    fn offer(&'static self, value: T) -> Option<(&'static T, T)> {
        let mut offered = Some(value);
        let present = accessible(self.value_or(|| offered.take().unwrap()));
        Some((present, offered?))
    }

    pub fn with<F: FnOnce(&T) -> R, R>(&'static self, f: F) -> R { f(self.value()) }

    pub fn try_with<F: FnOnce(&T) -> R, R>(&'static self, f: F) -> Result<R, AccessError> {
        Ok(f(self.value_or(self.make)?))
    }
}

fn accessible<T>(value: Result<&T, AccessError>) -> &T {
    let complaint = "cannot access a Thread Local Storage value during or after destruction: AccessError";
    match value { Ok(value) => value, Err(_) => intrinsics::panic_with_string(complaint) }
}

impl<T: 'static> fmt::Debug for LocalKey<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("LocalKey { .. }") }
}

impl<T: 'static> LocalKey<Cell<T>> {
    pub fn get(&'static self) -> T where T: Copy { self.value().get() }
    pub fn take(&'static self) -> T where T: Default { self.value().take() }
    pub fn replace(&'static self, value: T) -> T { self.value().replace(value) }

    pub fn set(&'static self, value: T) {
        if let Some((present, cell)) = self.offer(Cell::new(value)) { present.set(cell.into_inner()) }
    }
}

impl<T: 'static> LocalKey<RefCell<T>> {
    pub fn with_borrow<F: FnOnce(&T) -> R, R>(&'static self, action: F) -> R { action(&*self.value().borrow()) }

    pub fn with_borrow_mut<F: FnOnce(&mut T) -> R, R>(&'static self, action: F) -> R {
        action(&mut *self.value().borrow_mut())
    }

    pub fn take(&'static self) -> T where T: Default { self.value().take() }
    pub fn replace(&'static self, value: T) -> T { self.value().replace(value) }

    pub fn set(&'static self, value: T) {
        if let Some((present, cell)) = self.offer(RefCell::new(value)) { *present.borrow_mut() = cell.into_inner() }
    }
}
