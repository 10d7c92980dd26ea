//! The workbench: an editor, and the results that follow its text.

mod change;
mod detail;
mod editor;
mod edits;
mod figures;
mod matrix;
mod mutants;
mod results;
mod summary;
mod tests;
mod trouble;

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_example::Snippet;
use mutarium_lessons::View;
use mutarium_report::{FileReport, Location, Mutant, Options, Outcome, Report};

pub use change::{diff, verdict};
pub use editor::editor;
pub use results::{brief_results, results};
pub use summary::{coverage, summary};
pub use trouble::trouble;

use crate::engine::{News, Run};

/// Long enough to pass over the half-typed words between keystrokes.
const TYPING_PAUSE_MS: u32 = 120;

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
    options: Memo<Options>,
    view: RwSignal<View>,
    phase: RwSignal<Phase>,
    /// The mutant's place and replacement, which unlike its id survive a change of operators.
    selected: RwSignal<Option<(Location, String)>>,
    /// Where the editor is asked to put the cursor.
    cursor: RwSignal<Option<Location>>,
    is_stopped: RwSignal<bool>,
}

pub struct Finished {
    pub snippet: Snippet,
    pub outcome: Outcome,
}

/// A report on the one file of a snippet, whole or still being filled.
pub struct Findings {
    pub report: Report,
    snippet: Snippet,
    options: Options,
}

#[derive(Clone, PartialEq)]
enum Phase {
    Running,
    Slow,
    Done,
    Stopped,
    Failed(String),
}

impl Bench {
    pub fn new(
        source: RwSignal<String>,
        options: impl Fn() -> Options + Send + Sync + 'static,
        view: View,
    ) -> Self {
        Self::around(source, Snippet::verbatim, options, view)
    }

    /// `complete` makes a snippet of the editor's text, which may be only a part of one.
    pub fn around(
        source: RwSignal<String>,
        complete: impl Fn(&str) -> Snippet + 'static,
        options: impl Fn() -> Options + Send + Sync + 'static,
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
            options: Memo::new(move |_| Options { matrix: view.get() == View::Matrix, ..options() }),
            view,
            phase: RwSignal::new(Phase::Running),
            selected: RwSignal::new(None),
            cursor: RwSignal::new(None),
            is_stopped: RwSignal::new(false),
        };
        let request = Memo::new(move |_| (source.get(), bench.options.get()));
        Effect::new(move |earlier: Option<Option<Run>>| {
            let (source, options) = request.get();
            if bench.is_stopped.get() {
                // The next edit starts a run again.
                *bench.is_stopped.write_untracked() = false;
                bench.phase.set(Phase::Stopped);
                return None;
            }
            bench.phase.set(Phase::Running);
            let delay = if earlier.is_some() { TYPING_PAUSE_MS } else { 0 };
            let snippet = complete(&source);
            let (text, asked) = (snippet.text.clone(), options.clone());
            Some(Run::start(&text, &options, delay, move |news| bench.hear(news, &snippet, &asked)))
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
                show(*report);
            }
            News::Done(outcome) => {
                if let Outcome::Mutated(report) = &outcome {
                    show(Report::clone(report));
                }
                self.finished.set(Some(Arc::new(Finished { snippet: snippet.clone(), outcome })));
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

impl Findings {
    fn file(&self) -> Option<&FileReport> {
        self.report.files.values().next()
    }

    fn source(&self) -> &str {
        &self.snippet.text
    }

    fn mutants(&self) -> &[Mutant] {
        self.file().map_or(&[], |file| &file.mutants)
    }

    fn test_name(&self, id: &str) -> String {
        self.report.tests().find(|test| test.id == id).map_or(id, |test| &test.name).to_owned()
    }
}
