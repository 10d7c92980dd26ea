//! What a program with threads needs: the places where a turn may end, and the name of the test's thread.
//!
//! The library's `thread/turns.rs` does the counting.

use super::Builder;
use crate::instances::Key;
use crate::lir::Op;
use mutarium_ir::{DefId, Lang, Role, Tys, mir};
use rustc_hash::FxHashSet;

impl Builder<'_, '_> {
    /// The heads of the body's loops. Those of the library are left out, which relies on not being interrupted.
    pub fn counted_blocks(&self, def: DefId, body: &mir::Body) -> FxHashSet<mir::BlockId> {
        if !self.instances.has_threads || def.is_std() {
            return FxHashSet::default();
        }
        let jumps = body
            .blocks
            .iter_enumerated()
            .flat_map(|(id, block)| block.terminator.successors().filter(move |&target| target <= id));
        jumps.collect()
    }

    /// Calls one of the library's functions for turns, none of which panics.
    pub fn mind_turn(&mut self, function: Lang) {
        if self.instances.has_threads {
            let callee = self.instances.id(Key::Body(self.instances.program.lang(function), Tys::default()));
            self.function.push(Op::call(callee, None), &[], &[]);
        }
    }

    /// Starts the module's entry. See [`Self::is_turn`].
    pub fn initialise_turn(&mut self) {
        if self.instances.has_threads {
            self.call_plain(Key::Initialise(self.instances.program.lang(Lang::Turn), Tys::default()), &[]);
        }
    }

    /// rustc's test runner names a test's thread after it. A doc test is a program of its own, as is one without a harness.
    pub fn name_thread(&mut self, test: DefId) {
        let program = self.instances.program;
        let plan = &program.crate_of(test).plan;
        let is_example =
            plan.role == Role::DocTest || plan.block.is_some() && program.def(test).name == "main";
        if self.instances.names_tests && plan.has_harness && !is_example {
            let name = self.text(&program.path(test)[1..].join("::").into_bytes().into());
            self.call_library(program.lang(Lang::NameTest), &name, &[]);
        }
    }

    /// Whether this is the static that every loop reads, and that therefore is not evaluated on first use.
    pub fn is_turn(&self, def: DefId) -> bool {
        self.instances.has_threads && def == self.instances.program.lang(Lang::Turn)
    }
}
