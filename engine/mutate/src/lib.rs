//! Rewrites a module to hold every mutant, with fuel, stack and coverage counters.
//!
//! Function bodies are copied as bytes, with a few splices each. All that is new comes after the module's own
//! types, functions and globals, so no index moves.

mod additions;
mod costs;
mod fuel;
mod input;
mod listing;
mod meters;
mod scan;
mod switches;
mod text;

pub use listing::{function_wat, instructions};

use additions::Additions;
use input::Input;
use mutarium_abi::Description;
use std::fmt;
use std::ops::Range;

/// The module is malformed, or does not fit its description.
#[derive(Debug)]
pub struct Error(String);

/// New code for a range of a function's instructions.
struct Splice {
    range: Range<usize>,
    code: Vec<u8>,
}

/// Adds the counters, and a switch for each mutant that `is_active`. With none switched on the module behaves
/// as before, and its use of fuel and stack does not depend on which mutants it holds.
pub fn instrument(
    module: &[u8],
    description: &Description,
    is_active: impl Fn(u32) -> bool,
) -> Result<Vec<u8>, Error> {
    let mut input = Input::parse(module)?;
    input.bodies.truncate(description.first_unreached.saturating_sub(input.imported_functions) as usize);
    let costs = costs::estimate(&input, description)?;
    let mut additions = Additions::new(&input);
    let mut bodies = Vec::with_capacity(input.bodies.len());
    for ((body, cost), function) in input.bodies.iter().zip(&costs).zip(input.imported_functions..) {
        if let Some(code) = meters::for_threads(function, description.landmarks, additions.globals) {
            bodies.push(code.into_raw_body());
            continue;
        }
        let mut splices = meters::splices(body, cost, &mut additions);
        for placement in costs::placements_in(description, function) {
            splices.push(switches::splice(body, placement, description, &is_active, &mut additions)?);
        }
        splices.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let mut bytes = body.declarations.to_vec();
        let mut copied = 0;
        for Splice { range, code } in splices {
            bytes.extend(body.part(copied..range.start)?);
            bytes.extend(code);
            copied = range.end;
        }
        bytes.extend(body.part(copied..body.code.len())?);
        bodies.push(bytes);
    }
    Ok(additions.assemble(&input, bodies, description))
}

impl From<wasmparser::BinaryReaderError> for Error {
    fn from(error: wasmparser::BinaryReaderError) -> Error {
        Error(error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
