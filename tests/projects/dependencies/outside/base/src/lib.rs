#![no_std]
extern crate alloc;

use alloc::vec::Vec;
use core::cell::Cell;

pub mod prelude {
    pub use crate::Halve as _;
}

pub trait Halve {
    fn half(self) -> u32;
}

impl Halve for u32 {
    fn half(self) -> u32 {
        self / 2
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Level {
    Low,
    High,
}

pub struct Guard<'a>(pub &'a Cell<u32>);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() + 1)
    }
}

pub const FEATURES: [bool; 2] = [cfg!(feature = "extra"), cfg!(feature = "unused")];
pub static TABLE: [u8; 3] = [2, 3, 5];

pub fn evens(limit: u32) -> impl Iterator<Item = u32> {
    (0..limit).filter(|number| number % 2 == 0)
}

pub fn guarded<T>(drops: &Cell<u32>, work: impl FnOnce() -> T) -> Vec<T> {
    let _guard = Guard(drops);
    alloc::vec![work()]
}

#[macro_export(local_inner_macros)]
macro_rules! outer {
    ($value:expr) => {
        inner!($value)
    };
}

macro_rules! define_inner {
    () => {
        #[macro_export]
        macro_rules! made {
            () => {
                $crate::TABLE[2]
            };
        }
    };
}
define_inner!();

#[macro_export]
macro_rules! inner {
    ($value:expr) => {
        $crate::Halve::half($value) + crate::BONUS
    };
}
