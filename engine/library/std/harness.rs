//! What the search for killing inputs and the explanation of survivors need inside the sandbox.
//!
//! Both talk to the host through the lowest bytes of the shadow stack, which `mutarium_abi::probe` lays out.

use crate::intrinsics;

const WATCHED: usize = 64;
const INPUT: usize = 128;
const OUTPUT_LENGTH: usize = INPUT + 4096;
const OUTPUT: usize = OUTPUT_LENGTH + 8;
const END: usize = OUTPUT + 16384;

/// Names the tape in the harness, which is compiled as part of the snippet.
#[macro_export]
macro_rules! __mutarium_tape {
    ($name:ident) => { type $name = $crate::harness::Tape; };
}

/// Reads the host's words, and writes words for it.
pub struct Tape {
    read: usize,
    written: usize,
}

impl Tape {
    pub fn open() -> Tape {
        intrinsics::write(OUTPUT_LENGTH as *mut usize, 0);
        let mut tape = Tape { read: INPUT, written: OUTPUT };
        crate::unspecified::vary(tape.word(), tape.word() != 0);
        tape
    }

    /// Ends a call that says nothing about the code.
    pub fn give_up() -> ! { intrinsics::out_of_memory() }

    pub fn leak<T: 'static>(value: T) -> &'static mut T { Box::leak(Box::new(value)) }

    pub fn word(&mut self) -> u64 {
        self.read += 8;
        *((self.read - 8) as *const u64)
    }

    /// The low half of a 128-bit number.
    pub fn narrow(&mut self) -> u64 {
        self.read += 16;
        *((self.read - 16) as *const u64)
    }

    pub fn character(&mut self) -> char { intrinsics::transmute(self.word() as u32) }

    pub fn text(&mut self) -> &'static str {
        let length = self.word() as usize;
        let bytes = intrinsics::slice_from_parts(self.read as *const u8, length);
        self.read += (length + 7) & !7;
        let text: &str = intrinsics::transmute(bytes);
        // To the checks of raw pointers, the tape is too close to null.
        if intrinsics::uses_unsafe() { String::from(text).leak() } else { text }
    }

    pub fn put(&mut self, word: u64) { intrinsics::write(self.reserve(8) as *mut u64, word) }

    pub fn put_text(&mut self, text: &str) {
        self.put(text.len() as u64);
        let padded = (text.len() + 7) & !7;
        let start = self.reserve(padded) as *mut u8;
        intrinsics::fill_bytes(start, 0, padded);
        intrinsics::copy(text.as_ptr(), start, text.len());
    }

    fn reserve(&mut self, bytes: usize) -> usize {
        self.written += bytes;
        if self.written > END {
            Tape::give_up()
        }
        intrinsics::write(OUTPUT_LENGTH as *mut usize, self.written - OUTPUT);
        self.written - bytes
    }
}

/// Prints a value of the site or function `subject`, if that is one of the two subjects which the host watches.
pub fn observe<T>(subject: u32, label: &str, value: &T) {
    let watched = WATCHED as *mut [u32; 2];
    let subjects = *watched;
    if subject == subjects[0] || subject == subjects[1] {
        // A `Debug` impl in the snippet has probes of its own.
        *watched = [u32::MAX; 2];
        record(label, intrinsics::as_debug(value), intrinsics::debug_doubts::<T>());
        *watched = subjects;
    }
}

fn record(label: &str, value: Option<&dyn crate::fmt::Debug>, doubts: u32) {
    match value {
        Some(value) => print!("\u{1}{label}\u{2}{doubts}{value:?}\u{3}"),
        None => print!("\u{1}{label}\u{3}"),
    }
}
