//! A change that one body offers at one place: as text, and as what it does to the typed tree.

use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::hir::Literal;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{BinaryOp, DefId, Span, Ty, Tys};

/// Names a written place across bodies: its kind and the offsets of its deciding token.
pub type SiteKey = (u32, u32, SiteKind);

/// A proposal without changes still counts: it vetoes the changes that other expansions propose at that place.
pub struct Proposal {
    pub kind: SiteKind,
    /// The deciding token, such as the operator.
    pub anchor: Span,
    /// The whole expression or statement.
    pub span: Span,
    pub changes: Vec<Change>,
}

pub struct Change {
    pub operator: Operator,
    pub edit: Edit,
    pub description: String,
    pub expr: ExprId,
    pub action: Action,
    /// If the change cannot alter what the code does, the reason.
    pub equivalence: Option<&'static str>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// What becomes of [`Change::expr`].
#[derive(Clone)]
pub enum Action {
    /// A built-in operator computes this instead.
    Operation(BinaryOp),
    /// A built-in unary operator is left out.
    Omit,
    /// The call goes to this function, which has the same signature.
    Call(DefId, Tys),
    SwapLogical,
    Replace(Node),
    /// The statement is not run.
    Skip,
    /// The statement runs after this one, its neighbour.
    RunAfter(ExprId),
    /// The match passes over this arm.
    SkipArm(usize),
    /// The range that is iterated over gains or loses its end.
    MoveEnd {
        /// For `a..b`, the range `a..=b`.
        inclusive: Option<Node>,
        /// The call that uses up the range, or an iterator made from it.
        consumer: ExprId,
    },
}

/// An expression that the snippet does not hold, with its type.
#[derive(Clone)]
pub struct Node {
    pub kind: NodeKind,
    pub ty: Ty,
}

#[derive(Clone)]
pub enum NodeKind {
    Literal(Literal),
    Tuple(Vec<Node>),
    Variant(DefId, Vec<Node>),
    Call(DefId, Tys, Vec<Node>),
    Borrow(Box<Node>),
    NeverToAny(Box<Node>),
    /// A node that the body already has.
    Existing(ExprId),
    Jump(ExprKind),
}

impl Proposal {
    pub fn key(&self) -> SiteKey {
        (self.anchor.start, self.anchor.end, self.kind)
    }
}

impl Change {
    pub fn new(operator: Operator, edit: Edit, description: String, expr: ExprId, action: Action) -> Change {
        Change { operator, edit, description, expr, action, equivalence: None }
    }
}

impl Node {
    pub fn literal(literal: Literal, ty: &Ty) -> Node {
        Node { kind: NodeKind::Literal(literal), ty: ty.clone() }
    }
}
