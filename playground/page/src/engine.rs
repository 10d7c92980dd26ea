//! Runs snippets through the browser module.

use leptos::prelude::*;
use mutarium_report::{Options, Outcome, Report};
use wasm_bindgen::JsValue;

use crate::glue;

pub enum News {
    /// The run has lasted long enough for someone to notice.
    Slow,
    Partial(Box<Report>),
    Done(Outcome),
    Failed(String),
}

/// A run under way. Dropping it stops the run, so an effect that returns one follows only its newest.
pub struct Run {
    cancel: js_sys::Function,
}

impl Run {
    pub fn start(source: &str, options: &Options, delay_ms: u32, hear: impl Fn(News) + 'static) -> Self {
        let hear = glue::on_message(move |kind, text| {
            let news = match kind.as_str() {
                "slow" => Ok(News::Slow),
                "partial" => serde_json::from_str(&text).map(News::Partial),
                "mutated" => serde_json::from_str(&text).map(Outcome::Mutated).map(News::Done),
                "stopped" => serde_json::from_str(&text).map(Outcome::Stopped).map(News::Done),
                _ => Ok(News::Failed(text)),
            };
            hear(news.unwrap_or_else(|error| News::Failed(error.to_string())));
        });
        Self { cancel: glue::start_run(source, glue::plain_data(options), delay_ms, hear) }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        _ = self.cancel.call0(&JsValue::NULL);
    }
}

/// The outcome of whichever run `request` asks for, or why there is none. It is empty while that run lasts.
pub fn outcome_of(
    request: impl Fn() -> Option<(String, Options)> + 'static,
) -> ReadSignal<Option<Result<Outcome, String>>> {
    let (outcome, set_outcome) = signal(None);
    Effect::new(move |_: Option<Option<Run>>| {
        set_outcome.set(None);
        let (source, options) = request()?;
        Some(Run::start(&source, &options, 0, move |news| match news {
            News::Slow | News::Partial(_) => {}
            News::Done(outcome) => set_outcome.set(Some(Ok(outcome))),
            News::Failed(reason) => set_outcome.set(Some(Err(reason))),
        }))
    });
    outcome
}
