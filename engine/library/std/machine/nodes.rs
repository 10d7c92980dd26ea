//! Files, folders and links, whatever their names. Those that the host has are fetched when they are first needed.

use super::events::Source;
use super::{Outcome, System, USER, host};
use crate::time::SystemTime;

// The kinds of node, as bits of a mode.
pub const KIND: u32 = 0o170_000;
pub const PIPE: u32 = 0o010_000;
pub const DEVICE: u32 = 0o020_000;
pub const FOLDER: u32 = 0o040_000;
pub const BLOCK_DEVICE: u32 = 0o060_000;
pub const FILE: u32 = 0o100_000;
pub const LINK: u32 = 0o120_000;
pub const SOCKET: u32 = 0o140_000;

pub const MAY_READ: u32 = 4;
pub const MAY_WRITE: u32 = 2;
pub const MAY_ENTER: u32 = 1;

/// The number of the one device that holds all files.
pub const DISK: u64 = 0x801;
pub const BLOCK_BYTES: u64 = 4096;
/// The real times of the host's files would make results differ from one checkout to the next.
const HOST_SECONDS: i64 = 1_750_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Id(pub u32);

impl Id {
    pub const ROOT: Id = Id(0);
}

/// What `stat` tells.
#[derive(Clone, Copy)]
pub struct Status {
    pub inode: u64,
    pub mode: u32,
    pub owner: u32,
    pub links: u32,
    pub size: u64,
    pub device: u64,
    pub accessed: SystemTime,
    pub modified: SystemTime,
    pub changed: SystemTime,
    pub created: SystemTime,
}

pub struct Node {
    pub status: Status,
    /// A file's content, a link's target, or what waits in a pipe.
    bytes: Vec<u8>,
    /// What is known of a folder, sorted by name. A name without a node is known not to exist.
    entries: Vec<(Vec<u8>, Option<Id>)>,
    pub parent: Id,
    /// The host's path for it, for as long as the host knows more of its content than this does.
    origin: Option<Vec<u8>>,
    /// What is read and written in the place of its bytes.
    pub source: Option<Box<dyn Source>>,
    /// Changes whenever a pipe or a source may have news for those who wait.
    pub transfers: u32,
}

impl Status {
    pub fn kind(&self) -> u32 { self.mode & KIND }
    pub fn blocks(&self) -> u64 { self.size.div_ceil(BLOCK_BYTES) * (BLOCK_BYTES / 512) }

    pub fn permits(&self, wanted: u32) -> Outcome<()> {
        let granted = if self.owner == USER { self.mode >> 6 } else { self.mode };
        refuse!(EACCES if granted & wanted != wanted);
        Ok(())
    }
}

impl Node {
    fn new(mode: u32, time: SystemTime, parent: Id) -> Node {
        let (size, links) = if mode & KIND == FOLDER { (BLOCK_BYTES, 2) } else { (0, 1) };
        let status = Status { inode: 2, mode, owner: USER, links, size, device: 0, accessed: time, modified: time, changed: time, created: time };
        Node { status, bytes: Vec::new(), entries: Vec::new(), parent, origin: None, source: None, transfers: 0 }
    }

    pub(super) fn from_host(path: Vec<u8>, parent: Id) -> Option<Node> {
        let entry = host::entry(&path)?;
        let mut node = Node::new(entry.mode, SystemTime::from_seconds_and_nanoseconds([HOST_SECONDS, 0]), parent);
        node.status.owner = entry.owner;
        match entry.mode & KIND {
            DEVICE => node.status.device = entry.size,
            LINK => (node.status.size, node.bytes) = (entry.size, entry.target),
            _ => (node.status.size, node.origin) = (entry.size, Some(path)),
        }
        Some(node)
    }

    pub fn kind(&self) -> u32 { self.status.kind() }

    pub fn bytes(&mut self) -> &mut Vec<u8> {
        if let Some(path) = self.origin.take() {
            self.bytes = host::content(&path, self.status.size);
        }
        &mut self.bytes
    }

    pub fn note_change(&mut self) { self.status.changed = SystemTime::stamp() }

    pub fn note_new_content(&mut self) {
        self.note_change();
        self.status.modified = self.status.changed;
    }

    pub fn resize(&mut self, size: u64) {
        if size == 0 {
            (self.origin, self.bytes) = (None, Vec::new());
        } else if size > 1 << 30 {
            crate::intrinsics::unsupported("it makes a file of more than 1 GiB, and a test's files are kept in memory")
        }
        self.bytes().resize(size as usize, 0);
        self.status.size = size;
    }

