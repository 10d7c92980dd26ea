//! Short messages at the foot of the page.

use leptos::prelude::*;

use crate::widgets::{Icon, icon};

#[derive(Clone)]
struct Notice {
    text: String,
    undo: Option<Callback<()>>,
}

/// The newest notice. It stays until it is dismissed or replaced, or the screen changes.
#[derive(Clone, Copy, Default)]
pub struct Notices(RwSignal<Option<Notice>>);

impl Notices {
    pub fn say(self, text: impl Into<String>) {
        self.0.set(Some(Notice { text: text.into(), undo: None }));
    }

    pub fn offer_undo(self, text: &str, undo: Callback<()>) {
        self.0.set(Some(Notice { text: text.to_owned(), undo: Some(undo) }));
    }

    pub fn clear(self) {
        self.0.set(None);
    }

    pub fn view(self) -> impl IntoView {
        let notice = move |Notice { text, undo }| {
            let undo = undo.map(|undo| {
                let undo_once = move |_| {
                    self.clear();
                    undo.run(());
                };
                view! { <button on:click=undo_once>"Undo"</button> }
            });
            view! {
                <div class="notice">
                    <p>{text}</p>
                    {undo}
                    <button class="plain" aria-label="Dismiss" on:click=move |_| self.clear()>{icon(Icon::Close)}</button>
                </div>
            }
        };
        view! { <div class="notices" role="status">{move || self.0.get().map(notice)}</div> }
    }
}
