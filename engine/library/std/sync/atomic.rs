//! Atomics. Threads take turns, so each is a plain cell, before whose operations a turn may end.
//!
//! One generic type stands behind all their names.

use crate::cell::Cell;
use crate::fmt;
use crate::intrinsics::{self, wrapping_add, wrapping_mul, wrapping_sub};
use crate::num::integer::Integer;
use crate::ops::{BitAnd, BitOr, BitXor, Not};
use crate::panic::RefUnwindSafe;
use crate::thread::turns;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

pub fn fence(order: Ordering) {
    if let Ordering::Relaxed = order {
        intrinsics::panic("there is no such thing as a relaxed fence")
    }
}

pub fn compiler_fence(order: Ordering) {
    if let Ordering::Relaxed = order {
        intrinsics::panic("there is no such thing as a relaxed compiler fence")
    }
}

pub fn spin_loop_hint() { crate::hint::spin_loop() }

#[internal]
pub struct Atomic<T>(Cell<T>);

pub type AtomicBool = Atomic<bool>;
pub type AtomicI8 = Atomic<i8>;
pub type AtomicI16 = Atomic<i16>;
pub type AtomicI32 = Atomic<i32>;
pub type AtomicI64 = Atomic<i64>;
pub type AtomicIsize = Atomic<isize>;
pub type AtomicU8 = Atomic<u8>;
pub type AtomicU16 = Atomic<u16>;
pub type AtomicU32 = Atomic<u32>;
pub type AtomicU64 = Atomic<u64>;
pub type AtomicUsize = Atomic<usize>;
pub type AtomicPtr<T> = Atomic<*mut T>;

pub const ATOMIC_BOOL_INIT: AtomicBool = Atomic::new(false);
pub const ATOMIC_ISIZE_INIT: AtomicIsize = Atomic::new(0);
pub const ATOMIC_USIZE_INIT: AtomicUsize = Atomic::new(0);

impl<T> Send for Atomic<T> {}
impl<T> Sync for Atomic<T> {}
impl<T> RefUnwindSafe for Atomic<T> {}

holds_one_value!(Atomic);

impl<T> Atomic<T> {
    pub const fn new(value: T) -> Self { Atomic(Cell::new(value)) }
    pub const unsafe fn from_ptr<'a>(ptr: *mut T) -> &'a Self { &*(ptr as *const Self) }
    pub const fn as_ptr(&self) -> *mut T { self.0.as_ptr() }
    pub const fn into_inner(self) -> T { self.0.into_inner() }
    pub fn get_mut(&mut self) -> &mut T { self.0.get_mut() }

    fn cell(&self) -> &Cell<T> {
        turns::synchronise();
        &self.0
    }

    pub fn swap(&self, value: T, _: Ordering) -> T { self.cell().replace(value) }

    pub fn store(&self, value: T, order: Ordering) {
        match order {
            Ordering::Acquire => intrinsics::panic("there is no such thing as an acquire store"),
            Ordering::AcqRel => intrinsics::panic("there is no such thing as an acquire-release store"),
            _ => self.cell().set(value),
        }
    }
}

impl<T: Copy + PartialEq> Atomic<T> {
    fn change(&self, change: impl FnOnce(T) -> T) -> T { self.0.replace(change(self.cell().get())) }

    pub fn load(&self, order: Ordering) -> T {
        match order {
            Ordering::Release => intrinsics::panic("there is no such thing as a release load"),
            Ordering::AcqRel => intrinsics::panic("there is no such thing as an acquire-release load"),
            _ => self.cell().get(),
        }
    }

    pub fn compare_and_swap(&self, current: T, new: T, _: Ordering) -> T {
        self.change(|value| if value == current { new } else { value })
    }

    pub fn compare_exchange(&self, current: T, new: T, success: Ordering, failure: Ordering) -> Result<T, T> {
        let found = match failure {
            Ordering::Release => intrinsics::panic("there is no such thing as a release failure ordering"),
            Ordering::AcqRel => intrinsics::panic("there is no such thing as an acquire-release failure ordering"),
            _ => self.compare_and_swap(current, new, success),
        };
        if found == current { Ok(found) } else { Err(found) }
    }

