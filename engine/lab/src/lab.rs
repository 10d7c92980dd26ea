//! What needs the compiler: from source text to a [`CompiledSnippet`], and on to a report.

use std::collections::BTreeSet;

use mutarium_abi::DescribedModule;
use mutarium_abi::operator::{OperatorSet, UnknownOperator};
use mutarium_compiler::{Compiled, Library, Options as CompilerOptions};
use mutarium_ir::plan::{Form, Supplier};
use mutarium_ir::{CratePlan, Program, Sources};
use mutarium_report::{Edition, Level, Options, Outcome, Progress, TestReport};

use crate::locator::Locator;
use crate::{Choice, CompiledSnippet, Everything, Snippet, explain};

/// Keep one for many runs: it remembers the parts of the library that it has read.
pub struct Lab {
    pub(crate) library: Library,
}

/// What to compile a snippet for.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub options: &'a Options,
    pub operators: Option<OperatorSet>,
    /// The sites to probe, in order.
    pub probes: &'a [u32],
}

/// The answer to [`Lab::show`].
pub enum Shown {
    /// The WAT of the mutant's function, with `-` and `+` before the lines that change.
    Function(String),
    NoSuchMutant,
    Refused(TestReport),
}

impl Lab {
    pub fn new(library: Library) -> Self {
        Self { library }
    }

    /// Adds the files and dependencies that the snippet's code asks for. Relative paths start from `folder`.
    pub fn complete(
        &self,
        snippet: &mut Snippet,
        edition: Edition,
        folder: String,
        supplier: &mut dyn Supplier,
    ) {
        if snippet.may_need_more() {
            let mut sources = snippet.sources();
            sources.folder = folder;
            // No error is to stop the reading. Edition 2021 reserves fewer words than 2024, and reads all that it does.
            let edition = compiler_edition(edition).min(mutarium_ir::Edition::E2021);
            let options =
                CompilerOptions { edition, is_accepted_by_cargo: true, ..CompilerOptions::default() };
            mutarium_compiler::complete(&self.library, &mut sources, &options, supplier);
            snippet.adopt(sources);
        }
    }

    /// The image of the crate at this position of a project's plan, or the reason why there is none.
    pub fn prepare_dependency(
        &self,
        crates: Vec<CratePlan>,
        position: usize,
        supplier: &mut dyn Supplier,
    ) -> Result<Vec<u8>, String> {
        let mut sources = alone_in_source(crates, position);
        mutarium_compiler::prepare_dependency(&self.library, &mut sources, position, supplier)
    }

    /// Reads the snippet, errors and all. Its types and bodies are then worked out as they are asked for.
    pub fn analyse(&self, snippet: &Snippet, options: &Options) -> (Program, Sources) {
        let sources = snippet.sources();
        (
            mutarium_compiler::analyse(&self.library, &sources, &Build::tests(options).for_compiler(snippet)),
            sources,
        )
    }

    /// Compiles the snippet and runs its tests once.
    pub fn test(&self, snippet: &Snippet, options: &Options) -> TestReport {
        self.test_chosen(snippet, options, &Everything)
    }

    pub fn test_chosen(&self, snippet: &Snippet, options: &Options, choice: &dyn Choice) -> TestReport {
        self.compile(snippet, Build::tests(options))
            .map_or_else(|refusal| refusal, |compiled| compiled.test(options, choice))
    }

