//! Where the blocks of the heap and the frames of the shadow stack lie, and which of them have been forgotten.

use std::collections::{BTreeMap, BTreeSet};

use crate::value::{Block, Value};

/// Blocks lie apart, so that a pointer to the end of one is not the start of the next.
pub const GAP: u32 = 16;
/// An empty vector points below this, at nothing.
const DANGLING_BELOW: u64 = 4096;

/// The same on every way through the code.
pub struct Blocks {
    /// The end of each block by its start. A block is never split or joined.
    heap: BTreeMap<u32, u32>,
    pub top: u32,
    /// A number above this is no offset into a block.
    largest: u32,
    /// Of the calls that are under way, the outermost first.
    pub frames: Vec<Block>,
    /// They were written at an unknown place, so nothing is known of what they hold.
    pub forgotten: Vec<Block>,
    /// Forgotten too, but made during the proof, so that no earlier round can have relied on what they hold.
    pooled: BTreeSet<u32>,
}

impl Blocks {
    pub fn new(top: u32) -> Self {
        Self {
            heap: BTreeMap::new(),
            top,
            largest: 0,
            frames: Vec::new(),
            forgotten: Vec::new(),
            pooled: BTreeSet::new(),
        }
    }

    /// Nothing once the addresses have run out.
    pub fn add(&mut self, bytes: u64) -> Option<Block> {
        let start = self.top.checked_add(GAP)?.checked_next_multiple_of(GAP)?;
        self.top = start.checked_add(u32::try_from(bytes).ok()?)?;
        self.largest = self.largest.max(self.top - start);
        self.heap.insert(start, self.top);
        Some(Block { start, end: self.top })
    }

    /// Follows a real allocator, which has freed the block that starts at `old`, or made `new`, or both.
    pub fn replace(&mut self, old: Option<u32>, new: Option<Block>) {
        old.and_then(|start| self.heap.remove(&start));
        if let Some(new) = new {
            self.largest = self.largest.max(new.end - new.start);
            self.heap.insert(new.start, new.end);
        }
    }

    /// Whether another block has been noted in the place of this one.
    pub fn conflicts_with(&self, block: Block) -> bool {
        self.heap.get(&block.start).is_some_and(|&end| end != block.end)
    }

    /// Forgets the chosen ones among the blocks that were added since the heap ended at `top`.
    pub fn pool(&mut self, top: u32, is_chosen: impl Fn(&Block) -> bool) {
        let added = self.heap.range(top..).map(|(&start, &end)| Block { start, end });
        self.pooled.extend(added.filter(is_chosen).map(|block| block.start));
    }

    pub fn remember_all(&mut self) {
        self.forgotten.clear();
        self.pooled.clear();
    }

    pub fn forget(&mut self, block: Block) {
        if block != Block::NONE && !self.forgotten.contains(&block) {
            self.forgotten.push(block);
        }
    }

    pub fn is_forgotten(&self, address: u32) -> bool {
        self.forgotten.iter().any(|block| block.bytes().contains(&address))
            || self.pooled.range(..=address).next_back().is_some_and(|start| address < self.heap[start])
    }

    /// The block that a pointer leads into, if the value can be told to be one.
    pub fn of(&self, pointer: Value) -> Option<Block> {
        let block = match pointer {
            Value::Inside(block) => block,
            Value::Between { .. } => return None,
            Value::Bits { .. } | Value::Linear { .. } => {
                let address = u32::try_from(pointer.as_constant()?).ok().filter(|&it| it > self.largest)?;
                let below =
                    self.heap.range(..=address).next_back().map(|(&start, &end)| Block { start, end });
                let mut candidates = below.into_iter().chain(self.frames.iter().copied());
                candidates.find(|block| (block.start..=block.end).contains(&address))?
            }
        };
        Some(if self.is_forgotten(block.start) { Block::NONE } else { block })
    }

    /// What is known of a pointer after an unknown distance has been added to it.
    pub fn offset(&self, left: Value, right: Value) -> Option<Value> {
        match (self.of(left), self.of(right)) {
            (Some(block), None) | (None, Some(block)) => Some(Value::Inside(block)),
            (Some(_), Some(_)) | (None, None) => None,
        }
    }

    /// What is known of a value that is one of the two.
    pub fn join(&self, one: Value, other: Value) -> Value {
        if one == other {
            return one;
        }
        if let (Value::Between { least, most }, Some([low, high])) = (one, other.float_bounds()) {
            return if least <= low && high <= most { one } else { Value::UNKNOWN };
        }
        let is_dangling = |value: Value| value.as_constant().is_some_and(|bits| bits < DANGLING_BELOW);
        match (self.of(one), self.of(other)) {
            (Some(block), Some(same)) if block == same => Value::Inside(block),
            (Some(block), Some(Block::NONE)) | (Some(Block::NONE), Some(block)) => Value::Inside(block),
            (Some(block), None) if is_dangling(other) => Value::Inside(block),
            (None, Some(block)) if is_dangling(one) => Value::Inside(block),
            _ => {
                let ((bits, known), (other_bits, other_known)) = (one.known_bits(), other.known_bits());
                // Whole bytes are given up at once, so that few rounds find all that changes.
                let agreeing = (known & other_known & !(bits ^ other_bits)).to_le_bytes();
                let bytes = agreeing.map(|byte| if byte == u8::MAX { byte } else { 0 });
                Value::partly(bits, u64::from_le_bytes(bytes))
            }
        }
    }
}
