//! What each closure captures and how, by the rules of editions 2021 and later.
//!
//! Every use of an outer variable names a place, and needs that place shared, mutably or by value:
//!
//! ```text
//! || {
//!     sum += order.price;             sum: mutably       order.price: shared, since a copy only reads
//!     check(&order.customer.name);    order.customer.name: shared
//!     send(order.customer);           order.customer: by value
//! }
//! ```
//!
//! The strongest need of all decides the closure's kind, unless a bound already has: this one is `FnOnce`. Only then
//! does `move` turn each need into one by value.
//!
//! Next, each place is cut short where Rust says so. A value cannot be moved from behind a pointer, or out of a type
//! with a destructor, so if `order` had a `Drop` impl, the last place would be all of `order`.
//!
//! Last, a place absorbs those inside it, and takes the strongest need among them. So this closure holds `&mut sum`,
//! `&order.price` and `order.customer`.
//!
//! The rules are those of "Closure types" in the Rust Reference, under "Capture precision".

use super::Inference;
use super::call::CallTrait;
use super::closure::Unfinished;
use crate::solve::Certainty;
use mutarium_ir::hir::LocalId;
use mutarium_ir::typed::{
    Capture, CaptureStep, Closure, ClosureKind, ClosureType, ExprId, ExprKind, PatternId, PatternKind,
    StatementKind,
};
use mutarium_ir::{DefId, Lang, Mutability, Span, Ty, TyKind};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Shared,
    Mutable,
    Value,
}

#[derive(Clone)]
struct CapturedPlace {
    local: LocalId,
    path: Vec<(CaptureStep, Ty)>,
    /// Further steps, such as indexing, are not tracked.
    is_final: bool,
}

struct Use {
    place: CapturedPlace,
    need: Need,
    span: Span,
}

struct Uses<'i, 'p> {
    inference: &'i mut Inference<'p>,
    closure: DefId,
    finished: &'i FxHashMap<DefId, Closure>,
    uses: Vec<Use>,
}

impl CapturedPlace {
    fn then(mut self, step: CaptureStep, ty: &Ty) -> CapturedPlace {
        if !self.is_final {
            self.path.push((step, ty.clone()));
        }
        self
    }

    fn finalised(self) -> CapturedPlace {
        CapturedPlace { is_final: true, ..self }
    }

    fn holds(&self, other: &CapturedPlace) -> bool {
        self.local == other.local && other.path.starts_with(&self.path)
    }
}

impl From<Mutability> for Need {
    fn from(mutability: Mutability) -> Need {
        if mutability == Mutability::Mutable { Need::Mutable } else { Need::Shared }
    }
}

