//! The earlier versions of a draft: whatever a button, an import or a large edit has taken the place of.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::draft::Work;
use crate::storage::Storage;

pub const ENTRY_PREFIX: &str = "history/";

const MAX_VERSIONS: usize = 30;
/// Browsers give a site some 5 MB for all its entries.
const MAX_BYTES: usize = 1_500_000;
/// Less than this is typed again sooner than it is looked for.
const MIN_LOSS_BYTES: usize = 40;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub work: Work,
    /// When it was replaced, in milliseconds since 1970.
    pub time: f64,
}

/// It has an entry of its own, since that of the draft is written again on each keystroke.
pub struct History {
    storage: Storage,
    name: String,
}

impl History {
    pub fn of(storage: Storage, draft: &str) -> Self {
        Self { storage, name: format!("{ENTRY_PREFIX}{draft}") }
    }

    pub fn is_empty(&self) -> bool {
        self.storage.text(&self.name).is_none()
    }

    /// The newest comes first.
    pub fn versions(&self) -> Vec<Version> {
        self.storage.get(&self.name).unwrap_or_default()
    }

    pub fn remember(&self, work: Work) {
        self.add(Version { work, time: js_sys::Date::now() });
    }

    pub fn add(&self, version: Version) {
        let mut versions = leptos::prelude::untrack(|| self.versions());
        versions.retain(|known| known.work != version.work);
        versions.insert(versions.partition_point(|known| known.time > version.time), version);
        versions.truncate(MAX_VERSIONS);
        // A large version was opened or pasted from somewhere else, while a small one may be the only copy.
        let size = |version: &Version| version.work.bytes();
        while versions.iter().map(size).sum::<usize>() > MAX_BYTES
            && let Some(largest) = (1..versions.len()).max_by_key(|&position| size(&versions[position]))
        {
            versions.remove(largest);
        }
        self.storage.set(&self.name, &versions);
    }
}

/// Whether one edit has removed most of a text, as pasting over it does.
pub fn loses_much(before: &str, after: &str) -> bool {
    let kept: HashSet<&str> = after.lines().collect();
    let lost: Vec<&str> = before.lines().filter(|line| !kept.contains(line)).collect();
    // Typing changes one line, however long that is.
    let bytes: usize = lost.iter().map(|line| line.len()).sum();
    bytes >= MIN_LOSS_BYTES.max(before.len() / 2) && (lost.len() > 1 || after.len() < before.len() / 2)
}
