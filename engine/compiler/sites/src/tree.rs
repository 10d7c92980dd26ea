//! A typed body seen as the text that the user wrote: which nodes are written, where, and inside what.

use crate::snippet::Snippet;
use index_vec::IndexVec;
use mutarium_ir::typed::{Body, CallOrigin, ExprId, ExprKind};
use mutarium_ir::{DefKind, Program, Span, Ty};
use mutarium_types::Oracle;

use std::cell::{Cell, OnceCell};

pub struct Tree<'s> {
    pub snippet: &'s Snippet<'s>,
    pub body: &'s Body,
    /// The written body and its type. Those of an `async` function lie in the block that it returns.
    pub value: ExprId,
    pub output: &'s Ty,
    /// The nodes that the body reaches, each before those inside it.
    pub nodes: Vec<ExprId>,
    /// How many more nodes may be borrow-checked for the sake of this body's mutants.
    pub trial_budget: Cell<usize>,
    parents: IndexVec<ExprId, Option<ExprId>>,
    oracle: OnceCell<Oracle<'s>>,
}

/// This budget keeps a huge function from taking too long, at the price of a few of its mutants.
const TRIAL_BUDGET: usize = 200_000;

impl<'s> Tree<'s> {
    /// `None` for a body that holds no text under test, such as a test or a derived method.
    pub fn new(snippet: &'s Snippet<'s>, body: &'s Body) -> Option<Tree<'s>> {
        let is_in_test = snippet.tests.hold(snippet.program.def(body.owner).span);
        let is_subject =
            |span| snippet.is_subject(span) && (!is_in_test || snippet.macro_definitions.hold(span));
        if is_in_test && snippet.macro_definitions.is_empty()
            || !body.exprs.iter().any(|expr| is_subject(expr.span))
        {
            return None;
        }
        let mut parents: IndexVec<ExprId, _> = body.exprs.iter().map(|_| None).collect();
        let (value, output) = match &body.exprs[body.value].kind {
            ExprKind::Closure(block) if snippet.program.is_async_function(body.owner) => {
                (body.closures[block].body, &body.closures[block].ty.output)
            }
            _ => (body.value, &body.output),
        };
        let (mut nodes, mut stack) = (Vec::new(), vec![value]);
        while let Some(node) = stack.pop() {
            nodes.push(node);
            for child in children(body, node).into_iter().rev() {
                parents[child] = Some(node);
                stack.push(child);
            }
        }
        Some(Tree {
            snippet,
            body,
            value,
            output,
            nodes,
            trial_budget: Cell::new(TRIAL_BUDGET),
            parents,
            oracle: OnceCell::new(),
        })
    }

    pub fn program(&self) -> &'s Program {
        self.snippet.program
    }

