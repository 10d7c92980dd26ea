//! Replaces registers by the constants and other registers that they are known to equal, and folds the result.
//!
//! What is learnt about a register with one assignment holds wherever that assignment dominates. What is learnt about
//! any other register holds until paths join.

use super::fold::fold;
use super::{Counts, count};
use crate::data::Data;
use crate::graph::Graph;
use crate::lir::{BlockId, Class, ENTRY, Function, Instruction, Op, Register, Value, Values};
use index_vec::{IndexVec, index_vec};
use mutarium_abi::{BinaryOp, Scalar};

/// A larger constant is not folded into the offset of a load: the addition may be meant to wrap, and an offset does
/// not.
const LARGEST_OFFSET: i64 = 1 << 16;

/// How a register follows from a value.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Same,
    Plus(u32),
    Extended,
}

#[derive(Clone, Copy)]
struct Fact {
    value: Value,
    relation: Relation,
    /// The version of the value, if the value is a register.
    version: u32,
}

#[derive(Clone, Copy)]
struct Known {
    fact: Option<Fact>,
    /// Counts the assignments to the register so far. The last one was in `block`.
    version: u32,
    block: BlockId,
}

struct Propagator<'f> {
    function: &'f mut Function,
    data: &'f mut Data,
    graph: Graph,
    counts: IndexVec<Register, Counts>,
    known: IndexVec<Register, Known>,
    /// For each block, the nearest one above it at which paths join.
    joins: IndexVec<BlockId, BlockId>,
    /// The instructions of the block that is being written anew.
    pending: Vec<Instruction>,
    /// The block of the latest [`Op::Unsafe`] that was kept. No other is needed on the ways that have passed it.
    unsafe_from: Option<BlockId>,
}

/// Returns whether a branch or a switch became a jump.
pub fn values(function: &mut Function, data: &mut Data) -> bool {
    let (graph, counts) = (Graph::new(function), count(function));
    let mut known = index_vec![Known { fact: None, version: 0, block: ENTRY }; function.registers.len()];
    function.parameters.iter().for_each(|&parameter| known[parameter].version = 1);
    let (joins, pending) = (IndexVec::with_capacity(function.blocks.len()), Vec::with_capacity(32));
    let mut propagator =
        Propagator { function, data, graph, counts, known, joins, pending, unsafe_from: None };
    propagator.function.blocks.indices().fold(false, |has_folded, block| propagator.block(block) | has_folded)
}

