//! The gauges of line coverage and mutation score, and a sentence that gives a screen reader their figures.

use leptos::prelude::*;
use mutarium_report::wording::{Figure, TIMEOUT_CAVEAT, partial_caveat};
use mutarium_report::{Counts, Ratio, Status};

use super::change::labelled_verdict;
use super::{Findings, Phase, Workbench, trouble};
use crate::reactive::{live, memo};

pub fn coverage(workbench: Workbench) -> AnyView {
    let lines = move || {
        workbench.findings.read().as_ref().map(|findings| findings.report.summary.lines).unwrap_or_default()
    };
    let lines = memo(lines);
    gauge("coverage", Figure::LineCoverage, lines, || true)
}

pub fn summary(workbench: Workbench) -> AnyView {
    let counts = move || workbench.findings.read().as_deref().map(Findings::counts).unwrap_or_default();
    let score = memo(move || counts().score());
    let pending = memo(move || counts().pending);
    let verdicts =
        move || tally(counts()).map(|(status, words)| labelled_verdict(status, words)).collect_view();
    let timeouts = move || counts().leans_on_timeouts().then_some(TIMEOUT_CAVEAT);
    let partial = move || partial_caveat(&workbench.findings.read().as_ref()?.report.left_out);
    view! {
        <div class="summary">
            {coverage(workbench)}
            {gauge("score", Figure::Score, score, move || pending.get() == 0)}
            <div class="tally">
                {live(verdicts)}
                <label class="toggle">{checkbox(workbench.shades_coverage)}"Shade coverage"</label>
            </div>
            <p class="aside">{live(partial)}</p>
            <p class="aside">{live(timeouts)}</p>
        </div>
    }
    .into_any()
}

fn checkbox(state: RwSignal<bool>) -> AnyView {
    view! { <input type="checkbox" prop:checked=move || state.get() on:change=move |_| state.set(!state.get()) /> }.into_any()
}

fn gauge(
    name: &str,
    figure: Figure,
    ratio: Memo<Ratio>,
    is_final: impl Fn() -> bool + Copy + Send + 'static,
) -> AnyView {
    let is_full = move || is_final() && ratio.get().whole > 0 && ratio.get().part == ratio.get().whole;
    view! {
        <div class=format!("gauge {name}") class:full=is_full>
            <h2>{figure.title()}{live(move || (!is_final()).then_some(" so far"))}</h2>
            <strong>{live(move || ratio.get().to_string())}</strong>
            {bar(move || ratio.get())}
            <p>{live(move || figure.in_words(ratio.get()))}</p>
        </div>
    }
    .into_any()
}

/// A bar that is filled to `ratio`. It has no text, so the figure must stand beside it.
pub fn bar(ratio: impl Fn() -> Ratio + Send + 'static) -> AnyView {
    let width = move || {
        let Ratio { part, whole } = ratio();
        format!("{}%", (100 * u64::from(part)).checked_div(whole.into()).unwrap_or(0))
    };
    view! { <div class="bar"><div style:width=width></div></div> }.into_any()
}

fn tally(counts: Counts) -> impl Iterator<Item = (Status, String)> {
    use Status::{Ignored, Killed, NoCoverage, Pending, RuntimeError, Survived, Timeout};
    counts.tally([Survived, NoCoverage, Killed, Timeout, Ignored, RuntimeError, Pending])
}

/// What a screen reader says after a run. The memo keeps it silent when an edit changes no result.
pub fn announcement(workbench: Workbench) -> AnyView {
    let text = memo(move || match (&*workbench.phase.read(), workbench.finished.read().as_deref()) {
        (Phase::Failed(reason), _) => reason.clone(),
        (Phase::Stopped, _) => "Stopped.".to_owned(),
        (_, None) => String::new(),
        (_, Some(finished)) => match &finished.outcome {
            Err(run) => trouble::headline(run),
            Ok(report) => {
                let figures = [Figure::LineCoverage, Figure::Score]
                    .map(|figure| format!("{} {}", figure.title(), figure.ratio(&report.summary)));
                let verdicts = tally(report.summary.mutants).map(|(_, words)| words);
                let sentences = figures.into_iter().chain(verdicts).map(|words| words + ".");
                sentences.chain(partial_caveat(&report.left_out)).collect::<Vec<_>>().join(" ")
            }
        },
    });
    live(move || text.get())
}
