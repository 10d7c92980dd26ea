//! Answers the later stages' questions about types that inference has finished with.

use crate::solve::{self, Candidate, Certainty, Solved, Solver};
use mutarium_ir::program::Answers;
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::ty::{flags, map_all};
use mutarium_ir::value::Value;
use mutarium_ir::{DefId, DefKind, IntTy, Lang, Mutability, Program, Ty, TyKind, Tys, limits};
use std::cell::RefCell;

/// The types given to an oracle must be erased, and hold no inference variables. Answers are cached, so reuse an
/// oracle.
pub struct Oracle<'p> {
    pub program: &'p Program,
    solver: RefCell<Solver<'p>>,
    answers: RefCell<Answers>,
}

/// What runs when a function is called or a constant is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Instance {
    /// A function, constant, intrinsic or tuple constructor, with all its arguments. An `async` block stands for
    /// the function that polls it.
    Item(DefId, Tys),
    /// A method of a trait, called through the vtable of the `dyn` type that is its first argument.
    Virtual(DefId, Tys),
    /// `call`, `call_mut` or `call_once`, with `Self` a closure, function or function pointer.
    Call(DefId, Tys),
    /// `Clone::clone` of a closure, function, function pointer or `!`.
    Clone(Ty),
}

impl<'p> Oracle<'p> {
    fn new(solver: Solver<'p>) -> Oracle<'p> {
        Oracle { program: solver.program, solver: RefCell::new(solver), answers: RefCell::default() }
    }

    /// For types inside the body of `owner`, under its where-clauses.
    pub fn within(program: &'p Program, owner: DefId) -> Oracle<'p> {
        Oracle::new(Solver::within(program, owner))
    }

    /// An oracle for types without parameters. It sees through opaque types.
    pub fn monomorphic(program: &'p Program) -> Oracle<'p> {
        Oracle::new(Solver::monomorphic(program))
    }

    /// Runs a step of the solver to its end. `None` if the step fails.
    fn ask<T>(&self, step: impl FnOnce(&mut Solver<'p>, &mut Vec<Predicate>) -> Solved<T>) -> Option<T> {
        let solver = &mut *self.solver.borrow_mut();
        let mut stalled = Vec::new();
        let answer = step(solver, &mut stalled).ok()?;
        solver.retry(&mut stalled).ok()?;
        Some(answer)
    }

    /// Substitutes, erases lifetimes and resolves associated types. `Error` where the solver runs past its limits.
    pub fn instantiate(&self, ty: &Ty, args: &[Ty]) -> Ty {
        let ty = ty.substitute(args);
        if !ty.has(flags::PROJECTION | flags::OPAQUE) {
            return ty;
        }
        let normal = self.ask(|solver, stalled| solver.normalize(&ty, stalled));
        normal
            .map(|ty| self.solver.borrow().resolve(&ty))
            .filter(|ty| !ty.has(flags::INFER))
            .unwrap_or_else(Ty::error)
    }

    fn all_hold(&self, goals: &[Predicate]) -> bool {
        self.solver.borrow_mut().evaluate(goals) == Certainty::Yes
    }

    pub fn holds(&self, trait_ref: &TraitRef) -> bool {
        self.all_hold(&[Predicate::Trait(trait_ref.clone())])
    }

    pub fn is_copy(&self, ty: &Ty) -> bool {
        if let TyKind::Ref(_, mutability, _) = ty.kind() {
            return *mutability == Mutability::Shared;
        }
        if ty.is_scalar() {
            return true;
        }
        let known = self.answers_about(ty).borrow().is_copy.get(ty).copied();
        known.unwrap_or_else(|| {
            let is_copy = self.holds(&TraitRef::new(self.program.lang(Lang::Copy), [ty.clone()]));
            self.answers_about(ty).borrow_mut().is_copy.insert(ty.clone(), is_copy);
            is_copy
        })
    }

    fn answers_about(&self, ty: &Ty) -> &RefCell<Answers> {
        let solver = self.solver.borrow();
        // A field may be an opaque type, which only some solvers see through.
        let is_shared = solver.is_universal(std::slice::from_ref(ty)) && !solver.reveals_opaque_types;
        if is_shared { &self.program.answers } else { &self.answers }
    }

    pub fn is_sized(&self, ty: &Ty) -> bool {
        ty.is_scalar() || self.holds(&TraitRef::new(self.program.lang(Lang::Sized), [ty.clone()]))
    }

    /// Whether dropping a value may run code. True of parameters that are not `Copy`.
    pub fn needs_drop(&self, ty: &Ty) -> bool {
        match ty.kind() {
            TyKind::Param(_) | TyKind::Projection(..) | TyKind::Opaque(..) => !self.is_copy(ty),
            TyKind::Dyn(..) => true,
            TyKind::Closure(def, _) if self.program.is_async_block(*def) => true,
            TyKind::Array(element, length) => *length.kind() != TyKind::Const(0) && self.needs_drop(element),
            TyKind::Slice(element) => self.needs_drop(element),
            TyKind::Adt(def, _) if *def == self.program.lang(Lang::ManuallyDrop) => false,
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..) => self.aggregate_needs_drop(ty),
            TyKind::Bool
            | TyKind::Char
            | TyKind::Int(_)
            | TyKind::Float(_)
            | TyKind::Str
            | TyKind::Never
            | TyKind::Ref(..)
            | TyKind::Ptr(..)
            | TyKind::FnDef(..)
            | TyKind::FnPtr(..)
            | TyKind::Const(_)
            | TyKind::Lifetime(_)
            | TyKind::Infer(_)
            | TyKind::Error => false,
        }
    }

    fn aggregate_needs_drop(&self, ty: &Ty) -> bool {
        let answers = self.answers_about(ty);
        if let Some(&known) = answers.borrow().needs_drop.get(ty) {
            return known;
        }
        // A type that holds itself has been reported, and must not be followed for ever.
        answers.borrow_mut().needs_drop.insert(ty.clone(), false);
        let variants = match ty.kind() {
            TyKind::Adt(def, _) if self.program.adt(*def).is_union => 0,
            TyKind::Adt(def, _) => self.program.adt(*def).variants.len() as u32,
            _ => 1,
        };
        let needs = ty.size() > limits::TYPE_SIZE
            || self.program.drop_impl(ty).is_some()
            || (0..variants)
                .any(|variant| self.fields(ty, variant).iter().any(|field| self.needs_drop(field)));
        answers.borrow_mut().needs_drop.insert(ty.clone(), needs);
        needs
    }

    /// The `Drop::drop` of the type's own impl, with its arguments.
    pub fn drop_method(&self, ty: &Ty) -> Option<(DefId, Tys)> {
        let (def, method) = (self.program.drop_impl(ty)?, self.program.lang_member(Lang::Drop, "drop"));
        self.ask(|solver, stalled| solver.item_of_impl(def, method, &[ty.clone()].into(), stalled))?
    }

    /// The fields of a tuple, a closure, or a variant of an ADT.
    pub fn fields(&self, ty: &Ty, variant: u32) -> Vec<Ty> {
        match ty.kind() {
            TyKind::Tuple(fields) => fields.to_vec(),
            TyKind::Adt(def, args) => {
                let variant = self.program.adt(*def).variants.get(variant as usize);
                let fields = variant.map_or(&[][..], |&variant| self.program.signature(variant).inputs());
                fields.iter().map(|field| self.instantiate(field, args)).collect()
            }
            _ => {
                let captured = self.solver.borrow().closure_fields(ty).unwrap_or_default();
                captured.iter().map(|field| self.instantiate(field, &[])).collect()
            }
        }
    }

    /// The inputs and output of a function, function pointer or closure.
    pub fn call_signature(&self, ty: &Ty) -> Option<(Vec<Ty>, Ty)> {
        let (inputs, output) = self.solver.borrow().call_signature(ty)?;
        Some((
            inputs.iter().map(|input| self.instantiate(input, &[])).collect(),
            self.instantiate(&output, &[]),
        ))
    }

    /// Whether the requirements of a definition hold for these arguments.
    pub fn requirements_hold(&self, def: DefId, args: &[Ty]) -> bool {
        self.all_hold(&solve::requirements(self.program, def, args))
    }

    /// The impl that proves a trait, with its arguments.
    pub fn select_impl(&self, trait_ref: &TraitRef) -> Option<(DefId, Tys)> {
        let Candidate::Impl(def) = self.ask(|solver, _| solver.select(trait_ref))?? else { return None };
        Some((def, self.ask(|solver, stalled| solver.impl_args(def, trait_ref, stalled))?))
    }

    /// Finds the impl's version of a trait's item; any other item resolves to itself. `None` if the answer depends on
    /// generic parameters.
    pub fn resolve(&self, def: DefId, args: &Tys) -> Option<Instance> {
        let program = self.program;
        let owner = program.parent(def);
        // A constant in a trait's own bounds has the trait as its parent, but is none of its items.
        if !program.is_trait(owner) || matches!(program.def(def).kind, DefKind::AnonConst(_)) {
            return Some(Instance::Item(def, args.clone()));
        }
        let goal = TraitRef::new(owner, &args[..program.def(owner).generics.count()]);
        Some(match self.ask(|solver, _| solver.select(&goal))?? {
            Candidate::Impl(chosen) => {
                let own = self.ask(|solver, stalled| solver.item_of_impl(chosen, def, args, stalled))?;
                let (def, args) = own.unwrap_or((def, args.clone()));
                Instance::Item(def, args)
            }
            Candidate::Bound(_) if matches!(args[0].kind(), TyKind::Dyn(..)) => {
                Instance::Virtual(def, args.clone())
            }
            Candidate::Bound(_) => return None,
            Candidate::AsyncBlock => {
                let TyKind::Closure(block, args) = args[0].kind() else { return None };
                Instance::Item(*block, args.clone())
            }
            Candidate::Callable => Instance::Call(def, args.clone()),
            Candidate::Builtin(_) if program.def(def).name == "clone" => Instance::Clone(args[0].clone()),
            Candidate::Builtin(_) => Instance::Item(def, args.clone()),
        })
    }

    /// The trait and all its supertraits, each once, in a fixed order with the trait first.
    pub fn supertraits(&self, trait_ref: &TraitRef) -> Vec<TraitRef> {
        let normal = |implied: TraitRef| TraitRef {
            def: implied.def,
            args: map_all(&implied.args, &mut |arg| self.instantiate(arg, &[])),
        };
        solve::supertraits(self.program, trait_ref).into_iter().map(normal).collect()
    }

    /// The principal trait of a `dyn` type, with `self_ty` as its `Self`.
    pub fn principal(&self, dyn_ty: &Ty, self_ty: &Ty) -> Option<TraitRef> {
        solve::dyn_principal(dyn_ty, self_ty)
    }

    /// The declared discriminant of each variant of an enum.
    pub fn discriminants(&self, adt: DefId) -> Vec<i128> {
        let mut next = 0i128;
        let discriminant = |&variant: &DefId| {
            let value = self.written_discriminant(variant).unwrap_or(next);
            next = value.wrapping_add(1);
            value
        };
        self.program.adt(adt).variants.iter().map(discriminant).collect()
    }

    /// The declared discriminant of one variant. No later discriminant is evaluated, since a later one may depend on
    /// this one.
    pub fn discriminant(&self, variant: DefId) -> i128 {
        let program = self.program;
        let index = program.variant(variant).index as usize;
        let mut earlier = program.adt(program.parent(variant)).variants[..=index].iter().rev().zip(0..);
        let written = earlier.find_map(|(&variant, distance)| {
            Some(self.written_discriminant(variant)?.wrapping_add(distance))
        });
        written.unwrap_or(index as i128)
    }

    fn written_discriminant(&self, variant: DefId) -> Option<i128> {
        let program = self.program;
        let def = program.variant(variant).discriminant?;
        let Value::Scalar(bits) = program.value(def, &Tys::default(), program.def(def).span)? else {
            return None;
        };
        Some(program.adt(program.parent(variant)).repr_int.unwrap_or(IntTy::Isize).extend(bits))
    }
}
