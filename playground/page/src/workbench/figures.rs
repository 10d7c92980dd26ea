//! The Figures view: the other scores, a score for each function, and the test runs that coverage saved.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_report::wording::{Figure, grouped};
use mutarium_report::{FunctionReport, Ratio, Summary};

use super::summary::bar;
use super::{Findings, Workbench};

pub fn figures(_: Workbench, findings: Arc<Findings>) -> AnyView {
    let summary = Summary { mutants: findings.counts(), ..findings.report.summary.clone() };
    let share = |figure: Figure| {
        let ratio = figure.ratio(&summary);
        row(figure.title(), figure.in_words(ratio), ratio.to_string(), ratio)
    };
    let shares = [Figure::BranchCoverage, Figure::MutationCoverage, Figure::CoveredScore];
    let runs = |(title, meaning, runs): (&'static str, &'static str, u64)| {
        let hundredths = (100 * runs).div_ceil(summary.brute_force_runs.max(1));
        row(title, meaning.to_owned(), grouped(runs), Ratio { part: hundredths as u32, whole: 100 })
    };
    let work = [
        ("Brute force", "every test on every mutant", summary.brute_force_runs),
        ("This run", "only tests that reach the mutant, up to the first kill", summary.test_runs),
    ];
    let function = |function: &FunctionReport| {
        view! {
            <tr>
                <th scope="row"><code>{function.name.clone()}</code></th>
                <td>{function.complexity.to_string()}</td>
                <td>{function.mutants.total().to_string()}</td>
                <td>{function.mutants.score().to_string()}</td>
            </tr>
        }
    };
    let functions =
        findings.file().map_or(&[][..], |file| &file.functions).iter().map(function).collect_view();
    let heading = |title| view! { <th scope="col">{title}</th> };
    view! {
        <div class="figures">
            <h3>"Other scores"</h3>
            {shares.into_iter().map(share).collect_view()}
            <h3>"Test runs"</h3>
            {work.into_iter().map(runs).collect_view()}
            <table>
                <thead><tr>{["Function", "Complexity", "Mutants", "Score"].into_iter().map(heading).collect_view()}</tr></thead>
                <tbody>{functions}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn row(title: &'static str, meaning: String, value: String, share: Ratio) -> AnyView {
    view! {
        <div class="figure">
            <p>{title}" "<span class="aside">{meaning}</span></p>
            <strong>{value}</strong>
            {bar(move || share)}
        </div>
    }
    .into_any()
}
