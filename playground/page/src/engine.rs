//! Runs snippets through the browser module.

use std::mem;

use leptos::prelude::*;
use mutarium_report::{Mutant, Options, Outcome, Report};
use wasm_bindgen::prelude::*;

use crate::reactive::effect;
use crate::{data, glue};

pub enum RunEvent {
    /// The run has lasted long enough for someone to notice.
    Slow,
    /// What is being downloaded, if anything.
    Loading(String),
    Partial(Box<Report>),
    /// The outcome, parsed and as the JavaScript object that the browser module gave.
    Done(Outcome, JsValue),
    Failed(String),
}

/// Why a run is wanted. `www/src/runs.ts` paces those that follow typing.
#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Request,
    Edit,
}

/// A run under way. Dropping it stops the run.
pub struct Run {
    cancel: js_sys::Function,
    _hear: Closure<dyn FnMut(String, JsValue, JsValue)>,
}

impl Run {
    pub fn start(
        source: &str,
        options: &Options,
        occasion: Occasion,
        hear: impl Fn(RunEvent) + 'static,
    ) -> Self {
        // Parsing a large report in one go would hold up typing. So `runs.ts` sends the mutants one at a time, with
        // breaks, and then the report without them.
        let mut mutants: Vec<(Option<String>, Option<Mutant>)> = Vec::new();
        let hear = Closure::new(move |kind: String, value: JsValue, whole: JsValue| {
            let mut report = |value| {
                let (mutants, mut report) = (mem::take(&mut mutants), data::from_js::<Box<Report>>(value)?);
                for (file, mutant) in mutants {
                    report.files.get_mut(&file?)?.mutants.push(mutant?);
                }
                Some(report)
            };
            let event = match kind.as_str() {
                "mutant" => return mutants.push((whole.as_string(), data::from_js(value))),
                "slow" => Some(RunEvent::Slow),
                "loading" => value.as_string().map(RunEvent::Loading),
                "partial" => report(value).map(RunEvent::Partial),
                "mutated" => report(value).map(|report| RunEvent::Done(Outcome::Mutated(report), whole)),
                "stopped" => data::from_js(value).map(|run| RunEvent::Done(Outcome::Stopped(run), whole)),
                _ => value.as_string().map(RunEvent::Failed),
            };
            hear(
                event
                    .unwrap_or_else(|| RunEvent::Failed("The engine's answer could not be read.".to_owned())),
            );
        });
        let cancel = glue::start_run(source, data::to_js(options), occasion == Occasion::Edit, hear.as_ref());
        Self { cancel, _hear: hear }
    }

    /// A run without progress: `conclude` gets its outcome, or the reason why there is none.
    pub fn to_end(
        source: &str,
        options: &Options,
        conclude: impl Fn(Result<Outcome, String>) + 'static,
    ) -> Self {
        let hear = move |event| match event {
            RunEvent::Slow | RunEvent::Loading(_) | RunEvent::Partial(_) => {}
            RunEvent::Done(outcome, _) => conclude(Ok(outcome)),
            RunEvent::Failed(reason) => conclude(Err(reason)),
        };
        Self::start(source, options, Occasion::Request, hear)
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        _ = self.cancel.call0(&JsValue::NULL);
    }
}

/// Calls `start` as an effect. The run that it returns is cancelled when the effect runs again or its view is removed.
pub fn follow_run(mut start: impl FnMut() -> Option<Run> + 'static) {
    let mut current = None;
    effect(move || {
        drop(current.take());
        current = start();
    });
}

/// Runs `source`, and gives a signal that is `None` until the run ends. While `is_wanted` is false the run is
/// cancelled, which leaves the engine free for others.
pub fn outcome_of(
    source: String,
    options: Options,
    is_wanted: impl Fn() -> bool + 'static,
) -> RwSignal<Option<Result<Outcome, String>>> {
    let outcome = RwSignal::new(None);
    follow_run(move || {
        is_wanted().then(|| Run::to_end(&source, &options, move |end| outcome.set(Some(end))))
    });
    outcome
}
