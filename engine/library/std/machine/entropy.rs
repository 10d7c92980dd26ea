//! The machine's random bytes, which are the same in each run of a test.
//!
//! They come from SplitMix64 (Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators", 2014).

use crate::intrinsics::{wrapping_add, wrapping_mul};

static mut STATE: Option<u64> = None;

pub fn mix(mut word: u64) -> u64 {
    word = wrapping_mul(word ^ word >> 30, 0xbf58_476d_1ce4_e5b9);
    word = wrapping_mul(word ^ word >> 27, 0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

pub fn fill(bytes: &mut [u8]) {
    let state = STATE.get_or_insert_with(super::host::seed);
    for chunk in bytes.chunks_mut(8) {
        *state = wrapping_add(*state, 0x9e37_79b9_7f4a_7c15);
        chunk.copy_from_slice(&mix(*state).to_le_bytes()[..chunk.len()]);
    }
}
