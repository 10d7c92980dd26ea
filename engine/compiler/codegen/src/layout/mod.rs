//! Where the bytes of each type lie. Sizes are those of rustc on a 64-bit machine.
//!
//! A pointer takes eight bytes, of which the first four are the address. A wide pointer is followed by a
//! length, or by the address of its type's descriptor. Safe code cannot see the other four bytes, so they are never
//! written. In a program that uses unsafe code they are zero, and a raw pointer may use them.

mod enums;
mod fields;
mod futures;

use crate::lir::Class;
use crate::piece::{self, Piece};
use fields::{Extent, Rules};
use mutarium_abi::Scalar;
use mutarium_ir::program::{Bodies, Measures};
use mutarium_ir::{DefId, FloatTy, IntTy, Lang, Program, Ty, TyKind, limits, ty::flags};
use mutarium_lower::StateMachine;
use mutarium_types::Oracle;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A value with more pieces stays in memory, and is passed by its address.
const MOST_PIECES: usize = 5;
const POINTER_BYTES: u32 = 8;

#[derive(Debug)]
pub struct Layout {
    pub ty: Ty,
    /// For an unsized type, the size and the alignment are the least that a value can have.
    pub size: u32,
    pub align: u32,
    pub shape: Shape,
    /// `None` for a type that stays in memory.
    pub pieces: Option<Vec<Piece>>,
    /// Present if the type is unsized.
    pub metadata: Option<Metadata>,
    pub is_uninhabited: bool,
    /// Whether a value can change behind a shared reference.
    pub has_cell: bool,
    niche: Option<Niche>,
}

#[derive(Debug)]
pub enum Shape {
    Scalar(Scalar),
    /// A reference, a raw pointer or a function pointer.
    Pointer(Option<Metadata>),
    /// An array, or without a count a slice or `str`.
    Sequence {
        element: Rc<Layout>,
        count: Option<u64>,
    },
    Dyn,
    /// An enum. A struct, a tuple or a closure has one variant, and `!` has none.
    Variants {
        variants: Vec<Vec<Field>>,
        tag: Tag,
    },
}

#[derive(Clone, Debug)]
pub struct Field {
    /// A `dyn` tail lies at the next multiple of its alignment.
    pub offset: u32,
    pub layout: Rc<Layout>,
    /// The niche of the field's type, or a niche that the library declares for this field.
    niche: Option<Niche>,
}

