//! The buttons above the editor.

use leptos::prelude::*;

use super::versions::versions;
use crate::draft::Draft;
use crate::notice::Notices;
use crate::reactive::{ElementRef, effect, live, memo};
use crate::route::{self, Route};
use crate::widgets::{Icon, dialog_tool, tool};
use crate::workbench::Workbench;
use crate::{data, glue, share};

pub fn add_test(workbench: Workbench) -> AnyView {
    tool(Icon::Plus, "Add test", move || workbench.add_empty_test())
}

pub fn reset(draft: Draft) -> AnyView {
    let has_history = memo(move || !draft.history.read_value().is_empty());
    let history =
        move || view! { {tool(Icon::Undo, "Restore", move || draft.restore())}{versions(draft)} }.into_any();
    view! {
        {tool(Icon::Reset, "Reset", move || draft.reset())}
        {live(move || has_history.get().then(history))}
    }
    .into_any()
}

pub fn format(workbench: Workbench) -> AnyView {
    let notices = expect_context::<Notices>();
    tool(Icon::Format, "Format", move || workbench.format(move |reason| notices.say(reason)))
}

pub fn find(workbench: Workbench) -> AnyView {
    tool(Icon::Find, "Find", move || workbench.find())
}

pub fn report(workbench: Workbench) -> AnyView {
    let (notices, is_wanted) = (expect_context::<Notices>(), RwSignal::new(false));
    effect(move || {
        if !is_wanted.get() || workbench.is_running() {
            return;
        }
        is_wanted.set(false);
        let finished = workbench.finished.get_untracked();
        let report = finished.as_ref().and_then(|finished| finished.report().cloned());
        let Some((finished, report)) = finished.zip(report) else {
            return notices.say("There is no report until the tests pass and every mutant has run.");
        };
        glue::when(glue::fetch_viewer(), move |viewer| match viewer {
            Ok(viewer) => {
                let page = mutarium_report::html(&data::stringify(&finished.answer), &report, &viewer);
                glue::save_file("mutation-report.html", &page);
            }
            Err(reason) => notices.say(format!("The report could not be made: {reason}.")),
        });
    });
    tool(Icon::Report, "Report", move || is_wanted.set(true))
}

pub fn present() -> AnyView {
    tool(Icon::Present, "Present", || Route::Presented(Box::new(Route::current())).visit())
}

pub fn share(draft: Draft) -> AnyView {
    let dialog = move || {
        let payload = share::follow(move || draft.work());
        live(move || Some(payload.get()).filter(|payload| !payload.is_empty()).map(links))
    };
    dialog_tool(Icon::Share, "Share", "Share this snippet", dialog)
}

fn links(payload: String) -> AnyView {
    let (home, status) = (route::home(), RwSignal::new(String::new()));
    let link = format!("{home}{}", Route::Shared(payload.clone()).href());
    let framed = format!("{home}{}", Route::Framed(payload).href());
    let frame =
        format!(r#"<iframe src="{framed}" title="A live snippet" width="100%" height="560"></iframe>"#);
    view! {
        <p>"The code and its settings are in the link itself. Nothing is sent to a server."</p>
        {copyable("Link", link, status)}
        {copyable("HTML for your page", frame, status)}
        <p class="aside" role="status">{live(move || status.get())}</p>
    }
    .into_any()
}

fn copyable(label: &'static str, text: String, status: RwSignal<String>) -> AnyView {
    let field = ElementRef::default();
    let copied = move |result: Result<_, _>| {
        let news =
            if result.is_ok() { "Copied." } else { "The text is selected: copy it with the keyboard." };
        status.set(news.to_owned());
    };
    let copy = move |_| field.get().iter().for_each(|field| glue::when(glue::copy_field(field), copied));
    view! {
        <div class="copyable">
            <label>{label}<input node_ref=field readonly value=text /></label>
            <button on:click=copy>"Copy"</button>
        </div>
    }
    .into_any()
}
