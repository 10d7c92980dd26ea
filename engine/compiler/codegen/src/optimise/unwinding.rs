//! Removes the test for a panic after what has turned out not to panic, and with it the cleanup.

use crate::instances::Instances;
use crate::lir::{Function, Instruction, Op};

/// Returns whether the graph changed.
pub fn skip_tests(instances: &Instances, function: &mut Function) -> bool {
    if !instances.unwinds {
        return false;
    }
    let mut has_changed = false;
    for id in function.blocks.indices() {
        let block = &function.blocks[id];
        if let [.., Instruction { op: Op::IfUnwinding, .. }] = block.instructions[..]
            && !block.instructions.iter().any(|instruction| may_panic(instances, function, instruction))
        {
            function.redirect(id, block.targets[1]);
            has_changed = true;
        }
    }
    has_changed
}

fn may_panic(instances: &Instances, function: &Function, instruction: &Instruction) -> bool {
    match instruction.op {
        Op::Call { callee, .. } => instances.may_unwind(callee),
        Op::Checked { .. } => instruction.op.is_failing_check(function.arguments(instruction)),
        _ => false,
    }
}
