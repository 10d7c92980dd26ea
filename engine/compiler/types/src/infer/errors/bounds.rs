//! Messages about a trait that a type does not implement.

use crate::check::explain;
use crate::infer::Inference;
use crate::solve::Failure;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::{flags, map_all};
use mutarium_ir::{BinaryOp, DefId, Diagnostic, Lang, Program, Span, Ty, TyKind};

pub fn how_to_implement(program: &Program, ty: &Ty, shown: &str, trait_def: DefId) -> Option<String> {
    const DERIVABLE: [&str; 9] =
        ["Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash", "Default"];
    let name = program.def(trait_def).name.as_str();
    match ty.kind() {
        TyKind::Param(_) => Some(format!("add a bound: `{shown}: {name}`")),
        TyKind::Adt(def, _) if !def.is_std() && DERIVABLE.contains(&name) => {
            Some(format!("add `#[derive({name})]` to `{}`", program.def(*def).name))
        }
        _ if trait_def == program.lang(Lang::Display) => Some("try `{:?}` in the format string".to_owned()),
        TyKind::Adt(def, _) if !def.is_std() => Some(format!("write `impl {name} for {shown}`")),
        _ => None,
    }
}

pub fn unmet_bound(ty: &str, bound: &str, span: Span) -> Diagnostic {
    Diagnostic::error("E0277", span, format!("the trait bound `{ty}: {bound}` is not satisfied"))
}

pub fn unsized_value(ty: &str, span: Span) -> Diagnostic {
    let message = format!("the size for values of type `{ty}` cannot be known at compilation time");
    Diagnostic::error("E0277", span, message).help("put it behind a reference or in a `Box`")
}

