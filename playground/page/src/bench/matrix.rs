//! The kill matrix: every mutant against every test.

use std::sync::Arc;

use leptos::prelude::*;
use mutarium_report::{LineIndex, Matrix, Mutant, TestCase};

use super::change::{class_of, in_brief};
use super::{Bench, Findings};

/// A larger table would hold up typing, and nobody could take it in.
const MAX_MUTANTS: usize = 150;
const MAX_TESTS: usize = 30;

const KILLS: (&str, &str, &str) = ("kills", "✕", "kills it");
const MISSES: (&str, &str, &str) = ("misses", "○", "runs it and passes");
const APART: (&str, &str, &str) = ("apart", "", "does not reach it");

pub fn matrix(bench: Bench, findings: Arc<Findings>) -> AnyView {
    let Some(matrix) = &findings.report.matrix else {
        return view! { <p class="aside">"Running every test against every mutant…"</p> }.into_any();
    };
    let lines = LineIndex::new(findings.source());
    let all_tests = || findings.report.tests().filter(|test| !test.ignored);
    let tests: Vec<_> = all_tests().take(MAX_TESTS).collect();
    let heading = |test: &&TestCase| view! { <th scope="col"><span>{test.name.clone()}</span></th> };
    let row = |mutant: &Mutant| {
        let chosen = mutant.clone();
        view! {
            <tr class=class_of(mutant.status)>
                <th scope="row">
                    <button class="link" on:click=move |_| bench.select(&chosen)>
                        <span class="line-number">{mutant.location.start.line}</span>
                        <code>{in_brief(mutant, &lines)}</code>
                    </button>
                </th>
                {tests.iter().map(|test| cell(mutant, test)).collect_view()}
            </tr>
        }
    };
    let is_cut = findings.mutants().len() > MAX_MUTANTS || all_tests().count() > MAX_TESTS;
    let cut = is_cut.then(|| format!("The picture stops at {MAX_MUTANTS} mutants and {MAX_TESTS} tests."));
    let key = |(class, symbol, meaning)| view! { <li><span class=format!("cell {class}")>{symbol}</span>{meaning}</li> };
    view! {
        {conclusions(&findings, matrix)}
        <ul class="legend">{[KILLS, MISSES, APART].map(key)}</ul>
        <div class="matrix" tabindex="0" role="group" aria-label="Kill matrix">
            <table>
                <thead><tr><th scope="col">"Line and mutant"</th>{tests.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{findings.mutants().iter().take(MAX_MUTANTS).map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="aside">{cut}</p>
    }
    .into_any()
}

fn cell(mutant: &Mutant, test: &TestCase) -> impl IntoView + use<> {
    let (class, symbol, meaning) = if mutant.killed_by.contains(&test.id) {
        KILLS
    } else if mutant.tests_completed > 0 && mutant.covered_by.contains(&test.id) {
        MISSES
    } else {
        APART
    };
    view! { <td><span class=format!("cell {class}") role="img" aria-label=meaning>{symbol}</span></td> }
}

fn conclusions(findings: &Findings, matrix: &Matrix) -> AnyView {
    let lists = [
        ("Sufficient", &matrix.sufficient),
        ("Redundant", &matrix.redundant),
        ("Kill nothing", &matrix.kill_nothing),
    ];
    let list = |(title, ids): (&'static str, &Vec<String>)| {
        let names = ids.iter().map(|id| findings.test_name(id)).collect::<Vec<_>>().join(", ");
        (!ids.is_empty()).then(|| view! { <dt>{title}</dt><dd><code>{names}</code></dd> })
    };
    view! { <dl class="pairs">{lists.map(list)}</dl> }.into_any()
}
