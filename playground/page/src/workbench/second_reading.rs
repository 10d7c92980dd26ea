//! Lets the playground run an example that was pasted from documentation. What does not parse as a file of Rust is
//! read again as a code block, and the reading that gets further is shown. So is a program, whose `main` then runs.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_report::{Diagnostic, Level, MANIFEST, Options, Outcome, TestReport};

use super::{FinishedRun, Listing, Workbench};
use crate::engine::{Occasion, Run, RunEvent, follow_run};

/// A run whose errors are held back until the second reading has ended.
pub type Doubted = (Arc<FinishedRun>, Options);

impl Workbench {
    pub fn accept_code_blocks(self) {
        self.accepts_code_blocks.set_value(true);
        follow_run(move || {
            let (first, mut options) = self.doubted.get()?;
            let (listing, first_options) = (Listing::with_marks(&first.snippet.visible), options.clone());
            options.block.get_or_insert_default();
            let (text, asked) = (listing.text.clone(), options.clone());
            let hear = move |event| match (&event, &first.outcome) {
                (RunEvent::Done(Outcome::Stopped(block), _), Err(file)) if !gets_further(block, file) => {
                    self.finish(first.clone(), &first_options);
                }
                // A program's own tests count even where its `main` cannot run, for want of input say.
                (RunEvent::Done(Outcome::Stopped(_), _), Ok(file)) if file.tests().next().is_some() => {
                    self.finish(first.clone(), &first_options);
                }
                _ => self.hear(event, &listing, &asked, false),
            };
            Some(Run::start(&text, &options, Occasion::Request, hear))
        });
    }
}

pub fn may_be_code_block(run: &FinishedRun, options: &Options) -> bool {
    let is_suspect = match &run.outcome {
        // Only the second reading can tell for sure. Without a `main`, it gives the same again.
        Ok(_) => run.snippet.text.contains("fn main("),
        // Errors of syntax have no code.
        Err(run) => first_error(run).is_some_and(|error| error.code.is_none()),
    };
    is_suspect && options.file == Options::default().file && !options.files.contains_key(MANIFEST)
}

fn gets_further(block: &TestReport, file: &TestReport) -> bool {
    let errors = first_error(block).zip(first_error(file));
    errors.is_none_or(|(block, file)| block.code.is_some() || block.line > file.line)
}

fn first_error(run: &TestReport) -> Option<&Diagnostic> {
    run.diagnostics.iter().find(|diagnostic| diagnostic.level == Level::Error)
}
