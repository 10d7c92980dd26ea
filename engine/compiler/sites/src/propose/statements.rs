//! Skips and swaps statements, and swaps `break` and `continue`.

use super::Proposer;
use crate::proposal::{Action, Change, Node, NodeKind};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::hir::{LabelId, LocalId, LoopSource, MatchSource};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{Arm, Block, CallOrigin, ExprId, ExprKind, StatementKind};
use mutarium_ir::{Lang, Span, Ty, TyKind};

impl Proposer<'_> {
    pub(super) fn statements(&mut self, block: &Block) {
        let tree = self.tree;
        let statements = block.statements.iter().map(|statement| match statement.kind {
            StatementKind::Expr(expr) => Some((expr, statement.span)),
            StatementKind::Let { .. } => None,
        });
        let statements: Vec<Option<(ExprId, Span)>> = statements.collect();
        let tail = block
            .tail
            .filter(|&tail| tree.ty(tail).is_unit())
            .and_then(|tail| Some((tail, tree.extent(tail)?)));
        for (expr, span) in statements.iter().flatten().copied().chain(tail) {
            self.propose(SiteKind::Statement, span, span, |this| Vec::from_iter(this.skip(expr, span)));
        }
        for pair in statements.windows(2) {
            if let [Some(first), Some(second)] = *pair
                && self.wants(Operator::SwapStatements)
                && second.1.is_written()
                && first.1.end <= second.1.start
            {
                let span = Span { end: second.1.end, ..first.1 };
                self.propose(SiteKind::Statements, span, span, |this| {
                    Vec::from_iter(this.swap(first, second))
                });
            }
        }
    }

    /// An arm that gives `()` is as good as a statement.
    pub(super) fn arm_body(&mut self, arm: &Arm) {
        let tree = self.tree;
        if let Some(span) =
            tree.extent(arm.body).filter(|&span| arm.span.is_written() && arm.span.contains(span))
            && tree.ty(arm.body).is_unit()
            && !matches!(tree.kind(arm.body), ExprKind::Tuple(_))
        {
            self.propose(SiteKind::Statement, span, span, |this| Vec::from_iter(this.skip(arm.body, span)));
        }
    }

    /// Whether the user wrote a call here, perhaps with `.await` or `?` after it.
    fn is_call(&self, expr: ExprId) -> bool {
        match self.tree.kind(expr) {
            ExprKind::Call { origin, .. } => {
                self.tree.span(expr).is_written()
                    && matches!(origin, CallOrigin::Call | CallOrigin::CallTrait | CallOrigin::Method { .. })
            }
            ExprKind::Match { scrutinee: step, source: MatchSource::Try, .. } | ExprKind::Await(step) => {
                matches!(self.tree.kind(*step), ExprKind::Call { args, .. } if self.is_call(args[0]))
            }
            _ => false,
        }
    }

    fn skip(&self, expr: ExprId, span: Span) -> Option<Change> {
        let tree = self.tree;
        let (operator, description) = match tree.kind(expr) {
            _ if self.is_call(expr) => (Operator::RemoveCall, "remove this call"),
            // These are not skipped whole: their conditions and their own statements are mutated instead.
            ExprKind::If { .. } | ExprKind::Match { source: MatchSource::Match, .. } | ExprKind::Block(_)
                if tree.span(expr).is_written() =>
            {
                return None;
            }
            _ => (Operator::RemoveStatement, "remove this statement"),
        };
        if !self.wants(operator) || self.may_never_finish(expr) || self.keeps_future_sendable(expr) {
            return None;
        }
        let change = Change::new(
            operator,
            self.edit(span, format!("if false {{ {} }}", tree.text(span))),
            description.to_owned(),
            expr,
            Action::Skip,
        );
        let is_safe = !tree.any(expr, &|inner| self.moves_or_initialises(inner));
        (is_safe || !tree.is_constant() && self.borrows_are_sound(&change)).then_some(change)
    }

    /// Whether the statement, in `async` code, gives up a value that the future could not hold and still be `Send`.
    fn keeps_future_sendable(&self, expr: ExprId) -> bool {
        let (tree, program) = (self.tree, self.tree.program());
        let is_async = program.is_async_function(tree.body.owner)
            || tree.ancestors(expr).any(
                |outer| matches!(*tree.kind(outer), ExprKind::Closure(def) if program.is_async_block(def)),
            );
        let is_bound_to_thread = |ty: &Ty| {
            !ty.has(flags::PARAM)
                && !tree.oracle().holds(&TraitRef::new(program.lang(Lang::Send), [ty.clone()]))
        };
        is_async && tree.any(expr, &|inner| self.moves_out(inner) && is_bound_to_thread(tree.ty(inner)))
    }

    /// What follows a statement that diverges is typed as unreachable.
    fn may_never_finish(&self, expr: ExprId) -> bool {
        let tree = self.tree;
        let certain: Vec<ExprId> = match tree.kind(expr) {
            _ if tree.ty(expr).is_never() => return true,
            ExprKind::If { condition, then, otherwise } => {
                if otherwise
                    .is_some_and(|otherwise| self.may_never_finish(*then) && self.may_never_finish(otherwise))
                {
                    return true;
                }
                vec![*condition]
            }
            ExprKind::Match { scrutinee, arms, .. }
                if !arms.iter().all(|arm| self.may_never_finish(arm.body)) =>
            {
                vec![*scrutinee]
            }
            ExprKind::Logical { left, .. } => vec![*left],
            ExprKind::Loop { .. } | ExprKind::Closure(_) => Vec::new(),
            _ => crate::tree::children(tree.body, expr),
        };
        certain.into_iter().any(|child| self.may_never_finish(child))
    }

    /// Whether skipping the node could leave a variable unset, or keep a borrow alive for longer.
    fn moves_or_initialises(&self, expr: ExprId) -> bool {
        let tree = self.tree;
        match tree.kind(expr) {
            ExprKind::Assign { place, .. } => {
                matches!(tree.kind(*place), ExprKind::Local(_)) || !tree.ty(*place).is_scalar()
            }
            ExprKind::Closure(def) => {
                tree.body.closures[def].captures.iter().any(|capture| capture.by_ref.is_none())
            }
            // Dropping a value later matters only if it borrows, or where nothing may be dropped.
            _ => self.moves_out(expr) && (tree.is_constant() || self.may_borrow(tree.ty(expr))),
        }
    }

    /// Whether the node takes a value that needs a drop out of a variable.
    fn moves_out(&self, expr: ExprId) -> bool {
        let tree = self.tree;
        let is_only_a_path = matches!(
            tree.parent(expr).map(|parent| tree.kind(parent)),
            Some(ExprKind::Borrow { .. } | ExprKind::Field(..) | ExprKind::Deref(_) | ExprKind::Index { .. })
        );
        matches!(tree.kind(expr), ExprKind::Local(_) | ExprKind::Field(..))
            && !is_only_a_path
            && tree.oracle().needs_drop(tree.ty(expr))
    }

    fn may_borrow(&self, ty: &Ty) -> bool {
        ty.any(&mut |part| match part.kind() {
            TyKind::Adt(def, _) => !self.tree.program().def(*def).generics.lifetimes.is_empty(),
            kind => matches!(
                kind,
                TyKind::Ref(..)
                    | TyKind::Closure(..)
                    | TyKind::Opaque(..)
                    | TyKind::Dyn(..)
                    | TyKind::Projection(..)
            ),
        })
    }

    fn swap(
        &self,
        (first, first_span): (ExprId, Span),
        (second, second_span): (ExprId, Span),
    ) -> Option<Change> {
        let tree = self.tree;
        let between = tree.text(Span { start: first_span.end, end: second_span.start, ..first_span });
        let mentions = |expr, local: LocalId| {
            tree.any(expr, &|inner| matches!(tree.kind(inner), ExprKind::Local(own) if *own == local))
        };
        let is_movable = |(expr, span): (ExprId, Span)| {
            tree.text(span).ends_with(';')
                && tree.can_be_repeated(expr)
                && !tree.informs_inference(expr)
                && !self.may_never_finish(expr)
        };
        let shares_a_variable = tree.any(
            first,
            &|inner| matches!(tree.kind(inner), ExprKind::Local(local) if mentions(second, *local)),
        );
        if !(shares_a_variable
            && between.trim().is_empty()
            && [(first, first_span), (second, second_span)].into_iter().all(is_movable))
        {
            return None;
        }
        let edit = self.edit(
            Span { end: second_span.end, ..first_span },
            [tree.text(second_span), between, tree.text(first_span)].concat(),
        );
        let change = Change::new(
            Operator::SwapStatements,
            edit,
            "swap these statements".to_owned(),
            first,
            Action::RunAfter(second),
        );
        self.borrows_are_sound(&change).then_some(change)
    }

    pub(super) fn jump(&mut self, expr: ExprId, target: LabelId) {
        let (tree, span) = (self.tree, self.tree.span(expr));
        if !self.wants(Operator::LoopControl) {
            return;
        }
        self.propose(SiteKind::Jump, span, span, |this| {
            let (own, other, kind) = match tree.kind(expr) {
                ExprKind::Break { .. } => ("break", "continue", ExprKind::Continue { target }),
                _ => ("continue", "break", ExprKind::Break { target, value: None }),
            };
            // A `loop` that is never left, or is left with a value, has no room for a plain `break`.
            let is_unit_loop = tree.ancestors(expr).any(|outer| {
                matches!(*tree.kind(outer), ExprKind::Loop { label, source, .. } if label == target && (source != LoopSource::Loop || tree.ty(outer).is_unit()))
            });
            let edit = this.edit(span, tree.text(span).replacen(own, other, 1));
            let action = Action::Replace(Node { kind: NodeKind::Jump(kind), ty: tree.ty(expr).clone() });
            let change = Change::new(Operator::LoopControl, edit, format!("replace `{own}` with `{other}`"), expr, action);
            Vec::from_iter((is_unit_loop && this.borrows_are_sound(&change)).then_some(change))
        });
    }
}
