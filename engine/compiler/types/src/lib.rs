//! Signatures, trait solving and type inference.

mod oracle;

pub use oracle::{Instance, Oracle};
