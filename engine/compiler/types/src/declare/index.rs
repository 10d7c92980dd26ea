//! Indexes the impls of the sources. It reads the written headers, since converting one may need the index.

use super::paths::{primitive_type, trait_of};
use mutarium_ir::hir::{self, ItemKind, Resolution, TypeKind};
use mutarium_ir::impls::{ImplEntry, ImplGroup, TypeKey};
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, DefKind, Diagnostic, Lang, Program, limits};
use rustc_hash::FxHashSet;

pub fn index_impls(program: &mut Program) {
    for def in program.source_defs() {
        let Some(ItemKind::Impl { trait_path, self_type }) =
            program.hir.items.get(&def).map(|item| &item.kind)
        else {
            continue;
        };
        let key = key_of(program, self_type, 0).or_else(|| key_by_bound(program, def));
        let group = match trait_path {
            Some(path) => trait_of(program, path).map(ImplGroup::OfTrait),
            None => key.map(ImplGroup::Inherent),
        };
        if let Some(group) = group {
            program.impls.entry(group).or_default().push(ImplEntry { def, key });
        }
    }
    if program.has_unsupported() || program.is_accepted_by_cargo {
        drop_incomplete_impls(program);
    }
}

/// Without a type or a bound that is left out, an impl would apply to more than it does under rustc.
fn drop_incomplete_impls(program: &mut Program) {
    let is_incomplete = |&def: &DefId| {
        let (DefKind::Impl { .. }, Some(item)) = (&program.def(def).kind, program.hir.items.get(&def)) else {
            return false;
        };
        let header = program.signature(def);
        let mut types =
            header.trait_ref().into_iter().flat_map(|bound| bound.args.iter().cloned()).chain([header.ty()]);
        let mut bounds = item.predicates.iter().flat_map(|predicate| &predicate.bounds);
        let is_missing = types.any(|ty| ty.has(flags::ERROR))
            || bounds
                .any(|bound| matches!(bound, hir::Bound::Trait(path) if trait_of(program, path).is_none()));
        if is_missing {
            let cause =
                Diagnostic::unsupported(program.def(def).span, "its impl names a type that is left out");
            program.add_gap(def, program.gap_cause(def).unwrap_or(cause));
        }
        is_missing && header.trait_ref().is_some()
    };
    let dropped: FxHashSet<DefId> = program.source_defs().filter(is_incomplete).collect();
    program.impls.values_mut().for_each(|entries| entries.retain(|entry| !dropped.contains(&entry.def)));
    program.answers.take();
}

/// The library's `impl<F: FnPtr> Trait for F` is only for function pointers, so no other type need try it.
fn key_by_bound(program: &Program, of_impl: DefId) -> Option<TypeKey> {
    let mut bounds = program.hir.items[&of_impl].predicates.iter().flat_map(|predicate| &predicate.bounds);
    let is_marker = |bound: &hir::Bound| matches!(bound, hir::Bound::Trait(path) if trait_of(program, path) == Some(program.lang(Lang::FnPtr)));
    bounds.any(is_marker).then_some(TypeKey::FnPtr)
}

fn key_of(program: &Program, ty: &hir::Type, aliases_followed: usize) -> Option<TypeKey> {
    Some(match &ty.kind {
        TypeKind::Ref(_, mutability, _) => TypeKey::Ref(*mutability),
        TypeKind::Ptr(mutability, _) => TypeKey::Ptr(*mutability),
        TypeKind::Tuple(fields) => TypeKey::Tuple(fields.len() as u32),
        TypeKind::Slice(_) => TypeKey::Slice,
        TypeKind::Array(..) => TypeKey::Array,
        TypeKind::FnPtr { .. } => TypeKey::FnPtr,
        TypeKind::Never => TypeKey::Never,
        TypeKind::Dyn(bounds) => TypeKey::Dyn(bounds.iter().find_map(|bound| {
            let hir::Bound::Trait(path) = bound else { return None };
            trait_of(program, path)
                .filter(|&def| matches!(program.def(def).kind, DefKind::Trait { is_auto: false, .. }))
        })),
        TypeKind::Path(path) => match path.resolution {
            Resolution::Primitive(primitive) => TypeKey::of(&primitive_type(primitive))?,
            Resolution::Def(def) => {
                match (&program.def(def).kind, program.hir.items.get(&def).map(|item| &item.kind)) {
                    (DefKind::Adt(_), _) => TypeKey::Adt(def),
                    (DefKind::TypeAlias, Some(ItemKind::Type(target)))
                        if aliases_followed < limits::AUTODEREF_STEPS =>
                    {
                        key_of(program, target, aliases_followed + 1)?
                    }
                    (DefKind::TypeAlias, None) => TypeKey::of(&program.signature(def).ty())?,
                    _ => return None,
                }
            }
            _ => return None,
        },
        TypeKind::Opaque(_)
        | TypeKind::Infer
        | TypeKind::ConstLiteral(_)
        | TypeKind::AnonConst(_)
        | TypeKind::Error => return None,
    })
}