impl Inference<'_> {
    /// `goal` is what was asked, and the failure says which part of it does not hold.
    pub(in crate::infer) fn report_failure(
        &mut self,
        goal: Option<&Predicate>,
        failure: &Failure,
        span: Span,
    ) -> Ty {
        let failure = match failure {
            Failure::Overflow => explain(self.program, self.owner, failure, span),
            &Failure::Mismatch { item, ref expected, ref found } => {
                let (expected, found) = (self.presentable(expected), self.presentable(found));
                explain(self.program, self.owner, &Failure::Mismatch { item, expected, found }, span)
            }
            Failure::Unproved(bound) => {
                let bound = TraitRef { def: bound.def, args: self.solver.resolve_all(&bound.args) };
                if bound.args.iter().any(|arg| arg.has(flags::ERROR)) || self.is_repeat_failure(span) {
                    self.has_errors = true;
                    return Ty::error();
                }
                let unproved = self.suggest_await(&bound.args[0], self.unproved(&bound, span));
                match goal.map(|goal| self.solver.resolve_predicate(goal)) {
                    Some(Predicate::Trait(asked)) if asked != bound => unproved.label(
                        span,
                        format!("needed for `{}: {}`", self.show(&asked.args[0]), self.show_bound(&asked)),
                    ),
                    _ => unproved,
                }
            }
        };
        self.report(failure)
    }

    /// One mistake often fails several goals at one place.
    fn is_repeat_failure(&mut self, span: Span) -> bool {
        !self.failed_bounds.insert(span.start)
    }

    fn show_bound(&self, bound: &TraitRef) -> String {
        let args = map_all(&bound.args, &mut |arg| self.presentable(arg));
        self.program.show(self.owner).bound(&TraitRef { def: bound.def, args })
    }

    fn unproved(&self, bound: &TraitRef, span: Span) -> Diagnostic {
        let (ty, name) = (self.show(&bound.args[0]), self.show_bound(bound));
        let is = |item| self.solver.is_lang(bound.def, item);
        let error = |message: String| Diagnostic::error("E0277", span, message);
        if let (Some(_), Some((inputs, _))) =
            (self.solver.call_trait_kind(bound.def), self.solver.call_signature(&bound.args[0]))
            && !self.solver.is_async_block(&bound.args[0])
        {
            return self.uncallable(bound, &inputs, span);
        }
        let operator = BinaryOp::ALL.into_iter().find(|&op| {
            is(Lang::binary_method(op).0) || Lang::assign_method(op).is_some_and(|(item, _)| is(item))
        });
        let unproved = match operator {
            Some(op) if op.is_comparison() => {
                error(format!("can't compare `{ty}` with `{}`", self.show(&bound.args[1])))
            }
            Some(op) => {
                error(format!("cannot apply `{}` to `{ty}` and `{}`", op.symbol(), self.show(&bound.args[1])))
            }
            None if is(Lang::Sized) => unsized_value(&ty, span),
            None if is(Lang::Iterator) || is(Lang::IntoIterator) => {
                error(format!("`{ty}` is not an iterator"))
            }
            None if is(Lang::Future) || is(Lang::IntoFuture) => error(format!("`{ty}` is not a future")),
            None if is(Lang::Unpin) => {
                error(format!("`{ty}` cannot be unpinned")).help("pin it first, with `pin!` or `Box::pin`")
            }
            None if is(Lang::Callable) => error(format!("`{ty}` is not an async function or closure")),
            None if is(Lang::Try) => {
                error(format!("the `?` operator can only be applied to `Option` and `Result`, not `{ty}`"))
            }
            None if is(Lang::FromResidual) => {
                error(format!("the `?` operator cannot return this from a function that returns `{ty}`"))
                    .help(
                        "return the same kind, `Option` or `Result`, or convert with `.ok()` or `.ok_or(…)`",
                    )
            }
            None if is(Lang::Debug) || is(Lang::Display) => {
                error(format!("`{ty}` doesn't implement `{name}`"))
            }
            None => unmet_bound(&ty, &name, span),
        };
        match self.how_to_implement(&bound.args[0], bound.def) {
            Some(help) if unproved.help.is_none() && (!bound.def.is_std() || !is(Lang::Sized)) => {
                unproved.help(help)
            }
            _ => unproved,
        }
    }

    /// Why a function or closure with these inputs lacks a call trait.
    fn uncallable(&self, bound: &TraitRef, inputs: &[Ty], span: Span) -> Diagnostic {
        let (name, header) = (self.show_bound(bound), self.solver.header(&bound.args[0]));
        if header != mutarium_ir::FnHeader::default() {
            return Diagnostic::error(
                "E0277",
                span,
                format!("expected a `{name}` closure, found an `{header}fn`"),
            )
            .help("wrap the call in a closure");
        }
        if let TyKind::Closure(def, _) = bound.args[0].kind()
            && self.solver.resolve(&Ty::tuple(inputs)) == bound.args[1]
        {
            let message = format!(
                "expected a closure that implements `{name}`, but this one changes or gives up what it captures"
            );
            return Diagnostic::error("E0525", self.program.def(*def).span, message)
                .label(span, format!("`{name}` is required here"));
        }
        let code = if bound.args[1].kind().children().count() == inputs.len() { "E0631" } else { "E0593" };
        let (wanted, taken) = (self.show_list(bound.args[1].kind().children()), self.show_list(inputs));
        let message =
            format!("expected a function that takes `{wanted}`, but found one that takes `{taken}`");
        Diagnostic::error(code, span, message)
    }

    pub(in crate::infer) fn how_to_implement(&self, ty: &Ty, trait_def: DefId) -> Option<String> {
        how_to_implement(self.program, ty, &self.show(ty), trait_def)
    }

    pub(in crate::infer) fn report_missing_operator(
        &mut self,
        op: BinaryOp,
        item: Lang,
        [left, right]: [&Ty; 2],
        span: Span,
    ) -> Ty {
        let (code, symbol) = if item == Lang::binary_method(op).0 {
            ("E0369", op.symbol().to_owned())
        } else {
            ("E0368", format!("{}=", op.symbol()))
        };
        let mut missing = Diagnostic::error(
            code,
            span,
            format!(
                "binary operation `{symbol}` cannot be applied to `{}` and `{}`",
                self.show(left),
                self.show(right)
            ),
        );
        missing.help = match left.kind() {
            TyKind::Ref(_, _, text) if *text.kind() == TyKind::Str => {
                Some("make the left side a `String` with `.to_owned()`".to_owned())
            }
            TyKind::Ref(..) => Some("dereference the left side with `*`".to_owned()),
            _ => self.how_to_implement(left, self.program.lang(item)),
        };
        self.reject(&Ty::tuple([left.clone(), right.clone()]), missing);
        Ty::error()
    }
}
