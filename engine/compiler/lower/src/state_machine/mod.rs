//! Turns the body of an `async` block into a plain function that polls the block, or drops it.
//!
//! The function takes the address of the future and that of the `Context`, which is null for a drop. The future holds
//! the captures, a state, and the locals that outlast a suspension. Each suspension stores its number and returns
//! `Pending`, and the next call starts with a switch on that number:
//!
//! ```text
//! entry:       next = state; state = PANICKED; goto dispatch
//! dispatch:    switch next -> [START: start, 3: resumed, 4: header, otherwise: over]
//! start:       …
//! header:      poll = …; if poll is ready goto rest
//!              state = 3; return Pending
//! resumed:     next = 4; goto dispatch
//! rest:        …; state = FINISHED; return Ready(result)
//! ```
//!
//! wasm cannot jump into the middle of a loop. So a loop with a suspension in it goes round through the switch, as
//! the one above does from `resumed` to `header`, which keeps the graph reducible.

mod saved;

pub use saved::Saved;

use crate::build::READY;
use crate::visit::{block_places_mut, successors_mut};
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{
    Block, BlockId, Body, CAPTURES, CONTEXT, Constant, ENTRY, IS_DROPPED, Local, LocalDecl, Operand, RETURN,
    Rvalue, Statement, StatementKind, Terminator,
};
use mutarium_ir::{BinaryOp, DefId, IntTy, Lang, Mutability, Program, Ty, TyKind};

/// The states that are not a suspension. A new future is written as variant 0 of its type.
const START: u32 = 0;
const FINISHED: u32 = 1;
const PANICKED: u32 = 2;

const PENDING: u32 = 1;

pub struct StateMachine {
    pub body: Body,
    /// These three lie in the future, which the first argument points to.
    pub captures: Local,
    pub state: Local,
    pub saved: Saved,
}

/// The types of all that a closure or an `async` block holds: its captures, and what it keeps while it is suspended.
pub fn held_types(program: &Program, def: DefId) -> Vec<Ty> {
    let mut types = program.closure_type(def).map_or(Vec::new(), |closure| closure.fields.to_vec());
    if let Some(body) = program.mir(def).filter(|body| body.suspends()) {
        types.extend(Saved::of(body).locals.iter().map(|&local| body.locals[local].ty.clone()));
    }
    types
}

struct Rewrite<'p> {
    program: &'p Program,
    body: Body,
    state: Local,
    next: Local,
    dispatch: BlockId,
    /// Where the switch goes for each number.
    targets: Vec<(u128, BlockId)>,
}

impl StateMachine {
    /// The body must be elaborated.
    pub fn new(program: &Program, original: &Body) -> StateMachine {
        let mut body = original.clone();
        let poll = Ty::new(TyKind::Adt(program.lang(Lang::Poll), [body.locals[RETURN].ty.clone()].into()));
        let result = move_local(&mut body, RETURN, poll);
        let captures = move_local(&mut body, CAPTURES, Ty::reference(Mutability::Mutable, Ty::unit()));
        body.argument_count = CONTEXT.raw();
        let [state, next] =
            [(); 2].map(|()| body.locals.push(LocalDecl::temporary(Ty::int(IntTy::U32), body.span)));
        let mut rewrite = Rewrite { program, body, state, next, dispatch: ENTRY, targets: Vec::new() };
        rewrite.dispatch = rewrite.block(Vec::new(), Terminator::Unreachable);
        rewrite.reroute_loops(original);
        rewrite.leave_by_returning(original, result);
        rewrite.enter_by_switching();
        crate::simplify::simplify_blocks(&mut rewrite.body);
        StateMachine { body: rewrite.body, captures, state, saved: Saved::of(original) }
    }
}

/// Gives a local a new number, and leaves one of another type in its place.
fn move_local(body: &mut Body, old: Local, ty: Ty) -> Local {
    let new = body.locals.push(body.locals[old].clone());
    body.locals[old].ty = ty;
    for block in &mut body.blocks {
        block_places_mut(block, |place, _| place.local = if place.local == old { new } else { place.local });
    }
    new
}

fn number(value: u32) -> Operand {
    Operand::Constant(Constant::Scalar(value.into()), Ty::int(IntTy::U32))
}

fn assign(local: Local, value: Rvalue) -> StatementKind {
    StatementKind::Assign(local.into(), value)
}

