//! Makes elaborated MIR compact. No operation is folded, so every site stays as it was.

mod blocks;
mod copies;

pub use blocks::{fold_branches, simplify as simplify_blocks};

use crate::visit::block_places_mut;
use index_vec::IndexVec;
use mutarium_ir::mir::{Body, Constant, Local, Operand, Projection, Rvalue, StatementKind};

pub fn simplify(body: &mut Body) {
    let suspends = body.suspends();
    for block in &mut body.blocks {
        block.statements.retain(|statement| match &statement.kind {
            StatementKind::StorageDead(_) => suspends,
            StatementKind::Inspect(_) | StatementKind::Ascribe(..) => false,
            StatementKind::Assign(_, Rvalue::Use(Operand::Constant(Constant::ZeroSized, ty))) => {
                !ty.is_unit()
            }
            _ => true,
        });
    }
    blocks::simplify(body);
    copies::propagate(body);
    blocks::simplify(body);
    remove_unused_locals(body);
}

fn remove_unused_locals(body: &mut Body) {
    let mut kept = IndexVec::new();
    let mut numbers = vec![None; body.locals.len()];
    let mut renumber = |local: &mut Local| {
        *local = *numbers[local.index()].get_or_insert_with(|| kept.push(body.locals[*local].clone()));
    };
    (0..=body.argument_count).for_each(|index| renumber(&mut Local::from_raw(index)));
    for block in &mut body.blocks {
        block_places_mut(block, |place, _| {
            renumber(&mut place.local);
            for step in &mut place.projection {
                if let Projection::Index(index) = step {
                    renumber(index);
                }
            }
        });
    }
    for block in &mut body.blocks {
        block.statements.retain_mut(|statement| match &mut statement.kind {
            StatementKind::StorageDead(local) => numbers[local.index()].map(|new| *local = new).is_some(),
            _ => true,
        });
    }
    body.locals = kept;
}
