//! What a module tells and asks its host through the imports.

use std::sync::Arc;

use mutarium_abi::{Ending, exchange};

use crate::{Machine, Missed, Request};

/// The rest of a longer panic message is dropped.
const MESSAGE_BYTES: usize = 1 << 20;

/// How the module itself ended a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Panic {
    pub ending: Ending,
    pub message: String,
    pub source_offset: u32,
}

impl Panic {
    /// What a trap means in a module that uses unsafe code. Where it happened is not known.
    pub(crate) fn stray_access() -> Panic {
        Panic {
            ending: Ending::StrayAccess,
            message: Ending::StrayAccess.fixed_message().into(),
            source_offset: 0,
        }
    }
}

/// The methods take a function that copies so many bytes of the text out of the module's memory.
#[derive(Default)]
pub struct Transcript {
    output_limit: Option<usize>,
    pub output: Vec<u8>,
    pub overflowed: bool,
    pub panic: Option<Panic>,
    machine: Option<Arc<Machine>>,
    pub has_asked: bool,
    pub missed: Option<Missed>,
}

impl Transcript {
    pub fn new(request: &Request) -> Self {
        Self { output_limit: request.output_limit, machine: request.machine.cloned(), ..Self::default() }
    }

    /// Gives the bytes to write over the question. A malformed one is left as it is.
    pub fn ask(&mut self, length: u32, copy: impl FnOnce(&mut [u8])) -> Vec<u8> {
        let mut asked = vec![0; (length as usize).min(exchange::QUESTION_BYTES)];
        copy(&mut asked);
        self.has_asked = true;
        let machine = self.machine.get_or_insert_default();
        machine.reply(&asked, length as usize, &mut self.missed).unwrap_or_default()
    }

    /// Says whether the run may go on.
    pub fn print(&mut self, length: u32, copy: impl FnOnce(&mut [u8])) -> bool {
        if let Some(limit) = self.output_limit {
            let start = self.output.len();
            self.overflowed = length as usize > limit - start;
            self.output.resize(start + (length as usize).min(limit - start), 0);
            copy(&mut self.output[start..]);
        }
        !self.overflowed
    }

    pub fn panic(&mut self, ending: i32, length: u32, source_offset: u32, copy: impl FnOnce(&mut [u8])) {
        let mut text = vec![0; (length as usize).min(MESSAGE_BYTES)];
        copy(&mut text);
        self.panic = Ending::from_code(ending).map(|ending| {
            let message = [ending.fixed_message(), &String::from_utf8_lossy(&text)].concat();
            Panic { ending, message, source_offset }
        });
    }
}