/// How a value tells its variant.
#[derive(Clone, Copy, Debug)]
pub enum Tag {
    /// Only this variant can exist.
    Only(u32),
    /// The piece is the variant's index.
    Direct(Piece),
    /// The piece is the declared discriminant, which is not the index.
    Declared(Piece),
    /// Variants `first..=last` are numbered in a niche of the variant `untagged`.
    Niche { niche: Niche, first: u32, last: u32, untagged: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metadata {
    Length,
    Descriptor,
}

/// A run of values that a piece never has.
#[derive(Clone, Copy, Debug)]
pub struct Niche {
    pub piece: Piece,
    /// The second piece of a 128-bit number, which is zero in the niche.
    pub upper_half: Option<Piece>,
    pub start: u64,
    /// The width of the scalar that rustc has here, and its unused values. These two decide sizes, although our
    /// piece may be narrower, as that of a pointer is.
    bytes: u32,
    count: u128,
}

impl Niche {
    /// The values above `greatest`.
    fn above(piece: Piece, greatest: u64) -> Niche {
        let count = (1 << piece.ty.bits()) - 1 - u128::from(greatest);
        Niche { piece, upper_half: None, start: greatest + 1, bytes: piece.size(), count }
    }

    fn zero(piece: Piece, bytes: u32) -> Niche {
        Niche { piece, upper_half: (bytes == 16).then(|| piece.moved_by(8)), start: 0, bytes, count: 1 }
    }

    fn count_of(niche: Option<Niche>) -> u128 {
        niche.map_or(0, |niche| niche.count)
    }

    fn end(self) -> u64 {
        u64::from(self.piece.offset) + u64::from(self.bytes)
    }

    fn moved_by(self, offset: u32) -> Niche {
        let upper_half = self.upper_half.map(|piece| piece.moved_by(offset));
        Niche { piece: self.piece.moved_by(offset), upper_half, ..self }
    }

    /// What is left once the first values are taken, if there are that many.
    fn without(self, taken: u32) -> Option<Niche> {
        let (start, count) = (self.start + u64::from(taken), self.count.checked_sub(taken.into())?);
        (u128::from(start) <= 1 << self.piece.ty.bits()).then_some(Niche { start, count, ..self })
    }
}

impl Metadata {
    pub fn class(self) -> Class {
        if self == Metadata::Length { Class::I64 } else { Class::I32 }
    }
}

impl Layout {
    fn new(ty: &Ty, size: u32, align: u32, shape: Shape) -> Layout {
        let (metadata, pieces, niche) = (None, None, None);
        Layout {
            ty: ty.clone(),
            size,
            align,
            shape,
            pieces,
            metadata,
            is_uninhabited: false,
            has_cell: false,
            niche,
        }
    }

    pub fn scalar(&self) -> Option<Scalar> {
        if let Shape::Scalar(scalar) = self.shape { Some(scalar) } else { None }
    }

    /// The type in which a number or a pointer is converted and compared.
    pub fn number(&self) -> Scalar {
        match (&self.shape, self.pieces.as_deref()) {
            (Shape::Pointer(_), Some([address, ..])) => address.ty,
            _ => self.scalar().unwrap_or(Scalar::U32),
        }
    }

    /// Whether bytes that are all zero make a value of the type.
    pub fn may_be_zeros(&self, program: &Program) -> bool {
        let all_may = |fields: &Vec<Field>| {
            fields.iter().all(|field| {
                field.niche.is_none_or(|niche| niche.start != 0) && field.layout.may_be_zeros(program)
            })
        };
        !self.is_uninhabited
            && match (&self.shape, self.ty.kind()) {
                (_, TyKind::Adt(def, _)) if program.adt(*def).is_union => true,
                (Shape::Pointer(metadata), _) => {
                    self.niche.is_none() && *metadata != Some(Metadata::Descriptor)
                }
                (Shape::Sequence { element, count }, _) => *count == Some(0) || element.may_be_zeros(program),
                (Shape::Variants { variants, tag: Tag::Only(only) }, _) => all_may(&variants[*only as usize]),
                (Shape::Variants { .. } | Shape::Scalar(_) | Shape::Dyn, _) => true,
            }
    }

    pub fn variants(&self) -> &[Vec<Field>] {
        if let Shape::Variants { variants, .. } = &self.shape { variants } else { &[] }
    }

    pub fn fields(&self) -> &[Field] {
        self.variants().first().map_or(&[], |fields| fields)
    }

    pub fn tag(&self) -> Tag {
        if let Shape::Variants { tag, .. } = self.shape { tag } else { Tag::Only(0) }
    }

    /// The element and the count of an array or slice.
    pub fn sequence(&self) -> (&Rc<Layout>, Option<u64>) {
        let Shape::Sequence { element, count } = &self.shape else {
            panic!("a type without elements is indexed")
        };
        (element, *count)
    }
}

pub fn measure(program: &Program, ty: &Ty) -> Option<Measures> {
    let unmutated = Bodies::default();
    let mut layouts = Layouts::new(Oracle::monomorphic(program), &unmutated);
    let layout = layouts.of(ty);
    let offsets = layout.fields().iter().map(|field| field.offset).collect();
    // The size of a future depends on its mutants.
    let is_known = layouts.refusal.is_none()
        && layouts.machines.is_empty()
        && !layouts.known.keys().any(|ty| *ty.kind() == TyKind::Error);
    is_known.then_some(Measures { size: layout.size, align: layout.align, offsets })
}

pub fn integer_scalar(int: IntTy) -> Scalar {
    use Scalar::*;
    [I8, I16, I32, I64, I128, I64, U8, U16, U32, U64, U128, U64][int as usize]
}

pub struct Layouts<'p> {
    pub oracle: Oracle<'p>,
    /// What was wrong with the first type whose layout is only a stand-in.
    pub refusal: Option<String>,
    /// How many structs and enums are being laid out, each for a field of the one before.
    depth: u32,
    is_too_deep: bool,
    known: FxHashMap<Ty, Rc<Layout>>,
    may_be_unsized: FxHashMap<DefId, bool>,
    /// The mutants in an `async` block have a say in its layout.
    mutated: &'p Bodies,
    machines: FxHashMap<DefId, Rc<StateMachine>>,
    offsets: FxHashMap<Ty, Rc<futures::Offsets>>,
}

impl<'p> Layouts<'p> {
    pub fn new(oracle: Oracle<'p>, mutated: &'p Bodies) -> Layouts<'p> {
        Layouts {
            oracle,
            refusal: None,
            depth: 0,
            is_too_deep: false,
            known: FxHashMap::default(),
            may_be_unsized: FxHashMap::default(),
            mutated,
            machines: FxHashMap::default(),
            offsets: FxHashMap::default(),
        }
    }

