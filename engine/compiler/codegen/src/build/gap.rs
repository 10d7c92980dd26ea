//! Ends a test that reaches code which is left out.

use super::Builder;
use crate::lir::Value;
use mutarium_abi::Ending;
use mutarium_ir::signature::TraitRef;
use mutarium_ir::ty::flags;
use mutarium_ir::{DefId, Ty};

impl Builder<'_, '_> {
    /// Ends the test here if the definition has no code, and says whether that is so.
    pub fn stops_at_gap(&mut self, def: DefId) -> bool {
        let program = self.instances.program;
        let Some(reason) = self.instances.is_partial.then(|| program.gap(def)).flatten() else {
            return false;
        };
        self.stop_for(def, &reason);
        true
    }

    /// The same for a body whose generic arguments have led to a type that is left out. Its locals must be declared.
    pub fn stops_at_missing_type(&mut self, def: DefId) -> bool {
        let is_missing =
            self.instances.is_partial && self.locals.iter().any(|it| it.layout.ty.has(flags::ERROR));
        if is_missing {
            self.stop_for(def, "it uses a type that is left out");
        }
        is_missing
    }

    /// The same for a call that has code, but whose result may depend on what is left out.
    pub fn stops_for_doubt(&mut self, callee: DefId, args: &[Ty]) -> bool {
        let (program, oracle) = (self.instances.program, &self.instances.layouts.oracle);
        let owner = program.parent(callee);
        if program.is_trait(owner) {
            // The trait's default would stand in for a method that the impl may have.
            let chosen =
                oracle.select_impl(&TraitRef::new(owner, &args[..program.def(owner).generics.count()]));
            return chosen.is_some_and(|(chosen, _)| self.stops_at_gap(chosen));
        }
        let name = program.def(callee).name.as_str();
        let is_measured = self.location.is_some()
            && callee.is_std()
            && matches!(name, "size_of" | "size_of_val" | "align_of" | "align_of_val" | "needs_drop")
            && args.iter().flat_map(|ty| oracle.parts(ty)).any(|part| part.has(flags::ERROR));
        if is_measured {
            self.stop_for(callee, "it measures a type that is left out");
        }
        is_measured
    }

    pub fn stop_at_missing_impl(&mut self, item: DefId) {
        self.stop_for(item, "its impl is left out");
    }

    pub fn stop_for(&mut self, def: DefId, reason: &str) {
        let program = self.instances.program;
        let is_test = program.hir.tests.iter().any(|test| test.function == def);
        let message = match is_test {
            true => reason.to_owned(),
            false if matches!(program.def(def).kind, mutarium_ir::DefKind::Impl { .. }) => {
                format!("it reaches an impl that is left out: {reason}")
            }
            false => format!("it reaches `{}`, which is left out: {reason}", program.path(def).join("::")),
        };
        self.end_with(Ending::LeftOut, &message);
    }

    pub fn end_with(&mut self, ending: Ending, message: &str) {
        let (length, location) = (Value::word(message.len() as u32), self.panic_location());
        let address = Value::word(self.instances.data.intern(&message.as_bytes().into()));
        self.end_test(ending, &[location, address, length]);
    }
}