    pub fn oracle(&self) -> &Oracle<'s> {
        self.oracle.get_or_init(|| Oracle::within(self.program(), self.body.owner))
    }

    pub fn kind(&self, expr: ExprId) -> &'s ExprKind {
        &self.body.exprs[expr].kind
    }

    pub fn ty(&self, expr: ExprId) -> &'s Ty {
        &self.body.exprs[expr].ty
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.body.exprs[expr].span
    }

    pub fn text(&self, span: Span) -> &'s str {
        self.snippet.sources.text(span)
    }

    /// Whether the body may run while rustc compiles the snippet.
    pub fn is_constant(&self) -> bool {
        !matches!(self.program().def(self.body.owner).kind, DefKind::Function(function) if !function.is_const)
    }

    /// The operand, if the node is a step that inference added around it.
    fn implicit_operand(&self, expr: ExprId) -> Option<ExprId> {
        let node = &self.body.exprs[expr];
        match node.kind {
            _ if node.span.is_written() || node.outer.is_some() => None,
            ExprKind::Borrow { place: inner, .. }
            | ExprKind::Deref(inner)
            | ExprKind::Convert(_, inner)
            | ExprKind::NeverToAny(inner) => Some(inner),
            ExprKind::Call { ref args, origin: CallOrigin::Deref, .. } => Some(args[0]),
            _ => None,
        }
    }

    /// The node without the steps that inference added around it.
    pub fn bare(&self, expr: ExprId) -> ExprId {
        self.implicit_operand(expr).map_or(expr, |inner| self.bare(inner))
    }

    /// The text that stands for the expression among its neighbours, parentheses included.
    pub fn extent(&self, expr: ExprId) -> Option<Span> {
        let node = &self.body.exprs[self.bare(expr)];
        Some(node.outer.unwrap_or(node.span)).filter(|span| span.is_written())
    }

    /// The node, if it is written and nothing such as parentheses shields it from the operators around it.
    pub fn exposed(&self, expr: ExprId) -> Option<ExprId> {
        Some(self.bare(expr)).filter(|&bare| self.body.exprs[bare].outer.is_none())
    }

    pub fn parent(&self, expr: ExprId) -> Option<ExprId> {
        self.parents[expr]
    }

    /// The nearest enclosing node that inference did not add.
    pub fn written_parent(&self, expr: ExprId) -> Option<ExprId> {
        self.ancestors(expr).find(|&parent| self.implicit_operand(parent).is_none())
    }

    pub fn ancestors(&self, expr: ExprId) -> impl Iterator<Item = ExprId> {
        std::iter::successors(self.parents[expr], |&parent| self.parents[parent])
    }

    pub fn is_in_closure(&self, expr: ExprId) -> bool {
        self.ancestors(expr).any(|parent| matches!(self.kind(parent), ExprKind::Closure(_)))
    }

    /// Whether the node is part of a constant expression that is borrowed. Such a borrow may have to outlive the
    /// function, which rustc allows only while each divisor in the expression is a literal other than zero.
    pub fn may_be_promoted(&self, expr: ExprId) -> bool {
        use ExprKind::{Await, Block, Borrow, Call, Closure, If, Local, Match};
        let varies = |expr| {
            matches!(
                self.kind(expr),
                Local(_) | Call { .. } | Await(_) | Block(_) | If { .. } | Match { .. } | Closure(_)
            )
        };
        // Macros and comparisons borrow scalars, but only for a moment.
        let is_lasting = |&outer: &ExprId| matches!(*self.kind(outer), Borrow { place, .. } if self.span(outer).is_written() || !self.ty(place).is_scalar());
        let borrow = self.ancestors(expr).take_while(|&outer| !varies(outer)).find(is_lasting);
        borrow.is_some_and(|borrow| !self.any(borrow, &varies))
    }

    /// Whether the node or any inside it passes the test.
    pub fn any(&self, expr: ExprId, test: &dyn Fn(ExprId) -> bool) -> bool {
        let mut found = test(expr);
        for_each_child(self.body, expr, &mut |child| found = found || self.any(child, test));
        found
    }

    /// Whether the rest of the body might be typed otherwise if this text were gone.
    pub fn informs_inference(&self, expr: ExprId) -> bool {
        // What a closure mentions decides what it captures, and so when those values are dropped.
        self.is_in_closure(expr) || self.any(expr, &|inner| self.body.informing_uses.contains(&inner))
    }

    /// Whether the expression can be evaluated at a second place: it binds nothing and holds no closure or loop.
    pub fn can_be_repeated(&self, expr: ExprId) -> bool {
        use ExprKind::{Block, Closure, Let, Loop, Match};
        !self.any(expr, &|inner| {
            matches!(self.kind(inner), Block(_) | Closure(_) | Let { .. } | Loop { .. } | Match { .. })
        })
    }
}

/// The nodes directly inside one, a closure's body included.
pub fn children(body: &Body, expr: ExprId) -> Vec<ExprId> {
    let mut children = Vec::new();
    for_each_child(body, expr, &mut |child| children.push(child));
    children
}

fn for_each_child(body: &Body, expr: ExprId, visit: &mut dyn FnMut(ExprId)) {
    match &body.exprs[expr].kind {
        ExprKind::Closure(def) => visit(body.closures[def].body),
        kind => kind.for_each_child(visit),
    }
}