    pub fn of(&mut self, ty: &Ty) -> Rc<Layout> {
        if let Some(layout) = self.known.get(ty) {
            return layout.clone();
        }
        let layout = Rc::new(self.compute(ty));
        self.known.insert(ty.clone(), layout.clone());
        layout
    }

    /// The layout of a generic type with these arguments.
    pub fn instantiate(&mut self, ty: &Ty, args: &[Ty]) -> Rc<Layout> {
        match ty.kind() {
            TyKind::Param(index) => self.of(&args[*index as usize]),
            _ if ty.has(!flags::CLOSURE) => self.of(&self.oracle.instantiate(ty, args)),
            _ => self.of(ty),
        }
    }

    fn compute(&mut self, ty: &Ty) -> Layout {
        match ty.kind() {
            TyKind::Bool => scalar(ty, Scalar::Bool, Some(1)),
            TyKind::Char => scalar(ty, Scalar::U32, Some(char::MAX.into())),
            TyKind::Int(int) => scalar(ty, integer_scalar(*int), None),
            TyKind::Float(FloatTy::F32) => scalar(ty, Scalar::F32, None),
            TyKind::Float(FloatTy::F64) => scalar(ty, Scalar::F64, None),
            TyKind::Ref(_, _, target) | TyKind::Ptr(_, target) => self.pointer(ty, Some(target)),
            TyKind::FnPtr(..) => self.pointer(ty, None),
            TyKind::Str => self.sequence(ty, &Ty::int(IntTy::U8), None),
            TyKind::Slice(element) => self.sequence(ty, element, None),
            TyKind::Array(element, length) if let TyKind::Const(count) = length.kind() => {
                self.sequence(ty, element, Some(*count))
            }
            TyKind::Dyn(..) => Layout {
                metadata: Some(Metadata::Descriptor),
                has_cell: true,
                ..Layout::new(ty, 0, 1, Shape::Dyn)
            },
            TyKind::Never => {
                self.assemble(ty, Vec::new(), Tag::Only(0), fields::arrange(&mut [], Rules::FREE))
            }
            TyKind::FnDef(..) => self.record(ty, Vec::new(), Rules::FREE),
            TyKind::Closure(def, args) if self.oracle.program.is_async_block(*def) => {
                self.nested(ty, |layouts| layouts.future(ty, *def, args))
            }
            TyKind::Tuple(_) | TyKind::Closure(..) => {
                let fields = self.fields(ty, 0);
                // To rustc the last field of a tuple may be unsized.
                self.record(
                    ty,
                    fields,
                    Rules { has_tail: matches!(ty.kind(), TyKind::Tuple(_)), ..Rules::FREE },
                )
            }
            TyKind::Adt(def, _) => self.nested(ty, |layouts| layouts.adt(ty, *def)),
            TyKind::Array(..)
            | TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Const(_)
            | TyKind::Lifetime(_)
            | TyKind::Infer(_)
            | TyKind::Error => {
                // No value of a type that is left out is ever made, but other types may have room for one.
                if *ty.kind() != TyKind::Error || !self.oracle.program.is_partial() {
                    self.refuse(ty, "cannot be worked out once generics are filled in");
                }
                self.record(ty, Vec::new(), Rules::FREE)
            }
        }
    }

