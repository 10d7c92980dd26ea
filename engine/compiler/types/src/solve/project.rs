//! Resolves associated types, and opaque types once everything is known.

use super::{Candidate, Failure, Solved, Solver};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, DefKind, Ty, TyKind, Tys, limits};

impl Solver<'_> {
    fn unnormal_flags(&self) -> u8 {
        if self.reveals_opaque_types { flags::PROJECTION | flags::OPAQUE } else { flags::PROJECTION }
    }

    /// Replaces each associated type by its value, or by a variable and a stalled goal.
    pub fn normalize(&mut self, ty: &Ty, stalled: &mut Vec<Predicate>) -> Solved<Ty> {
        if !ty.has(self.unnormal_flags()) {
            return Ok(ty.clone());
        }
        let mut failure = None;
        let ty = ty.map_children(|child| {
            self.normalize(child, stalled).unwrap_or_else(|error| {
                failure = Some(error);
                Ty::error()
            })
        });
        match (failure, ty.kind()) {
            (Some(failure), _) => Err(failure),
            (None, TyKind::Projection(item, args)) => {
                let args = self.resolve_all(args);
                Ok(self.project(*item, &args, stalled)?.unwrap_or_else(|| {
                    let ty = self.fresh();
                    stalled.push(Predicate::Projection { item: *item, args, ty: ty.clone() });
                    ty
                }))
            }
            (None, TyKind::Opaque(def, args)) if self.reveals_opaque_types => self.deeper(|solver| {
                let hidden = solver.reveal(*def, args, stalled)?;
                solver.normalize(&hidden, stalled)
            }),
            (None, _) => Ok(ty),
        }
    }

    pub fn normalize_predicate(
        &mut self,
        predicate: &Predicate,
        stalled: &mut Vec<Predicate>,
    ) -> Solved<Predicate> {
        let is_normal = |ty: &Ty| !ty.has(self.unnormal_flags());
        if predicate.args().iter().all(is_normal)
            && !matches!(predicate, Predicate::Projection { ty, .. } if !is_normal(ty))
        {
            return Ok(predicate.clone());
        }
        let mut failure = None;
        let normal = predicate.map(&mut |ty| {
            self.normalize(ty, stalled).unwrap_or_else(|error| {
                failure = Some(error);
                Ty::error()
            })
        });
        failure.map_or(Ok(normal), Err)
    }

    /// The value of an associated type with resolved arguments, or `None` while that cannot be told. Where only a
    /// bound proves the trait, the value is the associated type itself.
    pub(super) fn project(
        &mut self,
        item: DefId,
        args: &Tys,
        stalled: &mut Vec<Predicate>,
    ) -> Solved<Option<Ty>> {
        if args.iter().any(|arg| arg.has(flags::ERROR)) {
            return Ok(Some(Ty::error()));
        }
        if self.is_unknown(&args[0]) {
            return Ok(None);
        }
        let projection = Ty::new(TyKind::Projection(item, args.clone()));
        if let Some(known) = self.projected.get(&projection) {
            return Ok(Some(known.clone()));
        }
        let is_universal = self.is_universal(args);
        if is_universal && let Some(known) = self.program.answers.borrow().projected.get(&projection) {
            return Ok(Some(known.clone()));
        }
        if projection.size() > limits::TYPE_SIZE {
            return Err(Failure::Overflow);
        }
        let stalled_before = stalled.len();
        let value = self.deeper(|solver| solver.project_anew(&projection, item, args, stalled))?;
        let value = value.map(|value| self.resolve(&value));
        if let Some(value) = &value
            && stalled.len() == stalled_before
            && self.may_remember(&[projection.clone(), value.clone()])
        {
            if is_universal && !self.reveals_opaque_types && self.is_universal(std::slice::from_ref(value)) {
                self.program.answers.borrow_mut().projected.insert(projection, value.clone());
            } else {
                self.projected.insert(projection, value.clone());
            }
        }
        Ok(value)
    }

    fn project_anew(
        &mut self,
        projection: &Ty,
        item: DefId,
        args: &Tys,
        stalled: &mut Vec<Predicate>,
    ) -> Solved<Option<Ty>> {
        let program = self.program;
        let mut bounds = self.matching_bounds(
            args,
            &|bound| matches!(bound, Predicate::Projection { item: own, .. } if *own == item),
        );
        if bounds.len() > 1 && projection.has(flags::INFER) {
            return Ok(None);
        }
        if let Some(Predicate::Projection { args: bound_args, ty, .. }) = bounds.pop() {
            self.apply_bound(&bound_args, args, stalled);
            // `A: Iterator<Item = B::Item>` and `B: Iterator<Item = A::Item>` may come to say nothing.
            return if ty == self.resolve(projection) {
                Ok(Some(ty))
            } else {
                self.normalize(&ty, stalled).map(Some)
            };
        }
        let owner = program.parent(item);
        let (trait_args, own_args) = args.split_at(program.def(owner).generics.count());
        let goal = TraitRef::new(owner, trait_args);
        Ok(match self.select(&goal)? {
            None => None,
            Some(Candidate::Callable) => Some(self.confirm_callable(&goal, stalled)?),
            Some(Candidate::AsyncBlock) => {
                let output = self.call_signature(&args[0]).map_or_else(Ty::error, |(_, output)| output);
                Some(self.normalize(&output, stalled)?)
            }
            Some(Candidate::Impl(def)) => {
                let impl_args = self.impl_args(def, &goal, stalled)?;
                let value = program
                    .counterpart(def, item)
                    .map_or_else(Ty::error, |value| program.signature(value).ty());
                Some(self.normalize(&value.substitute(&[&impl_args, own_args].concat()), stalled)?)
            }
            Some(candidate @ (Candidate::Bound(_) | Candidate::Builtin(_))) => {
                self.confirm(&goal, &candidate, stalled)?;
                Some(projection.clone())
            }
        })
    }

    /// The type behind an `impl Trait`. An `impl Trait` in a trait's method stands for whatever the impl's method
    /// returns there.
    pub(super) fn reveal(&mut self, opaque: DefId, args: &Tys, stalled: &mut Vec<Predicate>) -> Solved<Ty> {
        let program = self.program;
        let function = program.parent(opaque);
        if let Some((own, own_args)) = self.overriding_item(function, args, stalled)? {
            let output = program.signature(own).ty().substitute(&own_args);
            let declared = program.signature(function).ty().erased();
            return Ok(self.counterpart(opaque, &declared, &output).unwrap_or_else(Ty::error));
        }
        Ok(program.hidden_type(opaque).map_or_else(Ty::error, |hidden| hidden.substitute(args)))
    }

    /// What stands in `actual` where `opaque` stands in `declared`.
    fn counterpart(&self, opaque: DefId, declared: &Ty, actual: &Ty) -> Option<Ty> {
        match declared.kind() {
            TyKind::Opaque(def, _) if *def == opaque => Some(actual.clone()),
            TyKind::Opaque(def, _) => self.program.bounds(*def).promised.iter().find_map(|bound| {
                let Predicate::Projection { item, ty, .. } = bound else { return None };
                self.counterpart(
                    opaque,
                    &ty.erased(),
                    &Ty::new(TyKind::Projection(*item, [actual.clone()].into())),
                )
            }),
            kind => kind
                .children()
                .zip(actual.kind().children())
                .find_map(|(declared, actual)| self.counterpart(opaque, declared, actual)),
        }
    }

    /// The item that an impl puts in place of a trait's, with its arguments.
    fn overriding_item(
        &mut self,
        item: DefId,
        args: &Tys,
        stalled: &mut Vec<Predicate>,
    ) -> Solved<Option<(DefId, Tys)>> {
        let owner = self.program.parent(item);
        let DefKind::Trait { .. } = self.program.def(owner).kind else { return Ok(None) };
        let goal = TraitRef::new(owner, &args[..self.program.def(owner).generics.count()]);
        let Some(Candidate::Impl(def)) = self.select(&goal)? else { return Ok(None) };
        self.item_of_impl(def, item, args, stalled)
    }

    /// The impl's version of a trait's item, unless it keeps the trait's default.
    pub fn item_of_impl(
        &mut self,
        def: DefId,
        item: DefId,
        args: &Tys,
        stalled: &mut Vec<Predicate>,
    ) -> Solved<Option<(DefId, Tys)>> {
        let program = self.program;
        let Some(own) = program.counterpart(def, item) else { return Ok(None) };
        let owner = program.parent(item);
        let (trait_args, own_args) = args.split_at(program.def(owner).generics.count());
        let impl_args = self.impl_args(def, &TraitRef::new(owner, trait_args), stalled)?;
        Ok(Some((own, impl_args.iter().chain(own_args).cloned().collect())))
    }
}
