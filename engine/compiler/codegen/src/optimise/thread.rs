//! Jumps past a test whose outcome is known on one path.
//!
//! After inlining, a callee often builds an `Option` in each branch only for its caller to take it apart.

use super::fold::fold;
use crate::lir::{BlockId, Effect, Function, Instruction, Op, Value, Values};
use index_vec::index_vec;

/// The most instructions that are copied to skip a test.
const LONGEST: usize = 8;
/// How far back in a block a constant is looked for.
const LOOK_BACK: usize = 16;

/// Returns whether the graph changed.
pub fn jumps(function: &mut Function) -> bool {
    if function.blocks.len() < 3 {
        return false;
    }
    // Entering a loop past its header would make the graph irreducible.
    let mut is_header = index_vec![false; function.blocks.len()];
    function.loop_headers().for_each(|header: BlockId| is_header[header] = true);
    let mut has_changed = false;
    for block in function.blocks.indices() {
        while let [join] = function.blocks[block].targets[..]
            && !is_header[join]
            && let [body @ .., exit] = &function.blocks[join].instructions[..]
            && body.len() <= LONGEST
        {
            // Returning on the spot is as short as jumping, unless a frame must be popped.
            let is_short_return = matches!(exit.op, Op::Return)
                && body.is_empty()
                && function.results.len() <= 1
                && function.slots.is_empty();
            let target =
                outcome(function, block, body, exit).map(|bits| function.blocks[join].target_for(bits));
            if target.is_none() && !is_short_return {
                break;
            }
            function.current = block;
            function.blocks[block].instructions.pop();
            function.blocks[block].targets.clear();
            for instruction in function.blocks[join].instructions.clone() {
                let results = Values::from_slice(function.results(&instruction));
                function.push(
                    instruction.op,
                    &results,
                    &Values::from_slice(function.arguments(&instruction)),
                );
            }
            target.into_iter().for_each(|target| function.redirect(block, target));
            has_changed = true;
        }
    }
    has_changed
}

/// The value that `exit` tests when `body` runs after `block`, if that value is a constant.
fn outcome(function: &Function, block: BlockId, body: &[Instruction], exit: &Instruction) -> Option<i64> {
    if !matches!(exit.op, Op::Branch | Op::Switch) || body.iter().any(|it| it.op.effect() != Effect::None) {
        return None;
    }
    let before = &function.blocks[block].instructions;
    let mut assigned: Vec<(Value, Option<Value>)> = Vec::with_capacity(LOOK_BACK + LONGEST);
    let look_up = |assigned: &[(Value, Option<Value>)], value: Value| {
        assigned.iter().rfind(|entry| entry.0 == value).and_then(|entry| entry.1).unwrap_or(value)
    };
    for instruction in before[before.len().saturating_sub(LOOK_BACK)..].iter().chain(body) {
        let constant = (instruction.op.effect() == Effect::None).then(|| {
            let mut arguments = Values::from_slice(function.arguments(instruction));
            arguments.iter_mut().for_each(|value| *value = look_up(&assigned, *value));
            fold(instruction.op, &arguments).filter(|value| value.bits().is_some())
        });
        let constant = constant.flatten();
        assigned.extend(function.results(instruction).iter().map(|&result| (result, constant)));
    }
    look_up(&assigned, function.arguments(exit)[0]).bits()
}
