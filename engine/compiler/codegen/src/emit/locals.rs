//! Gives registers wasm locals, sharing one among those that are not live at the same time.
//!
//! A host's stack holds far more calls when frames are small. This is Poletto and Sarkar's linear scan.

use super::trees::Trees;
use crate::graph::Graph;
use crate::lir::{BlockId, Class, Function, Register};
use index_vec::{IndexVec, index_vec};
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Locals {
    pub of_register: IndexVec<Register, u32>,
    /// The class of each local, the parameters first.
    pub classes: Vec<Class>,
}

/// The first and last moment at which a register is live. Each expression tree reads at one moment and writes at the
/// next.
#[derive(Clone, Copy)]
struct Interval {
    start: u32,
    end: u32,
}

/// The blocks that write a register, and those that read it before writing it.
#[derive(Clone, Default)]
struct Mentions {
    writers: SmallVec<[BlockId; 4]>,
    readers: SmallVec<[BlockId; 4]>,
}

impl Interval {
    const NEVER: Interval = Interval { start: u32::MAX, end: 0 };

    fn include(&mut self, moment: u32) {
        *self = Interval { start: self.start.min(moment), end: self.end.max(moment) };
    }
}

impl Locals {
    pub fn new(function: &Function, graph: &Graph, trees: &Trees) -> Locals {
        let intervals = intervals(function, graph, trees);
        let mut locals = Locals { of_register: index_vec![0; intervals.len()], classes: Vec::new() };
        let mut variables: Vec<Register> = intervals
            .indices()
            .filter(|&register| (1..u32::MAX).contains(&intervals[register].start))
            .collect();
        variables.sort_by_key(|&register| intervals[register].start);
        let mut live = BinaryHeap::new();
        let mut free: [Vec<u32>; 4] = Default::default();
        for &register in function.parameters.iter().chain(&variables) {
            let Interval { start, end } = intervals[register];
            // The local freed last is taken first, which makes most moves vanish.
            while let Some(&Reverse((_, local))) = live.peek().filter(|Reverse((ended, _))| *ended < start) {
                live.pop();
                free[locals.classes[local as usize] as usize].push(local);
            }
            let class = function.registers[register];
            let local = free[class as usize].pop().unwrap_or_else(|| locals.add(class));
            locals.of_register[register] = local;
            live.push(Reverse((end, local)));
        }
        locals
    }

    pub fn add(&mut self, class: Class) -> u32 {
        self.classes.push(class);
        self.classes.len() as u32 - 1
    }
}

fn intervals(function: &Function, graph: &Graph, trees: &Trees) -> IndexVec<Register, Interval> {
    let mut intervals: IndexVec<Register, Interval> = index_vec![Interval::NEVER; function.registers.len()];
    function.parameters.iter().for_each(|&parameter| intervals[parameter].include(0));
    let mut extents: IndexVec<BlockId, Interval> = IndexVec::with_capacity(function.blocks.len());
    let mut mentions: IndexVec<Register, Mentions> =
        index_vec![Mentions::default(); function.registers.len()];
    let mut moment = 1;
    for (id, block) in function.blocks.iter_enumerated() {
        let start = moment;
        for root in &block.instructions {
            trees.for_each_read(function, root, &mut |register| {
                intervals[register].include(moment);
                if mentions[register].writers.last() != Some(&id) {
                    mentions[register].readers.push(id);
                }
            });
            for register in function.writes(root).filter(|&register| trees.counts[register].reads > 0) {
                intervals[register].include(moment + 1);
                mentions[register].writers.push(id);
            }
            moment += 2;
        }
        extents.push(Interval { start, end: moment - 1 });
    }
    let mut writes: IndexVec<BlockId, Option<Register>> = index_vec![None; function.blocks.len()];
    let mut live_into = writes.clone();
    let mut pending = Vec::new();
    for (register, Mentions { writers, readers }) in mentions.iter_enumerated() {
        writers.iter().for_each(|&block| writes[block] = Some(register));
        pending.extend_from_slice(readers);
        while let Some(block) = pending.pop() {
            if live_into[block].replace(register) != Some(register) {
                intervals[register].include(extents[block].start);
                for &predecessor in &graph.nodes[block].predecessors {
                    intervals[register].include(extents[predecessor].end);
                    pending.extend((writes[predecessor] != Some(register)).then_some(predecessor));
                }
            }
        }
    }
    intervals
}
