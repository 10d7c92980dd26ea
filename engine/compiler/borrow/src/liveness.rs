//! Finds the points at which a local's value may still be used, or dropped.

use crate::function::{Direction, Function, Point};
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{Local, StatementKind};
use mutarium_lower::visit::{self, Access};
use rustc_hash::{FxHashMap, FxHashSet};

/// A local that keeps a borrow alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Holder {
    pub local: Local,
    /// Through its destructor, rather than through a use.
    pub by_drop: bool,
}

/// The points at which statements name a local, each list in order.
#[derive(Clone, Default)]
struct Mentions {
    uses: Vec<Point>,
    drops: Vec<Point>,
    writes: Vec<Point>,
    /// Where the whole value leaves it.
    ends: Vec<Point>,
    /// Where any part of it is moved, dropped, or assigned after its binding.
    changes: Vec<Point>,
}

pub struct Liveness<'f, 'a> {
    function: &'f Function<'a>,
    mentions: IndexVec<Local, Mentions>,
    ranges: FxHashMap<Holder, Vec<Point>>,
}

impl<'f, 'a> Liveness<'f, 'a> {
    pub fn new(function: &'f Function<'a>) -> Liveness<'f, 'a> {
        let mut mentions: IndexVec<Local, Mentions> =
            index_vec![Mentions::default(); function.body.locals.len()];
        for (point, statement) in function.statements() {
            if let StatementKind::StorageDead(local) = statement {
                mentions[*local].ends.push(point);
                mentions[*local].changes.push(point);
            }
            visit::places(statement, |place, access| {
                let (mentions, is_whole) = (&mut mentions[place.local], place.projection.is_empty());
                match access {
                    Access::Write if is_whole => mentions.writes.push(point),
                    Access::Drop if is_whole => mentions.drops.push(point),
                    _ => mentions.uses.push(point),
                }
                let is_assigned =
                    access == Access::Write && function.syntax.assignments.contains(&function.span(point));
                if is_assigned || matches!(access, Access::Move | Access::Drop) {
                    mentions.changes.push(point);
                }
                if is_whole && matches!(access, Access::Move | Access::Drop) {
                    mentions.ends.push(point);
                }
            });
        }
        Liveness { function, mentions, ranges: FxHashMap::default() }
    }

    pub fn changes(&self, local: Local) -> impl Iterator<Item = Point> {
        self.mentions[local].changes.iter().copied()
    }

    /// The points at which the holder needs its value.
    pub fn needs(&self, holder: Holder) -> &[Point] {
        let mentions = &self.mentions[holder.local];
        if holder.by_drop { &mentions.drops } else { &mentions.uses }
    }

    /// The points on entry to which the holder is live.
    pub fn range(&mut self, holder: Holder) -> &[Point] {
        if !self.ranges.contains_key(&holder) {
            let range = self.compute(holder);
            self.ranges.insert(holder, range);
        }
        &self.ranges[&holder]
    }

    fn compute(&self, holder: Holder) -> Vec<Point> {
        let Mentions { writes, ends, .. } = &self.mentions[holder.local];
        // A drop does nothing to a value that has been moved away.
        let filled = holder.by_drop.then(|| {
            let mut starts =
                Vec::from_iter((holder.local.raw() <= self.function.body.argument_count).then_some(0));
            writes.iter().for_each(|&write| {
                self.function.for_each_neighbour(write, Direction::Forward, |next| starts.push(next))
            });
            self.flood(starts, Direction::Forward, |from, _| ends.binary_search(&from).is_err())
        });
        let is_filled = |point: &Point| filled.as_ref().is_none_or(|filled| filled.contains(point));
        let starts = self.needs(holder).iter().copied().filter(is_filled).collect();
        let live = self.flood(starts, Direction::Backward, |_, to| {
            is_filled(&to) && writes.binary_search(&to).is_err() && ends.binary_search(&to).is_err()
        });
        live.into_iter().collect()
    }

    fn flood(
        &self,
        mut pending: Vec<Point>,
        direction: Direction,
        may_step: impl Fn(Point, Point) -> bool,
    ) -> FxHashSet<Point> {
        let mut reached = FxHashSet::default();
        while let Some(point) = pending.pop() {
            if reached.insert(point) {
                self.function.for_each_neighbour(point, direction, |next| {
                    pending.extend(may_step(point, next).then_some(next))
                });
            }
        }
        reached
    }
}
