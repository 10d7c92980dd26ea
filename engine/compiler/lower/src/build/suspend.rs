//! Lowers `.await` to a loop that polls and suspends.
//!
//! A future that is dropped half-way is resumed one last time, and then leaves its scopes as a `return` does. So its
//! drops are elaborated and borrow-checked like any others.

use super::Builder;
use super::scope::Exit;
use crate::visit::project;
use mutarium_ir::mir::{CONTEXT, IS_DROPPED, Local, Operand, Projection, Rvalue, StatementKind, Terminator};
use mutarium_ir::typed::{self, ExprId};
use mutarium_ir::{IntTy, Lang, Mutability, Span, Ty, TyKind};

/// The position of `Poll::Ready` among its variants.
pub const READY: u32 = 0;

impl Builder<'_> {
    /// Builds the body of an `async` block.
    pub(super) fn async_block(&mut self, block: &typed::Closure) {
        let span = self.body.span;
        self.is_async = true;
        self.push_scope(span);
        // In a tuple, the captures can be dropped without dropping the future around them.
        let captures = self.temporary(Ty::tuple(block.ty.fields.clone()), span);
        self.schedule(captures, 0);
        self.temporary(Ty::new(TyKind::Adt(self.program.lang(Lang::Poller), [].into())), span);
        self.body.argument_count = self.temporary(Ty::bool(), span).raw();
        self.discard = self.temporary(Ty::unit(), span);
        self.return_if_dropped(span);
        for (&param, &value) in block.params.iter().zip(&block.arguments) {
            let argument = self.parameter(param);
            self.store(argument, value);
            self.bind_parameter(param, argument);
        }
        self.finish(block.body);
    }

    fn return_if_dropped(&mut self, span: Span) {
        let (then, otherwise) = (self.path_to(Exit { block: self.return_block, depth: 0 }), self.new_block());
        self.terminate(Terminator::If { condition: Operand::Copy(IS_DROPPED.into()), then, otherwise }, span);
        self.current = otherwise;
    }

    pub(super) fn wait_for(&mut self, target: Local, future: ExprId, output: &Ty) {
        let typed::Expr { ty, span, .. } = self.expr(future);
        let (future, span) = (self.fresh(future), *span);
        let scope = self.push_scope(span);
        self.schedule(future, scope);
        let [again, ready, pending, resumed] = std::array::from_fn(|_| self.new_block());

        self.join(again);
        let borrow =
            Rvalue::Borrow { mutability: Mutability::Mutable, two_phase: false, place: future.into() };
        let pinned = self.compute(borrow, Ty::reference(Mutability::Mutable, ty.clone()), span);
        let poll = self
            .temporary(Ty::new(TyKind::Adt(self.program.lang(Lang::Poll), [output.clone()].into())), span);
        let args = vec![pinned, Operand::Copy(CONTEXT.into())];
        self.push(StatementKind::call(self.program.lang(Lang::PollAwaited), [ty.clone()], args, poll), span);
        let value = self.compute(Rvalue::VariantIndex(poll.into()), Ty::int(IntTy::U32), span);
        self.terminate(
            Terminator::Switch { value, cases: vec![(READY.into(), ready)], otherwise: pending },
            span,
        );

        self.current = pending;
        self.push(StatementKind::StorageDead(poll), span);
        self.terminate(Terminator::Suspend(resumed), span);
        self.current = resumed;
        self.return_if_dropped(span);
        self.jump(again, ready);

        let value = project(&poll.into(), Projection::Field { variant: READY, index: 0, ty: output.clone() });
        self.assign(target, Rvalue::Use(self.consume(value, output)), span);
        self.push(StatementKind::StorageDead(poll), span);
        self.pop_scope();
        if output.is_never() {
            self.diverge();
        }
    }
}
