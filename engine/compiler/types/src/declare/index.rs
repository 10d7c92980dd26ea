//! Indexes the crate's impls. It reads the written headers, since converting one may need the index.

use super::paths::{primitive_type, trait_of};
use mutarium_ir::hir::{self, ItemKind, Resolution, TypeKind};
use mutarium_ir::impls::{ImplEntry, ImplGroup, TypeKey};
use mutarium_ir::{DefKind, Program, limits};

pub fn index_impls(program: &mut Program) {
    for def in program.own_defs() {
        let Some(ItemKind::Impl { trait_path, self_type }) =
            program.hir.items.get(&def).map(|item| &item.kind)
        else {
            continue;
        };
        let key = key_of(program, self_type, 0);
        let group = match trait_path {
            Some(path) => trait_of(program, path).map(ImplGroup::OfTrait),
            None => key.map(ImplGroup::Inherent),
        };
        if let Some(group) = group {
            program.impls.entry(group).or_default().push(ImplEntry { def, key });
        }
    }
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
