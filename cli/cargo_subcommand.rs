//! `cargo mutarium`: hands its arguments to the `mutarium` command, so that the engine is linked only once.

use std::env;
use std::io;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1).peekable();
    // Cargo passes the name of the subcommand first.
    arguments.next_if(|first| first == "mutarium");
    // The command that was installed with this one goes before any other on the `PATH`.
    let name = format!("mutarium{}", env::consts::EXE_SUFFIX);
    let sibling = env::current_exe().ok().map(|own| own.with_file_name(&name)).filter(|path| path.is_file());
    hand_over(Command::new(sibling.unwrap_or(name.into())).args(arguments)).unwrap_or_else(|error| {
        eprintln!(
            "error: cannot start `mutarium`, which must be beside `cargo-mutarium` or on the PATH: {error}"
        );
        ExitCode::from(2)
    })
}

/// Replaces this process, so that a signal to it reaches the command.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    std::process::exit(command.status()?.code().unwrap_or(1))
}
