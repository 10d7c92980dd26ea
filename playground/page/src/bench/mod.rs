//! The workbench: an editor, and the results that follow its text.

mod change;
mod detail;
mod editor;
mod edits;
mod figures;
mod findings;
mod matrix;
mod mutants;
mod results;
mod summary;
mod tests;
mod trouble;

use std::mem;
use std::sync::Arc;

use leptos::prelude::*;
use mutarium_example::Snippet;
use mutarium_lessons::View;
use mutarium_report::{Location, Mutant, Options, Outcome};

pub use change::{diff, verdict};
pub use editor::editor;
pub use findings::{Findings, Finished};
pub use results::{brief_results, results};
pub use summary::{coverage, summary};
pub use trouble::trouble;

use crate::engine::{News, Occasion, Run, follow_run};
use crate::reactive::memo;

/// The state that the editor and the results share.
#[derive(Clone, Copy)]
pub struct Bench {
    pub source: RwSignal<String>,
    pub finished: RwSignal<Option<Arc<Finished>>>,
    /// The newest results that have mutants. They stay while the snippet does not compile.
    pub findings: RwSignal<Option<Arc<Findings>>>,
    /// Keeps verdicts out of the editor, while a learner guesses them.
    pub is_veiled: RwSignal<bool>,
    pub shades_coverage: RwSignal<bool>,
    pub is_read_only: bool,
    view: RwSignal<View>,
    phase: RwSignal<Phase>,
    /// The mutant's place and replacement, which unlike its id survive a change of operators.
    selected: RwSignal<Option<(Location, String)>>,
    /// Where the editor is asked to put the cursor.
    cursor: RwSignal<Option<Location>>,
    is_stopped: RwSignal<bool>,
}

/// The options that runs should have, which may follow signals.
type Wanted = Box<dyn Fn() -> Options + Send + Sync>;

#[derive(Clone, PartialEq)]
enum Phase {
    Running,
    Slow,
    Done,
    Stopped,
    Failed(String),
}

impl Bench {
    pub fn new(source: RwSignal<String>, options: Wanted, view: View) -> Self {
        Self::around(source, Box::new(Snippet::verbatim), options, view)
    }

    /// `complete` makes a snippet of the editor's text, which may be only a part of one.
    pub fn around(
        source: RwSignal<String>,
        complete: Box<dyn Fn(&str) -> Snippet>,
        options: Wanted,
        view: View,
    ) -> Self {
        let view = RwSignal::new(view);
        let bench = Self {
            source,
            finished: RwSignal::new(None),
            findings: RwSignal::new(None),
            is_veiled: RwSignal::new(false),
            shades_coverage: RwSignal::new(false),
            is_read_only: false,
            view,
            phase: RwSignal::new(Phase::Running),
            selected: RwSignal::new(None),
            cursor: RwSignal::new(None),
            is_stopped: RwSignal::new(false),
        };
        let request =
            memo(move || (source.get(), Options { matrix: view.get() == View::Matrix, ..options() }));
        let mut occasion = Occasion::Request;
        follow_run(move || {
            let (source, options) = request.get();
            if bench.is_stopped.get() {
                // The next edit starts a run again.
                *bench.is_stopped.write_untracked() = false;
                bench.phase.set(Phase::Stopped);
                return None;
            }
            bench.phase.set(Phase::Running);
            let snippet = complete(&source);
            let (text, asked) = (snippet.text.clone(), options.clone());
            let hear = Box::new(move |news| bench.hear(news, &snippet, &asked));
            Some(Run::start(&text, &options, mem::replace(&mut occasion, Occasion::Edit), hear))
        });
        bench
    }

    fn hear(self, news: News, snippet: &Snippet, options: &Options) {
        let show = |report| {
            self.findings.set(Some(Arc::new(Findings {
                report,
                snippet: snippet.clone(),
                options: options.clone(),
            })))
        };
        match news {
            News::Slow => self.phase.set(Phase::Slow),
            News::Partial(report) => {
                self.finished.set(None);
                show(report.into());
            }
            News::Done(outcome, answer) => {
                let outcome = match outcome {
                    Outcome::Mutated(report) => Ok(Arc::from(report)),
                    Outcome::Stopped(run) => Err(run),
                };
                outcome.iter().cloned().for_each(show);
                self.finished.set(Some(Arc::new(Finished { snippet: snippet.clone(), outcome, answer })));
                self.phase.set(Phase::Done);
            }
            News::Failed(reason) => {
                self.finished.set(None);
                self.phase.set(Phase::Failed(reason));
            }
        }
    }

    /// Whether the findings are of the text that is in the editor now.
    pub fn is_current(self) -> bool {
        self.findings.read().as_ref().is_some_and(|findings| findings.snippet.visible == *self.source.read())
    }

    fn is_selected(self, mutant: &Mutant) -> bool {
        let selected = self.selected.read();
        selected
            .as_ref()
            .is_some_and(|(place, text)| *place == mutant.location && *text == mutant.replacement)
    }

    pub fn deselect(self) {
        self.selected.set(None);
    }

    pub fn select(self, mutant: &Mutant) {
        self.selected.set(Some((mutant.location, mutant.replacement.clone())));
        if self.view.get_untracked() != View::Mutants {
            self.view.set(View::Mutants);
        }
    }
}
