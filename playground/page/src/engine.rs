//! Runs snippets through the browser module.

use std::mem;

use leptos::prelude::*;
use mutarium_report::{Options, Outcome, Report};
use wasm_bindgen::prelude::*;

use crate::reactive::effect;
use crate::{data, glue};

pub enum News {
    /// The run has lasted long enough for someone to notice.
    Slow,
    Partial(Box<Report>),
    /// The outcome, and the same as the browser module gave it.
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
    pub fn start(source: &str, options: &Options, occasion: Occasion, hear: Box<dyn Fn(News)>) -> Self {
        // A report's mutants come ahead of the rest of it, one at a time.
        let mut mutants = Vec::new();
        let hear = Closure::new(move |kind: String, value: JsValue, whole: JsValue| {
            let mut report = |value| {
                let mutants = mem::take(&mut mutants).into_iter().collect::<Option<_>>()?;
                let mut report: Box<Report> = data::from_js(value)?;
                report.files.values_mut().next()?.mutants = mutants;
                Some(report)
            };
            let news = match kind.as_str() {
                "mutant" => return mutants.push(data::from_js(value)),
                "slow" => Some(News::Slow),
                "partial" => report(value).map(News::Partial),
                "mutated" => report(value).map(|report| News::Done(Outcome::Mutated(report), whole)),
                "stopped" => data::from_js(value).map(|run| News::Done(Outcome::Stopped(run), whole)),
                _ => value.as_string().map(News::Failed),
            };
            hear(news.unwrap_or_else(|| News::Failed("The engine's answer could not be read.".to_owned())));
        });
        let cancel = glue::start_run(source, data::to_js(options), occasion == Occasion::Edit, hear.as_ref());
        Self { cancel, _hear: hear }
    }

    /// A run of which only the end matters: its outcome, or why there is none.
    pub fn to_end(source: &str, options: &Options, conclude: Box<dyn Fn(Result<Outcome, String>)>) -> Self {
        let hear = move |news| match news {
            News::Slow | News::Partial(_) => {}
            News::Done(outcome, _) => conclude(Ok(outcome)),
            News::Failed(reason) => conclude(Err(reason)),
        };
        Self::start(source, options, Occasion::Request, Box::new(hear))
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        _ = self.cancel.call0(&JsValue::NULL);
    }
}

/// An effect that keeps the run that it starts, until it starts the next or its view goes.
pub fn follow_run(mut start: impl FnMut() -> Option<Run> + 'static) {
    let mut current = None;
    effect(move || {
        drop(current.take());
        current = start();
    });
}

/// The signal is empty until the run ends. The run makes way for others while `is_wanted` is false.
pub fn outcome_of(
    source: String,
    options: Options,
    is_wanted: Box<dyn Fn() -> bool>,
) -> RwSignal<Option<Result<Outcome, String>>> {
    let outcome = RwSignal::new(None);
    follow_run(move || {
        is_wanted().then(|| Run::to_end(&source, &options, Box::new(move |end| outcome.set(Some(end)))))
    });
    outcome
}
