//! The playground's page: a Leptos app that shows what the engine, in its worker, finds.
//!
//! `workbench` holds the editor and the views of its results, and knows nothing of addresses or storage.
//! `screens` arranges those views into the playground and the course, and `embed` into a part of another page.

mod data;
mod draft;
pub mod embed;
mod engine;
mod glue;
mod goal;
mod history;
mod notice;
mod package;
mod reactive;
mod route;
mod screens;
mod share;
mod shell;
mod storage;
mod widgets;
mod workbench;

use std::sync::OnceLock;

use mutarium_lessons::Course;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// What the site's build gathers: the course and the gallery.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    course: Course,
    /// What a new visitor's playground holds.
    first_snippet: String,
    /// They are fetched when an address first needs them.
    #[serde(skip)]
    examples: OnceLock<Vec<Example>>,
}

#[derive(Deserialize)]
struct Example {
    slug: String,
    title: String,
    summary: String,
    source: String,
}

#[wasm_bindgen(start)]
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
}

#[wasm_bindgen]
pub fn start(content: JsValue) -> Result<(), JsError> {
    let content: Content = data::from_js(content).ok_or_else(|| JsError::new("the course cannot be read"))?;
    let content: &'static Content = Box::leak(Box::new(content));
    leptos::mount::mount_to_body(move || shell::shell(content));
    Ok(())
}
