//! Closures: their signatures, from what is written and what the context expects, and their bodies.

use super::{Expect, Inference};
use crate::plural;
use crate::solve::{OpenClosure, elaborate};
use mutarium_ir::hir;
use mutarium_ir::signature::Predicate;
use mutarium_ir::typed::{ClosureKind, ExprId, ExprKind, PatternId};
use mutarium_ir::{DefId, Diagnostic, Lang, Span, Ty, TyKind, Tys};

/// A closure whose captures are not known yet.
pub struct Unfinished {
    pub def: DefId,
    pub is_move: bool,
    pub params: Vec<PatternId>,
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
        let mut expected =
            expect.guide().map(|ty| self.expected_closure(ty, closure.params.len())).unwrap_or_default();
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
            inferred_inputs: (0..inputs.len()).filter(is_inferred).collect(),
            inputs: inputs.as_slice().into(),
            output: output.clone(),
            kind: expected.kind,
            fields: None,
        };
        self.solver.closures.insert(closure.def, open);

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

        self.closures.push(Unfinished { def: closure.def, is_move: closure.is_move, params, body, span });
        let ty = if is_wrong {
            Ty::error()
        } else {
            Ty::new(TyKind::Closure(closure.def, self.program.identity_args(self.owner)))
        };
        self.add(ExprKind::Closure(closure.def), ty, span)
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

    fn expected_closure(&mut self, ty: &Ty, arity: usize) -> Expected {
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
        for bound in bounds.into_iter().filter(|bound| !bound.args()[1..].iter().any(is_circular)) {
            match &bound {
                Predicate::Trait(bound) => match self.solver.call_trait_kind(bound.def) {
                    Some(kind) => expected.kind = Some(expected.kind.map_or(kind, |other| other.min(kind))),
                    None => continue,
                },
                Predicate::Projection { item, ty, .. }
                    if self.solver.is_lang(self.program.parent(*item), Lang::FnOnce) =>
                {
                    expected.output.get_or_insert(ty.clone());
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
