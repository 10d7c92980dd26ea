//! Backtraces. A module has no symbols, so one that is captured has a single unknown frame.

use crate::fmt::{self, Formatter};
use crate::machine::variables;

#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BacktraceStatus { Unsupported, Disabled, Captured }

pub struct Backtrace {
    is_captured: bool,
}

/// The variables are read only once.
static mut IS_ENABLED: Option<bool> = None;

impl Backtrace {
    pub const fn disabled() -> Backtrace { Backtrace { is_captured: false } }
    pub fn force_capture() -> Backtrace { Backtrace { is_captured: true } }
    pub fn status(&self) -> BacktraceStatus { if self.is_captured { BacktraceStatus::Captured } else { BacktraceStatus::Disabled } }

    /// Every error of anyhow comes here, so this alone does not fetch the variables from the host.
    pub fn capture() -> Backtrace {
        let named = |name: &[u8]| variables::in_use().iter().find(|variable| variable.name == name);
        let is_enabled = || named(b"RUST_LIB_BACKTRACE").or_else(|| named(b"RUST_BACKTRACE")).is_some_and(|it| it.value() != b"0");
        Backtrace { is_captured: *IS_ENABLED.get_or_insert_with(is_enabled) }
    }
}

impl fmt::Debug for Backtrace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.write_str(if self.is_captured { "Backtrace [{ fn: <unknown> }]" } else { "<disabled>" }) }
}

impl fmt::Display for Backtrace {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.write_str(if self.is_captured { "   0: <unknown>\n" } else { "disabled backtrace" }) }
}
