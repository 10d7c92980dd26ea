//! The list of mutants: those that escaped first, line by line, and the others folded away.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use mutarium_abi::operator::Operator;
use mutarium_report::wording::counted;
use mutarium_report::{LineIndex, Mutant, Status};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::change::{in_context, verdict};
use super::{Findings, Workbench, detail};
use crate::reactive::{ElementRef, effect, live, memo};
use crate::widgets::{Icon, icon, matches_media};

/// How many lines' mutants show at first, and how many more on each request.
const PAGE: usize = 15;
/// The pane of excerpts marks them all, and a page of documentation has many examples.
const BESIDE_EXCERPTS: usize = 3;

pub fn mutants(workbench: Workbench) -> AnyView {
    let is_unfolded = RwSignal::new(false);
    let is_settled = |mutant: &Mutant| !mutant.status.is_undetected();
    let settled = memo(move || {
        workbench
            .findings
            .read()
            .as_ref()
            .map_or(0, |findings| findings.mutants().iter().filter(|each| is_settled(each)).count())
    });
    let has_escapes = move || {
        workbench.findings.read().as_ref().is_some_and(|findings| findings.mutants().len() > settled.get())
    };
    // A mutant that was picked elsewhere, in the matrix say, must not stay folded away.
    effect(move || {
        workbench.selected.track();
        let findings = workbench.findings.get_untracked();
        if findings
            .iter()
            .flat_map(|findings| findings.mutants())
            .any(|each| is_settled(each) && workbench.is_selected(each))
        {
            is_unfolded.set(true);
        }
    });
    view! {
        {live(move || workbench.findings.read().as_deref().map(conclusion))}
        {by_line(workbench, |mutant| mutant.status.is_undetected())}
        <button
            class="fold"
            hidden=move || settled.get() == 0
            aria-expanded=move || is_unfolded.get().to_string()
            on:click=move |_| is_unfolded.set(!is_unfolded.get())
        >
            {live(move || counted(settled.get(), if has_escapes() { "other mutant" } else { "mutant" }))}
        </button>
        {live(move || is_unfolded.get().then(|| by_line(workbench, is_settled)))}
    }
    .into_any()
}

fn conclusion(findings: &Findings) -> AnyView {
    let counts = findings.counts();
    let score = counts.score();
    let has_tests = findings.report.tests().next().is_some();
    let advice = if counts.total() == 0 && !findings.options.focus.is_empty() {
        "The example passes. The code that it is about has nothing to mutate."
    } else if counts.total() == 0 && has_tests && findings.options.block.is_some() {
        "The example passes. Its statements are the test, so only a function beside them would be mutated."
    } else if counts.total() == 0 {
        "Nothing to mutate yet. Write a function that compares, calculates or returns something."
    } else if !has_tests {
        "There are no tests, so nothing can catch a mutant. Add one."
    } else if findings.options.operators == Operator::Panic.name() {
        "Each of these mutants only panics, so the score tells which branches run, and not what is checked."
    } else if score.part < score.whole {
        "The tests would let these bugs through. Pick one to see why."
    } else if counts.pending == 0 && score.whole > 0 {
        return view! { <p class="triumph">{icon(Icon::Check)}"The tests caught every mutant."</p> }
            .into_any();
    } else {
        ""
    };
    view! { <p class="aside">{advice}</p> }.into_any()
}

/// Each line number with the indices of its mutants. Lines with a survivor come before the others.
fn grouped_by_line(mutants: &[Mutant], belongs: fn(&Mutant) -> bool) -> Vec<(u32, Vec<usize>)> {
    let mut groups = BTreeMap::<u32, Vec<usize>>::new();
    for (index, mutant) in mutants.iter().enumerate().filter(|(_, mutant)| belongs(mutant)) {
        groups.entry(mutant.location.start.line).or_default().push(index);
    }
    let has_survivor =
        |indices: &[usize]| indices.iter().any(|&index| mutants[index].status == Status::Survived);
    let (mut first, last): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(_, indices)| has_survivor(indices));
    first.extend(last);
    first
}

