//! What the page remembers, in the browser's local storage.
//!
//! Each draft and each finished lesson has an entry of its own, so that two tabs never overwrite each
//! other's changes. What the browser refuses to store stays in memory, where an export still finds it.
//!
//! Courses can share an origin and the names of their lessons, so the keys of a lesson's entries also name the course.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{data, glue};

const VERSION: u32 = 1;
/// How the names of those entries start that belong to a course.
const OF_A_COURSE: [&str; 3] = ["draft/lesson/", "history/lesson/", "solved/"];
/// What stands before such a name in its key, followed by the course and a space.
const COURSE_PREFIX: &str = "course/";

pub type Entries = BTreeMap<String, String>;

#[derive(Clone, Copy)]
pub struct Storage {
    /// The name and text of each entry that the browser refused. This signal also fires whenever any entry
    /// changes, in this tab or another.
    unsaved: RwSignal<Vec<(String, String)>>,
    course: &'static str,
}

/// Every entry by name, as a file.
#[derive(Serialize, Deserialize)]
struct Export {
    mutarium: u32,
    entries: Entries,
}

impl Storage {
    pub fn open(course_name: &str) -> Self {
        let path = location().pathname().unwrap_or_default();
        let course = format!("{}#{course_name}", path.trim_end_matches("index.html")).leak();
        let storage = Self { unsaved: RwSignal::default(), course };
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
        let stored = |key: String| local_storage()?.get_item(&key).ok()?;
        // Release 0.1 did not say which course an entry is of, so each course starts from those entries.
        unsaved.or_else(|| stored(self.key(name))).or_else(|| stored(key(name)))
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
                unsaved.retain(|(name, text)| storage.set_item(&self.key(name), text).is_err());
            }
        });
        glue::ask_to_persist();
    }

    /// All entries but those of other courses.
    pub fn export(self) -> String {
        let mut courses = entries_by_course();
        let stored = ["", self.course].into_iter().filter_map(|course| courses.remove(course)).flatten();
        // Of two entries with one name the later stays.
        let entries = stored.chain(self.unsaved.get_untracked()).collect();
        data::to_json(&Export { mutarium: VERSION, entries })
    }

    /// The address and the entries of each other course, while this one has none. It may be this one, moved.
    pub fn other_courses(self) -> Vec<(String, Entries)> {
        self.track();
        let courses = entries_by_course();
        if courses.contains_key(self.course) {
            return Vec::new();
        }
        let located = |(course, entries): (String, _)| Some((course.split_once('#')?.0.to_owned(), entries));
        courses.into_iter().filter_map(located).collect()
    }

    fn key(self, name: &str) -> String {
        match OF_A_COURSE.iter().any(|start| name.starts_with(start)) {
            true => key(&format!("{COURSE_PREFIX}{} {name}", self.course)),
            false => key(name),
        }
    }
}

/// The entries of an export, or the reason why it cannot be read.
pub fn read_export(json: &str) -> Result<Entries, String> {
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

/// Those of no course are under the empty name.
fn entries_by_course() -> BTreeMap<String, Entries> {
    let mut courses = BTreeMap::<String, Entries>::new();
    for (key, text) in stored_entries().unwrap_or_default() {
        let of_course = key.strip_prefix(COURSE_PREFIX).and_then(|rest| rest.rsplit_once(' '));
        let (course, name) = of_course.unwrap_or(("", &key));
        courses.entry(course.to_owned()).or_default().insert(name.to_owned(), text);
    }
    courses
}
