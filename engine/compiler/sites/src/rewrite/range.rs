//! Lets a range that is iterated over gain or lose its end.
//!
//! `a..=b` can stand for `a..b`, but not the other way round, since `b` may be the largest value of its type. So the
//! range is always built as an inclusive one, and the version that should be exclusive then removes its last value.

use super::Rewriter;
use crate::proposal::Node;
use crate::tree::children;
use mutarium_ir::hir::MatchSource;
use mutarium_ir::typed::{CallOrigin, ExprId, ExprKind, GuardId, PatternKind};
use mutarium_ir::{Lang, Ty};

impl Rewriter<'_> {
    /// Builds `inclusive` in place of the range, and changes the type of each expression that passes the range on to
    /// `consumer`.
    pub(super) fn make_inclusive(&mut self, range: ExprId, inclusive: &Node, consumer: ExprId) {
        let tree = self.tree;
        let built = self.build(inclusive, tree.span(range));
        self.node(range).kind = self.body.exprs[built].kind.clone();

        let retyped = |ty: &Ty| with_source(ty, tree.ty(range), &inclusive.ty);
        let mut carriers = vec![range];
        for outer in tree.ancestors(range) {
            if let ExprKind::Call { callee, .. } = tree.kind(outer) {
                carriers.push(*callee);
            }
            if outer == consumer {
                break;
            }
            carriers.push(outer);
        }
        if let Some(ExprKind::Match { arms, source: MatchSource::For, .. }) =
            tree.parent(consumer).map(|parent| tree.kind(parent))
        {
            // The loop keeps its iterator in a variable, and starts with `next(&mut iterator)`.
            let mut next = arms[0].body;
            while !matches!(tree.kind(next), ExprKind::Call { .. }) {
                next = children(tree.body, next)[0];
            }
            let mut parts = children(tree.body, next);
            while let Some(part) = parts.pop() {
                carriers.push(part);
                parts.append(&mut children(tree.body, part));
            }
            carriers.push(consumer);
            let body = self.body.to_mut();
            let binding = &mut body.patterns[arms[0].pattern];
            binding.ty = retyped(&binding.ty);
            if let PatternKind::Binding { local, .. } = binding.kind {
                body.locals[local].ty = binding.ty.clone();
            }
        }
        for carrier in carriers {
            self.node(carrier).ty = retyped(tree.ty(carrier));
        }
    }

    pub(super) fn move_end(&mut self, range: ExprId, guard: GuardId) {
        let (tree, span) = (self.tree, self.tree.span(range));
        let is_written_inclusive = matches!(tree.kind(range), ExprKind::Call { .. });
        let loses_end =
            if is_written_inclusive { self.is_awake(guard, span) } else { self.is_asleep(guard, span) };
        let element = tree.ty(range).kind().children().cloned().collect();
        let callee = self.function(tree.program().lang(Lang::RangeWithoutEnd), &element, span);
        let args = vec![self.lift(range), loses_end];
        self.node(range).kind = ExprKind::Call { callee, args, origin: CallOrigin::Call };
    }
}

/// Replaces the type of the range that an iterator starts from. That type is the first generic argument of each
/// adaptor and method.
fn with_source(ty: &Ty, old: &Ty, new: &Ty) -> Ty {
    if ty == old {
        return new.clone();
    }
    let mut is_first = true;
    ty.map_children(
        |child| if std::mem::take(&mut is_first) { with_source(child, old, new) } else { child.clone() },
    )
}
