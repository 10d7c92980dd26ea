//! The screen for each address.

mod course;
mod lesson;
mod playground;
mod predictions;
mod settings;
mod tools;

use leptos::prelude::*;

use crate::draft::Work;
use crate::route::Route;
use crate::widgets::{prose, rust_code};
use crate::{Content, Example, share};

pub fn screen(content: &'static Content, route: Route) -> AnyView {
    let missing = || dead_end("Nothing here", "There is no page at this address.");
    match route {
        Route::Playground => playground::own(content.examples.first().map_or("", |example| &example.source)),
        Route::Examples => gallery(&content.examples),
        Route::Example(slug) => match content.examples.iter().find(|example| example.slug == slug) {
            Some(example) => playground::visiting(
                &format!("example/{slug}"),
                Work::new(&example.source),
                &example.title,
                &example.summary,
            ),
            None => missing(),
        },
        Route::Shared(payload) => match share::decode(&payload) {
            Ok(work) => {
                let name = format!("shared/{}", share::fingerprint(&payload));
                playground::visiting(
                    &name,
                    work,
                    "Shared snippet",
                    "Edit it freely. Your own playground stays as it is.",
                )
            }
            Err(reason) => dead_end("This link cannot be opened", reason),
        },
        Route::Course => course::overview(&content.course),
        Route::Lesson(slug) => {
            let position = content.course.lessons.iter().position(|lesson| lesson.slug == slug);
            position.map_or_else(missing, |position| lesson::lesson(&content.course, position))
        }
        Route::Glossary => {
            view! { <main class="sheet glossary">{title("Glossary")}{prose(&content.course.glossary)}</main> }
                .into_any()
        }
        Route::Unknown => missing(),
    }
}

/// A screen's heading, which also names the browser's tab.
fn title(text: &str) -> AnyView {
    document().set_title(&format!("{text} · mutarium"));
    view! { <h1 tabindex="-1">{text.to_owned()}</h1> }.into_any()
}

fn dead_end(heading: &str, reason: &'static str) -> AnyView {
    view! {
        <main class="sheet">
            {title(heading)}
            <p class="lead">{reason}" Your own work is untouched."</p>
            <a class="button primary" href=Route::Playground.href()>"Go to your playground"</a>
        </main>
    }
    .into_any()
}

fn gallery(examples: &'static [Example]) -> AnyView {
    const PREVIEW_LINES: usize = 7;
    let card = |example: &'static Example| {
        let preview = example.source.lines().take(PREVIEW_LINES).collect::<Vec<_>>().join("\n");
        view! {
            <li class="card">
                <h2><a href=Route::Example(example.slug.clone()).href()>{&*example.title}</a></h2>
                <p>{&*example.summary}</p>
                <pre aria-hidden="true">{rust_code(preview)}</pre>
            </li>
        }
    };
    view! {
        <main class="sheet wide">
            {title("Examples")}
            <p class="lead">"Each has tests that pass, and mutants that slip past them. Open one and hunt them down."</p>
            <ul class="gallery">{examples.iter().map(card).collect_view()}</ul>
        </main>
    }
    .into_any()
}