impl Inference<'_> {
    pub(super) fn finish_closure(
        &mut self,
        closure: Unfinished,
        finished: &FxHashMap<DefId, Closure>,
    ) -> Closure {
        let mut walk = Uses { inference: self, closure: closure.def, finished, uses: Vec::new() };
        closure.arguments.iter().for_each(|&argument| walk.borrow(argument, Need::Value));
        walk.consume(closure.body);
        let uses = walk.uses;
        let needed = match uses.iter().map(|used| used.need).max() {
            None | Some(Need::Shared) => ClosureKind::Fn,
            Some(Need::Mutable) => ClosureKind::FnMut,
            Some(Need::Value) => ClosureKind::FnOnce,
        };
        let captures = self.captures(uses, closure.is_move);
        let field = |capture: &Capture| {
            let ty = self.place_ty(capture.local, &capture.path);
            capture.by_ref.map_or(ty.clone(), |mutability| Ty::reference(mutability, ty))
        };
        let fields: mutarium_ir::Tys = captures.iter().map(field).collect();

        let mut open = self.solver.closures[&closure.def].clone();
        let kind = *open.kind.get_or_insert(needed);
        open.fields = Some(fields.clone());
        let ty = ClosureType {
            flavor: open.flavor,
            kind,
            inputs: self.solver.resolve_all(&open.inputs),
            output: self.solver.resolve(&open.output),
            fields,
        };
        let inferred_inputs = open.inferred_inputs.clone();
        self.solver.closures.insert(closure.def, open);
        for call in self.closure_calls.remove(&closure.def).unwrap_or_default() {
            self.call_through_trait(call, CallTrait::plain(kind));
        }
        Closure {
            params: closure.params,
            inferred_inputs,
            arguments: closure.arguments,
            body: closure.body,
            captures,
            ty,
            span: closure.span,
        }
    }

    fn place_ty(&self, local: LocalId, path: &[(CaptureStep, Ty)]) -> Ty {
        let of_local =
            || self.locals[local].as_ref().map_or_else(Ty::error, |bound| self.solver.resolve(&bound.ty));
        path.last().map_or_else(of_local, |(_, ty)| ty.clone())
    }

    fn captures(&mut self, uses: Vec<Use>, is_move: bool) -> Vec<Capture> {
        let mut first_uses: Vec<LocalId> = Vec::new();
        let mut kept: Vec<Use> = Vec::new();
        for mut used in uses {
            if is_move {
                used.need = Need::Value;
            }
            self.shorten(&mut used);
            if !first_uses.contains(&used.place.local) {
                first_uses.push(used.place.local);
            }
            let (related, others) = kept
                .into_iter()
                .partition(|other: &Use| other.place.holds(&used.place) || used.place.holds(&other.place));
            kept = others;
            kept.push(Vec::into_iter(related).fold(used, |later, earlier| {
                let (need, span) = if later.need > earlier.need {
                    (later.need, later.span)
                } else {
                    (earlier.need, earlier.span)
                };
                Use {
                    place: if earlier.place.holds(&later.place) { earlier.place } else { later.place },
                    need,
                    span,
                }
            }));
        }
        // Captures are dropped in this order.
        kept.sort_by_key(|used| {
            let fields = used
                .place
                .path
                .iter()
                .map(|(step, _)| if let CaptureStep::Field(index) = step { *index } else { 0 });
            (first_uses.iter().position(|&local| local == used.place.local), fields.collect::<Vec<_>>())
        });
        let by_ref = |need| match need {
            Need::Shared => Some(Mutability::Shared),
            Need::Mutable => Some(Mutability::Mutable),
            Need::Value => None,
        };
        kept.into_iter()
            .map(|Use { place, need, span }| Capture {
                local: place.local,
                path: place.path,
                by_ref: by_ref(need),
                span,
            })
            .collect()
    }

    fn shorten(&mut self, used: &mut Use) {
        let CapturedPlace { local, path, .. } = &mut used.place;
        // A closure once captured whole variables only.
        if self.program.edition(self.owner) < mutarium_ir::Edition::E2021 {
            return path.clear();
        }
        let before: Vec<Ty> = (0..path.len()).map(|step| self.place_ty(*local, &path[..step])).collect();
        let is_deref = |step: usize| path[step].0 == CaptureStep::Deref;
        let mut steps = 0..path.len();
        let length = if used.need == Need::Value {
            let is_copy = self.is_copy(&self.place_ty(*local, path));
            steps.find(|&step| is_deref(step) || !is_copy && self.program.drop_impl(&before[step]).is_some())
        } else {
            let raw = steps.clone().find(|&step| matches!(before[step].kind(), TyKind::Ptr(..)));
            let last_deref = steps.rfind(|&step| is_deref(step));
            raw.or(last_deref
                .filter(|&step| matches!(before[step].kind(), TyKind::Ref(_, Mutability::Shared, _)))
                .map(|step| step + 1))
        };
        // The fields of a union overlap, and a reference to a packed field could be misaligned.
        let indivisible = before.iter().position(|ty| {
            matches!(ty.kind(), TyKind::Adt(def, _) if { let adt = self.program.adt(*def); adt.is_union || adt.packed.is_some() })
        });
        path.truncate(length.into_iter().chain(indivisible).min().unwrap_or(usize::MAX));
    }

    fn is_copy(&mut self, ty: &Ty) -> bool {
        self.solver.evaluate(&[self.solver.lang_goal(Lang::Copy, [ty.clone()])]) == Certainty::Yes
    }
}

impl Uses<'_, '_> {
    fn record(&mut self, place: Option<CapturedPlace>, mut need: Need, span: Span) {
        let Some(place) = place else { return };
        // Writing through a raw pointer only reads the pointer.
        if (0..place.path.len()).any(|step| {
            matches!(self.inference.place_ty(place.local, &place.path[..step]).kind(), TyKind::Ptr(..))
        }) {
            need = Need::Shared;
        }
        self.uses.push(Use { place, need, span });
    }

    fn record_value(&mut self, place: Option<CapturedPlace>, ty: &Ty, span: Span) {
        let need = if place.is_none() || self.inference.is_copy(ty) { Need::Shared } else { Need::Value };
        self.record(place, need, span);
    }

    fn consume(&mut self, expr: ExprId) {
        let place = self.place(expr);
        self.record_value(place, &self.inference.ty(expr), self.inference.exprs[expr].span);
    }

    fn borrow(&mut self, expr: ExprId, need: Need) {
        let place = self.place(expr);
        self.record(place, need, self.inference.exprs[expr].span);
    }

    fn outer_local(&self, local: LocalId) -> Option<CapturedPlace> {
        let is_outer =
            self.inference.locals[local].as_ref().is_some_and(|bound| bound.closure != Some(self.closure));
        is_outer.then_some(CapturedPlace { local, path: Vec::new(), is_final: false })
    }

