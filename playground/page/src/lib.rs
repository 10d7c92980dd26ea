//! The playground's page: a Leptos app that shows what the engine, in its worker, finds.
//!
//! `bench` holds the editor and the views of its results, and knows nothing of addresses or storage.
//! `screens` arranges those views into the playground and the course.

mod bench;
mod draft;
mod engine;
mod glue;
mod notice;
mod route;
mod screens;
mod share;
mod shell;
mod storage;
mod widgets;

use mutarium_lessons::Course;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// What the site's build gathers from `lessons/` and `www/examples/`.
#[derive(Deserialize)]
struct Content {
    course: Course,
    /// The first is what a new visitor's playground holds.
    examples: Vec<Example>,
}

#[derive(Deserialize)]
struct Example {
    slug: String,
    title: String,
    summary: String,
    source: String,
}

#[wasm_bindgen]
pub fn start(content: &str) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    let content: &'static Content = Box::leak(serde_json::from_str(content)?);
    leptos::mount::mount_to_body(move || shell::shell(content));
    Ok(())
}
