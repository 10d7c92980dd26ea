//! Ends inference: applies fallbacks, settles what had to wait, and replaces every variable by its value.

use super::Inference;
use super::closure::Unfinished;
use crate::solve::VariableKind;

use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{self, Closure, Conversion, ExprId, ExprKind, PatternId, StatementKind};
use mutarium_ir::{DefId, Diagnostic, FloatTy, IntTy, Lang, Span, Ty, TyKind};
use rustc_hash::FxHashMap;

impl Inference<'_> {
    pub(super) fn finish(mut self, params: Vec<PatternId>, value: ExprId) -> typed::Body {
        self.settle();
        self.apply_fallbacks();
        std::mem::take(&mut self.casts).into_iter().for_each(|cast| self.settle_cast(cast));
        self.settle();
        self.resolve_tree();
        if !self.has_errors {
            self.report_ambiguity();
        }
        let mut closures = FxHashMap::default();
        if !self.has_errors {
            self.exprs.indices().for_each(|expr| self.overload_operator(expr));
        }
        for closure in std::mem::take(&mut self.closures) {
            let def = closure.def;
            closures.insert(def, self.finish_closure(closure, &closures));
            self.keep_captures_alive(def, &mut closures);
        }
        self.settle_all();

        let local = |(id, written): (_, &mutarium_ir::hir::Local)| {
            let ty = self
                .locals
                .get(id)
                .and_then(|bound: &Option<super::BoundLocal>| bound.as_ref())
                .map_or_else(Ty::unit, |bound| self.solver.resolve(&bound.ty));
            typed::Local {
                name: written.name.clone(),
                ty,
                is_mutable: written.is_mutable,
                span: written.span,
            }
        };
        let locals: index_vec::IndexVec<_, _> = self.hir.locals.iter_enumerated().map(local).collect();
        if !self.has_errors && !self.program.is_trusted(self.owner) {
            locals.iter().for_each(|local| self.require_lang(Lang::Sized, [local.ty.clone()], local.span));
            self.check_fn_pointers(&closures);
            self.check_literals();
            self.check_locks_are_kept();
            self.check_type_privacy();
            self.check_constness(value);
            self.check_unsafety(&params, value, &closures);
            self.check_references();
        }
        let hidden_types =
            self.hidden_types.iter().map(|(def, ty)| (*def, self.resolved_or_error(ty))).collect();
        let resolved = |(goal, span): &(Predicate, Span)| (self.solver.resolve_predicate(goal), *span);
        typed::Body {
            bounds_on_futures: self.bounds_on_futures.iter().map(resolved).collect(),
            owner: self.owner,
            params,
            value,
            output: self.resolved_or_error(&self.return_ty),
            exprs: self.exprs,
            patterns: self.patterns,
            locals,
            closures,
            hidden_types,
            informing_uses: self.informing_uses,
            has_errors: self.has_errors,
        }
    }

    /// Other bodies see this type, and must not meet this body's variables.
    fn resolved_or_error(&self, ty: &Ty) -> Ty {
        if self.has_errors { Ty::error() } else { self.solver.resolve(ty) }
    }

    fn apply_fallbacks(&mut self) {
        for (variable, kind) in self.solver.unbound_variables() {
            let fallback = match kind {
                _ if self.has_errors => Ty::error(),
                VariableKind::Integer => Ty::int(IntTy::I32),
                VariableKind::Float => Ty::new(TyKind::Float(FloatTy::F64)),
                VariableKind::General => continue,
            };
            self.solver.unify(&variable, &fallback);
        }
        // A number's fallback may yet decide a variable that `!` flows into, as in `if c { panic!() } else { a + b }`.
        self.settle();
        for variable in std::mem::take(&mut self.never_variables) {
            if self.is_still_unknown(&variable) {
                let fallback = if self.program.follows_2024(self.owner) { Ty::never() } else { Ty::unit() };
                self.solver.unify(&variable, &fallback);
            }
        }
        self.settle();
    }

    fn resolve_tree(&mut self) {
        let solver = &self.solver;
        let mut has_errors = false;
        let mut resolve = |ty: &mut Ty| {
            *ty = solver.resolve(ty);
            has_errors |= ty.has(flags::ERROR);
        };
        for expr in &mut self.exprs {
            resolve(&mut expr.ty);
            match &mut expr.kind {
                ExprKind::Const(_, args) => *args = solver.resolve_all(args),
                ExprKind::Block(block) => {
                    for statement in &mut block.statements {
                        if let StatementKind::Let { annotation: Some(annotation), .. } = &mut statement.kind {
                            resolve(annotation);
                        }
                    }
                }
                _ => {}
            }
        }
        self.patterns.iter_mut().for_each(|pattern| resolve(&mut pattern.ty));
        self.has_errors |= has_errors;
    }

    /// Reports the first place whose type is still unknown, preferring a variable. The error code is the one that
    /// rustc gives for the bounds that wait on that type.
    fn report_ambiguity(&mut self) {
        // A `?` in an `async` block leaves the error type open, and the bounds on that type would only confuse.
        let open_output = |closure: &Unfinished| {
            let open = &self.solver.closures[&closure.def];
            (open.flavor == ClosureFlavor::AsyncBlock && self.solver.resolve(&open.output).has(flags::INFER))
                .then(|| (open.output.clone(), closure.span))
        };
        if let Some((ty, span)) = self.closures.iter().find_map(open_output) {
            return self.report_unknown("E0282", &ty, span);
        }
        let is_open = |(ty, _): &(&Ty, Span)| self.solver.resolve(ty).has(flags::INFER);
        let patterns = self.patterns.iter().map(|pattern| (&pattern.ty, pattern.span));
        let exprs = self.exprs.iter().map(|expr| (&expr.ty, expr.span));
        let goals = self.undecided().flat_map(|(goal, span)| goal.args().iter().map(move |arg| (arg, *span)));
        let Some((ty, span)) = patterns.chain(exprs).chain(goals).find(is_open) else { return };
        let causes = self
            .undecided()
            .filter(|(goal, _)| goal.args().iter().any(|arg| self.solver.is_unknown(arg)))
            .filter_map(|(goal, at)| match goal {
                Predicate::Trait(bound) if self.solver.is_lang(bound.def, Lang::Sized) => None,
                Predicate::Trait(_) if self.is_bare_trait_item(*at) => Some((at.start, "E0790", *at)),
                Predicate::Trait(_) => Some((at.start, "E0283", span)),
                Predicate::Projection { .. } => Some((at.start, "E0284", span)),
            });
        let (_, code, span) =
            causes.min_by_key(|&(at, code, _)| (at, code != "E0284")).unwrap_or((0, "E0282", span));
        if code == "E0790" {
            let bare = Diagnostic::error(
                code,
                span,
                "cannot tell which type's implementation of the trait is meant",
            );
            self.report(bare.help("name the type: `Type::name` or `<Type as Trait>::name`"));
        } else {
            self.report_unknown(code, &ty.clone(), span);
        }
    }

    /// Whether the text at `span` names a trait's item for no known type, as in `Default::default()`.
    fn is_bare_trait_item(&self, span: Span) -> bool {
        let program = self.program;
        self.exprs.iter().any(|expr| {
            expr.span == span
                && matches!((&expr.kind, expr.ty.kind()), (ExprKind::Const(def, args), _) | (_, TyKind::FnDef(def, args))
                    if program.is_trait(program.parent(*def)) && self.solver.is_unknown(&args[0]))
        })
    }

    fn check_fn_pointers(&mut self, closures: &FxHashMap<DefId, Closure>) {
        for id in self.exprs.indices() {
            if let ExprKind::Convert(Conversion::FnPointer, operand) = self.exprs[id].kind
                && let TyKind::Closure(def, _) = self.ty(operand).kind()
                && !closures.get(def).map_or_else(
                    || self.program.closure_type(*def).is_none_or(|closure| closure.fields.is_empty()),
                    |closure| closure.captures.is_empty(),
                )
            {
                let mismatch = self.mismatch(&self.ty(id), &self.ty(operand), self.exprs[id].span);
                self.report(mismatch.help("only a closure that captures nothing can be a function pointer"));
            }
        }
    }
}
