//! The buttons above the editor.

use leptos::html;
use leptos::prelude::*;
use mutarium_report::Outcome;

use crate::bench::Bench;
use crate::draft::{Draft, MAX_SOURCE_BYTES};
use crate::notice::Notices;
use crate::route::Route;
use crate::widgets::{Icon, dialog_tool, tool};
use crate::{glue, share};

pub fn add_test(bench: Bench) -> AnyView {
    tool(Icon::Plus, "Add test", move || bench.add_empty_test())
}

pub fn reset(draft: Draft) -> AnyView {
    let can_undo = Memo::new(move |_| draft.can_undo());
    view! {
        {tool(Icon::Reset, "Reset", move || draft.reset())}
        {move || can_undo.get().then(|| tool(Icon::Undo, "Restore", move || draft.undo()))}
    }
    .into_any()
}

pub fn open(draft: Draft) -> AnyView {
    let notices = expect_context::<Notices>();
    let opened = move |file| match file {
        Ok(source) => draft.replace_source(source, "The file has taken the place of your snippet."),
        Err(reason) => notices.say(format!("That file cannot be opened: {reason}.")),
    };
    tool(Icon::Open, "Open", move || glue::open_file(".rs", MAX_SOURCE_BYTES, glue::on_result(opened)))
}

pub fn save(draft: Draft) -> AnyView {
    tool(Icon::Save, "Save", move || glue::save_file("snippet.rs", &draft.source.get_untracked()))
}

pub fn report(bench: Bench) -> AnyView {
    let notices = expect_context::<Notices>();
    tool(Icon::Report, "Report", move || {
        let finished = bench.finished.get_untracked().filter(|_| untrack(|| bench.is_current()));
        let Some(Outcome::Mutated(report)) = finished.map(|finished| finished.outcome.clone()) else {
            return notices.say("There is no report until the tests pass and every mutant has run.");
        };
        glue::fetch_viewer(glue::on_result(move |viewer| {
            match viewer
                .and_then(|viewer| mutarium_report::html(&report, &viewer).map_err(|error| error.to_string()))
            {
                Ok(page) => glue::save_file("mutation-report.html", &page),
                Err(reason) => notices.say(format!("The report could not be made: {reason}.")),
            }
        }));
    })
}

pub fn share(draft: Draft) -> AnyView {
    dialog_tool(Icon::Share, "Share", "Share this snippet", move || {
        let address = location().href().unwrap_or_default();
        let page = address.split('#').next().unwrap_or_default();
        let link = format!("{page}{}", Route::Shared(share::encode(&draft.work())).href());
        let (field, status) = (NodeRef::<html::Input>::new(), RwSignal::new(""));
        let copied = move |result: Result<_, _>| {
            status.set(if result.is_ok() {
                "Copied."
            } else {
                "The link is selected: copy it with the keyboard."
            });
        };
        let copy =
            move |_| field.get().iter().for_each(|field| glue::copy_field(field, glue::on_result(copied)));
        view! {
            <p>"The code and its settings are in the link itself. Nothing is sent to a server."</p>
            <div class="row">
                <input node_ref=field readonly aria-label="Link" value=link />
                <button class="primary" on:click=copy>"Copy"</button>
            </div>
            <p class="aside" role="status">{status}</p>
        }
        .into_any()
    })
}
