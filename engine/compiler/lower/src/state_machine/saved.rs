//! Finds the locals that must outlast a suspension, and which of those can share their memory.
//!
//! A local is *in use* where it may hold a value that is read later, and from a borrow to the end of its scope.
//! Borrows are not followed, since a raw pointer may outlive any lifetime.

use crate::graph::reverse_postorder;
use crate::visit::{self, Access};
use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{BlockId, Body, Local, Statement, StatementKind, Terminator, Unwind};

pub struct Saved {
    /// Without the arguments.
    pub locals: Vec<Local>,
    /// For each of the locals, the positions of those that are ever in use at the same time.
    conflicts: Vec<FixedBitSet>,
}

/// What may have happened to each local so far.
#[derive(Clone, PartialEq)]
struct Past {
    filled: FixedBitSet,
    borrowed: FixedBitSet,
}

struct Flow<'b> {
    body: &'b Body,
    order: Vec<BlockId>,
    /// At the start of each block.
    past: IndexVec<BlockId, Past>,
    /// The locals that may be read from the start of each block on.
    live: IndexVec<BlockId, FixedBitSet>,
}

impl Saved {
    pub fn of(body: &Body) -> Saved {
        let flow = Flow::new(body);
        let mut saved = FixedBitSet::with_capacity(body.locals.len());
        for &block in &flow.order {
            if let Terminator::Suspend(resumed) = body.blocks[block].terminator {
                saved.union_with(&flow.past[resumed].in_use(&flow.live[resumed]));
            }
        }
        let is_variable =
            |local: &Local| local.raw() > body.argument_count && !body.locals[*local].is_promoted;
        let locals: Vec<Local> = saved.ones().map(Local::new).filter(is_variable).collect();
        let mut conflicts = vec![FixedBitSet::with_capacity(locals.len()); locals.len()];
        flow.for_each_statement(|in_use| {
            let together: FixedBitSet = (0..locals.len()).filter(|&at| in_use[locals[at].index()]).collect();
            together.ones().for_each(|position| conflicts[position].union_with(&together));
        });
        Saved { locals, conflicts }
    }

    /// Whether the locals at these two positions need memory of their own.
    pub fn conflict(&self, first: usize, second: usize) -> bool {
        self.conflicts[first].contains(second)
    }
}

impl Past {
    fn in_use(&self, live: &FixedBitSet) -> FixedBitSet {
        &(&self.filled & live) | &self.borrowed
    }

    fn apply(&mut self, statement: &StatementKind) {
        if let StatementKind::StorageDead(local) = statement {
            self.filled.remove(local.index());
            self.borrowed.remove(local.index());
        }
        visit::places(statement, |place, access| match access {
            _ if visit::is_indirect(place) => {}
            Access::Write => self.filled.insert(place.local.index()),
            Access::Borrow(_) => self.borrowed.insert(place.local.index()),
            Access::Move | Access::Drop if place.projection.is_empty() => {
                self.filled.remove(place.local.index())
            }
            Access::Move | Access::Drop | Access::Copy | Access::Inspect => {}
        });
    }

    /// Returns whether that changed anything.
    fn join(&mut self, other: &Past) -> bool {
        let is_new = !other.filled.is_subset(&self.filled) || !other.borrowed.is_subset(&self.borrowed);
        self.filled.union_with(&other.filled);
        self.borrowed.union_with(&other.borrowed);
        is_new
    }
}

impl<'b> Flow<'b> {
    fn new(body: &'b Body) -> Flow<'b> {
        let none = FixedBitSet::with_capacity(body.locals.len());
        let mut flow = Flow {
            body,
            order: reverse_postorder(body),
            past: index_vec![Past { filled: none.clone(), borrowed: none.clone() }; body.blocks.len()],
            live: index_vec![none; body.blocks.len()],
        };
        while flow.spread_past() {}
        while flow.spread_liveness() {}
        flow
    }

    /// Goes over the blocks once, and returns whether anything changed.
    fn spread_past(&mut self) -> bool {
        let mut has_changed = false;
        for &id in &self.order {
            let (block, mut past) = (&self.body.blocks[id], self.past[id].clone());
            for statement in &block.statements {
                if let Unwind::Cleanup(cleanup) = statement.unwind {
                    has_changed |= self.past[cleanup].join(&past);
                }
                past.apply(&statement.kind);
            }
            block.terminator.successors().for_each(|next| has_changed |= self.past[next].join(&past));
        }
        has_changed
    }

    fn spread_liveness(&mut self) -> bool {
        let mut has_changed = false;
        for &id in self.order.iter().rev() {
            let mut live = self.live_at_end(id);
            self.body.blocks[id]
                .statements
                .iter()
                .rev()
                .for_each(|statement| self.step_back(statement, &mut live));
            has_changed |= std::mem::replace(&mut self.live[id], live) != self.live[id];
        }
        has_changed
    }

    fn live_at_end(&self, block: BlockId) -> FixedBitSet {
        let terminator = &self.body.blocks[block].terminator;
        let mut live = FixedBitSet::with_capacity(self.body.locals.len());
        terminator.successors().for_each(|next| live.union_with(&self.live[next]));
        if let Some(place) = visit::tested(terminator).and_then(visit::operand_place) {
            live.extend(visit::indices(place).chain([place.local]).map(Local::index));
        }
        live
    }

    fn step_back(&self, statement: &Statement, live: &mut FixedBitSet) {
        let mut read = Vec::new();
        visit::places(&statement.kind, |place, access| match access {
            Access::Write if place.projection.is_empty() => live.remove(place.local.index()),
            _ => read.extend(visit::indices(place).chain([place.local]).map(Local::index)),
        });
        live.extend(read);
        if let Unwind::Cleanup(cleanup) = statement.unwind {
            live.union_with(&self.live[cleanup]);
        }
    }

    /// Visits the locals that are in use during each statement.
    fn for_each_statement(&self, mut visit: impl FnMut(&FixedBitSet)) {
        for &id in &self.order {
            let (statements, mut past) = (&self.body.blocks[id].statements, self.past[id].clone());
            let step_back = |live: &mut FixedBitSet, statement| {
                self.step_back(statement, live);
                Some(live.clone())
            };
            let live: Vec<FixedBitSet> =
                statements.iter().rev().scan(self.live_at_end(id), step_back).collect();
            for (statement, live) in statements.iter().zip(live.iter().rev()) {
                let mut in_use = past.in_use(live);
                visit::places(&statement.kind, |place, _| in_use.insert(place.local.index()));
                visit(&in_use);
                past.apply(&statement.kind);
            }
        }
    }
}
