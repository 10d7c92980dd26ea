//! Compiles a crate into an image: `std`, which is shipped so, or a dependency. Procedural macros become a module too.

use crate::{Options, check, unsafety, unwinding};
use mutarium_abi::DescribedModule;
use mutarium_ir::def::{Binding, Macro, Module, Visibility};
use mutarium_ir::image::Extras;
use mutarium_ir::plan::Supplier;
use mutarium_ir::procedural::MacroBuild;
use mutarium_ir::{
    CrateId, Def, DefKind, Diagnostic, Level, Library, Name, PartPlan, Program, Sources, WrittenImage,
    plan::NoSupplier,
};

/// `missing` lists the items of Rust's own library that this one lacks. The image is sound only without diagnostics.
pub fn prepare_library(
    sources: &Sources,
    missing: &str,
    parts: &[PartPlan],
) -> (WrittenImage, Vec<Diagnostic>) {
    let mut program = check::read(None, &mut sources.clone(), &Options::default(), &mut NoSupplier);
    if program.lang_items.is_empty() {
        return (WrittenImage::default(), program.take_diagnostics());
    }
    check::check_bodies(&mut program);
    let image = Library::write(&program, CrateId::STD, &Extras { missing, parts, ..Extras::default() });
    (image, program.take_diagnostics())
}

/// The image of the one crate that is in source form, with gaps where it is beyond this compiler. If it cannot be read
/// to its end, gives the reason.
pub fn prepare_dependency(
    std: &Library,
    sources: &mut Sources,
    position: usize,
    supplier: &mut dyn Supplier,
) -> Result<Vec<u8>, String> {
    let id = CrateId::of_plan(position);
    let mut program = read_dependency(std, sources, position, supplier)?;
    if sources.crates[position].macros.is_some() {
        program = with_only_macros(std, program, id);
    }
    mutarium_types::index_impls(&mut program);
    check::check_bodies(&mut program);
    let extras = Extras {
        observes_unwinding: unwinding::is_observed(&program),
        uses_unsafe: unsafety::is_used(&program),
        ..Extras::default()
    };
    Ok(Library::write(&program, id, &extras).bytes)
}

/// The module of the one crate that is in source form, with an entry for each of its procedural macros.
pub fn prepare_macros(
    std: &Library,
    sources: &mut Sources,
    position: usize,
    supplier: &mut dyn Supplier,
) -> Result<DescribedModule, String> {
    sources.crates[position].macros = Some(MacroBuild::Code);
    let mut program = read_dependency(std, sources, position, supplier)?;
    mutarium_types::index_impls(&mut program);
    check::check_bodies(&mut program);
    program.unwinds.set(unwinding::is_observed(&program));
    crate::generate(&program, sources, &Options::default(), &[]).ok_or_else(|| last_reason(&program))
}

fn read_dependency(
    std: &Library,
    sources: &mut Sources,
    position: usize,
    supplier: &mut dyn Supplier,
) -> Result<Program, String> {
    let program = check::read_names(Some(std), sources, &Options::default(), supplier);
    let is_unread = program.crates[CrateId::of_plan(position).index()].is_set_aside;
    if is_unread { Err(last_reason(&program)) } else { Ok(program) }
}

fn last_reason(program: &Program) -> String {
    let diagnostics = program.diagnostics();
    let last = diagnostics.iter().rfind(|diagnostic| diagnostic.level != Level::Warning);
    last.map_or_else(|| "it cannot be read".to_owned(), Diagnostic::as_reason)
}

/// The crate as its users see it. So syn and the like never join their programs.
fn with_only_macros(std: &Library, read: Program, id: CrateId) -> Program {
    let mut program = Program::new(Some(std.clone()), check::STAGES);
    read.crates[1..].iter().for_each(|home| _ = program.add_crate(home.plan.clone()));
    let root = read.def(id.root()).clone();
    program.add_def(id, root.clone());
    let mut names = Module::default();
    // A macro call that could not be expanded may have declared any macro.
    let unread = read.hir.omissions.iter().find(|omission| !omission.is_dependency);
    names.left_out.extend(unread.map(|omission| (Name::default(), omission.cause.as_reason())));
    for (name, kind) in read.hir.procedural_macros {
        let kind = DefKind::Macro(Macro::Procedural(kind));
        let def =
            program.add_def(id, Def { name: name.clone(), kind, parent: Some(id.root()), ..root.clone() });
        names.macros.insert(name, Binding { def, visibility: Visibility::Public });
    }
    program.def_mut(id.root()).kind = DefKind::Module(names);
    program
}
