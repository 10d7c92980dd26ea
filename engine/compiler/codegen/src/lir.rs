//! The low-level IR: blocks of instructions on scalar registers and frame slots, with no types left.
//!
//! A register may be assigned many times. The graph is reducible, and nothing jumps to its first block.

use crate::instances::FunctionId;
use index_vec::{IndexVec, define_index_type};
use mutarium_abi::arithmetic::Operation;
use mutarium_abi::{BinaryOp, Scalar};
use smallvec::SmallVec;
use std::ops::Range;
use wasm_encoder::{InstructionSink, ValType};

/// The alignment of a function's frame on the shadow stack.
pub const FRAME_ALIGN: u32 = 16;

define_index_type! { pub struct Register = u32; }
define_index_type! { pub struct Slot = u32; }
define_index_type! { pub struct BlockId = u32; }

pub const ENTRY: BlockId = BlockId::from_raw_unchecked(0);

/// The type of a wasm value. Parameters are sorted in this order, which leaves those of a 128-bit shift unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    I64,
    I32,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Register(Register),
    /// The bits of a constant. A 32-bit constant is extended by its sign.
    Constant(Class, i64),
    /// An address within a slot.
    Slot(Slot, u32),
    /// Any value will do, as for the fields of a variant that an enum does not hold.
    Undefined(Class),
}

pub type Values = SmallVec<[Value; 6]>;

/// Writes one wasm instruction that has no effect but its result.
pub type Opcode = for<'s, 'c> fn(&'s mut InstructionSink<'c>) -> &'s mut InstructionSink<'c>;

/// A `location` is the offset in the snippet that a panic names. The library's code has no location, and uses its
/// caller's.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move,
    Load {
        ty: Scalar,
        offset: u32,
    },
    /// Takes the address, then the value. If `is_final`, no other value is ever stored there.
    Store {
        ty: Scalar,
        offset: u32,
        is_final: bool,
    },
    /// Takes the target, the source and the length. Without `may_overlap`, the two ranges are either the same or
    /// disjoint.
    Copy {
        may_overlap: bool,
    },
    /// Takes the target, the byte and the length.
    Fill,
    /// Unchecked, on at most 64 bits. A narrow result is not cut down.
    Binary(Scalar, BinaryOp),
    /// From 64 bits to 32.
    Wrap,
    /// From 32 bits to 64.
    Extend {
        is_signed: bool,
    },
    /// From 32 bits to a narrow type.
    Narrow(Scalar),
    /// Takes the value for true, the value for false, and the condition.
    Select,
    Pure(Opcode),
    Checked {
        operation: Operation,
        location: Option<u32>,
        site: Option<u32>,
    },
    Call {
        callee: FunctionId,
        location: Option<u32>,
        /// The [`Function::debug_frame`]s of the inlined functions that the call is made from.
        inlined_frames: u32,
    },
    /// Calls one of the functions that every module has.
    Runtime(u32),
    /// Takes the ending, and the address and length of the message.
    Panic {
        location: Option<u32>,
    },
    /// Gives the location that a panic here would name.
    Location {
        location: Option<u32>,
    },
    GetGlobal(u32),
    SetGlobal(u32),
    Guard(u32),
    Count(u32),
    /// Unsafe code follows. It becomes a `nop`, which tells that to the proof of an endless loop.
    Unsafe,
    /// This operation and those after it end a block.
    Goto,
    /// To the first target unless the value is zero.
    Branch,
    /// To the target of the block's matching case, or else to the last.
    Switch,
    /// To the first target if the call or the check just before it has panicked.
    IfUnwinding,
    Return,
    /// Returns without results, while a panic is under way.
    Unwind,
    Unreachable,
}

/// How far an instruction can be moved, from freely to not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    Reads,
    Acts,
}

/// Its results and then its arguments lie in [`Function::values`].
#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub op: Op,
    pub start: u32,
    result_count: u16,
    argument_count: u16,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    /// The last instruction is the block's exit.
    pub instructions: Vec<Instruction>,
    pub targets: SmallVec<[BlockId; 2]>,
    pub cases: Vec<i64>,
}

#[derive(Clone, Copy, Debug)]
pub struct SlotSize {
    pub size: u32,
    pub align: u32,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub parameters: Vec<Register>,
    pub results: Vec<Class>,
    pub registers: IndexVec<Register, Class>,
    pub slots: IndexVec<Slot, SlotSize>,
    pub blocks: IndexVec<BlockId, Block>,
    pub values: Vec<Value>,
    /// The least bytes of stack that rustc's debug build gives the function.
    pub debug_frame: u32,
    /// Where new instructions go.
    pub current: BlockId,
}

impl Class {
    pub const ALL: [Class; 4] = [Class::I64, Class::I32, Class::F32, Class::F64];

