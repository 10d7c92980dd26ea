//! Short messages at the foot of the page.

use std::sync::Arc;

use leptos::prelude::*;

use crate::reactive::{effect, live};
use crate::widgets::{Icon, icon};

#[derive(Clone)]
struct Notice {
    text: String,
    undo: Option<Undo>,
}

#[derive(Clone)]
struct Undo {
    /// Whether things are still as the notice says.
    holds: Arc<dyn Fn() -> bool + Send + Sync>,
    act: Arc<dyn Fn() + Send + Sync>,
}

/// The newest notice. It stays until it is dismissed or replaced, or the screen changes.
#[derive(Clone, Copy, Default)]
pub struct Notices(RwSignal<Option<Notice>>);

impl Notices {
    pub fn say(self, text: impl Into<String>) {
        self.0.set(Some(Notice { text: text.into(), undo: None }));
    }

    /// The notice goes once `holds` is false.
    pub fn offer_undo(
        self,
        text: &str,
        holds: impl Fn() -> bool + Send + Sync + 'static,
        act: impl Fn() + Send + Sync + 'static,
    ) {
        let undo = Undo { holds: Arc::new(holds), act: Arc::new(act) };
        self.0.set(Some(Notice { text: text.to_owned(), undo: Some(undo) }));
    }

    pub fn clear(self) {
        self.0.set(None);
    }

    pub fn view(self) -> AnyView {
        effect(move || {
            if self.0.get().and_then(|notice| notice.undo).is_some_and(|undo| !(undo.holds)()) {
                self.clear();
            }
        });
        let notice = move |Notice { text, undo }| {
            let undo = undo
                .map(|Undo { act, .. }| view! { <button on:click=move |_| act()>"Undo"</button> }.into_any());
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
