//! Open files.

use super::{FileTimes, Metadata, Permissions};
use crate::fmt::{self, Formatter};
use crate::io::{Error, ErrorKind, Result, Seek, SeekFrom};
use crate::machine::descriptors::{self as flags, Lock};
use crate::machine::errno::EAGAIN;
use crate::machine::nodes::Id;
use crate::machine::{system, transfer};
use crate::os::fd::OwnedFd;
use crate::path::{Path, PathBuf};
use crate::time::SystemTime;

pub struct File(pub(crate) OwnedFd);

holds_descriptor!(File: Read Write FromRawFd);

impl File {
    pub fn options() -> OpenOptions { OpenOptions::new() }
    pub fn open<P: AsRef<Path>>(path: P) -> Result<File> { File::options().read(true).open(path) }
    pub fn create<P: AsRef<Path>>(path: P) -> Result<File> { File::options().write(true).create(true).truncate(true).open(path) }
    pub fn create_new<P: AsRef<Path>>(path: P) -> Result<File> { File::options().read(true).write(true).create_new(true).open(path) }

    fn node(&self) -> Result<Id> { Ok(system().node_of(self.0.fd)?) }
    pub fn metadata(&self) -> Result<Metadata> { self.node().map(Metadata::of) }
    pub fn try_clone(&self) -> Result<File> { self.0.try_clone().map(File) }
    pub fn sync_all(&self) -> Result<()> { Ok(system().synchronise(self.0.fd)?) }
    pub fn sync_data(&self) -> Result<()> { self.sync_all() }
    pub fn set_permissions(&self, permissions: Permissions) -> Result<()> { Ok(system().set_mode(self.node()?, permissions.0)?) }
    pub fn set_times(&self, times: FileTimes) -> Result<()> { Ok(system().set_times(self.node()?, times.accessed, times.modified)?) }
    pub fn set_modified(&self, time: SystemTime) -> Result<()> { self.set_times(FileTimes::new().set_modified(time)) }

    pub fn set_len(&self, size: u64) -> Result<()> {
        Ok(system().set_size(self.0.fd, i64::try_from(size).map_err(|error| Error::new(ErrorKind::InvalidInput, error))?)?)
    }

    pub fn lock(&self) -> Result<()> { Ok(transfer::lock(self.0.fd, Lock::Exclusive)?) }
    pub fn lock_shared(&self) -> Result<()> { Ok(transfer::lock(self.0.fd, Lock::Shared)?) }
    pub fn unlock(&self) -> Result<()> { Ok(system().try_lock(self.0.fd, Lock::None)?) }
    pub fn try_lock(&self) -> crate::result::Result<(), TryLockError> { self.attempt(Lock::Exclusive) }
    pub fn try_lock_shared(&self) -> crate::result::Result<(), TryLockError> { self.attempt(Lock::Shared) }

    fn attempt(&self, lock: Lock) -> crate::result::Result<(), TryLockError> {
        system().try_lock(self.0.fd, lock).map_err(|errno| if errno == EAGAIN { TryLockError::WouldBlock } else { TryLockError::Error(errno.into()) })
    }
}

impl Seek for &File {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> { Ok(system().seek(self.0.fd, target)?) }
}

impl Seek for File {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> { (&*self).seek(target) }
}

impl Seek for crate::sync::Arc<File> {
    fn seek(&mut self, target: SeekFrom) -> Result<u64> { (&**self).seek(target) }
}

reads_descriptor!(crate::sync::Arc<File>);
writes_descriptor!(crate::sync::Arc<File>);

impl fmt::Debug for File {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("File");
        fields.field("fd", &self.0.fd);
        if let Ok(opening) = system().opening(self.0.fd) {
            if let Ok(path) = system().any_path_of(opening.node) {
                fields.field("path", &PathBuf(path));
            }
            fields.field("read", &opening.reads()).field("write", &opening.writes());
        }
        fields.finish()
    }
}

pub enum TryLockError {
    Error(Error),
    WouldBlock,
}

impl fmt::Debug for TryLockError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            TryLockError::Error(error) => fmt::Debug::fmt(error, f),
            TryLockError::WouldBlock => fmt::Debug::fmt("WouldBlock", f),
        }
    }
}

error_text!(TryLockError, |error| match error {
    TryLockError::Error(_) => "lock acquisition failed due to I/O error",
    TryLockError::WouldBlock => "lock acquisition failed because the operation would block",
});

impl From<TryLockError> for Error {
    fn from(error: TryLockError) -> Error {
        match error { TryLockError::Error(error) => error, TryLockError::WouldBlock => ErrorKind::WouldBlock.into() }
    }
}

#[derive(Clone, Debug)]
pub struct OpenOptions {
    read: bool,
    write: bool,
    append: bool,
    truncate: bool,
    create: bool,
    create_new: bool,
    pub(crate) custom_flags: i32,
    pub(crate) mode: u32,
}

macro_rules! switches {
    ($($switch:ident)*) => {$(
        pub fn $switch(&mut self, $switch: bool) -> &mut OpenOptions {
            self.$switch = $switch;
            self
        }
    )*};
}

impl OpenOptions {
    pub fn new() -> OpenOptions {
        OpenOptions { read: false, write: false, append: false, truncate: false, create: false, create_new: false, custom_flags: 0, mode: 0o666 }
    }

    switches!(read write append truncate create create_new);

    pub fn open<P: AsRef<Path>>(&self, path: P) -> Result<File> { self.open_path(path.as_ref()) }

    fn open_path(&self, path: &Path) -> Result<File> {
        Ok(File(OwnedFd { fd: system().open(super::at(path)?, self.flags()?, self.mode)? }))
    }

    fn flags(&self) -> Result<i32> {
        let writes = self.write || self.append;
        let is_pointless = self.append && self.truncate && !self.create_new;
        if is_pointless || !writes && (self.truncate || self.create || self.create_new) {
            return Err(Error::new(ErrorKind::InvalidInput, "creating or truncating a file requires write or append access"));
        }
        let access = match (self.read, writes) {
            (true, false) => flags::READ_ONLY,
            (false, true) => flags::WRITE_ONLY,
            (true, true) => flags::READ_WRITE,
            (false, false) => return Err(Error::new(ErrorKind::InvalidInput, "must specify at least one of read, write, or append access")),
        };
        let flag = |is_set: bool, flag: i32| if is_set { flag } else { 0 };
        Ok(access | flags::CLOSE_ON_EXEC | self.custom_flags & !flags::ACCESS
            | flag(self.append, flags::APPEND)
            | flag(self.truncate, flags::TRUNCATE)
            | flag(self.create, flags::CREATE)
            | flag(self.create_new, flags::CREATE | flags::EXCLUSIVE))
    }
}
