//! Lowers typed trees to the control-flow IR.
//!
//! [`check_patterns`] comes first. [`build`] then makes plain MIR, in which every use of a variable is a statement of
//! its own for the borrow checker to point at. Last, [`elaborate`] decides which drops run, and makes the MIR
//! compact. An `async` block still suspends in that form, until it becomes a [`StateMachine`].

mod build;
mod drops;
mod evaluate;
pub mod graph;
mod literal;
pub mod moves;
mod pattern;
mod simplify;
mod state_machine;
pub mod visit;

pub use build::{build, capture_path, end_of};
pub use evaluate::{arithmetic, check_constant, evaluate, scalar_constant};
pub use literal::array_length;
pub use pattern::{check_patterns, is_exhaustive};
pub use state_machine::{StateMachine, held_types};

use mutarium_ir::{DefId, Program, mir};

/// Decides which drops run, then removes what only the borrow checker needs.
pub fn elaborate(program: &Program, owner: DefId, body: &mut mir::Body) {
    simplify::fold_branches(body);
    body.has_cleanups = program.unwinds.get();
    drops::elaborate(program, owner, body);
    simplify::simplify(body);
}

/// A copy of a body that was elaborated for programs that do not unwind, such as the library's, for one that does.
pub fn with_cleanups(program: &Program, owner: DefId, body: &mir::Body) -> mir::Body {
    let mut body = body.clone();
    drops::add_cleanups(program, owner, &mut body);
    simplify::simplify(&mut body);
    body
}
