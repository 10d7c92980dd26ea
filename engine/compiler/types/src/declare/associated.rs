//! Finds which trait `T::Name` belongs to.
//!
//! This runs while bounds are being converted. So for the crate's own items it reads the written bounds, and converts
//! only the bound that leads to the name.

use super::clauses::written_bounds;
use super::paths::{Omitted, trait_of};
use super::{Converter, lifetimes};
use crate::solve::inherited_chain;
use mutarium_ir::hir::{self, Resolution, TypeKind};
use mutarium_ir::signature::{Predicate, TraitRef};
use mutarium_ir::{DefId, DefKind, Diagnostic, Program, Span, Ty, TyKind};

/// Look-ups nested deeper than this are taken to be a cycle.
const DEEPEST_LOOKUP: u32 = 16;

fn trait_paths(item: &hir::Item, param: u32) -> impl Iterator<Item = &hir::Path> {
    written_bounds(item, param).filter_map(|bound| match bound {
        hir::Bound::Trait(path) => Some(path),
        hir::Bound::MaybeSized | hir::Bound::Lifetime(_) => None,
    })
}

fn library_supertraits(program: &Program, def: DefId) -> impl Iterator<Item = &TraitRef> {
    program.bounds(def).required.iter().filter_map(|clause| match clause {
        Predicate::Trait(bound) if matches!(bound.args[0].kind(), TyKind::Param(0)) => Some(bound),
        Predicate::Trait(_) | Predicate::Projection { .. } => None,
    })
}

pub fn direct_supertraits(program: &Program, def: DefId) -> Vec<DefId> {
    match program.hir.items.get(&def) {
        Some(item) => trait_paths(item, 0).filter_map(|path| trait_of(program, path)).collect(),
        None => library_supertraits(program, def).map(|bound| bound.def).collect(),
    }
}

/// The trait and its supertraits, each once.
pub fn trait_family(program: &Program, def: DefId) -> Vec<DefId> {
    let mut family = vec![def];
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        for parent in direct_supertraits(program, member) {
            if !family.contains(&parent) {
                family.push(parent);
            }
        }
        next += 1;
    }
    family
}

fn own_type(program: &Program, def: DefId, name: &str) -> Option<DefId> {
    let named = program.def(def).items().iter().filter(|(own, _)| own == name);
    named.map(|&(_, item)| item).find(|&item| matches!(program.def(item).kind, DefKind::AssocType))
}

fn leads_to(program: &Program, def: DefId, name: &str) -> bool {
    trait_family(program, def).into_iter().any(|member| own_type(program, member, name).is_some())
}

impl Converter<'_, '_> {
    pub(super) fn ambiguous_associated_type(&self, span: Span) -> Ty {
        let ambiguous = Diagnostic::error("E0223", span, "ambiguous associated type");
        self.program.report(ambiguous.help("name the trait: `<Type as Trait>::Name`"));
        Ty::error()
    }

