//! What the search asks of its caller: to run the harness on an input.

use crate::catalogue::Hazard;

/// Runs the harness. A `target` is a position in the list given to [`crate::search`].
pub trait HarnessRunner {
    /// Without a target, runs the original.
    fn run(&mut self, target: Option<usize>, input: &[u8], fuel: u64) -> Trial;

    /// Whether the run can be proved never to end.
    fn is_endless(&mut self, target: usize, input: &[u8]) -> bool;
}

pub struct Trial {
    pub ending: Ending,
    pub printed: Vec<u8>,
    pub fuel: u64,
    /// For a run of the original, a byte for each site and counter, which is zero unless it was reached.
    pub marks: Vec<u8>,
    /// The gravest among those of [`crate::Catalogue::hazards`] that the run reached.
    pub hazard: Option<Hazard>,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    /// With the tape's output.
    Returned(Vec<u8>),
    Panicked(String),
    /// Out of our fuel, stack or memory, which says nothing about a run under rustc.
    Exhausted,
    /// Proved never to end. Only the search concludes this, of a run that was exhausted.
    Endless,
}
