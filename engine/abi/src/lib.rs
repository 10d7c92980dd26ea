//! What a compiled module promises to the mutator and the sandbox.

pub mod operator;
pub mod site;
