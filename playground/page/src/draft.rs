//! A visitor's version of one snippet. The playground, each example, each lesson and each shared link has a
//! draft of its own, so opening one never touches another.

use leptos::prelude::*;
use mutarium_lessons::Lesson;
use mutarium_report::{Block, Edition, Options};
use serde::{Deserialize, Serialize};

use crate::data;
use crate::notice::Notices;
use crate::reactive::effect;
use crate::storage::Storage;

pub const MAX_SOURCE_BYTES: usize = 1_000_000;
const ENTRY_PREFIX: &str = "draft/";

/// A snippet with its settings: what a draft stores and a share link holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub source: String,
    pub settings: Settings,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Settings {
    pub operators: String,
    pub fuel: u32,
    pub edition: Edition,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub include_ignored: bool,
    /// Set for the code block of a page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<Block>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    work: Work,
    /// What the last reset, opened file or import took the place of.
    replaced: Option<Work>,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub source: RwSignal<String>,
    pub settings: RwSignal<Settings>,
    replaced: RwSignal<Option<Work>>,
    original: StoredValue<Work>,
    notices: Notices,
}

impl Work {
    pub fn new(source: &str) -> Self {
        let Options { operators, fuel, edition, include_ignored, block, .. } = Options::default();
        Self {
            source: source.to_owned(),
            settings: Settings { operators, fuel, edition, include_ignored, block },
        }
    }

    pub fn starter_of(lesson: &Lesson) -> Self {
        let mut work = Self::new(&lesson.starter);
        work.settings.operators.clone_from(&lesson.operators);
        work
    }
}

impl Settings {
    pub fn options(self) -> Options {
        let Self { operators, fuel, edition, include_ignored, block } = self;
        Options { operators, fuel, edition, include_ignored, block, ..Options::default() }
    }
}

impl Draft {
    /// Nothing is stored until the first change, so an untouched draft follows a new release's original.
    pub fn open(name: &str, original: Work) -> Self {
        let (storage, notices) = (expect_context::<Storage>(), expect_context::<Notices>());
        let name = format!("{ENTRY_PREFIX}{name}");
        let stored = untrack(|| storage.get::<Entry>(&name));
        if stored.is_none()
            && let Some(damaged) = untrack(|| storage.text(&name))
        {
            storage.set_text(&format!("damaged/{name}"), damaged);
            notices.say(
                "Your saved draft could not be read. It is kept, and is part of an export of your progress.",
            );
        }
        let mut synced = stored.unwrap_or_else(|| Entry { work: original.clone(), replaced: None });
        let draft = Self {
            source: RwSignal::new(synced.work.source.clone()),
            settings: RwSignal::new(synced.work.settings.clone()),
            replaced: RwSignal::new(synced.replaced.clone()),
            original: StoredValue::new(original),
            notices,
        };
        // `synced` is what this tab and the storage last both held. An edit here is stored; failing that, an edit
        // that another tab has stored is shown.
        effect(move || {
            storage.track();
            let here = Entry { work: draft.work(), replaced: draft.replaced.get() };
            if here != synced {
                storage.set(&name, &here);
                synced = here;
            } else if let Some(stored) = storage.get::<Entry>(&name).filter(|stored| *stored != synced) {
                draft.show(stored.work.clone());
                draft.replaced.set(stored.replaced.clone());
                synced = stored;
            }
        });
        draft
    }

    pub fn work(self) -> Work {
        Work { source: self.source.get(), settings: self.settings.get() }
    }

    pub fn is_original(self) -> bool {
        self.work() == *self.original.read_value()
    }

    pub fn can_undo(self) -> bool {
        self.replaced.read().is_some()
    }

    pub fn reset(self) {
        self.replace(self.original.read_value().clone(), "The snippet is back as it began.");
    }

    pub fn replace_source(self, source: String, notice: &str) {
        self.replace(Work { source, settings: self.settings.get_untracked() }, notice);
    }

    /// Swaps the present work with the one that was last replaced, so that undoing can be undone.
    pub fn undo(self) {
        if let Some(earlier) = self.replaced.get_untracked() {
            self.replaced.set(untrack(|| (!self.is_original()).then(|| self.work())));
            self.show(earlier);
        }
    }

    fn replace(self, work: Work, notice: &str) {
        let current = untrack(|| self.work());
        if current != work {
            self.replaced.set(Some(current));
            self.show(work);
            self.notices.offer_undo(notice, move || self.undo());
        }
    }

    fn show(self, work: Work) {
        self.source.set(work.source);
        self.settings.set(work.settings);
    }
}

/// Stores one entry of an export. A draft that it takes the place of can be had back by undoing.
pub fn import(storage: Storage, name: &str, text: String) {
    let is_draft = name.starts_with(ENTRY_PREFIX);
    match (untrack(|| storage.get::<Entry>(name)), data::from_json(&text)) {
        (Some(own), Some(Entry { work, .. })) if own.work != work => {
            storage.set(name, &Entry { work, replaced: Some(own.work) });
        }
        (Some(_), _) if is_draft => {}
        _ => storage.set_text(name, text),
    }
}
