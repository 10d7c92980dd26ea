//! Lays out, monomorphises and emits WebAssembly.
