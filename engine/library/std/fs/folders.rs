//! Making, listing and removing folders.

use super::{FileType, Metadata, at, find};
use crate::ffi::OsString;
use crate::fmt::{self, Debug, Formatter};
use crate::io::{ErrorKind, Result};
use crate::machine::errno::ENOTDIR;
use crate::machine::nodes::{FOLDER, Id, LINK, MAY_READ};
use crate::machine::{Outcome, system};
use crate::path::{Path, PathBuf};

pub fn create_dir<P: AsRef<Path>>(path: P) -> Result<()> { DirBuilder::new().create(path) }
pub fn create_dir_all<P: AsRef<Path>>(path: P) -> Result<()> { DirBuilder::new().recursive(true).create(path) }
pub fn remove_dir<P: AsRef<Path>>(path: P) -> Result<()> { Ok(system().remove(at(path.as_ref())?, true)?) }

pub fn remove_dir_all<P: AsRef<Path>>(path: P) -> Result<()> {
    let node = find(path.as_ref(), false)?;
    let is_link = system().node(node).kind() == LINK;
    if !is_link {
        empty(node)?;
    }
    Ok(system().remove(at(path.as_ref())?, !is_link)?)
}

fn empty(folder: Id) -> Outcome<()> {
    for (_, name, node) in list(folder)? {
        let is_folder = system().node(node).kind() == FOLDER;
        if is_folder {
            empty(node)?;
        }
        system().remove((folder, &name), is_folder)?;
    }
    Ok(())
}

fn list(folder: Id) -> Outcome<Vec<(u64, Vec<u8>, Id)>> {
    if system().node(folder).kind() != FOLDER {
        return Err(ENOTDIR);
    }
    system().node(folder).status.permits(MAY_READ)?;
    Ok(system().listing(folder))
}

#[derive(Debug)]
pub struct DirBuilder {
    pub(crate) mode: u32,
    recursive: bool,
}

impl DirBuilder {
    pub fn new() -> DirBuilder { DirBuilder { mode: 0o777, recursive: false } }

    pub fn recursive(&mut self, recursive: bool) -> &mut DirBuilder {
        self.recursive = recursive;
        self
    }

    pub fn create<P: AsRef<Path>>(&self, path: P) -> Result<()> {
        if self.recursive { self.create_all(path.as_ref()) } else { self.create_one(path.as_ref()) }
    }

    fn create_one(&self, path: &Path) -> Result<()> { Ok(system().make_folder(at(path)?, self.mode)?) }

    fn create_all(&self, path: &Path) -> Result<()> {
        let Some(parent) = path.parent() else { return Ok(()) };
        let made = match self.create_one(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => self.create_all(parent).and_then(|()| self.create_one(path)),
            made => made,
        };
        if made.is_err() && path.is_dir() { Ok(()) } else { made }
    }
}

/// It holds the names that the folder had when it was opened.
pub struct ReadDir {
    path: PathBuf,
    folder: Id,
    entries: crate::vec::IntoIter<(u64, Vec<u8>, Id)>,
}

pub struct DirEntry {
    folder_path: PathBuf,
    folder: Id,
    name: OsString,
    pub(crate) node: Id,
}

pub fn read_dir<P: AsRef<Path>>(path: P) -> Result<ReadDir> {
    let folder = find(path.as_ref(), true)?;
    Ok(ReadDir { path: path.as_ref().to_path_buf(), folder, entries: list(folder)?.into_iter() })
}

impl Iterator for ReadDir {
    type Item = Result<DirEntry>;

    fn next(&mut self) -> Option<Result<DirEntry>> {
        let (_, name, node) = self.entries.next()?;
        Some(Ok(DirEntry { folder_path: self.path.clone(), folder: self.folder, name: OsString(name), node }))
    }
}

impl DirEntry {
    pub fn path(&self) -> PathBuf { self.folder_path.join(&self.name) }
    pub fn file_name(&self) -> OsString { self.name.clone() }
    pub fn file_type(&self) -> Result<FileType> { Ok(Metadata::of(self.node).file_type()) }
    pub fn metadata(&self) -> Result<Metadata> { Ok(Metadata::of(system().find(self.folder, &self.name.0, false)?)) }
}

impl Debug for ReadDir {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("ReadDir").field(&self.path).finish() }
}

impl Debug for DirEntry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("DirEntry").field(&self.path()).finish() }
}
