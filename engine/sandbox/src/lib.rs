//! Runs instrumented modules on wasmtime or in a browser.
