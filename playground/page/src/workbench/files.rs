//! Which of the snippet's files the editor shows, and the tabs that choose it.

use leptos::prelude::*;
use mutarium_report::{Location, Options};

use super::{Listing, Workbench};
use crate::reactive::{live, memo};

/// The options, with the name that a text of WebAssembly needs. No Rust starts as that does.
pub fn named_for(source: &str, mut options: Options) -> Options {
    if ["(module", ";;", "(;"].iter().any(|start| source.trim_start().starts_with(start))
        && options.files.is_empty()
    {
        options.file = "snippet.wat".into();
    }
    options
}

impl Workbench {
    /// The file whose text is `source`.
    pub fn own_file(self) -> String {
        self.options.read().file.clone()
    }

    pub fn shown_file(self) -> String {
        let open = self.open.get();
        if self.options.read().files.contains_key(&open) { open } else { self.own_file() }
    }

    pub fn open(self, file: &str) {
        if *self.open.read_untracked() != file {
            self.open.set(file.to_owned());
        }
    }

    pub(super) fn text_of(self, file: &str) -> String {
        self.options.read().files.get(file).cloned().unwrap_or_else(|| self.source.get())
    }

    pub(super) fn can_edit(self, file: &str) -> bool {
        !self.is_read_only
            && (self.settings.is_some() || !self.options.read_untracked().files.contains_key(file))
    }

    pub(super) fn set_text_of(self, file: &str, text: String) {
        if !self.options.read_untracked().files.contains_key(file) {
            self.source.set(text);
        } else if let Some(settings) = self.settings {
            settings.write().files.insert(file.to_owned(), text);
        }
    }

    /// Where a place of a run on `listing` is in the editor, when that shows the file.
    pub(super) fn place_in(self, listing: &Listing, file: &str, location: Location) -> Option<Location> {
        match self.options.read_untracked().files.contains_key(file) {
            true => Some(location),
            false => listing.visible_place(location).filter(|_| file == listing.file),
        }
    }
}

pub fn tabs(workbench: Workbench) -> AnyView {
    let paths = memo(move || {
        let (code, others): (Vec<_>, _) =
            workbench.options.read().files.keys().cloned().partition(|path| path.ends_with(".rs"));
        [vec![workbench.own_file()], code, others].concat()
    });
    let tab = move |path: String| {
        let (for_memo, label) = (path.clone(), path.clone());
        let is_shown = memo(move || workbench.shown_file() == for_memo);
        view! { <button aria-pressed=move || is_shown.get().to_string() on:click=move |_| workbench.open(&path)>{label}</button> }
    };
    view! { <div class="tabs" role="group" aria-label="File">{live(move || paths.get().into_iter().map(tab).collect_view())}</div> }.into_any()
}

/// For a screen that has no tabs while there is only one file.
pub fn other_tabs(workbench: Workbench) -> AnyView {
    let has_others = memo(move || !workbench.options.read().files.is_empty());
    live(move || {
        has_others.get().then(|| view! { <div class="toolbar file-bar">{tabs(workbench)}</div> }.into_any())
    })
}
