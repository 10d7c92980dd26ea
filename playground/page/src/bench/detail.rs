//! All that is known about one mutant. Help with killing it comes a step at a time.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_report::{Cause, Fuel, Mutant, Options, Outcome, Ratio, Status, Survival};

use super::change::{diff, wat_diff};
use super::summary::bar;
use super::{Bench, Findings};
use crate::engine;
use crate::widgets::{Icon, counted, grouped, icon, rust_code, with_code_spans};

pub fn detail(bench: Bench, findings: Arc<Findings>, index: usize) -> AnyView {
    let mutant = &findings.mutants()[index];
    let story = if mutant.status.is_undetected() {
        escape(bench, &findings, mutant)
    } else {
        ending(&findings, mutant)
    };
    let fuel = mutant.fuel.map(|fuel| view! { <dt>"Fuel"</dt><dd>{fuel_gauge(fuel)}</dd> });
    view! {
        <div class="detail">
            {diff(mutant, findings.source())}
            {story}
            <dl class="pairs">
                <dt>"Operator"</dt>
                <dd><code>{mutant.operator.clone()}</code>": "{with_code_spans(&mutant.description)}</dd>
                <dt>"Tests run"</dt><dd>{tests_run(&findings, mutant)}</dd>
                {fuel}
                <dt>"Wasm"</dt><dd>{wat_diff(mutant)}</dd>
            </dl>
        </div>
    }
    .into_any()
}

fn ending(findings: &Findings, mutant: &Mutant) -> AnyView {
    let test = mutant.killed_by.first().map(|id| findings.test_name(id));
    let sentence = match (test, mutant.cause) {
        (Some(test), Some(Cause::Fuel)) => {
            format!("`{test}` ran out of fuel, most likely in an endless loop.")
        }
        (Some(test), Some(cause)) => format!("`{test}` caught it: {}.", cause.label()),
        _ => mutant.status_reason.clone().unwrap_or_else(|| "It has not run yet.".to_owned()),
    };
    view! { <p>{with_code_spans(&sentence)}</p> }.into_any()
}

fn tests_run(findings: &Findings, mutant: &Mutant) -> AnyView {
    const MAX_NAMED: usize = 12;
    let ran = mutant.tests_completed as usize;
    let name = |id: &String| {
        let result = if mutant.killed_by.contains(id) { " failed" } else { " passed" };
        view! { <li><code>{findings.test_name(id)}</code>{result}</li> }
    };
    let remark = match (ran, mutant.covered_by.len().saturating_sub(ran)) {
        (0, _) => Some("none".to_owned()),
        (ran, _) if ran > MAX_NAMED => Some(format!("and {} more", ran - MAX_NAMED)),
        (_, 0) => None,
        (_, spared) => Some(format!("{} not needed", counted(spared, "more test"))),
    };
    view! {
        <ul>
            {mutant.covered_by.iter().take(ran.min(MAX_NAMED)).map(name).collect_view()}
            {remark.map(|remark| view! { <li class="aside">{remark}</li> })}
        </ul>
    }
    .into_any()
}

fn fuel_gauge(Fuel { used, budget }: Fuel) -> AnyView {
    let hundredths = used.min(budget).div_ceil(budget.div_ceil(100).max(1));
    let share = Ratio { part: hundredths as u32, whole: 100 };
    view! { {format!("{} of {}", grouped(used), grouped(budget))}{bar(share.into())} }.into_any()
}