    pub fn of(ty: Scalar) -> Class {
        Class::from_wasm(ty.values()[0])
    }

    pub fn from_wasm(ty: ValType) -> Class {
        Class::ALL.into_iter().find(|class| class.wasm() == ty).unwrap_or(Class::I32)
    }

    pub fn wasm(self) -> ValType {
        [ValType::I64, ValType::I32, ValType::F32, ValType::F64][self as usize]
    }
}

impl Value {
    pub fn constant(class: Class, bits: i64) -> Value {
        let is_short = matches!(class, Class::I32 | Class::F32);
        Value::Constant(class, if is_short { i64::from(bits as i32) } else { bits })
    }

    pub fn word(bits: u32) -> Value {
        Value::constant(Class::I32, bits.into())
    }

    pub fn long(bits: u64) -> Value {
        Value::Constant(Class::I64, bits as i64)
    }

    pub fn register(self) -> Option<Register> {
        if let Value::Register(register) = self { Some(register) } else { None }
    }

    pub fn bits(self) -> Option<i64> {
        if let Value::Constant(_, bits) = self { Some(bits) } else { None }
    }
}

impl Op {
    pub fn call(callee: FunctionId, location: Option<u32>) -> Op {
        Op::Call { callee, location, inlined_frames: 0 }
    }

    pub fn effect(self) -> Effect {
        match self {
            Op::Move
            | Op::Binary(..)
            | Op::Wrap
            | Op::Extend { .. }
            | Op::Narrow(_)
            | Op::Select
            | Op::Pure(_) => Effect::None,
            Op::Load { .. } | Op::Location { .. } | Op::GetGlobal(_) => Effect::Reads,
            Op::Store { .. }
            | Op::Copy { .. }
            | Op::Fill
            | Op::Checked { .. }
            | Op::Call { .. }
            | Op::Runtime(_)
            | Op::Panic { .. }
            | Op::SetGlobal(_)
            | Op::Guard(_)
            | Op::Count(_)
            | Op::Unsafe
            | Op::Goto
            | Op::Branch
            | Op::Switch
            | Op::IfUnwinding
            | Op::Return
            | Op::Unwind
            | Op::Unreachable => Effect::Acts,
        }
    }

    /// Whether this is a checked operation that may panic on these arguments, itself or as any of its mutants.
    pub fn is_failing_check(self, arguments: &[Value]) -> bool {
        match self {
            Op::Checked { operation: Operation::Binary { op, left, .. }, site: Some(_), .. } => {
                !op.is_comparison() && !left.is_float() && left != Scalar::Bool
            }
            Op::Checked { operation, .. } => {
                operation.may_fail(arguments.last().and_then(|right| right.bits()))
            }
            _ => false,
        }
    }

    /// Whether the mutator needs to find the instruction.
    pub fn is_mark(self) -> bool {
        matches!(self, Op::Guard(_) | Op::Count(_) | Op::Checked { site: Some(_), .. })
    }
}

impl Instruction {
    pub fn results(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.result_count)
    }

    /// The results and the arguments.
    pub fn values(&self) -> Range<usize> {
        self.start as usize..self.arguments().end
    }

    pub fn arguments(&self) -> Range<usize> {
        let start = self.results().end;
        start..start + usize::from(self.argument_count)
    }
}

impl Block {
    pub fn exit(&self) -> &Instruction {
        &self.instructions[self.instructions.len() - 1]
    }

    /// Where a branch or a switch goes for this value.
    pub fn target_for(&self, bits: i64) -> BlockId {
        let position = match self.exit().op {
            Op::Branch => usize::from(bits == 0),
            _ => self.cases.iter().position(|&case| case == bits).unwrap_or(self.cases.len()),
        };
        self.targets[position]
    }
}

impl Function {
    pub(crate) fn new() -> Function {
        Function {
            parameters: Vec::new(),
            results: Vec::new(),
            registers: IndexVec::with_capacity(32),
            slots: IndexVec::new(),
            blocks: IndexVec::from_vec(vec![Block::default()]),
            values: Vec::with_capacity(64),
            debug_frame: 0,
            current: ENTRY,
        }
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }

    /// The functions that this one calls, once for each call.
    pub fn callees(&self) -> impl Iterator<Item = FunctionId> {
        self.instructions()
            .filter_map(|it| if let Op::Call { callee, .. } = it.op { Some(callee) } else { None })
    }

    pub fn frame_bytes(&self) -> u64 {
        self.slots.iter().map(|slot| u64::from(slot.size)).sum()
    }

    pub fn arguments(&self, instruction: &Instruction) -> &[Value] {
        &self.values[instruction.arguments()]
    }

    pub fn results(&self, instruction: &Instruction) -> &[Value] {
        &self.values[instruction.results()]
    }

