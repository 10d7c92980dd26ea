//! Turns a function into a step, which can stop at a call and go on from there later.
//!
//! WebAssembly cannot jump into a block, so the function is cut into *segments* at each label and after each call
//! within its group. They lie side by side behind one `br_table`, and between two segments all operands are in locals:
//!
//! ```text
//! loop  block block block  br_table  end <segment 0>  end <segment 1>  end <segment 2>  end
//! ```

use std::collections::BTreeMap;

use mutarium_abi::module::global;
use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{BlockType, Encode, Function, InstructionSink, MemArg, ValType};
use wasmparser::{FuncToValidate, FuncType, FuncValidator, Operator, ValidatorResources};

use super::original::Body;
use super::recursion::OFFSET;
use super::{FINISHED, Home, Plan, Step};
use crate::HostError;

/// Every value in memory takes this much.
pub const VALUE_BYTES: u32 = 8;
/// The step's parameter: first the number that it was called with, and then the segment to go to.
const NEXT: u32 = 0;

/// The function that keeps the original's index and type.
pub fn starter(plan: &Plan, step: Step, ty: &FuncType) -> Result<Function, HostError> {
    let mut function = Function::new([]);
    let mut sink = function.instructions();
    let parameters: Vec<Local> = (0..).zip(value_types(ty.params())?).collect();
    hand_over(&mut sink, plan, &parameters);
    push_frame(&mut sink, plan, &[], FINISHED);
    sink.i32_const(step.entry).call(plan.driver).drop();
    take_over(&mut sink, plan, &value_types(ty.results())?);
    sink.end();
    Ok(function)
}

/// `(next: i32) -> i32`
pub fn step(plan: &Plan, step: Step, body: &Body) -> Result<Function, HostError> {
    let FuncToValidate { ref resources, index, ty, features } = body.validation;
    let mut validator = FuncToValidate { resources: resources.clone(), index, ty, features }
        .into_validator(Default::default());
    let mut reader = body.code.get_binary_reader();
    validator.read_locals(&mut reader)?;
    let mut declared: Vec<_> =
        (0..validator.len_locals()).filter_map(|local| validator.get_local_type(local)).collect();
    let frame_bytes = if let Home::Heap(_) = plan.home { body.frame_bytes } else { 0 };
    declared.extend((frame_bytes > 0).then_some(wasmparser::ValType::I32));
    let ty = &plan.original.types[ty as usize];
    let mut writer = Writer {
        plan,
        step,
        validator,
        locals: [ValType::I32].into_iter().chain(value_types(&declared)?).collect(),
        declared: declared.len(),
        frame_bytes,
        operand_locals: BTreeMap::new(),
        segments: vec![Segment::default()],
        labels: Vec::new(),
        open: Vec::new(),
        resumptions: vec![0],
    };
    let exit = writer.label(0, ty.results().len());
    writer.open.push(Construct { target: exit, end: exit, otherwise: None });
    let parameters = value_types(ty.params())?;
    take_over(&mut writer.sink(), plan, &parameters);
    (1..=parameters.len() as u32).rev().for_each(|local| _ = writer.sink().local_set(local));
    for operator in body.code.get_operators_reader()?.into_iter_with_offsets() {
        let (operator, offset) = operator?;
        writer.operator(operator, offset)?;
    }
    writer.leave(&value_types(ty.results())?);
    Ok(writer.finish())
}

/// Its index and its type.
type Local = (u32, ValType);

struct Writer<'w> {
    plan: &'w Plan<'w>,
    step: Step,
    /// Knows the types of the operands.
    validator: FuncValidator<ValidatorResources>,
    /// [`NEXT`], the original's, and those for operands.
    locals: Vec<ValType>,
    declared: usize,
    /// Of the frame that moves from the shadow stack to the saved ones. If there is one, the last declared local is an
    /// addition, which holds where the saved frames ended before it.
    frame_bytes: u32,
    /// By the operand's height and type.
    operand_locals: BTreeMap<(usize, ValType), u32>,
    segments: Vec<Segment>,
    labels: Vec<Label>,
    open: Vec<Construct>,
    /// The segment for each number that the step can be called with.
    resumptions: Vec<u32>,
}

