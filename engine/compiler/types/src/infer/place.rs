//! Places: dereferences, fields, indexing and borrows, with `Deref` and `Index` written out as calls.

use super::{Expect, Inference};
use crate::solve::VariableKind;
use mutarium_ir::hir;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{CallOrigin, ExprId, ExprKind};
use mutarium_ir::{DefId, Diagnostic, IntTy, Lang, Mutability, Span, Ty, TyKind, Tys, limits};

impl Inference<'_> {
    /// The pointee of a reference or `Box`.
    fn builtin_pointee(&self, ty: &Ty) -> Option<Ty> {
        match ty.kind() {
            TyKind::Ref(_, _, pointee) => Some(pointee.clone()),
            TyKind::Adt(def, args) if self.solver.is_lang(*def, Lang::Box) => Some(args[0].clone()),
            _ => None,
        }
    }

    /// The type that one automatic dereference leads to.
    pub(super) fn deref_target(&mut self, ty: &Ty, span: Span) -> Option<Ty> {
        let ty = self.solver.shallow(ty).clone();
        if let Some(pointee) = self.builtin_pointee(&ty) {
            return Some(self.refined(&pointee));
        }
        let may_overload = matches!(
            ty.kind(),
            TyKind::Adt(..)
                | TyKind::Param(_)
                | TyKind::Projection(..)
                | TyKind::Opaque(..)
                | TyKind::Dyn(..)
        );
        let goal = self.solver.lang_goal(Lang::Deref, [ty.clone()]);
        if !may_overload || !self.solver.may_hold(goal.clone()) {
            return None;
        }
        let target = self.associated_type(Lang::Deref, "Target", [ty].into(), span);
        // The impl's bounds may be all that tells the target, as with `F: FnOnce() -> T`. Those that stay undecided are
        // required only once the dereference is made.
        if self.solver.resolve(&target).has(flags::INFER) {
            _ = self.solver.solve_all(&[goal], &mut Vec::new());
        }
        Some(self.refined(&target))
    }

    pub(super) fn associated_type(&mut self, owner: Lang, name: &str, args: Tys, span: Span) -> Ty {
        self.normalize(&Ty::new(TyKind::Projection(self.program.lang_member(owner, name), args)), span)
    }

    /// The type, then each that automatic dereferences lead to. The last may be unknown.
    pub(super) fn deref_chain(&mut self, ty: Ty, span: Span) -> Vec<Ty> {
        let mut chain = vec![ty];
        while chain.len() < limits::AUTODEREF_STEPS
            && let Some(next) = self.deref_target(&chain[chain.len() - 1], span)
        {
            chain.push(next);
        }
        chain
    }

    /// Dereferences along a chain, which starts at the expression's own type.
    pub(super) fn deref_along(&mut self, expr: ExprId, chain: &[Ty]) -> ExprId {
        chain[1..].iter().fold(expr, |place, target| self.deref(place, target.clone()))
    }

    pub(super) fn deref(&mut self, expr: ExprId, target: Ty) -> ExprId {
        let ty = self.ty(expr);
        let pointer = if self.builtin_pointee(&ty).is_some() || matches!(ty.kind(), TyKind::Ptr(..)) {
            expr
        } else {
            if self.solver.resolve(&ty).has(flags::INFER) {
                self.require_lang(Lang::Deref, [ty.clone()], self.exprs[expr].span);
            }
            let receiver = self.borrow(expr, Mutability::Shared, false);
            let method = (self.program.lang_member(Lang::Deref, "deref"), [ty].into());
            self.implicit_call(
                method,
                vec![receiver],
                CallOrigin::Deref,
                Ty::reference(Mutability::Shared, target.clone()),
                self.exprs[expr].span,
            )
        };
        self.implicit(expr, ExprKind::Deref(pointer), target)
    }

    pub(super) fn function(&mut self, (def, args): (DefId, Tys), span: Span) -> ExprId {
        self.add(ExprKind::Function, Ty::new(TyKind::FnDef(def, args)), span.generated())
    }

    fn implicit_call(
        &mut self,
        method: (DefId, Tys),
        args: Vec<ExprId>,
        origin: CallOrigin,
        ty: Ty,
        span: Span,
    ) -> ExprId {
        let callee = self.function(method, span);
        self.add(ExprKind::Call { callee, args, origin }, ty, span.generated())
    }

    pub(super) fn borrow(&mut self, place: ExprId, mutability: Mutability, two_phase: bool) -> ExprId {
        if mutability == Mutability::Mutable {
            self.make_mutable(place);
        }
        let two_phase = two_phase && mutability == Mutability::Mutable;
        self.implicit(
            place,
            ExprKind::Borrow { mutability, two_phase, place },
            Ty::reference(mutability, self.ty(place)),
        )
    }

    /// A place is first built with `deref` and `index`. Once the place turns out to be written, those calls become
    /// their `_mut` forms.
    pub(super) fn make_mutable(&mut self, mut place: ExprId) {
        loop {
            place = match self.exprs[place].kind {
                ExprKind::Field(base, _) | ExprKind::Index { base, .. } => base,
                ExprKind::Deref(pointer) => match (&self.exprs[pointer].kind, self.ty(pointer).kind()) {
                    (ExprKind::Call { origin: CallOrigin::Deref | CallOrigin::Index { .. }, .. }, _) => {
                        match self.call_mutable_form(pointer) {
                            Some(receiver) => receiver,
                            None => return,
                        }
                    }
                    (_, TyKind::Ref(_, Mutability::Shared, _) | TyKind::Ptr(..)) => return,
                    _ => pointer,
                },
                _ => return,
            };
        }
    }

    /// Returns the place that the call borrows. Where the type lacks the mutable trait the call stays as it is,
    /// and the borrow checker refuses the write.
    fn call_mutable_form(&mut self, call: ExprId) -> Option<ExprId> {
        let ExprKind::Call { callee, ref args, origin } = self.exprs[call].kind else { return None };
        let receiver = args[0];
        let (item, name) = if origin == CallOrigin::Deref {
            (Lang::DerefMut, "deref_mut")
        } else {
            (Lang::IndexMut, "index_mut")
        };
        let TyKind::FnDef(_, trait_args) = self.ty(callee).kind().clone() else { return None };
        let goal = Predicate::Trait(TraitRef::new(self.program.lang(item), trait_args.clone()));
        if !self.solver.may_hold(goal.clone()) {
            return None;
        }
        self.require(goal, self.exprs[call].span);
        self.exprs[callee].ty = Ty::new(TyKind::FnDef(self.program.lang_member(item, name), trait_args));
        self.retype_as_mutable(call);
        self.retype_as_mutable(receiver);
        let ExprKind::Borrow { mutability, place, .. } = &mut self.exprs[receiver].kind else { return None };
        *mutability = Mutability::Mutable;
        Some(*place)
    }

    fn retype_as_mutable(&mut self, expr: ExprId) {
        if let TyKind::Ref(_, _, pointee) = self.ty(expr).kind() {
            self.exprs[expr].ty = Ty::reference(Mutability::Mutable, pointee.clone());
        }
    }

    fn known_operand(&mut self, id: hir::ExprId) -> (ExprId, Ty) {
        let operand = self.check(id, Expect::Nothing);
        (operand, self.known(&self.ty(operand), self.exprs[operand].span))
    }

    pub(super) fn check_deref(&mut self, operand: hir::ExprId, span: Span) -> ExprId {
        let (operand, ty) = self.known_operand(operand);
        let target = match ty.kind() {
            TyKind::Ptr(_, pointee) => Some(pointee.clone()),
            _ => self.deref_target(&ty, span),
        };
        let Some(target) = target else {
            return self.reject(
                &ty,
                Diagnostic::error("E0614", span, format!("type `{}` cannot be dereferenced", self.show(&ty))),
            );
        };
        let place = self.deref(operand, target);
        self.exprs[place].span = span;
        place
    }

    pub(super) fn check_field(
        &mut self,
        base: hir::ExprId,
        name: &str,
        name_span: Span,
        span: Span,
    ) -> ExprId {
        let program = self.program;
        let (base, ty) = self.known_operand(base);
        let (mut chain, mut private_in) = (vec![ty], None);
        loop {
            let ty = self.known(&chain[chain.len() - 1], span);
            let field = match ty.kind() {
                TyKind::Tuple(fields) => {
                    name.parse::<usize>().ok().and_then(|index| Some((index, fields.get(index)?.clone())))
                }
                TyKind::Adt(def, args) if !program.adt(*def).is_enum => {
                    let variant = program.adt(*def).variants[0];
                    let fields = &program.variant(variant).fields;
                    match fields.iter().position(|field| field.name == name) {
                        Some(index) if self.can_see(fields[index].visibility, name_span) => {
                            Some((index, self.field_type(variant, index, args, span)))
                        }
                        // The library's other fields are not those of Rust's own, and so must seem not to exist.
                        Some(_)
                            if !def.is_std()
                                || name == "0"
                                || name == "len" && self.solver.is_lang(*def, Lang::Vec) =>
                        {
                            private_in = private_in.or(Some(*def));
                            None
                        }
                        _ => None,
                    }
                }
                TyKind::Error => return self.failed(span),
                _ => None,
            };
            if let Some((index, ty)) = field {
                let base = self.deref_along(base, &chain);
                return self.add(ExprKind::Field(base, index as u32), ty, span);
            }
            match self.deref_target(&ty, span).filter(|_| chain.len() < limits::AUTODEREF_STEPS) {
                Some(next) => chain.push(next),
                None => return self.report_missing_field(&chain, name, name_span, private_in),
            }
        }
    }

    pub(super) fn field_type(&mut self, variant: DefId, index: usize, args: &[Ty], span: Span) -> Ty {
        let declared = self.program.signature(variant).inputs().get(index).cloned().unwrap_or_else(Ty::error);
        self.instantiate(&declared, args, span)
    }

    /// The library's macros and derives may use what the library hides.
    pub(super) fn can_see(&self, visibility: mutarium_ir::def::Visibility, span: Span) -> bool {
        span.is_generated() || self.program.is_visible(visibility, self.owner)
    }

    pub(super) fn check_index(
        &mut self,
        base: hir::ExprId,
        index: hir::ExprId,
        brackets: Span,
        span: Span,
    ) -> ExprId {
        let (base, base_ty) = self.known_operand(base);
        let index = self.check(index, Expect::Nothing);
        let index_ty = self.refined(&self.ty(index));
        let is_position = *index_ty.kind() == TyKind::Int(IntTy::Usize)
            || self.solver.variable_kind(&index_ty) == Some(VariableKind::Integer);
        let chain = self.deref_chain(base_ty.clone(), span);
        for step in 0..chain.len() {
            let ty = self.known(&chain[step], span);
            match ty.kind() {
                TyKind::Error => return self.failed(span),
                TyKind::Array(element, _) | TyKind::Slice(element) if is_position => {
                    self.solver.unify(&index_ty, &Ty::usize());
                    let base = self.deref_along(base, &chain[..=step]);
                    return self.add(ExprKind::Index { base, index }, element.clone(), span);
                }
                _ => {}
            }
            let args: Tys = [ty, self.solver.fresh()].into();
            if self.solver.may_hold(self.solver.lang_goal(Lang::Index, args.clone())) {
                let base = self.deref_along(base, &chain[..=step]);
                return self.call_index(base, index, args, brackets, span);
            }
        }
        let message = format!("cannot index into a value of type `{}`", self.show(&base_ty));
        let mut refused = Diagnostic::error("E0608", span, message);
        if chain.iter().any(|ty| matches!(ty.kind(), TyKind::Tuple(fields) if !fields.is_empty())) {
            refused = refused.help("the fields of a tuple are `.0`, `.1` and so on");
        }
        self.reject(&base_ty, refused)
    }

    fn call_index(&mut self, base: ExprId, index: ExprId, args: Tys, brackets: Span, span: Span) -> ExprId {
        self.require_lang(Lang::Index, args.clone(), self.exprs[index].span);
        let index = self.coerce(index, &args[1]);
        self.settle();
        let element = self.associated_type(Lang::Index, "Output", args.clone(), self.exprs[index].span);
        let receiver = self.borrow(base, Mutability::Shared, false);
        let method = (self.program.lang_member(Lang::Index, "index"), args);
        let call = self.implicit_call(
            method,
            vec![receiver, index],
            CallOrigin::Index { brackets },
            Ty::reference(Mutability::Shared, element.clone()),
            span,
        );
        self.add(ExprKind::Deref(call), element, span)
    }
}
