//! One lesson: its prose, its goal as a checklist, and a workbench.

use leptos::prelude::*;
use mutarium_lessons::{Condition, Course, Html, Lesson};
use mutarium_report::Outcome;

use super::course::{href, is_solved, record_solved};
use super::{predictions, title, tools};
use crate::bench::{Bench, editor, results};
use crate::draft::{Draft, Work};
use crate::engine;
use crate::route::Route;
use crate::storage::Storage;
use crate::widgets::{Icon, icon, prose};

pub fn lesson(course: &'static Course, position: usize) -> AnyView {
    let (lesson, storage) = (&course.lessons[position], expect_context::<Storage>());
    let mut starter = Work::new(&lesson.starter);
    starter.settings.operators.clone_from(&lesson.operators);
    let draft = Draft::open(&format!("lesson/{}", lesson.slug), starter);
    let bench = Bench::new(draft.source, || lesson.options(), lesson.view);
    bench.is_veiled.set(untrack(|| {
        !lesson.predictions.is_empty() && draft.is_original() && !is_solved(storage, lesson)
    }));

    let (conditions, is_judging) = (RwSignal::new(Vec::<Condition>::new()), RwSignal::new(true));
    judge(lesson, bench, conditions, is_judging);
    let is_met = Memo::new(move |_| {
        !conditions.read().is_empty() && conditions.read().iter().all(|condition| condition.met)
    });
    Effect::new(move || {
        if is_met.get() {
            record_solved(storage, lesson);
            bench.is_veiled.set(false);
        }
    });

    let next = course.lessons.get(position + 1);
    let outcome =
        move || if bench.is_veiled.get() { predictions::predictions(lesson, bench) } else { results(bench) };
    view! {
        <main class="workspace lesson">
            <article class="reading">
                <p class="eyebrow">{format!("Lesson {} of {} · {}", position + 1, course.lessons.len(), lesson.part)}</p>
                {title(&lesson.title)}
                {prose(&lesson.prose)}
                <section class="task" aria-label="Your task">
                    <h2>"Your task"</h2>
                    {prose(&lesson.task)}
                    {hints(lesson, draft)}
                </section>
                {pager(position.checked_sub(1).map(|previous| &course.lessons[previous]), next)}
            </article>
            <section class="source" aria-label="Snippet">
                <div class="toolbar">
                    {tools::add_test(bench)}
                    {tools::reset(draft)}
                    <span class="spacer"></span>
                    {tools::share(draft)}
                </div>
                {editor(bench)}
            </section>
            <div class="outcome">
                <section class="goal" class:met=is_met aria-label="Goal" aria-busy=move || is_judging.get().to_string() hidden=bench.is_veiled>
                    <div role="status">{move || is_met.get().then(|| success(lesson, next))}</div>
                    <ul hidden=is_met>{move || conditions.get().into_iter().map(condition).collect_view()}</ul>
                </section>
                {outcome}
            </div>
        </main>
    }
    .into_any()
}

/// Judges each finished run. The conditions stay as they were until its trial has run too.
fn judge(
    lesson: &'static Lesson,
    bench: Bench,
    conditions: RwSignal<Vec<Condition>>,
    is_judging: RwSignal<bool>,
) {
    Effect::new(move |_: Option<Option<engine::Run>>| {
        let finished = bench.finished.get()?;
        let trial = lesson.trial(&finished.source);
        is_judging.set(true);
        let conclude = move |trial: Option<Outcome>| {
            conditions.set(lesson.judge(&finished.source, &finished.outcome, trial.as_ref()));
            is_judging.set(false);
        };
        let Some(trial) = trial else {
            conclude(None);
            return None;
        };
        Some(engine::Run::start(&trial.source, &trial.options, 0, move |news| match news {
            engine::News::Slow | engine::News::Partial(_) => {}
            engine::News::Done(outcome) => conclude(Some(outcome)),
            engine::News::Failed(_) => conclude(None),
        }))
    });
}

fn condition(Condition { text, met }: Condition) -> AnyView {
    view! {
        <li>
            <span class="token" class:met=met>{met.then(|| icon(Icon::Check))}</span>
            <span class="unseen">{if met { "Met: " } else { "Not yet: " }}</span>
            {text}
        </li>
    }
    .into_any()
}

fn success(lesson: &Lesson, next: Option<&Lesson>) -> AnyView {
    let (target, label) = match next {
        Some(next) => (href(next), format!("Next: {}", next.title)),
        None => (Route::Playground.href(), "Try your own code".to_owned()),
    };
    view! {
        <h2>{icon(Icon::Check)}"Lesson complete"</h2>
        {prose(&lesson.recap)}
        <a class="button primary" href=target>{label}</a>
    }
    .into_any()
}

fn hints(lesson: &'static Lesson, draft: Draft) -> AnyView {
    let revealed = RwSignal::new(0);
    let has_more = move || revealed.get() < lesson.hints.len();
    let label = move || match has_more() {
        true => format!("Hint {} of {}", revealed.get() + 1, lesson.hints.len()),
        false => "Show the solution".to_owned(),
    };
    let reveal = move |_| match has_more() {
        true => *revealed.write() += 1,
        false => {
            draft.replace_source(lesson.solution.clone(), "The solution has taken the place of your attempt.")
        }
    };
    let hint = move |(position, hint): (usize, &'static Html)| {
        view! { <div class="step" hidden=move || revealed.get() <= position>{prose(hint)}</div> }
    };
    view! {
        <div aria-live="polite">{lesson.hints.iter().enumerate().map(hint).collect_view()}</div>
        <button on:click=reveal>{icon(Icon::Hint)}{label}</button>
    }
    .into_any()
}

fn pager(previous: Option<&Lesson>, next: Option<&Lesson>) -> AnyView {
    view! {
        <nav class="pager" aria-label="Lessons">
            <span>{previous.map(|lesson| view! { <a href=href(lesson)>"← Previous"</a> })}</span>
            <a href=Route::Course.href()>"All lessons"</a>
            <span>{next.map(|lesson| view! { <a href=href(lesson)>"Next →"</a> })}</span>
        </nav>
    }
    .into_any()
}
