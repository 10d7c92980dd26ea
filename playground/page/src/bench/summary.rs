//! Coverage beside the mutation score, and the same for a screen reader.

use leptos::prelude::*;
use mutarium_report::{Counts, Outcome, Ratio, Status};

use super::change::labelled_verdict;
use super::{Bench, Findings, Phase, trouble};
use crate::widgets::counted;

pub fn coverage(bench: Bench) -> AnyView {
    let lines = |findings: &Findings| findings.report.summary.lines;
    let lines = Memo::new(move |_| bench.findings.read().as_deref().map(lines).unwrap_or_default());
    gauge("coverage", "Line coverage", lines, "line", "run")
}

pub fn summary(bench: Bench) -> AnyView {
    let counts = Memo::new(move |_| bench.findings.read().as_deref().map(counts_of).unwrap_or_default());
    let score = Memo::new(move |_| counts.get().score());
    let verdicts = move || {
        let shown = by_status(counts.get())
            .map(|(count, status)| labelled_verdict(status, format!("{count} {}", status.label())));
        shown.collect_view()
    };
    let timeouts = move || {
        counts
            .get()
            .leans_on_timeouts()
            .then_some("Time-outs carry much of this score: no assertion caught those mutants.")
    };
    view! {
        <div class="summary">
            {coverage(bench)}
            {gauge("score", "Mutation score", score, "mutant", "caught")}
            <div class="tally">
                {verdicts}
                <label class="toggle"><input type="checkbox" bind:checked=bench.shades_coverage />"Shade coverage"</label>
            </div>
            <p class="aside">{timeouts}</p>
        </div>
    }
    .into_any()
}

fn gauge(
    name: &str,
    title: &'static str,
    ratio: Memo<Ratio>,
    noun: &'static str,
    verb: &'static str,
) -> AnyView {
    let is_full = move || ratio.get().whole > 0 && ratio.get().part == ratio.get().whole;
    view! {
        <div class=format!("gauge {name}") class:full=is_full>
            <h2>{title}</h2>
            <strong>{move || ratio.get().to_string()}</strong>
            {bar(ratio.into())}
            <p>{move || format!("{} of {} {verb}", ratio.get().part, counted(ratio.get().whole, noun))}</p>
        </div>
    }
    .into_any()
}

/// A picture of a share that the text beside it states.
pub fn bar(ratio: Signal<Ratio>) -> AnyView {
    let width = move || {
        let Ratio { part, whole } = ratio.get();
        format!("{}%", (100 * u64::from(part)).checked_div(whole.into()).unwrap_or(0))
    };
    view! { <div class="bar"><div style:width=width></div></div> }.into_any()
}

/// Counted here, since the summary of a report that is still being filled lags behind its mutants.
pub fn counts_of(findings: &Findings) -> Counts {
    findings.mutants().iter().map(|mutant| mutant.status).collect()
}

fn by_status(counts: Counts) -> impl Iterator<Item = (u32, Status)> {
    let all = [
        (counts.survived, Status::Survived),
        (counts.no_coverage, Status::NoCoverage),
        (counts.killed, Status::Killed),
        (counts.timeout, Status::Timeout),
        (counts.ignored, Status::Ignored),
        (counts.pending, Status::Pending),
    ];
    all.into_iter().filter(|(count, _)| *count > 0)
}

/// A memo, so that an edit that changes no result is passed over in silence.
pub fn announcement(bench: Bench) -> Memo<String> {
    Memo::new(move |_| match (&*bench.phase.read(), bench.finished.read().as_deref()) {
        (Phase::Failed(reason), _) => reason.clone(),
        (Phase::Stopped, _) => "Stopped.".to_owned(),
        (_, None) => String::new(),
        (_, Some(finished)) => match &finished.outcome {
            Outcome::Stopped(run) => trouble::headline(run),
            Outcome::Mutated(report) => {
                let (counts, lines) = (report.summary.mutants, report.summary.lines);
                let verdicts =
                    by_status(counts).map(|(count, status)| format!(" {count} {}.", status.label()));
                format!(
                    "Line coverage {lines}. Mutation score {}.{}",
                    counts.score(),
                    verdicts.collect::<String>()
                )
            }
        },
    })
}
