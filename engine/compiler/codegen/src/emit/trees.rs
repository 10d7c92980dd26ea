//! Nests instructions into expression trees, so that most temporaries stay on wasm's stack.

use crate::lir::{Effect, Function, Instruction, Op, Register, Value};
use crate::optimise::{self, Counts};
use index_vec::{IndexVec, index_vec};

/// A limit on the depth of a tree, since trees are written by recursion.
const DEEPEST: u32 = 32;
/// How many other trees a tree may be moved past.
const FURTHEST: usize = 6;

pub struct Trees {
    /// For a register with one use, the instruction that computes it there. That instruction is no longer in its
    /// block.
    pub nested: IndexVec<Register, Option<Instruction>>,
    pub counts: IndexVec<Register, Counts>,
}

struct Root {
    instruction: Instruction,
    effect: Effect,
    depth: u32,
    /// No earlier instruction of the block reads what this tree writes.
    writes_only_new: bool,
}

impl Trees {
    pub fn new(function: &mut Function) -> Trees {
        let mut trees =
            Trees { nested: index_vec![None; function.registers.len()], counts: optimise::count(function) };
        let mut has_been_read: IndexVec<Register, bool> = index_vec![false; function.registers.len()];
        let mut roots: Vec<Root> = Vec::new();
        for block in function.blocks.indices() {
            for &instruction in &function.blocks[block].instructions {
                function.reads(&instruction).for_each(|register| has_been_read[register] = true);
                let writes_only_new = function.writes(&instruction).all(|register| !has_been_read[register]);
                let mut root =
                    Root { instruction, effect: instruction.op.effect(), depth: 0, writes_only_new };
                for &argument in function.arguments(&instruction).iter().rev() {
                    if let Some(operand) = trees.take(function, &mut roots, argument) {
                        root.effect = root.effect.max(operand.effect);
                        root.depth = root.depth.max(operand.depth + 1);
                    }
                }
                roots.push(root);
            }
            let instructions = &mut function.blocks[block].instructions;
            instructions.clear();
            instructions.extend(roots.drain(..).map(|root| root.instruction));
        }
        trees
    }

    /// Removes the tree that computes `argument`, if it can be moved past the roots after it.
    fn take(&mut self, function: &Function, roots: &mut Vec<Root>, argument: Value) -> Option<Root> {
        let register =
            argument.register().filter(|&it| matches!(self.counts[it], Counts { reads: 1, writes: 1 }))?;
        let distance = roots
            .iter()
            .rev()
            .take(FURTHEST)
            .position(|root| function.results(&root.instruction) == [argument])?;
        let position = roots.len() - 1 - distance;
        let moved = &roots[position];
        let commutes = |other: &Root| {
            other.writes_only_new
                && !other.instruction.op.is_mark()
                && (moved.effect == Effect::None || moved.effect.max(other.effect) == Effect::Reads)
        };
        let is_undefined = matches!(
            (moved.instruction.op, function.arguments(&moved.instruction)),
            (Op::Move, [Value::Undefined(_)])
        );
        if moved.depth >= DEEPEST || is_undefined || !roots[position + 1..].iter().all(commutes) {
            return None;
        }
        self.nested[register] = Some(moved.instruction);
        Some(roots.remove(position))
    }

    /// Visits the registers that a tree reads from locals.
    pub fn for_each_read(
        &self,
        function: &Function,
        instruction: &Instruction,
        visit: &mut impl FnMut(Register),
    ) {
        for register in function.reads(instruction) {
            match &self.nested[register] {
                Some(operand) => self.for_each_read(function, operand, visit),
                None => visit(register),
            }
        }
    }
}
