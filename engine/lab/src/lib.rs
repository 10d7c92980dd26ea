//! The engine's front door: compiles a snippet, runs its tests and mutants, and builds the report.
//!
//! Nothing here reads a file or a clock, so the same input gives the same report on every host.

mod assemble;
mod baseline;
mod code_block;
mod compiled;
mod constants;
mod explain;
mod given;
mod jobs;
mod judge;
mod lab;
mod left_out;
mod limits;
#[cfg(feature = "print")]
mod listing;
mod locator;
mod macros;
mod manifest;
mod matrix;
pub mod package;
mod shelf;
mod snippet;
mod verdict;

use mutarium_abi::Description;
use mutarium_report::Location;

use compiled::CompiledSnippet;
pub use lab::{Lab, Shown, compiler_edition};
pub use macros::MacroModule;
pub use matrix::analyse as analyse_matrix;
pub use mutarium_compiler::Library;
pub use mutarium_ir::limits::PROJECT_FILE_BYTES;
pub use mutarium_ir::plan::{CratePlan, Form, Role, SHELF, Supplier};
pub use mutarium_ir::procedural::{MacroAnswer, MacroBuild, MacroCall, MacroFailure};
pub use mutarium_ir::stage;
pub use mutarium_sandbox::{Disk, Entry, Machine, Mount};
pub use shelf::{Shelf, Stock};
pub use snippet::{Snippet, SourceFile};
#[cfg(feature = "print")]
pub use {listing::Listing, mutarium_print::Stage as CompilerStage};

/// Narrows a run to some of its mutants and tests. The others are left out of the report.
pub trait Choice {
    /// Hears once of all that there is to choose from, if the snippet compiles.
    fn survey(&self, _snippet: &Description, _left_out: &[&str]) {}
    /// Whether it matters that this function is left out.
    fn has_function(&self, _file: &str, _function: &str, _location: Location) -> bool {
        true
    }
    fn has_mutant(&self, file: &str, function: &str, location: Location) -> bool;
    fn has_test(&self, name: &str) -> bool;
}

/// The choice of all mutants and tests.
pub struct Everything;

impl Choice for Everything {
    fn has_mutant(&self, _file: &str, _function: &str, _location: Location) -> bool {
        true
    }

    fn has_test(&self, _name: &str) -> bool {
        true
    }
}
