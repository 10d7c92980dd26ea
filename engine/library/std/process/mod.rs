//! The test's own process, and the commands that would start others.

mod child;
mod command;
mod termination;

pub use self::child::{Child, ChildStderr, ChildStdin, ChildStdout, ExitStatus, Output, Stdio};
pub use self::command::{Command, CommandArgs, CommandEnvs};
pub use self::termination::{ExitCode, Termination};

use crate::intrinsics;

pub fn id() -> u32 { crate::machine::PROCESS }
pub fn abort() -> ! { intrinsics::abort() }

/// Linux keeps only the lowest byte of the status.
pub fn exit(status: i32) -> ! {
    if status as u8 == 0 { intrinsics::exit() } else { intrinsics::exit_with_failure(&(status as u8).to_string()) }
}
