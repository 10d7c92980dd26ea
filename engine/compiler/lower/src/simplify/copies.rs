//! Removes temporaries that only carry a value or a borrow to a later statement of the same block.

use crate::visit::{self, Access, Use, indices, is_indirect, operand_place};
use index_vec::{IndexVec, index_vec};
use mutarium_ir::TyKind;
use mutarium_ir::mir::{
    Body, Constant, Local, LocalDecl, Operand, Place, Projection, RETURN, Rvalue, Statement, StatementKind,
};

/// How many definitions are remembered at once, which keeps the pass linear.
const WINDOW: usize = 12;

#[derive(Clone, Copy, Default)]
struct Usage {
    writes: u32,
    reads: u32,
    /// The local can change without being named.
    is_borrowed: bool,
}

/// What a local is known to hold.
enum Source {
    Value(Operand),
    Address(Place),
}

struct Propagation<'a> {
    locals: &'a IndexVec<Local, LocalDecl>,
    usage: IndexVec<Local, Usage>,
    known: Vec<(Local, Source)>,
}

pub fn propagate(body: &mut Body) {
    reborrows_to_copies(body);
    let mut pass = Propagation { locals: &body.locals, usage: usage(body), known: Vec::new() };
    for block in &mut body.blocks {
        pass.known.clear();
        for statement in &mut block.statements {
            pass.statement(&mut statement.kind);
        }
        if let Some(operand) = visit::tested_mut(&mut block.terminator) {
            pass.operand(operand, None);
        }
    }
    let mut usage = usage(body);
    for block in body.blocks.iter_mut().rev() {
        let mut kept: Vec<Statement> = Vec::with_capacity(block.statements.len());
        while let Some(mut statement) = block.statements.pop() {
            if is_dead(&statement.kind, &usage) {
                visit::places(&statement.kind, |place, access| count(&mut usage, place, access, -1));
                continue;
            }
            if let Some(target) =
                kept.last().and_then(|next| forwarded_to(&statement.kind, &next.kind, &usage, &body.locals))
                && let StatementKind::Assign(place, _) = &mut statement.kind
            {
                *place = target.clone();
                kept.pop();
            }
            kept.push(statement);
        }
        kept.reverse();
        block.statements = kept;
    }
}

/// `&*pointer` is `pointer` where their types agree.
fn reborrows_to_copies(body: &mut Body) {
    let locals = &body.locals;
    for statement in body.blocks.iter_mut().flat_map(|block| &mut block.statements) {
        if let StatementKind::Assign(target, rvalue) = &mut statement.kind
            && let Rvalue::Borrow { place, .. } = rvalue
            && let Some((Projection::Deref, outer)) = place.projection.split_last()
            && target.projection.is_empty()
            && outer.iter().fold(locals[place.local].ty.clone(), |ty, step| step.ty(&ty))
                == locals[target.local].ty
        {
            *rvalue = Rvalue::Use(Operand::Copy(Place { local: place.local, projection: outer.to_vec() }));
        }
    }
}

fn usage(body: &Body) -> IndexVec<Local, Usage> {
    let mut usage = index_vec![Usage::default(); body.locals.len()];
    usage[RETURN].reads = 1;
    (1..=body.argument_count).for_each(|argument| usage[Local::from_raw(argument)].writes = 1);
    for block in &body.blocks {
        for statement in &block.statements {
            visit::places(&statement.kind, |place, access| count(&mut usage, place, access, 1));
        }
        if let Some(place) = visit::tested(&block.terminator).and_then(operand_place) {
            count(&mut usage, place, Access::Copy, 1);
        }
    }
    usage
}

fn count(usage: &mut IndexVec<Local, Usage>, place: &Place, access: Access, change: i32) {
    indices(place).for_each(|index| usage[index].reads = usage[index].reads.wrapping_add_signed(change));
    let usage = &mut usage[place.local];
    let is_direct = !is_indirect(place);
    usage.is_borrowed |= is_direct && matches!(access, Access::Borrow(_));
    let counter = if is_direct && access == Access::Write { &mut usage.writes } else { &mut usage.reads };
    *counter = counter.wrapping_add_signed(change);
}

/// Whether the statement computes, without any effect, what nobody reads.
fn is_dead(statement: &StatementKind, usage: &IndexVec<Local, Usage>) -> bool {
    let StatementKind::Assign(target, rvalue) = statement else { return false };
    usage[target.local].reads == 0
        && !matches!(
            rvalue,
            Rvalue::Unary { .. }
                | Rvalue::Binary { .. }
                | Rvalue::Guard(_)
                | Rvalue::Use(Operand::Constant(Constant::Item(..), _))
        )
}

/// The place to which the next statement moves this statement's result, if the result can be written there directly.
fn forwarded_to<'s>(
    statement: &StatementKind,
    next: &'s StatementKind,
    usage: &IndexVec<Local, Usage>,
    locals: &IndexVec<Local, LocalDecl>,
) -> Option<&'s Place> {
    let StatementKind::Assign(temporary, _) = statement else { return None };
    let StatementKind::Assign(target, Rvalue::Use(Operand::Move(source))) = next else { return None };
    let ty = &locals[source.local].ty;
    let is_computed_whole =
        ty.is_scalar() || matches!(ty.kind(), TyKind::Ptr(_, target) if target.is_scalar());
    (source == temporary
        && source.projection.is_empty()
        && usage[source.local].reads == 1
        && is_computed_whole)
        .then_some(target)
}

