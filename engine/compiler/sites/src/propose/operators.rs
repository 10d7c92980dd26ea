//! Binary, compound, logical and unary operators, built in or overloaded.

use super::Proposer;
use crate::proposal::{Action, Change, Node, NodeKind};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::BinaryOp::{self, *};
use mutarium_ir::hir::Literal;
use mutarium_ir::signature::TraitRef;
use mutarium_ir::typed::{ExprId, ExprKind, Pattern, PatternKind};
use mutarium_ir::{Lang, LogicalOp, Mutability, Span, Ty, TyKind, UnaryOp, is_name_character};

/// Every operator that may stand in for `op`, each under the mutation operator that makes the swap.
pub fn replacements(op: BinaryOp) -> Vec<(Operator, BinaryOp)> {
    use Operator::{Arithmetic, ArithmeticAll, Bitwise, BitwiseAll, Boundary, NegateCondition, Relational};
    let likeliest: &[(Operator, BinaryOp)] = match op {
        Add => &[(Arithmetic, Sub), (Arithmetic, Mul)],
        Sub | Mul => &[(Arithmetic, Add), (Arithmetic, Div)],
        Div => &[(Arithmetic, Mul), (Arithmetic, Add), (Arithmetic, Sub)],
        Rem => &[(Arithmetic, Div), (Arithmetic, Mul)],
        BitAnd => &[(Bitwise, BitOr)],
        BitOr => &[(Bitwise, BitAnd)],
        BitXor => &[(Bitwise, BitAnd), (Bitwise, BitOr)],
        Shl => &[(Bitwise, Shr)],
        Shr => &[(Bitwise, Shl)],
        Eq => &[(NegateCondition, Ne)],
        Ne => &[(NegateCondition, Eq)],
        Lt => &[(Boundary, Le), (NegateCondition, Ge)],
        Le => &[(Boundary, Lt), (NegateCondition, Gt)],
        Gt => &[(Boundary, Ge), (NegateCondition, Le)],
        Ge => &[(Boundary, Gt), (NegateCondition, Lt)],
    };
    let family = |op: BinaryOp| (op.is_comparison(), op.is_bitwise(), op.is_shift());
    let operator = if op.is_comparison() {
        Relational
    } else if op.is_bitwise() {
        BitwiseAll
    } else {
        ArithmeticAll
    };
    let is_remaining = |&other: &BinaryOp| {
        other != op && family(other) == family(op) && likeliest.iter().all(|&(_, taken)| taken != other)
    };
    likeliest
        .iter()
        .copied()
        .chain(BinaryOp::ALL.into_iter().filter(is_remaining).map(|other| (operator, other)))
        .collect()
}

