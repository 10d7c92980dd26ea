//! Where the snippet's functions, globals and memory are in the module.
//!
//! The snippet's functions and globals get higher indices, to make room for ours. Its memory starts after a few pages
//! of ours, which hold the coverage marks, so that an access past the end of the snippet's memory still traps.

use std::convert::Infallible;

use mutarium_abi::module::{PAGE_BYTES, function, global};
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{BlockType, InstructionSink, MemArg};

use crate::read::Parts;

pub type Reencoded<T> = Result<T, reencode::Error>;

#[derive(Clone, Copy)]
pub struct Layout {
    function_count: u32,
    pub pages: u32,
    pub memory_start: u32,
}

impl Layout {
    pub const FIRST_FUNCTION: u32 = function::FIRST_COMPILED;

    pub fn new(text: &str, parts: &Parts) -> Self {
        // An instruction has at most a site and a counter, and takes at least two bytes of text.
        let memory_start = (text.len() as u32 + 1).next_multiple_of(PAGE_BYTES);
        Self { function_count: parts.functions.len() as u32, pages: parts.pages, memory_start }
    }

    /// The stand-ins for `memory.fill` and `memory.copy`, which move the addresses.
    pub fn fill(self) -> u32 {
        Self::FIRST_FUNCTION + self.function_count
    }

    pub fn copy(self) -> u32 {
        self.fill() + 1
    }

    /// Pushes the address that is in a local, or traps if it is past the end and could wrap around.
    pub fn address(self, code: &mut InstructionSink, local: u32) {
        code.local_get(local)
            .i32_const((self.pages * PAGE_BYTES) as i32)
            .i32_gt_u()
            .if_(BlockType::Empty)
            .unreachable()
            .end();
        code.local_get(local).i32_const(self.memory_start as i32).i32_add();
    }
}

impl Reencode for Layout {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Reencoded<u32> {
        Ok(function + Self::FIRST_FUNCTION)
    }

    fn global_index(&mut self, index: u32) -> Reencoded<u32> {
        Ok(index + global::HIGH_HALF + 1)
    }

    fn mem_arg(&mut self, access: wasmparser::MemArg) -> Reencoded<MemArg> {
        let offset = (access.offset + u64::from(self.memory_start)).min(u32::MAX.into());
        Ok(MemArg { offset, align: access.align.into(), memory_index: 0 })
    }
}
