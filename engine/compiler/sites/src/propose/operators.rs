//! Binary, compound, logical and unary operators, built in or overloaded.

use super::Proposer;
use crate::proposal::{Action, Change, Node, NodeKind};
use mutarium_abi::operator::Operator;
use mutarium_abi::site::SiteKind;
use mutarium_ir::BinaryOp::{self, *};
use mutarium_ir::hir::Literal;
use mutarium_ir::signature::TraitRef;
use mutarium_ir::typed::{ExprId, ExprKind};
use mutarium_ir::{Lang, LogicalOp, Mutability, Span, Ty, TyKind, UnaryOp};

/// Every operator that may stand in for `op`, each under the mutation operator that makes the swap.
fn replacements(op: BinaryOp) -> Vec<(Operator, BinaryOp)> {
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
    pub(super) fn binary(&mut self, expr: ExprId, op: BinaryOp, op_span: Span, [_, right]: [ExprId; 2]) {
        self.propose(SiteKind::Binary, op_span, self.tree.span(expr), |this| {
            let change = |(operator, other): (Operator, BinaryOp)| {
                let action = this.operator_action(expr, other, other.method())?;
                let edit = this.infix_edit(expr, op_span, other.symbol(), other.into())?;
                let description = format!("replace `{}` with `{}`", op.symbol(), other.symbol());
                Some(Change {
                    equivalence: this.equivalence(expr, [op, other], right),
                    ..Change::new(operator, edit, description, expr, action)
                })
            };
            replacements(op)
                .into_iter()
                .filter(|&(operator, _)| this.wants(operator))
                .filter_map(change)
                .collect()
        });
    }

    pub(super) fn assignment(&mut self, expr: ExprId, op: BinaryOp, op_span: Span, value: ExprId) {
        self.propose(SiteKind::Binary, op_span, self.tree.span(expr), |this| {
            let is_counter =
                matches!((op, this.tree.kind(value)), (Add | Sub, ExprKind::Literal(Literal::Int(..))));
            let step_back = is_counter.then_some((Operator::Increment, if op == Add { Sub } else { Add }));
            let swaps = replacements(op).into_iter().map(|(operator, other)| match operator {
                Operator::Arithmetic | Operator::Bitwise => (Operator::Assignment, other),
                _ => (operator, other),
            });
            let change = |(operator, other): (Operator, BinaryOp)| {
                let action = this.operator_action(expr, other, other.assign_method()?)?;
                let edit = this.edit(op_span, format!("{}=", other.symbol()));
                let description = format!("replace `{}=` with `{}=`", op.symbol(), other.symbol());
                Some(Change {
                    equivalence: this.equivalence(expr, [op, other], value),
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

    /// Nothing if the operands' types do not have the other operator, with the same result.
    fn operator_action(&self, expr: ExprId, other: BinaryOp, (item, name): (Lang, &str)) -> Option<Action> {
        let (tree, program) = (self.tree, self.tree.program());
        let ExprKind::Call { callee, .. } = *tree.kind(expr) else { return Some(Action::Operation(other)) };
        let TyKind::FnDef(_, args) = tree.ty(callee).kind() else { return None };
        let method = program.lang_member(item, name);
        let is_legal = tree.oracle().holds(&TraitRef::new(program.lang(item), args.clone()))
            && tree.oracle().instantiate(&program.signature(method).ty(), args) == *tree.ty(expr);
        is_legal.then(|| Action::Call(method, args.clone()))
    }

    /// Only built-in operators on integers obey these laws.
    fn equivalence(&self, expr: ExprId, ops: [BinaryOp; 2], right: ExprId) -> Option<&'static str> {
        let tree = self.tree;
        let (ExprKind::Literal(Literal::Int(value, _)), TyKind::Int(int)) =
            (tree.kind(right), tree.ty(right).kind())
        else {
            return None;
        };
        let are = |a, b| ops == [a, b] || ops == [b, a];
        match value {
            _ if matches!(tree.kind(expr), ExprKind::Call { .. }) || !tree.span(expr).is_written() => None,
            1 if are(Mul, Div) => Some("multiplying and dividing by one both change nothing"),
            0 if are(Add, Sub) => Some("adding and subtracting zero both change nothing"),
            0 if are(Shl, Shr) => Some("a shift by zero changes nothing in either direction"),
            0 if are(BitOr, BitXor) => Some("`|` and `^` with zero both change nothing"),
            0 if !int.is_signed() && (are(Gt, Ne) || are(Le, Eq)) => {
                Some("an unsigned number is never below zero")
            }
            _ => None,
        }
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

    fn remove_unary(&self, expr: ExprId, op: UnaryOp, op_span: Span, operand: ExprId) -> Option<Change> {
        let (tree, program) = (self.tree, self.tree.program());
        let ty = tree.ty(expr);
        // Without the operator, a mutable borrow would be of the variable and not of a copy.
        if matches!(
            tree.parent(expr).map(|parent| tree.kind(parent)),
            Some(ExprKind::Borrow { mutability: Mutability::Mutable, .. })
        ) {
            return None;
        }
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
        let edit =
            match tree.extent(operand).filter(|&inner| whole.is_written() && whole.contains(inner)) {
                // At the start of a statement, a block would end the expression.
                Some(inner)
                    if tree.text(inner).split([' ', '\n']).next().is_some_and(|word| {
                        word.starts_with('{') || ["if", "match", "loop"].contains(&word)
                    }) =>
                {
                    self.edit(whole, format!("{prefix}({})", tree.text(inner)))
                }
                Some(inner) => self.edit(whole, format!("{prefix}{}", tree.text(inner))),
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
