//! Adds cleanups to a body that is already elaborated and simplified.
//!
//! The library's image holds each body once, in the form that most programs need. That form still shows who owns
//! each value, so with a few moves spelt out again it can be elaborated a second time.

use super::cleanup::store_after;
use crate::visit::{self, Use};
use mutarium_ir::mir::{BlockId, Body, LocalDecl, Operand, Rvalue, Statement, StatementKind};
use mutarium_ir::{DefId, Program, Ty};
use mutarium_types::Oracle;

pub fn add_cleanups(program: &Program, owner: DefId, body: &mut Body) {
    let oracle = Oracle::within(program, owner);
    body.blocks.indices().for_each(|block| spell_out_moves(&oracle, body, block));
    body.has_cleanups = true;
    super::elaborate(program, owner, body);
}

/// Simplifying passes a part of a local by copy, and elaborating drops the parts of one where they lie. Both
/// become a move into a temporary, which the move paths can follow.
fn spell_out_moves(oracle: &Oracle, body: &mut Body, block: BlockId) {
    let mut statements = std::mem::take(&mut body.blocks[block].statements).into_iter().peekable();
    while let Some(mut statement) = statements.next() {
        let span = statement.span;
        let move_out = |body: &mut Body, part| {
            let temporary = body.locals.push(LocalDecl::temporary(body.place_ty(&part), span));
            let assignment = StatementKind::Assign(temporary.into(), Rvalue::Use(Operand::Move(part)));
            body.blocks[block].statements.push(Statement::new(assignment, span));
            temporary.into()
        };
        match &mut statement.kind {
            StatementKind::Drop(place) => {
                if !place.projection.is_empty()
                    && store_after(oracle.program, body, place, statements.peek()).is_none()
                {
                    *place = move_out(body, place.clone());
                }
            }
            // This must stay one statement, since it may be the second half of an assignment.
            StatementKind::Assign(_, Rvalue::Use(operand)) => {
                if let Operand::Copy(place) = operand
                    && is_owned(oracle, &body.place_ty(place))
                {
                    *operand = Operand::Move(place.clone());
                }
            }
            kind => visit::uses_mut(kind, &mut |used| {
                if let Use::Operand(operand) = used
                    && let Operand::Copy(place) = operand
                    && is_owned(oracle, &body.place_ty(place))
                {
                    *operand = Operand::Move(move_out(body, place.clone()));
                }
            }),
        }
        body.blocks[block].statements.push(statement);
    }
}

fn is_owned(oracle: &Oracle, ty: &Ty) -> bool {
    oracle.needs_drop(ty) && !oracle.is_copy(ty)
}
