//! Times a process from start to end.

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use wait4::Wait4;

pub struct Ended {
    pub ms: f64,
    /// The processor's time, which other programs do not lengthen.
    pub cpu_ms: f64,
    pub peak_bytes: u64,
    pub status: Option<i32>,
}

/// The command's output must lead to files or to nowhere, since nobody reads it meanwhile.
pub fn time(command: &mut Command) -> Result<Ended> {
    let start = Instant::now();
    let child = command.stdin(Stdio::null()).spawn();
    let ended =
        child.with_context(|| format!("cannot start {}", command.get_program().display()))?.wait4()?;
    let ms = start.elapsed().as_secs_f64() * 1e3;
    let cpu_ms = (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1e3;
    Ok(Ended { ms, cpu_ms, peak_bytes: ended.rusage.maxrss, status: ended.status.code() })
}
