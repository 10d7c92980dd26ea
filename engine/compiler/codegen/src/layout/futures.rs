//! Lays out the future of an `async` block: its captures, its state, and the locals that it saves.
//!
//! Locals that are never in use together share memory, so a future is about as large as the largest one that it
//! awaits. The size is near rustc's, but not the same.

use super::fields::{Extent, Rules};
use super::{Layout, Layouts, Tag};
use crate::piece::Piece;
use mutarium_abi::Scalar;
use mutarium_ir::{DefId, Ty, mir};
use mutarium_lower::StateMachine;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;

/// Where in a future the locals of its state machine lie, for those that do.
pub type Offsets = FxHashMap<mir::Local, u32>;

const STATE_BYTES: u32 = 4;

impl Layouts<'_> {
    /// `None` for any other definition than an `async` block, and for one that is left out.
    pub fn state_machine(&mut self, def: DefId) -> Option<Rc<StateMachine>> {
        let program = self.oracle.program;
        let body =
            program.is_async_block(def).then(|| self.mutated.get(&def).or_else(|| program.mir(def)))??;
        let build = || match program.unwinds.get() && !body.has_cleanups {
            true => {
                StateMachine::new(program, &mutarium_lower::with_cleanups(program, program.parent(def), body))
            }
            false => StateMachine::new(program, body),
        };
        Some(self.machines.entry(def).or_insert_with(|| Rc::new(build())).clone())
    }

    pub fn offsets_in(&mut self, future: &Ty) -> Rc<Offsets> {
        self.of(future);
        self.offsets.get(future).cloned().unwrap_or_default()
    }

    /// The captures are the fields of its only variant, and the state is its tag.
    pub(super) fn future(&mut self, ty: &Ty, def: DefId, args: &[Ty]) -> Layout {
        let Some(machine) = self.state_machine(def) else {
            let fields = self.fields(ty, 0);
            return self.record(ty, fields, Rules::FREE);
        };
        let captures = self.instantiate(&machine.body.locals[machine.captures].ty, args);
        let state = captures.size.next_multiple_of(STATE_BYTES);
        let mut offsets = Offsets::from_iter([(machine.captures, 0), (machine.state, state)]);
        let first = u64::from(state + STATE_BYTES);
        let (mut end, mut align) = (first, captures.align.max(STATE_BYTES));
        let mut placed: Vec<Range<u64>> = Vec::new();
        for (position, &local) in machine.saved.locals.iter().enumerate() {
            let layout = self.instantiate(&machine.body.locals[local].ty, args);
            let rivals = (0..position).filter(|&other| machine.saved.conflict(position, other));
            let room = first_gap(first, &layout, rivals.map(|other| &placed[other]).collect());
            offsets.insert(local, room.start as u32);
            (end, align) = (end.max(room.end), align.max(layout.align));
            placed.push(room);
        }
        self.offsets.insert(ty.clone(), Rc::new(offsets));
        let extent = Extent { size: end.next_multiple_of(align.into()), align, niche: None };
        let tag = Tag::Direct(Piece::new(state, Scalar::U32));
        let layout = self.assemble(ty, vec![captures.fields().to_vec()], tag, extent);
        Layout { pieces: None, has_cell: true, ..layout }
    }
}

/// The lowest bytes from `start` on that fit a value, and that none of `taken` has.
fn first_gap(start: u64, layout: &Layout, mut taken: Vec<&Range<u64>>) -> Range<u64> {
    let from = |offset: u64| {
        let start = offset.next_multiple_of(layout.align.into());
        start..start + u64::from(layout.size)
    };
    taken.sort_by_key(|range| range.start);
    taken.into_iter().fold(from(start), |room, other| {
        if other.start < room.end && room.start < other.end { from(other.end) } else { room }
    })
}
