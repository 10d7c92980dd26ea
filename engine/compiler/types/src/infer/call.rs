//! Calls of functions, constructors, closures and whatever else implements a call trait.

use super::{Expect, Inference};
use crate::plural;
use mutarium_ir::hir;
use mutarium_ir::typed::{CallOrigin, ClosureKind, ExprId, ExprKind};
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Mutability, Span, Ty, TyKind, Tys};

#[derive(Clone, Copy)]
pub struct CallTrait {
    kind: ClosureKind,
    method: (Lang, &'static str),
    /// The associated type that the method returns.
    output: (Lang, &'static str),
}

const OUTPUT: (Lang, &str) = (Lang::FnOnce, "Output");
const BORROWING_FUTURE: (Lang, &str) = (Lang::AsyncFnMut, "CallRefFuture");
const OWNING_FUTURE: (Lang, &str) = (Lang::AsyncFnOnce, "CallOnceFuture");

/// In the order in which a call tries them.
const CALL_TRAITS: [CallTrait; 6] = [
    CallTrait { kind: ClosureKind::Fn, method: (Lang::Fn, "call"), output: OUTPUT },
    CallTrait { kind: ClosureKind::FnMut, method: (Lang::FnMut, "call_mut"), output: OUTPUT },
    CallTrait { kind: ClosureKind::FnOnce, method: (Lang::FnOnce, "call_once"), output: OUTPUT },
    CallTrait { kind: ClosureKind::Fn, method: (Lang::AsyncFn, "async_call"), output: BORROWING_FUTURE },
    CallTrait {
        kind: ClosureKind::FnMut,
        method: (Lang::AsyncFnMut, "async_call_mut"),
        output: BORROWING_FUTURE,
    },
    CallTrait {
        kind: ClosureKind::FnOnce,
        method: (Lang::AsyncFnOnce, "async_call_once"),
        output: OWNING_FUTURE,
    },
];

impl CallTrait {
    pub fn plain(kind: ClosureKind) -> CallTrait {
        CALL_TRAITS[kind as usize]
    }
}

/// A call whose callee has been worked out.
pub struct Call<'c> {
    pub inputs: &'c [Ty],
    pub output: &'c Ty,
    pub args: &'c [hir::ExprId],
    pub expect: Expect<'c>,
    /// Where a wrong number of arguments is reported, and under which code.
    pub callee_span: Span,
    pub count_code: &'static str,
}

impl Inference<'_> {
    pub(super) fn check_call(
        &mut self,
        callee: hir::ExprId,
        args: &[hir::ExprId],
        span: Span,
        expect: Expect,
    ) -> ExprId {
        let callee = self.check(callee, Expect::Nothing);
        let callee_span = self.exprs[callee].span;
        let callee_ty = self.known(&self.ty(callee), callee_span);
        let chain = self.deref_chain(callee_ty.clone(), span);
        for step in 0..chain.len() {
            let ty = self.known(&chain[step], callee_span);
            let (kind, inputs, output) = match ty.kind() {
                TyKind::Error => return self.check_in_vain(args.iter().copied(), span),
                TyKind::FnDef(..) | TyKind::FnPtr(..) => {
                    let callee = self.deref_along(callee, &chain[..=step]);
                    return self.call_function(callee, args, span, expect);
                }
                TyKind::Closure(..) if self.solver.is_async_block(&ty) => continue,
                TyKind::Closure(def, _) if self.solver.closures.contains_key(def) => {
                    let open = self.solver.closures[def].clone();
                    (open.kind.map(CallTrait::plain), open.inputs, open.output)
                }
                // Calling through `&mut F` must not need the reference itself to be mutable.
                TyKind::Ref(..) if step == 0 => continue,
                _ => match self.call_trait_signature(&ty, args.len(), span) {
                    Some(found) => found,
                    None => continue,
                },
            };
            let callee = self.deref_along(callee, &chain[..=step]);
            let args = self.check_args(&Call {
                inputs: &inputs,
                output: &output,
                args,
                expect,
                callee_span,
                count_code: "E0057",
            });
            let tuple = self.add(ExprKind::Tuple(args), Ty::tuple(inputs), span.generated());
            let call = self.add(
                ExprKind::Call { callee, args: vec![tuple], origin: CallOrigin::CallTrait },
                output,
                span,
            );
            match (kind, ty.kind()) {
                (None, TyKind::Closure(def, _)) => self.closure_calls.entry(*def).or_default().push(call),
                (kind, _) => {
                    self.call_through_trait(call, kind.unwrap_or(CallTrait::plain(ClosureKind::FnOnce)))
                }
            }
            return call;
        }
        let message = format!("expected function, found `{}`", self.show(&callee_ty));
        self.reject(&callee_ty, Diagnostic::error("E0618", callee_span, message));
        self.check_in_vain(args.iter().copied(), span)
    }

    fn call_trait_signature(
        &mut self,
        callee: &Ty,
        arity: usize,
        span: Span,
    ) -> Option<(Option<CallTrait>, Tys, Ty)> {
        let args: Tys = [callee.clone(), self.solver.fresh()].into();
        let chosen = CALL_TRAITS
            .into_iter()
            .find(|it| self.solver.may_hold(self.solver.lang_goal(it.method.0, args.clone())))?;
        self.require_lang(chosen.method.0, args.clone(), span);
        let inputs = match self.refined(&args[1]).kind() {
            TyKind::Tuple(inputs) => inputs.clone(),
            _ => self.solver.fresh_list(arity),
        };
        self.require_same(&args[1], &Ty::tuple(inputs.clone()), span);
        Some((Some(chosen), inputs, self.associated_type(chosen.output.0, chosen.output.1, args, span)))
    }

