//! Types, shared by reference count, each with its hash and a summary of what it contains.
//!
//! Signatures keep their lifetimes, for the borrow checker. Everywhere else they are erased, and
//! [`Ty::substitute`] erases them on the way.

use crate::{DefId, FnHeader};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

#[derive(Clone)]
pub struct Ty(Rc<Summarised>);

/// Generic arguments: types and constants by parameter number and then, in signatures only, lifetimes.
pub type Tys = Rc<[Ty]>;

const LEAF_COUNT: usize = 256;

thread_local! {
    /// The commonest types without children, each allocated once. They are half of all that a compilation makes.
    static LEAVES: Box<[OnceCell<Ty>]> = vec![OnceCell::new(); LEAF_COUNT].into();
}

struct Summarised {
    kind: TyKind,
    hash: u64,
    size: u32,
    flags: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TyKind {
    Bool,
    Char,
    Int(IntTy),
    Float(FloatTy),
    Str,
    Never,
    Tuple(Tys),
    /// The element and the length.
    Array(Ty, Ty),
    Slice(Ty),
    Ref(Region, Mutability, Ty),
    Ptr(Mutability, Ty),
    Adt(DefId, Tys),
    /// A function, or the constructor of a tuple variant.
    FnDef(DefId, Tys),
    /// The inputs, then the output.
    FnPtr(FnHeader, Tys),
    /// A closure, with the generic arguments of the body that holds it.
    Closure(DefId, Tys),
    /// The principal trait's arguments without `Self`, then a type for each of `DynShape::bindings`. In a
    /// signature the principal's lifetimes follow, and last the object's own.
    Dyn(Rc<DynShape>, Tys),
    Param(u32),
    /// An associated type of a trait, with the trait's arguments and its own.
    Projection(DefId, Tys),
    /// An `impl Trait`, with its function's generic arguments. In a signature, the lifetimes that it captures follow.
    Opaque(DefId, Tys),
    /// The bits of a const argument.
    Const(u64),
    /// A lifetime among generic arguments.
    Lifetime(Region),
    Infer(u32),
    /// Stands where an error has been reported.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct DynShape {
    pub principal: Option<DefId>,
    /// Associated types, sorted.
    pub bindings: Vec<DefId>,
    /// Auto traits, sorted.
    pub markers: Vec<DefId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Region {
    Erased,
    Static,
    /// A declared lifetime of `owner`. Higher numbers stand for the lifetimes that are elided in its inputs or impl
    /// header.
    Param {
        owner: DefId,
        index: u32,
    },
    /// Introduced by `for<…>`, or elided in a function pointer or `Fn(…)`. Unique within its item.
    Bound(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Mutability {
    Shared,
    Mutable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntTy {
    I8,
    I16,
    I32,
    I64,
    I128,
    Isize,
    U8,
    U16,
    U32,
    U64,
    U128,
    Usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum FloatTy {
    F32,
    F64,
}

impl IntTy {
    pub const ALL: [IntTy; 12] = {
        use IntTy::*;
        [I8, I16, I32, I64, I128, Isize, U8, U16, U32, U64, U128, Usize]
    };

    pub fn name(self) -> &'static str {
        ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"]
            [self as usize]
    }

    pub fn bits(self) -> u32 {
        [8, 16, 32, 64, 128, 64][self as usize % 6]
    }

    pub fn is_signed(self) -> bool {
        (self as usize) < 6
    }

    /// Keeps the low bits that the type has room for. Integer constants are always stored this way.
    pub fn truncate(self, bits: u128) -> u128 {
        bits & (u128::MAX >> (128 - self.bits()))
    }

    /// Widens stored bits to 128, by the sign where the type has one.
    pub fn extend(self, bits: u128) -> i128 {
        let unused = 128 - self.bits();
        if self.is_signed() { (bits << unused) as i128 >> unused } else { bits as i128 }
    }

    pub fn max(self) -> u128 {
        self.truncate(u128::MAX) >> u32::from(self.is_signed())
    }
}

impl FloatTy {
    pub fn name(self) -> &'static str {
        match self {
            FloatTy::F32 => "f32",
            FloatTy::F64 => "f64",
        }
    }
}

/// What a type contains at any depth.
pub mod flags {
    pub const PARAM: u8 = 1;
    pub const INFER: u8 = 2;
    pub const PROJECTION: u8 = 4;
    pub const OPAQUE: u8 = 8;
    pub const REGION: u8 = 16;
    pub const ERROR: u8 = 32;
    pub const CLOSURE: u8 = 64;
}

impl TyKind {
    /// The types directly inside this one.
    pub fn children(&self) -> impl Iterator<Item = &Ty> + Clone {
        use TyKind::*;
        let (list, last): (&[Ty], Option<&Ty>) = match self {
            Array(element, length) => (std::slice::from_ref(element), Some(length)),
            Slice(inner) | Ref(_, _, inner) | Ptr(_, inner) => (&[], Some(inner)),
            Tuple(args)
            | Adt(_, args)
            | FnDef(_, args)
            | FnPtr(_, args)
            | Closure(_, args)
            | Dyn(_, args)
            | Projection(_, args)
            | Opaque(_, args) => (args, None),
            Bool | Char | Int(_) | Float(_) | Str | Never | Param(_) | Const(_) | Lifetime(_) | Infer(_)
            | Error => (&[], None),
        };
        list.iter().chain(last)
    }

    /// Its place among [`LEAVES`], if it has one.
    fn leaf_number(&self) -> Option<usize> {
        let number = match *self {
            TyKind::Bool => 0,
            TyKind::Char => 1,
            TyKind::Str => 2,
            TyKind::Never => 3,
            TyKind::Error => 4,
            TyKind::Tuple(ref fields) if fields.is_empty() => 5,
            TyKind::Float(float) => 6 + float as usize,
            TyKind::Int(int) => 8 + int as usize,
            TyKind::Param(index @ ..12) => 20 + index as usize,
            TyKind::Infer(index) => (index as usize).saturating_add(32),
            _ => return None,
        };
        (number < LEAF_COUNT).then_some(number)
    }

    fn own_flags(&self) -> u8 {
        match self {
            TyKind::Param(_) => flags::PARAM,
            TyKind::Infer(_) => flags::INFER,
            TyKind::Projection(..) => flags::PROJECTION,
            TyKind::Opaque(..) => flags::OPAQUE,
            TyKind::Closure(..) => flags::CLOSURE,
            TyKind::Error => flags::ERROR,
            TyKind::Lifetime(_) => flags::REGION,
            TyKind::Ref(region, ..) if *region != Region::Erased => flags::REGION,
            _ => 0,
        }
    }
}

impl Ty {
    pub fn new(kind: TyKind) -> Ty {
        match kind.leaf_number() {
            Some(number) => LEAVES.with(|leaves| leaves[number].get_or_init(|| Ty::allocate(kind)).clone()),
            None => Ty::allocate(kind),
        }
    }

    fn allocate(kind: TyKind) -> Ty {
        let (flags, size) = kind.children().fold((kind.own_flags(), 1u32), |(flags, size), child| {
            (flags | child.0.flags, size.saturating_add(child.0.size))
        });
        Ty(Rc::new(Summarised { hash: FxBuildHasher.hash_one(&kind), kind, size, flags }))
    }

    pub fn unit() -> Ty {
        Ty::tuple(Tys::default())
    }
    pub fn bool() -> Ty {
        Ty::new(TyKind::Bool)
    }
    pub fn never() -> Ty {
        Ty::new(TyKind::Never)
    }
    pub fn error() -> Ty {
        Ty::new(TyKind::Error)
    }
    pub fn int(int: IntTy) -> Ty {
        Ty::new(TyKind::Int(int))
    }
    pub fn usize() -> Ty {
        Ty::int(IntTy::Usize)
    }
    pub fn param(index: u32) -> Ty {
        Ty::new(TyKind::Param(index))
    }
    pub fn tuple(fields: impl Into<Tys>) -> Ty {
        Ty::new(TyKind::Tuple(fields.into()))
    }

    pub fn reference(mutability: Mutability, target: Ty) -> Ty {
        Ty::new(TyKind::Ref(Region::Erased, mutability, target))
    }

    pub fn kind(&self) -> &TyKind {
        &self.0.kind
    }

    /// Whether the type contains any of these [`flags`].
    pub fn has(&self, flags: u8) -> bool {
        self.0.flags & flags != 0
    }

    /// The number of nodes, counting shared parts each time that they appear.
    pub fn size(&self) -> u32 {
        self.0.size
    }

    pub fn is_unit(&self) -> bool {
        matches!(self.kind(), TyKind::Tuple(fields) if fields.is_empty())
    }

    pub fn is_never(&self) -> bool {
        matches!(self.kind(), TyKind::Never)
    }

    pub fn is_lifetime(&self) -> bool {
        matches!(self.kind(), TyKind::Lifetime(_))
    }

    /// A number, `bool` or `char`.
    pub fn is_scalar(&self) -> bool {
        matches!(self.kind(), TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_))
    }

    /// The same constructor around other children.
    pub fn map_children(&self, mut map: impl FnMut(&Ty) -> Ty) -> Ty {
        self.rebuild(&mut map, self.kind().children().count())
    }

    /// Maps the first `count` children, and leaves out any arguments after those.
    fn rebuild(&self, map: &mut dyn FnMut(&Ty) -> Ty, count: usize) -> Ty {
        use TyKind::*;
        let mut all = |args: &Tys| map_all(&args[..count], map);
        Ty::new(match self.kind() {
            Array(element, length) => Array(map(element), map(length)),
            Slice(element) => Slice(map(element)),
            Ref(region, mutability, target) => Ref(*region, *mutability, map(target)),
            Ptr(mutability, target) => Ptr(*mutability, map(target)),

            Tuple(args) => Tuple(all(args)),
            Adt(def, args) => Adt(*def, all(args)),
            FnDef(def, args) => FnDef(*def, all(args)),
            FnPtr(header, args) => FnPtr(*header, all(args)),
            Closure(def, args) => Closure(*def, all(args)),
            Dyn(shape, args) => Dyn(shape.clone(), all(args)),
            Projection(def, args) => Projection(*def, all(args)),
            Opaque(def, args) => Opaque(*def, all(args)),
            Bool | Char | Int(_) | Float(_) | Str | Never | Param(_) | Const(_) | Lifetime(_) | Infer(_)
            | Error => return self.clone(),
        })
    }

    /// Replaces parameters by `args` and erases lifetimes. Parameters past the end of `args` stay.
    pub fn substitute(&self, args: &[Ty]) -> Ty {
        if !self.has(if args.is_empty() { flags::REGION } else { flags::PARAM | flags::REGION }) {
            return self.clone();
        }
        match self.kind() {
            TyKind::Param(index) => args.get(*index as usize).unwrap_or(self).clone(),
            TyKind::Ref(_, mutability, target) => Ty::reference(*mutability, target.substitute(args)),
            kind => {
                let count = kind.children().filter(|child| !child.is_lifetime()).count();
                self.rebuild(&mut |child| child.substitute(args), count)
            }
        }
    }

    pub fn erased(&self) -> Ty {
        self.substitute(&[])
    }

    /// Whether this type or any inside it passes the test.
    pub fn any(&self, test: &mut dyn FnMut(&Ty) -> bool) -> bool {
        test(self) || self.kind().children().any(|child| child.any(test))
    }
}

/// The types and constants among generic arguments.
pub fn without_lifetimes(args: &[Ty]) -> &[Ty] {
    &args[..args.iter().rposition(|arg| !arg.is_lifetime()).map_or(0, |last| last + 1)]
}

/// One copy of the code that fills a list serves every caller.
pub fn map_all(list: &[Ty], map: &mut dyn FnMut(&Ty) -> Ty) -> Tys {
    list.iter().map(map).collect()
}

pub fn substitute_all(list: &[Ty], args: &[Ty]) -> Tys {
    map_all(without_lifetimes(list), &mut |ty| ty.substitute(args))
}

impl PartialEq for Ty {
    fn eq(&self, other: &Ty) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || (self.0.hash == other.0.hash && self.0.kind == other.0.kind)
    }
}

impl Eq for Ty {}

impl Hash for Ty {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash);
    }
}

impl std::fmt::Debug for Ty {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.kind().fmt(formatter)
    }
}
