//! The results beside the editor: what stops a run, the score, and the choice of views.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_lessons::View;

use super::{Findings, Phase, Workbench, figures, ignored, matrix, mutants, summary, tests, trouble};
use crate::reactive::{live, memo};

pub fn results(workbench: Workbench) -> AnyView {
    framed(workbench, |workbench| {
        view! { {summary::summary(workbench)}{view_switch(workbench)}{panel(workbench)} }.into_any()
    })
}

/// What the tests print, the score and the mutants, for a snippet inside another page.
pub fn brief_results(workbench: Workbench) -> AnyView {
    framed(workbench, |workbench| {
        view! { {printed(workbench)}{summary::summary(workbench)}{mutants::mutants(workbench)} }.into_any()
    })
}

/// Many an example shows its point by printing.
fn printed(workbench: Workbench) -> AnyView {
    let text = memo(move || {
        let findings = workbench.findings.read();
        findings
            .iter()
            .flat_map(|findings| findings.report.tests())
            .map(|test| &*test.output)
            .collect::<String>()
    });
    live(move || trouble::output(&text.read()))
}

fn framed(workbench: Workbench, content: fn(Workbench) -> AnyView) -> AnyView {
    let is_stale = memo(move || {
        matches!(*workbench.phase.read(), Phase::Failed(_))
            || workbench.finished.read().as_ref().is_some_and(|run| run.outcome.is_err())
    });
    let has_findings = memo(move || workbench.findings.read().is_some());
    let findings = move || {
        view! { <div class="findings" inert=move || is_stale.get()>{content(workbench)}</div> }.into_any()
    };
    let is_busy = move || matches!(*workbench.phase.read(), Phase::Running | Phase::Slow);
    view! {
        <p class="unseen" role="status">{summary::announcement(workbench)}</p>
        <div class="results" role="group" aria-label="Results" aria-busy=move || is_busy().to_string()>
            {trouble::progress(workbench)}
            {ignored::ignored_tests(workbench)}
            {trouble::trouble(workbench)}
            {live(move || has_findings.get().then(findings))}
        </div>
    }
    .into_any()
}

fn view_switch(workbench: Workbench) -> AnyView {
    let views = [
        (View::Mutants, "Mutants"),
        (View::Tests, "Tests"),
        (View::Matrix, "Kill matrix"),
        (View::Figures, "Figures"),
    ];
    let button = move |(view, label): (View, &'static str)| {
        let is_shown = move || (workbench.view.get() == view).to_string();
        view! { <button aria-pressed=is_shown on:click=move |_| workbench.view.set(view)>{label}</button> }
    };
    view! { <div class="views" role="group" aria-label="View">{views.into_iter().map(button).collect_view()}</div> }.into_any()
}

fn panel(workbench: Workbench) -> AnyView {
    let following = move |show: fn(Workbench, Arc<Findings>) -> AnyView| {
        live(move || workbench.findings.get().map(|findings| show(workbench, findings)))
    };
    live(move || match workbench.view.get() {
        View::Mutants => mutants::mutants(workbench),
        View::Tests => following(tests::tests),
        View::Matrix => following(matrix::matrix),
        View::Figures => following(figures::figures),
    })
}
