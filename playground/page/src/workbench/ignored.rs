//! Says how many tests are ignored, and offers to run them.

use leptos::prelude::*;
use mutarium_report::wording;

use super::Workbench;
use crate::draft::Settings;
use crate::reactive::{live, memo};

/// This stands outside the findings, which cannot be clicked once an included test fails.
pub fn ignored_tests(workbench: Workbench) -> AnyView {
    let is_on = move || workbench.settings.is_some_and(|settings| settings.read().include_ignored);
    // Only new results change the note, so the switch does not vanish, and lose the focus, as it is turned off.
    let note = memo(move || {
        let ignored = match workbench.finished.read().as_ref().map(|run| &run.outcome) {
            Some(Err(stopped)) if !stopped.tests.is_empty() => Some(stopped.ignored_tests()),
            _ => workbench.findings.read().as_ref().map(|findings| findings.report.ignored_tests()),
        };
        let included = || untrack(is_on).then(|| "No test is ignored.".to_owned());
        ignored.and_then(wording::ignored_tests).or_else(included)
    });
    let is_shown = memo(move || note.read().is_some());
    let switch = move |settings: RwSignal<Settings>| {
        let toggle = move |_| settings.update(|settings| settings.include_ignored ^= true);
        view! {
            <label class="toggle"><input type="checkbox" prop:checked=is_on on:change=toggle />"Run ignored tests"</label>
        }
    };
    let row = move || {
        view! {
            <div class="ignored-tests">
                <p role="status">{live(move || note.get())}</p>
                {workbench.settings.map(switch)}
            </div>
        }
    };
    live(move || is_shown.get().then(row))
}
