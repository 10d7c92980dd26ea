//! Reads a function for what bears on its cost: how much work lies between which branches and calls.

use crate::Error;
use crate::code::{Instruction, opcode};
use crate::input::{Body, Input};
use mutarium_abi::module::function;
use wasmparser::BinaryReader;

/// Copying, filling, printing or allocating `1 << BYTES_PER_FUEL_LOG` bytes costs one unit.
pub const BYTES_PER_FUEL_LOG: u32 = 5;
/// A slow instruction costs about as much as the simple ones that would run in its time.
const ACCESS_FUEL: u64 = 2;
const CALL_FUEL: u64 = 8;
const DIVISION_FUEL: u64 = 20;
const PRINT_FUEL: u64 = 2000;

/// Offsets count from the function's first instruction.
#[derive(Default)]
pub struct Scan {
    /// Each with the offset after it.
    pub steps: Vec<(Step, usize)>,
    /// Positions among the bodies, once for each call.
    pub callees: Vec<usize>,
    pub calls_indirectly: bool,
    /// Instructions that cost fuel by the number of bytes on top of the operand stack.
    pub sized: Vec<usize>,
    /// Instructions that leave the function without branching to its end.
    pub returns: Vec<usize>,
}

pub enum Step {
    Work(u64),
    Call(usize),
    Block,
    Loop,
    If,
    Else,
    End {
        of_loop: bool,
    },
    /// To the label at one of these depths, or perhaps on to the next instruction.
    Branch {
        depths: Vec<u32>,
        may_go_on: bool,
    },
    Return,
    /// The run ends here.
    Trap,
}

pub fn scan(input: &Input, body: &Body) -> Result<Scan, Error> {
    use opcode::*;
    let mut scan = Scan::default();
    let mut reader = BinaryReader::new(body.code, 0);
    let (mut work, mut is_loop, mut constant_on_top) = (0, Vec::new(), None);
    while !reader.eof() {
        let offset = reader.current_position();
        let Instruction { opcode, immediate, depths } = Instruction::read(&mut reader)?;
        let known = std::mem::replace(&mut constant_on_top, (opcode == I32_CONST).then_some(immediate));
        let index = immediate as u32;
        work += weight(opcode);
        match (opcode, known) {
            (BLOCK | LOOP | IF, _) => is_loop.push(opcode == LOOP),
            (RETURN, _) => scan.returns.push(offset),
            (CALL_INDIRECT, _) => scan.calls_indirectly = true,
            (CALL, _) if index == function::PRINT => {
                work += PRINT_FUEL;
                scan.sized.push(offset);
            }
            (MEMORY_COPY | MEMORY_FILL, Some(bytes @ 0..4096)) => work += bytes as u64 >> BYTES_PER_FUEL_LOG,
            (MEMORY_COPY | MEMORY_FILL | MEMORY_INIT | TABLE_COPY | TABLE_FILL, _) => scan.sized.push(offset),
            _ => {}
        }
        let step = match opcode {
            BLOCK => Step::Block,
            LOOP => Step::Loop,
            IF => Step::If,
            ELSE => Step::Else,
            END => Step::End { of_loop: is_loop.pop().unwrap_or(false) },
            BR | BR_IF => Step::Branch { depths: vec![index], may_go_on: opcode == BR_IF },
            BR_TABLE => Step::Branch { depths, may_go_on: false },
            RETURN => Step::Return,
            UNREACHABLE => Step::Trap,
            CALL if index == function::FAIL => Step::Trap,
            CALL if input.body(index).is_ok() => {
                let callee = (index - input.imported_functions) as usize;
                scan.callees.push(callee);
                Step::Call(callee)
            }
            _ => continue,
        };
        scan.steps.push((Step::Work(std::mem::take(&mut work)), offset));
        scan.steps.push((step, reader.current_position()));
    }
    Ok(scan)
}

fn weight(opcode: u32) -> u64 {
    use opcode::*;
    match opcode {
        I32_DIV_S..=I32_REM_U | I64_DIV_S..=I64_REM_U | F32_DIV | F64_DIV | F32_SQRT | F64_SQRT => {
            DIVISION_FUEL
        }
        CALL | CALL_INDIRECT => CALL_FUEL,
        FIRST_LOAD..=LAST_STORE => ACCESS_FUEL,
        _ => 1,
    }
}