    /// A function pointer has no target.
    fn pointer(&mut self, ty: &Ty, target: Option<&Ty>) -> Layout {
        let metadata = target.and_then(|target| self.metadata(target));
        let is_raw = matches!(ty.kind(), TyKind::Ptr(..));
        let address = Piece { offset: 0, ty: Scalar::U32, is_padded: self.oracle.program.uses_unsafe.get() };
        let number = Piece::new(0, Scalar::U64);
        let mut pieces = vec![if is_raw && address.is_padded { number } else { address }];
        pieces.extend(
            metadata
                .map(|kind| if kind == Metadata::Length { number } else { address }.moved_by(POINTER_BYTES)),
        );
        let size = POINTER_BYTES * pieces.len() as u32;
        Layout {
            pieces: Some(pieces),
            niche: (!is_raw).then(|| Niche::zero(address, POINTER_BYTES)),
            ..Layout::new(ty, size, POINTER_BYTES, Shape::Pointer(metadata))
        }
    }

    /// Lays out a type that could hold itself.
    fn nested(&mut self, ty: &Ty, lay_out: impl FnOnce(&mut Self) -> Layout) -> Layout {
        // Once one type is too deep, its siblings are not followed either.
        self.is_too_deep |= self.depth >= limits::VALUE_NESTING || ty.size() > limits::TYPE_SIZE;
        if self.is_too_deep && self.depth > 0 {
            let limit = limits::VALUE_NESTING;
            self.refusal
                .get_or_insert_with(|| format!("types hold each other more than {limit} levels deep"));
            return self.record(ty, Vec::new(), Rules::FREE);
        }
        self.depth += 1;
        let layout = lay_out(self);
        self.depth -= 1;
        layout
    }

    fn adt(&mut self, ty: &Ty, def: DefId) -> Layout {
        match self.oracle.program.adt(def) {
            adt if adt.is_enum => self.enumeration(ty, def),
            adt if adt.is_union => {
                let fields = self.fields(ty, 0);
                let extent = fields::overlay(&fields, Rules::of(adt));
                Layout { is_uninhabited: false, ..self.assemble(ty, vec![fields], Tag::Only(0), extent) }
            }
            _ => self.structure(ty, def),
        }
    }

    /// Found without a layout, since a type may point to itself.
    fn metadata(&mut self, target: &Ty) -> Option<Metadata> {
        let mut tail = target.clone();
        for _ in 0..limits::VALUE_NESTING {
            tail = match tail.kind() {
                TyKind::Str | TyKind::Slice(_) => return Some(Metadata::Length),
                TyKind::Dyn(..) => return Some(Metadata::Descriptor),
                TyKind::Adt(def, _) if self.may_be_unsized(*def) => self.oracle.fields(&tail, 0).pop()?,
                _ => break,
            };
        }
        None
    }

    fn may_be_unsized(&mut self, def: DefId) -> bool {
        let program = self.oracle.program;
        *self.may_be_unsized.entry(def).or_insert_with(|| {
            let adt = program.adt(def);
            !adt.is_enum
                && program.signature(adt.variants[0]).inputs().last().is_some_and(|last| {
                    let last = last.erased();
                    !Oracle::within(program, def).is_sized(&last)
                })
        })
    }

    fn fields(&mut self, ty: &Ty, variant: u32) -> Vec<Field> {
        let types = self.oracle.fields(ty, variant);
        types
            .iter()
            .map(|ty| self.of(ty))
            .map(|layout| Field { offset: 0, niche: layout.niche, layout })
            .collect()
    }

    fn refuse(&mut self, ty: &Ty, reason: &str) {
        let program = self.oracle.program;
        self.refusal.get_or_insert_with(|| {
            format!("the type `{}` {reason}", program.show(mutarium_ir::CrateId::STD.root()).ty(ty))
        });
    }

    fn checked_size(&mut self, ty: &Ty, size: u64) -> u32 {
        if size > limits::VALUE_BYTES {
            self.refuse(ty, &format!("takes more than {} MiB", limits::VALUE_BYTES >> 20));
        }
        size.min(limits::VALUE_BYTES) as u32
    }

