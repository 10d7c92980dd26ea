//! The package reads its own files.
//!
//! ```
//! assert_eq!(std::fs::read_to_string("Cargo.toml").unwrap(), box_office::about::MANIFEST);
//! ```

pub const MANIFEST: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"));
