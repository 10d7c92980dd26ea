//! What an `async` block needs beyond the code of its state machine.

use super::Builder;
use super::place::Storage;
use super::rvalue::member;
use crate::instances::Key;
use crate::layout::Layout;
use crate::lir::Value;
use mutarium_ir::hir::ClosureFlavor;
use mutarium_ir::{DefId, Lang, Tys, mir};
use std::rc::Rc;

impl Builder<'_, '_> {
    /// The place of a state machine's local that lies in the future. The first argument must be declared.
    pub fn in_future(&mut self, layout: &Rc<Layout>, offset: u32) -> Storage {
        let future = self.read_first(&self.locals[mir::CAPTURES].clone());
        Storage { offset, ..Storage::at(layout.clone(), future) }
    }

    /// Resumes the future without a context, which makes it drop what it holds.
    pub fn drop_future(&mut self, future: &Storage, def: DefId, args: &Tys) {
        let Some(machine) = self.instances.layouts.state_machine(def) else { return };
        let poller = self.layout(&machine.body.locals[mir::CONTEXT].ty);
        let arguments = [self.borrow(future), Storage::of_values(poller, &[Value::word(0)])];
        let poll = self.instances.layouts.instantiate(&machine.body.locals[mir::RETURN].ty, args);
        let (callee, ignored) = (self.instances.id(Key::Body(def, args.clone())), self.temporary(poll));
        self.call(callee, &arguments, &ignored);
    }

    /// The field in which the future of an `async` closure can keep that closure, if the future borrows from it.
    pub fn lender_in(&self, closure: DefId, future: &Storage) -> Option<Storage> {
        self.instances.program.closure_type(closure).filter(|it| it.flavor == ClosureFlavor::AsyncClosure)?;
        let last = member(future, 0, future.layout.fields().len().checked_sub(1)?);
        self.is_lang(&last.layout.ty, Lang::Lender).then_some(last)
    }

    /// Moves the closure to the heap, and returns its new owner and a reference to it.
    pub fn lend(&mut self, closure: &Storage, lender: &Rc<Layout>) -> (Storage, Storage) {
        let (owner, ty) = (self.temporary(lender.clone()), closure.layout.ty.clone());
        let lend = self.instances.program.lang(Lang::Lend);
        self.call_item(lend, &[ty].into(), std::slice::from_ref(closure), &owner);
        let moved = Storage::at(closure.layout.clone(), self.read_address(&owner));
        (owner, self.borrow(&moved))
    }
}
