//! Traces what cannot be compiled to the definitions that it touches, so that all others can still run.

use crate::Front;
use crate::resolve::Cause;
use mutarium_ir::hir::Omission;
use mutarium_ir::{DefId, Diagnostic, Span};

impl Front<'_> {
    /// Runs `work`, whose diagnostics are about `def`.
    pub(crate) fn blaming<T>(&mut self, def: DefId, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.program.replace_culprit(Some(def));
        let result = work(self);
        self.program.replace_culprit(outer);
        result
    }

    /// Runs `collect`, whose diagnostics are about the first definition that it adds, or else about the module.
    pub(crate) fn blaming_next<T>(&mut self, collect: impl FnOnce(&mut Self) -> T) -> T {
        let (id, reported) = (self.reading.id, self.program.diagnostics().len());
        let count = self.program.def_count(id);
        let result = self.blaming(DefId::new(id, count), collect);
        if self.program.def_count(id) == count {
            self.program.pass_blame(DefId::new(id, count), self.scope.module, reported);
        }
        result
    }

    /// The code at `span` uses a name that is left out. That needs no diagnostic of its own.
    pub(crate) fn need(&mut self, span: Span, cause: Cause) {
        let mut cause = self.modules.cause(cause).clone();
        // The cause of something in a dependency has no place in these sources.
        if cause.span == Span::default() {
            cause.span = span;
        }
        self.program.culprit().into_iter().for_each(|def| self.program.add_gap(def, cause.clone()));
        self.modules.add_cause(cause);
    }

    pub(crate) fn omit(&mut self, name: String, span: Span, cause: Diagnostic) {
        let omission = Omission { name, span, krate: self.reading.id, cause, is_dependency: false };
        self.program.hir.omissions.push(omission);
    }

    /// Omits something for the last cause that has come up.
    pub(crate) fn omit_as_reported(&mut self, name: String, span: Span) {
        if !self.has_given_up {
            self.omit(name, span, self.modules.last_cause().clone());
        }
    }

    pub(crate) fn omit_dependency(&mut self, name: String, cause: Diagnostic) {
        let omission =
            Omission { name, span: cause.span, krate: self.reading.id, cause, is_dependency: true };
        self.program.hir.omissions.push(omission);
    }

    /// The name that a test would have here.
    pub(crate) fn name_within(&self, module: DefId, name: &str) -> String {
        let raw =
            |name: &str| if crate::syntax::is_keyword(name) { format!("r#{name}") } else { name.into() };
        let path: Vec<String> =
            self.program.path(module).into_iter().skip(1).chain([name]).map(raw).collect();
        format!("{}{}", self.plan().test_prefix.as_deref().unwrap_or_default(), path.join("::"))
    }
}
