//! Calls. The interpreter has an allocator of its own, since a proof must know which memory belongs together.

use mutarium_abi::module::{function, global};
use mutarium_abi::{Ending, Landmarks, exchange};

use super::{Machine, Stretch};
use crate::blocks::GAP;
use crate::memory::WORD;
use crate::state::State;
use crate::value::{Block, Value};
use crate::{Addresses, Halt};

impl Machine<'_> {
    /// Takes the arguments from the operands, and leaves the results there. Nothing if no way returns.
    pub(super) fn call(&mut self, index: u32, mut state: State) -> Result<Option<State>, Halt> {
        let ty = self.module.type_of(index);
        let mut arguments = state.values.split_off(state.values.len() - ty.params().len());
        let is = |function: Option<u32>| function == Some(index);
        let Landmarks { uses_unsafe, reallocate, free, .. } = self.landmarks;
        let takes_block = is(reallocate) || is(free);
        if self.addresses == Addresses::Real && (takes_block || is(self.landmarks.allocate)) {
            return self.call_real_allocator(index, arguments, state);
        } else if uses_unsafe && takes_block {
            arguments.rotate_left(1);
        }
        let result = match arguments[..] {
            _ if index == function::PRINT => None,
            [] if is(self.landmarks.threads.map(|threads| threads.is_proving)) => Some(Value::constant(1u32)),
            [] if is(self.landmarks.threads.map(|threads| threads.suspend)) => return Err(Halt::GaveUp),
            [buffer, length] if index == function::ASK => {
                self.ask(buffer, length, &mut state)?;
                None
            }
            // That is a way to pass.
            [ending, ..] if index == function::PANIC && ending == Value::constant(Ending::Exited as u32) => {
                return Err(Halt::GaveUp);
            }
            _ if index == function::PANIC => {
                self.has_trapped = true;
                return Ok(None);
            }
            [bytes] if index == function::GROW_HEAP && self.addresses == Addresses::Real => {
                Some(self.grow_real_heap(bytes, &mut state)?)
            }
            [bytes] if index == function::GROW_HEAP => Some(self.fresh_block(bytes)?),
            [bytes, align] if is(self.landmarks.allocate) => Some(self.allocate(bytes, align, &mut state)?),
            [bytes, _, pointer] if is(self.landmarks.free) => {
                self.free(pointer, bytes, &mut state);
                None
            }
            [old_bytes, align, bytes, pointer] if is(self.landmarks.reallocate) => {
                Some(self.reallocate(pointer, [old_bytes, bytes], align, &mut state)?)
            }
            _ => return self.enter(index, arguments, state),
        };
        state.values.extend(result);
        Ok(Some(state))
    }

    fn ask(&mut self, buffer: Value, length: Value, state: &mut State) -> Result<(), Halt> {
        let (start, room) = buffer.as_constant().zip(length.as_constant()).ok_or(Halt::GaveUp)?;
        let addresses = || (start..start + room).map(|address| address as u32);
        let asked: Vec<u8> = (addresses().take(exchange::QUESTION_BYTES))
            .map_while(|address| self.memory.load(&state.writes, address, 1, &mut self.horizon).as_constant())
            .map(|byte| byte as u8)
            .collect();
        let reply = (self.reply)(&asked, room as usize).ok_or(Halt::GaveUp)?;
        self.spend((asked.len() + reply.len()) as u64)?;
        for (address, byte) in addresses().zip(reply) {
            self.memory.store(&mut state.writes, address, 1, Value::constant(byte), &mut self.horizon);
        }
        Ok(())
    }

    pub(super) fn enter(
        &mut self,
        index: u32,
        arguments: Vec<Value>,
        mut state: State,
    ) -> Result<Option<State>, Halt> {
        let function = self.module.function(index)?;
        let mut of_caller = std::mem::replace(&mut state.values, arguments);
        state.values.resize(function.locals.len(), Value::constant(0u64));
        let stack_pointer = state.globals[global::STACK_POINTER as usize];
        if self.addresses == Addresses::Invented {
            let end = (stack_pointer.as_constant().ok_or(Halt::GaveUp)? as u32).saturating_sub(GAP);
            state.globals[global::STACK_POINTER as usize] = Value::constant(end);
            self.memory.blocks.frames.push(Block { start: end, end });
        }
        let returned =
            self.follow(Stretch { function, start: 0, end: function.code.len() }, state, &mut Vec::new());
        let frame = self.memory.blocks.frames.pop();
        self.memory.blocks.forgotten.retain(|&block| Some(block) != frame);
        Ok(returned?.map(|mut state| {
            of_caller.extend(&state.values[function.locals.len()..]);
            state.globals[global::STACK_POINTER as usize] = stack_pointer;
            State { values: of_caller, ..state }
        }))
    }

    /// The running function has moved the stack pointer.
    pub(super) fn note_frame(&mut self, state: &State) {
        let pointer = state.globals[global::STACK_POINTER as usize].as_constant();
        if let (Some(frame), Some(pointer)) = (self.memory.blocks.frames.last_mut(), pointer) {
            frame.start = frame.start.min(pointer as u32);
        }
    }

    fn fresh_block(&mut self, bytes: Value) -> Result<Value, Halt> {
        let Some(bytes) = bytes.as_constant() else { return Ok(Value::Inside(Block::NONE)) };
        Ok(Value::constant(self.memory.blocks.add(bytes).ok_or(Halt::GaveUp)?.start))
    }

    fn allocate(&mut self, bytes: Value, align: Value, state: &mut State) -> Result<Value, Halt> {
        let Some(size) = bytes.as_constant() else { return self.fresh_block(bytes) };
        if size == 0 {
            return Ok(align.low_word());
        }
        let size = u32::try_from(size.next_multiple_of(WORD.into())).map_err(|_| Halt::GaveUp)?;
        match state.freed.range((size, 0)..=(size, u32::MAX)).next().copied() {
            Some(block) => {
                state.freed.remove(&block);
                Ok(Value::constant(block.1))
            }
            None => self.fresh_block(Value::constant(size)),
        }
    }

    /// A block that may not be the one freed is leaked, which no test can tell.
    fn free(&mut self, pointer: Value, bytes: Value, state: &mut State) {
        let block = self.memory.blocks.of(pointer).filter(|_| bytes.truth() == Some(true));
        if let Some(block) = block.filter(|block| pointer.as_constant() == Some(block.start.into())) {
            state.freed.insert((block.end - block.start, block.start));
            state.writes.retain(|address, _| !block.bytes().contains(address));
        }
    }

    fn reallocate(
        &mut self,
        pointer: Value,
        sizes: [Value; 2],
        align: Value,
        state: &mut State,
    ) -> Result<Value, Halt> {
        // Where only some ways move a block, they could not agree on its address afterwards.
        let (Some(_), [Some(old), Some(new)], 0) =
            (pointer.as_constant(), sizes.map(Value::as_constant), self.forks)
        else {
            self.forget(pointer)?;
            return Ok(Value::Inside(Block::NONE));
        };
        let moved = self.allocate(sizes[1], align, state)?;
        state.values.extend([moved, pointer, Value::constant(old.min(new))]);
        self.copy(state)?;
        self.free(pointer, sizes[0], state);
        Ok(moved)
    }
}
