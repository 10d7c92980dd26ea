//! Passes the editor's questions to the engine: completion, descriptions and formatting.

use js_sys::Promise;
use leptos::prelude::*;
use mutarium_report::{Location, Position};
use serde::Serialize;
use wasm_bindgen::closure::Closure;

use super::Workbench;
use crate::data;
use crate::glue::{self, Editor};
use crate::storage::Storage;

/// The name of the entry in the storage.
pub const VIM_KEYS: &str = "vim-keys";

/// As `engine/assist` reads it.
#[derive(Serialize)]
struct Question<'a> {
    kind: &'a str,
    file: &'a str,
    position: Position,
}

pub fn has_vim_keys(storage: Storage) -> bool {
    storage.get(VIM_KEYS) == Some(true)
}

pub fn connect(workbench: Workbench, editor: &Editor, has_vim_keys: bool) {
    let ask = move |kind: String, line: u32, column: u32| workbench.ask(&kind, Position { line, column });
    let follow =
        glue::on_text(move |json| workbench.cursor.set(data::from_json::<(String, Location)>(&json)));
    editor.assist_with(
        Closure::<dyn Fn(String, u32, u32) -> Promise>::new(ask).into_js_value(),
        follow,
        has_vim_keys,
    );
}

impl Workbench {
    fn ask(self, kind: &str, position: Position) -> Promise {
        untrack(|| {
            let (file, mut options) = (self.shown_file(), self.options.get());
            if !file.ends_with(".rs") {
                return Promise::resolve(&wasm_bindgen::JsValue::from("null"));
            }
            // The text is read as it was when it last ran.
            options.block = self.findings.read().as_ref().and_then(|findings| findings.options.block.clone());
            glue::assist(
                &self.source.read(),
                &data::to_json(&options),
                &data::to_json(&Question { kind, file: &file, position }),
            )
        })
    }

    pub fn format(self, refuse: impl FnOnce(String) + 'static) {
        let file = untrack(|| self.shown_file());
        let before = untrack(|| self.text_of(&file));
        glue::when(self.ask("format", Position { line: 1, column: 1 }), move |answer| {
            let is_unchanged = || !self.source.is_disposed() && untrack(|| self.text_of(&file)) == before;
            match answer.map(|json| data::from_json::<String>(&json)) {
                Ok(Some(formatted)) if is_unchanged() => self.set_text_of(&file, formatted),
                Ok(Some(_)) => {}
                Ok(None) => refuse("Only a file of Rust without syntax errors can be formatted.".into()),
                Err(reason) => refuse(reason),
            }
        });
    }

    pub fn find(self) {
        self.wants_search.set(true);
    }
}
