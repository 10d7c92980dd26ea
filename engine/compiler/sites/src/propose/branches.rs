//! Forces conditions and match guards, and disables match arms.

use super::Proposer;
use crate::proposal::{Action, Change, Node};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::hir::{Literal, LoopSource};
use mutarium_ir::typed::{Arm, ExprId, ExprKind};
use mutarium_ir::{Span, Ty};

const MOST_ARMS_COMPARED: usize = 32;

impl Proposer<'_> {
    pub(super) fn if_condition(&mut self, expr: ExprId, condition: ExprId) {
        let tree = self.tree;
        let is_while = tree.parent(expr).is_some_and(|parent| matches!(*tree.kind(parent), ExprKind::Loop { source: LoopSource::While, body, .. } if body == expr));
        if is_while {
            self.force(Operator::ForceCondition, condition, &[false]);
        } else if tree.span(expr).is_written() {
            self.force(Operator::ForceCondition, condition, &[true, false]);
        }
    }

    fn force(&mut self, operator: Operator, condition: ExprId, outcomes: &[bool]) {
        let tree = self.tree;
        let Some(span) = tree.extent(condition).filter(|_| self.wants(operator)) else { return };
        self.propose(SiteKind::Condition, span, span, |this| {
            let is_needed =
                |inner| matches!(tree.kind(inner), ExprKind::Assign { .. } | ExprKind::NeverToAny(_));
            if matches!(tree.kind(condition), ExprKind::Literal(_))
                || this.has_let(condition)
                || tree.any(condition, &is_needed)
            {
                return Vec::new();
            }
            let change = |&outcome: &bool| {
                let text = match outcome {
                    _ if !tree.informs_inference(condition) => outcome.to_string(),
                    true => format!("true || ({})", tree.text(span)),
                    false => format!("false && ({})", tree.text(span)),
                };
                let action = Action::Replace(Node::literal(Literal::Bool(outcome), &Ty::bool()));
                Change::new(
                    operator,
                    this.edit(span, text),
                    format!("make this condition `{outcome}`"),
                    condition,
                    action,
                )
            };
            outcomes.iter().map(change).collect()
        });
    }

    pub(super) fn arms(&mut self, expr: ExprId, scrutinee: ExprId, arms: &[Arm]) {
        for (position, arm) in arms.iter().enumerate() {
            self.arm_body(arm);
            match arm.guard {
                Some(guard) => self.force(Operator::MatchGuard, guard, &[true, false]),
                None if self.wants(Operator::RemoveArm) => {
                    self.propose(SiteKind::Arm, arm.span, arm.span, |this| {
                        Vec::from_iter(this.remove_arm(expr, scrutinee, arms, position))
                    });
                }
                None => {}
            }
        }
    }

    fn remove_arm(&self, expr: ExprId, scrutinee: ExprId, arms: &[Arm], position: usize) -> Option<Change> {
        let (tree, arm) = (self.tree, &arms[position]);
        let head = tree
            .text(Span { end: tree.extent(arm.body)?.start, ..arm.span })
            .trim_end()
            .strip_suffix("=>")?
            .trim_end();
        // The last arm is usually a catch-all. Trying that arm alone first keeps a long match from taking quadratic
        // time.
        let covers = |others: &[Arm]| {
            let unguarded =
                others.iter().filter(|other| other.guard.is_none() && other.pattern != arm.pattern);
            mutarium_lower::is_exhaustive(
                tree.program(),
                tree.body,
                tree.ty(scrutinee),
                &unguarded.map(|other| other.pattern).collect::<Vec<_>>(),
            )
        };
        let is_caught = position + 1 < arms.len()
            && (covers(&arms[arms.len() - 1..]) || arms.len() <= MOST_ARMS_COMPARED && covers(arms));
        let edit = self
            .edit(Span { end: arm.span.start + head.len() as u32, ..arm.span }, format!("{head} if false"));
        (is_caught && !head.contains("//")).then(|| {
            Change::new(
                Operator::RemoveArm,
                edit,
                "disable this arm".to_owned(),
                expr,
                Action::SkipArm(position),
            )
        })
    }
}
