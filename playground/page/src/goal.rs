//! A lesson's goal, judged after each run and shown as a checklist.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_lessons::{Condition, Lesson};
use mutarium_report::Outcome;

use crate::bench::Bench;
use crate::engine::{News, Run};
use crate::widgets::{Icon, icon, prose};

#[derive(Clone, Copy)]
pub struct Judge {
    pub is_met: Memo<bool>,
    /// While the lesson's trial runs, the conditions are still those of the run before.
    pub is_busy: RwSignal<bool>,
    conditions: RwSignal<Vec<Condition>>,
    is_hidden: RwSignal<bool>,
}

impl Judge {
    pub fn new(lesson: &Lesson, bench: Bench) -> Self {
        let (conditions, is_busy) = (RwSignal::new(Vec::<Condition>::new()), RwSignal::new(true));
        let lesson = Arc::new(lesson.clone());
        Effect::new(move |_: Option<Option<Run>>| {
            let (lesson, finished) = (lesson.clone(), bench.finished.get()?);
            let trial = lesson.trial(&finished.snippet.text);
            is_busy.set(true);
            let conclude = move |trial: Option<Outcome>| {
                conditions.set(lesson.judge(&finished.snippet.text, &finished.outcome, trial.as_ref()));
                is_busy.set(false);
            };
            let Some(trial) = trial else {
                conclude(None);
                return None;
            };
            Some(Run::start(&trial.source, &trial.options, 0, move |news| match news {
                News::Slow | News::Partial(_) => {}
                News::Done(outcome) => conclude(Some(outcome)),
                News::Failed(_) => conclude(None),
            }))
        });
        let is_met =
            Memo::new(move |_| conditions.with(|all| !all.is_empty() && all.iter().all(|each| each.met)));
        Self { is_met, is_busy, conditions, is_hidden: bench.is_veiled }
    }

    /// `onward` follows the recap, once the goal is met.
    pub fn view(self, lesson: &Lesson, onward: ViewFn) -> AnyView {
        let Self { is_met, is_busy, conditions, is_hidden } = self;
        let recap = lesson.recap.clone();
        let success =
            move || view! { <h2>{icon(Icon::Check)}"Lesson complete"</h2>{prose(&recap)}{onward.run()} };
        let is_busy = move || is_busy.get().to_string();
        view! {
            <div class="goal" class:met=is_met role="group" aria-label="Goal" aria-busy=is_busy hidden=is_hidden>
                <div role="status">{move || is_met.get().then(&success)}</div>
                <ul hidden=is_met>{move || conditions.get().into_iter().map(condition).collect_view()}</ul>
            </div>
        }
        .into_any()
    }
}

pub fn condition(Condition { text, met }: Condition) -> AnyView {
    view! {
        <li>
            <span class="token" class:met=met>{met.then(|| icon(Icon::Check))}</span>
            <span class="unseen">{if met { "Met: " } else { "Not yet: " }}</span>
            {text}
        </li>
    }
    .into_any()
}
