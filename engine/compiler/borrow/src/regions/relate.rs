//! Subtyping between types that differ only in their lifetimes.

use super::types::{Node, lifetimes_among};
use super::{Inference, Variable};
use mutarium_ir::ty::without_lifetimes;
use mutarium_ir::{DefId, Lang, Mutability, Region, Ty, TyKind};
use std::rc::Rc;

/// A contravariant position, such as the input of a function, counts as unrelated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variance {
    Unrelated,
    Covariant,
    Invariant,
}

impl Variance {
    /// The variance of an `inner` position inside a position that has this variance.
    fn then(self, inner: Variance) -> Variance {
        if self.min(inner) == Variance::Unrelated { Variance::Unrelated } else { self.max(inner) }
    }

    fn behind(mutability: Mutability) -> Variance {
        if mutability == Mutability::Mutable { Variance::Invariant } else { Variance::Covariant }
    }
}

impl Inference<'_, '_> {
    /// A value of the first type goes where the second is expected.
    pub fn flow(&mut self, from: &Node, to: &Node) {
        self.relate(from, to, Variance::Covariant);
    }

    pub fn equate(&mut self, first: &Node, second: &Node) {
        self.relate(first, second, Variance::Invariant);
    }

    fn relate(&mut self, from: &Node, to: &Node, variance: Variance) {
        if !from.has_lifetimes || variance == Variance::Unrelated || from.ty != to.ty {
            return;
        }
        self.add_source(from, to);
        if variance == Variance::Invariant {
            self.add_source(to, from);
        }
        let declared =
            if let TyKind::Adt(def, _) = from.ty.kind() { Some(self.variances(*def)) } else { None };
        let declared = |position: usize| declared.as_ref().and_then(|all| all.get(position).copied());
        for (i, (&longer, &shorter)) in from.lifetimes.iter().zip(&to.lifetimes).enumerate() {
            let inner = declared(from.parts.len() + i).unwrap_or(Variance::Covariant);
            self.relate_lifetimes(longer, shorter, variance.then(inner));
        }
        for (i, (part, other)) in from.parts.iter().zip(&to.parts).enumerate() {
            let inner = match (from.ty.kind(), part.ty.kind()) {
                // A coercion can shorten the lifetime of a `dyn`, even behind `&mut`.
                (_, TyKind::Dyn(..)) => Variance::Covariant,
                (TyKind::Ref(_, mutability, _) | TyKind::Ptr(mutability, _), _) => {
                    Variance::behind(*mutability)
                }
                _ => declared(i).unwrap_or(Variance::Covariant),
            };
            self.relate(part, other, variance.then(inner));
        }
    }

    pub fn relate_lifetimes(&mut self, from: Variable, to: Variable, variance: Variance) {
        if variance >= Variance::Covariant {
            self.require(from, to);
        }
        if variance == Variance::Invariant {
            self.require(to, from);
        }
    }

    /// Everything that the type borrows must outlive the lifetime.
    pub fn outlive(&mut self, shape: &Node, lifetime: Variable) {
        shape.for_each_node(&mut |node| {
            node.lifetimes.iter().for_each(|&variable| self.require(variable, lifetime))
        });
    }

    /// Like [`Self::outlive`], for a written bound, which type parameters must be known to meet too.
    pub fn bound(&mut self, shape: &Node, lifetime: Variable) {
        if let TyKind::Param(index) = shape.ty.kind() {
            self.regions.bounded_params.push((*index, lifetime, self.point));
        }
        shape.lifetimes.iter().for_each(|&variable| self.require(variable, lifetime));
        shape.parts.iter().for_each(|part| self.bound(part, lifetime));
    }

    /// The variance of each type parameter of an ADT, and then of each lifetime.
    fn variances(&mut self, def: DefId) -> Rc<[Variance]> {
        if let Some(known) = self.variances.get(&def) {
            return known.clone();
        }
        let program = self.function.program;
        let generics = &program.def(def).generics;
        let least = match def {
            _ if def == program.lang(Lang::UnsafeCell) => Variance::Invariant,
            _ if !def.is_std() => Variance::Unrelated,
            _ => Variance::Covariant,
        };
        let mut found = vec![least; generics.count() + generics.lifetimes.len()];
        // A recursive type gets this first guess when it asks for its own variances.
        self.variances.insert(def, found.as_slice().into());
        for field in program.adt(def).variants.iter().flat_map(|&variant| program.signature(variant).inputs())
        {
            self.note_variances(def, field, Variance::Covariant, &mut found);
        }
        self.variances.insert(def, found.as_slice().into());
        found.into()
    }

    fn note_variances(&mut self, owner: DefId, ty: &Ty, variance: Variance, found: &mut [Variance]) {
        let program = self.function.program;
        let mut note = |position: usize, variance: Variance| {
            found.get_mut(position).into_iter().for_each(|known| *known = variance.max(*known));
        };
        let mut note_lifetime = |region: Region, variance| {
            if let (Region::Param { index, .. }, true) = (region, !owner.is_std()) {
                note(program.def(owner).generics.count() + index as usize, variance);
            }
        };
        match ty.kind() {
            TyKind::Param(index) => note(*index as usize, variance),
            TyKind::Ref(region, mutability, target) => {
                note_lifetime(*region, variance);
                let inner = if matches!(target.kind(), TyKind::Dyn(..)) {
                    Variance::Covariant
                } else {
                    Variance::behind(*mutability)
                };
                self.note_variances(owner, target, variance.then(inner), found);
            }
            TyKind::Dyn(_, args) => {
                lifetimes_among(args).last().into_iter().for_each(|region| note_lifetime(region, variance))
            }
            TyKind::Adt(def, args) => {
                let (declared, types) = (self.variances(*def), without_lifetimes(args));
                let of_lifetimes = declared.iter().skip(types.len());
                lifetimes_among(args)
                    .zip(of_lifetimes)
                    .for_each(|(region, inner)| note_lifetime(region, variance.then(*inner)));
                types
                    .iter()
                    .zip(declared.iter())
                    .for_each(|(arg, inner)| self.note_variances(owner, arg, variance.then(*inner), found));
            }
            TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Slice(_) | TyKind::Ptr(..) => {
                ty.kind().children().for_each(|inner| self.note_variances(owner, inner, variance, found));
            }
            _ => {}
        }
    }
}
