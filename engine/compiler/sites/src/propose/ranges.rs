//! Swaps `..` and `..=`. The two have different types, so only ranges that are used on the spot are changed.

use super::Proposer;
use crate::proposal::{Action, Change, Node, NodeKind};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::impls::{ImplGroup, TypeKey};
use mutarium_ir::signature::TraitRef;
use mutarium_ir::typed::{CallOrigin, ExprId, ExprKind};
use mutarium_ir::{DefId, Lang, Mutability, Span, Ty, TyKind, Tys};

/// Iterator methods whose use does not depend on which kind of range they start from.
const ADAPTORS: &[&str] = &[
    "map",
    "filter",
    "filter_map",
    "flat_map",
    "step_by",
    "take",
    "skip",
    "take_while",
    "skip_while",
    "zip",
    "enumerate",
];
const CONSUMERS: &[&str] = &[
    "sum",
    "product",
    "collect",
    "count",
    "fold",
    "for_each",
    "all",
    "any",
    "find",
    "find_map",
    "position",
    "min",
    "max",
    "min_by_key",
    "max_by_key",
    "last",
];

impl Proposer<'_> {
    pub(super) fn range(&mut self, expr: ExprId) {
        let (tree, program) = (self.tree, self.tree.program());
        let TyKind::Adt(def, _) = tree.ty(expr).kind() else { return };
        let is_inclusive = *def == program.lang(Lang::RangeInclusive);
        if !self.wants(Operator::Range)
            || tree.span(expr).is_written()
            || !is_inclusive && *def != program.lang(Lang::Range)
        {
            return;
        }
        let ends = match tree.kind(expr) {
            ExprKind::Call { args, .. } if args.len() == 2 => [args[0], args[1]],
            ExprKind::Adt { fields, .. } if fields.len() == 2 => [fields[0].1, fields[1].1],
            _ => return,
        };
        let [Some(start), Some(end)] = ends.map(|end| tree.extent(end)) else { return };
        let dots = Span { start: start.end, end: end.start, ..start };
        let (own, other) = if is_inclusive { ("..=", "..") } else { ("..", "..=") };
        if tree.text(dots).trim() == own {
            self.propose(SiteKind::Range, dots, Span { end: end.end, ..start }, |this| {
                let edit = this.edit(dots, tree.text(dots).replace(own, other));
                let change = |(expr, action)| {
                    Change::new(
                        Operator::Range,
                        edit,
                        format!("replace `{own}` with `{other}`"),
                        expr,
                        action,
                    )
                };
                Vec::from_iter(this.range_action(expr, ends, is_inclusive).map(change))
            });
        }
    }

    fn range_action(&self, range: ExprId, ends: [ExprId; 2], is_inclusive: bool) -> Option<(ExprId, Action)> {
        let (tree, program) = (self.tree, self.tree.program());
        let (user, (def, args), origin) = self.call_around(range)?;
        let ExprKind::Call { args: operands, .. } = tree.kind(user) else { return None };
        let other = self.other_range(ends, is_inclusive)?;
        let existing = |expr| Node { kind: NodeKind::Existing(expr), ty: tree.ty(expr).clone() };
        let call = match origin {
            CallOrigin::Index { .. } if operands[1] == range => {
                let args: Tys = [args[0].clone(), other.ty.clone()].into();
                tree.oracle()
                    .holds(&TraitRef::new(program.parent(def), args.clone()))
                    .then(|| NodeKind::Call(def, args, vec![existing(operands[0]), other]))?
            }
            CallOrigin::Method { .. }
                if program.def(def).name == "contains" && tree.bare(operands[0]) == range =>
            {
                let method = self.inherent_method(&other.ty, "contains")?;
                let receiver = Node {
                    ty: Ty::reference(Mutability::Shared, other.ty.clone()),
                    kind: NodeKind::Borrow(Box::new(other)),
                };
                NodeKind::Call(method, args.clone(), vec![receiver, existing(operands[1])])
            }
            _ => {
                let (consumer, inclusive) = (self.consumer(range, true)?, (!is_inclusive).then_some(other));
                return Some((range, Action::MoveEnd { inclusive, consumer }));
            }
        };
        tree.can_be_repeated(user)
            .then(|| (user, Action::Replace(Node { kind: call, ty: tree.ty(user).clone() })))
    }

    /// The call that the expression is an argument of, with its function.
    fn call_around(&self, expr: ExprId) -> Option<(ExprId, (DefId, &Tys), CallOrigin)> {
        let call = self.tree.written_parent(expr)?;
        let ExprKind::Call { callee, origin, .. } = *self.tree.kind(call) else { return None };
        let TyKind::FnDef(def, args) = self.tree.ty(callee).kind() else { return None };
        (def.is_std()).then_some((call, (*def, args), origin))
    }

    /// The last call, if an iterator is used up by a `for` loop or a chain of methods. `a..=b` does not know its
    /// exact length, so after most adaptors such a range cannot be reversed.
    fn consumer(&self, iterator: ExprId, can_reverse: bool) -> Option<ExprId> {
        let (tree, program) = (self.tree, self.tree.program());
        let (call, (def, _), origin) = self.call_around(iterator)?;
        let is_receiver =
            matches!(tree.kind(call), ExprKind::Call { args, .. } if tree.bare(args[0]) == iterator);
        match program.def(def).name.as_str() {
            "into_iter" => (origin == CallOrigin::Call && !tree.span(call).is_written()).then_some(call),
            _ if !is_receiver || program.parent(def) != program.lang(Lang::Iterator) => None,
            "rev" if can_reverse => self.consumer(call, true),
            name if ADAPTORS.contains(&name) => {
                self.consumer(call, can_reverse && ["map", "filter"].contains(&name))
            }
            name => CONSUMERS.contains(&name).then_some(call),
        }
    }

    fn other_range(&self, ends: [ExprId; 2], is_inclusive: bool) -> Option<Node> {
        let (tree, program) = (self.tree, self.tree.program());
        let args: Tys = [tree.ty(ends[0]).clone()].into();
        let def = program.lang(if is_inclusive { Lang::Range } else { Lang::RangeInclusive });
        let ty = Ty::new(TyKind::Adt(def, args.clone()));
        let ends = ends.map(|end| Node { kind: NodeKind::Existing(end), ty: tree.ty(end).clone() }).into();
        let kind = if is_inclusive {
            NodeKind::Variant(program.adt(def).variants[0], ends)
        } else {
            NodeKind::Call(self.inherent_method(&ty, "new")?, args, ends)
        };
        Some(Node { kind, ty })
    }

    fn inherent_method(&self, ty: &Ty, name: &str) -> Option<DefId> {
        let program = self.tree.program();
        program
            .impls(ImplGroup::Inherent(TypeKey::of(ty)?))
            .find_map(|entry| program.def(entry.def).item(name))
    }
}