#[derive(Default)]
struct Segment {
    code: Vec<u8>,
    /// Each goes at an offset into the code, to a label, from within so many `if`s.
    jumps: Vec<(usize, usize, u32)>,
}

struct Label {
    segment: u32,
    /// The operands below those that a jump carries.
    height: usize,
    carried: usize,
}

/// The labels of a block, a loop or an `if` whose end is still to come.
struct Construct {
    target: usize,
    end: usize,
    otherwise: Option<usize>,
}

impl Writer<'_> {
    fn operator(&mut self, operator: Operator, offset: usize) -> Result<(), HostError> {
        use Operator::*;
        let callee = match operator {
            Call { function_index } => self.plan.original.position(function_index).filter(|&callee| {
                self.plan.steps[callee].is_some_and(|callee| callee.group == self.step.group)
            }),
            _ => None,
        };
        let is_control = matches!(operator, Block { .. } | Loop { .. } | If { .. } | Else | End)
            || matches!(operator, Br { .. } | BrIf { .. } | BrTable { .. } | Return);
        if !is_control && callee.is_none() {
            self.validator.op(offset, &operator)?;
            return self.copy(operator);
        }
        let goes_on = !matches!(operator, Br { .. } | BrTable { .. } | Return);
        let mut operands = self.operands()?;
        operands.iter().rev().for_each(|&(local, _)| _ = self.sink().local_set(local));
        self.validator.op(offset, &operator)?;
        let condition = match operator {
            If { .. } | BrIf { .. } | BrTable { .. } => operands.pop().map_or(NEXT, |(local, _)| local),
            _ => NEXT,
        };
        match operator {
            Block { blockty } | Loop { blockty } | If { blockty } => {
                self.enter(&operator, blockty, &operands, condition)
            }
            Else | End => self.close(&operator, &operands),
            Br { relative_depth } => self.jump(self.target(relative_depth), &operands, 0),
            Return => self.jump(self.open[0].target, &operands, 0),
            BrIf { relative_depth } => {
                self.sink().local_get(condition);
                self.jump_if(self.target(relative_depth), &operands);
            }
            BrTable { targets } => {
                let depths: Vec<u32> = targets.targets().collect::<Result<_, _>>()?;
                self.switch(&depths, targets.default(), &operands, condition);
            }
            _ => return callee.map_or(Ok(()), |callee| self.call(callee, &operands)),
        }
        if !self.open.is_empty() && goes_on {
            self.operands()?.iter().for_each(|&(local, _)| _ = self.sink().local_get(local));
        }
        Ok(())
    }

    fn copy(&mut self, operator: Operator) -> Result<(), HostError> {
        let moved = match operator {
            Operator::LocalGet { local_index } => Operator::LocalGet { local_index: local_index + 1 },
            Operator::LocalSet { local_index } => Operator::LocalSet { local_index: local_index + 1 },
            Operator::LocalTee { local_index } => Operator::LocalTee { local_index: local_index + 1 },
            other => other,
        };
        let (plan, code) = (self.plan, &mut self.segment().code);
        match (plan.home, moved) {
            (Home::Below(mut relocator), moved) => relocator.write(moved, code)?,
            (Home::Heap(_), Operator::GlobalGet { global_index: global::STACK_POINTER }) => {
                _ = InstructionSink::new(code).global_get(plan.frames_end)
            }
            (Home::Heap(_), Operator::GlobalSet { global_index: global::STACK_POINTER }) => {
                _ = InstructionSink::new(code).drop()
            }
            (Home::Heap(_), moved) => RoundtripReencoder.instruction(moved)?.encode(code),
        }
        Ok(())
    }

    fn enter(&mut self, operator: &Operator, ty: wasmparser::BlockType, operands: &[Local], condition: u32) {
        let (params, results) = match ty {
            wasmparser::BlockType::Empty => (0, 0),
            wasmparser::BlockType::Type(_) => (0, 1),
            wasmparser::BlockType::FuncType(ty) => {
                let ty = &self.plan.original.types[ty as usize];
                (ty.params().len(), ty.results().len())
            }
        };
        let height = operands.len().saturating_sub(params);
        let end = self.label(height, results);
        let mut construct = Construct { target: end, end, otherwise: None };
        if let Operator::Loop { .. } = operator {
            construct.target = self.label(height, params);
            self.place(construct.target);
        } else if let Operator::If { .. } = operator {
            let otherwise = *construct.otherwise.insert(self.label(height, params));
            self.sink().local_get(condition).i32_eqz();
            self.jump_if(otherwise, operands);
        }
        self.open.push(construct);
    }

    fn close(&mut self, operator: &Operator, operands: &[Local]) {
        let Some(Construct { end, otherwise, .. }) = self.open.pop() else { return };
        if let Operator::Else = operator {
            self.jump(end, operands, 0);
            self.open.push(Construct { target: end, end, otherwise: None });
            otherwise.into_iter().for_each(|label| self.place(label));
        } else {
            self.place(end);
            otherwise.into_iter().for_each(|label| self.labels[label].segment = self.labels[end].segment);
        }
    }

    /// Saves the frame and asks the driver for the callee. A new segment goes on with the results.
    fn call(&mut self, callee: usize, operands: &[Local]) -> Result<(), HostError> {
        let (plan, original) = (self.plan, self.plan.original);
        let ty = &original.types[original.bodies[callee].validation.ty as usize];
        let (waiting, arguments) = operands.split_at(operands.len().saturating_sub(ty.params().len()));
        let declared = (0..).zip(self.locals.iter().copied()).skip(1).take(self.declared);
        let saved: Vec<Local> = declared.chain(waiting.iter().copied()).collect();
        let resumption = self.step.entry + self.resumptions.len() as i32;
        let mut sink = self.sink();
        hand_over(&mut sink, plan, arguments);
        push_frame(&mut sink, plan, &saved, resumption);
        sink.i32_const(plan.steps[callee].map_or(FINISHED, |callee| callee.entry)).return_();

        self.resumptions.push(self.segments.len() as u32);
        self.segments.push(Segment::default());
        let mut sink = self.sink();
        pop_locals(&mut sink, plan, &saved);
        waiting.iter().for_each(|&(local, _)| _ = sink.local_get(local));
        take_over(&mut sink, plan, &value_types(ty.results())?);
        Ok(())
    }

    /// Hands the results over, and returns the number that the caller saved.
    fn leave(&mut self, types: &[ValType]) {
        let results: Vec<Local> =
            types.iter().enumerate().map(|(height, &ty)| self.operand(height, ty)).collect();
        let base = (self.frame_bytes > 0).then_some(self.declared as u32);
        let (plan, mut sink) = (self.plan, self.sink());
        hand_over(&mut sink, plan, &results);
        if let Some(base) = base {
            sink.local_get(base).global_set(plan.frames_end);
        }
        pop_number(&mut sink, plan);
        sink.return_();
    }

    fn switch(&mut self, depths: &[u32], default: u32, operands: &[Local], index: u32) {
        let mut distinct: Vec<u32> = depths.iter().copied().chain([default]).collect();
        distinct.sort_unstable();
        distinct.dedup();
        let block = |depth: &u32| distinct.partition_point(|other| other < depth) as u32;
        distinct.iter().for_each(|_| _ = self.sink().block(BlockType::Empty));
        self.sink().local_get(index).br_table(depths.iter().map(block), block(&default));
        for (&depth, nesting) in distinct.iter().zip((0..distinct.len() as u32).rev()) {
            self.sink().end();
            self.jump(self.target(depth), operands, nesting);
        }
    }

    fn jump_if(&mut self, label: usize, operands: &[Local]) {
        self.sink().if_(BlockType::Empty);
        self.jump(label, operands, 1);
        self.sink().end();
    }

    /// `nesting` counts the blocks that are open within the segment.
    fn jump(&mut self, label: usize, operands: &[Local], nesting: u32) {
        let Label { height, carried, .. } = self.labels[label];
        for (height, &(local, ty)) in (height..).zip(&operands[operands.len().saturating_sub(carried)..]) {
            let target = self.operand(height, ty).0;
            self.sink().local_get(local).local_set(target);
        }
        let segment = self.segment();
        segment.jumps.push((segment.code.len(), label, nesting));
    }

    fn label(&mut self, height: usize, carried: usize) -> usize {
        self.labels.push(Label { segment: 0, height, carried });
        self.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        self.labels[label].segment = self.segments.len() as u32;
        self.segments.push(Segment::default());
    }

    fn target(&self, depth: u32) -> usize {
        self.open[self.open.len() - 1 - depth as usize].target
    }

    /// The locals for the present operands, from the bottom. In code that cannot be reached, any type will do.
    fn operands(&mut self) -> Result<Vec<Local>, HostError> {
        let depths = (0..self.validator.operand_stack_height() as usize).rev();
        let of_depth =
            |depth| self.validator.get_operand_type(depth).flatten().unwrap_or(wasmparser::ValType::I32);
        let types = value_types(&depths.map(of_depth).collect::<Vec<_>>())?;
        Ok(types.into_iter().enumerate().map(|(height, ty)| self.operand(height, ty)).collect())
    }

    fn operand(&mut self, height: usize, ty: ValType) -> Local {
        let local = self.operand_locals.entry((height, ty)).or_insert_with(|| {
            self.locals.push(ty);
            self.locals.len() as u32 - 1
        });
        (*local, ty)
    }

    fn segment(&mut self) -> &mut Segment {
        self.segments.last_mut().expect("a step starts with a segment")
    }

    fn sink(&mut self) -> InstructionSink<'_> {
        InstructionSink::new(&mut self.segment().code)
    }

    fn finish(self) -> Function {
        let count = self.segments.len() as u32;
        let mut function = Function::new_with_locals_types(self.locals[1..].iter().copied());
        let mut sink = function.instructions();
        sink.local_get(NEXT).i32_const(self.step.entry).i32_sub().local_set(NEXT);
        if let Home::Heap(segments) = self.plan.home {
            sink.local_get(NEXT).i32_eqz().if_(BlockType::Empty);
            segments.make_room(
                &mut sink,
                self.plan,
                self.locals.len(),
                self.frame_bytes,
                self.declared as u32,
            );
            sink.end();
        }
        sink.loop_(BlockType::Empty);
        (0..count).for_each(|_| _ = sink.block(BlockType::Empty));
        // The table also gets an entry for each jump back.
        let mut table = self.resumptions.clone();
        let mut code = Vec::new();
        for (segment, number) in self.segments.iter().zip(0..) {
            InstructionSink::new(&mut code).end();
            let mut copied = 0;
            for &(offset, label, nesting) in &segment.jumps {
                code.extend(&segment.code[std::mem::replace(&mut copied, offset)..offset]);
                let (target, mut sink) = (self.labels[label].segment, InstructionSink::new(&mut code));
                if target > number {
                    sink.br(nesting + target - number - 1);
                } else {
                    sink.i32_const(table.len() as i32).local_set(NEXT).br(nesting + count - number - 1);
                    table.push(target);
                }
            }
            code.extend(&segment.code[copied..]);
        }
        sink.local_get(NEXT).br_table(table, 0);
        function.raw(code).instructions().end().unreachable().end();
        function
    }
}

