//! Lets tests read the files of one real folder. Nothing here can write.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use mutarium_lab::{Disk, Entry};

use crate::input;

/// A test that reads a larger file is unsupported.
const FILE_BYTES: u64 = 256 << 20;

/// It remembers each answer, so the original and all mutants see the same files even while someone edits them.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    entries: Answers<Entry>,
    names: Answers<Vec<String>>,
    contents: Answers<Arc<[u8]>>,
}

#[derive(Debug)]
struct Answers<T>(Mutex<HashMap<String, Option<T>>>);

impl<T: Clone> Answers<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn known(&self) -> std::sync::MutexGuard<'_, HashMap<String, Option<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `find` may ask again, so it runs without the lock. If two threads find an answer, the first one's counts.
    fn get(&self, path: &str, find: impl FnOnce() -> Option<T>) -> Option<T> {
        if let Some(known) = self.known().get(path) {
            return known.clone();
        }
        let found = find();
        self.known().entry(path.to_owned()).or_insert(found).clone()
    }
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), entries: Answers::new(), names: Answers::new(), contents: Answers::new() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The paths that have been looked at, whether or not anything was there. All that has been read is among them.
    pub fn looked_at(&self) -> Vec<PathBuf> {
        self.entries.known().keys().map(|path| self.root.join(path)).collect()
    }

    /// The folders whose names have been read.
    pub fn listed(&self) -> Vec<PathBuf> {
        self.names.known().keys().map(|path| self.root.join(path)).collect()
    }

    fn look_at(&self, path: &str) -> Option<Entry> {
        if path.is_empty() {
            return Some(Entry::Folder);
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        // On Windows, a name can hold a separator or a drive.
        let is_one_name = Path::new(name).components().eq([Component::Normal(name.as_ref())]);
        if !is_one_name || self.entry(folder)? != Entry::Folder {
            return None;
        }
        let real = self.root.join(path);
        let metadata = fs::symlink_metadata(&real).ok()?;
        if metadata.is_symlink() {
            Some(Entry::Link { target: input::with_slashes(&fs::read_link(real).ok()?) })
        } else if metadata.is_dir() {
            Some(Entry::Folder)
        } else {
            // Reading a device or a pipe could have an effect, or wait for ever.
            let is_executable = is_executable(&metadata);
            metadata.is_file().then_some(Entry::File { bytes: metadata.len(), is_executable })
        }
    }
}

impl Disk for Folder {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.entries.get(path, || self.look_at(path))
    }

    fn names(&self, folder: &str) -> Option<Vec<String>> {
        self.names.get(folder, || {
            self.entry(folder).filter(|entry| *entry == Entry::Folder)?;
            let entries = fs::read_dir(self.root.join(folder)).ok()?;
            Some(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
        })
    }

    fn content(&self, file: &str) -> Option<Arc<[u8]>> {
        self.contents.get(file, || match self.entry(file)? {
            Entry::File { bytes: ..=FILE_BYTES, .. } => fs::read(self.root.join(file)).ok().map(Arc::from),
            Entry::File { .. } | Entry::Folder | Entry::Link { .. } => None,
        })
    }
}

#[cfg(unix)]
fn is_executable(metadata: &Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&metadata.permissions()) & 0o100 != 0
}

#[cfg(not(unix))]
fn is_executable(_: &Metadata) -> bool {
    false
}