impl Propagation<'_> {
    fn statement(&mut self, statement: &mut StatementKind) {
        if !self.known.is_empty() {
            // Code generation may write the result before it has read every operand.
            let written = match statement {
                StatementKind::Assign(_, Rvalue::Unary { .. } | Rvalue::Binary { .. }) => None,
                StatementKind::Assign(target, _) | StatementKind::Call { result: target, .. } => {
                    Some(target.clone())
                }
                _ => None,
            };
            visit::uses_mut(statement, &mut |used| match used {
                Use::Operand(operand) => self.operand(operand, written.as_ref()),
                Use::Place(place, _) => self.place(place, None),
            });
            self.forget_changed(statement);
        }
        let StatementKind::Assign(Place { local, projection }, rvalue) = statement else { return };
        let usage = self.usage[*local];
        if !projection.is_empty() || usage.writes != 1 || usage.is_borrowed || self.locals[*local].is_promoted
        {
            return;
        }
        let source = match rvalue {
            Rvalue::Use(Operand::Constant(Constant::Item(..), _)) => return,
            Rvalue::Use(Operand::Copy(place)) if place.projection.is_empty() => {
                Source::Value(Operand::Copy(place.clone()))
            }
            _ if usage.reads != 1 => return,
            // A callee may overwrite what is moved to it, and a part may hold the tag of the enum around it.
            Rvalue::Use(Operand::Move(place)) if !place.projection.is_empty() => {
                Source::Value(Operand::Copy(place.clone()))
            }
            Rvalue::Use(operand) => Source::Value(operand.clone()),
            Rvalue::Borrow { place, .. } => Source::Address(place.clone()),
            _ => return,
        };
        if self.known.len() == WINDOW {
            self.known.remove(0);
        }
        self.known.push((*local, source));
    }

    fn source(&self, local: Local) -> Option<&Source> {
        self.known.iter().find(|(known, _)| *known == local).map(|(_, source)| source)
    }

    fn operand(&mut self, operand: &mut Operand, written: Option<&Place>) {
        let (Operand::Copy(place) | Operand::Move(place)) = operand else { return };
        match self.source(place.local) {
            Some(Source::Value(value)) if place.projection.is_empty() => {
                if operand_place(value).is_none_or(|source| !self.may_overlap(source, written)) {
                    *operand = value.clone();
                }
            }
            _ => self.place(place, written),
        }
    }

    /// Replaces the locals that a place is reached through.
    fn place(&self, place: &mut Place, written: Option<&Place>) {
        for step in &mut place.projection {
            if let Projection::Index(index) = step
                && let Some(Source::Value(Operand::Copy(source))) = self.source(*index)
                && source.projection.is_empty()
            {
                *index = source.local;
            }
        }
        let (base, replaced) = match (self.source(place.local), place.projection.first()) {
            (Some(Source::Value(Operand::Copy(base) | Operand::Move(base))), Some(Projection::Deref)) => {
                (base, 0)
            }
            (Some(Source::Address(base)), Some(Projection::Deref)) => (base, 1),
            _ => return,
        };
        if written.is_none_or(|written| written.local != base.local) {
            visit::rebase(place, replaced, base.clone());
        }
    }

    fn may_overlap(&self, source: &Place, written: Option<&Place>) -> bool {
        written.is_some_and(|written| {
            written.local == source.local
                || (self.is_in_memory(written)
                    && self.is_in_memory(source)
                    && (is_indirect(written) || self.usage[written.local].writes > 1))
        })
    }

    fn is_in_memory(&self, place: &Place) -> bool {
        is_indirect(place) || self.usage[place.local].is_borrowed
    }

    /// Forgets what the statement may have made untrue.
    fn forget_changed(&mut self, statement: &StatementKind) {
        let mut known = std::mem::take(&mut self.known);
        if let StatementKind::StorageDead(dead) = *statement {
            let names = |place: &Place| place.local == dead || indices(place).any(|index| index == dead);
            known.retain(|(_, source)| !source.place().is_some_and(names));
        }
        let mut writes_memory = matches!(statement, StatementKind::Call { .. });
        visit::places(statement, |changed, access| {
            let is_fresh = !is_indirect(changed)
                && self.usage[changed.local].writes == 1
                && changed.projection.is_empty();
            writes_memory |= access == Access::Drop
                || (access == Access::Write && self.is_in_memory(changed) && !is_fresh);
            if matches!(access, Access::Write | Access::Move | Access::Drop) {
                known.retain(|(_, source)| {
                    source.place().is_none_or(|place| {
                        place.local != changed.local && indices(place).all(|i| i != changed.local)
                    })
                });
            }
        });
        if writes_memory {
            known.retain(|(_, source)| {
                source.place().is_none_or(|place| {
                    !self.is_in_memory(place) && indices(place).all(|i| !self.usage[i].is_borrowed)
                })
            });
        }
        self.known = known;
    }
}

impl Source {
    fn place(&self) -> Option<&Place> {
        match self {
            Source::Value(operand) => operand_place(operand),
            Source::Address(place) => Some(place),
        }
    }
}
