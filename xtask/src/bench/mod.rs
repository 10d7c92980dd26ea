//! `cargo xtask bench`: times each feature through each interface, beside rustc.

mod chromium;
mod command;
mod feature;
mod inputs;
mod page;
mod process;
mod race;
mod rustc;
mod tables;
mod visitor;

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use strum::{Display, EnumString, VariantArray};
use xshell::{Shell, cmd};

use crate::flags::Bench;
use crate::{checks, setup, site};
use chromium::Chromium;
pub use feature::Feature;
use race::Race;

/// Generated snippets, rustc's programs, reports, and a copy of the site.
const FOLDER: &str = "target/bench";
const ROUNDS: usize = 3;
const EDITS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Command,
    Heavy,
    Module,
    Page,
    Embed,
    Typing,
    Visit,
    Memory,
}

pub fn run(shell: &Shell, flags: &Bench) -> Result<()> {
    ensure!(flags.rounds != Some(0), "there must be at least one round");
    let folder = shell.create_dir(FOLDER)?;
    let given = inputs::given(&flags.paths, flags.sample)?;
    let snippets = if given.is_empty() { inputs::usual(shell, &folder)? } else { given.clone() };
    let race = Race {
        folder: &folder,
        features: chosen(&flags.feature),
        rounds: flags.rounds.unwrap_or(ROUNDS),
        lists_each: flags.each,
    };

    // The command goes first: Linux counts this process's peak memory so far in that of each child.
    let (native, in_browser): (Vec<Part>, Vec<Part>) =
        chosen(&flags.part).into_iter().partition(|part| matches!(part, Part::Command | Part::Heavy));
    if !native.is_empty() {
        let mut command =
            command::Command { program: release_command(shell, flags.no_build)?, folder: &folder };
        if native.contains(&Part::Command) {
            race.through("The command", &mut command, &snippets)?;
        }
        if native.contains(&Part::Heavy) {
            race.heavy_tests(&mut command, &if given.is_empty() { inputs::heavy(shell)? } else { given })?;
        }
    }
    if in_browser.is_empty() {
        return Ok(());
    }
    let chromium = &mut Chromium::start(shell, built_site(shell, flags.no_build)?, &folder)?;
    for part in in_browser {
        match part {
            Part::Command | Part::Heavy => {}
            Part::Module => race.through("The browser module", &mut page::Module(chromium), &snippets)?,
            Part::Page => race.through("The page", &mut page::Playground(chromium), &snippets)?,
            Part::Embed => race.through("An embed", &mut page::Embed(chromium), &snippets)?,
            Part::Typing => visitor::typing(chromium, &snippets)?,
            Part::Visit => visitor::first_visit(chromium)?,
            Part::Memory => visitor::memory(chromium, &snippets, flags.edits.unwrap_or(EDITS))?,
        }
    }
    Ok(())
}

/// All variants, unless some are named.
fn chosen<T: VariantArray + Copy + PartialEq>(named: &[T]) -> Vec<T> {
    T::VARIANTS.iter().copied().filter(|each| named.is_empty() || named.contains(each)).collect()
}

fn release_command(shell: &Shell, is_built: bool) -> Result<PathBuf> {
    if !is_built && env::var_os(checks::COMMAND_VARIABLE).is_none() {
        // The HTML report's viewer is an npm package.
        setup::npx(shell)?;
        cmd!(shell, "cargo build --release").run()?;
    }
    Ok(checks::command_path(shell, "release"))
}

fn built_site(shell: &Shell, is_built: bool) -> Result<mutarium_publish::Site> {
    match env::var_os("MUTARIUM_SITE") {
        Some(folder) => mutarium_publish::Site::read(folder.as_ref()),
        None if is_built => mutarium_publish::Site::read(&shell.current_dir().join(site::FOLDER)),
        None => site::build(shell, false, &checks::built_command(shell)?),
    }
}
