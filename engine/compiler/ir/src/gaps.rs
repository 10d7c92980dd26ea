//! Collects diagnostics, and remembers which definition each is about.
//!
//! A definition with a diagnostic is a *gap*. If the program can still be run in part, code that reaches a gap ends
//! its test as `unsupported`.

use crate::crates::Store;
use crate::{DefId, DefKind, Diagnostic, Level, Program, typed};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub(crate) struct Findings {
    diagnostics: RefCell<Vec<Diagnostic>>,
    errors: Cell<usize>,
    has_unsupported: Cell<bool>,
    /// The definition that is being worked on.
    culprit: Cell<Option<DefId>>,
    /// The first cause of each gap. Something unsupported goes before an error, which may only follow from it.
    gaps: RefCell<FxHashMap<DefId, Diagnostic>>,
}

impl Program {
    pub fn report(&self, mut diagnostic: Diagnostic) {
        let Findings { diagnostics, errors, has_unsupported, culprit, .. } = &self.findings;
        if diagnostic.level != Level::Warning {
            errors.update(|count| count + 1);
            has_unsupported.update(|has| has || diagnostic.level == Level::Unsupported);
            diagnostic.owner = culprit.get();
            culprit.get().into_iter().for_each(|def| self.add_gap(def, diagnostic.clone()));
        }
        diagnostics.borrow_mut().push(diagnostic);
    }

    /// Makes the definition a gap, without a diagnostic of its own.
    pub fn add_gap(&self, def: DefId, cause: Diagnostic) {
        self.findings.has_unsupported.update(|has| has || cause.level == Level::Unsupported);
        let mut gaps = self.findings.gaps.borrow_mut();
        if gaps.get(&def).is_none_or(|first| first.level == Level::Error && cause.level != Level::Error) {
            gaps.insert(def, cause);
        }
    }

    /// The diagnostics after the first `since` were about a definition that was then never added.
    pub fn pass_blame(&self, from: DefId, to: DefId, since: usize) {
        let Some(cause) = self.findings.gaps.borrow_mut().remove(&from) else { return };
        self.add_gap(to, cause);
        let mut diagnostics = self.findings.diagnostics.borrow_mut();
        diagnostics[since..]
            .iter_mut()
            .filter(|it| it.owner == Some(from))
            .for_each(|it| it.owner = Some(to));
    }

    /// Makes this the definition that diagnostics are about, and returns the one that was.
    pub fn replace_culprit(&self, def: Option<DefId>) -> Option<DefId> {
        self.findings.culprit.replace(def)
    }

    pub fn culprit(&self) -> Option<DefId> {
        self.findings.culprit.get()
    }

    /// Runs `work`, whose diagnostics are about `def`.
    pub fn blaming<T>(&self, def: DefId, work: impl FnOnce() -> T) -> T {
        let outer = self.replace_culprit(Some(def));
        let result = work();
        self.replace_culprit(outer);
        result
    }

    /// What keeps a definition of the sources from being used: its own trouble, or that of its impl.
    pub fn gap_cause(&self, def: DefId) -> Option<Diagnostic> {
        let gaps = self.findings.gaps.borrow();
        if gaps.is_empty() {
            return None;
        }
        let owner = self.body_owner(def);
        let of_impl =
            self.def(owner).parent.filter(|&parent| matches!(self.def(parent).kind, DefKind::Impl { .. }));
        let causes = of_impl.into_iter().chain([owner]).filter_map(|def| gaps.get(&def));
        causes.min_by_key(|cause| cause.level == Level::Error).cloned()
    }

    /// The typed bodies of the sources, but for the gaps, whose types may be unfinished.
    pub fn sound_bodies(&self) -> impl Iterator<Item = &typed::Body> {
        let bodies = self.source_defs().filter_map(|def| self.typed(def));
        bodies.filter(|body| !body.has_errors && self.gap_cause(body.owner).is_none())
    }

    /// Whether any code is left out, here or in a dependency.
    pub fn is_partial(&self) -> bool {
        !self.findings.gaps.borrow().is_empty() || self.has_unsupported()
    }

    /// Why the definition has no code, if it is a gap.
    pub fn gap(&self, def: DefId) -> Option<String> {
        match &self.crate_of(def).store {
            Store::Source(_) => self.gap_cause(def).map(|cause| cause.as_reason()),
            Store::Image(library) => library.gap(def).map(str::to_owned),
        }
    }

    /// Whether a check finds no error. What it reports is thrown away.
    pub fn passes_quietly(&self, check: impl FnOnce()) -> bool {
        let Findings { diagnostics, errors, has_unsupported, culprit, .. } = &self.findings;
        let outer = (diagnostics.take(), errors.replace(0), has_unsupported.get(), culprit.take());
        check();
        diagnostics.replace(outer.0);
        has_unsupported.set(outer.2);
        culprit.set(outer.3);
        errors.replace(outer.1) == 0
    }

    /// How many diagnostics so far are worse than a warning.
    pub fn error_count(&self) -> usize {
        self.findings.errors.get()
    }

    /// Whether something has been left out, here or in a dependency, so that an error may only follow from that.
    pub fn has_unsupported(&self) -> bool {
        self.findings.has_unsupported.get() || self.images().any(|library| library.has_gaps())
    }

    /// The diagnostics so far, in the order in which they were reported.
    pub fn diagnostics(&self) -> std::cell::Ref<'_, Vec<Diagnostic>> {
        self.findings.diagnostics.borrow()
    }

    /// The diagnostics in the order of the source, each once.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.findings.diagnostics.take();
        let mut seen = FxHashSet::default();
        diagnostics.retain(|diagnostic| seen.insert((diagnostic.span.start, diagnostic.message.clone())));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        diagnostics
    }
}
