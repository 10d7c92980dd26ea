//! What is known at one point of one way through the code, and of several ways that meet.

use std::collections::BTreeSet;

use crate::memory::{Memory, Writes};
use crate::value::Value;

#[derive(Clone, Default)]
pub struct State {
    /// The locals of the running function, and then its operands.
    pub values: Vec<Value>,
    pub globals: Vec<Value>,
    pub writes: Writes,
    /// The size and the start of each block that has been freed. The lowest is reused first, so that a loop which
    /// frees all that it allocates soon comes back to the same addresses.
    pub freed: BTreeSet<(u32, u32)>,
    /// The least that any of the ways has used.
    pub fuel: u64,
}

impl State {
    /// Makes it cover `other` too, and says whether it did not before.
    pub fn join(&mut self, other: &State, memory: &Memory) -> bool {
        self.fuel = self.fuel.min(other.fuel);
        let freed = self.freed.len();
        self.freed.retain(|block| other.freed.contains(block));
        let mut has_changed = self.freed.len() < freed;
        let mut update = |own: Value, joined: Value| {
            has_changed |= joined != own;
            joined
        };
        let pairs =
            self.values.iter_mut().zip(&other.values).chain(self.globals.iter_mut().zip(&other.globals));
        pairs.for_each(|(own, &other)| *own = update(*own, memory.blocks.join(*own, other)));
        let addresses: Vec<u32> = self.writes.keys().chain(other.writes.keys()).copied().collect();
        for address in addresses {
            let (own, other) = (memory.word(&self.writes, address), memory.word(&other.writes, address));
            if own != other {
                self.writes.insert(address, update(own, memory.blocks.join(own, other).low_word()));
            }
        }
        has_changed
    }

    pub fn map(&mut self, change: impl Fn(Value) -> Value) {
        let all = self.values.iter_mut().chain(&mut self.globals).chain(self.writes.values_mut());
        all.for_each(|value| *value = change(*value));
    }

    /// About how many steps copying or joining it is worth.
    pub fn weight(&self) -> u64 {
        (self.values.len() / 4 + self.writes.len() + self.freed.len()) as u64
    }

    pub fn pop(&mut self) -> Value {
        self.values.pop().unwrap_or(Value::UNKNOWN)
    }

    /// The operands on top, in the order in which they were pushed.
    pub fn operands<const COUNT: usize>(&mut self) -> [Value; COUNT] {
        let mut operands = [(); COUNT].map(|()| self.pop());
        operands.reverse();
        operands
    }
}
