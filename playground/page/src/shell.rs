//! What surrounds every screen: the menu, the theme and the notices.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::notice::Notices;
use crate::route::{Route, Track};
use crate::storage::Storage;
use crate::widgets::{Icon, icon};
use crate::{Content, screens};

pub fn shell(content: &'static Content) -> impl IntoView {
    let (storage, notices) = (Storage::open(), Notices::default());
    provide_context(storage);
    provide_context(notices);
    let route = RwSignal::new(Route::current());
    window_event_listener(leptos::ev::hashchange, move |_| {
        notices.clear();
        route.set(Route::current());
        request_animation_frame(focus_heading);
    });

    let menu = [
        (Route::Playground, "Playground"),
        (Route::Examples, "Examples"),
        (Route::Course(Track::Whole), "Course"),
        (Route::Glossary, "Glossary"),
    ];
    let entry = move |(section, label): (Route, &'static str)| {
        let href = section.href();
        let current = move || (route.read().section().as_ref() == Some(&section)).then_some("page");
        view! { <a href=href aria-current=current>{label}</a> }
    };
    view! {
        <header class="masthead" hidden=move || route.read().section().is_none()>
            <a class="brand" href="#/">"mutarium"</a>
            <nav aria-label="Site">{menu.map(entry)}</nav>
            {theme_switch(storage)}
        </header>
        <div role="alert">{move || storage.is_failing().then(storage_warning)}</div>
        // Keyed, so that a screen is built anew and shares no element with the one before.
        <For each=move || [route.get()] key=|route| format!("{route:?}") let:route>
            {screens::screen(content, route)}
        </For>
        {notices.view()}
    }
}

fn storage_warning() -> impl IntoView {
    view! {
        <p class="banner warning">
            "This browser's storage is full or blocked, so your work lasts only while this tab is open. "
            "To keep it, save the file or "<a href=Route::Course(Track::Whole).href()>"export your progress"</a>"."
        </p>
    }
}

/// Tells keyboards and screen readers that the screen has changed.
fn focus_heading() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    if let Ok(Some(heading)) = document().query_selector("h1") {
        _ = heading.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

fn theme_switch(storage: Storage) -> impl IntoView {
    let chosen = Memo::new(move |_| storage.get::<String>("theme"));
    Effect::new(move || {
        if let (Some(theme), Some(root)) = (chosen.get(), document().document_element()) {
            _ = root.set_attribute("data-theme", &theme);
        }
    });
    let switch = move |_| {
        let system_is_dark = || Some(window().match_media("(prefers-color-scheme: dark)").ok()??.matches());
        let is_dark = chosen.get().map(|theme| theme == "dark").or_else(system_is_dark);
        storage.set("theme", &if is_dark == Some(true) { "light" } else { "dark" });
    };
    let label = "Switch between light and dark";
    view! { <button class="plain" aria-label=label title=label on:click=switch>{icon(Icon::Theme)}</button> }
}