    fn sequence(&mut self, ty: &Ty, element: &Ty, count: Option<u64>) -> Layout {
        let element = self.of(element);
        let size = self.checked_size(ty, count.unwrap_or(0).saturating_mul(element.size.into()));
        let pieces = match (count, &element.pieces) {
            (Some(_), _) if size == 0 => Some(Vec::new()),
            (Some(count), Some(pieces)) if count * pieces.len().max(1) as u64 <= MOST_PIECES as u64 => {
                let at = |index| pieces.iter().map(move |piece| piece.moved_by(index));
                Some((0..count as u32).map(|index| index * element.size).flat_map(at).collect())
            }
            _ => None,
        };
        let has_elements = count.is_some_and(|count| count > 0);
        Layout {
            pieces,
            metadata: count.is_none().then_some(Metadata::Length),
            is_uninhabited: has_elements && element.is_uninhabited,
            has_cell: element.has_cell,
            niche: element.niche.filter(|_| has_elements),
            ..Layout::new(ty, size, element.align, Shape::Sequence { element: element.clone(), count })
        }
    }

    fn structure(&mut self, ty: &Ty, def: DefId) -> Layout {
        let program = self.oracle.program;
        let adt = program.adt(def);
        let mut fields = self.fields(ty, 0);
        for (field, declared) in fields.iter_mut().zip(&program.variant(adt.variants[0]).fields) {
            let first_piece = field.layout.pieces.iter().flatten().next().copied();
            if let Some((piece, greatest)) = first_piece.zip(declared.at_most) {
                field.niche = Some(Niche::above(piece, greatest));
            }
        }
        if adt.non_null {
            let layout = &fields[0].layout;
            let bytes = if layout.scalar().is_some() { layout.size } else { POINTER_BYTES };
            fields[0].niche = layout.pieces.iter().flatten().next().map(|&piece| Niche::zero(piece, bytes));
        }
        let rules = Rules { has_tail: self.may_be_unsized(def), ..Rules::of(adt) };
        let mut layout = self.record(ty, fields, rules);
        if def == program.lang(Lang::UnsafeCell) {
            (layout.has_cell, layout.niche) = (true, None);
        }
        layout
    }

    /// A type with one variant.
    fn record(&mut self, ty: &Ty, mut fields: Vec<Field>, rules: Rules) -> Layout {
        let extent = fields::arrange(&mut fields, rules);
        let metadata = fields.last().and_then(|last| last.layout.metadata);
        Layout { metadata, ..self.assemble(ty, vec![fields], Tag::Only(0), extent) }
    }

    /// The layout of variants whose fields have been placed.
    fn assemble(&mut self, ty: &Ty, variants: Vec<Vec<Field>>, tag: Tag, extent: Extent) -> Layout {
        let size = self.checked_size(ty, extent.size);
        let fields = || variants.iter().flatten();
        let pieces = fields().all(|field| field.layout.pieces.is_some()).then(|| {
            let mut pieces: Vec<Piece> = fields()
                .flat_map(|field| {
                    field.layout.pieces.iter().flatten().map(|piece| piece.moved_by(field.offset))
                })
                .collect();
            if let Tag::Direct(piece) | Tag::Declared(piece) = tag {
                pieces.push(piece);
            }
            piece::merge(&mut pieces).then_some(pieces)
        });
        Layout {
            pieces: pieces.flatten().filter(|pieces| pieces.len() <= MOST_PIECES),
            is_uninhabited: variants.iter().all(|fields| is_uninhabited(fields)),
            has_cell: fields().any(|field| field.layout.has_cell),
            niche: extent.niche,
            ..Layout::new(ty, size, extent.align, Shape::Variants { variants, tag })
        }
    }
}

pub fn const_bits(argument: &Ty) -> u64 {
    let TyKind::Const(bits) = argument.kind() else { panic!("a type stands for a constant") };
    *bits
}

/// `greatest` is the type's greatest value, if its bytes could hold a greater one.
fn scalar(ty: &Ty, scalar: Scalar, greatest: Option<u64>) -> Layout {
    let size = scalar.bits() / 8;
    let piece = Piece::new(0, scalar);
    Layout {
        pieces: Some(if size == 16 { vec![piece, piece.moved_by(8)] } else { vec![piece] }),
        niche: greatest.map(|greatest| Niche::above(piece, greatest)),
        ..Layout::new(ty, size, size, Shape::Scalar(scalar))
    }
}

fn is_uninhabited(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.layout.is_uninhabited)
}