/// Only numbers can be saved in memory.
fn value_types(types: &[wasmparser::ValType]) -> Result<Vec<ValType>, HostError> {
    let convert = |ty: &wasmparser::ValType| match ty {
        wasmparser::ValType::I32 => Ok(ValType::I32),
        wasmparser::ValType::I64 => Ok(ValType::I64),
        wasmparser::ValType::F32 => Ok(ValType::F32),
        wasmparser::ValType::F64 => Ok(ValType::F64),
        other => Err(HostError(format!("a value of type {other} cannot be saved"))),
    };
    types.iter().map(convert).collect()
}

/// Puts arguments or results where [`take_over`] finds them.
fn hand_over(sink: &mut InstructionSink, plan: &Plan, values: &[Local]) {
    for (position, &(local, ty)) in values.iter().enumerate() {
        sink.local_get(local);
        match ty {
            ValType::I64 => &mut *sink,
            ValType::F32 => sink.i32_reinterpret_f32().i64_extend_i32_u(),
            ValType::F64 => sink.i64_reinterpret_f64(),
            _ => sink.i64_extend_i32_u(),
        }
        .global_set(plan.carrier(position));
    }
}

fn take_over(sink: &mut InstructionSink, plan: &Plan, types: &[ValType]) {
    for (position, ty) in types.iter().enumerate() {
        sink.global_get(plan.carrier(position));
        match ty {
            ValType::I64 => {}
            ValType::F32 => _ = sink.i32_wrap_i64().f32_reinterpret_i32(),
            ValType::F64 => _ = sink.f64_reinterpret_i64(),
            _ => _ = sink.i32_wrap_i64(),
        }
    }
}

