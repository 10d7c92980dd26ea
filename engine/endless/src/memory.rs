//! Linear memory: real words from before a proof began, and over them what each way through the code has written.

use rustc_hash::FxHashMap;

use crate::arithmetic::Horizon;
use crate::blocks::Blocks;
use crate::value::Value;

pub const WORD: u32 = 4;
const PAGE_WORDS: usize = 1024;

/// The words that a way has written since the proof began, by their addresses.
pub type Writes = FxHashMap<u32, Value>;

pub struct Memory {
    pages: FxHashMap<u32, Box<[u32; PAGE_WORDS]>>,
    pub blocks: Blocks,
    /// While it is set, the real words stay as they are.
    pub is_frozen: bool,
}

fn page_and_index(address: u32) -> (u32, usize) {
    (address / WORD / PAGE_WORDS as u32, (address / WORD) as usize % PAGE_WORDS)
}

fn low_bytes(count: u32) -> u64 {
    u64::MAX >> (64 - 8 * count)
}

impl Memory {
    pub fn new(blocks: Blocks) -> Self {
        Self { pages: FxHashMap::default(), blocks, is_frozen: false }
    }

    pub fn word(&self, writes: &Writes, address: u32) -> Value {
        if self.blocks.is_forgotten(address) {
            return Value::UNKNOWN.low_word();
        }
        writes.get(&address).copied().unwrap_or_else(|| {
            let (page, index) = page_and_index(address);
            Value::constant(self.pages.get(&page).map_or(0, |words| words[index]))
        })
    }

    fn set_word(&mut self, writes: &mut Writes, address: u32, value: Value) {
        match value.as_constant() {
            Some(bits) if !self.is_frozen => {
                let (page, index) = page_and_index(address);
                self.pages.entry(page).or_insert_with(|| Box::new([0; PAGE_WORDS]))[index] = bits as u32;
            }
            _ if self.blocks.is_forgotten(address) => {}
            _ => _ = writes.insert(address, value),
        }
    }

    pub fn load(&self, writes: &Writes, address: u32, bytes: u32, horizon: &mut Horizon) -> Value {
        let shift = 8 * (address % WORD);
        if bytes == WORD && shift == 0 {
            return self.word(writes, address);
        }
        if address % WORD + bytes <= WORD {
            let (bits, known) = self.word(writes, address - address % WORD).known_bits();
            return Value::partly(bits >> shift & low_bytes(bytes), known >> shift | !low_bytes(bytes));
        }
        let half = bytes / 2;
        let low = self.load(writes, address, half, horizon);
        let high = self.load(writes, address.wrapping_add(half), half, horizon);
        match (low, high.as_constant()) {
            (Value::Inside(_), _) => low,
            (Value::Linear { .. }, Some(high)) => horizon.widen(low, false, high),
            _ => {
                let ((low_bits, low_known), (high_bits, high_known)) = (low.known_bits(), high.known_bits());
                let known = low_known & low_bytes(half) | high_known << (8 * half);
                Value::partly(low_bits | high_bits << (8 * half), known)
            }
        }
    }

    pub fn store(
        &mut self,
        writes: &mut Writes,
        address: u32,
        bytes: u32,
        value: Value,
        horizon: &mut Horizon,
    ) {
        let (shift, (bits, known)) = (8 * (address % WORD), value.known_bits());
        if bytes == WORD && shift == 0 {
            self.set_word(writes, address, value.low_word());
        } else if address % WORD + bytes <= WORD {
            let (start, mask) = (address - address % WORD, low_bytes(bytes) << shift);
            let (old_bits, old_known) = self.word(writes, start).known_bits();
            let word = Value::partly(
                old_bits & !mask | bits << shift & mask,
                old_known & !mask | known << shift & mask,
            );
            self.set_word(writes, start, word.low_word());
        } else {
            let half = bytes / 2;
            let high = match half {
                WORD => horizon.high_word(value),
                _ => Value::partly(bits >> (8 * half), known >> (8 * half)),
            };
            self.store(writes, address, half, value, horizon);
            self.store(writes, address.wrapping_add(half), half, high, horizon);
        }
    }
}
