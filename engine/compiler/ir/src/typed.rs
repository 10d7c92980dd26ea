//! A body after inference: a tree in which every type is known and every implicit step is written out.
//!
//! Method calls, overloaded operators, `Deref` and `Index` are plain calls; coercions, borrows and default
//! binding modes are nodes. Types are erased and normalised, in terms of the body's generic parameters.

use crate::hir::{ClosureFlavor, LabelId, Literal, LocalId, LoopSource, MatchSource};
use crate::signature::Predicate;
use crate::{BinaryOp, DefId, LogicalOp, Mutability, Name, Span, Ty, Tys, UnaryOp};
use index_vec::{IndexVec, define_index_type};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

define_index_type! { pub struct ExprId = u32; }
define_index_type! { pub struct PatternId = u32; }
define_index_type! {
    /// An operation whose instructions the mutator may rewrite.
    pub struct SiteId = u32;
}
define_index_type! {
    /// A condition that is false until the mutator wakes it.
    pub struct GuardId = u32;
}
define_index_type! {
    /// A place whose execution is counted.
    pub struct CounterId = u32;
}

/// The arenas may hold nodes that the tree does not reach.
#[derive(Clone, Debug)]
pub struct Body {
    pub owner: DefId,
    pub params: Vec<PatternId>,
    pub value: ExprId,
    pub output: Ty,
    pub exprs: IndexVec<ExprId, Expr>,
    pub patterns: IndexVec<PatternId, Pattern>,
    pub locals: IndexVec<LocalId, Local>,
    pub closures: FxHashMap<DefId, Closure>,
    /// What each `impl Trait` in the return type stands for.
    pub hidden_types: Vec<(DefId, Ty)>,
    /// Uses of variables whose types were not yet fully known there, and so may have helped to decide them.
    pub informing_uses: FxHashSet<ExprId>,
    /// The bounds that hold only if some `async` block has an auto trait, which is not known before it is lowered.
    pub bounds_on_futures: Vec<(Predicate, Span)>,
    /// An error has been reported for this body, so later stages must leave it alone.
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct Local {
    pub name: Name,
    pub ty: Ty,
    pub is_mutable: bool,
    pub span: Span,
}

/// An implicit step has its operand's span, marked as generated.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Ty,
    pub span: Span,
    /// As in [`crate::hir::Expr`].
    pub outer: Option<Span>,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A negative literal is a `Neg` around a literal, and must not overflow: `-128i8` is valid.
    Literal(Literal),
    /// Inside a closure this may be a local of an enclosing body, reached through [`Closure::captures`].
    Local(LocalId),
    /// A constant. A trait's constant is resolved to an impl's once `Self` is known.
    Const(DefId, Tys),
    ConstParam(u32),
    Static(DefId),
    /// The function or tuple constructor that the type names.
    Function,
    Tuple(Vec<ExprId>),
    Array(Vec<ExprId>),
    /// The count is in the type. A `Const` or `ConstBlock` is evaluated anew for each element.
    Repeat(ExprId),
    /// Fields by number, in the order written. A direct call of a tuple constructor is one of these too.
    Adt {
        variant: DefId,
        fields: Vec<(u32, ExprId)>,
        base: Option<ExprId>,
    },
    Field(ExprId, u32),
    /// An array or slice by a `usize`.
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// A reference, a raw pointer or a `Box`.
    Deref(ExprId),
    Borrow {
        mutability: Mutability,
        two_phase: bool,
        place: ExprId,
    },
    RawBorrow(Mutability, ExprId),
    /// The callee's type is `FnDef` or `FnPtr`. Calling anything else goes through `Fn::call` and its kin.
    Call {
        callee: ExprId,
        args: Vec<ExprId>,
        origin: CallOrigin,
    },
    /// Built-in operators, on scalars or (comparisons only) thin raw pointers.
    Unary {
        op: UnaryOp,
        op_span: Span,
        operand: ExprId,
        site: Option<SiteId>,
    },
    Binary {
        op: BinaryOp,
        op_span: Span,
        left: ExprId,
        right: ExprId,
        site: Option<SiteId>,
    },
    AssignOp {
        op: BinaryOp,
        op_span: Span,
        place: ExprId,
        value: ExprId,
        site: Option<SiteId>,
    },
    Logical {
        op: LogicalOp,
        op_span: Span,
        left: ExprId,
        right: ExprId,
    },
    Assign {
        place: ExprId,
        value: ExprId,
    },
    /// A coercion, or a written `as` (whose span is written).
    Convert(Conversion, ExprId),
    /// The operand, of type `!`, stands for a value of any type.
    NeverToAny(ExprId),
    Closure(DefId),
    /// The operand is a call of `IntoFuture::into_future`.
    Await(ExprId),
    Block(Block),
    ConstBlock(ExprId),
    If {
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
    },
    Let {
        pattern: PatternId,
        value: ExprId,
    },
    Match {
        scrutinee: ExprId,
        arms: Vec<Arm>,
        source: MatchSource,
    },
    Loop {
        label: LabelId,
        body: ExprId,
        source: LoopSource,
    },
    Break {
        target: LabelId,
        value: Option<ExprId>,
    },
    Continue {
        target: LabelId,
    },
    Return(Option<ExprId>),
    /// A `bool` that is true only in the mutant that wakes it. Inference never makes one.
    Guard(GuardId),
    /// `dormant` if the guard is woken, else `original`. Unlike `if`, this node ends no temporaries. As the callee of
    /// a call, its two sides may be different functions with one signature. Inference never makes this node.
    Dormant {
        guard: GuardId,
        dormant: ExprId,
        original: ExprId,
    },
    /// Marks the counter as reached, and otherwise behaves exactly as its operand. Inference never makes this node.
    Counted(CounterId, ExprId),
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallOrigin {
    /// `f(a, b)`, or a call that a desugaring made.
    Call,
    /// `f(a, b)` on a closure or the like: the arguments are the callee and the tuple `(a, b)`.
    CallTrait,
    Method {
        name_span: Span,
    },
    Unary(UnaryOp, Span),
    /// For a comparison, both arguments are implicit borrows of the operands.
    Binary(BinaryOp, Span),
    AssignOp(BinaryOp, Span),
    /// `Deref::deref` or `deref_mut`. The call is always the operand of a `Deref` node.
    Deref,
    /// `Index::index` or `index_mut`. The call is always the operand of a `Deref` node.
    Index {
        brackets: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Conversion {
    /// An `as` that changes nothing, or only coerces.
    Identity,
    /// Between numbers, `bool` and `char`.
    Numeric,
    /// A fieldless enum to an integer.
    Discriminant,
    /// Between raw pointers, function pointers and integers; a wide pointer may lose its second half.
    Pointer,
    /// A reference, raw pointer or `#[coerce_unsized]` struct: from array to slice, from a value to `dyn`, from
    /// `dyn` to a supertrait's, or the same in the last field of a struct.
    Unsize,
    /// A function, or a closure without captures, to a function pointer.
    FnPointer,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub label: Option<LabelId>,
    pub statements: Vec<Statement>,
    /// Without a tail, the block is `()` or its end is never reached.
    pub tail: Option<ExprId>,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// `annotation` is the written type, with the lifetimes that were named in it.
    Let {
        pattern: PatternId,
        annotation: Option<Ty>,
        value: Option<ExprId>,
        otherwise: Option<ExprId>,
    },
    Expr(ExprId),
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub pattern: PatternId,
    pub guard: Option<ExprId>,
    pub body: ExprId,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    /// The type of the place that is matched.
    pub ty: Ty,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Wild,
    Binding {
        local: LocalId,
        by_ref: Option<Mutability>,
        subpattern: Option<PatternId>,
    },
    /// Through a reference, written or implied.
    Deref(PatternId),
    /// A struct or an enum's variant.
    Variant {
        variant: DefId,
        fields: Vec<(u32, PatternId)>,
    },
    Tuple(Vec<(u32, PatternId)>),
    /// A literal, perhaps negated, or a `Const`. A byte string may be matched against a reference to a slice.
    Constant(ExprId),
    Range {
        start: Option<ExprId>,
        end: Option<ExprId>,
        inclusive: bool,
    },
    Slice {
        prefix: Vec<PatternId>,
        rest: Option<PatternId>,
        suffix: Vec<PatternId>,
    },
    Or(Vec<PatternId>),
}

#[derive(Clone, Debug)]
pub struct Closure {
    pub params: Vec<PatternId>,
    /// The positions of the parameters whose types were neither written nor expected, but follow from later uses.
    pub inferred_inputs: Vec<usize>,
    /// As in [`crate::hir::Closure`]. They are its first captures.
    pub arguments: Vec<ExprId>,
    pub body: ExprId,
    /// No capture is a prefix of another. A local that is only matched by `_` is not captured.
    pub captures: Vec<Capture>,
    pub ty: ClosureType,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub local: LocalId,
    /// The steps from the local to the captured place, each with the type that it leads to.
    pub path: Vec<(CaptureStep, Ty)>,
    /// `None` for a capture by value.
    pub by_ref: Option<Mutability>,
    /// The use that decided how the place is captured.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureStep {
    Field(u32),
    Deref,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClosureType {
    pub flavor: ClosureFlavor,
    pub kind: ClosureKind,
    pub inputs: Tys,
    pub output: Ty,
    /// One for each capture: the place's type, or a reference to it. The block of an `async` closure may have a last
    /// field more, the library's `Lender`.
    pub fields: Tys,
}

/// The first call trait that a closure implements. The closure implements the later ones too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ClosureKind {
    Fn,
    FnMut,
    FnOnce,
}

impl ExprKind {
    /// Visits the expressions directly inside this one, in the order written. A closure's body and the
    /// constants in patterns are not among them.
    pub fn for_each_child(&self, mut visit: impl FnMut(ExprId)) {
        self.visit_children(&mut visit);
    }

    /// Not generic, so that its many callers share one copy.
    fn visit_children(&self, visit: &mut dyn FnMut(ExprId)) {
        use ExprKind::*;
        let mut all = |exprs: &[ExprId]| exprs.iter().for_each(|&expr| visit(expr));
        match self {
            Literal(_)
            | Local(_)
            | Const(..)
            | ConstParam(_)
            | Static(_)
            | Function
            | Closure(_)
            | Continue { .. }
            | Guard(_)
            | Error => {}
            Tuple(items) | Array(items) => all(items),
            Adt { fields, base, .. } => {
                fields.iter().for_each(|&(_, value)| all(&[value]));
                all(base.as_slice());
            }
            Repeat(inner)
            | Field(inner, _)
            | Deref(inner)
            | Borrow { place: inner, .. }
            | RawBorrow(_, inner)
            | Unary { operand: inner, .. }
            | Convert(_, inner)
            | NeverToAny(inner)
            | Await(inner)
            | ConstBlock(inner)
            | Let { value: inner, .. }
            | Loop { body: inner, .. }
            | Counted(_, inner) => all(&[*inner]),
            Index { base: first, index: second }
            | Binary { left: first, right: second, .. }
            | Logical { left: first, right: second, .. }
            | AssignOp { place: first, value: second, .. }
            | Assign { place: first, value: second }
            | Dormant { dormant: first, original: second, .. } => all(&[*first, *second]),
            Call { callee, args, .. } => {
                all(&[*callee]);
                all(args);
            }
            If { condition, then, otherwise } => {
                all(&[*condition, *then]);
                all(otherwise.as_slice());
            }
            Match { scrutinee, arms, .. } => {
                all(&[*scrutinee]);
                for arm in arms {
                    all(arm.guard.as_slice());
                    all(&[arm.body]);
                }
            }
            Break { value, .. } | Return(value) => all(value.as_slice()),
            Block(block) => {
                for statement in &block.statements {
                    match &statement.kind {
                        StatementKind::Let { value, otherwise, .. } => {
                            all(value.as_slice());
                            all(otherwise.as_slice());
                        }
                        StatementKind::Expr(expr) => all(&[*expr]),
                    }
                }
                all(block.tail.as_slice());
            }
        }
    }
}

impl PatternKind {
    pub fn for_each_child(&self, mut visit: impl FnMut(PatternId)) {
        self.visit_children(&mut visit);
    }

    fn visit_children(&self, visit: &mut dyn FnMut(PatternId)) {
        use PatternKind::*;
        let mut all = |patterns: &[PatternId]| patterns.iter().for_each(|&pattern| visit(pattern));
        match self {
            Wild | Constant(_) | Range { .. } => {}
            Binding { subpattern, .. } => all(subpattern.as_slice()),
            Deref(inner) => all(&[*inner]),
            Variant { fields, .. } | Tuple(fields) => fields.iter().for_each(|&(_, field)| all(&[field])),
            Slice { prefix, rest, suffix } => {
                all(prefix);
                all(rest.as_slice());
                all(suffix);
            }
            Or(alternatives) => all(alternatives),
        }
    }
}
