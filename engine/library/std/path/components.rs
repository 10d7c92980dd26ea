//! Takes a path apart. Repeated separators count as one, and a `.` counts only at the start.

use super::Path;
use crate::cmp::Ordering;
use crate::convert::Infallible;
use crate::ffi::OsStr;
use crate::fmt::{self, Debug, Formatter};
use crate::iter::FusedIterator;
use crate::marker::PhantomData;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component<'a> {
    Prefix(PrefixComponent<'a>),
    RootDir,
    CurDir,
    ParentDir,
    Normal(&'a OsStr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Prefix<'a> {
    Verbatim(&'a OsStr),
    VerbatimUNC(&'a OsStr, &'a OsStr),
    VerbatimDisk(u8),
    DeviceNS(&'a OsStr),
    UNC(&'a OsStr, &'a OsStr),
    Disk(u8),
}

/// Only the paths of Windows have one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefixComponent<'a>(Infallible, PhantomData<&'a OsStr>);

impl Prefix<'_> {
    pub fn is_verbatim(&self) -> bool { matches!(self, Prefix::Verbatim(_) | Prefix::VerbatimUNC(..) | Prefix::VerbatimDisk(_)) }
}

impl<'a> PrefixComponent<'a> {
    pub fn kind(&self) -> Prefix<'a> { match self.0 {} }
    pub fn as_os_str(&self) -> &'a OsStr { match self.0 {} }
}

impl<'a> Component<'a> {
    pub fn as_os_str(self) -> &'a OsStr {
        match self {
            Component::Prefix(prefix) => prefix.as_os_str(),
            Component::RootDir => OsStr::new("/"),
            Component::CurDir => OsStr::new("."),
            Component::ParentDir => OsStr::new(".."),
            Component::Normal(name) => name,
        }
    }

    fn named(name: &'a [u8]) -> Component<'a> {
        if let [b'.', b'.'] = name { Component::ParentDir } else { Component::Normal(OsStr::wrap(name)) }
    }
}

#[derive(Clone)]
pub struct Components<'a> {
    rest: &'a [u8],
    /// The first byte is a component of its own: the root, or a `.`.
    has_start: bool,
}

impl<'a> Components<'a> {
    pub(super) fn of(path: &'a [u8]) -> Components<'a> {
        Components { rest: path, has_start: matches!(path, [b'/', ..] | [b'.'] | [b'.', b'/', ..]) }
    }

    pub fn as_path(&self) -> &'a Path {
        let mut trimmed = self.clone();
        trimmed.trim_front();
        trimmed.trim_back();
        Path::wrap(trimmed.rest)
    }

    fn trim_front(&mut self) {
        while !self.has_start && matches!(self.rest, [b'/', ..] | [b'.'] | [b'.', b'/', ..]) {
            self.rest = &self.rest[1..];
        }
    }

    fn trim_back(&mut self) {
        while self.rest.len() > self.has_start as usize && matches!(self.rest, [.., b'/'] | [b'.'] | [.., b'/', b'.']) {
            self.rest = &self.rest[..self.rest.len() - 1];
        }
    }

    fn take_start(&mut self) -> Component<'a> {
        let start = if self.rest[0] == b'/' { Component::RootDir } else { Component::CurDir };
        (self.rest, self.has_start) = (&self.rest[1..], false);
        start
    }
}

impl<'a> Iterator for Components<'a> {
    type Item = Component<'a>;

    fn next(&mut self) -> Option<Component<'a>> {
        if self.has_start {
            return Some(self.take_start());
        }
        self.trim_front();
        let mut end = 0;
        while end < self.rest.len() && self.rest[end] != b'/' {
            end += 1;
        }
        let name;
        (name, self.rest) = self.rest.split_at(end);
        if end == 0 { None } else { Some(Component::named(name)) }
    }
}

impl<'a> DoubleEndedIterator for Components<'a> {
    fn next_back(&mut self) -> Option<Component<'a>> {
        self.trim_back();
        if self.rest.len() == self.has_start as usize {
            return if self.has_start { Some(self.take_start()) } else { None };
        }
        let mut start = self.rest.len();
        while start > 0 && self.rest[start - 1] != b'/' {
            start -= 1;
        }
        let name;
        (self.rest, name) = self.rest.split_at(start);
        Some(Component::named(name))
    }
}

impl PartialEq for Components<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.has_start == other.has_start && self.rest == other.rest || Iterator::eq(self.clone().rev(), other.clone().rev())
    }
}

impl Eq for Components<'_> {}

impl PartialOrd for Components<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(Ord::cmp(self, other)) }
}

impl Ord for Components<'_> {
    fn cmp(&self, other: &Self) -> Ordering { Iterator::cmp(self.clone(), other.clone()) }
}

impl Debug for Components<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("Components").field(&Vec::from_iter(self.clone())).finish() }
}

#[derive(Clone)]
pub struct Iter<'a>(pub(super) Components<'a>);

impl<'a> Iter<'a> {
    pub fn as_path(&self) -> &'a Path { self.0.as_path() }
}

impl<'a> Iterator for Iter<'a> {
    type Item = &'a OsStr;
    fn next(&mut self) -> Option<&'a OsStr> { self.0.next().map(Component::as_os_str) }
}

impl<'a> DoubleEndedIterator for Iter<'a> {
    fn next_back(&mut self) -> Option<&'a OsStr> { self.0.next_back().map(Component::as_os_str) }
}

impl Debug for Iter<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.debug_tuple("Iter").field(&Vec::from_iter(self.clone())).finish() }
}

#[derive(Clone, Copy, Debug)]
pub struct Ancestors<'a> {
    pub(super) next: Option<&'a Path>,
}

impl<'a> Iterator for Ancestors<'a> {
    type Item = &'a Path;

    fn next(&mut self) -> Option<&'a Path> {
        let path = self.next?;
        self.next = path.parent();
        Some(path)
    }
}

impl FusedIterator for Components<'_> {}
impl FusedIterator for Iter<'_> {}
impl FusedIterator for Ancestors<'_> {}
