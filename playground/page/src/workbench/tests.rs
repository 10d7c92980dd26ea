//! The tests, as they ran on the original code.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use mutarium_report::TestCase;
use mutarium_report::wording::{counted, grouped};

use super::trouble::{output, place};
use super::{Findings, Workbench};

pub fn tests(workbench: Workbench, findings: Arc<Findings>) -> AnyView {
    let mut reach = BTreeMap::<&str, usize>::new();
    for id in findings.mutants().iter().flat_map(|mutant| &mutant.covered_by) {
        *reach.entry(id).or_default() += 1;
    }
    let row = |(file, test): (&String, &TestCase)| {
        let outcome = if test.ignored { "ignored" } else { "passed" };
        let reached = counted(reach.get(&*test.id).copied().unwrap_or(0), "mutant");
        let facts = (!test.ignored)
            .then(|| format!("Reaches {reached}, and uses {} fuel.", grouped(test.fuel)).into_any());
        view! {
            <li>
                <div class="row">
                    <p><b class=outcome>{outcome}</b>" "<code>{test.name.clone()}</code></p>
                    {place(workbench, file, test.location)}
                </div>
                <p class="aside">{facts}</p>
                {output(&test.output)}
            </li>
        }
    };
    let all = findings
        .report
        .test_files
        .iter()
        .flat_map(|(file, it)| it.tests.iter().map(move |test| (file, test)));
    let none = findings.report.tests().next().is_none().then_some("There are no tests yet.");
    view! {
        <p class="aside">{none}</p>
        <ul class="tests">{all.map(row).collect_view()}</ul>
    }
    .into_any()
}
