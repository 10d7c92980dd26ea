//! Method calls, looked up in rustc's order: at each dereference of the receiver, by value, by `&`, by `&mut`.
//!
//! For `boxed.len()` on a `Box<[i32; 3]>`, the receiver's type is dereferenced as often as it can be, and an array
//! at the end is followed by its slice. That chain gives these receivers, in this order:
//!
//! ```text
//! Box<[i32; 3]>    &Box<[i32; 3]>    &mut Box<[i32; 3]>
//! [i32; 3]         &[i32; 3]         &mut [i32; 3]
//!                  &[i32]            &mut [i32]
//! ```
//!
//! The candidates, which `lookup` collects, are the methods called `len` in the inherent impls of the three types
//! and in the traits in scope. The first receiver that is the `self` type of some candidate wins, provided that the
//! candidate's impl or trait may hold. For one receiver, an inherent method goes before a trait's. Here the winner
//! is `&[i32]`, and the typed tree gets the plain call `<[i32]>::len(Unsize(&*boxed))`.
//!
//! The rules are those of "Method-call expressions" in the Rust Reference.

use super::call::Call;
use super::lookup::{Fit, Member, Members};
use super::{Expect, Inference};
use mutarium_ir::hir;
use mutarium_ir::typed::{CallOrigin, Conversion, ExprId, ExprKind};
use mutarium_ir::{DefKind, Diagnostic, Lang, Mutability, Span, Ty, TyKind};

/// How the receiver is made to fit the method.
struct Pick {
    member: Member,
    /// A position in the chain of dereferences.
    step: usize,
    adjustment: Adjustment,
}

#[derive(Clone, Copy)]
enum Adjustment {
    None,
    Borrow(Mutability),
    ConstPointer,
}

impl Inference<'_> {
    pub(super) fn check_method_call(&mut self, call: &hir::MethodCall, span: Span, expect: Expect) -> ExprId {
        let program = self.program;
        let receiver = self.check(call.receiver, Expect::Nothing);
        let receiver_ty = self.known(&self.ty(receiver), self.exprs[receiver].span);
        let mut chain = self.deref_chain(receiver_ty, span);
        let derefs = chain.len();
        match self.known(&chain[derefs - 1], self.exprs[receiver].span).kind() {
            TyKind::Error => return self.check_in_vain(call.args.iter().copied(), span),
            TyKind::Array(element, _) => chain.push(Ty::new(TyKind::Slice(element.clone()))),
            _ => {}
        }
        let mut members = self.members(&chain, &call.name, call.name_span, call.scope);
        let any_member = members.groups[0].first().map(|member| member.item);
        for group in &mut members.groups {
            group.retain(|member| matches!(program.def(member.item).kind, DefKind::Function(function) if function.has_self));
        }
        let Some(pick) = self.pick_method(&members, &chain, call) else {
            self.report_missing_method(&chain, call, &members, any_member);
            return self.check_in_vain(call.args.iter().copied(), span);
        };

        let place = self.deref_along(receiver, &chain[..=pick.step.min(derefs - 1)]);
        let receiver = self.adjust_receiver(place, &pick, &chain[pick.step], pick.step == derefs);
        let receiver_ty = self.ty(receiver);
        let Some(owner_args) = pick.member.fit(&mut self.solver, Fit::Receiver(&receiver_ty)) else {
            return self.failed(span);
        };
        let method = pick.member.item;
        let args = self.item_args(method, &owner_args, &call.generic_args, call.name_span);
        if matches!(args.first().map(|ty| self.solver.shallow(ty).kind()), Some(TyKind::Dyn(..)))
            && program.is_trait(program.parent(method))
            && crate::check::requires_sized_self(program, method)
        {
            self.report(Diagnostic::unnumbered(
                call.name_span,
                format!("the `{}` method cannot be invoked on a trait object", call.name),
            ));
        } else {
            self.require_bounds(method, &args, call.name_span);
        }
        self.check_callable_here(method, call.name_span);

        let signature = program.signature(method);
        let inputs = self.instantiate_all(&signature.inputs()[1..], &args, call.name_span);
        let output = self.instantiate(&signature.ty(), &args, call.name_span);
        let callee = self.function((method, args), call.name_span);
        let mut args = self.check_args(&Call {
            inputs: &inputs,
            output: &output,
            args: &call.args,
            expect,
            callee_span: call.name_span,
            count_code: "E0061",
        });
        args.insert(0, receiver);
        self.add(
            ExprKind::Call { callee, args, origin: CallOrigin::Method { name_span: call.name_span } },
            output,
            span,
        )
    }

    fn pick_method(&mut self, members: &Members, chain: &[Ty], call: &hir::MethodCall) -> Option<Pick> {
        for (step, ty) in chain.iter().enumerate() {
            let is_unsized_array = step > 0 && matches!(chain[step - 1].kind(), TyKind::Array(..));
            let by_value = (!is_unsized_array && !self.hides_into_iter(ty, &call.name))
                .then(|| (Adjustment::None, ty.clone()));
            let borrowed = [Mutability::Shared, Mutability::Mutable]
                .into_iter()
                .map(|mutability| (Adjustment::Borrow(mutability), Ty::reference(mutability, ty.clone())));
            let as_const = match ty.kind() {
                TyKind::Ptr(Mutability::Mutable, pointee) => Some((
                    Adjustment::ConstPointer,
                    Ty::new(TyKind::Ptr(Mutability::Shared, pointee.clone())),
                )),
                _ => None,
            };
            for (adjustment, adjusted) in by_value.into_iter().chain(borrowed).chain(as_const) {
                if let Some(member) = self.pick(members, Fit::Receiver(&adjusted), call.name_span) {
                    return Some(Pick { member, step, adjustment });
                }
            }
        }
        None
    }

    /// Before edition 2024, `into_iter` on a boxed slice borrows it, and before 2021 so it does on an array.
    fn hides_into_iter(&self, ty: &Ty, name: &str) -> bool {
        name == "into_iter"
            && match ty.kind() {
                TyKind::Array(..) => self.program.edition(self.owner) < mutarium_ir::Edition::E2021,
                TyKind::Adt(def, args) if self.solver.is_lang(*def, Lang::Box) => {
                    matches!(self.solver.shallow(&args[0]).kind(), TyKind::Slice(_))
                        && !self.program.follows_2024(self.owner)
                }
                _ => false,
            }
    }

    fn adjust_receiver(&mut self, place: ExprId, pick: &Pick, ty: &Ty, unsizes: bool) -> ExprId {
        match (pick.adjustment, ty.kind()) {
            (Adjustment::None, TyKind::Ref(_, mutability, _)) => self.reborrow(place, *mutability),
            (Adjustment::None, _) => place,
            (Adjustment::Borrow(mutability), _) => {
                let borrow = self.borrow(place, mutability, true);
                if unsizes {
                    self.convert(borrow, Conversion::Unsize, Ty::reference(mutability, ty.clone()))
                } else {
                    borrow
                }
            }
            (Adjustment::ConstPointer, kind) => {
                let pointee = kind.children().next().cloned().unwrap_or_else(Ty::error);
                self.convert(place, Conversion::Pointer, Ty::new(TyKind::Ptr(Mutability::Shared, pointee)))
            }
        }
    }
}