impl Proposer<'_> {
    pub(super) fn binary(&mut self, expr: ExprId, op: BinaryOp, op_span: Span, [left, right]: [ExprId; 2]) {
        self.propose(SiteKind::Binary, op_span, self.tree.span(expr), |this| {
            let loses_promotion = |other| {
                matches!(other, Div | Rem)
                    && this.tree.may_be_promoted(expr)
                    && this.whole_literal(right).is_none_or(|divisor| divisor == 0)
            };
            let change = |(operator, other): (Operator, BinaryOp)| {
                let action = this.operator_action(expr, other, Lang::binary_method(other))?;
                let edit = this.infix_edit(expr, op_span, other.symbol(), other.into())?;
                let description = format!("replace `{}` with `{}`", op.symbol(), other.symbol());
                Some(Change {
                    equivalence: this.equivalence([op, other], [left, right]),
                    ..Change::new(operator, edit, description, expr, action)
                })
            };
            replacements(op)
                .into_iter()
                .filter(|&(operator, other)| this.wants(operator) && !loses_promotion(other))
                .filter_map(change)
                .collect()
        });
    }

    pub(super) fn assignment(
        &mut self,
        expr: ExprId,
        op: BinaryOp,
        op_span: Span,
        [place, value]: [ExprId; 2],
    ) {
        self.propose(SiteKind::Binary, op_span, self.tree.span(expr), |this| {
            let is_counter =
                matches!((op, this.tree.kind(value)), (Add | Sub, ExprKind::Literal(Literal::Int(..))));
            let step_back = is_counter.then_some((Operator::Increment, if op == Add { Sub } else { Add }));
            let swaps = replacements(op).into_iter().map(|(operator, other)| match operator {
                Operator::Arithmetic | Operator::Bitwise => (Operator::Assignment, other),
                _ => (operator, other),
            });
            let change = |(operator, other): (Operator, BinaryOp)| {
                let action = this.operator_action(expr, other, Lang::assign_method(other)?)?;
                let edit = this.edit(op_span, format!("{}=", other.symbol()));
                let description = format!("replace `{}=` with `{}=`", op.symbol(), other.symbol());
                Some(Change {
                    equivalence: this.equivalence([op, other], [place, value]),
                    ..Change::new(operator, edit, description, expr, action)
                })
            };
            step_back
                .into_iter()
                .chain(swaps)
                .filter(|&(operator, _)| this.wants(operator))
                .filter_map(change)
                .collect()
        });
    }

    /// `None` unless the operands' types implement the other operator, with the same result type.
    fn operator_action(&self, expr: ExprId, other: BinaryOp, (item, name): (Lang, &str)) -> Option<Action> {
        let (tree, program) = (self.tree, self.tree.program());
        let ExprKind::Call { callee, .. } = *tree.kind(expr) else { return Some(Action::Operation(other)) };
        let TyKind::FnDef(_, args) = tree.ty(callee).kind() else { return None };
        let method = program.lang_member(item, name);
        let is_legal = tree.oracle().holds(&TraitRef::new(program.lang(item), args.clone()))
            && tree.oracle().instantiate(&program.signature(method).ty(), args) == *tree.ty(expr);
        is_legal.then(|| Action::Call(method, args.clone()))
    }

    pub(super) fn logical(&mut self, expr: ExprId, op: LogicalOp, op_span: Span, [_, right]: [ExprId; 2]) {
        self.propose(SiteKind::Binary, op_span, self.tree.span(expr), |this| {
            let other = if op == LogicalOp::And { LogicalOp::Or } else { LogicalOp::And };
            let description = format!("replace `{}` with `{}`", op.symbol(), other.symbol());
            let edit =
                this.infix_edit(expr, op_span, other.symbol(), other.into()).filter(|_| !this.has_let(expr));
            let change =
                edit.map(|edit| Change::new(Operator::Logical, edit, description, expr, Action::SwapLogical));
            // The right side may be what initialises a variable.
            let assigns =
                this.tree.any(right, &|inner| matches!(this.tree.kind(inner), ExprKind::Assign { .. }));
            Vec::from_iter(change.filter(|change| !assigns || this.borrows_are_sound(change)))
        });
    }

    /// Whether a condition is a `let`, or a chain with one.
    pub(super) fn has_let(&self, condition: ExprId) -> bool {
        match *self.tree.kind(condition) {
            ExprKind::Let { .. } => true,
            ExprKind::Logical { op: LogicalOp::And, left, right, .. } => {
                self.has_let(right) || self.has_let(left)
            }
            _ => false,
        }
    }

    pub(super) fn unary(&mut self, expr: ExprId, op: UnaryOp, op_span: Span, operand: ExprId) {
        self.propose(SiteKind::Unary, op_span, self.tree.span(expr), |this| {
            Vec::from_iter(this.remove_unary(expr, op, op_span, operand))
        });
    }

    /// Whether a value is borrowed, by `&` or by a `ref` pattern, for longer than a macro or a comparison needs.
    fn may_stay_borrowed(&self, expr: ExprId) -> bool {
        let tree = self.tree;
        let binds_by_ref = |pattern: &Pattern| {
            pattern.ty == *tree.ty(expr)
                && matches!(pattern.kind, PatternKind::Binding { by_ref: Some(_), .. })
        };
        tree.parent(expr).is_some_and(|parent| match *tree.kind(parent) {
            ExprKind::Borrow { mutability, .. } => {
                mutability == Mutability::Mutable || tree.span(parent).is_written()
            }
            ExprKind::Match { scrutinee: value, .. } | ExprKind::Let { value, .. } if value == expr => {
                tree.body.patterns.iter().any(binds_by_ref)
            }
            ExprKind::Block(ref block) if block.tail != Some(expr) => {
                tree.body.patterns.iter().any(binds_by_ref)
            }
            _ => false,
        })
    }

    fn remove_unary(&self, expr: ExprId, op: UnaryOp, op_span: Span, operand: ExprId) -> Option<Change> {
        let (tree, program) = (self.tree, self.tree.program());
        let ty = tree.ty(expr);
        let (prefix, action) = match (tree.kind(expr), tree.kind(operand)) {
            // A negative literal is one constant, and has no instruction to leave out.
            (ExprKind::Unary { .. }, ExprKind::Literal(_)) => {
                ("", Action::Replace(Node { kind: NodeKind::Existing(operand), ty: ty.clone() }))
            }
            (ExprKind::Unary { .. }, _) => ("", Action::Omit),
            _ if tree.ty(operand) == ty => {
                ("", Action::Call(program.lang(Lang::Identity), [ty.clone()].into()))
            }
            _ if ty.is_scalar() && *tree.ty(operand) == Ty::reference(Mutability::Shared, ty.clone()) => {
                ("*", Action::Call(program.lang_member(Lang::Clone, "clone"), [ty.clone()].into()))
            }
            _ => return None,
        };
        let whole = tree.span(expr);
        let is_place = matches!(
            tree.kind(tree.bare(operand)),
            ExprKind::Local(_)
                | ExprKind::Static(_)
                | ExprKind::Field(..)
                | ExprKind::Index { .. }
                | ExprKind::Deref(_)
        );
        // Without the operator, a borrow would be of the variable and not of a copy.
        let needs_copy = (is_place || !prefix.is_empty()) && self.may_stay_borrowed(expr);
        let edit = match tree.extent(operand).filter(|&inner| whole.is_written() && whole.contains(inner)) {
            Some(inner) => {
                let text = format!("{prefix}{}", tree.text(inner));
                self.edit(
                    whole,
                    match () {
                        () if needs_copy => format!("({{ {text} }})"),
                        () if starts_like_a_block(&text) => format!("({text})"),
                        () => text,
                    },
                )
            }
            None if needs_copy => return None,
            None => self.edit(op_span, prefix),
        };
        let operator = if op == UnaryOp::Neg { Operator::RemoveMinus } else { Operator::RemoveNot };
        let is_zero =
            op == UnaryOp::Neg && matches!(tree.kind(operand), ExprKind::Literal(Literal::Int(0, _)));
        let equivalence = is_zero.then_some("zero has no sign");
        Some(Change {
            equivalence,
            ..Change::new(operator, edit, format!("remove `{}`", op.symbol()), expr, action)
        })
    }
}

/// Whether the text starts like a block. At the start of a statement, such an expression would end at its closing
/// brace.
fn starts_like_a_block(text: &str) -> bool {
    let word = text.split(|character| !is_name_character(character)).next();
    text.starts_with(['{', '\'']) || matches!(word, Some("if" | "match" | "loop" | "const"))
}
