//! What a compiled module promises to the mutator and the sandbox.
//!
//! [`module`] fixes its imports, exports and memory. A [`Description`] says what its code came from, and
//! [`arithmetic`] writes the instructions of Rust's operators.

pub mod arithmetic;
pub mod description;
pub mod exchange;
pub mod macros;
pub mod module;
pub mod operator;
pub mod probe;
pub mod scalar;
pub mod site;
pub mod threads;

pub use description::{Constant, DebugFrame, DescribedModule, Description, Landmarks, Mark, Placement, Test};
pub use module::{Ending, EndingKind};
pub use scalar::{BinaryOp, Scalar, UnaryOp};
pub use threads::Threads;
