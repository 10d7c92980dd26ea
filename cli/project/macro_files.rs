//! Lets a procedural macro read the files of the package that calls it, and notes what it has seen of them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use mutarium_lab::{Disk, Entry, Machine, Mount};
use serde::{Deserialize, Serialize};

use super::cache::{Digest, digest};
use crate::disk::Folder;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Question {
    Entry,
    Names,
    Content,
}

/// A question about a path in a folder, and the answer that a macro has had.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sighting {
    root: PathBuf,
    question: Question,
    path: String,
    answer: Option<Digest>,
}

pub struct MacroFiles {
    workspace: PathBuf,
    folders: Mutex<HashMap<PathBuf, Arc<Folder>>>,
}

/// A folder, as one call of a macro sees it.
#[derive(Debug)]
struct Watched {
    folder: Arc<Folder>,
    asked: Mutex<BTreeSet<(Question, String)>>,
}

impl MacroFiles {
    pub fn new(workspace: &Path, disk: Arc<Folder>) -> Self {
        Self { workspace: workspace.into(), folders: Mutex::new(HashMap::from([(workspace.into(), disk)])) }
    }

    fn folder(&self, root: &Path) -> Arc<Folder> {
        let mut folders = self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        folders.entry(root.into()).or_insert_with(|| Arc::new(Folder::new(root))).clone()
    }

    /// Gives `run` the machine for a call from the crate that has these variables.
    pub fn watch<T>(
        &self,
        variables: &[(String, String)],
        run: impl FnOnce(Machine) -> T,
    ) -> (Vec<Sighting>, T) {
        let folder_in =
            |wanted: &str| variables.iter().find(|(name, _)| name == wanted).map(|(_, it)| Path::new(it));
        // As under Cargo, a member is compiled in the workspace's folder, and any other package in its own.
        let outside = folder_in("CARGO_MANIFEST_DIR").filter(|package| !package.starts_with(&self.workspace));
        let home = outside.unwrap_or(&self.workspace).to_owned();
        let watched = |root: &Path| {
            (root.to_owned(), Arc::new(Watched { folder: self.folder(root), asked: Mutex::default() }))
        };
        let disks: Vec<_> = [home.as_path()].into_iter().chain(folder_in("OUT_DIR")).map(watched).collect();
        let path_of = |real: &Path| Machine::path_of(&real.to_string_lossy());
        let mounts = disks.iter().map(|(root, disk)| Mount { path: path_of(root), disk: Some(disk.clone()) });
        let result = run(Machine { folder: path_of(&home), mounts: mounts.collect(), ..Machine::default() });
        let mut sightings = Vec::new();
        for (root, disk) in disks {
            for (question, path) in std::mem::take(&mut *disk.asked()) {
                let answer = question.put_to(&disk.folder, &path);
                sightings.push(Sighting { root: root.clone(), question, path, answer });
            }
        }
        (sightings, result)
    }

    pub fn is_unchanged(&self, Sighting { root, question, path, answer }: &Sighting) -> bool {
        question.put_to(&self.folder(root), path) == *answer
    }
}

impl Question {
    fn put_to(self, folder: &Folder, path: &str) -> Option<Digest> {
        Some(match self {
            Question::Entry => digest(format!("{:?}", folder.entry(path)?).as_bytes()),
            Question::Names => digest(format!("{:?}", BTreeSet::from_iter(folder.names(path)?)).as_bytes()),
            Question::Content => digest(&folder.content(path)?),
        })
    }
}

impl Watched {
    fn asked(&self) -> std::sync::MutexGuard<'_, BTreeSet<(Question, String)>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn noting(&self, question: Question, path: &str) -> &Folder {
        self.asked().insert((question, path.to_owned()));
        &self.folder
    }
}

impl Disk for Watched {
    fn entry(&self, path: &str) -> Option<Entry> {
        self.noting(Question::Entry, path).entry(path)
    }

    fn names(&self, folder: &str) -> Option<Vec<String>> {
        self.noting(Question::Names, folder).names(folder)
    }

    fn content(&self, file: &str) -> Option<Arc<[u8]>> {
        self.noting(Question::Content, file).content(file)
    }
}
