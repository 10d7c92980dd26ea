//! Small pieces of interface that several views use.

use leptos::prelude::*;
use mutarium_lessons::Html;
use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::glue;
use crate::reactive::{ElementRef, live};

#[derive(Clone, Copy)]
pub enum Icon {
    Check,
    Close,
    Files,
    Find,
    Format,
    Hint,
    History,
    Open,
    Plus,
    Present,
    Report,
    Reset,
    Save,
    Settings,
    Share,
    Theme,
    Undo,
    Unfold,
}

pub fn icon(icon: Icon) -> AnyView {
    let outline = match icon {
        Icon::Check => "M3 8.5l3.5 3.5L13 4.5",
        Icon::Close => "M4 4l8 8M12 4l-8 8",
        Icon::Files => "M5.5 4.5v-3h8v10h-3M2.5 4.5h8v10h-8z",
        Icon::Find => "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5L14 14",
        Icon::Format => "M2 3.5h9M5 6.5h9M5 9.5h6M2 12.5h4",
        Icon::Hint => "M6.5 14.5h3M6 12v-1.5a4.5 4.5 0 1 1 4 0V12z",
        Icon::History => "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 5v3.5l2.2 1.3",
        Icon::Open => "M2 13V3h4l1.5 2H14v8z",
        Icon::Plus => "M8 3v10M3 8h10",
        Icon::Present => "M2 3h12v8H2zM8 11v3M5.5 14h5",
        Icon::Report => "M3.5 2h6l3 3v9h-9zM6 8h4M6 11h4",
        Icon::Reset => "M3 8a5 5 0 1 0 1.5-3.6L2.5 6M2.5 2.5V6H6",
        Icon::Save => "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
        Icon::Settings => "M2 5h12M2 11h12M10.5 3v4M5.5 9v4",
        Icon::Share => {
            "M6 10l4-4M7.5 4l.7-.7a3.2 3.2 0 0 1 4.5 4.5l-.7.7M8.5 12l-.7.7a3.2 3.2 0 0 1-4.5-4.5l.7-.7"
        }
        Icon::Theme => "M13.7 9.6A6 6 0 1 1 6.4 2.3a4.9 4.9 0 0 0 7.3 7.3z",
        Icon::Undo => "M5.5 3l-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H6",
        Icon::Unfold => "M5 5l3-3 3 3M5 11l3 3 3-3M3 8h10",
    };
    view! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=outline /></svg> }.into_any()
}

/// A button with a picture and a word.
pub fn tool(picture: Icon, label: &'static str, act: impl Fn() + 'static) -> AnyView {
    view! { <button class="tool" title=label on:click=move |_| act()>{icon(picture)}<span>{label}</span></button> }
        .into_any()
}

/// A tool that opens a modal dialog. Its content is made afresh each time.
pub fn dialog_tool(
    picture: Icon,
    label: &'static str,
    title: &'static str,
    content: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let (dialog, is_open) = (ElementRef::default(), RwSignal::new(false));
    dialog.follow(move |dialog| {
        let dialog: &HtmlDialogElement = dialog.unchecked_ref();
        if is_open.get() { _ = dialog.show_modal() } else { dialog.close() }
    });
    view! {
        {tool(picture, label, move || is_open.set(true))}
        <dialog node_ref=dialog aria-label=title on:close=move |_| is_open.set(false)>
            <div class="dialog-head">
                <h2>{title}</h2>
                <button class="plain" aria-label="Close" on:click=move |_| is_open.set(false)>{icon(Icon::Close)}</button>
            </div>
            {live(move || is_open.get().then(&content))}
        </dialog>
    }
    .into_any()
}

/// A button in a dialog that also closes it.
pub fn closing_button(label: &'static str, act: impl Fn() + 'static) -> AnyView {
    view! { <form method="dialog" on:submit=move |_| act()><button>{label}</button></form> }.into_any()
}

pub fn prose(html: &Html) -> AnyView {
    let element = ElementRef::default();
    element.follow(glue::highlight_blocks);
    view! { <div class="prose" node_ref=element inner_html=html.0.clone()></div> }.into_any()
}

pub fn rust_code(code: String) -> AnyView {
    let element = ElementRef::default();
    element.follow(move |element| glue::show_code(element, &code));
    view! { <code node_ref=element></code> }.into_any()
}

/// The engine's messages put code between backticks.
pub fn with_code_spans(message: &str) -> AnyView {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.to_owned().into_any(),
        _ => view! { <code>{part.to_owned()}</code> }.into_any(),
    };
    message.split('`').enumerate().map(part).collect_view().into_any()
}

/// A list of terms, each with a piece of code.
pub fn code_pairs(pairs: &[(&'static str, &str)]) -> AnyView {
    let pair = |&(term, code): &(&'static str, &str)| {
        view! { <dt>{term}</dt><dd><code>{code.to_owned()}</code></dd> }.into_any()
    };
    view! { <dl class="pairs">{pairs.iter().map(pair).collect_view()}</dl> }.into_any()
}

pub fn matches_media(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}
