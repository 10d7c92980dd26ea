//! Tracks which parts of which locals may hold a value.
//!
//! A move path is a local, or a part of a local that is moved on its own. A path's state describes all of its value
//! except the parts that have paths of their own.

use crate::graph::reverse_postorder;
use crate::literal::array_length;
use crate::visit::{self, Access};
use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, define_index_type, index_vec};
use mutarium_ir::mir::{
    Block, BlockId, Body, ENTRY, Local, Place, Projection, Rvalue, StatementKind, Terminator,
};
use mutarium_ir::{Lang, Mutability, Program, Ty, TyKind};
use rustc_hash::FxHashMap;

define_index_type! { pub struct PathId = u32; }

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// Into a `Box`.
    Deref,
    Field {
        variant: u32,
        index: u32,
    },
    Element(u32),
}

pub struct MovePaths {
    roots: IndexVec<Local, Option<PathId>>,
    children: IndexVec<PathId, Vec<(Step, PathId)>>,
    by_step: FxHashMap<(PathId, Step), PathId>,
}

/// Where a place lies among the paths.
pub enum Found {
    /// The paths that make up the place: one, or for a part of an array its elements.
    Exact(Vec<PathId>),
    /// The innermost path around the place.
    Within(PathId),
    Untracked,
}

pub fn is_box(program: &Program, ty: &Ty) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if *def == program.lang(Lang::Box))
}

impl MovePaths {
    /// Makes paths for the chosen locals, and for the moved parts of them whose types are chosen.
    pub fn new(
        program: &Program,
        body: &Body,
        is_tracked: &[bool],
        tracks_part: &dyn Fn(&Ty) -> bool,
    ) -> MovePaths {
        let mut paths = MovePaths {
            roots: index_vec![None; body.locals.len()],
            children: IndexVec::new(),
            by_step: FxHashMap::default(),
        };
        for local in body.locals.indices().filter(|&local| is_tracked[local.index()]) {
            paths.roots[local] = Some(paths.children.push(Vec::new()));
        }
        for statement in reverse_postorder(body).into_iter().flat_map(|block| &body.blocks[block].statements)
        {
            visit::places(&statement.kind, |place, access| {
                if access == Access::Move
                    && !place.projection.is_empty()
                    && tracks_part(&body.place_ty(place))
                {
                    paths.insert(program, body, place);
                }
            });
        }
        paths
    }

    fn insert(&mut self, program: &Program, body: &Body, place: &Place) {
        let Some(mut path) = self.roots[place.local] else { return };
        let mut ty = body.locals[place.local].ty.clone();
        for projection in &place.projection {
            if *projection == Projection::Deref && !is_box(program, &ty) {
                return;
            }
            match (step_of(projection), projection, array_length(&ty)) {
                (Some(step), ..) => path = self.child_or_new(path, step),
                (None, Projection::Subslice { skip_start, skip_end, .. }, Some(length)) => {
                    for index in *skip_start..(length as u32).saturating_sub(*skip_end) {
                        self.child_or_new(path, Step::Element(index));
                    }
                    return;
                }
                _ => return,
            }
            ty = projection.ty(&ty);
        }
    }

    fn child_or_new(&mut self, parent: PathId, step: Step) -> PathId {
        *self.by_step.entry((parent, step)).or_insert_with(|| {
            let child = self.children.push(Vec::new());
            self.children[parent].push((step, child));
            child
        })
    }

    pub fn count(&self) -> usize {
        self.children.len()
    }

    pub fn root(&self, local: Local) -> Option<PathId> {
        self.roots[local]
    }

    pub fn child(&self, parent: PathId, step: Step) -> Option<PathId> {
        self.by_step.get(&(parent, step)).copied()
    }

    pub fn children(&self, path: PathId) -> &[(Step, PathId)] {
        &self.children[path]
    }

    pub fn find(&self, place: &Place) -> Found {
        let Some(mut path) = self.roots[place.local] else { return Found::Untracked };
        for projection in &place.projection {
            if let Projection::Subslice { skip_start, ty, .. } = projection
                && let Some(length) = array_length(ty)
            {
                let range = u64::from(*skip_start)..u64::from(*skip_start) + length;
                let is_inside =
                    |step: &Step| matches!(step, Step::Element(i) if range.contains(&u64::from(*i)));
                let inside = self.children[path].iter().filter(|(step, _)| is_inside(step));
                let elements: Vec<PathId> = inside.map(|&(_, child)| child).collect();
                return if elements.is_empty() { Found::Within(path) } else { Found::Exact(elements) };
            }
            match step_of(projection).and_then(|step| self.child(path, step)) {
                Some(child) => path = child,
                None => return Found::Within(path),
            }
        }
        Found::Exact(vec![path])
    }

    /// Visits the path and all below it.
    pub fn for_each_part(&self, path: PathId, visit: &mut dyn FnMut(PathId)) {
        visit(path);
        self.children[path].iter().for_each(|&(_, child)| self.for_each_part(child, visit));
    }

    /// Visits the paths that make up a place, and all below them.
    pub fn for_each_part_of(&self, place: &Place, visit: &mut dyn FnMut(PathId)) {
        match self.roots[place.local] {
            None => {}
            Some(root) if place.projection.is_empty() => self.for_each_part(root, visit),
            Some(_) => {
                if let Found::Exact(paths) = self.find(place) {
                    paths.into_iter().for_each(|path| self.for_each_part(path, visit));
                }
            }
        }
    }

