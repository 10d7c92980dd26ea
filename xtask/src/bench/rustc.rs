//! The yardstick: one `rustc --test` build, and one run of its tests.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;

use super::inputs::Snippet;
use super::process::{self, Ended};

/// In milliseconds.
#[derive(Clone, Copy)]
pub struct Native {
    pub build: f64,
    pub run: f64,
    pub run_cpu: f64,
}

/// Nothing, if the snippet does not compile or a test fails.
pub fn time(snippet: &Snippet, folder: &Path) -> Result<Option<Native>> {
    let quietly = |command: &mut Command| -> Result<Option<Ended>> {
        let ended = process::time(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
        Ok((ended.status == Some(0)).then_some(ended))
    };
    let program = folder.join("tests").with_extension(env::consts::EXE_EXTENSION);
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--test", "--crate-name=snippet", "-o"]).args([&program, &snippet.path]);
    let Some(build) = quietly(&mut rustc)? else { return Ok(None) };
    // A backtrace for each expected panic would slow rustc's side.
    Ok(quietly(Command::new(program).env_remove("RUST_BACKTRACE"))?.map(|run| Native {
        build: build.ms,
        run: run.ms,
        run_cpu: run.cpu_ms,
    }))
}
