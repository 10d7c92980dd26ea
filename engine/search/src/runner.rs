//! What the search asks of its caller: to run the harness on an input.

/// Runs the harness.
pub trait HarnessRunner {
    /// `target` is a position in the list given to [`crate::search`], or none for the original.
    fn run(&mut self, target: Option<usize>, input: &[u8], fuel: u64) -> Trial;
}

pub struct Trial {
    pub ending: Ending,
    pub printed: Vec<u8>,
    pub fuel: u64,
    /// For a run of the original, a byte for each site and counter, which is zero unless the run reached it.
    pub marks: Vec<u8>,
}

#[derive(Clone, PartialEq)]
pub enum Ending {
    /// With the tape's output.
    Returned(Vec<u8>),
    Panicked(String),
    /// Out of fuel, stack or memory.
    Exhausted,
}