    /// Mutation-tests the snippet.
    pub fn run(
        &self,
        snippet: &Snippet,
        options: &Options,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, UnknownOperator> {
        self.run_chosen(snippet, options, &Everything, progress)
    }

    pub fn run_chosen(
        &self,
        snippet: &Snippet,
        options: &Options,
        choice: &dyn Choice,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Outcome, UnknownOperator> {
        let operators = options.operators.parse()?;
        let compiled = match self.compile(snippet, Build::mutants(options, operators)) {
            Ok(compiled) => compiled,
            Err(refusal) => return Ok(Outcome::Stopped(refusal)),
        };
        let mut outcome = compiled.run(options, choice, progress);
        if let (Outcome::Mutated(report), true) = (&mut outcome, options.explain)
            && let Err(stop) = explain::explain(self, &compiled, options, operators, report)
        {
            return Ok(Outcome::Stopped(compiled.stopped(stop)));
        }
        Ok(outcome)
    }

    pub fn show(&self, snippet: &Snippet, options: &Options, id: &str) -> Result<Shown, UnknownOperator> {
        let compiled = match self.compile(snippet, Build::mutants(options, options.operators.parse()?)) {
            Ok(compiled) => compiled,
            Err(refusal) => return Ok(Shown::Refused(refusal)),
        };
        let Some(index) =
            (0..compiled.description.sites.mutants.len()).find(|&index| crate::assemble::id(index) == id)
        else {
            return Ok(Shown::NoSuchMutant);
        };
        Ok(match compiled.function_wat(index as u32) {
            Ok(wat) => Shown::Function(wat),
            Err(stop) => Shown::Refused(compiled.stopped(stop)),
        })
    }

    pub(crate) fn compile<'a>(
        &self,
        snippet: &'a Snippet,
        build: Build,
    ) -> Result<CompiledSnippet<'a>, TestReport> {
        let sources = snippet.sources();
        if snippet.is_wat() {
            let output = match mutarium_wat::compile(
                &snippet.files[0].text,
                build.operators.unwrap_or(OperatorSet::NONE),
            ) {
                Ok(module) => Compiled { module: Some(module), ..Compiled::default() },
                Err(refusal) => Compiled { diagnostics: vec![*refusal], ..Compiled::default() },
            };
            return with_locations(snippet, &sources, output);
        }
        let mut compiled = with_locations(snippet, &sources, self.compile_sources(snippet, &sources, build))?;
        let broken =
            compiled.left_out.extract_if(.., |part| build.options.broken_examples.contains(&part.name));
        compiled.broken = broken.collect();
        if !sources.focus.is_empty() {
            let is_in_focus =
                |start| sources.focus.iter().any(|code| (code.start..code.end).contains(&start));
            let own = sources.files()[0].span();
            compiled.left_out.retain(|part| own.contains(part.span) || is_in_focus(part.span.start));
        }
        Ok(compiled)
    }

    pub(crate) fn compile_sources(&self, snippet: &Snippet, sources: &Sources, build: Build) -> Compiled {
        mutarium_compiler::compile_with_probes(
            &self.library,
            sources,
            &build.for_compiler(snippet),
            build.probes,
        )
    }
}

impl<'a> Build<'a> {
    pub fn tests(options: &'a Options) -> Self {
        Self { options, operators: None, probes: &[] }
    }

    pub fn mutants(options: &'a Options, operators: OperatorSet) -> Self {
        Self { operators: Some(operators), ..Self::tests(options) }
    }

    pub fn for_compiler(self, snippet: &Snippet) -> CompilerOptions {
        CompilerOptions {
            edition: compiler_edition(self.options.edition),
            wraps: snippet.wraps,
            is_accepted_by_cargo: self.options.is_accepted_by_cargo,
            operators: self.operators,
            include_ignored: self.options.include_ignored,
        }
    }
}

/// For compiling one crate of a project against the images of the others.
pub(crate) fn alone_in_source(mut crates: Vec<CratePlan>, position: usize) -> Sources {
    crates.iter_mut().for_each(|plan| plan.form = Form::Unloaded);
    crates[position].form = Form::Source;
    let mut sources = Sources::default();
    sources.crates = crates;
    sources
}

/// Ties what the compiler made, or its errors, to the snippet's files and lines.
pub(crate) fn with_locations<'a>(
    snippet: &'a Snippet,
    sources: &Sources,
    output: Compiled,
) -> Result<CompiledSnippet<'a>, TestReport> {
    let locator = Locator::new(snippet, sources);
    let mut diagnostics: Vec<_> =
        output.diagnostics.into_iter().map(|found| locator.translate(found)).collect();
    match output.module {
        Some(DescribedModule { wasm, description }) => {
            // The others count only through what they have left out.
            let refusals = diagnostics.extract_if(.., |it| it.level == Level::Unsupported).collect();
            diagnostics.retain(|diagnostic| diagnostic.level == Level::Warning);
            let roots: BTreeSet<_> = description.tests.iter().map(|test| &test.crate_root).collect();
            let machines = roots.into_iter().map(|root| (root.clone(), snippet.machine_of(root).into()));
            Ok(CompiledSnippet {
                machines: machines.collect(),
                snippet,
                locator,
                wasm,
                description,
                warnings: diagnostics,
                refusals,
                broken: Vec::new(),
                left_out: output.left_out,
            })
        }
        None => Err(TestReport::refusal(diagnostics)),
    }
}

pub fn compiler_edition(edition: Edition) -> mutarium_ir::Edition {
    match edition {
        Edition::E2015 => mutarium_ir::Edition::E2015,
        Edition::E2018 => mutarium_ir::Edition::E2018,
        Edition::E2021 => mutarium_ir::Edition::E2021,
        Edition::E2024 => mutarium_ir::Edition::E2024,
    }
}
