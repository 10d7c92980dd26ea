//! Closures: their signatures, from what is written and what the context expects, and their bodies.

use super::{Expect, Inference};
use crate::plural;
use crate::solve::{OpenClosure, elaborate};
use mutarium_ir::hir::{self, ClosureFlavor};
use mutarium_ir::signature::Predicate;
use mutarium_ir::typed::{ClosureKind, ExprId, ExprKind, PatternId};
use mutarium_ir::{DefId, Diagnostic, Lang, Span, Ty, TyKind, Tys};

/// A closure whose captures are not known yet.
pub struct Unfinished {
    pub def: DefId,
    pub is_move: bool,
    pub params: Vec<PatternId>,
    pub arguments: Vec<ExprId>,
    pub body: ExprId,
    pub span: Span,
}

#[derive(Default)]
struct Expected {
    inputs: Option<Tys>,
    output: Option<Ty>,
    kind: Option<ClosureKind>,
}

impl Inference<'_> {
    pub(super) fn check_closure(&mut self, closure: &hir::Closure, span: Span, expect: Expect) -> ExprId {
        let own_ty = Ty::new(TyKind::Closure(closure.def, self.program.identity_args(self.owner)));
        let is_block = closure.flavor == ClosureFlavor::AsyncBlock;
        let arguments: Vec<ExprId> =
            closure.arguments.iter().map(|&it| self.check(it, Expect::Nothing)).collect();
        let mut expected = if is_block {
            let inputs = Some(arguments.iter().map(|&argument| self.ty(argument)).collect());
            Expected { inputs, output: None, kind: Some(ClosureKind::FnOnce) }
        } else {
            expect.guide().map(|ty| self.expected_closure(ty, closure.params.len(), span)).unwrap_or_default()
        };
        let mut is_wrong = false;
        if let Some(inputs) = expected.inputs.as_ref().filter(|inputs| inputs.len() != closure.params.len()) {
            let message = format!(
                "closure is expected to take {}, but it takes {}",
                plural(inputs.len(), "argument"),
                closure.params.len()
            );
            self.report(Diagnostic::error("E0593", span, message));
            expected.inputs = Some(errors(closure.params.len()));
            is_wrong = true;
        }
        let mut inputs = Vec::new();
        for (position, (_, written)) in closure.params.iter().enumerate() {
            inputs.push(self.closure_type_part(
                written.as_ref(),
                expected.inputs.as_ref().map(|inputs| &inputs[position]),
            ));
        }
        let output = self.closure_type_part(closure.output.as_ref(), expected.output.as_ref());
        let is_inferred = |&position: &usize| {
            let written = closure.params[position].1.as_ref();
            expected.inputs.is_none() && written.is_none_or(|ty| matches!(ty.kind, hir::TypeKind::Infer))
        };
        let open = OpenClosure {
            flavor: closure.flavor,
            inferred_inputs: (0..inputs.len()).filter(is_inferred).collect(),
            inputs: if is_block { Tys::default() } else { inputs.as_slice().into() },
            output: output.clone(),
            kind: expected.kind,
            fields: None,
        };
        self.solver.closures.insert(closure.def, open);
        // The bounds on the future tell the block its output, and a recursive call needs the block's type.
        if let Some(target) = expect.target().filter(|target| is_block && self.is_still_unknown(target)) {
            self.solver.unify(target, &own_ty);
            self.settle();
        }

        let outer = (
            self.current_closure.replace(closure.def),
            std::mem::replace(&mut self.return_ty, output.clone()),
        );
        let params = closure
            .params
            .iter()
            .zip(&inputs)
            .map(|((pattern, _), ty)| self.check_pattern(*pattern, ty))
            .collect();
        let body = self.check_coerced(closure.body, &output);
        (self.current_closure, self.return_ty) = outer;
        self.diverges = false;

        let hir::Closure { def, is_move, .. } = *closure;
        self.closures.push(Unfinished { def, is_move, params, arguments, body, span });
        self.add(ExprKind::Closure(def), if is_wrong { Ty::error() } else { own_ty }, span)
    }

    /// Where the written and the expected type disagree, the written type wins, and the bound that was expected fails
    /// later.
    fn closure_type_part(&mut self, written: Option<&hir::Type>, expected: Option<&Ty>) -> Ty {
        let Some(written) = written else { return expected.cloned().unwrap_or_else(|| self.solver.fresh()) };
        let ty = self.written_type(written);
        if let Some(expected) = expected {
            self.solver.unify(&ty, expected);
        }
        ty
    }

    fn expected_closure(&mut self, ty: &Ty, arity: usize, span: Span) -> Expected {
        let ty = self.refined(ty);
        let bounds = match ty.kind() {
            TyKind::Error => {
                return Expected { inputs: Some(errors(arity)), output: Some(ty), kind: None };
            }
            TyKind::FnPtr(_, types) => {
                let (inputs, output) = types.split_at(types.len() - 1);
                return Expected {
                    inputs: Some(inputs.into()).filter(|_| inputs.len() == arity),
                    output: output.first().cloned(),
                    kind: Some(ClosureKind::Fn),
                };
            }
            TyKind::Dyn(..) => self.solver.promises(&ty),
            _ => elaborate(self.program, self.bounds_on(&ty)),
        };
        let mut expected = Expected::default();
        // An expected signature that mentions the closure's own type cannot be used.
        let is_circular = |part: &Ty| self.solver.resolve(part).any(&mut |inner| *inner == ty);
        let usable: Vec<_> =
            bounds.into_iter().filter(|bound| !bound.args()[1..].iter().any(is_circular)).collect();
        for bound in usable {
            match &bound {
                Predicate::Trait(bound) => match self
                    .solver
                    .call_trait_kind(bound.def)
                    .or(self.solver.async_call_trait_kind(bound.def))
                {
                    Some(kind) => expected.kind = Some(expected.kind.map_or(kind, |other| other.min(kind))),
                    None => continue,
                },
                Predicate::Projection { item, ty, .. }
                    if self.solver.is_lang(self.program.parent(*item), Lang::FnOnce) =>
                {
                    expected.output.get_or_insert(ty.clone());
                }
                Predicate::Projection { item, ty, .. }
                    if *item == self.program.lang_member(Lang::AsyncFnOnce, "Output") =>
                {
                    expected.output.get_or_insert_with(|| self.future_giving(ty.clone(), span));
                }
                Predicate::Projection { .. } => continue,
            }
            if let TyKind::Tuple(inputs) = self.solver.shallow(&bound.args()[1]).kind() {
                expected.inputs.get_or_insert(inputs.clone());
            }
        }
        expected
    }
}

fn errors(count: usize) -> Tys {
    vec![Ty::error(); count].into()
}
