//! Drop elaboration: turns "drop this if it is initialised" into drops that always run.
//!
//! Lowering drops every variable at the end of its scope, whatever has become of its value. `moves` knows for each
//! point which variables, and which parts of them, may be full and which may be empty. With strings throughout:
//!
//! ```text
//! let (kept, gone, maybe, pair) = …;
//! send(gone);
//! if urgent { send(maybe) }
//! send(pair.0);
//!
//! at the end     the value is            so the drop becomes
//! drop(pair)     partly moved            drop(pair.1)
//! drop(maybe)    there on some paths     if flag { drop(maybe) }
//! drop(gone)     surely gone             nothing
//! drop(kept)     surely there            drop(kept)
//! ```
//!
//! A flag is a new `bool` local, set where its value is assigned and cleared where that value is moved. The `Planner`
//! first decides what each drop becomes, which tells it what needs a flag. The `Writer` then rewrites the blocks.
//!
//! In a program that unwinds, `cleanup` decides the same for each place where a panic can leave the body.
//!
//! "Drop Flags" in the Rustonomicon describes the same scheme in rustc.

mod cleanup;
mod recover;
mod writer;

pub use recover::add_cleanups;

use crate::literal::array_length;
use crate::moves::{Found, Initialised, MovePaths, PathId, Step, is_box};
use crate::visit::project;
use cleanup::{Cleanup, Cleanups};
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{BlockId, Body, Place, Projection, StatementKind};
use mutarium_ir::{DefId, Program, Ty, TyKind};
use mutarium_types::Oracle;
use writer::Writer;

/// One step of what a conditional drop becomes.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Action {
    Drop(Place),
    Free(Place),
    IfFull(PathId, Vec<Action>),
    ByVariant { place: Place, cases: Vec<(u32, Vec<Action>)>, otherwise: Vec<Action> },
}

/// What is to be written for one block.
#[derive(Default)]
struct Plan {
    /// The actions for each drop.
    drops: Vec<Vec<Action>>,
    /// For each statement that may panic, if the body has cleanups.
    cleanups: Vec<Cleanup>,
}

pub fn elaborate(program: &Program, owner: DefId, body: &mut Body) {
    let mut is_dropped = vec![false; body.locals.len()];
    for statement in body.blocks.iter().flat_map(|block| &block.statements) {
        if let StatementKind::Drop(place) = &statement.kind {
            is_dropped[place.local.index()] = true;
        }
    }
    if !is_dropped.contains(&true) && !body.has_cleanups {
        return;
    }
    let oracle = Oracle::within(program, owner);
    let cleanups = Cleanups::new(&oracle, body);
    cleanups.owners.iter().for_each(|owner| is_dropped[owner.index()] = true);
    if !is_dropped.contains(&true) {
        return;
    }
    let paths = MovePaths::new(program, body, &is_dropped, &|ty| oracle.needs_drop(ty));
    let entry = Initialised::at_entry(&paths, body);
    let states = Initialised::at_blocks(&paths, body, true);

    let mut planner = Planner {
        program,
        oracle: &oracle,
        paths: &paths,
        state: entry.clone(),
        needs_flag: index_vec![false; paths.count()],
        cleanups,
    };
    let mut plans = Vec::new();
    for (block, state) in states.into_iter_enumerated() {
        let Some(state) = state else { continue };
        planner.state = state;
        plans.push((block, planner.block(body, block)));
    }

    let mut writer = Writer::new(body, &paths, &planner.needs_flag);
    writer.write_cleanups(&planner.cleanups);
    for (block, plan) in plans {
        writer.rewrite(block, plan, &entry);
    }
}

struct Planner<'a> {
    program: &'a Program,
    oracle: &'a Oracle<'a>,
    paths: &'a MovePaths,
    state: Initialised,
    needs_flag: IndexVec<PathId, bool>,
    cleanups: Cleanups,
}

