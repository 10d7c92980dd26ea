//! The standard library that snippets are compiled against. Its source is in `std/`.

/// For `mutarium_compiler::Library::open`.
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/image"));
