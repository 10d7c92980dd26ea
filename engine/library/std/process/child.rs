//! A child process, which no test can have, and what a test can make without one: its streams, status and output.

use crate::fmt::{self, Debug, Formatter};
use crate::fs::File;
use crate::io::{self, Result};
use crate::os::fd::{FromRawFd, OwnedFd};

#[derive(Debug)]
#[non_exhaustive]
pub struct Child {
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    pub stderr: Option<ChildStderr>,
}

fn no_child() -> ! { crate::intrinsics::unsupported("it uses a child process, and the sandbox has none") }

impl Child {
    pub fn id(&self) -> u32 { no_child() }
    pub fn kill(&mut self) -> Result<()> { no_child() }
    pub fn wait(&mut self) -> Result<ExitStatus> { no_child() }
    pub fn try_wait(&mut self) -> Result<Option<ExitStatus>> { no_child() }
    pub fn wait_with_output(self) -> Result<Output> { no_child() }
}

#[derive(Debug)]
pub struct ChildStdin(OwnedFd);

#[derive(Debug)]
pub struct ChildStdout(OwnedFd);

#[derive(Debug)]
pub struct ChildStderr(OwnedFd);

holds_descriptor!(ChildStdin: Write);
holds_descriptor!(ChildStdout:);
holds_descriptor!(ChildStderr:);
reads_descriptor!(ChildStdout, ChildStderr);

/// It keeps a file open, as the real one does.
pub struct Stdio(Option<OwnedFd>);

impl Stdio {
    pub fn piped() -> Stdio { Stdio(None) }
    pub fn inherit() -> Stdio { Stdio(None) }
    pub fn null() -> Stdio { Stdio(None) }
}

macro_rules! streams_of {
    ($($holder:ty),*) => { converts! { $(|holder: $holder| -> Stdio { Stdio(Some(holder.into())) })* } };
}

streams_of!(OwnedFd, File, ChildStdin, ChildStdout, ChildStderr, io::PipeReader, io::PipeWriter);

converts! {
    |_stream: io::Stdout| -> Stdio { Stdio::inherit() }
    |_stream: io::Stderr| -> Stdio { Stdio::inherit() }
}

impl FromRawFd for Stdio {
    unsafe fn from_raw_fd(fd: i32) -> Stdio { OwnedFd::from_raw_fd(fd).into() }
}

impl Debug for Stdio {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.write_str("Stdio { .. }") }
}

/// The status that C's `wait` gives.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ExitStatus(pub(crate) i32);

const SIGNALS: &str = "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN \
    TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

impl ExitStatus {
    pub fn success(&self) -> bool { self.0 == 0 }
    pub fn code(&self) -> Option<i32> { (self.0 & 0x7f == 0).then_some(self.0 >> 8 & 0xff) }
}

impl Debug for ExitStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ExitStatus").field(&fmt::from_fn(|f| f.debug_tuple("unix_wait_status").field(&self.0).finish())).finish()
    }
}

impl fmt::Display for ExitStatus {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        use crate::os::unix::process::ExitStatusExt;
        let named = |signal: i32| match SIGNALS.split(' ').nth((signal - 1) as usize) {
            Some(name) => format!("{signal} (SIG{name})"),
            None => signal.to_string(),
        };
        match (self.code(), self.signal(), self.stopped_signal()) {
            (Some(code), _, _) => write!(f, "exit status: {code}"),
            (_, Some(signal), _) => write!(f, "signal: {}{}", named(signal), if self.core_dumped() { " (core dumped)" } else { "" }),
            (_, _, Some(signal)) => write!(f, "stopped (not terminated) by signal: {}", named(signal)),
            _ if self.continued() => f.write_str("continued (WIFCONTINUED)"),
            _ => write!(f, "unrecognised wait status: {} {:#x}", self.0, self.0),
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Output {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Debug for Output {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [stdout, stderr] = [&self.stdout, &self.stderr].map(|bytes| {
            fmt::from_fn(move |f| match crate::str::from_utf8(bytes) { Ok(text) => text.fmt(f), Err(_) => bytes.fmt(f) })
        });
        f.debug_struct("Output").field("status", &self.status).field("stdout", &stdout).field("stderr", &stderr).finish()
    }
}
