//! A visitor's version of one snippet. The playground, each example, each lesson and each shared link has a
//! draft of its own, so opening one never touches another.

use std::collections::BTreeMap;

use leptos::prelude::*;
use mutarium_lessons::Lesson;
use mutarium_report::{Block, Edition, Options};
use serde::{Deserialize, Serialize};

use crate::data;
use crate::history::{self, History, Version};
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
    /// The path of the source, where it is one file of a package.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The other files, by their paths.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Entry {
    work: Work,
    /// The fingerprint of the original that the work began from.
    start: Option<String>,
    /// Release 0.1 kept one earlier version here. Opening the draft moves it to the history.
    #[serde(skip_serializing)]
    replaced: Option<Work>,
}

#[derive(Clone, Copy)]
pub struct Draft {
    pub source: RwSignal<String>,
    pub settings: RwSignal<Settings>,
    pub history: StoredValue<History>,
    start: RwSignal<String>,
    original: StoredValue<Work>,
    solution: Option<&'static str>,
    notices: Notices,
}

impl Work {
    pub fn new(source: &str) -> Self {
        let Options { operators, fuel, edition, include_ignored, block, files, .. } = Options::default();
        Self {
            source: source.to_owned(),
            settings: Settings { operators, fuel, edition, include_ignored, block, file: None, files },
        }
    }

    pub fn starter_of(lesson: &Lesson) -> Self {
        let mut work = Self::new(&lesson.starter);
        work.settings.operators.clone_from(&lesson.operators);
        work.settings.files.clone_from(&lesson.files);
        work
    }

    pub fn bytes(&self) -> usize {
        self.source.len() + self.settings.files.values().map(String::len).sum::<usize>()
    }

    /// Whether an edit has removed most of some file.
    fn loses_much_in(&self, after: &Work) -> bool {
        let mut others = self
            .settings
            .files
            .iter()
            .filter_map(|(path, text)| Some((text, after.settings.files.get(path)?)));
        history::loses_much(&self.source, &after.source)
            || others.any(|(before, after)| history::loses_much(before, after))
    }
}

impl Settings {
    pub fn options(self) -> Options {
        let (Self { operators, fuel, edition, include_ignored, block, file, files }, usual) =
            (self, Options::default());
        let (file, fragment) = (file.unwrap_or_else(|| usual.file.clone()), block.is_none());
        Options { file, operators, fuel, edition, include_ignored, block, files, fragment, ..usual }
    }
}

impl Draft {
    /// Nothing is stored until the first change. The history leaves out what a button brings back anyway: the original, and
    /// a lesson's solution.
    pub fn open(name: &str, original: Work, solution: Option<&'static str>) -> Self {
        let (storage, notices) = (expect_context::<Storage>(), expect_context::<Notices>());
        let (history, name) = (History::of(storage, name), format!("{ENTRY_PREFIX}{name}"));
        let stored = untrack(|| storage.get::<Entry>(&name));
        if stored.is_none()
            && let Some(damaged) = untrack(|| storage.text(&name))
        {
            storage.set_text(&format!("damaged/{name}"), damaged);
            notices.say(
                "Your saved draft could not be read. It is kept, and is part of an export of your progress.",
            );
        }
        let start = data::fingerprint(&original.source);
        let mut synced = Entry { work: original.clone(), start: Some(start.clone()), replaced: None };
        // A draft that is as it began follows an original that has changed since.
        if let Some(stored) = stored.filter(|it| it.start != Some(data::fingerprint(&it.work.source))) {
            synced = Entry { start: stored.start.or(synced.start), ..stored };
        } else if let Some(stored) = untrack(|| storage.get::<Entry>(&name)) {
            synced.work.settings = stored.work.settings;
            storage.set(&name, &synced);
        }
        if let Some(replaced) = synced.replaced.take() {
            history.remember(replaced);
            storage.set(&name, &synced);
        }
        let draft = Self {
            source: RwSignal::new(synced.work.source.clone()),
            settings: RwSignal::new(synced.work.settings.clone()),
            history: StoredValue::new(history),
            start: RwSignal::new(synced.start.clone().unwrap_or(start)),
            original: StoredValue::new(original),
            solution,
            notices,
        };
        // `synced` is what this tab and the storage last both held. An edit here is stored; failing that, an edit
        // that another tab has stored is shown.
        effect(move || {
            storage.track();
            let here = Entry { work: draft.work(), start: Some(draft.start.get()), replaced: None };
            if here != synced {
                if synced.work.loses_much_in(&here.work) {
                    draft.remember(synced.work.clone());
                }
                storage.set(&name, &here);
                synced = here;
            } else if let Some(stored) = storage.get::<Entry>(&name).filter(|it| it.work != synced.work) {
                draft.show(stored.work.clone());
                synced.work = stored.work;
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

    /// Whether the original has changed since the work began from it.
    pub fn is_behind(self) -> bool {
        *self.start.read() != data::fingerprint(&self.original.read_value().source)
    }

    /// From now on the work counts as begun from today's original.
    pub fn catch_up(self) {
        self.start.set(data::fingerprint(&self.original.read_value().source));
    }

    pub fn reset(self) {
        self.catch_up();
        self.replace(self.original.get_value(), "The snippet is back as it began.");
    }

    pub fn replace_source(self, source: String, notice: &str) {
        self.replace(Work { source, settings: self.settings.get_untracked() }, notice);
    }

    /// Brings back the newest version that differs from the present one.
    pub fn restore(self) {
        let (current, versions) = untrack(|| (self.work(), self.history.read_value().versions()));
        match versions.into_iter().find(|version| version.work != current) {
            Some(version) => self.replace(version.work, "The earlier version is back."),
            None => self.notices.say("There is no other version."),
        }
    }

    pub fn replace(self, work: Work, notice: &str) {
        let current = untrack(|| self.work());
        if current != work {
            self.remember(current.clone());
            self.show(work.clone());
            let holds = move || self.work() == work;
            self.notices.offer_undo(notice, holds, move || {
                self.remember(untrack(|| self.work()));
                self.show(current.clone());
            });
        }
    }

    fn remember(self, work: Work) {
        if work != *self.original.read_value() && Some(&*work.source) != self.solution {
            self.history.read_value().remember(work);
        }
    }

    fn show(self, work: Work) {
        self.source.set(work.source);
        self.settings.set(work.settings);
    }
}

/// Gives a draft that has no entry yet the one that is stored under another name.
pub fn inherit(storage: Storage, name: &str, former: &str) {
    let [name, former] = [name, former].map(|name| format!("{ENTRY_PREFIX}{name}"));
    if let (None, Some(text)) = untrack(|| (storage.text(&name), storage.text(&former))) {
        storage.set_text(&name, text);
    }
}

/// Stores one entry of an export. A draft that it takes the place of goes to the history, and histories are joined.
pub fn import(storage: Storage, name: &str, text: String) {
    if let Some(draft) = name.strip_prefix(history::ENTRY_PREFIX) {
        let versions: Vec<Version> = data::from_json(&text).unwrap_or_default();
        return versions.into_iter().for_each(|version| History::of(storage, draft).add(version));
    }
    let own = name.strip_prefix(ENTRY_PREFIX).zip(untrack(|| storage.get::<Entry>(name)));
    let Some((draft, own)) = own else { return storage.set_text(name, text) };
    if let Some(imported) = data::from_json::<Entry>(&text) {
        let displaced = Some(own.work).filter(|own| *own != imported.work);
        for work in [imported.replaced.clone(), own.replaced, displaced].into_iter().flatten() {
            History::of(storage, draft).remember(work);
        }
        storage.set(name, &imported);
    }
}
