//! The kill matrix: every mutant against every test.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_report::{LineIndex, Matrix, Mutant, TestCase};

use super::change::{class_of, in_brief};
use super::{Findings, Workbench};
use crate::widgets::code_pairs;

/// A larger table would hold up typing, and nobody could take it in.
const MAX_MUTANTS: usize = 150;
const MAX_TESTS: usize = 30;

/// A cell's class, its symbol, and what it says of the test.
const KILLS: (&str, &str, &str) = ("kills", "✕", "kills it");
const MISSES: (&str, &str, &str) = ("misses", "○", "runs it and passes");
const APART: (&str, &str, &str) = ("apart", "", "does not reach it");
const NOT_RUN: (&str, &str, &str) = ("apart", "–", "is not run against it");

pub fn matrix(workbench: Workbench, findings: Arc<Findings>) -> AnyView {
    let Some(matrix) = &findings.report.matrix else {
        return view! { <p class="aside">"Running every test against every mutant…"</p> }.into_any();
    };
    let lines = LineIndex::new(findings.source());
    let all_tests = || findings.report.tests().filter(|test| !test.ignored);
    let tests: Vec<_> = all_tests().take(MAX_TESTS).collect();
    let heading = |test: &&TestCase| view! { <th scope="col"><span>{test.name.clone()}</span></th> };
    let labels: Vec<_> =
        findings.mutants().iter().take(MAX_MUTANTS).map(|mutant| in_brief(mutant, &lines)).collect();
    // Rows are laid out one by one, so the style sheet is told how wide their labels get.
    let widest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let row = |(index, label): (usize, String)| {
        let (mutant, findings) = (&findings.mutants()[index], findings.clone());
        let number = findings.cite(mutant.location);
        view! {
            <tr class=class_of(mutant.status)>
                <th scope="row">
                    <button class="link" on:click=move |_| workbench.select(&findings.mutants()[index])>
                        <span class="line-number">{number}</span>
                        <code>{label}</code>
                    </button>
                </th>
                {tests.iter().map(|test| cell(mutant, test)).collect_view()}
            </tr>
        }
    };
    let is_cut = findings.mutants().len() > MAX_MUTANTS || all_tests().count() > MAX_TESTS;
    let cut = is_cut
        .then(|| format!("The picture stops at {MAX_MUTANTS} mutants and {MAX_TESTS} tests.").into_any());
    let key = |(class, symbol, meaning)| view! { <li><span class=format!("cell {class}")>{symbol}</span>{meaning}</li> };
    view! {
        {conclusions(&findings, matrix)}
        <ul class="legend">{[KILLS, MISSES, APART, NOT_RUN].into_iter().map(key).collect_view()}</ul>
        <div class="matrix" tabindex="0" role="group" aria-label="Kill matrix">
            <table style=format!("--label-letters: {widest}")>
                <thead><tr><th scope="col">"Line and mutant"</th>{tests.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{labels.into_iter().enumerate().map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="aside">{cut}</p>
    }
    .into_any()
}

fn cell(mutant: &Mutant, test: &TestCase) -> AnyView {
    let (class, symbol, meaning) = if mutant.killed_by.contains(&test.id) {
        KILLS
    } else if !mutant.status.is_detected() && !mutant.status.is_undetected() {
        NOT_RUN
    } else if mutant.tests_completed > 0 && mutant.covered_by.contains(&test.id) {
        MISSES
    } else {
        APART
    };
    view! { <td class=format!("cell {class}") aria-label=meaning>{symbol}</td> }.into_any()
}

fn conclusions(findings: &Findings, matrix: &Matrix) -> AnyView {
    let lists = [
        ("Sufficient", &matrix.sufficient),
        ("Redundant", &matrix.redundant),
        ("Kill nothing", &matrix.kill_nothing),
    ];
    let names = |ids: &[String]| ids.iter().map(|id| findings.test_name(id)).collect::<Vec<_>>().join(", ");
    let lists = lists.map(|(title, ids)| (title, names(ids)));
    let filled =
        lists.iter().filter(|(_, names)| !names.is_empty()).map(|(title, names)| (*title, names.as_str()));
    code_pairs(&filled.collect::<Vec<_>>())
}