    /// If the expression is a place in an outer variable, returns that place. Records the uses inside the expression.
    fn place(&mut self, id: ExprId) -> Option<CapturedPlace> {
        let expr = self.inference.exprs[id].clone();
        match expr.kind {
            ExprKind::Local(local) => return self.outer_local(local),
            ExprKind::Field(base, index) => {
                return Some(self.place(base)?.then(CaptureStep::Field(index), &expr.ty));
            }
            ExprKind::Deref(pointer) => return Some(self.place(pointer)?.then(CaptureStep::Deref, &expr.ty)),
            ExprKind::Index { base, index } => {
                let base = self.place(base);
                self.consume(index);
                return base.map(CapturedPlace::finalised);
            }
            ExprKind::Borrow { mutability, place, .. } | ExprKind::RawBorrow(mutability, place) => {
                self.borrow(place, mutability.into())
            }
            ExprKind::Assign { place, value } | ExprKind::AssignOp { place, value, .. } => {
                self.borrow(place, Need::Mutable);
                self.consume(value);
            }
            ExprKind::Let { pattern, value } => self.match_on(value, [pattern]),
            ExprKind::Match { scrutinee, arms, .. } => {
                self.match_on(scrutinee, arms.iter().map(|arm| arm.pattern));
                arms.iter()
                    .flat_map(|arm| arm.guard.into_iter().chain([arm.body]))
                    .for_each(|part| self.consume(part));
            }
            ExprKind::Block(block) => {
                for statement in block.statements {
                    match statement.kind {
                        StatementKind::Expr(expr) => self.consume(expr),
                        StatementKind::Let { pattern, value, otherwise, .. } => {
                            value.into_iter().for_each(|value| self.match_on(value, [pattern]));
                            otherwise.into_iter().for_each(|otherwise| self.consume(otherwise));
                        }
                    }
                }
                block.tail.into_iter().for_each(|tail| self.consume(tail));
            }
            ExprKind::Adt { variant, fields, base: Some(base) } => self.update_struct(variant, &fields, base),
            ExprKind::Closure(inner) => self.inherit_captures(inner),
            other => other.for_each_child(|child| self.consume(child)),
        }
        None
    }

    fn update_struct(&mut self, variant: DefId, fields: &[(u32, ExprId)], base: ExprId) {
        fields.iter().for_each(|&(_, value)| self.consume(value));
        let (Some(place), span) = (self.place(base), self.inference.exprs[base].span) else { return };
        let TyKind::Adt(_, args) = self.inference.ty(base).kind().clone() else { return };
        let count = self.inference.program.variant(variant).fields.len() as u32;
        for index in (0..count).filter(|index| fields.iter().all(|(given, _)| given != index)) {
            let ty = self.inference.field_type(variant, index as usize, &args, span);
            self.record_value(Some(place.clone().then(CaptureStep::Field(index), &ty)), &ty, span);
        }
    }

    fn inherit_captures(&mut self, inner: DefId) {
        for capture in self.finished.get(&inner).into_iter().flat_map(|inner| &inner.captures) {
            let place = self
                .outer_local(capture.local)
                .map(|place| CapturedPlace { path: capture.path.clone(), ..place });
            match capture.by_ref {
                Some(mutability) => self.record(place, mutability.into(), capture.span),
                None => self.record_value(
                    place,
                    &self.inference.place_ty(capture.local, &capture.path),
                    capture.span,
                ),
            }
        }
    }

    fn match_on(&mut self, scrutinee: ExprId, patterns: impl IntoIterator<Item = PatternId>) {
        if let Some(place) = self.place(scrutinee) {
            let span = self.inference.exprs[scrutinee].span;
            patterns.into_iter().for_each(|pattern| self.pattern(pattern, place.clone(), span));
        }
    }

    fn pattern(&mut self, id: PatternId, place: CapturedPlace, span: Span) {
        let pattern = self.inference.patterns[id].clone();
        let program = self.inference.program;
        let step = |uses: &mut Self, step, inner: PatternId| {
            let inner_place = place.clone().then(step, &uses.inference.patterns[inner].ty);
            uses.pattern(inner, inner_place, span);
        };
        match &pattern.kind {
            PatternKind::Wild => {}
            PatternKind::Binding { by_ref, subpattern, .. } => {
                match by_ref {
                    Some(mutability) => self.record(Some(place.clone()), (*mutability).into(), span),
                    None => self.record_value(Some(place.clone()), &pattern.ty, span),
                }
                subpattern.iter().for_each(|&inner| self.pattern(inner, place.clone(), span));
            }
            PatternKind::Deref(inner) => step(self, CaptureStep::Deref, *inner),
            PatternKind::Tuple(fields) => {
                fields.iter().for_each(|&(index, field)| step(self, CaptureStep::Field(index), field))
            }
            PatternKind::Variant { variant, fields }
                if program.adt(program.parent(*variant)).variants.len() == 1 =>
            {
                fields.iter().for_each(|&(index, field)| step(self, CaptureStep::Field(index), field));
            }
            PatternKind::Or(alternatives) => {
                alternatives.iter().for_each(|&inner| self.pattern(inner, place.clone(), span))
            }
            tested @ (PatternKind::Variant { .. }
            | PatternKind::Slice { .. }
            | PatternKind::Constant(_)
            | PatternKind::Range { .. }) => {
                if !matches!(pattern.ty.kind(), TyKind::Array(..))
                    || matches!(tested, PatternKind::Constant(_))
                {
                    self.record(Some(place.clone()), Need::Shared, span);
                }
                tested.for_each_child(|inner| self.pattern(inner, place.clone().finalised(), span));
            }
        }
    }
}