    pub fn compare_exchange_weak(&self, current: T, new: T, success: Ordering, failure: Ordering) -> Result<T, T> {
        self.compare_exchange(current, new, success, failure)
    }

    pub fn fetch_update<F: FnMut(T) -> Option<T>>(&self, set_order: Ordering, fetch_order: Ordering, f: F) -> Result<T, T> {
        self.try_update(set_order, fetch_order, f)
    }

    pub fn try_update(&self, set_order: Ordering, fetch_order: Ordering, mut f: impl FnMut(T) -> Option<T>) -> Result<T, T> {
        let mut seen = self.load(fetch_order);
        while let Some(new) = f(seen) {
            match self.compare_exchange(seen, new, set_order, fetch_order) {
                Ok(old) => return Ok(old),
                Err(found) => seen = found,
            }
        }
        Err(seen)
    }

    pub fn update(&self, set_order: Ordering, fetch_order: Ordering, mut f: impl FnMut(T) -> T) -> T {
        let (Ok(old) | Err(old)) = self.try_update(set_order, fetch_order, |value| Some(f(value)));
        old
    }
}

impl<T: Copy + PartialEq + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Atomic<T> {
    pub fn fetch_and(&self, value: T, _: Ordering) -> T { self.change(|old| old & value) }
    pub fn fetch_nand(&self, value: T, _: Ordering) -> T { self.change(|old| !(old & value)) }
    pub fn fetch_or(&self, value: T, _: Ordering) -> T { self.change(|old| old | value) }
    pub fn fetch_xor(&self, value: T, _: Ordering) -> T { self.change(|old| old ^ value) }
}

impl<T: Integer> Atomic<T> {
    pub fn fetch_add(&self, value: T, _: Ordering) -> T { self.change(|old| wrapping_add(old, value)) }
    pub fn fetch_sub(&self, value: T, _: Ordering) -> T { self.change(|old| wrapping_sub(old, value)) }
    pub fn fetch_max(&self, value: T, _: Ordering) -> T { self.change(|old| old.max(value)) }
    pub fn fetch_min(&self, value: T, _: Ordering) -> T { self.change(|old| old.min(value)) }
}

impl Atomic<bool> {
    pub fn fetch_not(&self, _: Ordering) -> bool { self.change(|old| !old) }
}

impl<T> Atomic<*mut T> {
    fn change_address(&self, change: impl FnOnce(usize) -> usize) -> *mut T {
        self.change(|old| change(old as usize) as *mut T)
    }

    pub fn fetch_ptr_add(&self, value: usize, order: Ordering) -> *mut T {
        self.fetch_byte_add(wrapping_mul(value, size_of::<T>()), order)
    }

    pub fn fetch_ptr_sub(&self, value: usize, order: Ordering) -> *mut T {
        self.fetch_byte_sub(wrapping_mul(value, size_of::<T>()), order)
    }

    pub fn fetch_byte_add(&self, value: usize, _: Ordering) -> *mut T { self.change_address(|old| wrapping_add(old, value)) }
    pub fn fetch_byte_sub(&self, value: usize, _: Ordering) -> *mut T { self.change_address(|old| wrapping_sub(old, value)) }
    pub fn fetch_and(&self, value: usize, _: Ordering) -> *mut T { self.change_address(|old| old & value) }
    pub fn fetch_or(&self, value: usize, _: Ordering) -> *mut T { self.change_address(|old| old | value) }
    pub fn fetch_xor(&self, value: usize, _: Ordering) -> *mut T { self.change_address(|old| old ^ value) }
}

impl<T: Copy + fmt::Debug> fmt::Debug for Atomic<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { T::fmt(&self.0.get(), f) }
}

impl<T> fmt::Pointer for Atomic<*mut T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Pointer::fmt(&self.0.get(), f) }
}