impl Propagator<'_> {
    fn block(&mut self, block: BlockId) -> bool {
        self.joins.push(if let [only] = self.graph.nodes[block].predecessors[..] {
            self.joins[only]
        } else {
            block
        });
        self.function.current = block;
        self.pending.clear();
        self.pending.append(&mut self.function.blocks[block].instructions);
        for position in 0..self.pending.len() {
            self.instruction(self.pending[position]);
        }
        let exit = *self.function.blocks[block].exit();
        let (Op::Branch | Op::Switch) = exit.op else { return false };
        let bits = match self.function.arguments(&exit)[0] {
            Value::Constant(_, bits) => bits,
            Value::Undefined(_) => 0,
            Value::Register(_) | Value::Slot(..) => {
                self.test_directly(block, exit);
                return false;
            }
        };
        self.function.redirect(block, self.function.blocks[block].target_for(bits));
        true
    }

    fn fact(&self, value: Value) -> Option<Fact> {
        let register = value.register()?;
        let known = &self.known[register];
        let (fact, made_in, here) = (known.fact?, known.block, self.function.current);
        let is_single = |register: Register| self.counts[register].writes == 1;
        let dominates = made_in == here || self.graph.dominates(made_in, here);
        let is_near = made_in == here || (dominates && self.joins[made_in] == self.joins[here]);
        let holds = match fact.value.register().map(|source| (source, &self.known[source])) {
            None => is_near || is_single(register),
            Some((source, known)) => {
                let is_settled =
                    || is_single(source) && known.version == 1 && self.graph.dominates(known.block, made_in);
                known.version == fact.version
                    && (is_near || (dominates && is_single(register) && is_settled()))
            }
        };
        holds.then_some(fact)
    }

    fn learn(&mut self, register: Register, follows: Option<(Value, Relation)>) {
        let version = |value: Value| value.register().map_or(0, |source| self.known[source].version);
        let fact = follows.map(|(value, relation)| Fact { value, relation, version: version(value) });
        self.known[register] =
            Known { fact, version: self.known[register].version + 1, block: self.function.current };
    }

    fn instruction(&mut self, mut instruction: Instruction) {
        if self.assign_directly(&instruction) {
            return;
        }
        self.substitute(&mut instruction);
        let arguments = self.function.arguments(&instruction);
        let follows = match (instruction.op, arguments) {
            (Op::Move, &[value]) => Some((value, Relation::Same)),
            (Op::Unsafe, _) => {
                let here = self.function.current;
                if self.unsafe_from.is_some_and(|from| from == here || self.graph.dominates(from, here)) {
                    return;
                }
                self.unsafe_from = Some(here);
                None
            }
            (Op::Store { .. }, &[Value::Constant(..), Value::Undefined(_)]) => return,
            (
                Op::Store { ty, offset, is_final: true },
                &[Value::Constant(_, base), Value::Constant(_, bits)],
            ) => {
                return self.data.write(base as u32 + offset, &bits.to_le_bytes()[..ty.bits() as usize / 8]);
            }
            (
                Op::Binary(Scalar::U32, BinaryOp::Add),
                &[base @ Value::Register(_), Value::Constant(_, addend @ 1..LARGEST_OFFSET)],
            ) => Some((base, Relation::Plus(addend as u32))),
            (Op::Extend { .. }, &[value @ (Value::Register(_) | Value::Slot(..))]) => {
                Some((value, Relation::Extended))
            }
            (op, _) => fold(op, arguments).map(|value| (value, Relation::Same)),
        };
        if let Some((value, Relation::Same)) = follows {
            let result = self.function.results(&instruction)[0];
            if result == value {
                return;
            } else if !matches!(instruction.op, Op::Move) {
                instruction = self.function.instruction(Op::Move, &[result], &[value]);
            }
        }
        for position in instruction.results() {
            if let Value::Register(register) = self.function.values[position] {
                self.learn(register, follows);
            }
        }
        self.function.append(instruction);
    }

    /// Rewrites the arguments in terms of the values that they follow from.
    fn substitute(&mut self, instruction: &mut Instruction) {
        for position in instruction.arguments() {
            let is_first = position == instruction.arguments().start;
            while let Some(Fact { value, relation, .. }) = self.fact(self.function.values[position]) {
                let values = &mut self.function.values;
                match (relation, &mut instruction.op) {
                    (Relation::Same, _) => {}
                    (Relation::Plus(addend), Op::Load { offset, .. } | Op::Store { offset, .. })
                        if is_first =>
                    {
                        *offset += addend
                    }
                    (Relation::Extended, op @ Op::Wrap) => *op = Op::Move,
                    (Relation::Extended, Op::Binary(ty, BinaryOp::Eq | BinaryOp::Ne))
                        if is_first && values[position + 1] == Value::long(0) =>
                    {
                        (*ty, values[position + 1]) = (Scalar::U32, Value::word(0));
                    }
                    _ => break,
                }
                values[position] = value;
            }
        }
    }

    /// Where a temporary is computed only to be moved into a variable, computes it there instead.
    fn assign_directly(&mut self, instruction: &Instruction) -> bool {
        let function = &mut *self.function;
        if let (Op::Move, &[Value::Register(variable)], &[Value::Register(temporary)]) =
            (instruction.op, function.results(instruction), function.arguments(instruction))
            && self.counts[variable].writes > 1
            && let Counts { reads: 1, writes: 1 } = self.counts[temporary]
            && let Some(&previous) = function.blocks[function.current].instructions.last()
            && !matches!(previous.op, Op::Move)
            && function.results(&previous) == [Value::Register(temporary)]
        {
            function.values[previous.results().start] = Value::Register(variable);
            self.learn(variable, None);
            return true;
        }
        false
    }

    /// Branches on a value itself rather than on its comparison with zero.
    fn test_directly(&mut self, block: BlockId, exit: Instruction) {
        let Function { blocks, values, .. } = &mut *self.function;
        let block = &mut blocks[block];
        let condition = exit.arguments().start;
        let mut skipped = Values::new();
        for previous in
            block.instructions.iter().rev().skip(1).take_while(|_| matches!(exit.op, Op::Branch)).take(6)
        {
            skipped.extend_from_slice(&values[previous.results()]);
            if values[previous.results()].contains(&values[condition]) {
                match (previous.op, &values[previous.arguments()]) {
                    (
                        Op::Binary(_, op @ (BinaryOp::Eq | BinaryOp::Ne)),
                        &[value, Value::Constant(Class::I32, 0)],
                    ) if !skipped.contains(&value) => {
                        values[condition] = value;
                        block.targets.rotate_left(usize::from(op == BinaryOp::Eq));
                    }
                    _ => return,
                }
            }
        }
    }
}
