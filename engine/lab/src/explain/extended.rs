//! Compiles the snippet again with generated code after it, and finds the same mutants in that build.

use mutarium_sandbox::Module;
use rustc_hash::FxHashMap;

use super::Inquiry;
use crate::Subject;
use crate::lab::Build;
use crate::subject::Stop;

/// How often generated code is compiled again without the parts that were refused.
pub const COMPILATIONS: usize = 4;

impl Inquiry<'_> {
    /// Compiles the snippet with `extra` appended, or gives the lines of `extra`, from 0, that were refused.
    pub(super) fn compile_with(&self, extra: &str) -> Result<Subject<'_>, Vec<usize>> {
        let snippet = self.subject.snippet;
        let sources = snippet.sources(extra);
        let compiled = self.lab.compile_sources(&sources, Build::mutants(self.options, self.operators));
        let start = sources.files()[0].text.len() - extra.len();
        let line = |found: &mutarium_ir::Diagnostic| {
            let before = extra.get(..(found.span.start as usize).checked_sub(start)?)?;
            (found.level != mutarium_ir::Level::Warning).then(|| before.matches('\n').count())
        };
        let lines = compiled.diagnostics.iter().filter_map(line).collect();
        crate::lab::subject(snippet, &sources, compiled).map_err(|_| lines)
    }

    /// The indices in `other`, a longer build of the same snippet, of the same mutants.
    pub(super) fn twins(&self, other: &Subject, mutants: &[u32]) -> Option<Vec<u32>> {
        let identity = |subject: &Subject, index: u32| {
            let mutant = &subject.description.sites.mutants[index as usize];
            (
                subject.places.file_index(mutant.range.start),
                subject.places.locate(&mutant.range).1,
                mutant.replacement.clone(),
            )
        };
        let indices: FxHashMap<_, u32> = (0..other.description.sites.mutants.len() as u32)
            .map(|index| (identity(other, index), index))
            .collect();
        mutants.iter().map(|&mutant| indices.get(&identity(self.subject, mutant)).copied()).collect()
    }
}

pub fn entry_named(subject: &Subject, name: &str) -> Option<u32> {
    subject.description.tests.iter().position(|test| test.name == name).map(|entry| entry as u32)
}

/// The module in which each of `mutants`, in any order, can be switched on.
pub fn instrumented(subject: &Subject, mutants: &[u32]) -> Result<Module, Stop> {
    let mut sorted = mutants.to_vec();
    sorted.sort();
    subject.instrument(&sorted)
}