    /// Rewrites `callee(tuple)` as a call of the trait's method.
    pub(super) fn call_through_trait(&mut self, call: ExprId, chosen: CallTrait) {
        let ExprKind::Call { callee, ref args, origin } = self.exprs[call].kind else { return };
        let tuple = args[0];
        let receiver = match chosen.kind {
            ClosureKind::Fn => self.borrow(callee, Mutability::Shared, false),
            ClosureKind::FnMut => self.borrow(callee, Mutability::Mutable, false),
            ClosureKind::FnOnce => callee,
        };
        let (item, name) = chosen.method;
        let method = (self.program.lang_member(item, name), [self.ty(callee), self.ty(tuple)].into());
        let callee = self.function(method, self.exprs[callee].span);
        self.exprs[call].kind = ExprKind::Call { callee, args: vec![receiver, tuple], origin };
    }

    fn call_function(&mut self, callee: ExprId, args: &[hir::ExprId], span: Span, expect: Expect) -> ExprId {
        let (ty, callee_span) = (self.ty(callee), self.exprs[callee].span);
        let Some((inputs, output)) = self.solver.call_signature(&ty) else { return self.failed(span) };
        let mut inputs = self.instantiate_all(&inputs, &[], callee_span);
        let is_variadic = self.solver.header(&ty).is_variadic;
        if is_variadic && args.len() > inputs.len() {
            inputs = [inputs.clone(), self.solver.fresh_list(args.len() - inputs.len())].concat().into();
        }
        let output = self.instantiate(&output, &[], callee_span);
        let args = self.check_args(&Call {
            inputs: &inputs,
            output: &output,
            args,
            expect,
            callee_span,
            count_code: if is_variadic { "E0060" } else { "E0061" },
        });
        let kind = match (ty.kind(), &self.exprs[callee].kind) {
            (TyKind::FnDef(variant, _), ExprKind::Function)
                if matches!(self.program.def(*variant).kind, DefKind::Variant(_)) =>
            {
                ExprKind::Adt { variant: *variant, fields: (0..).zip(args).collect(), base: None }
            }
            _ => ExprKind::Call { callee, args, origin: CallOrigin::Call },
        };
        self.add(kind, output, span)
    }

    /// Refuses functions that a snippet may not name.
    pub(super) fn check_callable_here(&mut self, def: DefId, span: Span) {
        let program = self.program;
        if program.builds_std() || !span.is_written() {
            return;
        }
        if self.solver.is_lang(program.parent(def), Lang::Drop) {
            self.report(
                Diagnostic::error("E0040", span, "explicit use of destructor method")
                    .help("call `drop(value)` instead"),
            );
        }
    }

    pub(super) fn check_args(&mut self, call: &Call) -> Vec<ExprId> {
        if call.inputs.len() != call.args.len() {
            let (takes, given) = (call.inputs.len(), call.args.len());

            let message = format!(
                "this takes {} but {} {} supplied",
                plural(takes, "argument"),
                plural(given, "argument"),
                if given == 1 { "was" } else { "were" }
            );

            self.report(
                Diagnostic::error(call.count_code, call.callee_span, message)
                    .help(format!("it expects `{}`", self.show_list(call.inputs))),
            );
            return vec![self.check_in_vain(call.args.iter().copied(), call.callee_span)];
        }
        let guides = self.inputs_for_expected_output(call);
        let mut checked = vec![None; call.args.len()];
        // Closures are checked last, so that the other arguments can decide the types of their parameters.
        for closures in [false, true] {
            for (position, &arg) in call.args.iter().enumerate() {
                if matches!(self.hir.exprs[arg].kind, hir::ExprKind::Closure(_)) == closures {
                    let input = &call.inputs[position];
                    checked[position] = Some(self.check_arg(
                        arg,
                        input,
                        guides.as_ref().map_or(input, |guides| &guides[position]),
                    ));
                }
            }
        }
        checked.into_iter().flatten().collect()
    }

    /// What the inputs would be if the output had the expected type. This binds no variable, as the output may yet be
    /// coerced.
    fn inputs_for_expected_output(&mut self, call: &Call) -> Option<Vec<Ty>> {
        let expected = call.expect.target().filter(|_| !call.inputs.is_empty())?;
        if self.is_still_unknown(expected) {
            return None;
        }
        self.solver.probe(|solver| {
            solver
                .unify(call.output, expected)
                .then(|| call.inputs.iter().map(|input| solver.resolve(input)).collect())
        })
    }

    fn check_arg(&mut self, arg: hir::ExprId, input: &Ty, guide: &Ty) -> ExprId {
        let guide = if self.is_still_unknown(guide) { input } else { guide };
        let expect = self.expect_value(guide);
        let arg = self.check(arg, expect);
        let guided = expect.target().filter(|&guide| guide != input && self.solver.can_unify(guide, input));
        let arg = self.coerce(arg, guided.unwrap_or(input));
        self.require_same(input, &self.ty(arg), self.exprs[arg].span);
        arg
    }
}