/// Saves locals, and after them the number that the callee returns to the driver when it is done.
pub fn push_frame(sink: &mut InstructionSink, plan: &Plan, locals: &[Local], resumption: i32) {
    let count = locals.len() as i32 + 1;
    if let Home::Below(_) = plan.home {
        sink.global_get(plan.frames_end).i32_const(OFFSET as i32 - count * VALUE_BYTES as i32).i32_gt_u();
        sink.if_(BlockType::Empty).i64_const(-1).global_set(plan.original.stack_global).unreachable().end();
    }
    for (position, &(local, ty)) in locals.iter().enumerate() {
        store(sink.global_get(plan.frames_end).local_get(local), ty, position);
    }
    store(sink.global_get(plan.frames_end).i32_const(resumption), ValType::I32, locals.len());
    move_frames_end(sink, plan, count);
}

/// Pushes the number that [`push_frame`] saved.
pub fn pop_number(sink: &mut InstructionSink, plan: &Plan) {
    move_frames_end(sink, plan, -1);
    load(sink.global_get(plan.frames_end), ValType::I32, 0);
}

pub fn pop_locals(sink: &mut InstructionSink, plan: &Plan, locals: &[Local]) {
    move_frames_end(sink, plan, -(locals.len() as i32));
    for (position, &(local, ty)) in locals.iter().enumerate() {
        load(sink.global_get(plan.frames_end), ty, position).local_set(local);
    }
}

fn move_frames_end(sink: &mut InstructionSink, plan: &Plan, values: i32) {
    sink.global_get(plan.frames_end)
        .i32_const(values * VALUE_BYTES as i32)
        .i32_add()
        .global_set(plan.frames_end);
}

fn at(position: usize) -> MemArg {
    MemArg { offset: position as u64 * u64::from(VALUE_BYTES), align: 0, memory_index: 0 }
}

fn load<'s, 'c>(
    sink: &'s mut InstructionSink<'c>,
    ty: ValType,
    position: usize,
) -> &'s mut InstructionSink<'c> {
    match ty {
        ValType::I64 => sink.i64_load(at(position)),
        ValType::F32 => sink.f32_load(at(position)),
        ValType::F64 => sink.f64_load(at(position)),
        _ => sink.i32_load(at(position)),
    }
}

fn store(sink: &mut InstructionSink, ty: ValType, position: usize) {
    match ty {
        ValType::I64 => sink.i64_store(at(position)),
        ValType::F32 => sink.f32_store(at(position)),
        ValType::F64 => sink.f64_store(at(position)),
        _ => sink.i32_store(at(position)),
    };
}
