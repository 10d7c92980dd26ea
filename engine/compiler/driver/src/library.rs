//! Compiles a crate into an image: `std`, which is shipped so, or a dependency.

use crate::{Options, check, unsafety, unwinding};
use mutarium_ir::image::Extras;
use mutarium_ir::plan::Supplier;
use mutarium_ir::{CrateId, Diagnostic, Level, Library, PartPlan, Sources, WrittenImage, plan::NoSupplier};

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
    let mut program = check::read(Some(std), sources, &Options::default(), supplier);
    if program.crates[id.index()].is_set_aside {
        let diagnostics = program.diagnostics();
        let last = diagnostics.iter().rfind(|diagnostic| diagnostic.level != Level::Warning);
        return Err(last.map_or_else(|| "it cannot be read".to_owned(), Diagnostic::as_reason));
    }
    check::check_bodies(&mut program);
    let extras = Extras {
        observes_unwinding: unwinding::is_observed(&program),
        uses_unsafe: unsafety::is_used(&program),
        ..Extras::default()
    };
    Ok(Library::write(&program, id, &extras).bytes)
}
