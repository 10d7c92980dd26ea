//! The control-flow IR: typed places, moves, borrows and drops in a reducible graph of blocks.
//!
//! Calls and drops are plain statements. Only in a program that can observe unwinding does drop elaboration give
//! them an edge to a cleanup block. Types are erased, in terms of the body's generic parameters.

use crate::typed::{Conversion, CounterId, GuardId, SiteId};
use crate::{BinaryOp, DefId, Mutability, Span, Ty, TyKind, Tys, UnaryOp, hir};
use index_vec::{IndexVec, define_index_type};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

define_index_type! { pub struct Local = u32; }
define_index_type! { pub struct BlockId = u32; }

pub const RETURN: Local = Local::from_raw_unchecked(0);
/// The arguments of an `async` block: a tuple of its captures, the library's `Poller`, and whether the future is
/// being dropped and not polled. The last two are given anew after each [`Terminator::Suspend`].
pub const CAPTURES: Local = Local::from_raw_unchecked(1);
pub const CONTEXT: Local = Local::from_raw_unchecked(2);
pub const IS_DROPPED: Local = Local::from_raw_unchecked(3);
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
    /// Whether each statement's [`Unwind`] has been worked out. The library's image holds no cleanups.
    #[serde(skip)]
    pub has_cleanups: bool,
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
    #[serde(skip)]
    pub lifespan: Lifespan,
    pub span: Span,
}

/// Where a local that needs a drop stands among the scopes, which decides when a panic drops it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lifespan {
    /// How many scopes lie around its own.
    pub depth: u32,
    /// How many locals had joined a scope once this one had.
    pub start: u32,
    /// How many had when its scope ended.
    pub end: u32,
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
    #[serde(skip)]
    pub unwind: Unwind,
    /// For a call or a checked operation, the place that its panic names.
    pub span: Span,
}

/// Where a panic goes from a statement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unwind {
    /// On to the caller.
    #[default]
    Continue,
    /// To a block that drops what the body owns, and ends in [`Terminator::Resume`].
    Cleanup(BlockId),
    /// The statement is itself part of a cleanup, so a second panic aborts.
    Abort,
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
    /// This statement and the next two are for the borrow checker, and are gone after drop elaboration. Only a
    /// body that suspends keeps this one.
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
    /// In an `async` block: goes on when the future is next polled, or dropped.
    Suspend(BlockId),
    Return,
    Unreachable,
    /// Ends a cleanup: the panic goes on to the caller.
    Resume,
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

impl LocalDecl {
    pub fn temporary(ty: Ty, span: Span) -> LocalDecl {
        LocalDecl { ty, is_promoted: false, variable: None, lifespan: Lifespan::default(), span }
    }
}

impl Statement {
    pub fn new(kind: StatementKind, span: Span) -> Statement {
        Statement { kind, unwind: Unwind::Continue, span }
    }
}

impl StatementKind {
    /// A direct call that the compiler makes up.
    pub fn call(
        function: DefId,
        generic: impl Into<Tys>,
        args: Vec<Operand>,
        result: Local,
    ) -> StatementKind {
        let callee = Operand::Constant(Constant::ZeroSized, Ty::new(TyKind::FnDef(function, generic.into())));
        StatementKind::Call { callee, args, result: result.into(), from_call_trait: false }
    }

    pub fn may_panic(&self) -> bool {
        match self {
            StatementKind::Assign(_, Rvalue::Unary { op, .. }) => *op == UnaryOp::Neg,
            StatementKind::Assign(_, Rvalue::Binary { op, .. }) => !op.is_comparison(),
            StatementKind::Call { .. } | StatementKind::Drop(_) | StatementKind::BoundsCheck { .. } => true,
            StatementKind::Assign(..)
            | StatementKind::FreeBox(_)
            | StatementKind::Count(_)
            | StatementKind::StorageDead(_)
            | StatementKind::Inspect(_)
            | StatementKind::Ascribe(..) => false,
        }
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
    /// The blocks that a panic in this one can lead to, once for each statement.
    pub fn cleanups(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let statements = if self.has_cleanups { &self.blocks[block].statements[..] } else { &[] };
        statements.iter().filter_map(|statement| match statement.unwind {
            Unwind::Cleanup(cleanup) => Some(cleanup),
            Unwind::Continue | Unwind::Abort => None,
        })
    }

    pub fn suspends(&self) -> bool {
        self.blocks.iter().any(|block| matches!(block.terminator, Terminator::Suspend(_)))
    }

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
            Terminator::Goto(target) | Terminator::Suspend(target) => (&[], [Some(*target), None]),
            Terminator::If { then, otherwise, .. } => (&[], [Some(*then), Some(*otherwise)]),
            Terminator::Switch { cases, otherwise, .. } => (cases, [Some(*otherwise), None]),
            Terminator::Return | Terminator::Unreachable | Terminator::Resume => (&[], [None, None]),
        };
        cases.iter().map(|&(_, target)| target).chain(last.into_iter().flatten())
    }
}
