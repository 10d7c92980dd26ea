//! Changes booleans, numbers and strings.

use super::Proposer;
use super::values::FILLER;
use crate::proposal::{Action, Change, Node};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::hir::Literal;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{BinaryOp, FloatTy, IntTy, TyKind};

impl Proposer<'_> {
    pub(super) fn literal(&mut self, expr: ExprId, literal: &Literal) {
        let (tree, span) = (self.tree, self.tree.span(expr));
        let operator = match literal {
            Literal::Bool(_) => Operator::Boolean,
            Literal::Int(..) => Operator::Integer,
            Literal::Float(..) => Operator::Float,
            Literal::Str(_) => Operator::String,
            Literal::Char(_) | Literal::ByteStr(_) | Literal::CStr(_) => return,
        };
        // The snippet's own macros may also match on a literal, or use it in a type or a pattern.
        if !self.wants(operator) || tree.snippet.macro_calls.hold(span) {
            return;
        }
        self.propose(SiteKind::Literal, span, span, |this| {
            let change = |(text, other): (String, Literal)| {
                let description = format!("replace `{}` with `{text}`", tree.text(span));
                Change::new(
                    operator,
                    this.edit(span, text),
                    description,
                    expr,
                    Action::Replace(Node::literal(other, tree.ty(expr))),
                )
            };
            let is_divisor = tree.parent(expr).is_some_and(|parent| {
                matches!(*tree.kind(parent), ExprKind::Binary { op: BinaryOp::Div | BinaryOp::Rem, right, .. } if right == expr)
            });
            let mut others = others(literal, tree.ty(expr).kind(), tree.text(span));
            if is_divisor && tree.may_be_promoted(expr) {
                others.retain(|(_, other)| !matches!(other, Literal::Int(0, _)));
            }
            others.into_iter().map(change).collect()
        });
    }
}

fn others(literal: &Literal, ty: &TyKind, written: &str) -> Vec<(String, Literal)> {
    match (literal, ty) {
        (Literal::Bool(value), _) => vec![((!value).to_string(), Literal::Bool(!value))],
        (Literal::Str(text), _) => {
            let other = if text.is_empty() { FILLER } else { "" };
            vec![(format!("\"{other}\""), Literal::Str(other.into()))]
        }
        // A literal above the type's maximum, such as the `128` of `-128i8`, spells the minimum, and gets no mutants
        // here.
        (&Literal::Int(value, suffix), TyKind::Int(int))
            if value <= int.max() && !written.starts_with('b') =>
        {
            let values = [
                value.checked_add(1).filter(|&next| next <= int.max()),
                value.checked_sub(1),
                (value > 1).then_some(0),
            ];
            values
                .into_iter()
                .flatten()
                .map(|other| {
                    (spelt_like(written, other) + suffix.map_or("", IntTy::name), Literal::Int(other, suffix))
                })
                .collect()
        }
        (Literal::Float(digits, suffix), _) => {
            let value: f64 = digits.parse().unwrap_or(f64::INFINITY);
            let values = [value + 1.0, 0.0]
                .into_iter()
                .filter(|&other| other.is_finite() && other as f32 != value as f32);
            values
                .map(|other| {
                    (
                        format!("{other:?}{}", suffix.map_or("", FloatTy::name)),
                        Literal::Float(format!("{other:?}").into(), *suffix),
                    )
                })
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The digits of a value in the radix of a written literal.
fn spelt_like(written: &str, value: u128) -> String {
    match written.get(..2) {
        Some("0x") if written.contains(char::is_uppercase) => format!("{value:#X}"),
        Some("0x") => format!("{value:#x}"),
        Some("0o") => format!("{value:#o}"),
        Some("0b") => format!("{value:#b}"),
        _ => value.to_string(),
    }
}
