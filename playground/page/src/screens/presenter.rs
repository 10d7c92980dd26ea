//! A snippet shown to a room, one step for each press of a clicker: its coverage, each mutant and then its
//! verdict, the score, and the fix.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_lessons::View;
use mutarium_report::{Mutant, Options, Outcome, Status};

use super::title;
use crate::draft::Work;
use crate::engine;
use crate::reactive::{effect, live};
use crate::route::Route;
use crate::workbench::{self, Workbench};

pub struct Presentation {
    pub title: &'static str,
    pub work: Work,
    /// The snippet once it is fixed. Without one, the tests that the engine offers are added.
    pub fix: Option<&'static str>,
}

enum Step {
    Coverage,
    Guess(Arc<Mutant>),
    Verdict(Arc<Mutant>),
    Score,
    Fix(String),
}

pub fn presenter(presentation: Presentation, exit: Route) -> AnyView {
    let Presentation { title: heading, work: Work { source: original, settings }, fix } = presentation;
    let (options, explained) =
        (settings.clone().options(), Options { explain: fix.is_none(), ..settings.options() });
    // Runs take turns, so the workbench starts its quick run before the slow one that explains survivors.
    let mut workbench =
        Workbench::new(RwSignal::new(original.clone()), move || options.clone(), View::Mutants);
    workbench.is_read_only = true;
    workbench.hides_verdicts.set(true);

    let outcome = engine::outcome_of(original.clone(), explained, || true);
    let (steps, position) = (RwSignal::new(vec![Step::Coverage]), RwSignal::new(0));
    let (for_steps, for_stage) = (original.clone(), original.clone());
    effect(move || {
        if let Some(Ok(outcome)) = &*outcome.read() {
            steps.set(steps_of(outcome, &for_steps, fix));
        }
    });
    effect(move || stage(workbench, &steps.read_untracked()[position.get()], for_stage.clone()));

    let go = move |by: isize| {
        let next = position.get().saturating_add_signed(by).min(steps.read().len() - 1);
        if next != position.get() {
            position.set(next);
        }
    };
    let exit_href = exit.href();
    let keys = window_event_listener(leptos::ev::keydown, move |event| {
        match event.key().as_str() {
            _ if event.alt_key() || event.meta_key() || event.ctrl_key() => return,
            "PageDown" | "ArrowRight" => go(1),
            "PageUp" | "ArrowLeft" => go(-1),
            "Home" => go(isize::MIN),
            "End" => go(isize::MAX),
            "Escape" => exit.visit(),
            _ => return,
        }
        event.prevent_default();
    });
    on_cleanup(move || keys.remove());

    view! {
        <main class="workspace presenter">
            <div class="intro">
                {title(heading)}
                <nav class="row" aria-label="Steps">
                    <button on:click=move |_| go(-1)>"Back"</button>
                    <span class="aside">{live(move || format!("{} / {}", position.get() + 1, steps.read().len()))}</span>
                    <button on:click=move |_| go(1)>"Next"</button>
                    <a href=exit_href>"Leave"</a>
                </nav>
            </div>
            <section class="source" aria-label="Snippet">{workbench::other_tabs(workbench)}{workbench::editor(workbench)}</section>
            <section class="outcome" aria-label="Step" aria-live="polite">
                {workbench::ignored_tests(workbench)}
                {workbench::trouble(workbench)}
                {live(move || slide(workbench, &steps.read_untracked()[position.get()], &original))}
            </section>
        </main>
    }
    .into_any()
}

fn steps_of(outcome: &Outcome, source: &str, prepared_fix: Option<&str>) -> Vec<Step> {
    let (mut steps, mut offered) = (vec![Step::Coverage], Vec::new());
    if let Outcome::Mutated(report) = outcome {
        for (_, mutant) in report.mutants().filter(|(_, mutant)| mutant.status != Status::Ignored) {
            let shown = Arc::new(mutant.clone());
            steps.extend([Step::Guess(shown.clone()), Step::Verdict(shown)]);
            offered
                .extend(mutant.killing_test.as_deref().map(str::trim).filter(|test| !offered.contains(test)));
        }
        steps.push(Step::Score);
    }
    let with_offered =
        || (!offered.is_empty()).then(|| format!("{}\n\n{}\n", source.trim_end(), offered.join("\n\n")));
    steps.extend(prepared_fix.map(str::to_owned).or_else(with_offered).map(Step::Fix));
    steps
}

/// Sets the editor up for a step.
fn stage(workbench: Workbench, step: &Step, original: String) {
    workbench.hides_verdicts.set(!matches!(step, Step::Score | Step::Fix(_)));
    workbench.shades_coverage.set(matches!(step, Step::Coverage));
    workbench.deselect();
    match step {
        Step::Fix(fixed) => return workbench.show_change(fixed.clone()),
        Step::Guess(mutant) | Step::Verdict(mutant) => workbench.select(mutant),
        Step::Coverage | Step::Score => {}
    }
    workbench.source.set(original);
}

fn slide(workbench: Workbench, step: &Step, source: &str) -> AnyView {
    let change = |mutant: &Mutant, answer: AnyView| {
        view! {
            <h2>{format!("A mutant in line {}", mutant.location.start.line)}</h2>
            {workbench::diff(mutant, source)}
            <p class="answer">{answer}</p>
        }
        .into_any()
    };
    match step {
        Step::Coverage => live(move || workbench.is_current().then(|| workbench::coverage(workbench))),
        Step::Guess(mutant) => change(mutant, "Will a test notice?".into_any()),
        Step::Verdict(mutant) => change(mutant, workbench::verdict(mutant.status)),
        Step::Score => workbench::summary(workbench),
        Step::Fix(_) => view! { <h2>"After the change"</h2>{workbench::summary(workbench)} }.into_any(),
    }
}
