//! Orders the blocks of a body, and solves forward dataflow problems over them.

use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{BlockId, Body, ENTRY, Terminator};

/// The reachable blocks, each before its successors except along a loop's back edge.
pub fn reverse_postorder(body: &Body) -> Vec<BlockId> {
    reverse_postorder_by(body, |_| false)
}

/// The same, with the branches of the chosen terminators from last to first.
pub fn reverse_postorder_by(body: &Body, is_backward: fn(&Terminator) -> bool) -> Vec<BlockId> {
    let mut seen = vec![false; body.blocks.len()];
    let mut order = Vec::with_capacity(body.blocks.len());
    let mut stack = vec![(ENTRY, false)];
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
        }
    }
    order.reverse();
    order
}

/// What is known at a point of a body, on any path to it.
pub trait Flow: Clone {
    /// Adds what another path knows. Returns whether that changed anything.
    fn join(&mut self, other: &Self) -> bool;
}

/// The state at the start of each reachable block.
pub fn solve<State: Flow>(
    body: &Body,
    entry: State,
    mut through_block: impl FnMut(&mut State, BlockId),
    mut along_edge: impl FnMut(&mut State, BlockId, BlockId),
) -> IndexVec<BlockId, Option<State>> {
    let order = reverse_postorder(body);
    let mut states: IndexVec<BlockId, Option<State>> = index_vec![None; body.blocks.len()];
    let mut is_stale = vec![false; body.blocks.len()];
    states[ENTRY] = Some(entry);
    is_stale[ENTRY.index()] = true;
    while is_stale.contains(&true) {
        for &block in &order {
            if !std::mem::take(&mut is_stale[block.index()]) {
                continue;
            }
            let Some(mut state) = states[block].clone() else { continue };
            through_block(&mut state, block);
            for next in body.blocks[block].terminator.successors() {
                let mut state = state.clone();
                along_edge(&mut state, block, next);
                is_stale[next.index()] |= match &mut states[next] {
                    Some(known) => known.join(&state),
                    unknown => unknown.replace(state).is_none(),
                };
            }
        }
    }
    states
}
