//! Turns a WebAssembly text file into a module that the lab can test and mutate.
//!
//! The result keeps the promises of `mutarium-abi`, as the Rust compiler's does: the exports named `test_*` are
//! its tests, and each mutant waits behind a guard beside the instruction that it replaces.

mod body;
mod layout;
mod operators;
mod read;
mod wrap;

use mutarium_abi::DescribedModule;
use mutarium_abi::operator::OperatorSet;
use mutarium_ir::{Diagnostic, Span, limits, stage};

// Inlined, it could not be moved to a part that loads on demand.
#[inline(never)]
pub fn compile(text: &str, operators: OperatorSet) -> Result<DescribedModule, Box<Diagnostic>> {
    if text.len() > limits::SOURCE_BYTES {
        return Err(unsupported(
            Span::default(),
            &format!("a snippet of more than {} bytes", limits::SOURCE_BYTES),
        ));
    }
    let _stage = stage::begin("parse");
    let (binary, functions) = read::assemble(text)?;
    let parts = read::Parts::of(&binary, functions)?;
    let _stage = stage::begin("sites");
    wrap::wrap(text, &parts, operators)
}

fn unsupported(span: Span, what: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::unsupported(span, format!("{what} is not supported in a `.wat` snippet")))
}

fn error(span: Span, message: impl ToString) -> Box<Diagnostic> {
    Box::new(Diagnostic::unnumbered(span, message.to_string()))
}
