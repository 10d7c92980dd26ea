//! The `mutarium` command.

mod arguments;
mod baseline;
mod changes;
mod checks;
mod choice;
mod commands;
mod disk;
mod doc;
mod emit;
mod input;
mod interrupts;
mod labs;
mod output;
mod packages;
mod patterns;
mod progress;
mod project;
mod publishing;
mod render;
mod repository;
mod settings;
mod shards;
mod shelving;
mod status;
mod timings;
mod watch;

use std::convert::Infallible;
use std::process::ExitCode;

use clap::Parser;

use crate::arguments::Command;
use crate::status::Status;

/// The compiler recurses over syntax trees. Only the pages that it touches are ever backed by memory.
const STACK_BYTES: usize = 256 << 20;

/// The compiler makes many small allocations, which take glibc's allocator a fifth of a run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    if let Some(code) = project::wrap_rustc() {
        return code;
    }
    let command = Command::parse();
    std::panic::set_hook(Box::new(|panic| {
        output::warn(&format!("error: internal error: {panic}\n{}", render::bug_advice()));
    }));
    // The working thread ends the process itself, which saves the time of joining it.
    let work = || -> Infallible { std::process::exit(status::or_usage(commands::execute(command)) as i32) };
    let work = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    let status = match work.map(|thread| thread.join()) {
        Ok(Err(_panic)) => Status::Bug,
        Err(error) => status::or_usage(Err(anyhow::Error::new(error).context("cannot start a thread"))),
    };
    ExitCode::from(status as u8)
}
