//! Writes to memory. One at an unknown place makes the interpreter forget the whole block that the place is in.

use super::{Machine, address};
use crate::memory::WORD;
use crate::state::State;
use crate::value::{Block, Value};
use crate::{Addresses, Halt};

impl Machine<'_> {
    pub(super) fn store(&mut self, offset: u32, bytes: u32, state: &mut State) -> Result<(), Halt> {
        let [pointer, value] = state.operands();
        let Some(address) = address(pointer, offset)? else { return self.forget(pointer) };
        self.memory.store(&mut state.writes, address, bytes, value, &mut self.horizon);
        Ok(())
    }

    pub(super) fn copy(&mut self, state: &mut State) -> Result<(), Halt> {
        let [target, source, count] = state.operands();
        let source = source.as_constant().map(|source| source as u32);
        self.write_range(target, count, state, |machine, state, offset, bytes| match source {
            Some(source) => {
                machine.memory.load(&state.writes, source.wrapping_add(offset), bytes, &mut machine.horizon)
            }
            None => Value::UNKNOWN,
        })
    }

    pub(super) fn fill(&mut self, state: &mut State) -> Result<(), Halt> {
        let [target, byte, count] = state.operands();
        let word = byte.as_constant().map(|byte| u32::from_le_bytes([byte as u8; 4]));
        self.write_range(target, count, state, |_, _, _, _| word.map_or(Value::UNKNOWN, Value::constant))
    }

    /// `piece` gives the value of so many bytes at an offset.
    fn write_range(
        &mut self,
        target: Value,
        count: Value,
        state: &mut State,
        piece: impl Fn(&mut Self, &State, u32, u32) -> Value,
    ) -> Result<(), Halt> {
        let (start, count) = match (target.as_constant(), count.as_constant()) {
            (_, Some(0)) => return Ok(()),
            (Some(start), Some(count)) => (start as u32, count as u32),
            // Unsafe code may write past the end of a block.
            (_, None) if self.addresses == Addresses::Real && target != Value::Inside(Block::NONE) => {
                return Err(Halt::GaveUp);
            }
            _ => return self.forget(target),
        };
        self.spend((count / WORD).into())?;
        let whole_words = count - count % WORD;
        let words = (0..whole_words).step_by(WORD as usize).map(|offset| (offset, WORD));
        // The source may overlap the target, so all of it is read first.
        let pieces: Vec<_> = words
            .chain((whole_words..count).map(|offset| (offset, 1)))
            .map(|(offset, bytes)| (start.wrapping_add(offset), bytes, piece(self, state, offset, bytes)))
            .collect();
        for (address, bytes, value) in pieces {
            self.memory.store(&mut state.writes, address, bytes, value, &mut self.horizon);
        }
        Ok(())
    }

    /// A write through a pointer that could lead anywhere ends the search for a proof.
    pub(super) fn forget(&mut self, pointer: Value) -> Result<(), Halt> {
        let block = self.memory.blocks.of(pointer).ok_or(Halt::GaveUp)?;
        self.memory.blocks.forget(block);
        Ok(())
    }
}
