//! A lesson's goal, judged after each run and shown as a checklist.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_lessons::{Condition, Lesson};

use crate::engine::{Run, follow_run};
use crate::reactive::{live, memo};
use crate::widgets::{Icon, icon, prose};
use crate::workbench::{FinishedRun, Workbench};

#[derive(Clone, Copy)]
pub struct GoalCheck {
    pub is_met: Memo<bool>,
    /// Some goals need a second run, the lesson's trial. Until that ends, `conditions` are those of the text before.
    is_busy: RwSignal<bool>,
    /// The run that `conditions` and `is_met` are about.
    pub judged: RwSignal<Option<Arc<FinishedRun>>>,
    conditions: RwSignal<Vec<Condition>>,
    is_hidden: RwSignal<bool>,
}

impl GoalCheck {
    pub fn new(lesson: &Lesson, workbench: Workbench) -> Self {
        let (conditions, is_busy) = (RwSignal::new(Vec::<Condition>::new()), RwSignal::new(true));
        let (lesson, judged) = (Arc::new(lesson.clone()), RwSignal::new(None));
        let start_trial = move || {
            let (lesson, finished) = (lesson.clone(), workbench.finished.get()?);
            // A trial of older text would only hold up the run of the new.
            if finished.snippet.visible != *workbench.source.read() {
                return None;
            }
            let trial = lesson.trial(&finished.snippet.text);
            is_busy.set(true);
            let conclude = move |trial: Option<_>| {
                conditions.set(lesson.judge(&finished.snippet.text, finished.report(), trial.as_ref()));
                judged.set(Some(finished.clone()));
                is_busy.set(false);
            };
            let Some(trial) = trial else {
                conclude(None);
                return None;
            };
            Some(Run::to_end(&trial.source, &trial.options, move |trial| conclude(trial.ok())))
        };
        follow_run(start_trial);
        let is_met = memo(move || {
            let all = conditions.read();
            !all.is_empty() && all.iter().all(|each| each.met)
        });
        Self { is_met, is_busy, judged, conditions, is_hidden: workbench.hides_verdicts }
    }

    /// Once the goal is met, this shows the lesson's recap and then `onward`, the link to what comes next.
    pub fn view(self, lesson: &Lesson, onward: impl Fn() -> AnyView + Send + 'static) -> AnyView {
        let Self { is_met, is_busy, conditions, is_hidden, .. } = self;
        let recap = lesson.recap.clone();
        let success = move || {
            view! { <h2>{icon(Icon::Check)}"Lesson complete"</h2>{prose(&recap)}{onward()} }.into_any()
        };
        let (is_met, is_hidden) = (move || is_met.get(), move || is_hidden.get());
        let is_busy = move || is_busy.get().to_string();
        view! {
            <div class="goal" class:met=is_met role="group" aria-label="Goal" aria-busy=is_busy hidden=is_hidden>
                <div role="status">{live(move || is_met().then(&success))}</div>
                <ul hidden=is_met>{live(move || conditions.read().iter().map(condition).collect_view())}</ul>
            </div>
        }
        .into_any()
    }
}

pub fn condition(Condition { text, met }: &Condition) -> AnyView {
    let met = *met;
    view! {
        <li>
            <span class=if met { "token met" } else { "token" }>{met.then(|| icon(Icon::Check))}</span>
            <span class="unseen">{if met { "Met: " } else { "Not yet: " }}</span>
            {text.clone()}
        </li>
    }
    .into_any()
}
