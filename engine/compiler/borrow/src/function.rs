//! One body under check, as a graph of points: each is a statement, or the end of a block.

use crate::syntax::Syntax;
use index_vec::{IndexVec, index_vec};
use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::mir::{BlockId, Body, Operand, Place, Projection, Statement, StatementKind, Terminator};
use mutarium_ir::typed::{self, Closure};
use mutarium_ir::{DefId, Program, Span, Ty};
use mutarium_lower::array_length;
use mutarium_lower::graph::reverse_postorder_by;
use mutarium_types::Oracle;
use rustc_hash::FxHashSet;

use std::ops::Range;

/// Points are numbered in reverse postorder. Unreachable code has none.
pub type Point = usize;

pub struct Function<'a> {
    pub program: &'a Program,
    pub oracle: &'a Oracle<'a>,
    pub typed: &'a typed::Body,
    pub syntax: &'a Syntax,
    pub def: DefId,
    pub body: &'a Body,
    pub closure: Option<&'a Closure>,
    points: Vec<(BlockId, Option<&'a Statement>)>,
    starts: IndexVec<BlockId, Point>,
    /// For each block, the last points of the blocks that jump to it.
    entries: IndexVec<BlockId, Vec<Point>>,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Backward,
}

/// What a search does at a point.
pub enum Step<T> {
    Found(T),
    Stop,
    Continue,
}

impl<'a> Function<'a> {
    pub fn new(
        program: &'a Program,
        oracle: &'a Oracle<'a>,
        typed: &'a typed::Body,
        syntax: &'a Syntax,
        def: DefId,
        body: &'a Body,
    ) -> Self {
        let mut points = Vec::with_capacity(body.blocks.iter().map(|block| block.statements.len() + 1).sum());
        let mut starts = index_vec![0; body.blocks.len()];
        let mut entries = index_vec![Vec::new(); body.blocks.len()];
        // Where both branches of an `if` hold a wrong use, rustc reports the one in the `else`.
        let is_if = |terminator: &Terminator| {
            matches!(terminator, Terminator::If { condition: Operand::Move(_), .. })
        };
        for id in reverse_postorder_by(body, is_if) {
            let block = &body.blocks[id];
            starts[id] = points.len();
            points.extend(block.statements.iter().map(|statement| (id, Some(statement))));
            block.terminator.successors().for_each(|next| entries[next].push(points.len()));
            points.push((id, None));
        }
        Function {
            program,
            oracle,
            typed,
            syntax,
            def,
            body,
            closure: typed.closures.get(&def),
            points,
            starts,
            entries,
        }
    }

    pub fn is(&self, flavor: ClosureFlavor) -> bool {
        self.closure.is_some_and(|closure| closure.ty.flavor == flavor)
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    pub fn block(&self, point: Point) -> BlockId {
        self.points[point].0
    }

    pub fn statement(&self, point: Point) -> Option<&'a StatementKind> {
        self.points[point].1.map(|statement| &statement.kind)
    }

    pub fn statements(&self) -> impl Iterator<Item = (Point, &'a StatementKind)> {
        (0..self.points.len()).filter_map(|point| Some((point, self.statement(point)?)))
    }

    pub fn span(&self, point: Point) -> Span {
        let (block, statement) = self.points[point];
        statement.map_or(self.body.blocks[block].span, |statement| statement.span)
    }

    pub fn for_each_neighbour(&self, point: Point, direction: Direction, visit: &mut dyn FnMut(Point)) {
        let (block, statement) = self.points[point];
        match direction {
            Direction::Forward if statement.is_some() => visit(point + 1),
            Direction::Forward => {
                self.body.blocks[block].terminator.successors().for_each(|next| visit(self.starts[next]))
            }
            Direction::Backward if self.starts[block] < point => visit(point - 1),
            Direction::Backward => self.entries[block].iter().copied().for_each(visit),
        }
    }

    /// Looks at the statements before or after a point, nearest first.
    pub fn search<T>(
        &self,
        from: Point,
        direction: Direction,
        mut look: impl FnMut(Point, &'a StatementKind) -> Step<T>,
    ) -> Option<T> {
        let mut found = None;
        self.explore(from, direction, &mut |point, statement| match look(point, statement) {
            Step::Found(wanted) => {
                found = Some(wanted);
                Step::Found(())
            }
            Step::Stop => Step::Stop,
            Step::Continue => Step::Continue,
        });
        found
    }

    fn explore(
        &self,
        from: Point,
        direction: Direction,
        look: &mut dyn FnMut(Point, &'a StatementKind) -> Step<()>,
    ) {
        let (mut seen, mut queue, mut done) = (FxHashSet::default(), Vec::new(), 0);
        self.for_each_neighbour(from, direction, &mut |next| queue.push(next));
        while let Some(&point) = queue.get(done) {
            done += 1;
            if !seen.insert(point) {
                continue;
            }
            match self.statement(point).map_or(Step::Continue, |statement| look(point, statement)) {
                Step::Found(()) => return,
                Step::Stop => {}
                Step::Continue => self.for_each_neighbour(point, direction, &mut |next| queue.push(next)),
            }
        }
    }

    /// Each step of a place, with the type that it starts from.
    pub fn steps<'p>(&self, place: &'p Place) -> impl Iterator<Item = (Ty, &'p Projection)> + use<'p> {
        steps_from(self.body.locals[place.local].ty.clone(), &place.projection)
    }
}

pub fn steps_from(root: Ty, projection: &[Projection]) -> impl Iterator<Item = (Ty, &Projection)> {
    projection.iter().scan(root, |ty, step| Some((std::mem::replace(ty, step.ty(ty)), step)))
}

/// Whether two places may share memory. Only the steps that both places have are compared.
pub fn may_overlap(first: &Place, second: &Place) -> bool {
    use Projection::{ConstantIndex, Field, Subslice};
    first.local == second.local
        && first.projection.iter().zip(&second.projection).all(|steps| match steps {
            (Field { variant, index, .. }, Field { variant: other_variant, index: other, .. }) => {
                (variant, index) == (other_variant, other)
            }
            (ConstantIndex { offset, from_end }, ConstantIndex { offset: other, from_end: other_end }) => {
                from_end == other_end && offset == other
            }
            (&ConstantIndex { offset, from_end: true }, Subslice { skip_end, .. })
            | (Subslice { skip_end, .. }, &ConstantIndex { offset, from_end: true }) => offset > *skip_end,
            (first, second) if let Some((first, second)) = elements(first).zip(elements(second)) => {
                first.start < second.end && second.start < first.end
            }
            _ => true,
        })
}

/// The elements that a pattern's step covers, counted from the start of an array or slice.
fn elements(step: &Projection) -> Option<Range<u64>> {
    match *step {
        Projection::ConstantIndex { offset, from_end: false } => Some(offset.into()..u64::from(offset) + 1),
        Projection::Subslice { skip_start, ref ty, .. } => Some(
            skip_start.into()..array_length(ty).map_or(u64::MAX, |length| length + u64::from(skip_start)),
        ),
        _ => None,
    }
}
