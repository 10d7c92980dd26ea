//! rustc's lints `arithmetic_overflow` and `unconditional_panic`, which refuse code that is sure to panic.
//!
//! Like rustc, this knows the value of a local that is never borrowed: everywhere if it is assigned once, and
//! otherwise to the end of the block.

use crate::function::Function;
use index_vec::{IndexVec, index_vec};
use mutarium_ir::mir::{Constant, ENTRY, Local, Operand, Rvalue, StatementKind, Terminator};
use mutarium_ir::typed::Conversion;
use mutarium_ir::{BinaryOp, DefKind, Diagnostic, Span, TyKind, UnaryOp};
use mutarium_lower::visit::{self, Access};
use mutarium_lower::{arithmetic, graph, scalar_constant};

struct Known<'f, 'a> {
    function: &'f Function<'a>,
    values: IndexVec<Local, Option<u128>>,
}

pub fn check(function: &Function) {
    let Function { program, body, .. } = *function;
    if !matches!(program.def(function.typed.owner).kind, DefKind::Function(_)) {
        return;
    }
    let may_panic = |(_, statement): (_, &StatementKind)| {
        matches!(
            statement,
            StatementKind::Assign(_, Rvalue::Unary { op: UnaryOp::Neg, .. })
                | StatementKind::BoundsCheck { .. }
        ) || matches!(statement, StatementKind::Assign(_, Rvalue::Binary { op, .. }) if !op.is_comparison())
    };
    if !function.statements().any(may_panic) {
        return;
    }
    let (mut writes, mut is_borrowed) =
        (index_vec![0; body.locals.len()], index_vec![false; body.locals.len()]);
    (1..=body.argument_count).for_each(|argument| writes[Local::from_raw(argument)] = 1);
    for (_, statement) in function.statements() {
        visit::places(statement, |place, access| {
            writes[place.local] += u32::from(access == Access::Write);
            is_borrowed[place.local] |= matches!(access, Access::Borrow(_));
        });
    }
    let mut known = Known { function, values: index_vec![None; body.locals.len()] };
    let mut is_reached = index_vec![false; body.blocks.len()];
    is_reached[ENTRY] = true;
    for id in graph::reverse_postorder(body) {
        if !is_reached[id] {
            continue;
        }
        let block = &body.blocks[id];
        let mut passing = Vec::new();
        for statement in &block.statements {
            let value = known.evaluate(&statement.kind).unwrap_or_else(|why| {
                report(function, statement.span, why);
                None
            });
            // In rustc's MIR, a call or a checked operation ends a block.
            if !matches!(
                statement.kind,
                StatementKind::Assign(_, Rvalue::Use(_)) | StatementKind::StorageDead(_)
            ) {
                passing.iter().for_each(|&local| known.values[local] = None);
                passing.clear();
            }
            if let StatementKind::Assign(target, _) = &statement.kind
                && target.projection.is_empty()
                && !is_borrowed[target.local]
            {
                known.values[target.local] = value;
                passing.extend((writes[target.local] > 1).then_some(target.local));
            }
        }
        match (&block.terminator, visit::tested(&block.terminator).and_then(|operand| known.operand(operand)))
        {
            (Terminator::If { then, otherwise, .. }, Some(value)) => {
                is_reached[*if value != 0 { then } else { otherwise }] = true
            }
            (Terminator::Switch { cases, otherwise, .. }, Some(value)) => {
                is_reached[cases
                    .iter()
                    .find(|(case, _)| *case == value)
                    .map_or(*otherwise, |&(_, target)| target)] = true;
            }
            (terminator, _) => terminator.successors().for_each(|next| is_reached[next] = true),
        }
        passing.into_iter().for_each(|local| known.values[local] = None);
    }
}

fn report(function: &Function, span: Span, why: String) {
    let is_overflow = why.ends_with("overflow") && !why.contains("divide") && !why.contains("remainder");
    let (lint, message) = match is_overflow {
        true => ("arithmetic_overflow", "this arithmetic operation will overflow"),
        false => ("unconditional_panic", "this operation will panic at runtime"),
    };
    if !function.program.hir.allows(lint, span) {
        let help = format!("if that is what you mean to test, put `#[allow({lint})]` on the function");
        function.program.report(Diagnostic::unnumbered(span, message).label(span, why).help(help));
    }
}

impl Known<'_, '_> {
    fn operand(&self, operand: &Operand) -> Option<u128> {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => {
                self.values[place.local].filter(|_| place.projection.is_empty())
            }
            Operand::Constant(Constant::Scalar(bits), _) => Some(*bits),
            Operand::Constant(Constant::Item(def, args), ty) if ty.is_scalar() => {
                scalar_constant(self.function.program, *def, args)
            }
            Operand::Constant(..) => None,
        }
    }

    /// The value that the statement assigns, or the message of its panic.
    fn evaluate(&self, statement: &StatementKind) -> Result<Option<u128>, String> {
        let body = self.function.body;
        let (target, rvalue) = match statement {
            StatementKind::Assign(target, rvalue) => (target, rvalue),
            StatementKind::BoundsCheck { index, len } => {
                let both = self.operand(index).zip(self.operand(len));
                return both
                    .map_or(Ok(()), |(index, len)| arithmetic::check_bounds(index, len))
                    .map(|()| None);
            }
            _ => return Ok(None),
        };
        match rvalue {
            Rvalue::Use(operand) => Ok(self.operand(operand)),
            Rvalue::Unary { op, operand, .. } => self
                .operand(operand)
                .map(|bits| arithmetic::unary(*op, bits, &body.operand_ty(operand)))
                .transpose(),
            Rvalue::Binary { op, left, right, .. } => {
                let Some(second) = self.operand(right) else { return Ok(None) };
                let ty = body.operand_ty(left);
                let right_decides = op.is_shift()
                    || matches!((op, ty.kind()), (BinaryOp::Div | BinaryOp::Rem, TyKind::Int(_)));
                match self.operand(left) {
                    Some(first) => arithmetic::binary(*op, first, second, &ty).map(Some),
                    None if right_decides => arithmetic::binary(*op, 0, second, &ty).map(|_| None),
                    None => Ok(None),
                }
            }
            Rvalue::Convert(Conversion::Numeric, operand) => {
                let convert = |bits| {
                    arithmetic::convert_number(bits, &body.operand_ty(operand), &body.place_ty(target))
                };
                Ok(self.operand(operand).map(convert))
            }
            _ => Ok(None),
        }
    }
}