impl Planner<'_> {
    fn block(&mut self, body: &Body, block: BlockId) -> Plan {
        let (statements, mut plan) = (&body.blocks[block].statements, Plan::default());
        for (position, statement) in statements.iter().enumerate() {
            if let StatementKind::Drop(place) = &statement.kind {
                plan.drops.push(match self.paths.find(place) {
                    Found::Exact(paths) => self.plan(paths[0], place.clone(), &body.place_ty(place)),
                    Found::Within(_) | Found::Untracked => vec![Action::Drop(place.clone())],
                });
            }
            if body.has_cleanups && statement.kind.may_panic() {
                plan.cleanups.push(self.cleanup(body, &statement.kind, statements.get(position + 1)));
            }
            self.state.apply(self.paths, &statement.kind);
        }
        plan
    }

    fn plan(&mut self, path: PathId, place: Place, ty: &Ty) -> Vec<Action> {
        let (mut any_full, mut all_full) = (false, true);
        self.paths.for_each_part(path, &mut |part| {
            any_full |= self.state.may_be_full(part);
            all_full &= self.state.may_be_full(part) && !self.state.may_be_empty(part);
        });
        if !any_full {
            return Vec::new();
        }
        if all_full || self.paths.children(path).is_empty() {
            return self.if_full(path, vec![Action::Drop(place)]);
        }
        match ty.kind() {
            _ if is_box(self.program, ty) => {
                let mut actions = self.part(path, Step::Deref, &place, Projection::Deref, ty);
                actions.extend(self.if_full(path, vec![Action::Free(place)]));
                actions
            }
            TyKind::Array(element, _) => {
                self.elements(path, &place, element, array_length(ty).unwrap_or(0) as u32)
            }
            TyKind::Adt(def, _) if self.program.adt(*def).variants.len() > 1 => {
                let actions = self.variants(path, place, ty, self.program.adt(*def).variants.len() as u32);
                self.if_full(path, actions)
            }
            _ => self.fields(path, &place, ty, 0),
        }
    }

    /// As in rustc, the runs between the moved elements are dropped from the last to the first.
    fn elements(&mut self, path: PathId, place: &Place, element: &Ty, length: u32) -> Vec<Action> {
        let offset_of = |&(step, child): &(Step, PathId)| match step {
            Step::Element(offset) => Some((offset, child)),
            Step::Deref | Step::Field { .. } => None,
        };
        let mut moved: Vec<(u32, PathId)> = self.paths.children(path).iter().filter_map(offset_of).collect();
        moved.sort();
        let (mut actions, mut end) = (Vec::new(), length);
        for moved in moved.into_iter().rev().map(Some).chain([None]) {
            let start = moved.map_or(0, |(offset, _)| offset + 1);
            if start < end {
                let ty =
                    Ty::new(TyKind::Array(element.clone(), Ty::new(TyKind::Const((end - start).into()))));
                let run =
                    project(place, Projection::Subslice { skip_start: start, skip_end: length - end, ty });
                actions.extend(self.if_full(path, vec![Action::Drop(run)]));
            }
            if let Some((offset, child)) = moved {
                actions.extend(self.plan(
                    child,
                    project(place, Projection::ConstantIndex { offset, from_end: false }),
                    element,
                ));
                end = offset;
            }
        }
        actions
    }

    fn variants(&mut self, path: PathId, place: Place, ty: &Ty, count: u32) -> Vec<Action> {
        let children = self.paths.children(path);
        let is_opened = |&wanted: &u32| {
            children.iter().any(|(step, _)| matches!(*step, Step::Field { variant, .. } if variant == wanted))
        };
        let (opened, others): (Vec<u32>, Vec<u32>) = (0..count).partition(is_opened);
        let cases: Vec<_> =
            opened.iter().map(|&variant| (variant, self.fields(path, &place, ty, variant))).collect();
        let others_need_drop = others
            .into_iter()
            .any(|variant| self.oracle.fields(ty, variant).iter().any(|field| self.oracle.needs_drop(field)));
        if !others_need_drop && cases.iter().all(|(_, actions)| actions.is_empty()) {
            return Vec::new();
        }
        let otherwise = others_need_drop.then(|| Action::Drop(place.clone())).into_iter().collect();
        vec![Action::ByVariant { place, cases, otherwise }]
    }

    fn fields(&mut self, path: PathId, place: &Place, ty: &Ty, variant: u32) -> Vec<Action> {
        (0..)
            .zip(self.oracle.fields(ty, variant))
            .flat_map(|(index, field)| {
                self.part(
                    path,
                    Step::Field { variant, index },
                    place,
                    Projection::Field { variant, index, ty: field },
                    ty,
                )
            })
            .collect()
    }

    fn part(
        &mut self,
        parent: PathId,
        step: Step,
        whole: &Place,
        projection: Projection,
        whole_ty: &Ty,
    ) -> Vec<Action> {
        let ty = projection.ty(whole_ty);
        let place = project(whole, projection);
        match self.paths.child(parent, step) {
            Some(path) => self.plan(path, place, &ty),
            None if self.oracle.needs_drop(&ty) => self.if_full(parent, vec![Action::Drop(place)]),
            None => Vec::new(),
        }
    }

    fn if_full(&mut self, path: PathId, actions: Vec<Action>) -> Vec<Action> {
        if actions.is_empty() || !self.state.may_be_full(path) {
            Vec::new()
        } else if self.state.may_be_empty(path) {
            self.needs_flag[path] = true;
            vec![Action::IfFull(path, actions)]
        } else {
            actions
        }
    }
}
