//! The workbench: an editor, and beside it the results of running its text, renewed after each edit.

mod assist;
mod change;
mod detail;
mod editor;
mod edits;
mod excerpts;
mod figures;
mod files;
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

pub use assist::{VIM_KEYS, has_vim_keys};
pub use change::{diff, verdict};
pub use editor::editor;
pub use excerpts::excerpts;
pub use files::{other_tabs, tabs};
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
    /// Where these are given, the other files can be edited, and the results offer a switch that runs the ignored tests.
    pub settings: Option<RwSignal<Settings>>,
    options: Memo<Options>,
    view: RwSignal<View>,
    phase: RwSignal<Phase>,
    /// The selected mutant's location and replacement. Unlike its id, these stay the same when the operators change.
    selected: RwSignal<Option<(Location, String)>>,
    /// The list has yet to scroll to the selected mutant.
    is_newly_selected: StoredValue<bool>,
    /// The file that the editor shows, if there is such a one.
    open: RwSignal<String>,
    /// Where the editor is asked to put the cursor.
    cursor: RwSignal<Option<(String, Location)>>,
    wants_search: RwSignal<bool>,
    /// What the run waits for.
    loading: RwSignal<String>,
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
        let (options, view) =
            (memo(move || files::named_for(&source.read(), options())), RwSignal::new(view));
        let workbench = Self {
            source,
            hidden,
            finished: RwSignal::new(None),
            findings: RwSignal::new(None),
            hides_verdicts: RwSignal::new(false),
            shades_coverage: RwSignal::new(false),
            is_read_only: false,
            settings: None,
            options,
            view,
            phase: RwSignal::new(Phase::Running),
            selected: RwSignal::new(None),
            is_newly_selected: StoredValue::new(false),
            open: RwSignal::default(),
            cursor: RwSignal::new(None),
            wants_search: RwSignal::new(false),
            loading: RwSignal::default(),
            is_stopped: RwSignal::new(false),
            accepts_code_blocks: StoredValue::new(false),
            doubted: RwSignal::new(None),
        };
        let request = memo(move || {
            (source.get(), hidden.get(), Options { matrix: view.get() == View::Matrix, ..options.get() })
        });
        let mut occasion = Occasion::Request;
        follow_run(move || {
            let (source, hidden, options) = request.get();
            workbench.doubted.set(None);
            if workbench.is_stopped.get() {
                // Cleared without notifying this effect, so that only the next edit starts a run again.
                *workbench.is_stopped.write_untracked() = false;
                workbench.finished.set(None);
                workbench.phase.set(Phase::Stopped);
                return None;
            }
            workbench.phase.set(Phase::Running);
            workbench.loading.set(String::new());
            let snippet = Listing { file: options.file.clone(), ..hidden.around(&source) };
            let (text, asked) = (snippet.text.clone(), options.clone());
            let hear = move |event| {
                workbench.hear(event, &snippet, &asked, workbench.accepts_code_blocks.get_value())
            };
            Some(Run::start(&text, &options, mem::replace(&mut occasion, Occasion::Edit), hear))
        });
        workbench
    }

    fn hear(self, event: RunEvent, snippet: &Listing, options: &Options, may_doubt: bool) {
        match event {
            RunEvent::Slow => {
                self.finished.set(None);
                self.phase.set(Phase::Slow);
            }
            RunEvent::Loading(news) => self.loading.set(news),
            RunEvent::Partial(report) => {
                self.finished.set(None);
                self.show(report.into(), snippet, options);
            }
            RunEvent::Done(outcome, answer) => {
                let outcome = match outcome {
                    Outcome::Mutated(report) => Ok(Arc::from(report)),
                    Outcome::Stopped(run) => Err(run),
                };
                let run = Arc::new(FinishedRun { snippet: snippet.clone(), outcome, answer });
                if may_doubt && second_reading::may_be_code_block(&run, options) {
                    self.doubted.set(Some((run, options.clone())));
                } else {
                    self.finish(run, options);
                }
            }
            RunEvent::Failed(reason) => {
                self.finished.set(None);
                self.phase.set(Phase::Failed(reason));
            }
        }
    }

    fn show(self, report: Arc<Report>, snippet: &Listing, options: &Options) {
        let excerpts = excerpts::Excerpts::of(&report, snippet);
        self.findings.set(Some(Arc::new(Findings {
            excerpts,
            report,
            snippet: snippet.clone(),
            options: options.clone(),
        })));
    }

    fn finish(self, run: Arc<FinishedRun>, options: &Options) {
        run.outcome.iter().for_each(|report| self.show(report.clone(), &run.snippet, options));
        self.finished.set(Some(run));
        self.phase.set(Phase::Done);
    }

    /// Whether the findings are of the text that is in the editor now, and of its settings.
    pub fn is_current(self) -> bool {
        self.findings.read().as_ref().is_some_and(|findings| {
            let (then, now) = (&findings.options, self.options.read());
            findings.snippet.visible == *self.source.read()
                && (&then.operators, then.fuel, then.edition, then.include_ignored, &then.files)
                    == (&now.operators, now.fuel, now.edition, now.include_ignored, &now.files)
        })
    }

    pub fn is_running(self) -> bool {
        matches!(*self.phase.read(), Phase::Running | Phase::Slow)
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
        self.is_newly_selected.set_value(true);
        if let Some(findings) = self.findings.get_untracked() {
            self.open(findings.origin(mutant.location).0);
        }
        self.selected.set(Some((mutant.location, mutant.replacement.clone())));
        if self.view.get_untracked() != View::Mutants {
            self.view.set(View::Mutants);
        }
    }
}
