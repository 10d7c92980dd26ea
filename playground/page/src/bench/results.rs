//! The results beside the editor: what stops a run, the score, and the choice of views.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_lessons::View;

use super::{Bench, Findings, Phase, figures, matrix, mutants, summary, tests, trouble};
use crate::reactive::{live, memo};

pub fn results(bench: Bench) -> AnyView {
    framed(bench, |bench| view! { {summary::summary(bench)}{view_switch(bench)}{panel(bench)} }.into_any())
}

/// The score and the mutants alone, for a snippet inside another page.
pub fn brief_results(bench: Bench) -> AnyView {
    framed(bench, |bench| view! { {summary::summary(bench)}{mutants::mutants(bench)} }.into_any())
}

fn framed(bench: Bench, content: fn(Bench) -> AnyView) -> AnyView {
    let is_stale = memo(move || {
        matches!(*bench.phase.read(), Phase::Failed(_))
            || bench.finished.read().as_ref().is_some_and(|run| run.outcome.is_err())
    });
    let has_findings = memo(move || bench.findings.read().is_some());
    let findings = move || {
        view! { <div class="findings" inert=move || is_stale.get()>{content(bench)}</div> }.into_any()
    };
    let is_busy = move || matches!(*bench.phase.read(), Phase::Running | Phase::Slow);
    view! {
        <p class="unseen" role="status">{summary::announcement(bench)}</p>
        <div class="results" role="group" aria-label="Results" aria-busy=move || is_busy().to_string()>
            {trouble::progress(bench)}
            {trouble::trouble(bench)}
            {live(move || has_findings.get().then(findings))}
        </div>
    }
    .into_any()
}

fn view_switch(bench: Bench) -> AnyView {
    let views = [
        (View::Mutants, "Mutants"),
        (View::Tests, "Tests"),
        (View::Matrix, "Kill matrix"),
        (View::Figures, "Figures"),
    ];
    let button = move |(view, label): (View, &'static str)| {
        let is_shown = move || (bench.view.get() == view).to_string();
        view! { <button aria-pressed=is_shown on:click=move |_| bench.view.set(view)>{label}</button> }
    };
    view! { <div class="views" role="group" aria-label="View">{views.into_iter().map(button).collect_view()}</div> }.into_any()
}

fn panel(bench: Bench) -> AnyView {
    let following = move |show: fn(Bench, Arc<Findings>) -> AnyView| {
        live(move || bench.findings.get().map(|findings| show(bench, findings)))
    };
    live(move || match bench.view.get() {
        View::Mutants => mutants::mutants(bench),
        View::Tests => following(tests::tests),
        View::Matrix => following(matrix::matrix),
        View::Figures => following(figures::figures),
    })
}