    pub fn reads(&self, instruction: &Instruction) -> impl Iterator<Item = Register> {
        self.arguments(instruction).iter().filter_map(|value| value.register())
    }

    pub fn writes(&self, instruction: &Instruction) -> impl DoubleEndedIterator<Item = Register> {
        self.results(instruction).iter().filter_map(|value| value.register())
    }

    pub fn class(&self, value: Value) -> Class {
        match value {
            Value::Register(register) => self.registers[register],
            Value::Constant(class, _) | Value::Undefined(class) => class,
            Value::Slot(..) => Class::I32,
        }
    }

    pub fn classes(&self, values: &[Value]) -> Vec<Class> {
        values.iter().map(|&value| self.class(value)).collect()
    }

    pub fn new_register(&mut self, class: Class) -> Value {
        Value::Register(self.registers.push(class))
    }

    pub fn new_parameter(&mut self, class: Class) -> Value {
        let register = self.registers.push(class);
        self.parameters.push(register);
        Value::Register(register)
    }

    pub fn new_block(&mut self) -> BlockId {
        self.blocks.push(Block::default())
    }

    /// Empties a block and makes it current, so that a pass can write it anew.
    pub fn reopen(&mut self, block: BlockId) -> Vec<Instruction> {
        self.current = block;
        let instructions = &mut self.blocks[block].instructions;
        std::mem::replace(instructions, Vec::with_capacity(instructions.len()))
    }

    pub fn instruction(&mut self, op: Op, results: &[Value], arguments: &[Value]) -> Instruction {
        let start = self.values.len() as u32;
        self.values.extend_from_slice(results);
        self.values.extend_from_slice(arguments);
        Instruction { op, start, result_count: results.len() as u16, argument_count: arguments.len() as u16 }
    }

    pub fn append(&mut self, instruction: Instruction) {
        self.blocks[self.current].instructions.push(instruction);
    }

    pub fn push(&mut self, op: Op, results: &[Value], arguments: &[Value]) {
        let instruction = self.instruction(op, results, arguments);
        self.append(instruction);
    }

    pub fn assign(&mut self, register: Value, value: Value) {
        self.push(Op::Move, &[register], &[value]);
    }

    pub fn compute(&mut self, op: Op, class: Class, arguments: &[Value]) -> Value {
        let result = self.new_register(class);
        self.push(op, &[result], arguments);
        result
    }

    pub fn binary(&mut self, ty: Scalar, op: BinaryOp, left: Value, right: Value) -> Value {
        let class = if op.is_comparison() { Class::I32 } else { Class::of(ty) };
        self.compute(Op::Binary(ty, op), class, &[left, right])
    }

    pub fn binary_with(&mut self, ty: Scalar, op: BinaryOp, left: Value, right: i64) -> Value {
        self.binary(ty, op, left, Value::constant(Class::of(ty), right))
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.compute(Op::Select, self.class(then), &[then, otherwise, condition])
    }

    pub fn load(&mut self, ty: Scalar, address: Value, offset: u32) -> Value {
        self.compute(Op::Load { ty, offset }, Class::of(ty), &[address])
    }

    pub fn store(&mut self, ty: Scalar, address: Value, offset: u32, value: Value) {
        self.push(Op::Store { ty, offset, is_final: false }, &[], &[address, value]);
    }

    pub fn end(&mut self, op: Op, arguments: &[Value], targets: &[BlockId]) {
        self.push(op, &[], arguments);
        self.blocks[self.current].targets = targets.into();
    }

    pub fn goto(&mut self, target: BlockId) {
        self.end(Op::Goto, &[], &[target]);
    }

    pub fn branch(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        self.end(Op::Branch, &[condition], &[then, otherwise]);
    }

    /// Without `otherwise`, one of the cases must match.
    pub fn switch(&mut self, value: Value, cases: &[(i64, BlockId)], otherwise: Option<BlockId>) {
        let (cases, otherwise) = match (otherwise, cases) {
            (Some(otherwise), _) => (cases, otherwise),
            (None, [rest @ .., (_, last)]) => (rest, *last),
            (None, []) => return self.end(Op::Unreachable, &[], &[]),
        };
        let ty = if self.class(value) == Class::I64 { Scalar::U64 } else { Scalar::U32 };
        match *cases {
            [] => self.goto(otherwise),
            [(case, target)] => {
                let matches = self.binary_with(ty, BinaryOp::Eq, value, case);
                self.branch(matches, target, otherwise);
            }
            _ => {
                let targets: Vec<_> = cases.iter().map(|case| case.1).chain([otherwise]).collect();
                self.end(Op::Switch, &[value], &targets);
                self.blocks[self.current].cases = cases.iter().map(|case| case.0).collect();
            }
        }
    }
}
