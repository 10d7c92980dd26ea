//! Lowers typed trees to the control-flow IR.
//!
//! [`check_patterns`] comes first. [`build`] then makes plain MIR, in which every use of a variable is a statement of
//! its own for the borrow checker to point at. Last, [`elaborate`] decides which drops run, and makes the MIR
//! compact.

mod build;
mod drops;
mod evaluate;
pub mod graph;
mod literal;
pub mod moves;
mod pattern;
mod simplify;
pub mod visit;

pub use build::{build, capture_path, end_of};
pub use evaluate::{arithmetic, check_constant, evaluate, scalar_constant};
pub use literal::array_length;
pub use pattern::{check_patterns, is_exhaustive};

use mutarium_ir::{DefId, Program, mir};

/// Decides which drops run, then removes what only the borrow checker needs.
pub fn elaborate(program: &Program, owner: DefId, body: &mut mir::Body) {
    simplify::fold_branches(body);
    drops::elaborate(program, owner, body);
    simplify::simplify(body);
}
