//! The types and bounds that an item writes must be well formed: the arguments of each type or trait must meet its
//! bounds.

use super::{ItemCheck, explain, failure_of, is_higher_ranked, require_dyn_compatible, types_of};
use crate::solve::{Solver, requirements, supertraits};
use mutarium_ir::hir::{self, ItemKind};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::{flags, substitute_all};
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Program, Region, Span, Ty, TyKind};

impl ItemCheck<'_> {
    /// Whether the type is well formed. Only its first fault is reported.
    pub(super) fn check_type(&mut self, ty: &Ty, span: Span) -> bool {
        if ty.has(flags::ERROR) {
            return false;
        }
        let program = self.program;
        let goals = match ty.kind() {
            // Only an alias can lead to a private type here, since a path that names one does not resolve.
            TyKind::Adt(def, _)
                if !def.is_std() && !program.is_visible(program.def(*def).visibility, self.def) =>
            {
                program.report(crate::infer::private_type(program, *def, span));
                return false;
            }
            TyKind::Adt(def, args) | TyKind::Projection(def, args) => {
                requirements(program, *def, &substitute_all(args, &[]))
            }
            TyKind::Array(element, _) | TyKind::Slice(element) => self.sized_goals([element]),
            TyKind::Tuple(fields) => self.sized_goals(fields.iter().rev().skip(1)),
            TyKind::Dyn(shape, _) => {
                if shape.principal.is_some_and(|principal| !require_dyn_compatible(program, principal, span))
                {
                    return false;
                }
                Vec::new()
            }
            _ => Vec::new(),
        };
        // rustc puts off what depends on a `for<…>` lifetime until the type is used.
        let binds = matches!(ty.kind(), TyKind::FnPtr(..) | TyKind::Dyn(..));
        ty.kind().children().all(|child| (binds && is_higher_ranked(child)) || self.check_type(child, span))
            && self.require(goals, span)
    }

    fn sized_goals<'t>(&self, types: impl IntoIterator<Item = &'t Ty>) -> Vec<Predicate> {
        let is_plain = |ty: &Ty| ty.is_scalar() || ty.is_unit() || matches!(ty.kind(), TyKind::Ref(..));
        types.into_iter().filter(|ty| !is_plain(ty)).map(|ty| self.goal(Lang::Sized, ty)).collect()
    }

    pub(super) fn check_value_type(&mut self, ty: &Ty, span: Span, must_be_sized: bool) -> bool {
        self.check_type(ty, span) && (!must_be_sized || self.require(self.sized_goals([ty]), span))
    }

    pub(super) fn check_generics(&mut self) {
        let program = self.program;
        for (written, param) in self.item.params.iter().zip(&program.signature(self.def).params) {
            match param.const_ty.as_ref().map(Ty::kind) {
                None
                | Some(
                    TyKind::Int(_) | TyKind::Bool | TyKind::Char | TyKind::Error | TyKind::Projection(..),
                ) => {}
                Some(_) => program.report(Diagnostic::unnumbered(
                    written.span,
                    "the type of a const parameter must be an integer, `bool` or `char`",
                )),
            }
        }
        if !self.item.span.is_written() || self.item.predicates.is_empty() {
            return;
        }
        for clause in &program.bounds(self.def).required {
            let Predicate::Trait(bound) = clause else { continue };
            if bound.def == program.lang(Lang::Sized) || types_of(clause).any(is_higher_ranked) {
                continue;
            }
            let span = self.span_of_clause(bound.def);
            let mut goals = requirements(program, bound.def, &substitute_all(&bound.args, &[]));
            // A clause without parameters cannot be assumed, and so must be true.
            if bound.args.iter().all(|arg| !arg.has(flags::PARAM | flags::REGION)) {
                goals = vec![clause.clone()];
            }
            if !(bound.args.iter().all(|arg| self.check_type(arg, span)) && self.require(goals, span)) {
                return;
            }
        }
    }

    /// Where the item first names the trait in a bound.
    pub(super) fn span_of_clause(&self, trait_def: DefId) -> Span {
        let mut bounds = self.item.predicates.iter().flat_map(|predicate| &predicate.bounds);
        let written = bounds.find_map(|bound| match bound {
            hir::Bound::Trait(hir::Path { resolution: hir::Resolution::Def(def), span, .. }) => {
                (*def == trait_def).then_some(*span)
            }
            hir::Bound::Trait(_) | hir::Bound::MaybeSized | hir::Bound::Lifetime(_) => None,
        });
        written.unwrap_or(self.span())
    }

    pub(super) fn check_supertraits_end(&self) {
        let program = self.program;
        let leads_back = program.bounds(self.def).required.iter().any(|clause| match clause {
            Predicate::Trait(bound) if !bound.def.is_std() && bound.args[0] == Ty::param(0) => {
                supertraits(program, &bound.substitute(&[])).iter().any(|implied| implied.def == self.def)
            }
            Predicate::Trait(_) | Predicate::Projection { .. } => false,
        });
        if leads_back {
            let name = &program.def(self.def).name;
            self.error("E0391", self.span(), format!("cycle detected: `{name}` is its own supertrait"));
        }
    }

    pub(super) fn check_function(&mut self) {
        let (ItemKind::Function { inputs, output }, DefKind::Function(function)) =
            (&self.item.kind, &self.program.def(self.def).kind)
        else {
            return;
        };
        let signature = self.program.signature(self.def);
        for (ty, written) in signature.inputs().iter().zip(inputs) {
            self.check_type(ty, written.span);
        }
        if function.has_body && matches!(signature.ty().kind(), TyKind::Dyn(..)) {
            let bare =
                Diagnostic::error("E0746", output.span, "a return type cannot be a `dyn` without a pointer");
            self.program.report(bare.help("return `impl Trait`, or `Box<dyn Trait>`"));
        } else {
            self.check_value_type(&self.program.written_output(self.def), output.span, function.has_body);
        }
        if function.has_self
            && let (Some(receiver), Some(written)) = (signature.inputs().first(), inputs.first())
        {
            self.check_receiver(receiver, written.span);
        }
    }

    fn check_receiver(&mut self, receiver: &Ty, span: Span) {
        let program = self.program;
        let parent = program.parent(self.def);
        let own = if let DefKind::Trait { .. } = program.def(parent).kind {
            Ty::param(0)
        } else {
            program.signature(parent).ty()
        };
        let leads_to = |receiver: &Ty, own: &Ty| {
            let pointees = std::iter::successors(Some(receiver), |pointer| match pointer.kind() {
                TyKind::Ref(_, _, target) => Some(target),
                TyKind::Adt(def, args) if def.is_std() => args
                    .first()
                    .filter(|_| ["Box", "Rc", "Arc", "Pin"].contains(&program.def(*def).name.as_str())),
                _ => None,
            });
            pointees.into_iter().any(|pointee| pointee == own)
        };
        if !leads_to(&receiver.erased(), &own.erased())
            && let (Some(receiver), Some(own)) = (self.normal(receiver), self.normal(&own))
            && !leads_to(&receiver, &own)
        {
            let invalid = format!("invalid `self` parameter type: `{}`", self.show(&receiver));
            let help = "`self` must be `Self`, or a reference, `Box`, `Rc`, `Arc` or `Pin` that leads to it";
            program.report(Diagnostic::error("E0307", span, invalid).help(help));
        }
    }

    /// A constant, a static, or an associated type in an impl.
    pub(super) fn check_declared_type(&mut self) {
        let ItemKind::Type(written) = &self.item.kind else { return self.check_lending_bound_is_declared() };
        let (kind, ty) = (&self.program.def(self.def).kind, self.program.signature(self.def).ty());
        let holds_value = matches!(kind, DefKind::Const { has_value: true } | DefKind::Static { .. });
        if self.check_value_type(&ty, written.span, holds_value)
            && matches!(kind, DefKind::Static { is_mutable: false })
        {
            self.require(vec![self.goal(Lang::Sync, &ty)], written.span);
        }
    }

    /// A union cannot know which field to drop.
    fn may_lie_in_union(&self, ty: &Ty) -> bool {
        match ty.kind() {
            TyKind::Ref(..) | TyKind::Error => true,
            TyKind::Adt(def, _) if *def == self.program.lang(Lang::ManuallyDrop) => true,
            TyKind::Array(element, _) => self.may_lie_in_union(element),
            TyKind::Tuple(fields) => fields.iter().all(|field| self.may_lie_in_union(field)),
            _ => crate::Oracle::within(self.program, self.def).is_copy(ty),
        }
    }

    pub(super) fn check_fields(&mut self) {
        let ItemKind::Variant { fields } = &self.item.kind else { return };
        let program = self.program;
        let adt = program.parent(self.def);
        for (index, (ty, written)) in program.signature(self.def).inputs().iter().zip(fields).enumerate() {
            self.check_value_type(
                ty,
                written.span,
                program.adt(adt).is_enum || program.adt(adt).is_union || index + 1 < fields.len(),
            );
            if program.adt(adt).is_union && !adt.is_std() && !self.may_lie_in_union(&ty.erased()) {
                let message =
                    "field must implement `Copy` or be wrapped in `ManuallyDrop<...>` to be used in a union";
                self.error("E0740", written.span, message);
            }
            // Other lifetimes imply the bound that they need, but `'static` does not.
            if let TyKind::Ref(Region::Static, _, target) = ty.kind()
                && matches!(target.kind(), TyKind::Param(_))
                && !program.bounds(adt).outlives.iter().any(|(subject, _)| subject == target)
                && program.hir.items.get(&adt).is_some_and(|adt| adt.predicates.is_empty())
            {
                let name = self.show(target);
                let short = Diagnostic::error(
                    "E0310",
                    written.span,
                    format!("the parameter type `{name}` may not live long enough"),
                );
                program.report(short.help(format!("add the bound `{name}: 'static`")));
            }
        }
    }
}

/// The front end has checked the rest of a test's signature.
pub(super) fn check_test(program: &Program, test: &hir::Test) {
    let output = program.signature(test.function).ty().erased();
    if output.is_unit() || output.has(flags::ERROR) {
        return;
    }
    let mut solver = Solver::within(program, test.function);
    let goal = solver.lang_goal(Lang::Termination, [output]);
    if let Some(failure) = failure_of(&mut solver, &[goal]) {
        let refused = explain(program, test.function, &failure, program.def(test.function).span);
        program.report(refused.help("a test returns `()`, or a `Result` whose error implements `Debug`"));
    }
}
