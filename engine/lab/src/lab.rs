//! What needs the compiler: from source text to a [`CompiledSnippet`], and on to a report.

use mutarium_abi::DescribedModule;
use mutarium_abi::operator::{OperatorSet, UnknownOperator};
use mutarium_compiler::{Compiled, Library};
use mutarium_ir::{Program, Sources};
use mutarium_report::{Edition, Options, Outcome, Progress, TestReport};

use crate::locator::Locator;
use crate::{Choice, CompiledSnippet, Everything, Snippet, SourceFile, explain};

/// Keep one for many runs: it remembers the parts of the library that it has read.
pub struct Lab {
    pub(crate) library: Library,
}

/// What to compile a snippet for.
#[derive(Clone, Copy)]
pub(crate) struct Build<'a> {
    pub edition: Edition,
    pub operators: Option<OperatorSet>,
    pub include_ignored: bool,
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

    /// Adds the files that `mod name;` asks for. `read` gives nothing for a file that does not exist.
    pub fn load_modules<E>(
        &self,
        snippet: &mut Snippet,
        mut read: impl FnMut(&str) -> Result<Option<String>, E>,
    ) -> Result<(), E> {
        let mut known = 0;
        while known < snippet.files.len() && snippet.may_load_modules() {
            known = snippet.files.len();
            // The older edition reserves fewer words, so it reads whatever the newer one does.
            for name in self.analyse(snippet, Edition::E2021).missing_files {
                if snippet.files.iter().all(|file| file.name != name) {
                    snippet.files.extend(read(&name)?.map(|text| SourceFile { name, text }));
                }
            }
        }
        Ok(())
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
        let sources = snippet.sources("");
        #[cfg(feature = "wat")]
        if snippet.is_wat() {
            let output = match mutarium_wat::compile(
                &snippet.files[0].text,
                build.operators.unwrap_or(OperatorSet::NONE),
            ) {
                Ok(module) => Compiled { diagnostics: Vec::new(), module: Some(module) },
                Err(refusal) => Compiled { diagnostics: vec![*refusal], module: None },
            };
            return with_locations(snippet, &sources, output);
        }
        with_locations(snippet, &sources, self.compile_sources(&sources, build))
    }

    pub(crate) fn analyse(&self, snippet: &Snippet, year: Edition) -> Program {
        mutarium_compiler::analyse(&self.library, &snippet.sources(""), edition(year))
    }

    pub(crate) fn compile_sources(&self, sources: &Sources, build: Build) -> Compiled {
        let options = mutarium_compiler::Options {
            edition: edition(build.edition),
            operators: build.operators,
            include_ignored: build.include_ignored,
        };
        mutarium_compiler::compile_with_probes(&self.library, sources, &options, build.probes)
    }
}

impl Build<'_> {
    pub fn tests(options: &Options) -> Self {
        Self {
            edition: options.edition,
            operators: None,
            include_ignored: options.include_ignored,
            probes: &[],
        }
    }

    pub fn mutants(options: &Options, operators: OperatorSet) -> Self {
        Self { operators: Some(operators), ..Self::tests(options) }
    }
}

/// Ties what the compiler made, or its errors, to the snippet's files and lines.
pub(crate) fn with_locations<'a>(
    snippet: &'a Snippet,
    sources: &Sources,
    output: Compiled,
) -> Result<CompiledSnippet<'a>, TestReport> {
    let locator = Locator::new(snippet, sources);
    let diagnostics = output.diagnostics.into_iter().map(|found| locator.translate(found)).collect();
    match output.module {
        Some(DescribedModule { wasm, description }) => {
            Ok(CompiledSnippet { snippet, locator, wasm, description, warnings: diagnostics })
        }
        None => Err(TestReport::refusal(diagnostics)),
    }
}

pub(crate) fn edition(edition: Edition) -> mutarium_ir::Edition {
    match edition {
        Edition::E2021 => mutarium_ir::Edition::E2021,
        Edition::E2024 => mutarium_ir::Edition::E2024,
    }
}
