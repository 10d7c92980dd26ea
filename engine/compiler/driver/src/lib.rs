//! Compiles Rust snippets to WebAssembly, by running the compiler's stages in order.

mod check;
mod library;
mod partial;
mod probes;
mod statics;
mod unsafety;
mod unwinding;

pub use check::{Checked, check_up_to};
pub use library::{prepare_dependency, prepare_library, prepare_macros};
pub use mutarium_ir::source::SourceFile;
pub use mutarium_ir::{
    CratePlan, Diagnostic, Edition, Level, Library, Origin, PartPlan, Program, Sources, Span, limits,
};
pub use partial::{LeftOut, LeftOutKind};

use mutarium_abi::DescribedModule;
use mutarium_abi::operator::OperatorSet;
use mutarium_abi::site::SiteTable;
use mutarium_ir::hir::Test;
use mutarium_ir::plan::{NoSupplier, Supplier};
use mutarium_ir::program::Bodies;
use mutarium_ir::{Role, stage};
use mutarium_sites::Planted;

#[derive(Clone, Default)]
pub struct Options {
    /// For sources without a plan of their crates.
    pub edition: Edition,
    /// Integer arithmetic wraps, as with `overflow-checks = false`.
    pub wraps: bool,
    /// Cargo has found that the crates compile, so any error that we find is a gap of ours.
    pub is_accepted_by_cargo: bool,
    /// Without operators, the module has no sites.
    pub operators: Option<OperatorSet>,
    /// Takes no notice of `#[ignore]`. Otherwise such a test is checked, but gets no code.
    pub include_ignored: bool,
}

#[derive(Default)]
pub struct Compiled {
    pub diagnostics: Vec<Diagnostic>,
    /// A diagnostic that is worse than a warning either means that there is none, or has left something out of it.
    pub module: Option<DescribedModule>,
    pub left_out: Vec<LeftOut>,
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
    let mut program = analyse(library, sources, options);
    if options.include_ignored {
        // An ignored example is seldom meant to compile, and has not been read.
        let crates = &program.crates;
        let is_function = |test: &&mut Test| crates[test.function.krate().index()].plan.role != Role::DocTest;
        program.hir.tests.iter_mut().filter(is_function).for_each(|test| test.ignored = false);
    }
    check::check(&mut program);
    let is_valid = partial::can_run(&program);
    let module = is_valid.then(|| generate(&program, sources, options, probes)).flatten();
    let left_out = (module.is_some() && partial::can_run(&program)).then(|| partial::left_out(&program));
    let mut diagnostics = program.take_diagnostics();
    // What is wrong with an example is told by a warning, or as the reason why its test is left out.
    diagnostics.retain(|it| it.owner.is_none_or(|owner| program.role(owner) != Role::DocTest));
    diagnostics.retain(|it| it.owner.is_none_or(|owner| !program.crate_of(owner).plan.is_prepared));
    if let Some(left_out) = left_out {
        return Compiled { module, diagnostics, left_out };
    }
    if program.crates.iter().any(|home| home.plan.role == Role::Snippet) {
        if diagnostics.iter().any(|diagnostic| diagnostic.level == Level::Unsupported) {
            // What looks like an error may only follow from the part that we could not read.
            diagnostics.retain(|diagnostic| diagnostic.level != Level::Error);
        } else if !is_valid && options.edition > Edition::E2021 && program.edition_mattered.get() {
            suggest_older_edition(library, sources, &mut diagnostics);
        }
    }
    Compiled { module: None, diagnostics, left_out: Vec::new() }
}

/// Reads the crates. Their types and bodies are then worked out as they are asked for.
pub fn analyse(library: &Library, sources: &Sources, options: &Options) -> Program {
    check::read(Some(library), &mut sources.clone(), options, &mut NoSupplier)
}

/// Adds to the sources each file and dependency that the crates ask for. Gives the crates that a snippet names and does not have.
pub fn complete(
    library: &Library,
    sources: &mut Sources,
    options: &Options,
    supplier: &mut dyn Supplier,
) -> Vec<mutarium_ir::Name> {
    check::read_names(Some(library), sources, options, supplier).hir.missing_crates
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
    let mut sources = sources.clone();
    sources.crates.iter_mut().for_each(|plan| plan.edition = Edition::E2021);
    let mut older = analyse(library, &sources, &Options { edition: Edition::E2021, ..Options::default() });
    check::check(&mut older);
    if let Some(first) = diagnostics.iter_mut().find(|diagnostic| diagnostic.level == Level::Error)
        && partial::can_run(&older)
    {
        let hint = "this compiles in edition 2021, which `--edition 2021` selects";
        first.help = Some(first.help.take().map_or(hint.to_owned(), |help| format!("{help}; or, {hint}")));
    }
}
