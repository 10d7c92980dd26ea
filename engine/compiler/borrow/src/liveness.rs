//! Finds the points at which a local's value may still be used, or dropped.

use crate::function::{Direction, Function, Point};
use index_vec::{IndexVec, index_vec};
use mutarium_ir::Mutability;
use mutarium_ir::mir::{Local, StatementKind};
use mutarium_lower::visit::{self, Access};

/// A local that keeps a borrow alive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Holder {
    pub local: Local,
    /// The local keeps the borrow alive through its destructor, rather than through a use.
    pub by_drop: bool,
}

/// What a statement does to a local that it names. Several may apply at once.
mod role {
    pub const USE: u8 = 1;
    pub const DROP: u8 = 2;
    pub const WRITE: u8 = 4;
    /// The whole value leaves the local.
    pub const END: u8 = 8;
    /// Some part of the local is moved, dropped, or assigned after its binding.
    pub const CHANGE: u8 = 16;
}

pub struct Liveness<'f, 'a> {
    function: &'f Function<'a>,
    /// For each local, the points that name it, in order, each with its [`role`]s.
    mentions: IndexVec<Local, Vec<(Point, u8)>>,
    /// For each local, the points at which it is live: first for its uses, then for its drops.
    ranges: IndexVec<Local, [Option<Vec<Point>>; 2]>,
    /// For each point, the number of the last search that reached it.
    flooded: Vec<usize>,
    floods: usize,
}

impl Holder {
    fn need(self) -> u8 {
        if self.by_drop { role::DROP } else { role::USE }
    }
}

impl<'f, 'a> Liveness<'f, 'a> {
    pub fn new(function: &'f Function<'a>) -> Liveness<'f, 'a> {
        let locals = function.body.locals.len();
        let mut mentions: IndexVec<Local, Vec<(Point, u8)>> = index_vec![Vec::new(); locals];
        for (point, statement) in function.statements() {
            let mut mention = |local: Local, roles: u8| match mentions[local].last_mut() {
                Some((last, earlier)) if *last == point => *earlier |= roles,
                _ => mentions[local].push((point, roles)),
            };
            if let StatementKind::StorageDead(local) = statement {
                mention(*local, role::END | role::CHANGE);
            }
            visit::places(statement, |place, access| {
                let roles = match (access, place.projection.is_empty()) {
                    (Access::Write, is_whole) => {
                        let is_assigned = function.syntax.assignments.contains(&function.span(point));
                        let change = if is_assigned { role::CHANGE } else { 0 };
                        change | if is_whole { role::WRITE } else { role::USE }
                    }
                    (Access::Drop, true) => role::DROP | role::END | role::CHANGE,
                    (Access::Move, true) => role::USE | role::END | role::CHANGE,
                    (Access::Drop | Access::Move, false) | (Access::Borrow(Mutability::Mutable), _) => {
                        role::USE | role::CHANGE
                    }
                    (Access::Copy | Access::Borrow(_) | Access::Inspect, _) => role::USE,
                };
                mention(place.local, roles);
            });
        }
        let (ranges, flooded) = (index_vec![[None, None]; locals], vec![0; function.point_count()]);
        Liveness { function, mentions, ranges, flooded, floods: 0 }
    }

    fn points(&self, local: Local, roles: u8) -> impl Iterator<Item = Point> {
        self.mentions[local].iter().filter(move |(_, own)| own & roles != 0).map(|&(point, _)| point)
    }

    fn has_role(&self, local: Local, point: Point, roles: u8) -> bool {
        let mentions = &self.mentions[local];
        mentions.binary_search_by_key(&point, |&(at, _)| at).is_ok_and(|found| mentions[found].1 & roles != 0)
    }

    pub fn changes(&self, local: Local) -> impl Iterator<Item = Point> {
        self.points(local, role::CHANGE)
    }

    /// Whether the holder needs its value at the point.
    pub fn is_needed(&self, holder: Holder, point: Point) -> bool {
        self.has_role(holder.local, point, holder.need())
    }

    /// The points on entry to which the holder is live.
    pub fn range(&mut self, holder: Holder) -> &[Point] {
        let known = self.ranges[holder.local][usize::from(holder.by_drop)].take();
        let range = known.unwrap_or_else(|| self.compute(holder));
        self.ranges[holder.local][usize::from(holder.by_drop)].insert(range)
    }

    fn compute(&mut self, holder: Holder) -> Vec<Point> {
        let (function, local) = (self.function, holder.local);
        // A drop does nothing to a value that has been moved away.
        let mut filled = None;
        if holder.by_drop {
            let mut starts = Vec::new();
            if local.raw() <= function.body.argument_count {
                starts.push(0);
            }
            for write in self.points(local, role::WRITE) {
                function.for_each_neighbour(write, Direction::Forward, &mut |next| starts.push(next));
            }
            self.flood(starts, Direction::Forward, &|this, from, _| !this.has_role(local, from, role::END));
            filled = Some(self.floods);
        }
        let is_filled = |this: &Self, point: Point| filled.is_none_or(|flood| this.flooded[point] >= flood);
        let starts = self.points(local, holder.need()).filter(|&point| is_filled(self, point)).collect();
        self.flood(starts, Direction::Backward, &|this, _, to| {
            is_filled(this, to) && !this.has_role(local, to, role::WRITE | role::END)
        })
    }

    fn flood(
        &mut self,
        mut pending: Vec<Point>,
        direction: Direction,
        may_step: &dyn Fn(&Self, Point, Point) -> bool,
    ) -> Vec<Point> {
        self.floods += 1;
        let mut reached = Vec::new();
        while let Some(point) = pending.pop() {
            if std::mem::replace(&mut self.flooded[point], self.floods) != self.floods {
                reached.push(point);
                self.function.for_each_neighbour(point, direction, &mut |next| {
                    if may_step(self, point, next) {
                        pending.push(next);
                    }
                });
            }
        }
        reached
    }
}
