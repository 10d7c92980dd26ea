//! The `mutarium` command.

mod arguments;
mod baseline;
mod changes;
mod checks;
mod choice;
mod commands;
mod input;
mod labs;
mod manifest;
mod output;
mod progress;
mod publishing;
mod render;
mod settings;
mod status;
mod timings;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::Command;
use crate::status::Status;

/// The compiler recurses over syntax trees. Only the pages that it touches are ever backed by memory.
const STACK_BYTES: usize = 256 << 20;

/// glibc grows a thread's heap by a system call for each page, some thousand times in a run. Freeing one large
/// block teaches it to take the next from the heap, which then stays that wide. No page is touched.
fn widen_heap() {
    const BLOCK_BYTES: usize = 24 << 20;
    for _ in 0..2 {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(BLOCK_BYTES)));
    }
}

fn main() -> ExitCode {
    let command = Command::parse();
    std::panic::set_hook(Box::new(|panic| {
        output::warn(&format!("error: internal error: {panic}\n{}", render::bug_advice()));
    }));
    let runs_snippets = matches!(command, Command::Test { .. } | Command::Run { .. });
    let work = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        widen_heap();
        commands::execute(command)
    });
    if runs_snippets {
        mutarium_lab::warm_up();
    }
    let status = match work.map(|thread| thread.join()) {
        Ok(Ok(result)) => status::or_usage(result),
        Ok(Err(_panic)) => Status::Bug,
        Err(error) => status::or_usage(Err(anyhow::Error::new(error).context("cannot start a thread"))),
    };
    ExitCode::from(status as u8)
}
