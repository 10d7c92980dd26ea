//! The rules for items, as opposed to bodies.

mod objects;

pub use objects::{require_dyn_compatible, requires_sized_self};

use mutarium_ir::Program;

pub fn check_items(_program: &Program) {}
