//! Writes the planned drops, flags and cleanups into a body.

use super::cleanup::{Cleanup, Cleanups, LinkId};
use super::{Action, Plan};
use crate::moves::{Initialised, MovePaths, PathId};
use index_vec::IndexVec;
use mutarium_ir::mir::{
    Block, BlockId, Body, Constant, ENTRY, Local, LocalDecl, Operand, Rvalue, Statement, StatementKind,
    Terminator, Unwind,
};
use mutarium_ir::{IntTy, Span, Ty};

pub struct Writer<'a> {
    body: &'a mut Body,
    paths: &'a MovePaths,
    flags: IndexVec<PathId, Option<Local>>,
    /// The block of each link of the cleanups.
    links: IndexVec<LinkId, Unwind>,
    current: BlockId,
    span: Span,
}

impl<'a> Writer<'a> {
    pub fn new(body: &'a mut Body, paths: &'a MovePaths, needs_flag: &IndexVec<PathId, bool>) -> Writer<'a> {
        let span = body.span;
        let mut writer =
            Writer { body, paths, flags: IndexVec::new(), links: IndexVec::new(), current: ENTRY, span };
        writer.flags = needs_flag.iter().map(|needed| needed.then(|| writer.temporary(Ty::bool()))).collect();
        writer
    }

    pub fn write_cleanups(&mut self, cleanups: &Cleanups) {
        for (action, rest) in &cleanups.links {
            let unwind = self.cleanup_before(self.link(*rest), |writer| writer.act(action, Unwind::Abort));
            self.links.push(unwind);
        }
    }

    /// Fills a block again, which its drops may split into several. `entry` is the state in which the body starts.
    pub fn rewrite(&mut self, id: BlockId, plan: Plan, entry: &Initialised) {
        let block = &mut self.body.blocks[id];
        let statements = std::mem::take(&mut block.statements);
        let (terminator, end) =
            (std::mem::replace(&mut block.terminator, Terminator::Unreachable), block.span);
        self.current = id;
        if id == ENTRY {
            self.flags.indices().for_each(|path| self.set_flag(path, entry.may_be_full(path)));
        }
        let (mut drops, mut cleanups) = (plan.drops.into_iter(), plan.cleanups.into_iter());
        let mut changes = Vec::new();
        for Statement { kind, span, .. } in statements {
            self.span = span;
            if let StatementKind::StorageDead(_) = kind {
                self.push(kind, Unwind::Continue);
                continue;
            }
            self.paths.for_each_change(&kind, &mut |path, is_full| changes.push((path, is_full)));
            let cleanup = kind.may_panic().then(|| cleanups.next()).flatten();
            let unwind = cleanup.map_or(Unwind::Continue, |cleanup| self.start_of(cleanup));
            match kind {
                StatementKind::Drop(_) => self.act_in_turn(&drops.next().unwrap_or_default(), unwind),
                kind => self.push(kind, unwind),
            }
            changes.drain(..).for_each(|(path, is_full)| self.set_flag(path, is_full));
        }
        let block = &mut self.body.blocks[self.current];
        (block.terminator, block.span) = (terminator, end);
    }

    fn link(&self, link: Option<LinkId>) -> Unwind {
        link.map_or(Unwind::Continue, |link| self.links[link])
    }

    fn start_of(&mut self, Cleanup { store, flags, first }: Cleanup) -> Unwind {
        if store.is_none() && flags.is_empty() {
            return self.link(first);
        }
        self.cleanup_before(self.link(first), |writer| {
            store.into_iter().for_each(|store| writer.push(store, Unwind::Continue));
            flags.into_iter().for_each(|(path, is_full)| writer.set_flag(path, is_full));
        })
    }

    /// A cleanup that does what `write` writes, and goes on with `rest`.
    fn cleanup_before(&mut self, rest: Unwind, write: impl FnOnce(&mut Self)) -> Unwind {
        let start = self.new_block();
        let interrupted = std::mem::replace(&mut self.current, start);
        write(self);
        self.body.blocks[self.current].terminator = match rest {
            Unwind::Cleanup(next) => Terminator::Goto(next),
            Unwind::Continue | Unwind::Abort => Terminator::Resume,
        };
        self.current = interrupted;
        Unwind::Cleanup(start)
    }

    /// If one of the actions panics, the later ones are still taken, and then the panic goes to `unwind`.
    fn act_in_turn(&mut self, actions: &[Action], unwind: Unwind) {
        let mut unwinds = Vec::new();
        if self.body.has_cleanups && unwind != Unwind::Abort {
            for action in actions.iter().skip(1).rev() {
                let rest = unwinds.last().copied().unwrap_or(unwind);
                unwinds.push(self.cleanup_before(rest, |writer| writer.act(action, Unwind::Abort)));
            }
        }
        actions.iter().for_each(|action| self.act(action, unwinds.pop().unwrap_or(unwind)));
    }

    fn act(&mut self, action: &Action, unwind: Unwind) {
        match action {
            Action::Drop(place) => self.push(StatementKind::Drop(place.clone()), unwind),
            Action::Free(place) => self.push(StatementKind::FreeBox(place.clone()), unwind),
            Action::IfFull(path, actions) => {
                let Some(flag) = self.flags[*path] else { return };
                let (from, end) = (self.current, self.new_block());
                let condition = Operand::Copy(flag.into());
                let then = self.branch(actions, end, unwind);
                self.body.blocks[from].terminator = Terminator::If { condition, then, otherwise: end };
            }
            Action::ByVariant { place, cases, otherwise } => {
                let index = self.temporary(Ty::int(IntTy::U32));
                let read = StatementKind::Assign(index.into(), Rvalue::VariantIndex(place.clone()));
                self.push(read, Unwind::Continue);
                let (from, end) = (self.current, self.new_block());
                let cases = cases
                    .iter()
                    .map(|(case, actions)| ((*case).into(), self.branch(actions, end, unwind)))
                    .collect();
                let otherwise = self.branch(otherwise, end, unwind);
                self.body.blocks[from].terminator =
                    Terminator::Switch { value: Operand::Move(index.into()), cases, otherwise };
            }
        }
    }

    /// A new block that takes the actions and goes to `end`, where writing goes on.
    fn branch(&mut self, actions: &[Action], end: BlockId, unwind: Unwind) -> BlockId {
        let start = self.new_block();
        self.current = start;
        self.act_in_turn(actions, unwind);
        self.body.blocks[self.current].terminator = Terminator::Goto(end);
        self.current = end;
        start
    }

    fn set_flag(&mut self, path: PathId, is_full: bool) {
        if let Some(flag) = self.flags[path] {
            let value = Operand::Constant(Constant::Scalar(is_full.into()), Ty::bool());
            self.push(StatementKind::Assign(flag.into(), Rvalue::Use(value)), Unwind::Continue);
        }
    }

    fn push(&mut self, kind: StatementKind, unwind: Unwind) {
        self.body.blocks[self.current].statements.push(Statement { kind, unwind, span: self.span });
    }

    fn new_block(&mut self) -> BlockId {
        self.body.blocks.push(Block {
            statements: Vec::new(),
            terminator: Terminator::Unreachable,
            span: self.span,
        })
    }

    fn temporary(&mut self, ty: Ty) -> Local {
        self.body.locals.push(LocalDecl::temporary(ty, self.span))
    }
}
