//! Replaces what a function returns: the operand of each `return`, and each branch of its last expression.

use super::Proposer;
use super::values::Value;
use crate::proposal::{Action, Change, NodeKind};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::hir::{Literal, MatchSource};
use mutarium_ir::ty::flags;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{DefKind, Lang};

impl Proposer<'_> {
    fn has_replaceable_result(&self) -> bool {
        let (tree, program) = (self.tree, self.tree.program());
        (self.wants(Operator::ReturnValue) || self.wants(Operator::Panic))
            && matches!(program.def(tree.body.owner).kind, DefKind::Function(_))
            && !tree.output.is_unit()
            && !program.written_output(tree.body.owner).has(flags::OPAQUE)
            // A `const fn` may not drop what the replaced expression would have used up.
            && !(tree.is_constant() && tree.body.locals.iter().any(|local| tree.oracle().needs_drop(&local.ty)))
    }

    pub(super) fn function_result(&mut self) {
        if self.has_replaceable_result() {
            self.result(self.tree.value);
        }
    }

    pub(super) fn returned(&mut self, expr: ExprId, value: ExprId) {
        if self.tree.span(expr).is_written()
            && !self.tree.is_in_closure(expr)
            && self.has_replaceable_result()
        {
            self.result(value);
        }
    }

    fn result(&mut self, expr: ExprId) {
        let tree = self.tree;
        let is_plain = tree.span(expr).is_written() && tree.body.exprs[expr].outer.is_none();
        match tree.kind(expr) {
            ExprKind::Block(block) if is_plain || expr == tree.value => {
                block.tail.into_iter().for_each(|tail| self.result(tail))
            }
            ExprKind::If { then, otherwise, .. } if is_plain => {
                [*then].into_iter().chain(*otherwise).for_each(|branch| self.result(branch))
            }
            ExprKind::Match { arms, source: MatchSource::Match, .. } if is_plain => {
                arms.iter().for_each(|arm| self.result(arm.body))
            }
            ExprKind::NeverToAny(_) | ExprKind::Loop { .. } => {}
            _ => {
                let Some(span) = tree.extent(expr) else { return };
                // Text in braces can end a match arm without a comma, and a plain value cannot.
                let is_block_like = matches!(
                    tree.kind(tree.bare(expr)),
                    ExprKind::Block(_)
                        | ExprKind::If { .. }
                        | ExprKind::Match { source: MatchSource::Match, .. }
                ) && tree.text(span).ends_with('}');
                self.propose(SiteKind::Return, span, span, |this| {
                    if is_block_like || *tree.ty(expr) != *tree.output {
                        return Vec::new();
                    }
                    let plain = this
                        .result_values()
                        .into_iter()
                        .filter(|value| !this.is_already(expr, &value.node.kind));
                    let mut values: Vec<_> = plain.map(|value| (Operator::ReturnValue, value)).collect();
                    values.extend(this.wants(Operator::Panic).then(|| (Operator::Panic, this.panic())));
                    let is_needed = !values.is_empty() && tree.informs_inference(expr);
                    let change = |(operator, value): (Operator, Value)| {
                        let text = if is_needed {
                            format!("if true {{ {} }} else {{ {} }}", value.text, tree.text(span))
                        } else {
                            value.text.clone()
                        };
                        let description = match operator {
                            Operator::Panic => "panic instead of returning".to_owned(),
                            _ => format!("return `{}` instead", value.text),
                        };
                        Change::new(
                            operator,
                            this.edit(span, text),
                            description,
                            expr,
                            Action::Replace(value.node),
                        )
                    };
                    values.into_iter().map(change).collect()
                });
            }
        }
    }

    /// Whether the expression is this very value, however it is spelt.
    fn is_already(&self, expr: ExprId, value: &NodeKind) -> bool {
        let (tree, program) = (self.tree, self.tree.program());
        let expr = tree.bare(expr);
        let all = |parts: &mut dyn Iterator<Item = ExprId>, nodes: &[crate::proposal::Node]| {
            parts.zip(nodes).all(|(part, node)| self.is_already(part, &node.kind))
        };
        match (tree.kind(expr), value) {
            (ExprKind::Literal(Literal::Int(own, _)), NodeKind::Literal(Literal::Int(other, _))) => {
                own == other
            }
            (ExprKind::Literal(Literal::Float(own, _)), NodeKind::Literal(Literal::Float(other, _))) => {
                own.parse::<f64>() == other.parse()
            }
            (ExprKind::Literal(own), NodeKind::Literal(other)) => own == other,
            (ExprKind::Tuple(fields), NodeKind::Tuple(nodes)) => all(&mut fields.iter().copied(), nodes),
            (ExprKind::Adt { variant, fields, .. }, NodeKind::Variant(other, nodes)) => {
                variant == other && all(&mut fields.iter().map(|&(_, field)| field), nodes)
            }
            (_, NodeKind::Call(method, ..)) if program.parent(*method) == program.lang(Lang::Default) => {
                self.is_empty_value(expr)
            }
            _ => false,
        }
    }

    /// Such as `Vec::new()`, `vec![]`, `&[]`, `"".to_string()` and `Self::default()`.
    fn is_empty_value(&self, expr: ExprId) -> bool {
        let (tree, program) = (self.tree, self.tree.program());
        match tree.kind(tree.bare(expr)) {
            ExprKind::Literal(Literal::Str(text)) => text.is_empty(),
            ExprKind::Array(elements) => elements.is_empty(),
            ExprKind::Borrow { place, .. } => self.is_empty_value(*place),
            ExprKind::Call { callee, args, .. } => {
                let mutarium_ir::TyKind::FnDef(def, _) = tree.ty(*callee).kind() else { return false };
                let makers = ["new", "default", "from", "into", "to_string", "to_owned"];
                def.is_std()
                    && makers.contains(&program.def(*def).name.as_str())
                    && args.iter().all(|&arg| self.is_empty_value(arg))
            }
            _ => false,
        }
    }
}
