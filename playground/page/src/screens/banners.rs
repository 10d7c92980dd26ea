//! Says when the editor holds something else than a visitor would take it for.

use leptos::prelude::*;

use crate::draft::Draft;
use crate::reactive::{live, memo};

/// For a link that the visitor has edited on an earlier visit.
pub fn edited_link(draft: Draft) -> AnyView {
    let was_edited = untrack(|| !draft.is_original());
    banner(
        move || was_edited && !draft.is_original(),
        move || {
            view! {
                <p>"These are your own edits, and not what was sent."</p>
                <button on:click=move |_| draft.reset()>"Show what was sent"</button>
            }
            .into_any()
        },
    )
}

/// `noun` is what the screen calls its original.
pub fn new_original(draft: Draft, noun: &'static str) -> AnyView {
    banner(
        move || draft.is_behind(),
        move || {
            view! {
                <p>{format!("The {noun} has changed since you began. Your code stays in the history if you switch.")}</p>
                <button class="primary" on:click=move |_| draft.reset()>{format!("Use the new {noun}")}</button>
                <button on:click=move |_| draft.catch_up()>"Keep mine"</button>
            }
            .into_any()
        },
    )
}

fn banner(
    is_shown: impl Fn() -> bool + Send + Sync + 'static,
    content: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let is_shown = memo(is_shown);
    live(move || {
        is_shown.get().then(|| view! { <div class="banner offer" role="status">{content()}</div> }.into_any())
    })
}