impl Rewrite<'_> {
    fn block(&mut self, statements: Vec<StatementKind>, terminator: Terminator) -> BlockId {
        let span = self.body.span;
        let statements = statements.into_iter().map(|kind| Statement::new(kind, span)).collect();
        self.body.blocks.push(Block { statements, terminator, span })
    }

    fn temporary(&mut self, ty: Ty) -> Local {
        self.body.locals.push(LocalDecl::temporary(ty, self.body.span))
    }

    /// A block that stores a number and jumps.
    fn set(&mut self, local: Local, value: u32, next: BlockId) -> BlockId {
        self.block(vec![assign(local, Rvalue::Use(number(value)))], Terminator::Goto(next))
    }

    fn returning(&mut self, variant: u32, fields: Vec<Operand>) -> BlockId {
        self.block(vec![assign(RETURN, Rvalue::Aggregate { variant, fields })], Terminator::Return)
    }

    /// Returns `Pending` if the future is being dropped, and else goes on.
    fn unless_dropped(&mut self, statements: Vec<StatementKind>, otherwise: BlockId) -> BlockId {
        let then = self.returning(PENDING, Vec::new());
        self.block(
            statements,
            Terminator::If { condition: Operand::Copy(IS_DROPPED.into()), then, otherwise },
        )
    }

    /// The number by which the switch goes to the block.
    fn add_target(&mut self, block: BlockId) -> u32 {
        let value = PANICKED + 1 + self.targets.len() as u32;
        self.targets.push((value.into(), block));
        value
    }

    fn reroute_loops(&mut self, original: &Body) {
        let mut predecessors = index_vec![Vec::new(); original.blocks.len()];
        for (id, block) in original.blocks.iter_enumerated() {
            block.terminator.successors().for_each(|next| predecessors[next].push(id));
        }
        for id in original.blocks.indices() {
            let mut terminator = self.body.blocks[id].terminator.clone();
            successors_mut(&mut terminator, |target| {
                if *target <= id && loop_suspends(original, &predecessors, *target, id) {
                    let value = self.add_target(*target);
                    *target = self.set(self.next, value, self.dispatch);
                }
            });
            self.body.blocks[id].terminator = terminator;
        }
    }

    fn leave_by_returning(&mut self, original: &Body, result: Local) {
        let (ready, pending) =
            (self.returning(READY, vec![Operand::Move(result.into())]), self.returning(PENDING, Vec::new()));
        let finish = self.unless_dropped(vec![assign(self.state, Rvalue::Use(number(FINISHED)))], ready);
        for id in original.blocks.indices() {
            let exit = match self.body.blocks[id].terminator {
                Terminator::Return => finish,
                Terminator::Suspend(resumed) => {
                    let value = self.add_target(resumed);
                    self.set(self.state, value, pending)
                }
                Terminator::Goto(_)
                | Terminator::If { .. }
                | Terminator::Switch { .. }
                | Terminator::Unreachable
                | Terminator::Resume => continue,
            };
            self.body.blocks[id].terminator = Terminator::Goto(exit);
        }
    }

    fn enter_by_switching(&mut self) {
        let (state, next) = (self.state, self.next);
        let copy = |local: Local| Operand::Copy(local.into());
        let [has_finished, never] = [Ty::bool(), Ty::never()].map(|ty| self.temporary(ty));
        let test = Rvalue::Binary { op: BinaryOp::Eq, left: copy(next), right: number(FINISHED), site: None };
        let complaint = vec![
            assign(has_finished, test),
            StatementKind::call(self.program.lang(Lang::PolledTooLate), [], vec![copy(has_finished)], never),
        ];
        let complain = self.block(complaint, Terminator::Unreachable);
        let over = self.unless_dropped(vec![assign(state, Rvalue::Use(copy(next)))], complain);

        let entry = vec![
            StatementKind::call(self.program.lang(Lang::IsDropping), [], vec![copy(CONTEXT)], IS_DROPPED),
            assign(next, Rvalue::Use(copy(state))),
            assign(state, Rvalue::Use(number(PANICKED))),
        ];
        // The old entry, to which nothing jumps, changes places with the new one.
        let start = self.block(entry, Terminator::Goto(self.dispatch));
        self.body.blocks.swap(ENTRY, start);
        let cases = [(START.into(), start)].into_iter().chain(self.targets.drain(..)).collect();
        self.body.blocks[self.dispatch].terminator =
            Terminator::Switch { value: copy(next), cases, otherwise: over };
    }
}

/// Whether a suspension lies on some way from a loop's header to a block that jumps back there.
fn loop_suspends(
    body: &Body,
    predecessors: &IndexVec<BlockId, Vec<BlockId>>,
    header: BlockId,
    last: BlockId,
) -> bool {
    let (mut is_seen, mut pending) = (index_vec![false; body.blocks.len()], vec![last]);
    while let Some(block) = pending.pop() {
        if let Terminator::Suspend(_) = body.blocks[block].terminator {
            return true;
        } else if block != header && !std::mem::replace(&mut is_seen[block], true) {
            pending.extend(&predecessors[block]);
        }
    }
    false
}
