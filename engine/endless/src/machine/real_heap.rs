//! The heap of a test that runs unsafe code: the module's own allocator is followed, and the blocks of the library's
//! containers are noted as it hands them out.
//!
//! Once a size or an address is unknown, as that of a vector which grows for ever, the allocator is passed over. The
//! new block is then memory of which nothing is known.

use mutarium_abi::module::{HEAP_ALIGN, global};

use super::Machine;
use crate::Halt;
use crate::state::State;
use crate::value::{Block, Value};

impl Machine<'_> {
    pub(super) fn call_real_allocator(
        &mut self,
        index: u32,
        arguments: Vec<Value>,
        mut state: State,
    ) -> Result<Option<State>, Halt> {
        let (old, new_size) = match arguments[..] {
            [size, _] => (None, Some(size)),
            [block, _, _] => (Some(block), None),
            [block, _, _, size] => (Some(block), Some(size)),
            _ => return Err(Halt::GaveUp),
        };
        // Where only some ways move a block, they could not agree on its address afterwards.
        let is_moved_by_some = old.is_some() && new_size.is_some() && self.forks > 0;
        if is_moved_by_some || arguments.iter().any(|value| value.as_constant().is_none()) {
            if let Some(block) = old.filter(|_| new_size.is_some()) {
                self.forget(block)?;
            }
            state.values.extend(new_size.map(|_| Value::Inside(Block::NONE)));
            return Ok(Some(state));
        }
        let Some(state) = self.enter(index, arguments, state)? else { return Ok(None) };
        let number = |value: Value| u32::try_from(value.as_constant()?).ok();
        let new = new_size.and_then(number).filter(|&size| size > 0).and_then(|size| {
            let start = number(*state.values.last()?)?;
            Some(Block { start, end: start.checked_add(size)? })
        });
        let blocks = &mut self.memory.blocks;
        if !self.memory.is_frozen {
            blocks.replace(old.and_then(number), new);
        } else if new.is_some_and(|new| blocks.conflicts_with(new)) {
            return Err(Halt::GaveUp);
        }
        Ok(Some(state))
    }

    /// Does as the module's own function, but for growing the memory.
    pub(super) fn grow_real_heap(&mut self, bytes: Value, state: &mut State) -> Result<Value, Halt> {
        let top = &mut state.globals[global::HEAP_TOP as usize];
        let Some((start, bytes)) = top.as_constant().zip(bytes.as_constant()) else {
            *top = Value::UNKNOWN.low_word();
            return Ok(Value::Inside(Block::NONE));
        };
        let end = start
            .checked_add(bytes)
            .and_then(|end| u32::try_from(end).ok()?.checked_next_multiple_of(HEAP_ALIGN));
        Ok(std::mem::replace(top, Value::constant(end.ok_or(Halt::GaveUp)?)))
    }
}
