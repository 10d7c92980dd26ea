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
//! "Drop Flags" in the Rustonomicon describes the same scheme in rustc.

use crate::literal::array_length;
use crate::moves::{Found, Initialised, MovePaths, PathId, Step, is_box};
use crate::visit::project;
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{
    Block, BlockId, Body, Constant, ENTRY, Local, LocalDecl, Operand, Place, Projection, Rvalue, Statement,
    StatementKind, Terminator,
};
use mutarium_ir::{DefId, IntTy, Program, Span, Ty, TyKind};
use mutarium_types::Oracle;

/// One step of what a conditional drop becomes.
enum Action {
    Drop(Place),
    Free(Place),
    IfFull(PathId, Vec<Action>),
    ByVariant { place: Place, cases: Vec<(u32, Vec<Action>)>, otherwise: Vec<Action> },
}

pub fn elaborate(program: &Program, owner: DefId, body: &mut Body) {
    let mut is_dropped = vec![false; body.locals.len()];
    for statement in body.blocks.iter().flat_map(|block| &block.statements) {
        if let StatementKind::Drop(place) = &statement.kind {
            is_dropped[place.local.index()] = true;
        }
    }
    if !is_dropped.contains(&true) {
        return;
    }
    let oracle = Oracle::within(program, owner);
    let paths = MovePaths::new(program, body, &is_dropped, &|ty| oracle.needs_drop(ty));
    let entry = Initialised::at_entry(&paths, body);
    let states = Initialised::at_blocks(&paths, body, true);

    let mut planner = Planner {
        program,
        oracle: &oracle,
        paths: &paths,
        state: entry.clone(),
        needs_flag: index_vec![false; paths.count()],
    };
    let mut plans = Vec::new();
    for (block, state) in states.into_iter_enumerated() {
        let Some(state) = state else { continue };
        planner.state = state;
        plans.push((block, planner.block(body, block)));
    }

    let mut writer = Writer { span: body.span, body, flags: IndexVec::new(), current: ENTRY };
    writer.flags =
        planner.needs_flag.iter().map(|needed| needed.then(|| writer.temporary(Ty::bool()))).collect();
    for (block, plans) in plans {
        let statements = std::mem::take(&mut writer.body.blocks[block].statements);
        writer.current = block;
        if block == ENTRY {
            planner.needs_flag.indices().for_each(|path| writer.set_flag(path, entry.may_be_full(path)));
        }
        writer.rewrite(statements, plans, &paths);
    }
}

struct Planner<'a> {
    program: &'a Program,
    oracle: &'a Oracle<'a>,
    paths: &'a MovePaths,
    state: Initialised,
    needs_flag: IndexVec<PathId, bool>,
}

impl Planner<'_> {
    /// The actions for each drop in the block.
    fn block(&mut self, body: &Body, block: BlockId) -> Vec<Vec<Action>> {
        let mut plans = Vec::new();
        for statement in &body.blocks[block].statements {
            if let StatementKind::Drop(place) = &statement.kind {
                plans.push(match self.paths.find(place) {
                    Found::Exact(paths) => self.plan(paths[0], place.clone(), &body.place_ty(place)),
                    Found::Within(_) | Found::Untracked => vec![Action::Drop(place.clone())],
                });
            }
            self.state.apply(self.paths, &statement.kind);
        }
        plans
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

struct Writer<'a> {
    body: &'a mut Body,
    flags: IndexVec<PathId, Option<Local>>,
    current: BlockId,
    span: Span,
}

impl Writer<'_> {
    /// Writes the current block anew. Its drops may split it into several blocks.
    fn rewrite(&mut self, statements: Vec<Statement>, plans: Vec<Vec<Action>>, paths: &MovePaths) {
        let block = &mut self.body.blocks[self.current];
        let (terminator, end) =
            (std::mem::replace(&mut block.terminator, Terminator::Unreachable), block.span);
        let mut plans = plans.into_iter();
        let mut changes = Vec::new();
        for Statement { kind, span } in statements {
            self.span = span;
            match kind {
                StatementKind::StorageDead(_) => continue,

                _ => paths.for_each_change(&kind, &mut |path, is_full| changes.push((path, is_full))),
            }
            match kind {
                StatementKind::Drop(_) => self.emit(plans.next().unwrap_or_default()),
                kind => self.push(kind),
            }
            changes.iter().for_each(|&(path, is_full)| self.set_flag(path, is_full));
            changes.clear();
        }
        let block = &mut self.body.blocks[self.current];
        (block.terminator, block.span) = (terminator, end);
    }

    fn emit(&mut self, actions: Vec<Action>) {
        for action in actions {
            match action {
                Action::Drop(place) => self.push(StatementKind::Drop(place)),
                Action::Free(place) => self.push(StatementKind::FreeBox(place)),
                Action::IfFull(path, actions) => {
                    let Some(flag) = self.flags[path] else { continue };
                    let (from, end) = (self.current, self.new_block());
                    let condition = Operand::Copy(flag.into());
                    let then = self.branch(actions, end);
                    self.body.blocks[from].terminator = Terminator::If { condition, then, otherwise: end };
                }
                Action::ByVariant { place, cases, otherwise } => {
                    let index = self.temporary(Ty::int(IntTy::U32));
                    self.push(StatementKind::Assign(index.into(), Rvalue::VariantIndex(place)));
                    let (from, end) = (self.current, self.new_block());
                    let cases = cases
                        .into_iter()
                        .map(|(case, actions)| (case.into(), self.branch(actions, end)))
                        .collect();
                    let otherwise = self.branch(otherwise, end);
                    self.body.blocks[from].terminator =
                        Terminator::Switch { value: Operand::Move(index.into()), cases, otherwise };
                }
            }
        }
    }

    /// Adds a block that performs the actions and jumps to `end`. Writing then continues at `end`.
    fn branch(&mut self, actions: Vec<Action>, end: BlockId) -> BlockId {
        let start = self.new_block();
        self.current = start;
        self.emit(actions);
        self.body.blocks[self.current].terminator = Terminator::Goto(end);
        self.current = end;
        start
    }

    fn set_flag(&mut self, path: PathId, is_full: bool) {
        if let Some(flag) = self.flags[path] {
            let value = Operand::Constant(Constant::Scalar(is_full.into()), Ty::bool());
            self.push(StatementKind::Assign(flag.into(), Rvalue::Use(value)));
        }
    }

    fn push(&mut self, kind: StatementKind) {
        self.body.blocks[self.current].statements.push(Statement { kind, span: self.span });
    }

    fn new_block(&mut self) -> BlockId {
        self.body.blocks.push(Block {
            statements: Vec::new(),
            terminator: Terminator::Unreachable,
            span: self.span,
        })
    }

    fn temporary(&mut self, ty: Ty) -> Local {
        self.body.locals.push(LocalDecl { ty, is_promoted: false, variable: None, span: self.span })
    }
}
