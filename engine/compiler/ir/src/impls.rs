//! Finds impls by trait and by the outermost constructor of their `Self` type.

use crate::{DefId, FloatTy, IntTy, Mutability, Ty, TyKind};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeKey {
    Bool,
    Char,
    Int(IntTy),
    Float(FloatTy),
    Str,
    Never,
    Tuple(u32),
    Array,
    Slice,
    Ref(Mutability),
    Ptr(Mutability),
    Adt(DefId),
    FnPtr,
    Dyn(Option<DefId>),
    /// A type that no impl can name, so that only blanket impls apply.
    Unnameable,
}

impl TypeKey {
    /// `None` for a type that is not yet known.
    pub fn of(ty: &Ty) -> Option<TypeKey> {
        Some(match ty.kind() {
            TyKind::Bool => TypeKey::Bool,
            TyKind::Char => TypeKey::Char,
            TyKind::Int(int) => TypeKey::Int(*int),
            TyKind::Float(float) => TypeKey::Float(*float),
            TyKind::Str => TypeKey::Str,
            TyKind::Never => TypeKey::Never,
            TyKind::Tuple(fields) => TypeKey::Tuple(fields.len() as u32),
            TyKind::Array(..) => TypeKey::Array,
            TyKind::Slice(_) => TypeKey::Slice,
            TyKind::Ref(_, mutability, _) => TypeKey::Ref(*mutability),
            TyKind::Ptr(mutability, _) => TypeKey::Ptr(*mutability),
            TyKind::Adt(def, _) => TypeKey::Adt(*def),
            TyKind::FnPtr(..) => TypeKey::FnPtr,
            TyKind::Dyn(shape, _) => TypeKey::Dyn(shape.principal),
            TyKind::FnDef(..)
            | TyKind::Closure(..)
            | TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Const(_)
            | TyKind::Lifetime(_) => TypeKey::Unnameable,
            TyKind::Infer(_) | TyKind::Error => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ImplGroup {
    OfTrait(DefId),
    Inherent(TypeKey),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ImplEntry {
    pub def: DefId,
    /// `None` for a blanket impl.
    pub key: Option<TypeKey>,
}

pub type ImplIndex = FxHashMap<ImplGroup, Vec<ImplEntry>>;
