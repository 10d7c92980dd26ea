//! All that is known about one mutant. Help with killing it comes a step at a time.

use leptos::prelude::*;
use mutarium_report::wording::{counted, part_of};
use mutarium_report::{Cause, Fuel, KillingInput, Mutant, Options, Outcome, Ratio, Status, Survival};

use super::change::{diff, wat_diff};
use super::summary::bar;
use super::{Findings, Workbench};
use crate::engine;
use crate::reactive::{live, memo};
use crate::widgets::{Icon, code_pairs, icon, rust_code, with_code_spans};

/// One step of the help with a survivor.
enum Help {
    Hint(String),
    Input(KillingInput),
    Test(String),
}

pub fn detail(workbench: Workbench, findings: &Findings, index: usize) -> AnyView {
    let mutant = &findings.mutants()[index];
    let story = if mutant.status.is_undetected() {
        why_undetected(workbench, findings, mutant)
    } else {
        how_it_ended(findings, mutant)
    };
    let fuel = mutant.fuel.map(|fuel| view! { <dt>"Fuel"</dt><dd>{fuel_gauge(fuel)}</dd> }.into_any());
    view! {
        <div class="detail">
            {diff(mutant, findings.source())}
            {story}
            <dl class="pairs">
                <dt>"Operator"</dt>
                <dd><code>{mutant.operator.clone()}</code>": "{with_code_spans(&mutant.description)}</dd>
                <dt>"Tests run"</dt><dd>{tests_run(findings, mutant)}</dd>
                {fuel}
                <dt>"Wasm"</dt><dd>{wat_diff(mutant)}</dd>
            </dl>
        </div>
    }
    .into_any()
}

fn how_it_ended(findings: &Findings, mutant: &Mutant) -> AnyView {
    let failed = mutant.killed_by.iter().find(|id| !mutant.timed_out.contains(id));
    let test = failed.or(mutant.killed_by.first()).map(|id| findings.test_name(id));
    let sentence = match (test, mutant.cause) {
        (Some(test), Some(Cause::Fuel)) if mutant.proved_endless => {
            format!("`{test}` ran out of fuel, in a loop that is proved endless.")
        }
        (Some(test), Some(Cause::Fuel)) => {
            format!("`{test}` ran out of fuel. mutarium gave up on it, with no proof that it is endless.")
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
        let result = match (mutant.timed_out.contains(id), mutant.killed_by.contains(id)) {
            (true, _) => " ran out of fuel",
            (false, true) => " failed",
            (false, false) => " passed",
        };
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
            {remark.map(|remark| view! { <li class="aside">{remark}</li> }.into_any())}
        </ul>
    }
    .into_any()
}

fn fuel_gauge(Fuel { used, budget }: Fuel) -> AnyView {
    let hundredths = used.min(budget).div_ceil(budget.div_ceil(100).max(1));
    let share = Ratio { part: hundredths as u32, whole: 100 };
    view! { {part_of(used, budget)}{bar(move || share)} }.into_any()
}

/// Asks the engine why the mutant escaped, and offers what it finds.
fn why_undetected(workbench: Workbench, findings: &Findings, mutant: &Mutant) -> AnyView {
    let options =
        Options { explain: true, matrix: false, only: Some(mutant.id.clone()), ..findings.options.clone() };
    let is_current = memo(move || workbench.is_current());
    let outcome = engine::outcome_of(findings.snippet.text.clone(), options, move || is_current.get());
    let can_add = !workbench.is_read_only;
    let answer = move || match &*outcome.read() {
        None => view! { <p class="aside">"Running it beside the original…"</p> }.into_any(),
        Some(Ok(Outcome::Mutated(report))) => {
            report.mutants().next().map(|(_, mutant)| help(workbench, mutant, can_add)).into_any()
        }
        Some(Ok(Outcome::Stopped(_))) => ().into_any(),
        Some(Err(reason)) => view! { <p class="aside">{reason.clone()}</p> }.into_any(),
    };
    let title = if mutant.status == Status::Survived { "Why it survived" } else { "Why it escaped" };
    let (file, place) = findings.origin(mutant.location);
    let editable = workbench.place_in(&findings.snippet, file, place).filter(|_| workbench.can_edit(file));
    let marking = editable.map(|place| {
        let (mutant, file, line) = (mutant.clone(), file.to_owned(), place.start.line);
        view! {
            <button class="link" disabled=move || !is_current.get() on:click=move |_| workbench.mark_equivalent(&mutant, &file, line)>
                "Mark as equivalent"
            </button>
        }
        .into_any()
    });
    view! { <div class="why"><h4>{title}</h4><div aria-live="polite">{live(answer)}</div>{marking}</div> }
        .into_any()
}

fn help(workbench: Workbench, mutant: &Mutant, can_add: bool) -> AnyView {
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
    let steps = [
        mutant.explanation.clone().map(Help::Hint),
        mutant.killing_input.clone().map(Help::Input),
        mutant.killing_test.clone().map(Help::Test),
    ];
    let steps: Vec<_> = steps.into_iter().flatten().collect();

    // One button leads through the steps and then adds the test, so the keyboard's focus stays put.
    let mut labels: Vec<_> = steps.iter().map(Help::label).collect();
    let (test, step_count) = (mutant.killing_test.clone(), steps.len());
    labels.extend(test.as_ref().filter(|_| can_add).map(|_| "Add this test"));
    let (revealed, label_count) = (RwSignal::new(0), labels.len());
    let is_at_end = move || revealed.get() == step_count;
    let is_spent = move || revealed.get() >= label_count;
    let advance = move |_| match &test {
        Some(test) if is_at_end() => workbench.append_test(&untrack(|| workbench.own_file()), test, ""),
        _ => revealed.set(revealed.get() + 1),
    };
    let step = move |(position, step): (usize, Help)| {
        let is_revealed = memo(move || position < revealed.get());
        live(move || is_revealed.get().then(|| view! { <div class="step">{step.view()}</div> }.into_any()))
    };
    view! {
        <p>{reason}</p>
        {steps.into_iter().enumerate().map(step).collect_view()}
        <button class:primary=is_at_end hidden=is_spent on:click=advance>
            {live(move || icon(if is_at_end() { Icon::Plus } else { Icon::Hint }))}
            {live(move || labels.get(revealed.get()).copied())}
        </button>
    }
    .into_any()
}

impl Help {
    fn label(&self) -> &'static str {
        match self {
            Self::Hint(_) => "Give me a hint",
            Self::Input(_) => "Show a killing input",
            Self::Test(_) => "Show a test",
        }
    }

    fn view(&self) -> AnyView {
        match self {
            Self::Hint(hint) => view! { <p>{with_code_spans(hint)}</p> }.into_any(),
            Self::Input(input) => {
                code_pairs(&[("Call", &input.call), ("Original", &input.original), ("Mutant", &input.mutated)])
            }
            Self::Test(test) => view! {
                <pre>{rust_code(test.trim().to_owned())}</pre>
                <p class="aside">"It expects what the code does today. Check that this is what the code should do."</p>
            }
            .into_any(),
        }
    }
}
