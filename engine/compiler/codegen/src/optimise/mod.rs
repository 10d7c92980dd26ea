//! Cheap clean-ups that make a module both smaller and faster.
//!
//! The library is layers of small functions, so most of the gain is from inlining those and then keeping in
//! registers what they borrowed. Sites, guards and counters are never folded, copied or removed while reachable.

mod fold;
mod inline;
mod promote;
mod propagate;
mod sweep;
mod thread;
mod unwinding;

pub use sweep::{Counts, count, sweep};

use crate::instances::{Built, FunctionId, Instances};
use crate::lir::{Function, Op, Value};

/// Each round can uncover work for the next, as when a reference to a reference is resolved.
const ROUNDS: usize = 5;

/// What callers need to know about a function.
#[derive(Clone, Copy)]
pub struct Summary {
    /// Roughly the number of instructions.
    pub cost: u32,
    /// The function has sites, guards or counters, or is to be read by a person, and so is never inlined.
    pub has_marks: bool,
    /// It is a landmark, which the sandbox or the proof of an endless loop has to recognise.
    pub must_stay: bool,
    pub returns: bool,
    /// A panic may leave the function for its caller.
    pub may_unwind: bool,
    /// The function has no calls, checks or loops, and is always inlined.
    pub is_trivial: bool,
    /// The function may panic at a location that its caller must set.
    pub needs_location: bool,
}

pub fn function(instances: &mut Instances, function: &mut Function) -> Summary {
    function.tidy();
    let room = inline::room_in_frame(function.callees().any(|callee| instances.is_being_built(callee)));
    inline::calls(function, &mut |callee, is_in_loop| inline::if_small(instances, callee, is_in_loop, room));
    clean(instances, function)
}

/// Inlines into a finished function those of its callees that nothing else calls. Every separate function costs the
/// host time, and needs its own code to count fuel and stack.
pub fn absorb(instances: &mut Instances, caller: FunctionId, is_called_once: impl Fn(FunctionId) -> bool) {
    let Some(built) = instances.built(caller).filter(|built| !built.summary.has_marks) else { return };
    let mut frame_bytes = built.function.frame_bytes();
    let room = inline::room_in_frame(built.function.callees().any(|callee| callee == caller));
    let mut chosen = Vec::new();
    for callee in built.function.callees().filter(|&callee| is_called_once(callee)) {
        if let Some(built) =
            instances.built(callee).filter(|built| inline::is_worth_absorbing(built, frame_bytes, room))
        {
            frame_bytes += built.function.frame_bytes();
            chosen.push((callee, built.clone()));
        }
    }
    if !chosen.is_empty() {
        let mut function = instances.take(caller);
        // Both walks meet the calls in the same order.
        let mut chosen = chosen.into_iter().peekable();
        inline::calls(&mut function, &mut |callee, _| Some(chosen.next_if(|next| next.0 == callee)?.1));
        let summary = clean(instances, &mut function);
        instances.finish(caller, Built { function, summary });
    }
}

fn clean(instances: &mut Instances, function: &mut Function) -> Summary {
    promote::slots(function);
    for _ in 0..ROUNDS {
        let has_folded_exits = propagate::values(function, &mut instances.data);
        sweep(function);
        let has_new_shape =
            thread::jumps(function) | unwinding::skip_tests(instances, function) | has_folded_exits;
        if has_new_shape {
            function.tidy();
        }
        if !(promote::slots(function) | has_new_shape) {
            break;
        }
    }
    sweep::compact(function);
    summarise(instances, function)
}

fn summarise(instances: &Instances, function: &Function) -> Summary {
    let (mut cost, mut has_marks, mut may_fail, mut returns, mut needs_location) =
        (0, false, false, false, false);
    for instruction in function.instructions() {
        let arguments = function.arguments(instruction);
        has_marks |= instruction.op.is_mark();
        cost += match instruction.op {
            Op::Return => {
                returns = true;
                0
            }
            Op::Move => u32::from(!matches!(arguments, [Value::Undefined(_)])),
            Op::Goto | Op::Unsafe | Op::Unwind | Op::Unreachable => 0,
            Op::Location { location } => {
                needs_location |= location.is_none();
                1
            }
            Op::Call { callee, location, .. } => {
                may_fail = true;
                needs_location |= location.is_none() && instances.needs_location(callee);
                1 + arguments.len() as u32 / 2
            }
            Op::Checked { location, .. } | Op::Panic { location } => {
                may_fail = true;
                needs_location |= location.is_none();
                4
            }
            Op::Copy { .. } | Op::Fill | Op::Switch => 3,
            _ => 1,
        };
    }
    cost += function.blocks.iter().map(|block| block.cases.len() as u32).sum::<u32>();
    cost += if function.slots.is_empty() { 0 } else { 2 };

    let is_trivial = returns
        && !has_marks
        && !may_fail
        && cost <= inline::ALWAYS
        && function.loop_headers().next().is_none();
    let may_unwind = function.blocks.iter().any(|block| matches!(block.exit().op, Op::Unwind));
    Summary { cost, has_marks, must_stay: false, returns, may_unwind, is_trivial, needs_location }
}
