//! Writes one function's frame and instructions.

use super::Linker;
use super::control::Control;
use super::locals::Locals;
use super::trees::Trees;
use crate::graph::Graph;
use crate::lir::{Class, Function, Instruction, Op, Slot, Value};
use index_vec::IndexVec;
use mutarium_abi::arithmetic::{self, SCRATCH_LOCALS, Surroundings};
use mutarium_abi::module::{STACK_BYTES, function, global};
use mutarium_abi::{BinaryOp, Mark, Placement, Scalar};
use wasm_encoder::{Encode, Ieee32, Ieee64, InstructionSink, MemArg, ValType};

pub struct Writer<'w, 'p> {
    pub function: &'w Function,
    linker: &'w mut Linker<'p>,
    index: u32,
    trees: Trees,
    locals: Locals,
    scratch: [[Option<u32>; SCRATCH_LOCALS]; 4],
    frame: Frame,
    code: Vec<u8>,
    /// Where the last `local.set` starts and ends, and its local, so that a `local.get` can make it a tee.
    last_set: (usize, usize, u32),
}

struct Frame {
    offsets: IndexVec<Slot, u32>,
    size: u32,
    /// The local that holds the frame's address, unless the frame is empty.
    pointer: u32,
}

impl Frame {
    fn new(function: &Function, locals: &mut Locals) -> Frame {
        // Past the size of the stack the frame cannot be used anyway.
        let limit = |bytes: u32| bytes.min(2 * STACK_BYTES);
        let mut end = 0u32;
        let offsets = function.slots.iter().map(|slot| {
            let offset = end.next_multiple_of(slot.align);
            end = limit(offset + slot.size);
            offset
        });
        let offsets = offsets.collect();
        Frame {
            offsets,
            size: end.next_multiple_of(crate::lir::FRAME_ALIGN),
            pointer: if end > 0 { locals.add(Class::I32) } else { 0 },
        }
    }
}

/// The function's entry in the code section, without its length.
pub fn write(linker: &mut Linker, index: u32, mut function: Function) -> Vec<u8> {
    let trees = Trees::new(&mut function);
    let (function, graph) = (&function, Graph::new(&function));
    let mut locals = Locals::new(function, &graph, &trees);
    let frame = Frame::new(function, &mut locals);
    let (scratch, code, last_set) = (Default::default(), Vec::with_capacity(256), (0, usize::MAX, 0));
    let mut writer = Writer { function, linker, index, trees, locals, scratch, frame, code, last_set };
    writer.enter();
    Control::write(&mut writer, &graph);
    writer.sink().end();

    let runs: Vec<_> = writer.locals.classes[function.parameters.len()..].chunk_by(Class::eq).collect();
    let mut body = Vec::with_capacity(writer.code.len() + 2 * runs.len() + 1);
    runs.len().encode(&mut body);
    for run in runs {
        run.len().encode(&mut body);
        run[0].wasm().encode(&mut body);
    }
    body.extend(writer.code);
    body
}

impl Surroundings for Writer<'_, '_> {
    fn scratch(&mut self, ty: ValType, nth: usize) -> u32 {
        self.scratch_local(Class::from_wasm(ty), nth)
    }

    fn helper(&mut self, ty: Scalar, op: BinaryOp) -> u32 {
        self.linker.helper(ty, op)
    }

    fn unwinds(&self) -> bool {
        self.linker.instances.unwinds
    }

    fn wraps(&self) -> bool {
        self.linker.instances.program.wraps
    }
}