    pub(super) fn relative_type(
        &mut self,
        base: &hir::Type,
        name: &str,
        span: Span,
        args: &hir::GenericArgs,
        omitted: Omitted,
    ) -> Ty {
        let program = self.program;
        if self.lookups > DEEPEST_LOOKUP {
            return self.error(
                "E0391",
                span,
                format!("cycle detected when looking for the associated type `{name}`"),
            );
        }
        self.lookups += 1;
        let seen = self.seen_lifetimes.len();
        let bounds = match &base.kind {
            TypeKind::Path(hir::Path { resolution: Resolution::Param(index), .. }) => {
                Some(self.bounds_leading_to(*index, name))
            }
            TypeKind::Path(hir::Path { resolution: Resolution::SelfType(def), .. }) => {
                match &program.def(*def).kind {
                    DefKind::Impl { of_trait: Some(_), .. } => {
                        Some(program.signature(*def).trait_ref().cloned().into_iter().collect())
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let mut found: Vec<_> =
            bounds.iter().flatten().filter_map(|bound| self.associated_type(bound, name)).collect();
        self.seen_lifetimes.truncate(seen);
        self.lookups -= 1;
        found.dedup_by_key(|(item, owner)| (*item, owner.substitute(&[])));
        match (bounds, found.as_slice()) {
            (_, [(item, owner)]) => {
                self.check_no_variant_named_alike(owner, name, span);
                let args = self.args(*item, owner.args.to_vec(), args, omitted, span);
                Ty::new(TyKind::Projection(*item, args.into()))
            }
            (Some(_), []) => self.error(
                "E0220",
                span,
                format!("no trait that bounds this type has an associated type `{name}`"),
            ),
            (Some(_), _) => self.error(
                "E0221",
                span,
                format!("ambiguous associated type `{name}`: several bounds have one"),
            ),
            (None, _) if matches!(self.base_type_quietly(base).kind(), TyKind::Error) => Ty::error(),
            (None, _) => self.ambiguous_associated_type(span),
        }
    }

    /// rustc's `ambiguous_associated_items`, a lint that is an error unless allowed.
    fn check_no_variant_named_alike(&self, owner: &TraitRef, name: &str, span: Span) {
        let program = self.program;
        let TyKind::Adt(adt, _) = *owner.args[0].kind() else { return };
        let allows = |lint| program.hir.allows(lint, span);
        if program.adt(adt).is_enum
            && program.adt(adt).variants.iter().any(|&variant| program.def(variant).name == name)
            && span.is_written()
            && !allows("ambiguous_associated_items")
            && !allows("future_incompatible")
        {
            let bound = program.show(self.owner).bound(&owner.substitute(&[]));
            let ambiguous = Diagnostic::unnumbered(span, "ambiguous associated item")
                .label(span, format!("`{name}` is both a variant and an associated type"));
            program.report(ambiguous.help(format!("write `<Self as {bound}>::{name}`")));
        }
    }

    fn base_type_quietly(&mut self, base: &hir::Type) -> Ty {
        if self.is_in_body() { self.base_type(base) } else { self.ty(base) }
    }

    /// The bounds on a parameter through which an associated type of this name can be reached.
    fn bounds_leading_to(&mut self, param: u32, name: &str) -> Vec<TraitRef> {
        let program = self.program;
        let mut bounds = Vec::new();
        for owner in inherited_chain(program, self.owner) {
            if param == 0 && program.is_trait(owner) {
                let args: Vec<Ty> = program
                    .identity_args(owner)
                    .iter()
                    .cloned()
                    .chain(lifetimes::declared(program, owner))
                    .collect();
                bounds.push(TraitRef::new(owner, args));
                continue;
            }
            for path in program.hir.items.get(&owner).into_iter().flat_map(|item| trait_paths(item, param)) {
                if trait_of(program, path).is_some_and(|def| leads_to(program, def, name)) {
                    bounds.extend(self.nested(owner).trait_ref(path, &Ty::param(param)));
                }
            }
        }
        bounds
    }

    fn nested(&self, owner: DefId) -> Self {
        let mut nested = Converter::for_item(self.program, owner);
        nested.elision = lifetimes::Elision::Use(mutarium_ir::Region::Erased);
        nested.lookups = self.lookups + 1;
        nested
    }

    /// The associated type of this name in the trait or a supertrait, with the trait that declares it.
    pub(super) fn associated_type(&self, bound: &TraitRef, name: &str) -> Option<(DefId, TraitRef)> {
        let program = self.program;
        let mut owner = bound.clone();
        for _ in 0..trait_family(program, bound.def).len() {
            if let Some(item) = own_type(program, owner.def, name) {
                return Some((item, owner));
            }
            let parent = match program.hir.items.get(&owner.def) {
                Some(item) => {
                    let path = trait_paths(item, 0).find(|path| {
                        trait_of(program, path).is_some_and(|def| leads_to(program, def, name))
                    })?;
                    self.nested(owner.def).trait_ref(path, &Ty::param(0))?
                }
                None => library_supertraits(program, owner.def)
                    .find(|parent| leads_to(program, parent.def, name))?
                    .clone(),
            };
            let args =
                parent.args.iter().map(|arg| lifetimes::substitute(arg, owner.def, &owner.args)).collect();
            owner = TraitRef { def: parent.def, args };
        }
        None
    }
}
