//! The paths of Linux.

mod components;
mod impls;

pub use self::components::{Ancestors, Component, Components, Iter, Prefix, PrefixComponent};

use crate::borrow::Cow;
use crate::ffi::{OsStr, OsString};
use crate::fmt::{self, Formatter};
use crate::io;

pub const MAIN_SEPARATOR: char = '/';
pub const MAIN_SEPARATOR_STR: &str = "/";

pub fn is_separator(character: char) -> bool { character == '/' }

pub struct Path(pub(crate) [u8]);

#[derive(Clone, Default)]
pub struct PathBuf(pub(crate) Vec<u8>);

owned_bytes!(Path, PathBuf, into_boxed_path, into_path_buf);
manages_room!(PathBuf, Path);

/// Where the extension's dot is in a file's name. A dot at its start does not count.
fn last_dot(name: &[u8]) -> Option<usize> { name.iter().rposition(|&byte| byte == b'.').filter(|&dot| dot > 0) }

impl Path {
    pub fn new<S: AsRef<OsStr> + ?Sized>(text: &S) -> &Path { Path::wrap(&S::as_ref(text).0) }
    pub fn as_os_str(&self) -> &OsStr { OsStr::wrap(&self.0) }
    pub fn as_mut_os_str(&mut self) -> &mut OsStr { OsStr::wrap(&self.0) }
    pub fn to_str(&self) -> Option<&str> { self.as_os_str().to_str() }
    pub fn to_string_lossy(&self) -> Cow<'_, str> { self.as_os_str().to_string_lossy() }
    pub fn to_path_buf(&self) -> PathBuf { PathBuf(self.0.to_vec()) }
    pub fn has_root(&self) -> bool { matches!(self.0, [b'/', ..]) }
    pub fn is_absolute(&self) -> bool { self.has_root() }
    pub fn is_relative(&self) -> bool { !self.has_root() }
    pub fn components(&self) -> Components<'_> { Components::of(&self.0) }
    pub fn iter(&self) -> Iter<'_> { Iter(self.components()) }
    pub fn ancestors(&self) -> Ancestors<'_> { Ancestors { next: Some(self) } }
    pub fn display(&self) -> Display<'_> { Display(self) }
    pub fn starts_with<P: AsRef<Path>>(&self, base: P) -> bool { self.after(base.as_ref()).is_some() }

    pub fn strip_prefix<P: AsRef<Path>>(&self, base: P) -> Result<&Path, StripPrefixError> {
        self.after(base.as_ref()).ok_or(StripPrefixError(()))
    }

    fn after(&self, base: &Path) -> Option<&Path> {
        let mut rest = self.components();
        base.components().all(|component| rest.next() == Some(component)).then(|| rest.as_path())
    }

    pub fn ends_with<P: AsRef<Path>>(&self, child: P) -> bool {
        let mut rest = self.components();
        child.as_ref().components().rev().all(|component| rest.next_back() == Some(component))
    }

    pub fn parent(&self) -> Option<&Path> {
        let mut rest = self.components();
        if let Component::RootDir = rest.next_back()? { None } else { Some(rest.as_path()) }
    }

    pub fn file_name(&self) -> Option<&OsStr> {
        if let Component::Normal(name) = self.components().next_back()? { Some(name) } else { None }
    }

    pub fn file_stem(&self) -> Option<&OsStr> {
        let name = &self.file_name()?.0;
        Some(OsStr::wrap(&name[..last_dot(name).unwrap_or(name.len())]))
    }

    pub fn file_prefix(&self) -> Option<&OsStr> {
        let name = &self.file_name()?.0;
        Some(OsStr::wrap(&name[..name[1..].iter().position(|&byte| byte == b'.').map_or(name.len(), |dot| dot + 1)]))
    }

    pub fn extension(&self) -> Option<&OsStr> {
        let name = &self.file_name()?.0;
        Some(OsStr::wrap(&name[last_dot(name)? + 1..]))
    }

    fn changed<R>(&self, change: impl FnOnce(&mut PathBuf) -> R) -> PathBuf {
        let mut path = self.to_path_buf();
        change(&mut path);
        path
    }

    pub fn join<P: AsRef<Path>>(&self, other: P) -> PathBuf { self.changed(|path| path.push(other)) }
    pub fn with_file_name<S: AsRef<OsStr>>(&self, name: S) -> PathBuf { self.changed(|path| path.set_file_name(name)) }
    pub fn with_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf { self.changed(|path| path.set_extension(extension)) }
    pub fn with_added_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf { self.changed(|path| path.add_extension(extension)) }
}

impl PathBuf {
    pub fn as_path(&self) -> &Path { self }
    pub fn as_mut_os_string(&mut self) -> &mut OsString { &mut *(self as *mut PathBuf as *mut OsString) }
    pub fn into_os_string(self) -> OsString { OsString(self.0) }
    pub fn push<P: AsRef<Path>>(&mut self, path: P) { self.append(path.as_ref()) }
    pub fn set_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool { self.extend_after(Path::file_stem, extension.as_ref()) }

    pub fn add_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool {
        if extension.as_ref().is_empty() { self.file_name().is_some() } else { self.extend_after(Path::file_name, extension.as_ref()) }
    }

    fn append(&mut self, path: &Path) {
        if path.has_root() {
            self.0.clear();
        } else if self.0.last().is_some_and(|&last| last != b'/') {
            self.0.push(b'/');
        }
        self.0.extend_from_slice(&path.0);
    }

    pub fn pop(&mut self) -> bool {
        let Some(len) = self.parent().map(|parent| parent.0.len()) else { return false };
        self.0.truncate(len);
        true
    }

    pub fn set_file_name<S: AsRef<OsStr>>(&mut self, name: S) {
        if self.file_name().is_some() {
            self.pop();
        }
        self.push(name.as_ref());
    }

    /// Puts the extension in the place of all that follows a part of the path.
    fn extend_after(&mut self, part: fn(&Path) -> Option<&OsStr>, extension: &OsStr) -> bool {
        if extension.0.contains(&b'/') {
            panic!("extension cannot contain path separators: {extension:?}");
        }
        let Some(kept) = part(self) else { return false };
        let end = kept.0.as_ptr() as usize + kept.len() - self.0.as_ptr() as usize;
        self.0.truncate(end);
        if !extension.is_empty() {
            self.0.push(b'.');
            self.0.extend_from_slice(&extension.0);
        }
        true
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripPrefixError(());

error_text!(StripPrefixError, "prefix not found");

pub struct Display<'a>(&'a Path);

impl fmt::Debug for Display<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { fmt::Debug::fmt(self.0, f) }
}

impl fmt::Display for Display<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.pad(&self.0.to_string_lossy()) }
}

pub fn absolute<P: AsRef<Path>>(path: P) -> io::Result<PathBuf> {
    let path = path.as_ref();
    let mut whole = match path.0 {
        [] => return Err(io::Error::with_message(io::ErrorKind::InvalidInput, "cannot make an empty path absolute")),
        // POSIX lets exactly two slashes mean something other than one.
        [b'/', b'/'] | [b'/', b'/', ..=b'.' | b'0'.., ..] => PathBuf::from("//"),
        [b'/', ..] => PathBuf::from("/"),
        _ => crate::env::current_dir()?,
    };
    whole.extend(path.components().filter(|component| !matches!(component, Component::RootDir | Component::CurDir)));
    if path.0.ends_with(b"/") {
        whole.push("");
    }
    Ok(whole)
}
