//! One lesson: its prose, its goal as a checklist, and a workbench.

use leptos::prelude::*;
use mutarium_lessons::{Html, Lesson};

use super::course::{Path, is_solved, record_solved};
use super::{banners, predictions, title, tools};
use crate::draft::{Draft, Work};
use crate::goal::GoalCheck;
use crate::reactive::{effect, live};
use crate::route::Route;
use crate::storage::Storage;
use crate::widgets::{Icon, icon, prose};
use crate::workbench::{Workbench, editor, other_tabs, results};

pub fn lesson(path: &Path, position: usize) -> AnyView {
    let (lesson, storage) = (path.lessons[position], expect_context::<Storage>());
    let draft =
        Draft::open(&format!("lesson/{}", lesson.slug), Work::starter_of(lesson), Some(&lesson.solution));
    let workbench = Workbench::new(draft.source, || lesson.options(), lesson.view);
    workbench.hides_verdicts.set(untrack(|| {
        !lesson.predictions.is_empty() && draft.is_original() && !is_solved(storage, lesson)
    }));

    let check = GoalCheck::new(lesson, workbench);
    effect(move || {
        if check.is_met.get() {
            record_solved(storage, lesson);
            workbench.hides_verdicts.set(false);
        }
    });

    let (onward, label) = match path.lessons.get(position + 1) {
        Some(next) => (path.route(next), format!("Next: {}", next.title)),
        None => (Route::Playground, "Try your own code".to_owned()),
    };
    let onward =
        move || view! { <a class="button primary" href=onward.href()>{label.clone()}</a> }.into_any();
    let outcome = move || {
        if workbench.hides_verdicts.get() {
            predictions::predictions(lesson, workbench)
        } else {
            results(workbench)
        }
    };
    view! {
        <main class="workspace lesson">
            <article class="reading">
                <p class="eyebrow">{format!("Lesson {} of {} · {}", position + 1, path.lessons.len(), lesson.part)}</p>
                {title(&lesson.title)}
                {prose(&lesson.prose)}
                <section class="task" aria-label="Your task">
                    <h2>"Your task"</h2>
                    {prose(&lesson.task)}
                    {hints(lesson, draft)}
                </section>
                {pager(path, position)}
            </article>
            <section class="source" aria-label="Snippet">
                <div class="toolbar">
                    {tools::add_test(workbench)}
                    {tools::reset(draft)}
                    <span class="spacer"></span>
                    {tools::present()}
                    {tools::share(draft)}
                </div>
                {banners::new_original(draft, "starter")}
                {other_tabs(workbench)}
                {editor(workbench)}
            </section>
            <div class="outcome">
                {check.view(lesson, onward)}
                {live(outcome)}
            </div>
        </main>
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
        true => revealed.set(revealed.get() + 1),
        false => {
            draft.replace_source(lesson.solution.clone(), "The solution has taken the place of your attempt.")
        }
    };
    let hint = move |(position, hint): (usize, &'static Html)| {
        view! { <div class="step" hidden=move || revealed.get() <= position>{prose(hint)}</div> }
    };
    view! {
        <div aria-live="polite">{lesson.hints.iter().enumerate().map(hint).collect_view()}</div>
        <button on:click=reveal>{icon(Icon::Hint)}{live(label)}</button>
    }
    .into_any()
}

fn pager(path: &Path, position: usize) -> AnyView {
    let link = |position: Option<usize>, label: &'static str| {
        let lesson = path.lessons.get(position?)?;
        Some(view! { <a href=path.route(lesson).href()>{label}</a> }.into_any())
    };
    view! {
        <nav class="pager" aria-label="Lessons">
            <span>{link(position.checked_sub(1), "← Previous")}</span>
            <a href=Route::Course(path.track).href()>"All lessons"</a>
            <span>{link(Some(position + 1), "Next →")}</span>
        </nav>
    }
    .into_any()
}
