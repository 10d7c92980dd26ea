//! Atomics, which with one thread are plain cells. One generic type stands behind all their names.

use crate::cell::Cell;
use crate::fmt;
use crate::intrinsics::{self, wrapping_add, wrapping_sub};
use crate::num::integer::Integer;
use crate::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ordering {
    Relaxed,
    Release,
    Acquire,
    AcqRel,
    SeqCst,
}

pub fn fence(_: Ordering) {}
pub fn compiler_fence(_: Ordering) {}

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

impl<T> Sync for Atomic<T> {}

holds_one_value!(Atomic);

impl<T> Atomic<T> {
    pub const fn new(value: T) -> Self { Atomic(Cell::new(value)) }
    pub const fn into_inner(self) -> T { self.0.into_inner() }
    pub fn get_mut(&mut self) -> &mut T { self.0.get_mut() }
    pub fn swap(&self, value: T, _: Ordering) -> T { self.0.replace(value) }

    pub fn store(&self, value: T, order: Ordering) {
        match order {
            Ordering::Acquire => intrinsics::panic("there is no such thing as an acquire store"),
            Ordering::AcqRel => intrinsics::panic("there is no such thing as an acquire-release store"),
            _ => self.0.set(value),
        }
    }
}

impl<T: Copy + PartialEq + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>> Atomic<T> {
    pub fn load(&self, order: Ordering) -> T {
        match order {
            Ordering::Release => intrinsics::panic("there is no such thing as a release load"),
            Ordering::AcqRel => intrinsics::panic("there is no such thing as an acquire-release load"),
            _ => self.0.get(),
        }
    }

    pub fn fetch_and(&self, value: T, _: Ordering) -> T { self.0.replace(self.0.get() & value) }
    pub fn fetch_nand(&self, value: T, _: Ordering) -> T { self.0.replace(!(self.0.get() & value)) }
    pub fn fetch_or(&self, value: T, _: Ordering) -> T { self.0.replace(self.0.get() | value) }
    pub fn fetch_xor(&self, value: T, _: Ordering) -> T { self.0.replace(self.0.get() ^ value) }

    pub fn compare_exchange(&self, current: T, new: T, _: Ordering, _: Ordering) -> Result<T, T> {
        if self.0.get() == current { Ok(self.0.replace(new)) } else { Err(self.0.get()) }
    }

    pub fn compare_exchange_weak(&self, current: T, new: T, success: Ordering, failure: Ordering) -> Result<T, T> {
        self.compare_exchange(current, new, success, failure)
    }

    pub fn fetch_update<F: FnMut(T) -> Option<T>>(&self, _: Ordering, order: Ordering, mut update: F) -> Result<T, T> {
        match update(self.load(order)) { Some(new) => Ok(self.0.replace(new)), None => Err(self.0.get()) }
    }
}

impl<T: Integer> Atomic<T> {
    pub fn fetch_add(&self, value: T, _: Ordering) -> T { self.0.replace(wrapping_add(self.0.get(), value)) }
    pub fn fetch_sub(&self, value: T, _: Ordering) -> T { self.0.replace(wrapping_sub(self.0.get(), value)) }
    pub fn fetch_max(&self, value: T, _: Ordering) -> T { self.0.replace(self.0.get().max(value)) }
    pub fn fetch_min(&self, value: T, _: Ordering) -> T { self.0.replace(self.0.get().min(value)) }
}

impl Atomic<bool> {
    pub fn fetch_not(&self, _: Ordering) -> bool { self.0.replace(!self.0.get()) }
}

impl<T: Copy + fmt::Debug> fmt::Debug for Atomic<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { T::fmt(&self.0.get(), f) }
}
