//! The file system, which lies in the test's own memory.

mod file;
mod folders;
mod metadata;

pub use self::file::{File, OpenOptions, TryLockError};
pub use self::folders::{DirBuilder, DirEntry, ReadDir, create_dir, create_dir_all, read_dir, remove_dir, remove_dir_all};
pub use self::metadata::{FileTimes, FileType, Metadata, Permissions};

use crate::io::{self, Error, ErrorKind, Read, Result, Write};
use crate::machine::names::At;
use crate::machine::nodes::Id;
use crate::machine::system;
use crate::os::unix::fs::OpenOptionsExt;
use crate::path::{Path, PathBuf};

pub(crate) fn without_nul(bytes: &[u8]) -> Result<&[u8]> {
    if bytes.contains(&0) { Err(Error::with_message(ErrorKind::InvalidInput, "file name contained an unexpected NUL byte")) } else { Ok(bytes) }
}

pub(crate) fn at(path: &Path) -> Result<At<'_>> { Ok((system().working_folder, without_nul(&path.0)?)) }

pub(crate) fn find(path: &Path, follows: bool) -> Result<Id> {
    let (start, path) = at(path)?;
    Ok(system().find(start, path, follows)?)
}

pub fn metadata<P: AsRef<Path>>(path: P) -> Result<Metadata> { path.as_ref().metadata() }
pub fn symlink_metadata<P: AsRef<Path>>(path: P) -> Result<Metadata> { path.as_ref().symlink_metadata() }
pub fn canonicalize<P: AsRef<Path>>(path: P) -> Result<PathBuf> { path.as_ref().canonicalize() }
pub fn read_link<P: AsRef<Path>>(path: P) -> Result<PathBuf> { path.as_ref().read_link() }
pub fn exists<P: AsRef<Path>>(path: P) -> Result<bool> { path.as_ref().try_exists() }
pub fn remove_file<P: AsRef<Path>>(path: P) -> Result<()> { Ok(system().remove(at(path.as_ref())?, false)?) }
pub fn read_to_string<P: AsRef<Path>>(path: P) -> Result<String> { io::read_to_string(File::open(path)?) }
pub fn write<P: AsRef<Path>, C: AsRef<[u8]>>(path: P, content: C) -> Result<()> { File::create(path)?.write_all(content.as_ref()) }
pub fn soft_link<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> Result<()> { crate::os::unix::fs::symlink(original, link) }

pub fn read<P: AsRef<Path>>(path: P) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn rename<P: AsRef<Path>, Q: AsRef<Path>>(from: P, to: Q) -> Result<()> { Ok(system().rename(at(from.as_ref())?, at(to.as_ref())?, true)?) }

pub fn hard_link<P: AsRef<Path>, Q: AsRef<Path>>(original: P, link: Q) -> Result<()> {
    Ok(system().make_hard_link(find(original.as_ref(), false)?, at(link.as_ref())?)?)
}

pub fn set_permissions<P: AsRef<Path>>(path: P, permissions: Permissions) -> Result<()> {
    Ok(system().set_mode(find(path.as_ref(), true)?, permissions.0)?)
}

pub fn copy<P: AsRef<Path>, Q: AsRef<Path>>(from: P, to: Q) -> Result<u64> {
    let mut source = File::open(from)?;
    let metadata = source.metadata()?;
    if !metadata.is_file() {
        let complaint = "the source path is neither a regular file nor a symlink to a regular file";
        return Err(Error::with_message(ErrorKind::InvalidInput, complaint));
    }
    let mut target = File::options().write(true).create(true).truncate(true).mode(metadata.0.mode).open(to)?;
    if target.metadata()?.is_file() {
        target.set_permissions(metadata.permissions())?;
    }
    io::copy(&mut source, &mut target)
}

impl Path {
    pub fn metadata(&self) -> Result<Metadata> { find(self, true).map(Metadata::of) }
    pub fn symlink_metadata(&self) -> Result<Metadata> { find(self, false).map(Metadata::of) }
    pub fn canonicalize(&self) -> Result<PathBuf> { Ok(PathBuf(system().real_path(at(self)?.0, &self.0)?)) }
    pub fn read_link(&self) -> Result<PathBuf> { Ok(PathBuf(system().read_link(at(self)?)?.to_vec())) }
    pub fn read_dir(&self) -> Result<ReadDir> { read_dir(self) }
    pub fn exists(&self) -> bool { find(self, true).is_ok() }
    pub fn is_file(&self) -> bool { self.metadata().is_ok_and(|metadata| metadata.is_file()) }
    pub fn is_dir(&self) -> bool { self.metadata().is_ok_and(|metadata| metadata.is_dir()) }
    pub fn is_symlink(&self) -> bool { self.symlink_metadata().is_ok_and(|metadata| metadata.is_symlink()) }

    pub fn try_exists(&self) -> Result<bool> {
        match find(self, true) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
            found => found.map(|_| true),
        }
    }
}
