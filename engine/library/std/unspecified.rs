//! The choices that Rust leaves to its library: the keys of hashers, and the order of ties and of a heap's items.
//!
//! They are the same on every run. Only the search for killing inputs changes them, to notice results that depend on them.

use crate::heap;
use crate::intrinsics::{copy, offset, size_of, slice_from_parts, wrapping_add, wrapping_mul};

pub(crate) const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

static mut STATE: u64 = 0;
static mut FIXED_KEY: u64 = 0;
/// Called by pointer, `shuffled_copy` stays out of a module that is not searched.
static mut SHUFFLE: Option<fn(*const u8, usize, usize) -> *mut u8> = None;

/// The seed changes the keys of each `RandomState`, as every run under rustc does. `everything` also changes what
/// could differ only in another version of Rust.
pub(crate) fn vary(seed: u64, everything: bool) {
    STATE = seed << 32;
    if everything {
        FIXED_KEY = seed;
        SHUFFLE = Some(shuffled_copy);
    }
}

/// SplitMix64 (Steele, Lea and Flood, 2014).
pub(crate) fn next_random() -> u64 {
    let state = STATE;
    STATE = wrapping_add(state, GOLDEN_RATIO);
    let mixed = wrapping_mul(state ^ (state >> 30), 0xbf58_476d_1ce4_e5b9);
    let mixed = wrapping_mul(mixed ^ (mixed >> 27), 0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// The key of every `DefaultHasher::new()`.
pub(crate) fn fixed_key() -> u64 { FIXED_KEY }

/// The values, in an order that no caller may rely on.
pub(crate) fn in_any_order<T>(values: &[T]) -> &[T] {
    let Some(shuffle) = SHUFFLE else { return values };
    &*slice_from_parts(shuffle(values.as_ptr() as *const u8, values.len(), size_of::<T>()) as *const T, values.len())
}

/// Leaves the values in an order that no caller may rely on.
pub(crate) fn disorder<T>(values: &mut [T]) {
    let Some(shuffle) = SHUFFLE else { return };
    let first = values.as_mut_ptr() as *mut u8;
    copy(shuffle(first, values.len(), size_of::<T>()), first, values.len() * size_of::<T>())
}

/// The inside-out form of Fisher and Yates's shuffle, for `count` values of `size` bytes. The copy is never freed.
fn shuffled_copy(first: *const u8, count: usize, size: usize) -> *mut u8 {
    let shuffled = heap::allocate(count * size, 16);
    for index in 0..count {
        let chosen = offset(shuffled, next_random() as usize % (index + 1) * size);
        copy(chosen, offset(shuffled, index * size), size);
        copy(offset(first, index * size), chosen, size);
    }
    shuffled
}
