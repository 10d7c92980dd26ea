//! Compiles Rust snippets to WebAssembly.
