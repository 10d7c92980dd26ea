//! The workbench: an editor, and beside it the results of running its text, renewed after each edit.

mod change;
mod detail;
mod editor;
mod edits;
mod excerpts;
mod figures;
mod findings;
mod ignored;
mod listing;
mod matrix;
mod mutants;
mod results;
mod second_reading;
mod summary;
mod tests;
mod trouble;

use std::mem;
use std::sync::Arc;

use leptos::prelude::*;
use mutarium_lessons::View;
use mutarium_report::{Location, Mutant, Options, Outcome, Report};

pub use change::{diff, verdict};
pub use editor::editor;
pub use excerpts::excerpts;
pub use findings::{Findings, FinishedRun};
pub use ignored::ignored_tests;
pub use listing::{Hidden, Listing};
pub use results::{brief_results, results};
pub use summary::{coverage, summary};
pub use trouble::trouble;

use crate::draft::Settings;
use crate::engine::{Occasion, Run, RunEvent, follow_run};
use crate::reactive::memo;

/// The state that the editor and the results share.
#[derive(Clone, Copy)]
pub struct Workbench {
    pub source: RwSignal<String>,
    pub hidden: RwSignal<Hidden>,
    /// The newest run that came to its end, with or without mutants.
    pub finished: RwSignal<Option<Arc<FinishedRun>>>,
    /// The newest results that have mutants. They stay while the snippet does not compile.
    pub findings: RwSignal<Option<Arc<Findings>>>,
    /// Keeps verdicts out of the editor, while a learner guesses them.
    pub hides_verdicts: RwSignal<bool>,
    pub shades_coverage: RwSignal<bool>,
    pub is_read_only: bool,
    /// Where these are given, the results offer a switch that runs the ignored tests.
    pub settings: Option<RwSignal<Settings>>,
    view: RwSignal<View>,
    phase: RwSignal<Phase>,
    /// The selected mutant's location and replacement. Unlike its id, these stay the same when the operators change.
    selected: RwSignal<Option<(Location, String)>>,
    /// Where the editor is asked to put the cursor.
    cursor: RwSignal<Option<Location>>,
    /// Set by the Stop button.
    is_stopped: RwSignal<bool>,
    accepts_code_blocks: StoredValue<bool>,
    doubted: RwSignal<Option<second_reading::Doubted>>,
}

/// How far the newest run has got.
#[derive(Clone, PartialEq)]
enum Phase {
    Running,
    Slow,
    Done,
    Stopped,
    Failed(String),
}

impl Workbench {
    /// A run starts whenever `source`, or a signal that `options` reads, changes.
    pub fn new(
        source: RwSignal<String>,
        options: impl Fn() -> Options + Send + Sync + 'static,
        view: View,
    ) -> Self {
        Self::around(source, RwSignal::default(), options, view)
    }

    /// For an editor that shows only part of a snippet.
    pub fn around(
        source: RwSignal<String>,
        hidden: RwSignal<Hidden>,
        options: impl Fn() -> Options + Send + Sync + 'static,
        view: View,
    ) -> Self {
        let view = RwSignal::new(view);
        let workbench = Self {
            source,
            hidden,
            finished: RwSignal::new(None),
            findings: RwSignal::new(None),
            hides_verdicts: RwSignal::new(false),
            shades_coverage: RwSignal::new(false),
            is_read_only: false,
            settings: None,
            view,
            phase: RwSignal::new(Phase::Running),
            selected: RwSignal::new(None),
            cursor: RwSignal::new(None),
            is_stopped: RwSignal::new(false),
            accepts_code_blocks: StoredValue::new(false),
            doubted: RwSignal::new(None),
        };
        let request = memo(move || {
            (source.get(), hidden.get(), Options { matrix: view.get() == View::Matrix, ..options() })
        });
        let mut occasion = Occasion::Request;
        follow_run(move || {
            let (source, hidden, options) = request.get();
            workbench.doubted.set(None);
            if workbench.is_stopped.get() {
                // Cleared without notifying this effect, so that only the next edit starts a run again.
                *workbench.is_stopped.write_untracked() = false;
                workbench.phase.set(Phase::Stopped);
                return None;
            }
            workbench.phase.set(Phase::Running);
            let snippet = hidden.around(&source);
            let (text, asked) = (snippet.text.clone(), options.clone());
            let hear = move |event| {
                workbench.hear(event, &snippet, &asked, workbench.accepts_code_blocks.get_value())
            };
            Some(Run::start(&text, &options, mem::replace(&mut occasion, Occasion::Edit), hear))
        });
        workbench
    }

    fn hear(self, event: RunEvent, snippet: &Listing, options: &Options, may_doubt: bool) {
        let show = |report: Arc<Report>| {
            self.findings.set(Some(Arc::new(Findings {
                excerpts: excerpts::Excerpts::of(&report),
                report,
                snippet: snippet.clone(),
                options: options.clone(),
            })))
        };
        match event {
            RunEvent::Slow => self.phase.set(Phase::Slow),
            RunEvent::Partial(report) => {
                self.finished.set(None);
                show(report.into());
            }
            RunEvent::Done(outcome, answer) => {
                let outcome = match outcome {
                    Outcome::Mutated(report) => Ok(Arc::from(report)),
                    Outcome::Stopped(run) => Err(run),
                };
                outcome.iter().cloned().for_each(show);
                let run = Arc::new(FinishedRun { snippet: snippet.clone(), outcome, answer });
                if may_doubt && second_reading::may_be_code_block(&run) {
                    self.doubted.set(Some((run, options.clone())));
                } else {
                    self.finish(run);
                }
            }
            RunEvent::Failed(reason) => {
                self.finished.set(None);
                self.phase.set(Phase::Failed(reason));
            }
        }
    }

    fn finish(self, run: Arc<FinishedRun>) {
        self.finished.set(Some(run));
        self.phase.set(Phase::Done);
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
