//! Share links: `VERSION/DATA`, where the data is a [`Work`] as JSON, compressed with zlib, in base 64.

use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;

use crate::draft::{self, MAX_SOURCE_BYTES, Work};
use crate::reactive::effect;
use crate::storage::Storage;
use crate::{data, glue};

const VERSION: u32 = 1;
const DAMAGED: &str = "This link is damaged. It may have been cut short on its way: ask for it again.";

/// A link's work, or a sentence on why it cannot be had.
pub type Shared = Result<Work, &'static str>;

/// A signal of the `VERSION/DATA` of `work`. It is empty at first, as the browser compresses in the background.
pub fn follow(work: impl Fn() -> Work + 'static) -> RwSignal<String> {
    let (payload, newest) = (RwSignal::new(String::new()), Rc::new(Cell::new(0_u32)));
    effect(move || {
        newest.update(|turn| turn.wrapping_add(1));
        let (newest, turn) = (newest.clone(), newest.get());
        glue::when(glue::pack(&data::to_json(&work())), move |packed| {
            if let Some(packed) = packed.ok().filter(|_| newest.get() == turn) {
                payload.set(format!("{VERSION}/{packed}"));
            }
        });
    });
    payload
}

pub fn decode(payload: &str, hear: impl FnOnce(Shared) + 'static) {
    match payload.split_once('/').map(|(version, packed)| (version.parse(), packed)) {
        // JSON's escapes can double a source.
        Some((Ok(VERSION), packed)) => glue::when(glue::unpack(packed, 2 * MAX_SOURCE_BYTES), move |json| {
            hear(json.ok().and_then(|json| data::from_json(&json)).ok_or(DAMAGED));
        }),
        Some((Ok(version), _)) if version > VERSION => {
            hear(Err("This link was made by a newer release of mutarium."));
        }
        _ => hear(Err(DAMAGED)),
    }
}

/// The name of the draft that holds a visitor's edits of the link.
pub fn draft_name(storage: Storage, payload: &str) -> String {
    let name = format!("link/{}", data::fingerprint(payload));
    // Release 0.1 named it by the link's end, which several links can share.
    let end = &payload[payload.ceil_char_boundary(payload.len().saturating_sub(24))..];
    draft::inherit(storage, &name, &format!("shared/{end}"));
    name
}
