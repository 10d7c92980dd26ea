//! The shape of a function's control flow: order, predecessors, dominators and loops.

use crate::lir::{Block, BlockId, ENTRY, Function, Op};
use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;

/// Describes a function after [`Function::tidy`]. There an edge closes a loop exactly if it does not go to a later
/// block.
pub struct Graph {
    pub nodes: IndexVec<BlockId, Node>,
}

#[derive(Clone)]
pub struct Node {
    /// One for each edge, in order.
    pub predecessors: SmallVec<[BlockId; 4]>,
    pub dominator: BlockId,
    /// How many blocks this block dominates, itself included.
    pub size: u32,
    /// The block's position in a walk of the dominator tree.
    number: u32,
}

impl Graph {
    /// Finds dominators as Cooper, Harvey and Kennedy do in "A Simple, Fast Dominance Algorithm". A reducible
    /// graph needs only one round.
    pub fn new(function: &Function) -> Graph {
        let blank = Node { predecessors: SmallVec::new(), dominator: ENTRY, size: 1, number: 0 };
        let mut nodes: IndexVec<BlockId, Node> = index_vec![blank; function.blocks.len()];
        for (id, block) in function.blocks.iter_enumerated() {
            let common = |mut left: BlockId, mut right: BlockId| {
                while left != right {
                    (left, right) = (left.min(right), nodes[left.max(right)].dominator);
                }
                left
            };
            // The edges that close loops are not among the predecessors yet.
            nodes[id].dominator =
                nodes[id].predecessors.iter().rev().copied().reduce(common).unwrap_or(ENTRY);
            block.targets.iter().for_each(|&target| nodes[target].predecessors.push(id));
        }
        // First each block is numbered from its dominator, and then from the entry.
        for id in nodes.indices().skip(1).rev() {
            let dominator = nodes[id].dominator;
            nodes[id].number = nodes[dominator].size;
            nodes[dominator].size += nodes[id].size;
        }
        for id in nodes.indices().skip(1) {
            nodes[id].number += nodes[nodes[id].dominator].number;
        }
        Graph { nodes }
    }

    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        self.nodes[below].number.wrapping_sub(self.nodes[above].number) < self.nodes[above].size
    }

    pub fn is_loop_header(&self, block: BlockId) -> bool {
        self.nodes[block].predecessors.last().is_some_and(|&last| last >= block)
    }

    pub fn blocks_in_loops(&self) -> IndexVec<BlockId, bool> {
        let mut is_in_loop = index_vec![false; self.nodes.len()];
        for header in self.nodes.indices().filter(|&block| self.is_loop_header(block)) {
            is_in_loop[header] = true;
            let mut pending: Vec<_> =
                self.nodes[header].predecessors.iter().filter(|&&it| it > header).collect();
            while let Some(&block) = pending.pop() {
                if !std::mem::replace(&mut is_in_loop[block], true) {
                    pending.extend(&self.nodes[block].predecessors);
                }
            }
        }
        is_in_loop
    }
}

impl Function {
    /// The loop headers of a tidy function, once for each edge back to them.
    pub fn loop_headers(&self) -> impl Iterator<Item = BlockId> {
        let blocks = self.blocks.iter_enumerated();
        blocks.flat_map(|(id, block)| block.targets.iter().copied().filter(move |&target| target <= id))
    }

    /// Drops the blocks that nothing reaches, joins blocks that always run in a row, and sorts the rest into reverse
    /// postorder.
    pub fn tidy(&mut self) {
        if self.blocks[ENTRY].targets.is_empty() {
            return self.blocks.truncate(1);
        }
        let mut edges_into: IndexVec<BlockId, u32> = index_vec![0; self.blocks.len()];
        let mut postorder = Vec::with_capacity(self.blocks.len());
        self.shorten_exit(ENTRY);
        let mut path = vec![(ENTRY, 0)];
        while let Some((block, visited)) = path.pop() {
            let Some(&target) = self.blocks[block].targets.iter().rev().nth(visited) else {
                postorder.push(block);
                continue;
            };
            path.push((block, visited + 1));
            edges_into[target] += 1;
            if edges_into[target] == 1 {
                self.shorten_exit(target);
                path.push((target, 0));
            }
        }
        let mut renumbered: IndexVec<BlockId, BlockId> = index_vec![ENTRY; self.blocks.len()];
        let mut sorted: IndexVec<BlockId, Block> = IndexVec::with_capacity(postorder.len());
        for id in postorder.into_iter().rev() {
            let mut block = std::mem::take(&mut self.blocks[id]);
            while let [next] = block.targets[..]
                && edges_into[next] == 1
            {
                let mut next = std::mem::take(&mut self.blocks[next]);
                block.instructions.pop();
                block.instructions.append(&mut next.instructions);
                (block.targets, block.cases) = (next.targets, next.cases);
            }
            if !block.instructions.is_empty() {
                renumbered[id] = sorted.push(block);
            }
        }
        sorted
            .iter_mut()
            .flat_map(|block| &mut block.targets)
            .for_each(|target| *target = renumbered[*target]);
        self.blocks = sorted;
    }

    /// Jumps over empty blocks, and makes a choice without alternatives a plain jump.
    fn shorten_exit(&mut self, id: BlockId) {
        let only = |block: &Block| if let [exit] = block.instructions[..] { Some(exit.op) } else { None };
        let mut targets = std::mem::take(&mut self.blocks[id].targets);
        for target in &mut targets {
            // The limit on rounds keeps an empty, endless loop from being followed for ever.
            for _ in 0..16 {
                match (only(&self.blocks[*target]), self.blocks[*target].targets.first()) {
                    (Some(Op::Goto), Some(&next)) => *target = next,
                    _ => break,
                }
            }
        }
        let mut possible =
            targets.iter().filter(|&&target| !matches!(only(&self.blocks[target]), Some(Op::Unreachable)));
        match possible.next() {
            Some(&first) if targets.len() > 1 && possible.all(|&other| other == first) => {
                self.redirect(id, first)
            }
            _ => self.blocks[id].targets = targets,
        }
    }

    /// Replaces a block's exit by a jump.
    pub fn redirect(&mut self, block: BlockId, target: BlockId) {
        self.current = block;
        self.blocks[block].instructions.pop();
        self.blocks[block].cases.clear();
        self.goto(target);
    }
}
