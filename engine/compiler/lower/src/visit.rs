//! Walks the operands and places of statements.

use mutarium_ir::Mutability;
use mutarium_ir::mir::{
    Block, BlockId, Local, Operand, Place, Projection, Rvalue, StatementKind, Terminator,
};

/// What a statement does to a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Copy,
    Move,
    Write,
    Borrow(Mutability),
    /// Reads no more than a variant's number or a length.
    Inspect,
    Drop,
}

/// A statement's use of a value.
pub enum Use<O, P> {
    Operand(O),
    Place(P, Access),
}

macro_rules! walks {
    ($uses:ident, $places:ident, $tested:ident $(, $mutable:tt)?) => {
        /// Visits in the order of execution, so the place that is written comes last.
        pub fn $uses<'s>(
            statement: &'s $($mutable)? StatementKind,
            visit: &mut dyn FnMut(Use<&'s $($mutable)? Operand, &'s $($mutable)? Place>),
        ) {
            match statement {
                StatementKind::Assign(target, rvalue) => {
                    match rvalue {
                        Rvalue::Use(operand)
                        | Rvalue::Repeat(operand)
                        | Rvalue::Unary { operand, .. }
                        | Rvalue::Convert(_, operand) => visit(Use::Operand(operand)),
                        Rvalue::Aggregate { fields, .. } => {
                            for field in fields {
                                visit(Use::Operand(field));
                            }
                        }
                        Rvalue::Borrow { mutability, place, .. } | Rvalue::RawBorrow(mutability, place) => {
                            visit(Use::Place(place, Access::Borrow(*mutability)));
                        }
                        Rvalue::Binary { left, right, .. } => {
                            visit(Use::Operand(left));
                            visit(Use::Operand(right));
                        }
                        Rvalue::VariantIndex(place) | Rvalue::Len(place) => {
                            visit(Use::Place(place, Access::Inspect));
                        }
                        Rvalue::Guard(_) => {}
                    }
                    visit(Use::Place(target, Access::Write));
                }
                StatementKind::Call { callee, args, result, .. } => {
                    visit(Use::Operand(callee));
                    for arg in args {
                        visit(Use::Operand(arg));
                    }
                    visit(Use::Place(result, Access::Write));
                }
                StatementKind::Drop(place) | StatementKind::FreeBox(place) => {
                    visit(Use::Place(place, Access::Drop));
                }
                StatementKind::BoundsCheck { index, len } => {
                    visit(Use::Operand(index));
                    visit(Use::Operand(len));
                }
                StatementKind::Inspect(place) => visit(Use::Place(place, Access::Inspect)),
                StatementKind::Count(_) | StatementKind::StorageDead(_) | StatementKind::Ascribe(..) => {}
            }
        }

        pub fn $places<'s>(
            statement: &'s $($mutable)? StatementKind,
            mut visit: impl FnMut(&'s $($mutable)? Place, Access),
        ) {
            $uses(statement, &mut |used| match used {
                Use::Operand(Operand::Copy(place)) => visit(place, Access::Copy),
                Use::Operand(Operand::Move(place)) => visit(place, Access::Move),
                Use::Operand(Operand::Constant(..)) => {}
                Use::Place(place, access) => visit(place, access),
            });
        }

        /// The operand that a terminator branches on.
        pub fn $tested(terminator: &$($mutable)? Terminator) -> Option<&$($mutable)? Operand> {
            match terminator {
                Terminator::If { condition: operand, .. } | Terminator::Switch { value: operand, .. } => {
                    Some(operand)
                }
                Terminator::Goto(_)
                | Terminator::Suspend(_)
                | Terminator::Return
                | Terminator::Unreachable
                | Terminator::Resume => None,
            }
        }
    };
}

walks!(uses, places, tested);
walks!(uses_mut, places_mut, tested_mut, mut);

pub fn operand_place(operand: &Operand) -> Option<&Place> {
    match operand {
        Operand::Copy(place) | Operand::Move(place) => Some(place),
        Operand::Constant(..) => None,
    }
}

/// Every place in a block, that of its terminator included.
pub fn block_places_mut(block: &mut Block, mut visit: impl FnMut(&mut Place, Access)) {
    for statement in &mut block.statements {
        places_mut(&mut statement.kind, &mut visit);
    }
    if let Some(Operand::Copy(place) | Operand::Move(place)) = tested_mut(&mut block.terminator) {
        visit(place, Access::Copy);
    }
}

pub fn successors_mut(terminator: &mut Terminator, mut visit: impl FnMut(&mut BlockId)) {
    match terminator {
        Terminator::Goto(target) | Terminator::Suspend(target) => visit(target),
        Terminator::If { then, otherwise, .. } => [then, otherwise].into_iter().for_each(visit),
        Terminator::Switch { cases, otherwise, .. } => {
            cases.iter_mut().map(|(_, target)| target).chain([otherwise]).for_each(visit);
        }
        Terminator::Return | Terminator::Unreachable | Terminator::Resume => {}
    }
}

/// The locals that index into a place.
pub fn indices(place: &Place) -> impl Iterator<Item = Local> {
    place.projection.iter().filter_map(|step| match step {
        Projection::Index(index) => Some(*index),
        _ => None,
    })
}

pub fn is_indirect(place: &Place) -> bool {
    place.projection.contains(&Projection::Deref)
}

pub fn project(place: &Place, step: Projection) -> Place {
    let mut projected = place.clone();
    projected.projection.push(step);
    projected
}

/// Puts `base` in place of the local and the first `steps` steps.
pub fn rebase(place: &mut Place, steps: usize, mut base: Place) {
    base.projection.extend_from_slice(&place.projection[steps..]);
    *place = base;
}
