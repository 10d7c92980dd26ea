//! Skips empty blocks, merges straight lines, and numbers what remains in reverse postorder.

use crate::graph::reverse_postorder;
use crate::visit::successors_mut;
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{Block, BlockId, Body, Constant, ENTRY, Operand, Terminator, Unwind};

/// Leaves only the branch that a constant condition takes.
pub fn fold_branches(body: &mut Body) {
    for block in &mut body.blocks {
        if let Terminator::If { condition: Operand::Constant(Constant::Scalar(value), _), then, otherwise } =
            block.terminator
        {
            block.terminator = Terminator::Goto(if value != 0 { then } else { otherwise });
        }
    }
}

pub fn simplify(body: &mut Body) {
    fold_branches(body);
    // Successors come first, so each jump has at most one empty block left to skip.
    for id in reverse_postorder(body).into_iter().rev() {
        let mut terminator = std::mem::replace(&mut body.blocks[id].terminator, Terminator::Return);
        successors_mut(&mut terminator, |target| {
            if let Block { statements, terminator: Terminator::Goto(next), .. } = &body.blocks[*target]
                && statements.is_empty()
            {
                *target = *next;
            }
        });
        body.blocks[id].terminator = narrow(body, terminator);
    }

    let order = reverse_postorder(body);
    let mut entries: IndexVec<BlockId, u32> = index_vec![0; body.blocks.len()];
    entries[ENTRY] = 1;
    order.iter().flat_map(|&id| body.blocks[id].terminator.successors()).for_each(|next| entries[next] += 1);
    // An edge from a statement counts twice, so that its target stays the start of a block.
    order.iter().flat_map(|&id| body.cleanups(id)).for_each(|cleanup| entries[cleanup] += 2);
    let mut numbers = index_vec![ENTRY; body.blocks.len()];
    let mut merged = IndexVec::<BlockId, Block>::with_capacity(order.len());
    for id in order {
        if entries[id] == 0 {
            continue;
        }
        let mut block = take(&mut body.blocks[id]);
        while let Terminator::Goto(next) = block.terminator
            && entries[next] == 1
        {
            entries[next] = 0;
            let Block { mut statements, terminator, span } = take(&mut body.blocks[next]);
            block.statements.append(&mut statements);
            (block.terminator, block.span) = (terminator, span);
        }
        numbers[id] = merged.push(block);
    }
    for block in &mut merged {
        successors_mut(&mut block.terminator, |target| *target = numbers[*target]);
        for statement in &mut block.statements {
            if let Unwind::Cleanup(cleanup) = &mut statement.unwind {
                *cleanup = numbers[*cleanup];
            }
        }
    }
    body.blocks = merged;
}

fn take(block: &mut Block) -> Block {
    std::mem::replace(
        block,
        Block { statements: Vec::new(), terminator: Terminator::Unreachable, span: block.span },
    )
}

/// Leaves out the branches that cannot be taken or make no difference.
fn narrow(body: &Body, terminator: Terminator) -> Terminator {
    let is_impossible = |target: BlockId| {
        body.blocks[target].statements.is_empty()
            && matches!(body.blocks[target].terminator, Terminator::Unreachable)
    };
    match terminator {
        Terminator::If { then, otherwise, .. } if then == otherwise || is_impossible(otherwise) => {
            Terminator::Goto(then)
        }
        Terminator::If { then, otherwise, .. } if is_impossible(then) => Terminator::Goto(otherwise),
        Terminator::Switch { value, mut cases, mut otherwise } => {
            if is_impossible(otherwise)
                && let Some((_, last)) = cases.pop()
            {
                otherwise = last;
            }
            cases.retain(|&(_, target)| target != otherwise);
            if cases.is_empty() {
                Terminator::Goto(otherwise)
            } else {
                Terminator::Switch { value, cases, otherwise }
            }
        }
        Terminator::Goto(target) if is_impossible(target) => Terminator::Unreachable,
        terminator => terminator,
    }
}
