//! The constraints and loans that each statement adds.

use super::types::{Environment, Node, Shape};
use super::{Inference, Loan, STATIC, Variable};
use mutarium_ir::mir::{Constant, Operand, Place, Projection, Rvalue, StatementKind};
use mutarium_ir::typed::Conversion;
use mutarium_ir::{Mutability, TyKind};

impl<'a> Inference<'_, 'a> {
    pub fn statement(&mut self, statement: &'a StatementKind) {
        match statement {
            StatementKind::Assign(target, rvalue) => {
                let shape = self.place(target, &mut |_| {});
                self.assign(target, &shape, rvalue);
            }
            StatementKind::Call { callee, .. } if self.is_failure(callee) => {}
            StatementKind::Call { callee, args, result, .. } => {
                let (callee, result) = (self.operand(callee), self.place(result, &mut |_| {}));
                let args: Vec<Shape> = args.iter().map(|arg| self.operand(arg)).collect();
                let output = match (callee.ty.kind(), self.written_self()) {
                    (TyKind::FnDef(def, generic), written) => {
                        Some(self.call_function(*def, generic, &args, written))
                    }
                    _ => self.invoke(&callee, &args),
                };
                output.inspect(|output| self.flow(output, &result));
            }
            StatementKind::Ascribe(place, ty) => {
                let mut environment = self.own.clone();
                environment.infers_objects = true;
                let (found, written) =
                    (self.place(place, &mut |_| {}), self.instantiate(ty, &mut environment));
                self.flow(&found, &written);
                // A pattern may be matched against a subtype, but a new variable has the very type.
                let local = &self.function.body.locals[place.local];
                if local.variable.is_some()
                    && place.projection.is_empty()
                    && self.function.span(self.point).contains(local.span)
                {
                    self.copy_origins(&written, &found);
                }
            }
            StatementKind::Drop(_)
            | StatementKind::FreeBox(_)
            | StatementKind::BoundsCheck { .. }
            | StatementKind::Count(_)
            | StatementKind::StorageDead(_)
            | StatementKind::Inspect(_) => {}
        }
    }

    /// Whether the callee is one of the library's panicking functions, which keep no borrow. Every assertion calls
    /// one.
    fn is_failure(&self, callee: &Operand) -> bool {
        let program = self.function.program;
        matches!(callee, Operand::Constant(_, ty) if matches!(ty.kind(), TyKind::FnDef(def, args) if args.is_empty() && def.is_std() && program.signature(*def).ty().is_never()))
    }

    /// The type of a place. `on_deref` is called with each pointer on the way to the place.
    fn place(&mut self, place: &Place, on_deref: &mut dyn FnMut(&Shape)) -> Shape {
        let mut shape = self.regions.locals[place.local].clone();
        for step in &place.projection {
            let ty = step.ty(&shape.ty);
            let next = match step {
                Projection::Field { variant, index, .. } => self.field(&shape, *variant, *index as usize),
                Projection::Subslice { .. } => Some(Node::new(ty.clone(), Vec::new(), shape.parts.clone())),
                Projection::Deref | Projection::Index(_) | Projection::ConstantIndex { .. } => {
                    shape.parts.first().cloned()
                }
            };
            if *step == Projection::Deref {
                on_deref(&shape);
            }
            shape = next.filter(|next| next.ty == ty).unwrap_or_else(|| self.fresh(&ty));
        }
        shape
    }

    fn operand(&mut self, operand: &Operand) -> Shape {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.place(place, &mut |_| {}),
            Operand::Constant(Constant::Static(def), ty) if matches!(ty.kind(), TyKind::Ref(..)) => {
                let target = self
                    .instantiate(&self.function.program.signature(*def).ty(), &mut Environment::default());
                Node::new(ty.clone(), vec![STATIC], vec![target])
            }
            Operand::Constant(_, ty) => self.fresh(ty),
        }
    }

    fn assign(&mut self, target: &Place, shape: &Shape, rvalue: &'a Rvalue) {
        if !shape.has_lifetimes && !matches!(rvalue, Rvalue::Convert(..)) {
            return;
        }
        match rvalue {
            Rvalue::Use(operand) => {
                let value = self.operand(operand);
                self.flow(&value, shape);
            }
            Rvalue::Repeat(item) => self.fill(shape, 0, std::slice::from_ref(item)),
            Rvalue::Aggregate { variant, fields }
                if let Some(written) = self.written_self().filter(|written| written.ty == shape.ty) =>
            {
                self.fill(&written, *variant, fields);
                self.flow(&written, shape);
            }
            Rvalue::Aggregate { variant, fields } => {
                self.fill(shape, *variant, fields);
                if let TyKind::Closure(def, _) = shape.ty.kind() {
                    self.call_closure(*def, shape, &[]);
                }
            }
            &Rvalue::Borrow { mutability, two_phase, ref place } => {
                let lifetime = self.variable();
                if self.borrow(place, lifetime, shape) {
                    let reserved_in = two_phase.then_some(target.local);
                    self.regions.loans.push(Loan {
                        point: self.point,
                        place,
                        mutability,
                        reserved_in,
                        lifetime,
                    });
                }
            }
            Rvalue::Convert(Conversion::Unsize, operand) => {
                let value = self.operand(operand);
                self.unsize(&value, shape);
            }
            Rvalue::Convert(Conversion::FnPointer, operand) => {
                let function = self.operand(operand);
                self.add_coerced(&function, shape);
            }
            Rvalue::RawBorrow(_, place) => {
                let pointee = self.place(place, &mut |_| {});
                self.flow(&Node::new(shape.ty.clone(), Vec::new(), vec![pointee]), shape);
            }
            Rvalue::Unary { .. }
            | Rvalue::Binary { .. }
            | Rvalue::Convert(..)
            | Rvalue::VariantIndex(_)
            | Rvalue::Len(_)
            | Rvalue::Guard(_) => {}
        }
    }

    fn fill(&mut self, whole: &Shape, variant: u32, fields: &[Operand]) {
        for (index, field) in fields.iter().enumerate() {
            let value = self.operand(field);
            if value.has_lifetimes {
                self.field(whole, variant, index).inspect(|field| self.flow(&value, field));
            }
        }
    }

    /// Returns whether anything in this body could end the borrow.
    fn borrow(&mut self, place: &Place, lifetime: Variable, reference: &Node) -> bool {
        let mut pointers = Vec::new();
        let target = self.place(place, &mut |pointer| pointers.push(pointer.clone()));
        self.flow(&Node::new(reference.ty.clone(), vec![lifetime], vec![target]), reference);
        // A reborrow depends on each reference that it goes through, back to the nearest shared one, which can be
        // copied.
        for pointer in pointers.iter().rev() {
            match pointer.ty.kind() {
                TyKind::Ref(_, mutability, _) => {
                    self.require(pointer.lifetimes[0], lifetime);
                    if *mutability == Mutability::Shared {
                        return false;
                    }
                }
                TyKind::Ptr(..) => return false,
                _ => {}
            }
        }
        !self.function.body.locals[place.local].is_promoted
    }

    fn unsize(&mut self, from: &Shape, to: &Node) {
        match (from.ty.kind(), to.ty.kind()) {
            _ if from.ty == to.ty => self.flow(from, to),
            (TyKind::Dyn(..), TyKind::Dyn(..)) => self.require(from.lifetimes[0], to.lifetimes[0]),
            (TyKind::Ref(_, Mutability::Mutable, target), _)
                if matches!(target.kind(), TyKind::Array(..))
                    && matches!(to.parts[0].ty.kind(), TyKind::Slice(_)) =>
            {
                self.require(from.lifetimes[0], to.lifetimes[0]);
                self.equate(&from.parts[0].parts[0], &to.parts[0].parts[0]);
            }
            (_, TyKind::Dyn(..)) => {
                self.add_coerced(from, to);
                self.bound(from, to.lifetimes[0]);
            }
            _ => {
                from.lifetimes
                    .iter()
                    .zip(&to.lifetimes)
                    .for_each(|(&longer, &shorter)| self.require(longer, shorter));
                from.parts.iter().zip(&to.parts).for_each(|(from, to)| self.unsize(from, to));
            }
        }
    }
}
