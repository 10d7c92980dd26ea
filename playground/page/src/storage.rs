//! What the page remembers, in the browser's local storage.
//!
//! Each draft and each finished lesson has an entry of its own, so that two tabs never overwrite each
//! other's changes. What the browser refuses to store stays in memory, where an export still finds it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::data;

const VERSION: u32 = 1;

#[derive(Clone, Copy)]
pub struct Storage {
    /// The name and text of each entry that the browser refused. This signal also fires whenever any entry
    /// changes, in this tab or another.
    unsaved: RwSignal<Vec<(String, String)>>,
}

/// Every entry by name, as a file.
#[derive(Serialize, Deserialize)]
struct Export {
    mutarium: u32,
    entries: BTreeMap<String, String>,
}

impl Storage {
    pub fn open() -> Self {
        let storage = Self { unsaved: RwSignal::default() };
        window_event_listener(leptos::ev::storage, move |_| storage.unsaved.notify());
        storage
    }

    /// Whether there is work that a reload would lose.
    pub fn is_failing(self) -> bool {
        !self.unsaved.read().is_empty()
    }

    /// Makes the calling effect run again whenever an entry changes.
    pub fn track(self) {
        self.unsaved.track();
    }

    /// An effect that calls this runs again whenever an entry changes.
    pub fn text(self, name: &str) -> Option<String> {
        let unsaved = self.unsaved.read().iter().find(|(each, _)| each == name).map(|(_, text)| text.clone());
        unsaved.or_else(|| local_storage()?.get_item(&key(name)).ok()?)
    }

    pub fn get<T: DeserializeOwned>(self, name: &str) -> Option<T> {
        data::from_json(&self.text(name)?)
    }

    pub fn set(self, name: &str, value: &impl Serialize) {
        self.set_text(name, data::to_json(value));
    }

    pub fn set_text(self, name: &str, text: String) {
        self.unsaved.update(|unsaved| {
            unsaved.retain(|(each, _)| each != name);
            unsaved.push((name.to_owned(), text));
            if let Some(storage) = local_storage() {
                unsaved.retain(|(name, text)| storage.set_item(&key(name), text).is_err());
            }
        });
    }

    pub fn export(self) -> String {
        // Of two entries with one name the later stays, which is the unsaved one.
        let stored = stored_entries().unwrap_or_default();
        let entries = stored.into_iter().chain(self.unsaved.get_untracked()).collect();
        data::to_json(&Export { mutarium: VERSION, entries })
    }
}

/// The entries of an export, or the reason why it cannot be read.
pub fn read_export(json: &str) -> Result<BTreeMap<String, String>, String> {
    match data::from_json::<Export>(json) {
        Some(export) if export.mutarium == VERSION => Ok(export.entries),
        Some(_) => Err("it comes from a newer release of mutarium".to_owned()),
        None => Err("it is not an export of mutarium's progress".to_owned()),
    }
}

/// The version is in the key, so a release that changes the format leaves the older entries whole.
fn key(name: &str) -> String {
    format!("mutarium/{VERSION}/{name}")
}

fn local_storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn stored_entries() -> Option<Vec<(String, String)>> {
    let (storage, prefix) = (local_storage()?, key(""));
    let entry = |index| {
        let key = storage.key(index).ok()??;
        Some((key.strip_prefix(&prefix)?.to_owned(), storage.get_item(&key).ok()??))
    };
    Some((0..storage.length().ok()?).filter_map(entry).collect())
}
