//! The default hasher, which has two modes.
//!
//! `DefaultHasher::new` is SipHash-1-3 with a zero key (Aumasson and Bernstein, 2012), and gives the hashes
//! that Rust's does. No program can rely on the hashes from a `RandomState`, so those use one multiplication
//! a word. Each `RandomState` takes the next key of a fixed sequence: two maps iterate in different orders, and
//! each in the same order on every run.

use super::{BuildHasher, Hasher};
use crate::fmt;
use crate::intrinsics::{self, wrapping_add, wrapping_mul};
use crate::unspecified::{GOLDEN_RATIO, fixed_key, next_random};

#[derive(Clone)]
pub struct RandomState {
    key: u64,
}

impl RandomState {
    pub fn new() -> RandomState { RandomState { key: next_random() } }
}

impl Default for RandomState {
    fn default() -> Self { RandomState::new() }
}

impl fmt::Debug for RandomState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("RandomState { .. }") }
}

impl BuildHasher for RandomState {
    type Hasher = DefaultHasher;
    fn build_hasher(&self) -> DefaultHasher { DefaultHasher { sip: None, pending: GOLDEN_RATIO ^ self.key } }
}

#[derive(Clone)]
pub struct DefaultHasher {
    sip: Option<Sip>,
    /// The bytes of an unfinished word for SipHash, and otherwise the whole state.
    pending: u64,
}

#[derive(Clone, Copy)]
struct Sip {
    lanes: (u64, u64, u64, u64),
    len: u64,
    /// How many rounds follow each word. Two more than that end the hash.
    rounds: u32,
    /// `Sip::absorb` and `Sip::finish`. Called by pointer, they stay out of snippets that only use maps.
    absorb: fn(&mut Sip, u64, u64, u32) -> u64,
    finish: fn(Sip, u64) -> u64,
}

impl Sip {
    fn round(&mut self) {
        let (v0, v1, v2, v3) = self.lanes;
        let (v0, v2) = (wrapping_add(v0, v1), wrapping_add(v2, v3));
        let (v1, v3) = (v1.rotate_left(13) ^ v0, v3.rotate_left(16) ^ v2);
        let (v0, v2) = (wrapping_add(v0.rotate_left(32), v3), wrapping_add(v2, v1));
        self.lanes = (v0, v1.rotate_left(17) ^ v2, v2.rotate_left(32), v3.rotate_left(21) ^ v0);
    }

    fn compress(&mut self, word: u64) {
        self.lanes.3 ^= word;
        for _ in 0..self.rounds {
            self.round();
        }
        self.lanes.0 ^= word;
    }

    /// Adds the low `bytes` of `value`, and returns the new unfinished word.
    fn absorb(&mut self, pending: u64, value: u64, bytes: u32) -> u64 {
        let filled = (self.len % 8) as u32;
        let word = pending | value << (8 * filled);
        self.len += bytes as u64;
        if filled + bytes < 8 {
            return word;
        }
        self.compress(word);
        value.unbounded_shr(64 - 8 * filled)
    }

    fn finish(mut self, pending: u64) -> u64 {
        self.compress(pending | self.len << 56);
        self.lanes.2 ^= 0xff;
        for _ in 0..self.rounds + 2 {
            self.round();
        }
        self.lanes.0 ^ self.lanes.1 ^ self.lanes.2 ^ self.lanes.3
    }
}

impl DefaultHasher {
    pub fn new() -> DefaultHasher { DefaultHasher::sip(1, fixed_key(), 0) }

    fn sip(rounds: u32, low_key: u64, high_key: u64) -> DefaultHasher {
        let lanes = (
            0x736f_6d65_7073_6575 ^ low_key,
            0x646f_7261_6e64_6f6d ^ high_key,
            0x6c79_6765_6e65_7261 ^ low_key,
            0x7465_6462_7974_6573 ^ high_key,
        );
        DefaultHasher { sip: Some(Sip { lanes, len: 0, rounds, absorb: Sip::absorb, finish: Sip::finish }), pending: 0 }
    }

    fn absorb(&mut self, value: u64, bytes: u32) {
        self.pending = match &mut self.sip {
            Some(sip) => (sip.absorb)(sip, self.pending, value, bytes),
            None => wrapping_mul(self.pending ^ (self.pending >> 29) ^ value, GOLDEN_RATIO),
        };
    }
}

impl Default for DefaultHasher {
    fn default() -> Self { DefaultHasher::new() }
}

impl fmt::Debug for DefaultHasher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("DefaultHasher { .. }") }
}

impl Hasher for DefaultHasher {
    fn finish(&self) -> u64 {
        match self.sip {
            Some(sip) => (sip.finish)(sip, self.pending),
            None => {
                let mixed = wrapping_mul(self.pending ^ (self.pending >> 32), GOLDEN_RATIO);
                mixed ^ (mixed >> 32)
            }
        }
    }

    fn write(&mut self, bytes: &[u8]) {
        let mut next = bytes as *const [u8] as *const u8;
        let mut left = intrinsics::slice_len::<u8>(bytes);
        while left != 0 {
            let (word, len) = if left >= 8 { (*(next as *const u64), 8) } else { (*next as u64, 1) };
            self.absorb(word, len as u32);
            next = intrinsics::offset(next, len);
            left -= len;
        }
    }

    fn write_u8(&mut self, value: u8) { self.absorb(value as u64, 1) }
    fn write_u16(&mut self, value: u16) { self.absorb(value as u64, 2) }
    fn write_u32(&mut self, value: u32) { self.absorb(value as u64, 4) }
    fn write_u64(&mut self, value: u64) { self.absorb(value, 8) }
    fn write_usize(&mut self, value: usize) { self.absorb(value as u64, 8) }
}

/// SipHash-2-4.
#[derive(Clone, Debug)]
pub struct SipHasher(DefaultHasher);

impl SipHasher {
    pub fn new() -> SipHasher { SipHasher::new_with_keys(0, 0) }
    pub fn new_with_keys(low_key: u64, high_key: u64) -> SipHasher { SipHasher(DefaultHasher::sip(2, low_key, high_key)) }
}

impl Default for SipHasher {
    fn default() -> Self { SipHasher::new() }
}

impl Hasher for SipHasher {
    fn finish(&self) -> u64 { self.0.finish() }
    fn write(&mut self, bytes: &[u8]) { self.0.write(bytes) }
}
