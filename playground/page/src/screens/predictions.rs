//! Has the learner guess some verdicts before the results show.

use leptos::prelude::*;
use mutarium_lessons::{Lesson, Prediction, mutants_reading};
use mutarium_report::{Mutant, Outcome, Status};

use crate::engine;
use crate::reactive::live;
use crate::widgets::prose;
use crate::workbench::{Workbench, diff, verdict};

pub fn predictions(lesson: &'static Lesson, workbench: Workbench) -> AnyView {
    let outcome = engine::outcome_of(lesson.starter.clone(), lesson.options(), || true);
    let unanswered = RwSignal::new(lesson.predictions.len());
    let questions = move || {
        let Some(Ok(Outcome::Mutated(report))) = &*outcome.read() else { return None };
        let ask = |prediction: &'static Prediction| {
            let mutant = *mutants_reading(report, &prediction.mutant).first()?;
            Some(question(lesson, prediction, mutant, unanswered))
        };
        Some(lesson.predictions.iter().filter_map(ask).collect_view().into_any())
    };
    let is_finished = move || unanswered.get() == 0;
    view! {
        <section class="predictions" aria-label="Predictions">
            <h2>"Predict first"</h2>
            <p class="aside">"Read the tests. What will become of this change to the code?"</p>
            {live(questions)}
            <button class:primary=is_finished on:click=move |_| workbench.hides_verdicts.set(false)>
                {live(move || if is_finished() { "Show the results" } else { "Skip to the results" })}
            </button>
        </section>
    }
    .into_any()
}

fn question(
    lesson: &Lesson,
    prediction: &'static Prediction,
    mutant: &Mutant,
    unanswered: RwSignal<usize>,
) -> AnyView {
    let (guess, truth) = (RwSignal::new(None), mutant.status);
    let choice = move |status: Status| {
        let choose = move |_| {
            if guess.get().is_none() {
                guess.set(Some(status));
                unanswered.set(unanswered.get() - 1);
            }
        };
        let is_chosen = move || (guess.get() == Some(status)).to_string();
        let is_closed = move || guess.get().is_some().to_string();
        view! { <button aria-pressed=is_chosen aria-disabled=is_closed on:click=choose>{verdict(status)}</button> }
    };
    let answer = move |guess: Status| {
        view! {
            <div class="step">
                <p><b>{if guess == truth { "Right: " } else { "Not quite: " }}</b>{verdict(truth)}</p>
                {prose(&prediction.why)}
            </div>
        }
        .into_any()
    };
    view! {
        <div class="question">
            <h3>{format!("Line {}", mutant.location.start.line)}</h3>
            {diff(mutant, &lesson.starter)}
            <div class="choices" role="group" aria-label="Your guess">
                {[Status::Killed, Status::Survived, Status::NoCoverage, Status::Timeout].into_iter().map(choice).collect_view()}
            </div>
            <div aria-live="polite">{live(move || guess.get().map(answer))}</div>
        </div>
    }
    .into_any()
}
