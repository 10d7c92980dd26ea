//! What stands between the snippet and its verdicts: a long run, errors, or failing tests.

use leptos::prelude::*;
use mutarium_report::wording::counted;
use mutarium_report::{
    Diagnostic, Label, LeftOut, Level, Location, Position, Ratio, Standing, TestReport, TestResult,
};

use super::summary::bar;
use super::{Findings, Listing, Phase, Workbench};
use crate::reactive::{live, memo};
use crate::widgets::{code_pairs, with_code_spans};

/// The most errors or failed tests that are listed. More would bury the first, which usually causes the rest.
const MAX_LISTED: usize = 20;

pub fn progress(workbench: Workbench) -> AnyView {
    live(move || match workbench.phase.get() {
        Phase::Running | Phase::Done => ().into_any(),
        Phase::Slow => under_way(workbench),
        Phase::Stopped => halted(workbench, "Stopped before the end.".to_owned()),
        Phase::Failed(reason) => halted(workbench, reason),
    })
}

fn under_way(workbench: Workbench) -> AnyView {
    let judged = memo(move || {
        let counts =
            workbench.findings.read().as_deref().map(Findings::counts).filter(|counts| counts.pending > 0);
        counts
            .map(|counts| Ratio { part: counts.total() - counts.pending, whole: counts.total() })
            .unwrap_or_default()
    });
    let running = move || match judged.get() {
        _ if !workbench.loading.read().is_empty() => workbench.loading.get(),
        Ratio { whole: 0, .. } => "Running…".to_owned(),
        judged => format!("Running: {}", judged.counting("mutant")),
    };
    view! {
        <div class="progress">
            <p>{live(running)}</p>
            {bar(move || judged.get())}
            <button on:click=move |_| workbench.is_stopped.set(true)>"Stop"</button>
        </div>
    }
    .into_any()
}

fn halted(workbench: Workbench, reason: String) -> AnyView {
    view! {
        <div class="progress">
            <p>{reason}</p>
            <button on:click=move |_| workbench.is_stopped.set(false)>"Run again"</button>
        </div>
    }
    .into_any()
}

pub fn headline(run: &TestReport) -> String {
    match run.standing() {
        Standing::Passing | Standing::Failing => {
            let failing = run.tests.iter().filter(|test| test.outcome.is_failure()).count();
            format!(
                "{} {} on the original code",
                counted(failing, "test"),
                if failing == 1 { "fails" } else { "fail" }
            )
        }
        Standing::DoesNotCompile => "The code does not compile".to_owned(),
        Standing::Unsupported => "This is beyond mutarium's compiler".to_owned(),
        Standing::Bug => "You have found a bug in mutarium".to_owned(),
    }
}

pub fn trouble(workbench: Workbench) -> AnyView {
    let listed = move |diagnostics: &[Diagnostic]| {
        diagnostics.iter().take(MAX_LISTED).map(|each| diagnostic(workbench, each)).collect_view()
    };
    let content = move || match &workbench.finished.get()?.outcome {
        Ok(report) if report.diagnostics.is_empty() && report.left_out.is_empty() => None,
        Ok(report) => {
            let parts =
                report.left_out.iter().take(MAX_LISTED).map(|part| left_out(workbench, part)).collect_view();
            Some(view! { <ul class="trouble warnings">{listed(&report.diagnostics)}{parts}</ul> }.into_any())
        }
        Err(run) => {
            let failures = run.tests.iter().filter(|test| test.outcome.is_failure()).take(MAX_LISTED);
            let why = (run.standing() == Standing::Failing).then_some(
                "Mutants run only once every test passes. A test that fails anyway would kill them all.",
            );
            let stopped = view! {
                <div class="trouble">
                    <h2>{headline(run)}</h2>
                    <p class="aside">{why}</p>
                    <ul>{failures.map(|test| failure(workbench, test)).collect_view()}{listed(&run.diagnostics)}</ul>
                </div>
            };
            Some(stopped.into_any())
        }
    };
    live(content)
}

/// The file and the place of a test's panic, or else of the test.
pub fn failure_place(test: &TestResult) -> (&str, Location) {
    test.panic.as_ref().map_or((&test.file, test.location), |panic| (&panic.file, panic.location))
}

/// Words about the text of the newest run.
fn in_listing(workbench: Workbench, say: impl FnOnce(&Listing) -> String) -> String {
    workbench.finished.get_untracked().map(|finished| say(&finished.snippet)).unwrap_or_default()
}

