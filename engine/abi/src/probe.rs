//! How the host talks to the search's harness and to the probes that explain a survivor.
//!
//! Both use the lowest bytes of the shadow stack, and so need no import. The library's `harness` module is the other
//! end of this protocol.

/// Two `u32`s: the subjects whose probes print. A subject is the number of a site or of a function.
pub const WATCHED_ADDRESS: u32 = 64;
/// The harness's input: a seed for hash keys and whether to vary the library's other choices, then a call and its arguments.
pub const INPUT_ADDRESS: u32 = 128;
pub const INPUT_BYTES: usize = 4096;
/// The harness's output: its length in bytes as a `u64`, then that many bytes.
pub const OUTPUT_ADDRESS: u32 = INPUT_ADDRESS + INPUT_BYTES as u32;
pub const OUTPUT_BYTES: usize = 16384;

/// A probe prints `START`, its label and `END`. For a value with `Debug`, the label is followed by `VALUE`, the digit
/// of its [`doubts`], and its text.
pub const RECORD_START: char = '\u{1}';
pub const RECORD_VALUE: char = '\u{2}';
pub const RECORD_END: char = '\u{3}';

/// The label of a binary site's left operand. The right operand is labelled with the operator's symbol.
pub const LEFT: &str = "left";
/// The label of what a site computes.
pub const COMPUTED: &str = "computed";
/// The labels of a function's start and end, between which its results and its recursive calls lie.
pub const ENTERED: &str = "entered";
pub const EXITED: &str = "exited";
/// The label of what a function returns.
pub const RETURNED: &str = "returned";
/// The label of what a `&mut` argument points to when the function returns.
pub const CHANGED: &str = "changed";

/// The subject of a function's probes. The subject of a site's probes is the site's index.
pub fn function_subject(function: u32) -> u32 {
    function | 1 << 30
}

/// Different values of the type may have the same `Debug` text.
pub const PARTIAL: u32 = 1;
/// Equal values of the type may list their items in different orders.
pub const UNORDERED: u32 = 2;

pub fn doubts(is_partial: bool, is_unordered: bool) -> u32 {
    u32::from(is_partial) * PARTIAL + u32::from(is_unordered) * UNORDERED
}
