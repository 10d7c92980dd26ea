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
        view! { {printed(workbench, true)}{summary::summary(workbench)}{mutants::mutants(workbench)} }
            .into_any()
    })
}

/// Many an example shows its point by printing. What plain tests print may be left to their own view.
fn printed(workbench: Workbench, is_always_shown: bool) -> AnyView {
    let text = memo(move || {
        let findings = workbench.findings.read();
        findings
            .iter()
            .filter(|findings| is_always_shown || findings.options.block.is_some())
            .flat_map(|findings| findings.report.tests())
            .map(|test| &*test.output)
            .collect::<String>()
    });
    live(move || trouble::output(&text.read()))
}

fn framed(workbench: Workbench, content: fn(Workbench) -> AnyView) -> AnyView {
    // Most runs are over in a moment, and dimming the results for that long would make them flicker.
    let is_stale = memo(move || match *workbench.phase.read() {
        Phase::Failed(_) => true,
        Phase::Slow | Phase::Stopped => !workbench.is_current(),
        Phase::Running | Phase::Done => match workbench.finished.read().as_ref() {
            Some(run) => run.outcome.is_err(),
            None => !workbench.is_current(),
        },
    });
    let has_findings = memo(move || workbench.findings.read().is_some());
    let findings = move || {
        view! {
            <p class="aside old" hidden=move || !is_stale.get()>"Old results, from before the last change:"</p>
            <div class="findings" inert=move || is_stale.get()>{content(workbench)}</div>
        }
        .into_any()
    };
    view! {
        <p class="unseen" role="status">{summary::announcement(workbench)}</p>
        <div class="results" role="group" aria-label="Results" aria-busy=move || workbench.is_running().to_string()>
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
        View::Mutants => view! { {printed(workbench, false)}{mutants::mutants(workbench)} }.into_any(),
        View::Tests => following(tests::tests),
        View::Matrix => following(matrix::matrix),
        View::Figures => following(figures::figures),
    })
}
