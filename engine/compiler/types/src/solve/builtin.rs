//! The traits that the compiler implements: `Sized`, the call traits, auto traits, and `Copy` for closures and tuples.

use super::{Candidate, Failure, Solved, Solver, VariableKind};
use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::substitute_all;
use mutarium_ir::typed::ClosureKind;
use mutarium_ir::{DefId, DefKind, FnHeader, Lang, Mutability, Ty, TyKind};

impl Solver<'_> {
    /// The commonest goals, decided without a search.
    pub(super) fn holds_trivially(&self, goal: &TraitRef) -> bool {
        let ty = &goal.args[0];
        let is_scalar =
            ty.is_scalar() || self.variable_kind(ty).is_some_and(|kind| kind != VariableKind::General);
        if self.is_lang(goal.def, Lang::Sized) {
            is_scalar
                || matches!(
                    ty.kind(),
                    TyKind::Ref(..) | TyKind::Ptr(..) | TyKind::Array(..) | TyKind::Closure(..)
                )
        } else {
            [Lang::Copy, Lang::Clone].iter().any(|&item| self.is_lang(goal.def, item))
                && (is_scalar || matches!(ty.kind(), TyKind::Ref(_, Mutability::Shared, _)))
                || is_scalar && [Lang::Debug, Lang::Display].iter().any(|&item| self.is_lang(goal.def, item))
        }
    }

    pub fn call_trait_kind(&self, def: DefId) -> Option<ClosureKind> {
        [(Lang::Fn, ClosureKind::Fn), (Lang::FnMut, ClosureKind::FnMut), (Lang::FnOnce, ClosureKind::FnOnce)]
            .into_iter()
            .find_map(|(item, kind)| self.is_lang(def, item).then_some(kind))
    }

    pub fn async_call_trait_kind(&self, def: DefId) -> Option<ClosureKind> {
        let kinds = [ClosureKind::Fn, ClosureKind::FnMut, ClosureKind::FnOnce];
        let mut traits = [Lang::AsyncFn, Lang::AsyncFnMut, Lang::AsyncFnOnce].into_iter().zip(kinds);
        traits.find_map(|(item, kind)| self.is_lang(def, item).then_some(kind))
    }

    pub fn is_async_block(&self, ty: &Ty) -> bool {
        let TyKind::Closure(def, _) = ty.kind() else { return false };
        match self.closures.get(def) {
            Some(open) => open.flavor == ClosureFlavor::AsyncBlock,
            None => self.program.is_async_block(*def),
        }
    }

    /// `None` if no built-in rule applies to the goal.
    pub(super) fn builtin_candidate(&mut self, goal: &TraitRef) -> Option<Solved<Option<Candidate>>> {
        let ty = &goal.args[0];
        let is_function = matches!(ty.kind(), TyKind::FnDef(..) | TyKind::FnPtr(..) | TyKind::Closure(..));
        if self.is_lang(goal.def, Lang::Sized) {
            Some(match ty.kind() {
                TyKind::Str
                | TyKind::Slice(_)
                | TyKind::Dyn(..)
                | TyKind::Param(_)
                | TyKind::Projection(..) => Err(Failure::Unproved(goal.clone())),
                TyKind::Tuple(fields) => Ok(Some(same_for(goal, fields.last().cloned()))),
                TyKind::Adt(def, args) => {
                    Ok(Some(same_for(goal, self.unsized_tail(*def).map(|tail| tail.substitute(args)))))
                }
                _ => Ok(Some(same_for(goal, None))),
            })
        } else if self.is_async_block(ty) {
            self.is_lang(goal.def, Lang::Future).then_some(Ok(Some(Candidate::AsyncBlock)))
        } else if is_function && self.is_lang(goal.def, Lang::Callable) {
            Some(Ok(Some(same_for(goal, None))))
        } else if is_function && self.call_trait_kind(goal.def).is_some() {
            let is_plain = self.header(ty) == FnHeader::default();
            Some(if is_plain { Ok(Some(Candidate::Callable)) } else { Err(Failure::Unproved(goal.clone())) })
        } else if matches!(ty.kind(), TyKind::FnPtr(..)) && self.is_lang(goal.def, Lang::FnPtr) {
            Some(Ok(Some(same_for(goal, None))))
        } else if self.is_lang(goal.def, Lang::Copy) || self.is_lang(goal.def, Lang::Clone) {
            match ty.kind() {
                TyKind::Tuple(fields) if !fields.is_empty() => {
                    Some(Ok(Some(same_for(goal, fields.to_vec()))))
                }
                _ if is_function || ty.is_never() => {
                    Some(Ok(self.closure_fields(ty).map(|fields| same_for(goal, fields))))
                }
                _ => None,
            }
        } else {
            None
        }
    }

    /// The last field of a struct, in terms of the struct's own parameters. `None` if that field is sized whatever
    /// the arguments.
    pub fn unsized_tail(&self, def: DefId) -> Option<Ty> {
        let program = self.program;
        let (mut owner, mut outermost) = (def, None);
        for _ in 0..mutarium_ir::limits::AUTODEREF_STEPS {
            let adt = Some(program.adt(owner)).filter(|adt| !adt.is_enum)?;
            let last = program.signature(*adt.variants.first()?).inputs().last()?;
            outermost = outermost.or(Some(last));
            match last.kind() {
                TyKind::Adt(inner, _) => owner = *inner,
                TyKind::Param(index) => {
                    let sized = self.lang_goal(Lang::Sized, [Ty::param(*index)]);
                    return outermost.filter(|_| !program.bounds(owner).required.contains(&sized)).cloned();
                }
                TyKind::Projection(item, _) => {
                    let is_sized = |bound: &Predicate| matches!(bound, Predicate::Trait(it) if self.is_lang(it.def, Lang::Sized));
                    return outermost
                        .filter(|_| !program.bounds(*item).promised.iter().any(is_sized))
                        .cloned();
                }
                TyKind::Str | TyKind::Slice(_) | TyKind::Dyn(..) => return outermost.cloned(),
                _ => return None,
            }
        }
        None
    }

    /// The types of a closure's captures, and an empty list for other types. `None` while the captures are not known.
    pub fn closure_fields(&self, ty: &Ty) -> Option<Vec<Ty>> {
        let TyKind::Closure(def, args) = ty.kind() else { return Some(Vec::new()) };
        match self.closures.get(def) {
            Some(open) => open.fields.as_deref().map(<[Ty]>::to_vec),
            None => Some(
                self.program
                    .closure_type(*def)
                    .map_or(Vec::new(), |closure| substitute_all(&closure.fields, args).to_vec()),
            ),
        }
    }

    /// An auto trait without an impl holds if it holds of the type's parts.
    pub(super) fn structural_candidate(&mut self, goal: &TraitRef) -> Solved<Option<Candidate>> {
        let (program, ty) = (self.program, &goal.args[0]);
        if !matches!(program.def(goal.def).kind, DefKind::Trait { is_auto: true, .. }) {
            return Err(Failure::Unproved(goal.clone()));
        }
        let parts = match ty.kind() {
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Dyn(..) => {
                return Err(Failure::Unproved(goal.clone()));
            }
            TyKind::Closure(def, args) if self.is_async_block(ty) => {
                if self.is_lang(goal.def, Lang::Unpin) {
                    return Err(Failure::Unproved(goal.clone()));
                }
                self.has_trusted_a_future |= self.held_types.is_none();
                self.held_types.map_or(Vec::new(), |held| substitute_all(&held(program, *def), args).to_vec())
            }
            TyKind::Closure(..) => return Ok(self.closure_fields(ty).map(|fields| same_for(goal, fields))),
            TyKind::Adt(def, args) if !def.is_std() || self.is_lang(goal.def, Lang::Unpin) => {
                let fields = program
                    .adt(*def)
                    .variants
                    .iter()
                    .flat_map(|&variant| program.signature(variant).inputs());
                fields.map(|field| field.substitute(args)).collect()
            }
            // Behind a trait's `impl Trait` lies whatever an impl chooses.
            TyKind::Opaque(def, args) if program.is_trait(program.parent(program.parent(*def))) => {
                let owner = program.parent(program.parent(*def));
                let chosen =
                    self.select(&TraitRef::new(owner, &args[..program.def(owner).generics.count()]))?;
                match chosen {
                    Some(Candidate::Impl(_)) if program.is_inferring(program.parent(*def)) => Vec::new(),
                    Some(Candidate::Impl(_)) => vec![self.reveal(*def, args, &mut Vec::new())?],
                    _ => return Err(Failure::Unproved(goal.clone())),
                }
            }
            TyKind::Opaque(def, args) if !program.is_inferring(program.parent(*def)) => {
                program.hidden_type(*def).map(|hidden| hidden.substitute(args)).into_iter().collect()
            }
            TyKind::Opaque(..) | TyKind::FnDef(..) | TyKind::FnPtr(..) => Vec::new(),
            // The library's types hold raw pointers, so they go by their arguments instead.
            kind => kind.children().cloned().collect(),
        };
        Ok(Some(same_for(goal, parts)))
    }

    /// The header of a function or function pointer. Anything else has a plain one.
    pub fn header(&self, ty: &Ty) -> FnHeader {
        match *ty.kind() {
            TyKind::FnPtr(header, _) => header,
            TyKind::FnDef(def, _) if let DefKind::Function(function) = &self.program.def(def).kind => {
                function.header
            }
            _ => FnHeader::default(),
        }
    }

    /// The inputs and output of a function, function pointer or closure, not yet normalised. An `async` block has
    /// no inputs, and the output that it gives when it is ready.
    pub fn call_signature(&self, ty: &Ty) -> Option<(Vec<Ty>, Ty)> {
        let apply = |inputs: &[Ty], output: &Ty, args: &[Ty]| {
            Some((substitute_all(inputs, args).to_vec(), output.substitute(args)))
        };
        match ty.kind() {
            TyKind::FnDef(def, args) => {
                let signature = self.program.signature(*def);
                apply(signature.inputs(), &signature.ty(), args)
            }
            TyKind::FnPtr(_, types) => {
                types.split_last().and_then(|(output, inputs)| apply(inputs, output, &[]))
            }
            TyKind::Closure(def, args) => match self.closures.get(def) {
                Some(open) => apply(&open.inputs, &open.output, &[]),
                None => self
                    .program
                    .closure_type(*def)
                    .and_then(|closure| apply(&closure.inputs, &closure.output, args)),
            },
            _ => None,
        }
    }

    /// Unifies the goal's inputs with the callable's, and returns its output.
    pub(super) fn confirm_callable(&mut self, goal: &TraitRef, stalled: &mut Vec<Predicate>) -> Solved<Ty> {
        let Some((inputs, output)) = self.call_signature(&goal.args[0]) else { return Ok(Ty::error()) };
        let inputs = self.normalize(&Ty::tuple(inputs), stalled)?;
        let kind = match goal.args[0].kind() {
            TyKind::Closure(def, _) => match self.closures.get(def) {
                Some(open) => open.kind,
                None => self.program.closure_type(*def).map(|closure| closure.kind),
            },
            _ => Some(ClosureKind::Fn),
        };
        let wanted = self.call_trait_kind(goal.def);
        if !self.unify(&inputs, &goal.args[1]) || kind > wanted {
            return Err(Failure::Unproved(goal.clone()));
        }
        if kind.is_none() && wanted != Some(ClosureKind::FnOnce) {
            stalled.push(self.resolve_predicate(&Predicate::Trait(goal.clone())));
        }
        self.normalize(&output, stalled)
    }
}

/// Requires the goal's trait of each of these types.
fn same_for(goal: &TraitRef, types: impl IntoIterator<Item = Ty>) -> Candidate {
    Candidate::Builtin(types.into_iter().map(|ty| Predicate::Trait(TraitRef::new(goal.def, [ty]))).collect())
}