/// Asks the engine why the mutant escaped, and offers what it finds.
fn escape(bench: Bench, findings: &Findings, mutant: &Mutant) -> AnyView {
    let options =
        Options { explain: true, matrix: false, only: Some(mutant.id.clone()), ..findings.options.clone() };
    let request = (findings.source().to_owned(), options);
    let outcome = engine::outcome_of(move || Some(request.clone()));
    // A test can be appended only where the editor holds the whole snippet.
    let can_add =
        !bench.is_read_only && findings.snippet.text.trim_end() == findings.snippet.visible.trim_end();
    let answer = move || match outcome.get() {
        None => view! { <p class="aside">"Running it beside the original…"</p> }.into_any(),
        Some(Ok(Outcome::Mutated(report))) => {
            report.mutants().next().map(|(_, mutant)| help(bench, mutant, can_add)).into_any()
        }
        Some(Ok(Outcome::Stopped(_))) => ().into_any(),
        Some(Err(reason)) => view! { <p class="aside">{reason}</p> }.into_any(),
    };
    let title = if mutant.status == Status::Survived { "Why it survived" } else { "Why it escaped" };
    let editable_line =
        findings.snippet.visible_line(mutant.location.start.line).filter(|_| !bench.is_read_only);
    let marking = editable_line.map(|line| {
        let mutant = mutant.clone();
        view! {
            <button class="link" disabled=move || !bench.is_current() on:click=move |_| bench.mark_equivalent(&mutant, line)>
                "Mark as equivalent"
            </button>
        }
    });
    view! { <div class="why"><h4>{title}</h4><div aria-live="polite">{answer}</div>{marking}</div> }
        .into_any()
}

fn help(bench: Bench, mutant: &Mutant, can_add: bool) -> AnyView {
    let reason = match mutant.survival {
        _ if mutant.proved_equivalent => {
            "It is equivalent: every possible input was tried, and none tells it from the original."
        }
        Some(Survival::NotReached) => "No test runs this code.",
        Some(Survival::SameValue) => {
            "The tests run this code, but with their values the mutant computes the same as the original."
        }
        Some(Survival::SameResult) => {
            "The mutant computes something else here, but with the tests' values its function ends the same way."
        }
        Some(Survival::Unchecked) => {
            "The mutant changes what its function does, but no assertion looks at that."
        }
        Some(Survival::Unobserved) | None => {
            "The tests run this code, and pass with the mutant as they do without it."
        }
    };
    let mut steps: Vec<(&str, ViewFn)> = Vec::new();
    if let Some(explanation) = mutant.explanation.clone() {
        steps
            .push(("Give me a hint", ViewFn::from(move || view! { <p>{with_code_spans(&explanation)}</p> })));
    }
    if let Some(input) = mutant.killing_input.clone() {
        let pairs = [("Call", input.call), ("Original", input.original), ("Mutant", input.mutated)];
        let pair = |(term, code)| view! { <dt>{term}</dt><dd><code>{code}</code></dd> };
        let show = move || view! { <dl class="pairs">{pairs.clone().map(pair)}</dl> };
        steps.push(("Show a killing input", ViewFn::from(show)));
    }
    if let Some(test) = mutant.killing_test.clone() {
        steps.push(("Show a test", ViewFn::from(move || offered_test(&test))));
    }

    // One button leads through the steps and then adds the test, so the keyboard's focus stays put.
    let (mut labels, views): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    let (test, step_count) = (mutant.killing_test.clone(), views.len());
    labels.extend(test.as_ref().filter(|_| can_add).map(|_| "Add this test"));
    let revealed = RwSignal::new(0);
    let next = Memo::new(move |_| labels.get(revealed.get()).copied());
    let is_at_end = move || revealed.get() == step_count;
    let advance = move |_| match &test {
        Some(test) if is_at_end() => bench.append_test(test, ""),
        _ => *revealed.write() += 1,
    };
    let step = move |(position, show): (usize, ViewFn)| {
        let is_revealed = Memo::new(move |_| position < revealed.get());
        move || is_revealed.get().then(|| view! { <div class="step">{show.run()}</div> })
    };
    view! {
        <p>{reason}</p>
        {views.into_iter().enumerate().map(step).collect_view()}
        <button class:primary=is_at_end hidden=move || next.get().is_none() on:click=advance>
            {move || icon(if is_at_end() { Icon::Plus } else { Icon::Hint })}{next}
        </button>
    }
    .into_any()
}

fn offered_test(test: &str) -> AnyView {
    view! {
        <pre>{rust_code(test.trim().to_owned())}</pre>
        <p class="aside">"It expects what the code does today. Check that this is what the code should do."</p>
    }
    .into_any()
}
