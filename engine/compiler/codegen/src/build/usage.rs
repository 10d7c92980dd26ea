//! Finds how a body uses each local, which decides where the local can live.

use index_vec::{IndexVec, index_vec};
use mutarium_ir::Mutability;
use mutarium_ir::mir::{Body, Local, Operand, Place, Projection, Rvalue, StatementKind};

#[derive(Clone, Copy, Default)]
pub struct Usage<'b> {
    /// The local is borrowed, or indexed by a variable.
    pub needs_address: bool,
    /// How many statements assign to the local, move out of it or borrow it mutably.
    pub changes: u32,
    /// The last value that is assigned to the local as a whole.
    pub value: Option<&'b Rvalue>,
}

struct Usages<'b>(IndexVec<Local, Usage<'b>>);

pub fn of_locals(body: &Body) -> IndexVec<Local, Usage<'_>> {
    let mut usages = Usages(index_vec![Usage::default(); body.locals.len()]);
    for statement in body.blocks.iter().flat_map(|block| &block.statements) {
        usages.statement(&statement.kind);
    }
    usages.0
}

impl<'b> Usages<'b> {
    fn note(&mut self, place: &Place, is_borrowed: bool, is_changed: bool) {
        let usage = &mut self.0[place.local];
        for step in &place.projection {
            match step {
                Projection::Deref => return,
                Projection::Index(_) => usage.needs_address = true,
                Projection::Field { .. } | Projection::ConstantIndex { .. } | Projection::Subslice { .. } => {
                }
            }
        }
        usage.needs_address |= is_borrowed;
        usage.changes += u32::from(is_changed);
    }

    fn operand(&mut self, operand: &Operand) {
        match operand {
            Operand::Copy(place) => self.note(place, false, false),
            Operand::Move(place) => self.note(place, false, true),
            Operand::Constant(..) => {}
        }
    }

    fn statement(&mut self, statement: &'b StatementKind) {
        match statement {
            StatementKind::Assign(place, value) => {
                self.note(place, false, true);
                self.rvalue(value);
                if place.projection.is_empty() {
                    self.0[place.local].value = Some(value);
                }
            }
            StatementKind::Call { callee, args, result, .. } => {
                args.iter().chain([callee]).for_each(|operand| self.operand(operand));
                self.note(result, false, true);
            }
            StatementKind::Drop(place) | StatementKind::FreeBox(place) => self.note(place, false, true),
            StatementKind::BoundsCheck { .. }
            | StatementKind::Count(_)
            | StatementKind::StorageDead(_)
            | StatementKind::Inspect(_)
            | StatementKind::Ascribe(..) => {}
        }
    }

    fn rvalue(&mut self, value: &Rvalue) {
        match value {
            Rvalue::Use(operand)
            | Rvalue::Repeat(operand)
            | Rvalue::Unary { operand, .. }
            | Rvalue::Convert(_, operand) => self.operand(operand),
            Rvalue::Aggregate { fields, .. } => fields.iter().for_each(|field| self.operand(field)),
            Rvalue::Binary { left, right, .. } => {
                [left, right].into_iter().for_each(|side| self.operand(side))
            }
            Rvalue::Borrow { mutability, place, .. } | Rvalue::RawBorrow(mutability, place) => {
                self.note(place, true, *mutability == Mutability::Mutable)
            }
            Rvalue::VariantIndex(place) | Rvalue::Len(place) => self.note(place, false, false),
            Rvalue::Guard(_) => {}
        }
    }
}