fn by_line(workbench: Workbench, belongs: fn(&Mutant) -> bool) -> AnyView {
    let has_excerpts = workbench.findings.read_untracked().as_ref().is_some_and(|it| it.in_pane().is_some());
    let limit = RwSignal::new(if has_excerpts { BESIDE_EXCERPTS } else { PAGE });
    let groups = memo(move || {
        workbench
            .findings
            .read()
            .as_ref()
            .map(|findings| grouped_by_line(findings.mutants(), belongs))
            .unwrap_or_default()
    });
    // A mutant that was picked in the editor shows even where its line is past the limit.
    let extra_group = memo(move || {
        let (line, groups) =
            (workbench.selected.read().as_ref().map(|(place, _)| place.start.line), groups.read());
        let position = (limit.get()..groups.len()).find(|&position| Some(groups[position].0) == line);
        position.unwrap_or(usize::MAX)
    });
    let list = move || {
        let (findings, groups) = (workbench.findings.get()?, groups.read());
        let lines = LineIndex::new(findings.source());
        let extra = groups.get(extra_group.get());
        let group = |&(line, ref indices): &(u32, Vec<usize>)| {
            let number = match findings.cite(findings.mutants()[indices[0]].location) {
                Some(place) if place.contains(':') => place.into_any(),
                Some(line) => view! { <span class="unseen">"Line "</span>{line} }.into_any(),
                None => "not shown".into_any(),
            };
            view! {
                <li>
                    <h3>
                        <span class="line-number">{number}</span>
                        <code>{lines.line(line).trim().to_owned()}</code>
                    </h3>
                    <ul>{indices.iter().map(|&index| row(workbench, &findings, index, &lines)).collect_view()}</ul>
                </li>
            }
        };
        Some(groups.iter().take(limit.get()).chain(extra).map(group).collect_view().into_any())
    };
    let unlisted = move || groups.read().len().saturating_sub(limit.get());
    view! {
        <ul class="lines">{live(list)}</ul>
        <button hidden=move || unlisted() == 0 on:click=move |_| limit.set(limit.get() + PAGE)>
            {live(move || format!("Show more ({} left)", counted(unlisted(), "line")))}
        </button>
    }
    .into_any()
}

fn row(workbench: Workbench, findings: &Arc<Findings>, index: usize, lines: &LineIndex) -> AnyView {
    let mutant = &findings.mutants()[index];
    let [for_memo, for_toggle, findings] = [findings; 3].map(Arc::clone);
    let is_open = memo(move || workbench.is_selected(&for_memo.mutants()[index]));
    let toggle = move |_| {
        if is_open.get_untracked() {
            workbench.deselect();
        } else {
            workbench.select(&for_toggle.mutants()[index]);
        }
    };
    // A row is built anew after each run. Scrolling to it then would pull the text away from whoever is typing.
    let item = ElementRef::default();
    item.follow(move |item| {
        if is_open.get() && workbench.is_newly_selected.get_value() {
            workbench.is_newly_selected.set_value(false);
            let item = item.clone();
            request_animation_frame(move || bring_into_view(&item));
        }
    });
    view! {
        <li class="mutant" node_ref=item>
            <button aria-expanded=move || is_open.get().to_string() on:click=toggle>
                {in_context(mutant, lines)}
                {verdict(mutant.status)}
            </button>
            {live(move || is_open.get().then(|| detail::detail(workbench, &findings, index)))}
        </li>
    }
    .into_any()
}

fn bring_into_view(row: &web_sys::Element) {
    // On a narrow screen the list is below the editor. A click on a mark there may only be meant to place the cursor.
    let is_beside_editor =
        matches_media("(width > 860px)") && matches!(row.closest(".workspace"), Ok(Some(_)));
    let is_typing = matches!(row.closest(".workspace, .snippet"), Ok(Some(whole)) if matches!(whole.query_selector(".cm-focused"), Ok(Some(_))));
    if is_beside_editor || !is_typing {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        row.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
