//! Removes the instructions, registers and values that a function no longer uses.

use crate::lir::{BlockId, Effect, Function, Register, Value};
use index_vec::{IndexVec, index_vec};

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub reads: u32,
    pub writes: u32,
}

pub fn count(function: &Function) -> IndexVec<Register, Counts> {
    let mut counts = index_vec![Counts::default(); function.registers.len()];
    function.parameters.iter().for_each(|&parameter| counts[parameter].writes = 1);
    for block in &function.blocks {
        for instruction in &block.instructions {
            let result_count = instruction.results().len();
            for (position, value) in function.values[instruction.values()].iter().enumerate() {
                match *value {
                    Value::Register(register) if position < result_count => counts[register].writes += 1,
                    Value::Register(register) => counts[register].reads += 1,
                    Value::Constant(..) | Value::Slot(..) | Value::Undefined(_) => {}
                }
            }
        }
    }
    counts
}

/// Removes the instructions whose results nothing reads.
pub fn sweep(function: &mut Function) {
    let mut counts = count(function);
    let mut read_later_in: IndexVec<Register, Option<BlockId>> = index_vec![None; function.registers.len()];
    for block in function.blocks.indices().rev() {
        let is_last = function.blocks[block].targets.is_empty();
        let mut instructions = std::mem::take(&mut function.blocks[block].instructions);
        // The instructions that stay gather at the end of the list.
        let mut first_kept = instructions.len();
        for position in (0..instructions.len()).rev() {
            let instruction = instructions[position];
            let is_read = |register: Register| match is_last {
                true => read_later_in[register] == Some(block),
                false => counts[register].reads > 0,
            };
            if instruction.op.effect() != Effect::Acts && !function.writes(&instruction).any(is_read) {
                function.reads(&instruction).for_each(|register| counts[register].reads -= 1);
                continue;
            }
            if is_last {
                function.reads(&instruction).for_each(|register| read_later_in[register] = Some(block));
            }
            first_kept -= 1;
            instructions[first_kept] = instruction;
        }
        instructions.drain(..first_kept);
        function.blocks[block].instructions = instructions;
    }
}

/// Numbers the registers and values anew, without the unused ones. Inlining copies them all, so unused ones would
/// pile up in callers.
pub fn compact(function: &mut Function) {
    let old_registers = std::mem::take(&mut function.registers);
    let old_values = std::mem::take(&mut function.values);
    function.values.reserve_exact(function.instructions().map(|it| it.values().len()).sum());
    let mut renumbered: IndexVec<Register, Option<Register>> = index_vec![None; old_registers.len()];
    let mut renumber = |register: &mut Register| {
        let class = old_registers[*register];
        *register = *renumbered[*register].get_or_insert_with(|| function.registers.push(class));
    };
    function.parameters.iter_mut().for_each(&mut renumber);
    for block in &mut function.blocks {
        block.instructions.shrink_to_fit();
        for instruction in &mut block.instructions {
            let values = &old_values[instruction.values()];
            instruction.start = function.values.len() as u32;
            function.values.extend_from_slice(values);
        }
    }
    for value in &mut function.values {
        if let Value::Register(register) = value {
            renumber(register);
        }
    }
}
