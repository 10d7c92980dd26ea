//! Writes mutants and counters into a copy of a typed body.
//!
//! A node is wrapped by moving it to a new slot and putting the wrapper in its old one, so that its parent, and
//! every change that names it, still find it.

mod assertion;
mod range;

use crate::coverage::Point;
use crate::proposal::{Action, Change, Node, NodeKind, Proposal};
use crate::table::Numbers;
use crate::tree::Tree;
use mutarium_abi::site::SiteTable;

use mutarium_ir::typed::{
    Block, Body, CallOrigin, CounterId, Expr, ExprId, ExprKind, GuardId, SiteId, Statement, StatementKind,
};
use mutarium_ir::{BinaryOp, DefId, LogicalOp, Mutability, Span, Ty, TyKind, Tys, UnaryOp};
use std::borrow::Cow;

pub struct Rewriter<'t> {
    tree: &'t Tree<'t>,
    body: Cow<'t, Body>,
}

impl<'t> Rewriter<'t> {
    pub fn new(tree: &'t Tree<'t>) -> Rewriter<'t> {
        Rewriter { tree, body: Cow::Borrowed(tree.body) }
    }

    /// The body with one change in it.
    pub fn trial(tree: &'t Tree<'t>, change: &Change) -> Body {
        let mut rewriter = Rewriter::new(tree);
        rewriter.apply(change, SiteId::new(0), GuardId::new(0));
        rewriter.body.into_owned()
    }

    /// `None` if the body has not changed.
    pub fn finish(self) -> Option<Body> {
        match self.body {
            Cow::Owned(body) => Some(body),
            Cow::Borrowed(_) => None,
        }
    }

    pub fn plant(&mut self, proposals: &[Proposal], numbers: &Numbers, table: &SiteTable) {
        let mut planted = Vec::new();
        for proposal in proposals {
            let numbered =
                proposal.changes.iter().filter_map(|change| Some((numbers.of(proposal, change)?, change)));
            planted.extend(numbered);
        }
        // Changes inside a node go before those that wrap it, and a site's first guard ends up outermost.
        let wraps = |change: &Change| {
            matches!(
                change.action,
                Action::Replace(_) | Action::Skip | Action::RunAfter(_) | Action::MoveEnd { .. }
            )
        };
        planted.sort_by_key(|&(mutant, change)| (wraps(change), std::cmp::Reverse(mutant)));
        for (_, change) in &planted {
            if let Action::MoveEnd { inclusive: Some(inclusive), consumer } = &change.action {
                self.make_inclusive(change.expr, inclusive, *consumer);
            }
        }
        for (mutant, change) in planted {
            let guard = GuardId::from_raw(mutant);
            self.apply(change, SiteId::from_raw(table.mutants[mutant as usize].site), guard);
            self.follow_in_assertion_message(change, guard);
        }
    }

    fn node(&mut self, expr: ExprId) -> &mut Expr {
        &mut self.body.to_mut().exprs[expr]
    }

    fn add(&mut self, kind: ExprKind, ty: Ty, span: Span) -> ExprId {
        self.body.to_mut().exprs.push(Expr { kind, ty, span: span.generated(), outer: None })
    }

    fn unit(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Tuple(Vec::new()), Ty::unit(), span)
    }

    /// A block of these statements.
    fn sequence(&mut self, exprs: &[ExprId], span: Span) -> ExprId {
        let statements =
            exprs.iter().map(|&expr| Statement { kind: StatementKind::Expr(expr), span }).collect();
        self.add(ExprKind::Block(Block { label: None, statements, tail: None }), Ty::unit(), span)
    }

    /// Moves the node to a new slot, and returns that slot.
    fn lift(&mut self, expr: ExprId) -> ExprId {
        let node = self.body.exprs[expr].clone();
        self.body.to_mut().exprs.push(node)
    }

    fn add_dormant(&mut self, expr: ExprId, guard: GuardId, dormant: ExprId) {
        let original = self.lift(expr);
        self.node(expr).kind = ExprKind::Dormant { guard, dormant, original };
    }

    /// Returns the statement as it was.
    fn skip(&mut self, statement: ExprId, guard: GuardId) -> ExprId {
        let (span, lifted) = (self.tree.span(statement), self.lift(statement));
        let (dormant, original) = (self.unit(span), self.sequence(&[lifted], span));
        let node = self.node(statement);
        (node.kind, node.ty) = (ExprKind::Dormant { guard, dormant, original }, Ty::unit());
        original
    }

    fn function(&mut self, def: DefId, args: &Tys, span: Span) -> ExprId {
        self.add(ExprKind::Function, Ty::new(TyKind::FnDef(def, args.clone())), span)
    }

    fn build(&mut self, node: &Node, span: Span) -> ExprId {
        let mut all = |nodes: &[Node]| nodes.iter().map(|node| self.build(node, span)).collect::<Vec<_>>();
        let kind = match &node.kind {
            NodeKind::Existing(expr) => return *expr,
            NodeKind::Jump(kind) => kind.clone(),
            NodeKind::Literal(literal) => ExprKind::Literal(literal.clone()),
            NodeKind::Tuple(fields) => ExprKind::Tuple(all(fields)),
            NodeKind::Variant(variant, fields) => {
                ExprKind::Adt { variant: *variant, fields: (0..).zip(all(fields)).collect(), base: None }
            }
            NodeKind::Call(def, types, args) => ExprKind::Call {
                args: all(args),
                callee: self.function(*def, types, span),
                origin: CallOrigin::Call,
            },
            NodeKind::NeverToAny(inner) => ExprKind::NeverToAny(self.build(inner, span)),
            NodeKind::Borrow(place) => ExprKind::Borrow {
                mutability: Mutability::Shared,
                two_phase: false,
                place: self.build(place, span),
            },
        };
        self.add(kind, node.ty.clone(), span)
    }

    fn is_awake(&mut self, guard: GuardId, span: Span) -> ExprId {
        self.add(ExprKind::Guard(guard), Ty::bool(), span)
    }

    fn is_asleep(&mut self, guard: GuardId, span: Span) -> ExprId {
        let operand = self.is_awake(guard, span);
        self.add(
            ExprKind::Unary { op: UnaryOp::Not, op_span: span.generated(), operand, site: None },
            Ty::bool(),
            span,
        )
    }

    fn apply(&mut self, change: &Change, site_id: SiteId, guard: GuardId) {
        let (expr, span) = (change.expr, self.tree.span(change.expr));
        match (&change.action, self.tree.kind(expr)) {
            (Action::Operation(_) | Action::Omit, _) => {
                if let ExprKind::Binary { site, .. }
                | ExprKind::AssignOp { site, .. }
                | ExprKind::Unary { site, .. } = &mut self.node(expr).kind
                {
                    *site = Some(site_id);
                }
            }
            (Action::Call(def, args), &ExprKind::Call { callee, origin, .. }) => {
                // A method's counterpart takes the same arguments, among which a range may have changed its type.
                let args = match (origin, self.body.exprs[callee].ty.kind()) {
                    (CallOrigin::Method { .. }, TyKind::FnDef(_, current)) => current.clone(),
                    _ => args.clone(),
                };
                let other = self.function(*def, &args, span);
                self.add_dormant(callee, guard, other);
            }
            // `a && b` is `if a { b } else { false }`, and `a || b` is `if !a { b } else { true }`.
            (Action::SwapLogical, &ExprKind::Logical { op, left, right, .. }) => {
                let (test, shortcut) = match op {
                    LogicalOp::And => (BinaryOp::Ne, self.is_awake(guard, span)),
                    LogicalOp::Or => (BinaryOp::Eq, self.is_asleep(guard, span)),
                };
                let is_swapped = self.is_awake(guard, span);
                let condition = self.add(
                    ExprKind::Binary {
                        op: test,
                        op_span: span.generated(),
                        left,
                        right: is_swapped,
                        site: None,
                    },
                    Ty::bool(),
                    span,
                );
                self.node(expr).kind = ExprKind::If { condition, then: right, otherwise: Some(shortcut) };
            }
            (Action::Replace(node), _) => {
                let dormant = self.build(node, span);
                self.add_dormant(expr, guard, dormant);
            }
            (Action::Skip, _) => drop(self.skip(expr, guard)),
            (&Action::RunAfter(next), _) => {
                let (dormant, original) = (self.skip(expr, guard), self.unit(span));
                let postponed = self.add(ExprKind::Dormant { guard, dormant, original }, Ty::unit(), span);
                let lifted = self.lift(next);
                let both = self.sequence(&[lifted, postponed], span);
                *self.node(next) = self.body.exprs[both].clone();
            }
            (&Action::SkipArm(position), _) => {
                let is_enabled = self.is_asleep(guard, span);
                if let ExprKind::Match { arms, .. } = &mut self.node(expr).kind {
                    arms[position].guard = Some(is_enabled);
                }
            }
            (Action::MoveEnd { .. }, _) => self.move_end(expr, guard),
            (Action::Call(..) | Action::SwapLogical, _) => {
                unreachable!("the change was proposed for this kind of node")
            }
        }
    }

    pub fn count(&mut self, point: Point, counter: CounterId) {
        let expr = match point {
            Point::Before(expr) => expr,
            Point::MissingElse(branch) => {
                let nothing = self.unit(self.tree.span(branch));
                let mut holder = branch;
                // The `if` may have been wrapped since, as the original side of a guard.
                while let ExprKind::Dormant { original: inner, .. } | ExprKind::Counted(_, inner) =
                    self.body.exprs[holder].kind
                {
                    holder = inner;
                }
                if let ExprKind::If { otherwise, .. } = &mut self.node(holder).kind {
                    *otherwise = Some(nothing);
                }
                nothing
            }
        };
        let inner = self.lift(expr);
        self.node(expr).kind = ExprKind::Counted(counter, inner);
    }
}
