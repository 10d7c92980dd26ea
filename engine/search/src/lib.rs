//! Searches for inputs that tell a mutant from the original, and writes them as tests.
//!
//! [`survey`] lists what a test could call and with what. A [`Harness`] in Rust, compiled beside the snippet,
//! makes those calls for arguments that it reads from memory, so nothing here knows a layout. [`search`] makes
//! up the arguments, and runs them through a [`HarnessRunner`] that the caller provides.

mod catalogue;
mod enumerate;
mod generate;
pub mod harness;
mod kill;
mod runner;
mod search;
mod shrink;
mod survey;
mod value;
mod write;

pub use catalogue::{Catalogue, Hazard};
pub use harness::Harness;
pub use kill::Kill;
pub use runner::{Ending, HarnessRunner, Trial};
pub use search::{Conclusion, Target, search};
pub use survey::survey;
