//! Turns a reducible graph into wasm's nested blocks, loops and ifs.
//!
//! The method is Norman Ramsey's, from "Beyond Relooper" (2022). It walks the dominator tree. A block with only one
//! way in is written in place of the jump to it. Any other block is written after a wasm `block`, which the jumps to
//! it leave. An explicit list of steps takes the place of recursion, since the tree is as deep as the function is
//! long.

use super::function::Writer;
use crate::graph::Graph;
use crate::lir::{BlockId, Class, ENTRY, Instruction, Op, Value};
use index_vec::{IndexVec, index_vec};
use wasm_encoder::BlockType;

enum Step {
    Write(BlockId),
    Jump { from: BlockId, to: BlockId },
    End,
}

pub struct Control<'g> {
    graph: &'g Graph,
    /// For each block, those that it dominates directly and that need a label, in order.
    followers: IndexVec<BlockId, Vec<BlockId>>,
    is_follower: IndexVec<BlockId, bool>,
    /// For each block, the depth of the label for forward jumps to it, and of the label for jumps back to it.
    forward_label: IndexVec<BlockId, u32>,
    loop_label: IndexVec<BlockId, u32>,
    depth: u32,
    steps: Vec<Step>,
}

impl<'g> Control<'g> {
    pub fn write(writer: &mut Writer, graph: &'g Graph) {
        let blocks = &writer.function.blocks;
        let mut control = Control {
            graph,
            followers: index_vec![Vec::new(); blocks.len()],
            is_follower: index_vec![false; blocks.len()],
            forward_label: index_vec![0; blocks.len()],
            loop_label: index_vec![0; blocks.len()],
            depth: 0,
            steps: vec![Step::Write(ENTRY)],
        };
        for (id, node) in graph.nodes.iter_enumerated().skip(1) {
            let joins = node.predecessors.get(1).is_some_and(|&second| second < id);
            if joins || matches!(blocks[node.dominator].exit().op, Op::Switch) {
                control.is_follower[id] = true;
                control.followers[node.dominator].push(id);
            }
        }
        while let Some(step) = control.steps.pop() {
            match step {
                Step::Write(block) => control.block(writer, block),
                Step::Jump { from, to } => control.jump(writer, from, to),
                Step::End => {
                    writer.sink().end();
                    control.depth -= 1;
                    if control.steps.is_empty() {
                        writer.sink().unreachable();
                    }
                }
            }
        }
    }

    /// Notes a construct that was just opened, and returns its depth.
    fn open(&mut self) -> u32 {
        self.steps.push(Step::End);
        self.depth += 1;
        self.depth
    }

    /// The label to branch to, unless the target is written in place of the jump.
    fn label(&self, from: BlockId, to: BlockId) -> Option<u32> {
        match to <= from {
            true => Some(self.depth - self.loop_label[to]),
            false => self.is_follower[to].then(|| self.depth - self.forward_label[to]),
        }
    }

    /// Whether control gets to the target by just running on past the `end`s that come next.
    fn falls_into(&self, target: BlockId) -> bool {
        let mut steps = self.steps.iter().rev();
        matches!(steps.next(), Some(Step::End))
            && matches!(steps.find(|step| !matches!(step, Step::End)), Some(&Step::Write(next)) if next == target)
    }

    fn jump(&mut self, writer: &mut Writer, from: BlockId, to: BlockId) {
        match self.label(from, to) {
            Some(_) if self.falls_into(to) => {}
            Some(label) => _ = writer.sink().br(label),
            None => self.steps.push(Step::Write(to)),
        }
    }

    fn block(&mut self, writer: &mut Writer, id: BlockId) {
        if self.graph.is_loop_header(id) {
            writer.sink().loop_(BlockType::Empty);
            self.loop_label[id] = self.open();
        }
        for follower in std::mem::take(&mut self.followers[id]).into_iter().rev() {
            self.steps.push(Step::Write(follower));
            writer.sink().block(BlockType::Empty);
            self.forward_label[follower] = self.open();
        }
        let block = &writer.function.blocks[id];
        let Some((exit, body)) = block.instructions.split_last() else { return };
        body.iter().for_each(|root| writer.root(root));
        match exit.op {
            Op::Goto => self.jump(writer, id, block.targets[0]),
            Op::Branch => self.branch(writer, id, exit),
            Op::Switch => self.switch(writer, id, exit),
            Op::Return => writer.leave(exit, self.steps.is_empty()),
            _ => _ = writer.sink().unreachable(),
        }
    }

    fn branch(&mut self, writer: &mut Writer, id: BlockId, exit: &Instruction) {
        let targets = &writer.function.blocks[id].targets;
        // One side of the branch is nested in the `if` and the other follows it, so the nested side should be the
        // shorter.
        let length = |target: BlockId| match self.label(id, target) {
            Some(_) => u32::from(self.falls_into(target)),
            None => 1 + self.graph.nodes[target].size,
        };
        let is_negated = length(targets[1]) < length(targets[0]);
        let (first, second) = (targets[usize::from(is_negated)], targets[usize::from(!is_negated)]);
        writer.condition(writer.function.arguments(exit)[0], is_negated);
        self.steps.push(Step::Jump { from: id, to: second });
        if let Some(label) = self.label(id, first) {
            writer.sink().br_if(label);
        } else {
            writer.sink().if_(BlockType::Empty);
            self.open();
            self.steps.push(Step::Write(first));
        }
    }

    fn switch(&mut self, writer: &mut Writer, id: BlockId, exit: &Instruction) {
        let (block, value) = (&writer.function.blocks[id], writer.function.arguments(exit)[0]);
        let labels: Vec<u32> = block.targets.iter().filter_map(|&target| self.label(id, target)).collect();
        let otherwise = labels[block.cases.len()];
        let (least, greatest) = block
            .cases
            .iter()
            .fold((i64::MAX, i64::MIN), |(low, high), &case| (low.min(case), high.max(case)));
        let is_dense = greatest.abs_diff(least) < 8 * block.cases.len() as u64;
        let class = writer.function.class(value);
        writer.value(value);
        if class == Class::I32 && is_dense {
            let first = if (0..4).contains(&least) { 0 } else { least };
            let mut table = vec![otherwise; (greatest - first + 1) as usize];
            block
                .cases
                .iter()
                .zip(&labels)
                .rev()
                .for_each(|(case, &label)| table[(case - first) as usize] = label);
            if first != 0 {
                writer.sink().i32_const(first as i32).i32_sub();
            }
            writer.sink().br_table(table, otherwise);
            return;
        }
        let held = writer.scratch_local(class, 0);
        writer.sink().local_set(held);
        for (&case, &label) in block.cases.iter().zip(&labels) {
            writer.sink().local_get(held);
            writer.value(Value::Constant(class, case));
            let mut sink = writer.sink();
            if class == Class::I32 { sink.i32_eq() } else { sink.i64_eq() }.br_if(label);
        }
        self.jump(writer, id, block.targets[block.cases.len()]);
    }
}
