//! Reads a function for what bears on its cost: how much work lies between which branches and calls.

use crate::Error;
use crate::input::{Body, Input};
use mutarium_abi::module::function;
use wasmparser::{BinaryReader, MemArg, Operator, OperatorsReader};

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
    use Operator::*;
    let mut scan = Scan::default();
    let mut reader = OperatorsReader::new(BinaryReader::new(body.code, 0));
    let (mut work, mut is_loop, mut constant_on_top) = (0, Vec::new(), None);
    while !reader.eof() {
        let (operator, offset) = reader.read_with_offset()?;
        work += weight(&operator);
        match (&operator, constant_on_top.take()) {
            (&I32Const { value }, _) => constant_on_top = Some(value),
            (Block { .. } | If { .. }, _) => is_loop.push(false),
            (Loop { .. }, _) => is_loop.push(true),
            (Return, _) => scan.returns.push(offset),
            (CallIndirect { .. }, _) => scan.calls_indirectly = true,
            (Call { function_index: function::PRINT | function::ASK }, _) => {
                work += PRINT_FUEL;
                scan.sized.push(offset);
            }
            (MemoryCopy { .. } | MemoryFill { .. }, Some(bytes @ 0..4096)) => {
                work += bytes as u64 >> BYTES_PER_FUEL_LOG
            }
            (
                MemoryCopy { .. }
                | MemoryFill { .. }
                | MemoryInit { .. }
                | TableCopy { .. }
                | TableFill { .. },
                _,
            ) => scan.sized.push(offset),
            _ => {}
        }
        let step = match operator {
            Block { .. } => Step::Block,
            Loop { .. } => Step::Loop,
            If { .. } => Step::If,
            Else => Step::Else,
            End => Step::End { of_loop: is_loop.pop().unwrap_or(false) },
            Br { relative_depth } => Step::Branch { depths: vec![relative_depth], may_go_on: false },
            BrIf { relative_depth } => Step::Branch { depths: vec![relative_depth], may_go_on: true },
            BrTable { targets } => {
                let depths = targets.targets().chain([Ok(targets.default())]).collect::<Result<_, _>>()?;
                Step::Branch { depths, may_go_on: false }
            }
            Return => Step::Return,
            Unreachable | Call { function_index: function::FAIL } => Step::Trap,
            Call { function_index } if function_index >= input.imported_functions => {
                let callee = (function_index - input.imported_functions) as usize;
                scan.callees.push(callee);
                Step::Call(callee)
            }
            _ => continue,
        };
        scan.steps.push((Step::Work(std::mem::take(&mut work)), offset));
        scan.steps.push((step, reader.original_position()));
    }
    Ok(scan)
}

fn weight(operator: &Operator) -> u64 {
    use Operator::*;
    match operator {
        I32DivS | I32DivU | I32RemS | I32RemU | I64DivS | I64DivU | I64RemS | I64RemU => DIVISION_FUEL,
        F32Div | F64Div | F32Sqrt | F64Sqrt => DIVISION_FUEL,
        Call { .. } | CallIndirect { .. } => CALL_FUEL,
        _ if access(operator).is_some() => ACCESS_FUEL,
        _ => 1,
    }
}

/// Where a load or a store goes.
pub fn access(operator: &Operator) -> Option<MemArg> {
    macro_rules! of {
        ($($name:ident)*) => {
            if let $(Operator::$name { memarg })|* = operator { Some(*memarg) } else { None }
        };
    }
    of! {
        I32Load I64Load F32Load F64Load I32Load8S I32Load8U I32Load16S I32Load16U
        I64Load8S I64Load8U I64Load16S I64Load16U I64Load32S I64Load32U
        I32Store I64Store F32Store F64Store I32Store8 I32Store16 I64Store8 I64Store16 I64Store32
    }
}
