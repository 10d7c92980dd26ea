//! Orders the blocks of a body.

use mutarium_ir::mir::{BlockId, Body, ENTRY, Terminator};

/// The reachable blocks, each before its successors except along a loop's back edge.
pub fn reverse_postorder(body: &Body) -> Vec<BlockId> {
    reverse_postorder_by(body, |_| false)
}

/// Like [`reverse_postorder`], but the branches of each terminator that `is_backward` are taken from last to first.
pub fn reverse_postorder_by(body: &Body, is_backward: fn(&Terminator) -> bool) -> Vec<BlockId> {
    let mut seen = vec![false; body.blocks.len()];
    let mut order = Vec::with_capacity(body.blocks.len());
    let mut stack = Vec::with_capacity(body.blocks.len() + 1);
    stack.push((ENTRY, false));
    while let Some((block, is_finished)) = stack.pop() {
        if is_finished {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block.index()], true) {
            stack.push((block, true));
            let (terminator, first) = (&body.blocks[block].terminator, stack.len());
            stack.extend(terminator.successors().map(|next| (next, false)));
            if is_backward(terminator) {
                stack[first..].reverse();
            }
            stack.extend(body.cleanups(block).map(|cleanup| (cleanup, false)));
        }
    }
    order.reverse();
    order
}
