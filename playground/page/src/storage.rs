//! What the page remembers, in the browser's local storage.
//!
//! Each draft and each finished lesson has an entry of its own, so that two tabs never write over each
//! other's news. What the browser will not take stays in memory, where an export still finds it.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Copy)]
pub struct Storage {
    unsaved: RwSignal<BTreeMap<String, String>>,
    /// Notified of every change, in this tab or another.
    changed: Trigger,
}

/// Every entry by name, as a file.
#[derive(Serialize, Deserialize)]
struct Export {
    mutarium: u32,
    entries: BTreeMap<String, String>,
}

impl Storage {
    pub fn open() -> Self {
        let storage = Self { unsaved: RwSignal::default(), changed: Trigger::new() };
        window_event_listener(leptos::ev::storage, move |_| storage.changed.notify());
        storage
    }

    /// Whether there is work that a reload would lose.
    pub fn is_failing(self) -> bool {
        !self.unsaved.read().is_empty()
    }

    /// Reactive, as are all reads.
    pub fn text(self, name: &str) -> Option<String> {
        self.changed.track();
        let unsaved = self.unsaved.read_untracked().get(name).cloned();
        unsaved.or_else(|| local_storage()?.get_item(&key(name)).ok()?)
    }

    pub fn get<T: DeserializeOwned>(self, name: &str) -> Option<T> {
        serde_json::from_str(&self.text(name)?).ok()
    }

    pub fn set(self, name: &str, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(value) {
            self.set_text(name, json);
        }
    }

    pub fn set_text(self, name: &str, text: String) {
        self.unsaved.update(|unsaved| {
            unsaved.insert(name.to_owned(), text);
            if let Some(storage) = local_storage() {
                unsaved.retain(|name, text| storage.set_item(&key(name), text).is_err());
            }
        });
        self.changed.notify();
    }

    pub fn export(self) -> String {
        let mut entries = stored_entries().unwrap_or_default();
        entries.extend(self.unsaved.get_untracked());
        serde_json::to_string(&Export { mutarium: VERSION, entries }).unwrap_or_default()
    }
}

/// The entries of an export, or the reason why it cannot be read.
pub fn read_export(json: &str) -> Result<BTreeMap<String, String>, String> {
    match serde_json::from_str::<Export>(json) {
        Ok(export) if export.mutarium == VERSION => Ok(export.entries),
        Ok(_) => Err("it comes from a newer release of mutarium".to_owned()),
        Err(_) => Err("it is not an export of mutarium's progress".to_owned()),
    }
}

/// The version is in the key, so a release that changes the format leaves the older entries whole.
fn key(name: &str) -> String {
    format!("mutarium/{VERSION}/{name}")
}

fn local_storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn stored_entries() -> Option<BTreeMap<String, String>> {
    let (storage, prefix) = (local_storage()?, key(""));
    let entry = |index| {
        let key = storage.key(index).ok()??;
        Some((key.strip_prefix(&prefix)?.to_owned(), storage.get_item(&key).ok()??))
    };
    Some((0..storage.length().ok()?).filter_map(entry).collect())
}
