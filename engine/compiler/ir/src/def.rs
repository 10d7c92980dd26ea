//! Definitions: what each item is called, where it lives and what it contains. No types yet.

use crate::image::names::in_order;
use crate::{CrateId, FnHeader, IntTy, Name, Span, limits};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A crate in the high bits, and in the low bits the position among that crate's definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefId(pub(crate) u32);

/// For the definitions of each crate. The item that takes a crate past its limit may add as many again.
const ROOM: u32 = (2 * limits::DEFINITIONS).next_power_of_two();
const _: () = assert!(ROOM as u64 * limits::CRATES as u64 <= 1 << u32::BITS);

impl DefId {
    pub fn new(krate: CrateId, index: u32) -> DefId {
        DefId(krate.0 * ROOM + index)
    }

    pub fn krate(self) -> CrateId {
        CrateId(self.0 / ROOM)
    }

    /// The position in its crate.
    pub fn index(self) -> usize {
        (self.0 % ROOM) as usize
    }

    pub fn is_std(self) -> bool {
        self.krate() == CrateId::STD
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Def {
    pub name: Name,
    pub kind: DefKind,
    /// The enclosing definition. A crate's root has none, unless it is a doc test of a snippet.
    pub parent: Option<DefId>,
    pub visibility: Visibility,
    pub generics: Generics,
    /// The name, or for a definition without one its first tokens.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    /// The items of traits and trait impls, and the fields of enums, are public too.
    Public,
    /// Visible in this module and below.
    Within(DefId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum DefKind {
    /// A module, or a block that holds items.
    Module(Module),
    Adt(Adt),
    /// A struct has exactly one variant, which is also its constructor in the value namespace.
    Variant(Variant),
    Trait {
        items: Vec<(Name, DefId)>,
        is_auto: bool,
        is_unsafe: bool,
    },
    Impl {
        items: Vec<(Name, DefId)>,
        of_trait: Option<DefId>,
        is_negative: bool,
        is_unsafe: bool,
    },
    TypeAlias,
    AssocType,
    Function(Function),
    /// A free or associated constant. Only one in a trait can lack a value.
    Const {
        has_value: bool,
    },
    Static {
        is_mutable: bool,
    },
    Macro(Macro),
    /// A closure or an `async` block. Its parent is the function or constant whose body holds it, however deeply it is nested.
    Closure,
    /// An `impl Trait` in a return type. Its parent is the function.
    Opaque,
    /// An expression inside a type, or a discriminant.
    AnonConst(ConstRole),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Module {
    pub is_block: bool,
    #[serde(serialize_with = "in_order")]
    pub types: FxHashMap<Name, Binding>,
    #[serde(serialize_with = "in_order")]
    pub values: FxHashMap<Name, Binding>,
    #[serde(serialize_with = "in_order")]
    pub macros: FxHashMap<Name, Binding>,
    /// In an image, the names that are left out, each with the cause. An empty name stands for any.
    pub left_out: Vec<(Name, String)>,
    /// At a crate's root, the functions with `#[no_mangle]`, `#[export_name]` or `#[link_name]`.
    pub symbols: Vec<(Name, DefId)>,
    /// At a crate's root, the static with `#[global_allocator]`.
    pub global_allocator: Option<DefId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Binding {
    pub def: DefId,
    pub visibility: Visibility,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Adt {
    pub is_enum: bool,
    /// A union has one variant, as a struct has.
    pub is_union: bool,
    pub variants: Vec<DefId>,
    pub repr_int: Option<IntTy>,
    pub repr_c: bool,
    pub is_transparent: bool,
    /// The greatest alignment that `#[repr(packed)]` leaves to a field.
    pub packed: Option<u32>,
    /// The least alignment, from `#[repr(align(…))]`.
    pub align: Option<u32>,
    pub non_exhaustive: bool,
    pub coerce_unsized: bool,
    pub non_null: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    pub index: u32,
    pub shape: Shape,
    /// The fields of a tuple variant are called `0`, `1` and so on.
    pub fields: Vec<Field>,
    pub discriminant: Option<DefId>,
    /// It is `#[non_exhaustive]`, or is a struct that is.
    pub non_exhaustive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    Unit,
    Tuple,
    Named,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: Name,
    pub visibility: Visibility,
    /// The library's `#[at_most(…)]` on an unsigned field of a struct. The greater values are a niche.
    pub at_most: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Function {
    pub has_self: bool,
    pub has_body: bool,
    pub is_const: bool,
    /// Its signature returns an `impl Future`, and its body is one `async` block.
    pub is_async: bool,
    pub header: FnHeader,
    /// It is declared in an `extern` block.
    pub is_foreign: bool,
    pub is_intrinsic: bool,
    /// It has `#[track_caller]`.
    pub tracks_caller: bool,
    /// A program that names this function of the library can tell whether panics unwind.
    pub observes_unwinding: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Macro {
    Builtin,
    Rules {
        /// Only for a macro that an image exports.
        text: String,
        /// It has `#[macro_export(local_inner_macros)]`.
        calls_own_macros: bool,
    },
    Procedural(crate::procedural::MacroKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConstRole {
    ArrayLength,
    GenericArgument,
    /// Its parent is the variant.
    Discriminant,
}

/// A definition's type and const parameters are numbered after those that it inherits.
///
/// Associated items, variants, closures and opaque types inherit from their parent; nothing else does. A
/// trait's parameter 0 is `Self`. Each `impl Trait` among a function's inputs is a last, synthetic parameter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Generics {
    pub inherited: u32,
    pub params: Vec<GenericParam>,
    /// The definition's own declared lifetimes, with their apostrophes.
    pub lifetimes: Vec<Name>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GenericParam {
    pub name: Name,
    pub is_const: bool,
    pub is_synthetic: bool,
}

impl Generics {
    pub fn count(&self) -> usize {
        self.inherited as usize + self.params.len()
    }
}

impl Def {
    /// The items of a trait or an impl.
    pub fn items(&self) -> &[(Name, DefId)] {
        match &self.kind {
            DefKind::Trait { items, .. } | DefKind::Impl { items, .. } => items,
            _ => &[],
        }
    }

    pub fn item(&self, name: &str) -> Option<DefId> {
        self.items().iter().find(|(item, _)| item == name).map(|&(_, def)| def)
    }
}
