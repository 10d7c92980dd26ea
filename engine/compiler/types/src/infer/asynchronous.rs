//! `.await`, and what the block in an `async` closure takes from that closure.

use super::{Expect, Inference};
use mutarium_ir::hir::{self, ClosureFlavor};
use mutarium_ir::signature::Predicate;
use mutarium_ir::typed::{CallOrigin, Closure, ClosureKind, ExprId, ExprKind};
use mutarium_ir::{DefId, Lang, Span, Ty, TyKind, Tys};
use rustc_hash::FxHashMap;

impl Inference<'_> {
    pub(super) fn check_await(&mut self, operand: hir::ExprId, keyword: Span, span: Span) -> ExprId {
        let operand = self.check(operand, Expect::Nothing);
        let args: Tys = [self.ty(operand)].into();
        self.require_lang(Lang::IntoFuture, args.clone(), keyword);
        let future_ty = self.associated_type(Lang::IntoFuture, "IntoFuture", args.clone(), keyword);
        let output = self.associated_type(Lang::Future, "Output", [future_ty.clone()].into(), keyword);
        let callee =
            self.function((self.program.lang_member(Lang::IntoFuture, "into_future"), args), keyword);
        let call = ExprKind::Call { callee, args: vec![operand], origin: CallOrigin::Call };
        let future = self.add(call, future_ty, keyword.generated());
        self.add(ExprKind::Await(future), output, span)
    }

    /// A new variable for a future that gives this output.
    pub(super) fn future_giving(&mut self, output: Ty, span: Span) -> Ty {
        let (item, future) = (self.program.lang_member(Lang::Future, "Output"), self.solver.fresh());
        self.require(Predicate::Projection { item, args: [future.clone()].into(), ty: output }, span);
        future
    }

    /// Sees to it that what an `async` closure owns lasts as long as its block, even if the call uses the closure up.
    ///
    /// A closure that can only be called once gives all its captures to the block. The block of any other closure
    /// borrows them, and gets a last field in which a call by value leaves the closure.
    pub(super) fn keep_captures_alive(&mut self, def: DefId, closures: &mut FxHashMap<DefId, Closure>) {
        let outer = &closures[&def];
        let (ClosureFlavor::AsyncClosure, &ExprKind::Closure(inner)) =
            (outer.ty.flavor, &self.exprs[outer.body].kind)
        else {
            return;
        };
        if outer.captures.iter().all(|capture| capture.by_ref.is_some()) {
            return;
        }
        let mut block = closures[&inner].clone();
        let mut fields = block.ty.fields.to_vec();
        if outer.ty.kind == ClosureKind::FnOnce {
            block.captures.splice(block.arguments.len().., outer.captures.iter().cloned());
            fields.splice(block.arguments.len().., outer.ty.fields.iter().cloned());
        } else {
            let own_ty = Ty::new(TyKind::Closure(def, self.program.identity_args(self.owner)));
            fields.push(Ty::new(TyKind::Adt(self.program.lang(Lang::Lender), [own_ty].into())));
        }
        block.ty.fields = fields.into();
        self.solver.closures.entry(inner).and_modify(|open| open.fields = Some(block.ty.fields.clone()));
        closures.insert(inner, block);
    }
}
