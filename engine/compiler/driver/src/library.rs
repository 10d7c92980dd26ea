//! Compiles the snippets' standard library into the image that is shipped.

use crate::check;
use mutarium_ir::{Diagnostic, Edition, Library, PartPlan, Sources, WrittenImage};

/// `missing` lists the items of Rust's own library that this one lacks. The image is sound only without diagnostics.
pub fn prepare_library(
    sources: &Sources,
    missing: &str,
    parts: &[PartPlan],
) -> (WrittenImage, Vec<Diagnostic>) {
    let program = check::read(None, sources, Edition::E2024);
    let image = if program.lang_items.is_empty() {
        WrittenImage::default()
    } else {
        check::check(&program);
        Library::write(&program, missing, parts)
    };
    (image, program.take_diagnostics())
}
