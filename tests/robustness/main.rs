//! How the engine meets wrong, random and oversized input. Random input is made from a seed.
//!
//! `SEED=7 EFFORT=100 cargo test --release --test robustness` makes a longer run on other inputs.

mod edits;
mod generator;
mod limits;
mod messages;
mod programs;

use mutarium_compiler::{Compiled, Library, Options, Sources};

/// That of the command's main thread. A test's own thread has less.
const STACK_BYTES: usize = 8 << 20;

fn setting(name: &str) -> u64 {
    std::env::var(name).map_or(1, |value| value.parse().expect("a whole number"))
}

fn random() -> fastrand::Rng {
    fastrand::Rng::with_seed(setting("SEED"))
}

fn rounds(quick: usize) -> usize {
    quick * setting("EFFORT") as usize
}

fn with_library(test: impl FnOnce(Library) + Send) {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn_scoped(scope, || test(Library::open(mutarium_library::IMAGE))).unwrap();
    });
}

/// Compiles the snippet with every kind of mutant.
fn compile(library: &Library, source: &str) -> Compiled {
    let options = Options { operators: "all".parse().ok(), ..Options::default() };
    mutarium_compiler::compile(library, &Sources::single("snippet.rs", source), &options)
}