impl Writer<'_, '_> {
    pub fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.code)
    }

    pub fn scratch_local(&mut self, class: Class, nth: usize) -> u32 {
        *self.scratch[class as usize][nth].get_or_insert_with(|| self.locals.add(class))
    }

    fn enter(&mut self) {
        let Frame { size, pointer, .. } = self.frame;
        let mut sink = self.sink();
        if size > 0 {
            sink.global_get(global::STACK_POINTER).i32_const(size as i32).i32_sub();
            sink.local_tee(pointer).global_set(global::STACK_POINTER);
        }
        if size > 4096 {
            // Parts of a large frame could wrap around to valid addresses, so this load makes an overflow trap at
            // once.
            sink.local_get(pointer).i32_load(MemArg { offset: 0, align: 0, memory_index: 0 }).drop();
        }
    }

    pub fn leave(&mut self, exit: &Instruction, is_last: bool) {
        self.arguments(exit);
        let Frame { size, pointer, .. } = self.frame;
        if size > 0 {
            self.sink().local_get(pointer).i32_const(size as i32).i32_add().global_set(global::STACK_POINTER);
        }
        if !is_last {
            self.sink().return_();
        }
    }

    pub fn root(&mut self, instruction: &Instruction) {
        let function = self.function;
        if let (Op::Move, &[Value::Register(target)]) = (instruction.op, function.results(instruction)) {
            match function.arguments(instruction)[0] {
                Value::Undefined(_) => return,
                Value::Register(source)
                    if self.trees.nested[source].is_none()
                        && self.locals.of_register[source] == self.locals.of_register[target] =>
                {
                    return;
                }
                _ => {}
            }
        }
        self.instruction(instruction);
        for register in function.writes(instruction).rev() {
            if self.trees.counts[register].reads == 0 {
                self.sink().drop();
            } else {
                let (start, local) = (self.code.len(), self.locals.of_register[register]);
                self.sink().local_set(local);
                self.last_set = (start, self.code.len(), local);
            }
        }
    }

    pub fn value(&mut self, value: Value) {
        const LOCAL_TEE: u8 = 0x22;
        match value {
            Value::Register(register) => {
                match (self.trees.nested[register], self.locals.of_register[register]) {
                    (Some(instruction), _) => self.instruction(&instruction),
                    (None, local) if (self.last_set.1, self.last_set.2) == (self.code.len(), local) => {
                        self.code[self.last_set.0] = LOCAL_TEE;
                        self.last_set.1 = usize::MAX;
                    }
                    (None, local) => _ = self.sink().local_get(local),
                }
            }
            Value::Constant(Class::I32, bits) => _ = self.sink().i32_const(bits as i32),
            Value::Constant(Class::I64, bits) => _ = self.sink().i64_const(bits),
            Value::Constant(Class::F32, bits) => _ = self.sink().f32_const(Ieee32::new(bits as u32)),
            Value::Constant(Class::F64, bits) => _ = self.sink().f64_const(Ieee64::new(bits as u64)),
            Value::Undefined(class) => self.value(Value::Constant(class, 0)),
            Value::Slot(..) => match self.base(value) {
                0 => {}
                offset => _ = self.sink().i32_const(offset as i32).i32_add(),
            },
        }
    }

    /// Pushes the address minus a constant offset, and returns that offset.
    fn base(&mut self, address: Value) -> u32 {
        let Value::Slot(slot, offset) = address else {
            self.value(address);
            return 0;
        };
        let pointer = self.frame.pointer;
        self.sink().local_get(pointer);
        self.frame.offsets[slot] + offset
    }

    pub fn condition(&mut self, value: Value, is_negated: bool) {
        use BinaryOp::*;
        let nested = value.register().and_then(|register| self.trees.nested[register]).filter(|_| is_negated);
        if let Some(mut comparison) = nested
            && let Op::Binary(ty, op) = &mut comparison.op
            && let Some(position) =
                [Eq, Lt, Le, Gt, Ge, Ne].iter().position(|other| other == op).filter(|_| !ty.is_float())
        {
            *op = [Ne, Ge, Gt, Le, Lt, Eq][position];
            return self.instruction(&comparison);
        }
        self.value(value);
        if is_negated {
            self.sink().i32_eqz();
        }
    }

    fn arguments(&mut self, instruction: &Instruction) {
        self.function.arguments(instruction).iter().for_each(|&argument| self.value(argument));
    }

    fn instruction(&mut self, instruction: &Instruction) {
        let arguments = self.function.arguments(instruction);
        match (instruction.op, arguments) {
            (Op::Load { ty, offset } | Op::Store { ty, offset, .. }, _) => {
                return self.access(ty, offset, arguments);
            }
            (
                Op::Binary(_, BinaryOp::Eq),
                &[value, Value::Constant(class @ (Class::I32 | Class::I64), 0)],
            ) => {
                self.value(value);
                let mut sink = self.sink();
                if class == Class::I32 {
                    sink.i32_eqz()
                } else {
                    sink.i64_eqz()
                };
                return;
            }
            _ => self.arguments(instruction),
        }
        let start = self.code.len() as u32;
        let mut sink = InstructionSink::new(&mut self.code);
        match instruction.op {
            Op::Copy { .. } => _ = sink.memory_copy(0, 0),
            Op::Fill => _ = sink.memory_fill(0),
            Op::Binary(ty, op) => arithmetic::unchecked(&mut self.code, ty, op),
            Op::Wrap => _ = sink.i32_wrap_i64(),
            Op::Extend { is_signed: true } => _ = sink.i64_extend_i32_s(),
            Op::Extend { is_signed: false } => _ = sink.i64_extend_i32_u(),
            Op::Narrow(ty) => arithmetic::wrap(&mut self.code, ty),
            Op::Select => _ = sink.select(),
            Op::Pure(opcode) => _ = opcode(&mut sink),
            Op::Checked { operation, location, site } => {
                let is_wide =
                    matches!(operation, arithmetic::Operation::Binary { right, .. } if right.bits() == 128);
                let known = arguments.last().and_then(|right| right.bits()).filter(|_| !is_wide);
                let mut code = std::mem::take(&mut self.code);
                operation.emit_knowing(known, location, &mut code, self);
                self.code = code;
                if let Some(site) = site {
                    self.place(start, Mark::Site { site, operation, location: location.unwrap_or(0) });
                }
            }
            Op::Call { callee, location, .. } => {
                if let Some(offset) = location.filter(|_| self.linker.instances.needs_location(callee)) {
                    sink.i32_const(offset as i32).global_set(global::LOCATION);
                }
                sink.call(self.linker.index(callee));
            }
            Op::Runtime(index) => _ = sink.call(index),
            Op::Panic { location: Some(offset) } => _ = sink.i32_const(offset as i32).call(function::PANIC),
            Op::Panic { location: None } => _ = sink.global_get(global::LOCATION).call(function::PANIC),
            Op::Location { location: Some(offset) } => _ = sink.i32_const(offset as i32),
            Op::Location { location: None } => _ = sink.global_get(global::LOCATION),
            Op::GetGlobal(index) => _ = sink.global_get(index),
            Op::SetGlobal(index) => _ = sink.global_set(index),
            Op::Guard(guard) => {
                sink.i32_const(0);
                self.place(start, Mark::Guard(guard));
            }
            Op::Unsafe => _ = sink.nop(),
            Op::Count(counter) => self.place(start, Mark::Counter(counter)),
            // A move needs nothing beyond pushing its argument. The other instructions listed here are written
            // elsewhere.
            Op::Move
            | Op::Load { .. }
            | Op::Store { .. }
            | Op::Goto
            | Op::Branch
            | Op::Switch
            | Op::IfUnwinding
            | Op::Return
            | Op::Unwind
            | Op::Unreachable => {}
        }
    }

    fn place(&mut self, start: u32, mark: Mark) {
        self.linker.placements.push(Placement {
            function: self.index,
            range: start..self.code.len() as u32,
            mark,
        });
    }

    /// A load, or with a second argument a store.
    fn access(&mut self, ty: Scalar, offset: u32, arguments: &[Value]) {
        let offset = self.base(arguments[0]).saturating_add(offset);
        arguments[1..].iter().for_each(|&value| self.value(value));
        let at = MemArg { offset: offset.into(), align: (ty.bits() / 8).ilog2(), memory_index: 0 };
        let mut sink = self.sink();
        match (arguments.len() > 1, ty, ty.bits()) {
            (false, Scalar::F32, _) => sink.f32_load(at),
            (false, Scalar::F64, _) => sink.f64_load(at),
            (false, Scalar::I8, _) => sink.i32_load8_s(at),
            (false, Scalar::I16, _) => sink.i32_load16_s(at),
            (false, _, 8) => sink.i32_load8_u(at),
            (false, _, 16) => sink.i32_load16_u(at),
            (false, _, 32) => sink.i32_load(at),
            (false, _, _) => sink.i64_load(at),
            (true, Scalar::F32, _) => sink.f32_store(at),
            (true, Scalar::F64, _) => sink.f64_store(at),
            (true, _, 8) => sink.i32_store8(at),
            (true, _, 16) => sink.i32_store16(at),
            (true, _, 32) => sink.i32_store(at),
            (true, _, _) => sink.i64_store(at),
        };
    }
}
