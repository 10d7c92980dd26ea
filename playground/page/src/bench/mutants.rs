//! The list of mutants: those that escaped first, line by line, and the others folded away.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::html;
use leptos::prelude::*;
use mutarium_report::{LineIndex, Mutant};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::change::{in_brief, verdict};
use super::summary::counts_of;
use super::{Bench, Findings, detail};
use crate::widgets::{Icon, counted, icon};

/// How many lines' mutants show at first, and how many more on each request.
const PAGE: usize = 15;

pub fn mutants(bench: Bench) -> AnyView {
    let is_unfolded = RwSignal::new(false);
    let is_settled = |mutant: &Mutant| !mutant.status.is_undetected();
    let settled = Memo::new(move |_| {
        bench
            .findings
            .read()
            .as_ref()
            .map_or(0, |findings| findings.mutants().iter().filter(|each| is_settled(each)).count())
    });
    // A mutant that was picked elsewhere, in the matrix say, must not stay folded away.
    Effect::new(move || {
        bench.selected.track();
        let findings = bench.findings.get_untracked();
        if findings
            .iter()
            .flat_map(|findings| findings.mutants())
            .any(|each| is_settled(each) && bench.is_selected(each))
        {
            is_unfolded.set(true);
        }
    });
    view! {
        {move || bench.findings.read().as_deref().map(conclusion)}
        {by_line(bench, |mutant| mutant.status.is_undetected())}
        <button
            class="fold"
            hidden=move || settled.get() == 0
            aria-expanded=move || is_unfolded.get().to_string()
            on:click=move |_| is_unfolded.update(|is_unfolded| *is_unfolded = !*is_unfolded)
        >
            {move || counted(settled.get(), "other mutant")}
        </button>
        {move || is_unfolded.get().then(|| by_line(bench, is_settled))}
    }
    .into_any()
}

fn conclusion(findings: &Findings) -> AnyView {
    let counts = counts_of(findings);
    let score = counts.score();
    let advice = if counts.total() == 0 {
        "Nothing to mutate yet. Write a function that compares, calculates or returns something."
    } else if findings.report.tests().next().is_none() {
        "There are no tests, so nothing can catch a mutant. Add one."
    } else if score.part < score.whole {
        "Each change below is a bug that the tests would let through. Pick one to see why."
    } else if counts.pending == 0 && score.whole > 0 {
        return view! { <p class="triumph">{icon(Icon::Check)}"The tests caught every mutant."</p> }
            .into_any();
    } else {
        ""
    };
    view! { <p class="aside">{advice}</p> }.into_any()
}

fn by_line(bench: Bench, belongs: fn(&Mutant) -> bool) -> AnyView {
    let limit = RwSignal::new(PAGE);
    let list = move || {
        let findings = bench.findings.get()?;
        let lines = LineIndex::new(findings.source());
        let mut groups = BTreeMap::<u32, Vec<usize>>::new();
        for (index, mutant) in findings.mutants().iter().enumerate().filter(|(_, mutant)| belongs(mutant)) {
            groups.entry(mutant.location.start.line).or_default().push(index);
        }
        let unlisted = groups.len().saturating_sub(limit.get());
        let group = |(position, (line, indices)): (usize, (u32, Vec<usize>))| {
            let (findings, code) = (findings.clone(), lines.line(line).trim().to_owned());
            let labels: Vec<_> =
                indices.iter().map(|&index| in_brief(&findings.mutants()[index], &lines)).collect();
            let is_shown = Memo::new({
                let (findings, indices) = (findings.clone(), indices.clone());
                move |_| {
                    position < limit.get()
                        || indices.iter().any(|&index| bench.is_selected(&findings.mutants()[index]))
                }
            });
            let rows = move || {
                let rows =
                    indices.iter().zip(&labels).map(|(&index, label)| row(bench, &findings, index, label));
                view! {
                    <li>
                        <h3><span class="line-number"><span class="unseen">"Line "</span>{line}</span><code>{code.clone()}</code></h3>
                        <ul>{rows.collect_view()}</ul>
                    </li>
                }
            };
            move || is_shown.get().then(&rows)
        };
        Some(view! {
            <ul class="lines">{groups.into_iter().enumerate().map(group).collect_view()}</ul>
            <button class="more" hidden={unlisted == 0} on:click=move |_| *limit.write() += PAGE>
                {format!("Show more ({} left)", counted(unlisted, "line"))}
            </button>
        })
    };
    list.into_any()
}

fn row(bench: Bench, findings: &Arc<Findings>, index: usize, label: &str) -> AnyView {
    let status = findings.mutants()[index].status;
    let findings = StoredValue::new(findings.clone());
    let is_open = Memo::new(move |_| bench.is_selected(&findings.read_value().mutants()[index]));
    let toggle = move |_| {
        if is_open.get_untracked() {
            bench.selected.set(None);
        } else {
            bench.select(&findings.read_value().mutants()[index]);
        }
    };
    let button = NodeRef::<html::Button>::new();
    Effect::watch(
        move || is_open.get(),
        move |is_open, _, _| {
            // In one column the list is below the editor, and scrolling to it would pull the text away.
            let is_beside_editor = window().inner_width().ok().and_then(|width| width.as_f64()) > Some(860.0);
            if let Some(button) = button.get_untracked().filter(|_| *is_open && is_beside_editor) {
                let options = ScrollIntoViewOptions::new();
                options.set_block(ScrollLogicalPosition::Nearest);
                button.scroll_into_view_with_scroll_into_view_options(&options);
            }
        },
        false,
    );
    view! {
        <li class="mutant">
            <button node_ref=button aria-expanded=move || is_open.get().to_string() on:click=toggle>
                <code>{label.to_owned()}</code>
                {verdict(status)}
            </button>
            {move || is_open.get().then(|| detail::detail(bench, findings.get_value(), index))}
        </li>
    }
    .into_any()
}
