//! Stands between Cargo and rustc, so that Cargo compiles some build scripts and nothing else.
//!
//! Cargo has no command that only runs build scripts. So `cargo check --keep-going` gets mutarium as its
//! `RUSTC_WRAPPER`, which hands the wanted scripts and their dependencies on to rustc, and fails any other crate at once.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::Result;

/// The folders of the packages whose scripts are wanted, as in a `PATH`.
const SCRIPTS: &str = "MUTARIUM_GATE_SCRIPTS";
/// Those of the packages that the scripts use.
const TOOLS: &str = "MUTARIUM_GATE_TOOLS";
/// Cargo sets this for rustc.
const CRATE_NAME: &str = "CARGO_CRATE_NAME";
/// Cargo sets this for a build script, whose own calls of rustc come here too.
const IN_SCRIPT: &str = "CARGO_CFG_TARGET_ARCH";

pub fn install(cargo: &mut Command, scripts: &[&Path], tools: &[&Path]) -> Result<()> {
    cargo.env("RUSTC_WRAPPER", env::current_exe()?).env_remove(CRATE_NAME).env_remove(IN_SCRIPT);
    cargo.env(SCRIPTS, env::join_paths(scripts)?).env(TOOLS, env::join_paths(tools)?);
    Ok(())
}

/// Does the wrapper's work, if that is what this process was started for.
pub fn wrap_rustc() -> Option<ExitCode> {
    env::var_os(SCRIPTS)?;
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let (rustc, arguments) = arguments.split_first()?;
    let lists_package = |variable: &str| {
        let lists = env::var_os(variable).zip(env::var_os("CARGO_MANIFEST_DIR"));
        lists.is_some_and(|(list, own)| env::split_paths(&list).any(|folder| folder == own))
    };
    let is_wanted = match env::var(CRATE_NAME).ok().filter(|_| env::var_os(IN_SCRIPT).is_none()) {
        None => true,
        Some(name) if name.starts_with("build_script_") && lists_package(SCRIPTS) => true,
        Some(_) => lists_package(TOOLS) && !arguments.iter().any(|argument| argument == "--target"),
    };
    let code = is_wanted.then(|| Command::new(rustc).args(arguments).status().ok()?.code()).flatten();
    Some(code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}

/// What Cargo has printed, without its complaints about the crates that were turned away.
pub fn true_complaints(printed: &str) -> String {
    let is_turned_away =
        |error: &&str| error.starts_with(": could not compile") && error.contains("didn't exit successfully");
    let printed = format!("\n{printed}");
    let errors = printed.split("\nerror").skip(1).filter(|error| !is_turned_away(error));
    errors.map(|error| format!("error{}", error.trim_end())).collect::<Vec<_>>().join("\n")
}