    pub fn write(&mut self, start: u64, bytes: &[u8]) {
        if start > self.status.size {
            self.resize(start);
        }
        let content = self.bytes();
        let replaced = crate::io::copy_prefix(bytes, &mut content[start as usize..]);
        content.extend_from_slice(&bytes[replaced..]);
        self.status.size = content.len() as u64;
    }

    fn position(&self, name: &[u8]) -> Result<usize, usize> { self.entries.binary_search_by(|entry| entry.0[..].cmp(name)) }

    pub(super) fn name_of(&self, child: Id) -> Option<&[u8]> {
        Some(&self.entries.iter().find(|entry| entry.1 == Some(child))?.0)
    }

    pub(super) fn set_entry(&mut self, name: &[u8], node: Option<Id>) {
        match self.position(name) {
            Ok(position) if node.is_none() && self.origin.is_none() => drop(self.entries.remove(position)),
            Ok(position) => self.entries[position].1 = node,
            Err(position) => self.entries.insert(position, (name.to_vec(), node)),
        }
    }
}

impl System {
    pub fn node(&mut self, id: Id) -> &mut Node { &mut self.nodes[id.0 as usize] }

    fn add(&mut self, mut node: Node) -> Id {
        node.status.inode += self.nodes.len() as u64;
        self.nodes.push(node);
        Id(self.nodes.len() as u32 - 1)
    }

    pub(super) fn new_node(&mut self, mode: u32, parent: Id) -> Id { self.add(Node::new(mode, SystemTime::stamp(), parent)) }

    pub(super) fn child(&mut self, folder: Id, name: &[u8]) -> Option<Id> {
        let node = self.node(folder);
        if let Ok(position) = node.position(name) {
            return node.entries[position].1;
        }
        let mut path = node.origin.clone()?;
        if folder != Id::ROOT {
            path.push(b'/');
        }
        path.extend_from_slice(name);
        let child = Node::from_host(path, folder).map(|child| self.add(child));
        self.node(folder).set_entry(name, child);
        child
    }

    /// All of a folder, by name.
    pub(super) fn children(&mut self, folder: Id) -> &[(Vec<u8>, Option<Id>)] {
        if let Some(path) = &self.node(folder).origin {
            for name in host::names(path) {
                self.child(folder, &name);
            }
            self.node(folder).origin = None;
            self.node(folder).entries.retain(|entry| entry.1.is_some());
        }
        &self.node(folder).entries
    }

    /// Like a real file system, this promises no order, and so it has none that a test could count on by mistake.
    /// Each name comes with its rank, which no other name affects.
    pub fn listing(&mut self, folder: Id) -> Vec<(u64, Vec<u8>, Id)> {
        let scrambled = |name: &[u8]| name.iter().fold(0, |hash, &byte| super::entropy::mix(hash ^ byte as u64));
        let mut ranked = Vec::new();
        for (name, node) in self.children(folder) {
            ranked.push((scrambled(name) >> 2, name.clone(), node.expect("no absent name is left")));
        }
        ranked.sort_unstable_by_key(|entry| entry.0);
        ranked
    }

    pub fn set_mode(&mut self, id: Id, mode: u32) -> Outcome<()> {
        let node = self.owned(id)?;
        node.status.mode = node.kind() | mode & 0o7777;
        Ok(())
    }

    pub fn set_times(&mut self, id: Id, accessed: Option<SystemTime>, modified: Option<SystemTime>) -> Outcome<()> {
        let status = &mut self.owned(id)?.status;
        (status.accessed, status.modified) = (accessed.unwrap_or(status.accessed), modified.unwrap_or(status.modified));
        Ok(())
    }

    /// Only root can give a file away. `u32::MAX` changes nothing.
    pub fn set_owner(&mut self, id: Id, user: u32, group: u32) -> Outcome<()> {
        refuse!(EPERM if !matches!((user, group), (USER | u32::MAX, USER | u32::MAX)));
        if user & group == u32::MAX { Ok(()) } else { self.owned(id).map(drop) }
    }

    fn owned(&mut self, id: Id) -> Outcome<&mut Node> {
        let node = self.node(id);
        refuse!(EPERM if node.status.owner != USER);
        node.note_change();
        Ok(node)
    }
}
