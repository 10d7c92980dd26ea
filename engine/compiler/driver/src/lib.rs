//! Compiles Rust snippets to WebAssembly, by running the compiler's stages in order.

mod check;
mod library;
mod probes;
mod statics;
mod unwinding;

pub use check::{Checked, check_up_to};
pub use library::prepare_library;
pub use mutarium_ir::source::SourceFile;
pub use mutarium_ir::{
    Diagnostic, Edition, Level, Library, Origin, PartPlan, Program, Sources, Span, limits,
};

use mutarium_abi::DescribedModule;
use mutarium_abi::operator::OperatorSet;
use mutarium_abi::site::SiteTable;
use mutarium_ir::program::Bodies;
use mutarium_ir::stage;
use mutarium_sites::Planted;

#[derive(Clone, Default)]
pub struct Options {
    pub edition: Edition,
    /// Without operators, the module has no sites.
    pub operators: Option<OperatorSet>,
    /// Takes no notice of `#[ignore]`. Otherwise such a test is checked, but gets no code.
    pub include_ignored: bool,
}

pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    /// There is a module unless some diagnostic is worse than a warning.
    pub module: Option<DescribedModule>,
}

pub fn compile(library: &Library, sources: &Sources, options: &Options) -> Compiled {
    compile_with_probes(library, sources, options, &[])
}

/// Adds probes to the sites with these indices, given in order, and to their functions.
pub fn compile_with_probes(
    library: &Library,
    sources: &Sources,
    options: &Options,
    probes: &[u32],
) -> Compiled {
    let mut program = analyse(library, sources, options.edition);
    if options.include_ignored {
        program.hir.tests.iter_mut().for_each(|test| test.ignored = false);
    }
    check::check(&program);
    let is_valid = program.error_count() == 0;
    let module = is_valid.then(|| generate(&program, sources, options, probes)).flatten();
    let mut diagnostics = program.take_diagnostics();
    if diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Unsupported) {
        // What looks like an error may only follow from the part that we could not read.
        diagnostics.retain(|diagnostic| diagnostic.level != Level::Error);
    } else if !is_valid && options.edition > Edition::E2021 && program.edition_mattered.get() {
        suggest_older_edition(library, sources, &mut diagnostics);
    }
    Compiled { module: module.filter(|_| program.error_count() == 0), diagnostics }
}

/// Reads the snippet. Its types and bodies are then worked out as they are asked for.
pub fn analyse(library: &Library, sources: &Sources, edition: Edition) -> Program {
    check::read(Some(library.clone()), sources, edition)
}

fn generate(
    program: &Program,
    sources: &Sources,
    options: &Options,
    probes: &[u32],
) -> Option<DescribedModule> {
    let _stage = stage::begin("codegen");
    let Some(operators) = &options.operators else {
        return mutarium_codegen::generate(program, sources, &Bodies::default(), SiteTable::default());
    };
    let planting = stage::begin("sites");
    let Planted { bodies, table } = mutarium_sites::plant(program, sources, operators);
    let mut mutated = Bodies::default();
    for body in bodies {
        let mut lowered = mutarium_lower::build(program, &body);
        check::elaborate(program, body.owner, &mut lowered);
        mutated.extend(lowered);
    }
    probes::add(program, &mut mutated, &table, probes);
    drop(planting);
    mutarium_codegen::generate(program, sources, &mutated, table)
}

fn suggest_older_edition(library: &Library, sources: &Sources, diagnostics: &mut [Diagnostic]) {
    let older = analyse(library, sources, Edition::E2021);
    check::check(&older);
    if let Some(first) = diagnostics.iter_mut().find(|diagnostic| diagnostic.level == Level::Error)
        && older.error_count() == 0
    {
        let hint = "this compiles in edition 2021, which `--edition 2021` selects";
        first.help = Some(first.help.take().map_or(hint.to_owned(), |help| format!("{help}; or, {hint}")));
    }
}