    /// Visits each path that a statement fills or empties, with whether it holds a value afterwards.
    pub fn for_each_change(&self, statement: &StatementKind, visit: &mut dyn FnMut(PathId, bool)) {
        if let StatementKind::StorageDead(local) = statement {
            self.for_each_part_of(&(*local).into(), &mut |path| visit(path, false));
        }
        visit::places(statement, |place, access| match access {
            Access::Move | Access::Drop => self.for_each_part_of(place, &mut |path| visit(path, false)),
            Access::Write => self.for_each_part_of(place, &mut |path| visit(path, true)),
            Access::Copy | Access::Borrow(_) | Access::Inspect => {}
        });
    }
}

fn step_of(projection: &Projection) -> Option<Step> {
    match *projection {
        Projection::Deref => Some(Step::Deref),
        Projection::Field { variant, index, .. } => Some(Step::Field { variant, index }),
        Projection::ConstantIndex { offset, from_end } => (!from_end).then_some(Step::Element(offset)),
        Projection::Index(_) | Projection::Subslice { .. } => None,
    }
}

/// Two bits for each move path: whether it may hold a value at a point, and whether it may lack one.
#[derive(Clone)]
pub struct Initialised(FixedBitSet);

impl Initialised {
    pub fn at_entry(paths: &MovePaths, body: &Body) -> Initialised {
        let mut state = Initialised(FixedBitSet::with_capacity(2 * paths.count()));
        for local in body.locals.indices() {
            let is_argument = (1..=body.argument_count).contains(&local.raw());
            paths.for_each_part_of(&local.into(), &mut |path| state.set(path, is_argument));
        }
        state
    }

    /// The state at the start of each reachable block. With `follows_variants`, a branch on an enum also rules out
    /// the other variants.
    pub fn at_blocks(
        paths: &MovePaths,
        body: &Body,
        follows_variants: bool,
    ) -> IndexVec<BlockId, Option<Initialised>> {
        let order = reverse_postorder(body);
        let mut states: IndexVec<BlockId, Option<Initialised>> = index_vec![None; body.blocks.len()];
        let mut is_stale = vec![false; body.blocks.len()];
        states[ENTRY] = Some(Initialised::at_entry(paths, body));
        is_stale[ENTRY.index()] = true;
        while is_stale.contains(&true) {
            for &id in &order {
                if !std::mem::take(&mut is_stale[id.index()]) {
                    continue;
                }
                let (block, Some(mut state)) = (&body.blocks[id], states[id].clone()) else { continue };
                block.statements.iter().for_each(|statement| state.apply(paths, &statement.kind));
                for next in block.terminator.successors() {
                    let mut state = state.clone();
                    if follows_variants {
                        state.follow_edge(paths, block, next);
                    }
                    is_stale[next.index()] |= match &mut states[next] {
                        Some(known) => known.join(&state),
                        unknown => unknown.replace(state).is_none(),
                    };
                }
            }
        }
        states
    }

    /// Merges in the state from another way to the same point. Returns whether that changed anything.
    fn join(&mut self, other: &Initialised) -> bool {
        let is_new = !other.0.is_subset(&self.0);
        self.0.union_with(&other.0);
        is_new
    }

    pub fn may_be_full(&self, path: PathId) -> bool {
        self.0.contains(2 * path.index())
    }

    pub fn may_be_empty(&self, path: PathId) -> bool {
        self.0.contains(2 * path.index() + 1)
    }

    /// From here on, any path may be full and may be empty.
    pub fn forget(&mut self) {
        self.0.insert_range(..);
    }

    pub fn set(&mut self, path: PathId, is_full: bool) {
        self.0.set(2 * path.index(), is_full);
        self.0.set(2 * path.index() + 1, !is_full);
    }

    /// The path lies in a variant that the enum does not hold, so it is neither full nor empty.
    fn rule_out(&mut self, path: PathId) {
        self.0.remove_range(2 * path.index()..2 * path.index() + 2);
    }

    pub fn apply(&mut self, paths: &MovePaths, statement: &StatementKind) {
        // Through the borrow, an enum may change to a variant that was ruled out.
        if let StatementKind::Assign(_, Rvalue::Borrow { mutability: Mutability::Mutable, place, .. }) =
            statement
        {
            paths.for_each_part_of(place, &mut |path| self.set(path, true));
        }
        paths.for_each_change(statement, &mut |path, is_full| self.set(path, is_full));
    }

    /// Rules out the variants that the branch from one block to another shows an enum not to hold.
    fn follow_edge(&mut self, paths: &MovePaths, from: &Block, to: BlockId) {
        let Terminator::Switch { cases, otherwise, .. } = &from.terminator else { return };
        let last = from.statements.last().map(|statement| &statement.kind);
        let Some(StatementKind::Assign(_, Rvalue::VariantIndex(place))) = last else { return };
        let Found::Exact(found) = paths.find(place) else { return };
        for &(step, field) in found.iter().flat_map(|&path| paths.children(path)) {
            let Step::Field { variant, .. } = step else { continue };
            let case = cases.iter().find(|(case, _)| *case == u128::from(variant));
            if case.map_or(*otherwise, |&(_, target)| target) != to {
                paths.for_each_part(field, &mut |path| self.rule_out(path));
            }
        }
    }
}