/// A button that takes the cursor to a place, or only its name if the editor does not show it.
pub fn place(workbench: Workbench, file: &str, location: Location) -> AnyView {
    let caret = Location { end: location.start, ..location };
    let Some(caret) = workbench
        .finished
        .get_untracked()
        .and_then(|finished| workbench.place_in(&finished.snippet, file, caret))
    else {
        // What is said of the snippet as a whole stands before its first character.
        let is_general = location.end == Position { line: 1, column: 1 };
        let name = in_listing(workbench, |listing| listing.cite(file, location.start.line));
        return (!is_general).then(|| view! { <span class="aside">{name}</span> }).into_any();
    };
    let is_only_file = workbench.options.read_untracked().files.is_empty();
    let label = if is_only_file {
        format!("line {}", caret.start.line)
    } else {
        format!("{file}:{}", caret.start.line)
    };
    let file = file.to_owned();
    view! { <button class="link" on:click=move |_| workbench.cursor.set(Some((file.clone(), caret)))>{label}</button> }
        .into_any()
}

fn diagnostic(workbench: Workbench, diagnostic: &Diagnostic) -> AnyView {
    let level = match diagnostic.level {
        Level::Error => "error",
        Level::Unsupported => "unsupported",
        Level::Warning => "warning",
        Level::Bug => "bug",
    };
    let code = diagnostic.code.as_ref().map(|code| format!("[{code}]")).unwrap_or_default();
    let related = diagnostic.related.iter().map(|Label { file, location, message }| {
        view! { <p class="aside">{place(workbench, file, *location)}": "{with_code_spans(message)}</p> }
    });
    let remark = |remark: String| view! { <p class="aside">{with_code_spans(&remark)}</p> };
    let notes = diagnostic.notes.iter().map(|note| format!("note: {note}"));
    let help = diagnostic.help.iter().map(|help| format!("help: {help}"));
    view! {
        <li>
            <div class="row">
                <p><b class=level>{level}{code}</b>" "{with_code_spans(&diagnostic.message)}</p>
                {place(workbench, &diagnostic.file, diagnostic.location())}
            </div>
            {diagnostic.label.clone().map(remark)}
            {related.collect_view()}
            {notes.chain(help).map(remark).collect_view()}
            {fix_button(workbench, diagnostic)}
        </li>
    }
    .into_any()
}

fn fix_button(workbench: Workbench, diagnostic: &Diagnostic) -> Option<AnyView> {
    let fix = workbench.fix_of(&workbench.finished.get_untracked()?.snippet, diagnostic)?;
    let title = with_code_spans(&fix.title);
    // While a newer text runs, the fix may be at the wrong place.
    let apply = move |_| _ = untrack(|| !workbench.is_running()).then(|| workbench.apply(&fix));
    Some(view! { <button class="fix" on:click=apply><span>{title}</span></button> }.into_any())
}

fn left_out(workbench: Workbench, part: &LeftOut) -> AnyView {
    let start = Position { line: part.line, column: 1 };
    view! {
        <li>
            <div class="row">
                <p><b class="unsupported">"left out"</b>" "<code>{part.name.clone()}</code></p>
                {place(workbench, &part.file, Location { start, end: start })}
            </div>
            <p class="aside">{with_code_spans(&part.reason)}</p>
        </li>
    }
    .into_any()
}

fn failure(workbench: Workbench, test: &TestResult) -> AnyView {
    let (file, location) = failure_place(test);
    let message =
        in_listing(workbench, |listing| listing.failure_message(&test.message, test.panic.as_ref()));
    let comparison = || {
        let (claim, sides) = message.split_once("\n  left: ")?;
        Some((claim, sides.split_once("\n right: ")?))
    };
    let (claim, sides) = comparison().map_or((&*message, None), |(claim, sides)| (claim, Some(sides)));
    let sides = sides.map(|(left, right)| code_pairs(&[("left", left), ("right", right)]));
    view! {
        <li>
            <div class="row">
                <p><b class="error">"failed"</b>" "<code>{test.name.clone()}</code></p>
                {place(workbench, file, location)}
            </div>
            <p class="message">{claim.to_owned()}</p>
            {sides}
            {output(&test.output)}
        </li>
    }
    .into_any()
}

pub fn output(printed: &str) -> AnyView {
    let shown = view! { <pre class="output" role="group" tabindex="0" aria-label="Output">{printed.to_owned()}</pre> };
    (!printed.is_empty()).then(|| shown.into_any()).into_any()
}
