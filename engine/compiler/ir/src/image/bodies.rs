//! Leaves out of a body the types that follow from others, and writes its locals and blocks by distance.
//!
//! Writing and reading use the same walk, which guesses each type from what came before. Writing replaces a type that
//! was guessed right by `Error`, which no finished body holds, and reading replaces `Error` by the guess. A wrong
//! guess only costs bytes.

use crate::mir::{
    BlockId, Body, Constant, Local, LocalDecl, Operand, Place, Projection, Rvalue, StatementKind, Terminator,
};
use crate::{DefId, Program, Ty, TyKind};
use index_vec::IndexVec;

pub fn shrink(program: &Program, def: DefId, body: &Body) -> Body {
    let mut body = body.clone();
    Walk::run(program, def, &mut body, true);
    body
}

pub fn restore(program: &Program, def: DefId, body: &mut Body) {
    Walk::run(program, def, body, false);
}

struct Walk<'p> {
    program: &'p Program,
    is_writing: bool,
    source: IndexVec<Local, LocalDecl>,
    /// The locals in order of first mention, as they come out.
    output: IndexVec<Local, LocalDecl>,
    /// The locals so far, the last mentioned last, each by its number in the full body and with its type.
    recent: Vec<(Local, Ty)>,
}

impl Walk<'_> {
    fn run(program: &Program, def: DefId, body: &mut Body, is_writing: bool) {
        let source = std::mem::take(&mut body.locals);
        let mut walk = Walk { program, is_writing, source, output: IndexVec::new(), recent: Vec::new() };
        let signature = program.signature(def);
        let output = signature.ty();
        let mut declared = [&output].into_iter().chain(signature.inputs());
        for index in 0..=body.argument_count as usize {
            walk.declare(Local::new(index), declared.next().map(Ty::erased));
        }
        for (id, block) in body.blocks.iter_mut_enumerated() {
            block.statements.iter_mut().for_each(|statement| walk.statement(&mut statement.kind));
            walk.terminator(id, &mut block.terminator);
        }
        body.locals = walk.output;
    }

    /// Returns the real type.
    fn ty(&self, slot: &mut Ty, guess: Option<Ty>) -> Ty {
        match guess {
            Some(guess) if self.is_writing && guess == *slot => std::mem::replace(slot, Ty::error()),
            Some(guess) if !self.is_writing && *slot.kind() == TyKind::Error => {
                *slot = guess;
                slot.clone()
            }
            Some(_) | None => slot.clone(),
        }
    }

    fn declare(&mut self, local: Local, guess: Option<Ty>) {
        let mut declaration = self.source[local].clone();
        self.recent.push((local, self.ty(&mut declaration.ty, guess)));
        self.output.push(declaration);
    }

    /// A local is written as one more than the number of other locals mentioned since its last mention, or as 0 when
    /// it is new.
    fn local(&mut self, slot: &mut Local, guess: Option<Ty>) -> Ty {
        let count = self.recent.len();
        let position = if self.is_writing {
            self.recent.iter().rposition(|(local, _)| local == slot).unwrap_or(count)
        } else {
            count - slot.index()
        };
        if position == count {
            self.declare(if self.is_writing { *slot } else { Local::new(count) }, guess);
        }
        self.recent[position..].rotate_left(1);
        let (local, ty) = &self.recent[self.recent.len() - 1];
        *slot = if self.is_writing { Local::new(count - position) } else { *local };
        ty.clone()
    }

    /// `guess` is the type of the value that the place is about to be given.
    fn place(&mut self, place: &mut Place, guess: Option<Ty>) -> Ty {
        let mut ty = self.local(&mut place.local, guess);
        for step in &mut place.projection {
            ty = match step {
                Projection::Field { variant, index, ty: slot } => {
                    self.ty(slot, self.field(&ty, *variant, *index as usize))
                }
                Projection::Index(index) => {
                    self.local(index, None);
                    step.ty(&ty)
                }
                Projection::Deref | Projection::ConstantIndex { .. } | Projection::Subslice { .. } => {
                    step.ty(&ty)
                }
            };
        }
        ty
    }

    fn field(&self, owner: &Ty, variant: u32, index: usize) -> Option<Ty> {
        let TyKind::Adt(adt, args) = owner.kind() else { return owner.kind().children().nth(index).cloned() };
        let variant = *self.program.adt(*adt).variants.get(variant as usize)?;
        Some(self.program.signature(variant).inputs().get(index)?.substitute(args))
    }

    fn operand(&mut self, operand: &mut Operand, guess: Option<Ty>) -> Ty {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.place(place, None),
            Operand::Constant(_, ty) => self.ty(ty, guess),
        }
    }

    fn rvalue(&mut self, rvalue: &mut Rvalue) -> Option<Ty> {
        match rvalue {
            Rvalue::Use(operand)
            | Rvalue::Unary { operand, .. }
            | Rvalue::Repeat(operand)
            | Rvalue::Convert(_, operand) => Some(self.operand(operand, None)),
            Rvalue::Aggregate { fields, .. } => {
                Some(Ty::tuple(fields.iter_mut().map(|field| self.operand(field, None)).collect::<Vec<_>>()))
            }
            Rvalue::Borrow { mutability, place, .. } => {
                Some(Ty::reference(*mutability, self.place(place, None)))
            }
            Rvalue::RawBorrow(mutability, place) => {
                Some(Ty::new(TyKind::Ptr(*mutability, self.place(place, None))))
            }
            Rvalue::Binary { op, left, right, .. } => {
                let ty = self.operand(left, None);
                self.operand(right, Some(ty.clone()));
                Some(if op.is_comparison() { Ty::bool() } else { ty })
            }
            Rvalue::VariantIndex(place) | Rvalue::Len(place) => {
                self.place(place, None);
                None
            }
            Rvalue::Guard(_) => None,
        }
    }

    /// Guesses the callee's generic arguments from its inputs, and returns a guess at its output.
    fn call(&mut self, callee: &mut Operand, args: &mut [Operand]) -> Option<Ty> {
        let given: Vec<Ty> = args.iter_mut().map(|arg| self.operand(arg, None)).collect();
        let Operand::Constant(Constant::ZeroSized, function) = callee else {
            self.operand(callee, None);
            return None;
        };
        let TyKind::FnDef(def, written) = function.kind() else { return None };
        let signature = self.program.signature(*def);
        let mut slots = written.to_vec();
        let mut real = Vec::new();
        for (slot, param) in slots.iter_mut().zip(0..) {
            let guess = signature
                .inputs()
                .iter()
                .zip(&given)
                .find_map(|(declared, given)| matched(declared, given, param));
            real.push(self.ty(slot, guess.cloned()));
        }
        *function = Ty::new(TyKind::FnDef(*def, slots.into()));
        Some(signature.ty().substitute(&real))
    }

    fn statement(&mut self, statement: &mut StatementKind) {
        let (place, guess) = match statement {
            StatementKind::Assign(place, rvalue) => (place, self.rvalue(rvalue)),
            StatementKind::Call { callee, args, result, .. } => (result, self.call(callee, args)),
            StatementKind::Drop(place)
            | StatementKind::FreeBox(place)
            | StatementKind::Inspect(place)
            | StatementKind::Ascribe(place, _) => (place, None),
            StatementKind::BoundsCheck { index, len } => {
                return [index, len].into_iter().for_each(|operand| drop(self.operand(operand, None)));
            }
            StatementKind::StorageDead(local) => return drop(self.local(local, None)),
            StatementKind::Count(_) => return,
        };
        self.place(place, guess);
    }

    fn terminator(&mut self, block: BlockId, terminator: &mut Terminator) {
        let is_writing = self.is_writing;
        // The lowest bit says whether a jump goes back.
        let jump = |target: &mut BlockId| {
            let (from, to) = (block.index(), target.index());
            *target = BlockId::new(match (is_writing, to & 1) {
                (true, _) => from.abs_diff(to) << 1 | usize::from(to < from),
                (false, 0) => from + (to >> 1),
                (false, _) => from - (to >> 1),
            });
        };
        match terminator {
            Terminator::Goto(target) | Terminator::Suspend(target) => jump(target),
            Terminator::If { condition, then, otherwise } => {
                self.operand(condition, None);
                [then, otherwise].into_iter().for_each(jump);
            }
            Terminator::Switch { value, cases, otherwise } => {
                self.operand(value, None);
                cases.iter_mut().map(|(_, target)| target).chain([otherwise]).for_each(jump);
            }
            Terminator::Return | Terminator::Unreachable | Terminator::Resume => {}
        }
    }
}

/// What stands in `given` where the parameter stands in `declared`.
fn matched<'t>(declared: &Ty, given: &'t Ty, param: u32) -> Option<&'t Ty> {
    if *declared.kind() == TyKind::Param(param) {
        return Some(given);
    }
    declared
        .kind()
        .children()
        .zip(given.kind().children())
        .find_map(|(declared, given)| matched(declared, given, param))
}
