//! Short messages at the foot of the page.

use std::sync::Arc;

use leptos::prelude::*;

use crate::reactive::live;
use crate::widgets::{Icon, icon};

#[derive(Clone)]
struct Notice {
    text: String,
    undo: Option<Arc<dyn Fn() + Send + Sync>>,
}

/// The newest notice. It stays until it is dismissed or replaced, or the screen changes.
#[derive(Clone, Copy, Default)]
pub struct Notices(RwSignal<Option<Notice>>);

impl Notices {
    pub fn say(self, text: impl Into<String>) {
        self.0.set(Some(Notice { text: text.into(), undo: None }));
    }

    pub fn offer_undo(self, text: &str, undo: impl Fn() + Send + Sync + 'static) {
        self.0.set(Some(Notice { text: text.to_owned(), undo: Some(Arc::new(undo)) }));
    }

    pub fn clear(self) {
        self.0.set(None);
    }

    pub fn view(self) -> AnyView {
        let notice = move |Notice { text, undo }| {
            let undo = undo.map(|undo| {
                let undo_once = move |_| {
                    self.clear();
                    undo();
                };
                view! { <button on:click=undo_once>"Undo"</button> }.into_any()
            });
            view! {
                <div class="notice">
                    <p>{text}</p>
                    {undo}
                    <button class="plain" aria-label="Dismiss" on:click=move |_| self.clear()>{icon(Icon::Close)}</button>
                </div>
            }.into_any()
        };
        view! { <div class="notices" role="status">{live(move || self.0.get().map(notice))}</div> }.into_any()
    }
}
