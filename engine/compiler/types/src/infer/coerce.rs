//! Implicit conversions, and the common type of several branches.
//!
//! Where a value meets an expected type, `try_coerce` picks a rule by the outermost shapes of the two types, and
//! writes the conversion into the typed tree as nodes:
//!
//! ```text
//! found             expected     becomes
//! !                 any type     NeverToAny(e)
//! &mut i32          &mut i32     &mut *e, a reborrow, so that `e` is not moved
//! &[u8; 3]          &[u8]        Unsize(e)
//! Box<Circle>       Box<dyn T>   Unsize(e), and `Circle: T` must hold
//! &Box<String>      &str         &*Deref::deref(&**e)
//! &mut i32          *const i32   &raw const *e
//! a closure         fn(i32)      FnPointer(e)
//! ```
//!
//! Between two references, unsizing is tried first. Failing that, the value is dereferenced until its type unifies
//! with the expected target: in the fifth row `Box<String>` and `String` do not, and `str` does. Where no rule
//! applies, the two types must simply unify.
//!
//! `join` finds the type of an `if`, a `match` or an array. In `if c { &mut a } else { &b }` the second branch does
//! not coerce to `&mut T`, so the first is coerced to `&T` instead. Two different functions meet at a function pointer.
//!
//! The rules are those of "Type coercions" in the Rust Reference.

use super::Inference;
use crate::solve::{dyn_principal, supertraits};
use mutarium_ir::signature::Predicate;
use mutarium_ir::ty::{DynShape, flags};
use mutarium_ir::typed::{Conversion, ExprId, ExprKind};
use mutarium_ir::{FnHeader, Lang, Mutability, Span, Ty, TyKind, limits};

/// Expressions that must end up with one type.
pub struct Branches {
    pub ty: Ty,
    pub exprs: Vec<ExprId>,
    complaint: &'static str,
}

impl Branches {
    pub fn new(ty: Ty, complaint: &'static str) -> Branches {
        Branches { ty, exprs: Vec::new(), complaint }
    }
}

