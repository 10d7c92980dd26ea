//! Tracks which locals are alive, and ends them on each way out of their scope.

use super::Builder;
use mutarium_ir::Span;
use mutarium_ir::mir::{BlockId, Lifespan, Local, Operand, StatementKind};

pub(super) struct Scope {
    /// The locals in the order of their creation, each with whether it needs a drop.
    locals: Vec<(Local, bool)>,
    end: Span,
}

/// Where a jump goes, and how many scopes are still open there.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    pub block: BlockId,
    pub depth: usize,
}

/// How long a temporary lives.
#[derive(Clone, Copy)]
pub(super) enum Lifetime {
    Scope(usize),
    Static,
}

/// The last character, which is the brace or semicolon that ends a scope.
pub fn end_of(span: Span) -> Span {
    Span { start: span.end.saturating_sub(1).max(span.start), ..span }
}

impl Builder<'_> {
    pub(super) fn push_scope(&mut self, span: Span) -> usize {
        self.scopes.push(Scope { locals: Vec::new(), end: end_of(span) });
        self.scopes.len() - 1
    }

    pub(super) fn pop_scope(&mut self) {
        let Some(scope) = self.close_scope() else { return };
        for &(local, needs_drop) in scope.locals.iter().rev() {
            self.end_local(local, needs_drop, scope.end);
        }
    }

    fn close_scope(&mut self) -> Option<Scope> {
        let scope = self.scopes.pop()?;
        scope.locals.iter().for_each(|&(local, _)| self.body.locals[local].lifespan.end = self.scheduled);
        Some(scope)
    }

    /// Runs `build` in a scope that ends the temporaries made in it.
    pub(super) fn with_temporaries<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.push_scope(span);
        let outer = std::mem::replace(&mut self.temporary_scope, scope);
        let result = build(self);
        self.temporary_scope = outer;
        self.pop_scope();
        result
    }

    /// Runs `build`, which evaluates operands for the next statement. Those operands are dropped only if a later
    /// operand jumps away or panics.
    pub(super) fn with_operands<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> T) -> T {
        self.push_scope(span);
        let result = build(self);
        self.close_scope();
        result
    }

    /// Keeps an operand within [`Self::with_operands`].
    pub(super) fn hold(&mut self, operand: &Operand) {
        if let Operand::Move(place) = operand
            && place.projection.is_empty()
            && self.oracle.needs_drop(&self.body.locals[place.local].ty)
        {
            self.schedule_drop(place.local, self.scopes.len() - 1);
        }
    }

    pub(super) fn schedule(&mut self, local: Local, scope: usize) {
        if self.oracle.needs_drop(&self.body.locals[local].ty) {
            self.schedule_drop(local, scope);
        } else if self.marks_scope_ends() {
            self.scopes[scope].locals.push((local, false));
        }
    }

    /// The borrow checker needs to know where a local ends, and so does the layout of a future.
    fn marks_scope_ends(&self) -> bool {
        self.is_checked() || self.is_async
    }

    fn schedule_drop(&mut self, local: Local, scope: usize) {
        self.scopes[scope].locals.push((local, true));
        self.scheduled += 1;
        let start = self.scheduled;
        self.body.locals[local].lifespan = Lifespan { depth: scope as u32, start, end: start };
    }

    fn end_local(&mut self, local: Local, needs_drop: bool, span: Span) {
        if needs_drop {
            self.push(StatementKind::Drop(local.into()), span);
        }
        if self.marks_scope_ends() {
            self.push(StatementKind::StorageDead(local), span);
        }
    }

    /// A new block to jump to from within the scopes that are opened next.
    pub(super) fn new_exit(&mut self) -> Exit {
        Exit { block: self.new_block(), depth: self.scopes.len() }
    }

    /// A block that ends every local which the exit leaves behind, and then takes the exit.
    pub(super) fn path_to(&mut self, exit: Exit) -> BlockId {
        let resume = self.current;
        let mut next = exit.block;
        for scope in exit.depth..self.scopes.len() {
            for i in 0..self.scopes[scope].locals.len() {
                let (local, needs_drop) = self.scopes[scope].locals[i];
                if let Some(&known) = self.exit_blocks.get(&(local, next)) {
                    next = known;
                    continue;
                }
                let block = self.new_block();
                self.exit_blocks.insert((local, next), block);
                self.current = block;
                self.end_local(local, needs_drop, self.scopes[scope].end);
                self.jump(next, resume);
                next = block;
            }
        }
        next
    }

    pub(super) fn leave(&mut self, exit: Exit) {
        let (path, unreached) = (self.path_to(exit), self.new_block());
        self.jump(path, unreached);
    }
}
