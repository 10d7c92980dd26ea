//! Signals in a status, and the options of a command that only matter once it runs.

use crate::ffi::{OsStr, OsString};
use crate::io::{Error, Result};
use crate::process::{Command, ExitStatus};

pub fn parent_id() -> u32 { crate::machine::PROCESS - 1 }

pub trait CommandExt {
    fn uid(&mut self, id: u32) -> &mut Command;
    fn gid(&mut self, id: u32) -> &mut Command;
    fn process_group(&mut self, group: i32) -> &mut Command;
    fn arg0<S: AsRef<OsStr>>(&mut self, argument: S) -> &mut Command;
    fn exec(&mut self) -> Error;
    unsafe fn pre_exec<F: FnMut() -> Result<()> + Send + Sync + 'static>(&mut self, action: F) -> &mut Command;
    unsafe fn before_exec<F: FnMut() -> Result<()> + Send + Sync + 'static>(&mut self, action: F) -> &mut Command { self.pre_exec(action) }
}

impl CommandExt for Command {
    fn uid(&mut self, _: u32) -> &mut Command { self }
    fn gid(&mut self, _: u32) -> &mut Command { self }
    fn process_group(&mut self, _: i32) -> &mut Command { self }
    fn exec(&mut self) -> Error { self.start() }
    unsafe fn pre_exec<F: FnMut() -> Result<()> + Send + Sync + 'static>(&mut self, _: F) -> &mut Command { self }

    fn arg0<S: AsRef<OsStr>>(&mut self, argument: S) -> &mut Command {
        self.first_argument = Some(OsString::from(&argument));
        self
    }
}

pub trait ExitStatusExt {
    fn from_raw(raw: i32) -> Self;
    fn into_raw(self) -> i32;
    fn signal(&self) -> Option<i32>;
    fn core_dumped(&self) -> bool;
    fn stopped_signal(&self) -> Option<i32>;
    fn continued(&self) -> bool;
}

impl ExitStatusExt for ExitStatus {
    fn from_raw(raw: i32) -> ExitStatus { ExitStatus(raw) }
    fn into_raw(self) -> i32 { self.0 }
    fn signal(&self) -> Option<i32> { Some(self.0 & 0x7f).filter(|signal| (1..0x7f).contains(signal)) }
    fn core_dumped(&self) -> bool { self.signal().is_some() && self.0 & 0x80 != 0 }
    fn stopped_signal(&self) -> Option<i32> { (self.0 & 0xff == 0x7f).then_some(self.0 >> 8 & 0xff) }
    fn continued(&self) -> bool { self.0 == 0xffff }
}
