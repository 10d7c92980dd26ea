//! Plans what a panic drops on its way out of a body.
//!
//! That is every local that may hold a value, those of inner scopes first. Each cleanup is a list of actions, and
//! lists that end alike share that end:
//!
//! ```text
//! let a = open();    // nothing to drop
//! let b = open();    // drop a
//! check(&b);         // drop b, then as for the line above
//! ```
//!
//! Moving `a` away would change the end of every list, so the code could grow with the square of the locals. Where
//! many are held, a panic therefore takes the *ladder*: one list of all locals, in which each has a flag.

use super::{Action, Planner};
use crate::moves::{PathId, is_box};
use index_vec::{IndexVec, define_index_type};
use mutarium_ir::Program;
use mutarium_ir::mir::{Body, Local, Place, Projection, RETURN, Rvalue, Statement, StatementKind};
use mutarium_types::Oracle;
use rustc_hash::FxHashMap;

define_index_type! { pub struct LinkId = u32; }

/// With more locals to drop than this, a panic takes the ladder.
const LONGEST_LIST: usize = 24;

/// What follows a panic in one statement.
pub struct Cleanup {
    /// The store of an assignment, which happens even if dropping the old value panics.
    pub store: Option<StatementKind>,
    /// The flags that the ladder needs brought up to date, since the statement did not finish.
    pub flags: Vec<(PathId, bool)>,
    pub first: Option<LinkId>,
}

/// An action, and the rest of its list.
pub type Link = (Action, Option<LinkId>);

pub struct Cleanups {
    /// The locals that a panic may have to drop, the last to be dropped first.
    pub owners: Vec<Local>,
    /// Each comes after the rest of its list.
    pub links: IndexVec<LinkId, Link>,
    ids: FxHashMap<Link, LinkId>,
    /// Where to enter the ladder for each of the first owners.
    ladder: Vec<Option<LinkId>>,
}

impl Cleanups {
    pub fn new(oracle: &Oracle, body: &Body) -> Cleanups {
        // As in rustc, the result is leaked if a drop panics after it was stored.
        let is_owner = |&local: &Local| {
            local != RETURN && !body.locals[local].is_promoted && oracle.needs_drop(&body.locals[local].ty)
        };
        let mut owners: Vec<Local> =
            if body.has_cleanups { body.locals.indices().filter(is_owner).collect() } else { Vec::new() };
        // The library's locals have no lifespans, and stay in the order of their first mention.
        owners.sort_by_key(|&local| (body.locals[local].lifespan.depth, body.locals[local].lifespan.start));
        Cleanups { owners, links: IndexVec::new(), ids: FxHashMap::default(), ladder: Vec::new() }
    }

    fn prepend(&mut self, action: Action, rest: Option<LinkId>) -> LinkId {
        *self.ids.entry((action, rest)).or_insert_with_key(|link| self.links.push(link.clone()))
    }
}

/// The store that follows, if dropping the place is the first half of an assignment.
pub fn store_after<'s>(
    program: &Program,
    body: &Body,
    dropped: &Place,
    next: Option<&'s Statement>,
) -> Option<&'s StatementKind> {
    let store @ StatementKind::Assign(target, Rvalue::Use(_)) = &next?.kind else { return None };
    // The two halves may reach a borrowed place through different copies of a pointer.
    (target == dropped || is_borrowed(program, body, dropped)).then_some(store)
}

/// Whether only an assignment can drop the place, since no move could take its value.
fn is_borrowed(program: &Program, body: &Body, place: &Place) -> bool {
    let mut ty = body.locals[place.local].ty.clone();
    place.projection.iter().any(|step| {
        let leaves_owner = *step == Projection::Deref && !is_box(program, &ty);
        ty = step.ty(&ty);
        leaves_owner || matches!(step, Projection::Index(_))
    })
}

impl Planner<'_> {
    pub(super) fn cleanup(
        &mut self,
        body: &Body,
        statement: &StatementKind,
        next: Option<&Statement>,
    ) -> Cleanup {
        let (before, paths) = (self.state.clone(), self.paths);
        // What the statement moves or drops is gone, and its result is not there yet.
        let mut changes = Vec::new();
        paths.for_each_change(statement, &mut |path, _| changes.push((path, false)));
        let (mut store, mut latest_start) = (None, u32::MAX);
        if let StatementKind::Drop(place) = statement {
            store = store_after(self.program, body, place, next);
            match store {
                Some(store) => {
                    paths.for_each_change(store, &mut |path, is_full| changes.push((path, is_full)))
                }
                None => latest_start = body.locals[place.local].lifespan.end,
            }
        }
        changes.iter().for_each(|&(path, is_full)| self.state.set(path, is_full));

        let mut held = Vec::new();
        for (position, &owner) in self.cleanups.owners.iter().enumerate() {
            let (Some(root), mut may_be_full) = (paths.root(owner), false) else { continue };
            paths.for_each_part(root, &mut |part| may_be_full |= self.state.may_be_full(part));
            if may_be_full && body.locals[owner].lifespan.start > latest_start {
                // As in rustc, the value of a block is leaked if dropping one of the block's own locals panics.
                paths.for_each_part(root, &mut |part| changes.push((part, false)));
            } else if may_be_full {
                held.push(position);
            }
        }
        let first = if let Some(&innermost) = held.last().filter(|_| held.len() > LONGEST_LIST) {
            self.ladder_from(body, innermost)
        } else {
            changes.clear();
            held.into_iter().fold(None, |rest, position| self.drop_before(body, position, rest))
        };
        self.state = before;
        Cleanup { store: store.cloned(), flags: changes, first }
    }

    /// The list that drops the owner at this position, and goes on with `rest`.
    fn drop_before(&mut self, body: &Body, position: usize, rest: Option<LinkId>) -> Option<LinkId> {
        let owner = self.cleanups.owners[position];
        let actions =
            self.paths.root(owner).map(|path| self.plan(path, owner.into(), &body.locals[owner].ty));
        actions.into_iter().flatten().rfold(rest, |rest, action| Some(self.cleanups.prepend(action, rest)))
    }

    /// The list that asks a flag about each owner, from this position outwards. It leaves the state unknown.
    fn ladder_from(&mut self, body: &Body, position: usize) -> Option<LinkId> {
        self.state.forget();
        for missing in self.cleanups.ladder.len()..=position {
            let rung = self.drop_before(body, missing, self.cleanups.ladder.last().copied().flatten());
            self.cleanups.ladder.push(rung);
        }
        self.cleanups.ladder[position]
    }
}
