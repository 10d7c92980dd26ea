//! What is known of a file beside its content.

use crate::fmt::{self, Debug, Formatter};
use crate::io::Result;
use crate::machine::nodes::{BLOCK_DEVICE, DEVICE, FILE, FOLDER, Id, KIND, LINK, PIPE, Status};
use crate::machine::system;
use crate::time::SystemTime;

#[derive(Clone)]
pub struct Metadata(pub(crate) Status);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FileType(pub(crate) u32);

/// The whole mode, with the file's kind.
#[derive(Clone, PartialEq, Eq)]
pub struct Permissions(pub(crate) u32);

#[derive(Clone, Copy, Debug, Default)]
pub struct FileTimes {
    pub(super) accessed: Option<SystemTime>,
    pub(super) modified: Option<SystemTime>,
}

impl Metadata {
    pub(super) fn of(node: Id) -> Metadata { Metadata(system().node(node).status) }
    pub fn file_type(&self) -> FileType { FileType(self.0.kind()) }
    pub fn is_dir(&self) -> bool { self.file_type().is_dir() }
    pub fn is_file(&self) -> bool { self.file_type().is_file() }
    pub fn is_symlink(&self) -> bool { self.file_type().is_symlink() }
    pub fn len(&self) -> u64 { self.0.size }
    pub fn permissions(&self) -> Permissions { Permissions(self.0.mode) }
    pub fn modified(&self) -> Result<SystemTime> { Ok(self.0.modified) }
    pub fn accessed(&self) -> Result<SystemTime> { Ok(self.0.accessed) }
    pub fn created(&self) -> Result<SystemTime> { Ok(self.0.created) }
}

impl FileType {
    pub fn is_dir(&self) -> bool { self.0 == FOLDER }
    pub fn is_file(&self) -> bool { self.0 == FILE }
    pub fn is_symlink(&self) -> bool { self.0 == LINK }
}

impl Permissions {
    pub fn readonly(&self) -> bool { self.0 & 0o222 == 0 }
    pub fn set_readonly(&mut self, readonly: bool) { self.0 = if readonly { self.0 & !0o222 } else { self.0 | 0o222 } }
}

impl FileTimes {
    pub fn new() -> FileTimes { FileTimes::default() }
    pub fn set_accessed(self, time: SystemTime) -> FileTimes { FileTimes { accessed: Some(time), ..self } }
    pub fn set_modified(self, time: SystemTime) -> FileTimes { FileTimes { modified: Some(time), ..self } }
}

impl Debug for Metadata {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Metadata");
        fields.field("file_type", &self.file_type()).field("permissions", &self.permissions()).field("len", &self.len());
        fields.field("modified", &self.0.modified).field("accessed", &self.0.accessed).field("created", &self.0.created);
        fields.finish_non_exhaustive()
    }
}

impl Debug for FileType {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("FileType");
        fields.field("is_file", &self.is_file()).field("is_dir", &self.is_dir()).field("is_symlink", &self.is_symlink());
        fields.finish_non_exhaustive()
    }
}

impl Debug for Permissions {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let inner = fmt::from_fn(|f| f.debug_struct("FilePermissions").field("mode", &format_args!("{}", mode_text(self.0))).finish());
        f.debug_tuple("Permissions").field(&inner).finish()
    }
}

/// In octal and, if the kind is known, as `ls` shows it.
fn mode_text(mode: u32) -> String {
    let kind = match mode & KIND {
        FILE => '-',
        FOLDER => 'd',
        LINK => 'l',
        DEVICE => 'c',
        BLOCK_DEVICE => 'b',
        PIPE => 'p',
        _ => return format!("0o{mode:06o}"),
    };
    let mut text = format!("0o{mode:06o} ({kind}");
    for (shift, special, letters) in [(6, 0o4000, b"-xSs"), (3, 0o2000, b"-xSs"), (0, 0o1000, b"-xTt")] {
        let bits = mode >> shift;
        text.push(if bits & 4 != 0 { 'r' } else { '-' });
        text.push(if bits & 2 != 0 { 'w' } else { '-' });
        text.push(letters[(bits & 1) as usize + 2 * (mode & special != 0) as usize] as char);
    }
    text + ")"
}
