//! Copies small functions into their callers.

use super::Summary;
use crate::graph::Graph;
use crate::instances::{Built, FunctionId, Instances};
use crate::lir::{BlockId, ENTRY, Function, Instruction, Op, Value};
use mutarium_ir::ty::flags;
use std::rc::Rc;

/// The greatest cost at which a callee is no larger than the call.
pub const ALWAYS: u32 = 5;
/// Inside a loop, speed is worth some size.
const IN_LOOP: u32 = 24;
/// A function that is generic over a closure seldom has a second caller.
const WITH_CLOSURE: u32 = 60;
/// How much of a caller's frame may be that of inlined callees.
const FRAME_BYTES: u64 = 256;

/// A function that costs more than this is not inlined even into its only caller, since a huge function has a huge
/// frame.
const ONLY_CALL: u32 = 400;

/// A frame lasts as long as its function, so at each level a recursive one would hold on to what a callee needs briefly.
pub fn room_in_frame(is_recursive: bool) -> u64 {
    if is_recursive { 0 } else { FRAME_BYTES }
}

/// The callee, if it is small enough to be copied into each caller.
pub fn if_small(
    instances: &mut Instances,
    callee: FunctionId,
    is_in_loop: bool,
    room: u64,
) -> Option<Rc<Built>> {
    let built = instances.require(callee)?;
    let has_closure = instances.key(callee).types().iter().any(|ty| ty.has(flags::CLOSURE));
    let limit = if has_closure {
        WITH_CLOSURE
    } else if is_in_loop {
        IN_LOOP
    } else {
        ALWAYS
    };
    let Summary { cost, has_marks, must_stay, returns, .. } = built.summary;
    (returns && !has_marks && !must_stay && cost <= limit && built.function.frame_bytes() <= room)
        .then_some(built)
}

/// Whether a function with one call is better off inside its caller, whose frame has this size so far.
pub fn is_worth_absorbing(built: &Built, frame_bytes: u64, room: u64) -> bool {
    let own_bytes = built.function.frame_bytes();
    !built.summary.has_marks
        && !built.summary.must_stay
        && built.summary.cost <= ONLY_CALL
        && (own_bytes == 0 || frame_bytes + own_bytes <= room)
}

/// Inlines the callees that `choose` returns. `choose` is told whether the call is in a loop.
pub fn calls(function: &mut Function, choose: &mut dyn FnMut(FunctionId, bool) -> Option<Rc<Built>>) {
    let has_loops = function.loop_headers().next().is_some();
    let is_in_loop = has_loops.then(|| Graph::new(function).blocks_in_loops());
    let block_count = function.blocks.len();
    for block in function.blocks.indices() {
        if !function.blocks[block]
            .instructions
            .iter()
            .any(|instruction| matches!(instruction.op, Op::Call { .. }))
        {
            continue;
        }
        let is_in_loop = is_in_loop.as_ref().is_some_and(|is_in_loop| is_in_loop[block]);
        let original = &mut function.blocks[block];
        let (mut targets, cases) =
            (std::mem::take(&mut original.targets), std::mem::take(&mut original.cases));
        let mut instructions = function.reopen(block).into_iter();
        while let Some(instruction) = instructions.next() {
            if let Op::Call { callee, location, .. } = instruction.op
                && let Some(built) = choose(callee, is_in_loop)
            {
                // The callee's two ways out lead straight to those of the test that follows it.
                let is_tested = matches!(instructions.as_slice(), [Instruction { op: Op::IfUnwinding, .. }]);
                let landing = is_tested.then(|| targets.remove(0));
                splice(function, &instruction, &built.function, location, landing);
                if is_tested {
                    function.push(Op::Goto, &[], &[]);
                    break;
                }
            } else {
                function.append(instruction);
            }
        }
        let last = &mut function.blocks[function.current];
        (last.targets, last.cases) = (targets, cases);
    }
    if function.blocks.len() > block_count {
        function.tidy();
    }
}

/// Without a `landing`, a panic in the callee goes on after the call, where nothing else can arrive.
fn splice(
    function: &mut Function,
    call: &Instruction,
    callee: &Function,
    call_location: Option<u32>,
    landing: Option<BlockId>,
) {
    let (first_register, first_slot) = (function.registers.len(), function.slots.len());
    function.registers.extend(callee.registers.iter().copied());
    function.slots.extend(callee.slots.iter().copied());
    let first_value = function.values.len() as u32;
    function.values.extend(callee.values.iter().map(|&value| match value {
        Value::Register(register) => Value::Register(register + first_register),
        Value::Slot(slot, offset) => Value::Slot(slot + first_slot, offset),
        Value::Constant(..) | Value::Undefined(_) => value,
    }));
    for (&parameter, argument) in callee.parameters.iter().zip(call.arguments()) {
        function.assign(Value::Register(parameter + first_register), function.values[argument]);
    }
    // The callee's entry continues the current block, which frees its number for the block after the call.
    let is_straight = matches!(callee.blocks[ENTRY].exit().op, Op::Return);
    let after = function.blocks.next_idx();
    if !is_straight {
        function.blocks.resize_with(after.index() + callee.blocks.len(), Default::default);
    }
    for (id, block) in callee.blocks.iter_enumerated() {
        if id != ENTRY {
            function.current = after + id;
        }
        let copy = &mut function.blocks[function.current];
        copy.targets = block.targets.iter().map(|&target| after + target).collect();
        copy.cases.clone_from(&block.cases);
        copy.instructions.reserve(block.instructions.len());
        for mut instruction in block.instructions.iter().copied() {
            instruction.start += first_value;
            if let Op::Call { location, .. }
            | Op::Checked { location, .. }
            | Op::Panic { location }
            | Op::Location { location } = &mut instruction.op
            {
                *location = location.or(call_location);
            }
            if let (Op::Call { inlined_frames, .. }, Op::Call { inlined_frames: outer, .. }) =
                (&mut instruction.op, call.op)
            {
                *inlined_frames = inlined_frames.saturating_add(outer).saturating_add(callee.debug_frame);
            }
            if let Op::Unwind = instruction.op {
                function.goto(landing.unwrap_or(after));
                continue;
            } else if !matches!(instruction.op, Op::Return) {
                function.append(instruction);
                continue;
            }
            for (result, value) in call.results().zip(instruction.arguments()) {
                function.assign(function.values[result], function.values[value]);
            }
            if !is_straight {
                function.goto(after);
            }
        }
    }
    if !is_straight {
        function.current = after;
    }
}
