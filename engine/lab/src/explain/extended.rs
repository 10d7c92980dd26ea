//! Compiles the snippet again with generated code after it, and finds the same mutants in that build.

use mutarium_ir::{CratePlan, Sources};
use mutarium_sandbox::Module;
use rustc_hash::FxHashMap;

use super::Explainer;
use crate::CompiledSnippet;
use crate::compiled::Stop;
use crate::lab::{Build, compiler_edition};

/// How often generated code is compiled again without the parts that were refused.
pub const COMPILATIONS: usize = 4;
/// The name of the file of generated code. No real file has it.
const EXTENSION: &str = "<generated>";

impl Explainer<'_> {
    /// The snippet's sources, always with a plan of their crates.
    pub(super) fn sources(&self) -> Sources {
        let mut sources = self.compiled.snippet.sources();
        if sources.crates.is_empty() {
            sources
                .crates
                .push(CratePlan::snippet(&sources.files()[0].path, compiler_edition(self.options.edition)));
        }
        sources
    }

    /// Compiles the snippet with `extra` after the root of the crate at the position `home`, or gives the lines of
    /// `extra`, from 0, that were refused.
    pub(super) fn compile_with(&self, home: usize, extra: &str) -> Result<CompiledSnippet<'_>, Vec<usize>> {
        let (snippet, mut sources) = (self.compiled.snippet, self.sources());
        sources.add(EXTENSION, extra);
        sources.crates[home].extension = Some(EXTENSION.into());
        let output =
            self.lab.compile_sources(snippet, &sources, Build::mutants(self.options, self.operators));
        let start = sources.files()[snippet.files.len()].start;
        let line = |found: &mutarium_ir::Diagnostic| {
            let before = extra.get(..found.span.start.checked_sub(start)? as usize)?;
            (found.level != mutarium_ir::Level::Warning).then(|| before.matches('\n').count())
        };
        let lines: Vec<usize> = output.diagnostics.iter().filter_map(line).collect();
        crate::lab::with_locations(snippet, &sources, output).ok().filter(|_| lines.is_empty()).ok_or(lines)
    }

    /// The entry of a test that generated code has added to the root of the crate at the position `home`.
    pub(super) fn entry_named(&self, compiled: &CompiledSnippet, home: usize, name: &str) -> Option<u32> {
        let prefix = self.compiled.snippet.crates().get(home).and_then(|plan| plan.test_prefix.as_deref());
        let name = format!("{}{name}", prefix.unwrap_or_default());
        compiled.description.tests.iter().position(|test| test.name == name).map(|entry| entry as u32)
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

/// The module in which each of `mutants`, in any order, can be switched on.
pub fn instrumented(compiled: &CompiledSnippet, mutants: &[u32]) -> Result<Module, Stop> {
    let mut sorted = mutants.to_vec();
    sorted.sort();
    compiled.instrument(&sorted)
}
