//! The control-flow IR: typed places, moves, borrows and drops in a reducible graph of blocks.
//!
//! A panic ends the test, so nothing unwinds, and calls and drops are plain statements. Types are erased, in
//! terms of the body's generic parameters.

use crate::typed::{Conversion, CounterId, GuardId, SiteId};
use crate::{BinaryOp, DefId, Mutability, Span, Ty, Tys, UnaryOp, hir};
use index_vec::{IndexVec, define_index_type};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

define_index_type! { pub struct Local = u32; }
define_index_type! { pub struct BlockId = u32; }

pub const RETURN: Local = Local::from_raw_unchecked(0);
pub const ENTRY: BlockId = BlockId::from_raw_unchecked(0);

/// The body of a function, closure, constant or static; the last two take no arguments.
///
/// Local 0 is the result and the arguments follow. A closure's first argument is the closure itself, by `&`, `&mut`
/// or value according to its kind, with its captures as fields. Its other arguments are not in a tuple.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub argument_count: u32,
    pub locals: IndexVec<Local, LocalDecl>,
    pub blocks: IndexVec<BlockId, Block>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LocalDecl {
    pub ty: Ty,
    /// The local lives in static memory, one copy for each instance of the body, so that a borrow of a constant
    /// expression outlives the call. It is assigned the same value each time, and never dropped.
    pub is_promoted: bool,
    /// The variable that this is. Temporaries have none.
    #[serde(skip)]
    pub variable: Option<hir::LocalId>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub statements: Vec<Statement>,
    pub terminator: Terminator,
    /// The span of the terminator.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Statement {
    pub kind: StatementKind,
    /// For a call or a checked operation, the place that its panic names.
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum StatementKind {
    /// Stores without dropping the old value. An aggregate's operands never overlap the place.
    Assign(Place, Rvalue),
    /// The callee's type is `FnDef` or `FnPtr`. The result overlaps no argument, and the callee may overwrite
    /// a moved argument.
    Call {
        callee: Operand,
        args: Vec<Operand>,
        result: Place,
        from_call_trait: bool,
    },
    /// Before drop elaboration, drops the place if it is initialised. After drop elaboration, always drops it.
    Drop(Place),
    /// Frees a `Box` whose contents are gone. Only after drop elaboration.
    FreeBox(Place),
    /// Panics unless `index < len`.
    BoundsCheck {
        index: Operand,
        len: Operand,
    },
    Count(CounterId),
    /// This statement and the next two are for the borrow checker, and are gone after drop elaboration.
    StorageDead(Local),
    /// Requires the place to be initialised and readable, as `match` does of its scrutinee.
    Inspect(Place),
    /// The place has this written type, lifetimes included.
    Ascribe(Place, Ty),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Terminator {
    Goto(BlockId),
    /// On a `bool`.
    If {
        condition: Operand,
        then: BlockId,
        otherwise: BlockId,
    },
    /// On the bits of an integer or `char`.
    Switch {
        value: Operand,
        cases: Vec<(u128, BlockId)>,
        otherwise: BlockId,
    },
    Return,
    Unreachable,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub local: Local,
    pub projection: Vec<Projection>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Projection {
    /// A reference, a raw pointer or a `Box`.
    Deref,
    /// A field of a tuple, closure, struct (variant 0) or enum, with its type.
    Field { variant: u32, index: u32, ty: Ty },
    /// By a `usize` that has been checked.
    Index(Local),
    /// From a pattern. Counted from the end, the last element has offset 1.
    ConstantIndex { offset: u32, from_end: bool },
    /// From a pattern: an array or slice without its first and last elements, with the type of what remains.
    Subslice { skip_start: u32, skip_end: u32, ty: Ty },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Operand {
    Copy(Place),
    Move(Place),
    Constant(Constant, Ty),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Constant {
    /// The bits of a number, `bool` or `char`, with those beyond the type's width zero.
    Scalar(u128),
    /// A `&str`, `&[u8]` or `&[u8; N]`.
    Bytes(Rc<[u8]>),
    /// The only value of its type, such as `()` or a function.
    ZeroSized,
    /// A fresh copy of a constant's value.
    Item(DefId, Tys),
    Param(u32),
    /// A reference to a static.
    Static(DefId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Rvalue {
    Use(Operand),
    /// An array of copies, as long as the place's type says. The operand's bytes are copied, even those of a constant
    /// that is not `Copy`.
    Repeat(Operand),
    /// An array, tuple, closure, struct (variant 0) or enum, by the type of the place. Fields are in order.
    Aggregate {
        variant: u32,
        fields: Vec<Operand>,
    },
    Borrow {
        mutability: Mutability,
        two_phase: bool,
        place: Place,
    },
    RawBorrow(Mutability, Place),
    /// `Unary` and `Binary` panic on overflow and division by zero, as a debug build does.
    Unary {
        op: UnaryOp,
        operand: Operand,
        site: Option<SiteId>,
    },
    Binary {
        op: BinaryOp,
        left: Operand,
        right: Operand,
        site: Option<SiteId>,
    },
    /// To the type of the place. Never `Identity`.
    Convert(Conversion, Operand),
    /// The number of an enum's variant, not its declared discriminant, as a `u32`.
    VariantIndex(Place),
    /// Of an array or slice.
    Len(Place),
    Guard(GuardId),
}

impl From<Local> for Place {
    fn from(local: Local) -> Place {
        Place { local, projection: Vec::new() }
    }
}

impl Projection {
    /// The type that the step leads to from `base`.
    pub fn ty(&self, base: &Ty) -> Ty {
        match self {
            Projection::Field { ty, .. } | Projection::Subslice { ty, .. } => ty.clone(),
            Projection::Deref | Projection::Index(_) | Projection::ConstantIndex { .. } => {
                base.kind().children().next().cloned().unwrap_or_else(Ty::error)
            }
        }
    }
}

impl Body {
    pub fn place_ty(&self, place: &Place) -> Ty {
        place.projection.iter().fold(self.locals[place.local].ty.clone(), |ty, step| step.ty(&ty))
    }

    pub fn operand_ty(&self, operand: &Operand) -> Ty {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.place_ty(place),
            Operand::Constant(_, ty) => ty.clone(),
        }
    }
}

impl Terminator {
    pub fn successors(&self) -> impl Iterator<Item = BlockId> {
        let (cases, last): (&[(u128, BlockId)], _) = match self {
            Terminator::Goto(target) => (&[], [Some(*target), None]),
            Terminator::If { then, otherwise, .. } => (&[], [Some(*then), Some(*otherwise)]),
            Terminator::Switch { cases, otherwise, .. } => (cases, [Some(*otherwise), None]),
            Terminator::Return | Terminator::Unreachable => (&[], [None, None]),
        };
        cases.iter().map(|&(_, target)| target).chain(last.into_iter().flatten())
    }
}
