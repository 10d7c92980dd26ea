//! `test --emit`: prints the snippets' functions after a stage of the compiler.

use anyhow::{Result, bail};
use clap::ValueEnum;
use mutarium_lab::{Lab, Listing};
use mutarium_report::TestReport;

use crate::input::{self, Input};
use crate::settings::Settings;
use crate::status::Status;
use crate::{output, project, render};

#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// Macros expanded, names resolved, and sugar gone
    Hir,
    /// With types, and with each call, borrow and coercion written out
    Typed,
    /// A control-flow graph with moves and drops
    Mir,
    /// Each instance of a generic function, optimised, on registers and memory
    Lir,
    /// WebAssembly text
    Wat,
}

impl From<Stage> for mutarium_lab::CompilerStage {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Hir => Self::Hir,
            Stage::Typed => Self::Typed,
            Stage::Mir => Self::Mir,
            Stage::Lir => Self::Lir,
            Stage::Wat => Self::Wat,
        }
    }
}

/// The listings go to standard output, and the diagnostics to standard error.
pub fn print(lab: &Lab, inputs: &[Input], settings: &Settings, stage: Stage) -> Result<Status> {
    let (mut texts, mut all) = (Vec::new(), TestReport::default());
    for input in inputs {
        let list = |options: &_| Ok(lab.list(&input.snippet, options, stage.into()));
        let options = settings.options(input.edition);
        match project::verified(input, &options, list)? {
            Some(Listing { text, report }) => {
                texts.extend((!text.is_empty()).then_some(text));
                all.append(report);
            }
            None if input.found && inputs.len() > 1 => {
                output::warn(&render::printable(&format!("{} is left out: it is not Rust.\n", input.name())));
            }
            None => bail!("--emit shows how Rust is compiled, and {} is WebAssembly already", input.name()),
        }
    }
    output::print(&render::printable(&texts.join("\n")))?;
    output::warn(&render::diagnostics(&all.diagnostics, &input::texts(inputs)));
    Ok(Status::of(&all, Status::Failed))
}