impl Inference<'_> {
    pub(super) fn require_same(&mut self, expected: &Ty, found: &Ty, span: Span) {
        if !self.solver.unify(expected, found) {
            let mismatch = self.mismatch(expected, found, span);
            self.report_mismatch(mismatch, expected, found);
        }
    }

    pub(super) fn coerce(&mut self, expr: ExprId, target: &Ty) -> ExprId {
        self.try_coerce(expr, target).unwrap_or_else(|| self.report_uncoercible(expr, target, None))
    }

    pub(super) fn try_coerce(&mut self, expr: ExprId, target: &Ty) -> Option<ExprId> {
        let (source, target) = (self.refined(&self.ty(expr)), self.refined(target));
        match (source.kind(), target.kind()) {
            (TyKind::Never, TyKind::Never) => Some(expr),
            (TyKind::Never, _) => {
                if self.solver.is_unknown(&target) {
                    self.never_variables.push(target.clone());
                }
                Some(self.implicit(expr, ExprKind::NeverToAny(expr), target))
            }
            (TyKind::Ref(_, from, _) | TyKind::Ptr(from, _), TyKind::Ref(_, to, _) | TyKind::Ptr(to, _))
                if from < to =>
            {
                None
            }
            (TyKind::Ref(_, _, from), TyKind::Ref(_, mutability, to)) => {
                match self.unsize(from, to, self.exprs[expr].span) {
                    Some(unsized_ty) => {
                        let reborrowed = self.reborrow(expr, *mutability);
                        Some(self.convert(
                            reborrowed,
                            Conversion::Unsize,
                            Ty::reference(*mutability, unsized_ty),
                        ))
                    }
                    None => self.coerce_by_deref(expr, *mutability, to),
                }
            }
            (TyKind::Ref(_, _, from) | TyKind::Ptr(_, from), TyKind::Ptr(mutability, to)) => {
                self.coerce_to_pointer(expr, from, *mutability, to)
            }
            (TyKind::Adt(..), TyKind::Adt(..)) if let Some((from, to)) = self.pointees(&source, &target) => {
                match self.unsize(&from, &to, self.exprs[expr].span) {
                    Some(_) => Some(self.convert(expr, Conversion::Unsize, target)),
                    None => self.solver.unify(&source, &target).then_some(expr),
                }
            }
            (TyKind::FnDef(..) | TyKind::Closure(..), TyKind::FnPtr(header, _)) => {
                let pointer = self.fn_pointer(&source, *header, self.exprs[expr].span)?;
                (self.solver.header(&source).fits(*header) && self.solver.unify(&pointer, &target))
                    .then(|| self.convert(expr, Conversion::FnPointer, target))
            }
            (TyKind::FnPtr(own, types), TyKind::FnPtr(header, _)) if own != header && own.fits(*header) => {
                let pointer = Ty::new(TyKind::FnPtr(*header, types.clone()));
                self.solver.unify(&pointer, &target).then(|| self.convert(expr, Conversion::Pointer, target))
            }
            _ => self.solver.unify(&source, &target).then_some(expr),
        }
    }

    /// What two pointers point to, if they are of one kind, and that kind can unsize.
    fn pointees(&self, from: &Ty, to: &Ty) -> Option<(Ty, Ty)> {
        match (self.solver.shallow(from).kind(), self.solver.shallow(to).kind()) {
            (TyKind::Ref(_, own, from), TyKind::Ref(_, other, to)) if own >= other => {
                Some((from.clone(), to.clone()))
            }
            (TyKind::Adt(def, from), TyKind::Adt(other, to)) if def == other => {
                if self.solver.is_lang(*def, Lang::Pin) {
                    return self.pointees(&from[0], &to[0]);
                }
                self.program.adt(*def).coerce_unsized.then(|| (from[0].clone(), to[0].clone()))
            }
            _ => None,
        }
    }

    pub(super) fn convert(&mut self, expr: ExprId, conversion: Conversion, ty: Ty) -> ExprId {
        self.implicit(expr, ExprKind::Convert(conversion, expr), ty)
    }

    pub(super) fn fn_pointer(&mut self, function: &Ty, header: FnHeader, span: Span) -> Option<Ty> {
        let signature = self.solver.call_signature(function);
        let (mut types, output) = signature.filter(|_| !self.solver.is_async_block(function))?;
        types.push(output);
        Some(self.normalize(&Ty::new(TyKind::FnPtr(header, types.into())), span))
    }

    /// `&*expr` or `&mut *expr`, so that a mutable reference is not moved, and a closure captures what a reference
    /// points to rather than the variable that holds it.
    pub(super) fn reborrow(&mut self, expr: ExprId, mutability: Mutability) -> ExprId {
        let source = self.ty(expr);
        let TyKind::Ref(_, from, pointee) = source.kind() else { return expr };
        let is_fresh_borrow = *from == mutability && matches!(self.exprs[expr].kind, ExprKind::Borrow { .. });
        let may_be_captured = self.current_closure.is_some()
            && matches!(self.exprs[expr].kind, ExprKind::Local(_) | ExprKind::Field(..) | ExprKind::Deref(_));
        if *from == Mutability::Shared && !may_be_captured || is_fresh_borrow {
            return expr;
        }
        let place = self.deref(expr, pointee.clone());
        self.borrow(place, mutability, true)
    }

    fn coerce_by_deref(&mut self, expr: ExprId, mutability: Mutability, target: &Ty) -> Option<ExprId> {
        let span = self.exprs[expr].span;
        let mut steps = vec![self.deref_target(&self.ty(expr), span)?];
        while let Some(last) = steps.last().cloned().filter(|last| !self.solver.unify(last, target)) {
            steps.push(self.deref_target(&last, span).filter(|_| steps.len() < limits::AUTODEREF_STEPS)?);
        }
        if steps.len() == 1 {
            return Some(self.reborrow(expr, mutability));
        }
        let place = steps.into_iter().fold(expr, |place, ty| self.deref(place, ty));
        Some(self.borrow(place, mutability, true))
    }

    fn coerce_to_pointer(
        &mut self,
        mut expr: ExprId,
        from: &Ty,
        mutability: Mutability,
        to: &Ty,
    ) -> Option<ExprId> {
        let is_unsized = self.unsize(from, to, self.exprs[expr].span).is_some();
        if !is_unsized && !self.solver.unify(from, to) {
            return None;
        }
        let pointer = Ty::new(TyKind::Ptr(mutability, from.clone()));
        match self.ty(expr).kind() {
            TyKind::Ptr(own, _) if *own == mutability => {}
            TyKind::Ptr(..) => expr = self.convert(expr, Conversion::Pointer, pointer),
            _ => {
                let place = self.deref(expr, from.clone());
                expr = self.implicit(place, ExprKind::RawBorrow(mutability, place), pointer);
            }
        }
        Some(if is_unsized {
            self.convert(expr, Conversion::Unsize, Ty::new(TyKind::Ptr(mutability, to.clone())))
        } else {
            expr
        })
    }

    /// If one pointee can unsize to the other, requires all that this needs, and returns `to`.
    fn unsize(&mut self, from: &Ty, to: &Ty, span: Span) -> Option<Ty> {
        let (from, to) = (self.solver.shallow(from).clone(), self.solver.shallow(to).clone());
        let required = match (from.kind(), to.kind()) {
            (TyKind::Array(from, _), TyKind::Slice(to)) => self.solver.unify(from, to).then(Vec::new)?,
            (TyKind::Dyn(from_shape, _), TyKind::Dyn(to_shape, _)) => {
                self.upcast(&from, from_shape, &to, to_shape)?
            }
            (TyKind::Error, _) => return None,
            (_, TyKind::Dyn(shape, _)) => {
                let sized = self.solver.lang_goal(Lang::Sized, [from.clone()]);
                if self.solver.is_unknown(&from)
                    && !self
                        .bounds_on(&from)
                        .iter()
                        .any(|bound| self.solver.resolve_predicate(bound) == sized)
                {
                    return None;
                }
                if let Some(principal) = shape.principal {
                    self.has_errors |= !crate::check::require_dyn_compatible(self.program, principal, span);
                }
                self.solver.dyn_bounds(&to, &from).into_iter().chain([sized]).collect()
            }
            (TyKind::Adt(def, from_args), TyKind::Adt(other, to_args)) if def == other => {
                let tail = self.solver.unsized_tail(*def)?;
                let is_in_tail =
                    |index: &usize| tail.any(&mut |part| *part.kind() == TyKind::Param(*index as u32));
                // Unless the arguments differ, normalising the tails could only bind variables too early.
                if self.solver.can_unify_all(from_args, to_args) && tail.has(flags::PROJECTION) {
                    return None;
                }
                let [from_tail, to_tail] =
                    [from_args, to_args].map(|args| self.normalize(&tail.substitute(args), span));
                self.unsize(&from_tail, &to_tail, span)?;
                for index in (0..from_args.len()).filter(|index| !is_in_tail(index)) {
                    self.require_same(&to_args[index], &from_args[index], span);
                }
                Vec::new()
            }
            _ => return None,
        };
        required.into_iter().for_each(|goal| self.require(goal, span));
        Some(to)
    }

    /// The bounds needed to view one `dyn` as another: as the `dyn` of a supertrait, or with fewer auto traits.
    fn upcast(
        &mut self,
        from: &Ty,
        from_shape: &DynShape,
        to: &Ty,
        to_shape: &DynShape,
    ) -> Option<Vec<Predicate>> {
        let family = dyn_principal(from, from)
            .map(|principal| supertraits(self.program, &principal))
            .unwrap_or_default();
        let is_implied =
            |def| from_shape.markers.contains(def) || family.iter().any(|member| member.def == *def);
        let is_upcast =
            from_shape != to_shape && to_shape.principal.iter().chain(&to_shape.markers).all(is_implied);
        is_upcast.then(|| self.solver.dyn_bounds(to, from))
    }

    /// Adds a branch. If the branch does not coerce to the type so far, the earlier branches may coerce to the new
    /// one's type.
    pub(super) fn join(&mut self, branches: &mut Branches, expr: ExprId) {
        if let Some(coerced) = self.try_coerce(expr, &branches.ty) {
            return branches.exprs.push(coerced);
        }
        let (so_far, own) = (self.refined(&branches.ty), self.ty(expr));
        let is_function = |ty: &Ty| matches!(ty.kind(), TyKind::FnDef(..) | TyKind::Closure(..));
        let common = if is_function(&so_far) && is_function(&own) {
            let [first, second] = [&so_far, &own].map(|ty| self.solver.header(ty));
            self.fn_pointer(&own, if first.is_unsafe { first } else { second }, self.exprs[expr].span)
        } else {
            Some(own)
        };
        if let Some(common) = common.filter(|_| !branches.exprs.is_empty())
            && let Some(all) =
                branches.exprs.iter().chain([&expr]).map(|&branch| self.try_coerce(branch, &common)).collect()
        {
            (branches.ty, branches.exprs) = (common, all);
            return;
        }
        let earlier = branches.exprs.last().map(|&earlier| (earlier, branches.complaint));
        branches.exprs.push(self.report_uncoercible(expr, &so_far, earlier));
    }
}
