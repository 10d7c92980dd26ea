//! The buttons above the editor.

use leptos::html;
use leptos::prelude::*;
use mutarium_report::Outcome;

use crate::bench::Bench;
use crate::draft::{Draft, MAX_SOURCE_BYTES};
use crate::notice::Notices;
use crate::route::{self, Route};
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
            let json = serde_json::to_string(&report).map_err(|error| error.to_string());
            match viewer.and_then(|viewer| Ok(mutarium_report::html(&json?, &viewer))) {
                Ok(page) => glue::save_file("mutation-report.html", &page),
                Err(reason) => notices.say(format!("The report could not be made: {reason}.")),
            }
        }));
    })
}

pub fn present() -> AnyView {
    tool(Icon::Present, "Present", || Route::Presented(Box::new(Route::current())).visit())
}

pub fn share(draft: Draft) -> AnyView {
    dialog_tool(Icon::Share, "Share", "Share this snippet", move || {
        let (home, payload, status) = (route::home(), share::encode(&draft.work()), RwSignal::new(""));
        let link = format!("{home}{}", Route::Shared(payload.clone()).href());
        let framed = format!("{home}{}", Route::Framed(payload).href());
        let frame =
            format!(r#"<iframe src="{framed}" title="A live snippet" width="100%" height="560"></iframe>"#);
        view! {
            <p>"The code and its settings are in the link itself. Nothing is sent to a server."</p>
            {copyable("Link", link, status)}
            {copyable("HTML for your page", frame, status)}
            <p class="aside" role="status">{status}</p>
        }
        .into_any()
    })
}

fn copyable(label: &'static str, text: String, status: RwSignal<&'static str>) -> AnyView {
    let field = NodeRef::<html::Input>::new();
    let copied = move |result: Result<_, _>| {
        status.set(if result.is_ok() {
            "Copied."
        } else {
            "The text is selected: copy it with the keyboard."
        });
    };
    let copy = move |_| field.get().iter().for_each(|field| glue::copy_field(field, glue::on_result(copied)));
    view! {
        <div class="copyable">
            <label>{label}<input node_ref=field readonly value=text /></label>
            <button on:click=copy>"Copy"</button>
        </div>
    }
    .into_any()
}
