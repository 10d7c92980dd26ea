//! `cargo xtask test`: every check of the repository, the quick ones first.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::setup::{self, BROWSERS, WasmToolchain};
use crate::wasm;

pub fn all(shell: &Shell) -> Result<()> {
    setup::rust_components(shell)?;
    let npx = setup::npx(shell)?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "{npx} oxlint --type-aware --deny-warnings").run()?;
    for project in [".", "www/src/workers", "tests/browser", "benches"] {
        cmd!(shell, "{npx} tsc --project {project}").run()?;
    }

    // Each crate is checked for the targets that it runs on, and built for no other.
    let browser_crates = [wasm::PAGE.package, wasm::ENGINE.package];
    let native = &browser_crates.map(|package| ["--exclude", package]).concat();
    let strict = ["--", "-D", "warnings"];
    cmd!(shell, "cargo clippy --workspace {native...} --all-targets {strict...}").run()?;
    let wasm_clippy = WasmToolchain::install(shell)?.cargo(shell, "clippy", wasm::PROFILE)?;
    wasm_clippy.args(browser_crates.map(|package| ["--package", package]).concat()).args(strict).run()?;

    cmd!(shell, "cargo test --workspace {native...} --exclude xtask --no-fail-fast").run()?;
    let mutarium = command_path(shell, "debug");
    cmd!(shell, "{mutarium} lessons check lessons").run()?;
    let pages =
        shell.read_dir("docs")?.into_iter().filter(|page| page.extension().is_some_and(|end| end == "md"));
    cmd!(shell, "{mutarium} check README.md").args(pages).run()?;
    crate::site::build(shell, false, &mutarium)?;
    crate::manual::build(shell)?;
    in_browsers(shell, &[])
}

pub fn in_browsers(shell: &Shell, arguments: &[String]) -> Result<()> {
    let npx = setup::npx(shell)?;
    let mut playwright = cmd!(shell, "{npx} playwright test --config tests/browser {arguments...}")
        .env(COMMAND_VARIABLE, command_path(shell, "debug"))
        .env("MUTARIUM_MDBOOK", setup::mdbook(shell)?);
    for browser in BROWSERS {
        playwright = playwright.env(browser.variable, browser.install(shell)?);
    }
    let webkit = setup::webkit_driver(shell)?.map(|driver| (setup::WEBKIT_VARIABLE, driver));
    Ok(playwright.envs(webkit).run()?)
}

pub const COMMAND_VARIABLE: &str = "MUTARIUM_COMMAND";

/// The command that Cargo has built in the folder `profile`, unless the environment names another.
pub fn command_path(shell: &Shell, profile: &str) -> PathBuf {
    let built = || {
        let target = env::var_os("CARGO_TARGET_DIR").map_or_else(|| "target".into(), PathBuf::from);
        target.join(profile).join(format!("mutarium{}", env::consts::EXE_SUFFIX))
    };
    shell.current_dir().join(env::var_os(COMMAND_VARIABLE).map_or_else(built, PathBuf::from))
}

/// The release build, unless the environment names another command.
pub fn built_command(shell: &Shell) -> Result<PathBuf> {
    if env::var_os(COMMAND_VARIABLE).is_none() {
        cmd!(shell, "cargo build --release").run()?;
    }
    Ok(command_path(shell, "release"))
}
