//! What surrounds every screen: the menu, the theme and the notices.

use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::notice::Notices;
use crate::reactive::{effect, live, memo};
use crate::route::{Route, Track};
use crate::screens::{self, Visit};
use crate::storage::Storage;
use crate::widgets::{Icon, icon, matches_media};
use crate::{Content, data, glue, share};

pub fn shell(content: &'static Content) -> AnyView {
    let (storage, notices) = (Storage::open(&content.course.name), Notices::default());
    provide_context(storage);
    provide_context(notices);
    let visit = RwSignal::new(None);
    arrive(content, move |first| visit.set(Some(first)));
    window_event_listener(leptos::ev::hashchange, move |_| {
        arrive(content, move |next| {
            notices.clear();
            visit.set(Some(next));
            request_animation_frame(focus_heading);
        });
    });
    let section =
        move || visit.read().as_ref().map_or_else(Route::current, |visit| visit.route.clone()).section();
    let is_failing = memo(move || storage.is_failing());
    // Without the inner `live`, Leptos would patch the old screen's elements into the new screen.
    let screen = live(move || {
        let visit = visit.get();
        live(move || untrack(|| visit.as_ref().map(|visit| screens::screen(content, visit))))
    });

    let menu = [
        (Route::Playground, "Playground"),
        (Route::Examples, "Examples"),
        (Route::Course(Track::Whole), "Course"),
        (Route::Glossary, "Glossary"),
    ];
    let entry = move |(route, label): (Route, &'static str)| {
        let href = route.href();
        let current = move || (section().as_ref() == Some(&route)).then_some("page");
        view! { <a href=href aria-current=current>{label}</a> }
    };
    view! {
        <header class="masthead" hidden=move || section().is_none()>
            <a class="brand" href="#/">"mutarium"</a>
            <nav aria-label="Site">{menu.into_iter().map(entry).collect_view()}{manual()}</nav>
            {theme_switch(storage)}
        </header>
        <div role="alert">{live(move || is_failing.get().then(storage_warning))}</div>
        {screen}
        {notices.view()}
    }
    .into_any()
}

/// The page's head names the manual, unless the site is a single file.
fn manual() -> Option<AnyView> {
    let href = document().query_selector("link[rel=help]").ok()??.get_attribute("href")?;
    Some(view! { <a href=href>"Manual"</a> }.into_any())
}

/// Reads the address, and the link in it or the gallery, if it needs one. The result is dropped if the address changes meanwhile.
fn arrive(content: &'static Content, hear: impl FnOnce(Visit) + 'static) {
    let route = Route::current();
    match route.clone().payload() {
        None if route.needs_gallery() && content.examples.get().is_none() => {
            glue::when(glue::fetch_gallery(), move |json| {
                json.ok()
                    .and_then(|json| data::from_json(&json))
                    .into_iter()
                    .for_each(|examples| _ = content.examples.set(examples));
                if route == Route::current() {
                    hear(Visit { route, shared: None });
                }
            })
        }
        None => hear(Visit { route, shared: None }),
        Some(payload) => share::decode(payload, move |shared| {
            if route == Route::current() {
                hear(Visit { route, shared: Some(shared) });
            }
        }),
    }
}

fn storage_warning() -> AnyView {
    view! {
        <p class="banner warning">
            "This browser's storage is full or blocked, so your work lasts only while this tab is open. "
            "To keep it, save the file or "<a href=Route::Course(Track::Whole).href()>"export your progress"</a>"."
        </p>
    }
    .into_any()
}

/// Tells keyboards and screen readers that the screen has changed.
fn focus_heading() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
    if let Ok(Some(heading)) = document().query_selector("h1") {
        _ = heading.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

fn theme_switch(storage: Storage) -> AnyView {
    let chosen = memo(move || storage.get::<String>("theme").unwrap_or_default());
    effect(move || {
        let theme = chosen.get();
        if let Some(root) = document().document_element().filter(|_| !theme.is_empty()) {
            _ = root.set_attribute("data-theme", &theme);
        }
    });
    let switch = move |_| {
        let is_dark = match chosen.get().as_str() {
            "" => matches_media("(prefers-color-scheme: dark)"),
            theme => theme == "dark",
        };
        storage.set("theme", &if is_dark { "light" } else { "dark" });
    };
    let label = "Switch between light and dark";
    view! { <button class="plain" aria-label=label title=label on:click=switch>{icon(Icon::Theme)}</button> }
        .into_any()
}
