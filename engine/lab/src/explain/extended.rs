//! Compiles the snippet again with generated code after it, and finds the same mutants in that build.

use mutarium_sandbox::Module;
use rustc_hash::FxHashMap;

use super::Explainer;
use crate::CompiledSnippet;
use crate::compiled::Stop;
use crate::lab::Build;

/// How often generated code is compiled again without the parts that were refused.
pub const COMPILATIONS: usize = 4;

impl Explainer<'_> {
    /// Compiles the snippet with `extra` appended, or gives the lines of `extra`, from 0, that were refused.
    pub(super) fn compile_with(&self, extra: &str) -> Result<CompiledSnippet<'_>, Vec<usize>> {
        let snippet = self.compiled.snippet;
        let sources = snippet.sources(extra);
        let output = self.lab.compile_sources(&sources, Build::mutants(self.options, self.operators));
        let start = sources.files()[0].text.len() - extra.len();
        let line = |found: &mutarium_ir::Diagnostic| {
            let before = extra.get(..(found.span.start as usize).checked_sub(start)?)?;
            (found.level != mutarium_ir::Level::Warning).then(|| before.matches('\n').count())
        };
        let lines = output.diagnostics.iter().filter_map(line).collect();
        crate::lab::with_locations(snippet, &sources, output).map_err(|_| lines)
    }

    /// The indices in `other`, a longer build of the same snippet, of the same mutants.
    pub(super) fn same_mutants_in(&self, other: &CompiledSnippet, mutants: &[u32]) -> Option<Vec<u32>> {
        let identity = |compiled: &CompiledSnippet, index: u32| {
            let mutant = &compiled.description.sites.mutants[index as usize];
            (
                compiled.locator.file_index(mutant.range.start),
                compiled.locator.locate(&mutant.range).1,
                mutant.replacement.clone(),
            )
        };
        let indices: FxHashMap<_, u32> = (0..other.description.sites.mutants.len() as u32)
            .map(|index| (identity(other, index), index))
            .collect();
        mutants.iter().map(|&mutant| indices.get(&identity(self.compiled, mutant)).copied()).collect()
    }
}

pub fn entry_named(compiled: &CompiledSnippet, name: &str) -> Option<u32> {
    compiled.description.tests.iter().position(|test| test.name == name).map(|entry| entry as u32)
}

/// The module in which each of `mutants`, in any order, can be switched on.
pub fn instrumented(compiled: &CompiledSnippet, mutants: &[u32]) -> Result<Module, Stop> {
    let mut sorted = mutants.to_vec();
    sorted.sort();
    compiled.instrument(&sorted)
}
