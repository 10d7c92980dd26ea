//! Opening and closing files, and the numbers by which the process knows them.

use super::errno::EBADF;
use super::names::At;
use super::nodes::{FILE, FOLDER, Id, LINK, MAY_ENTER, MAY_READ, MAY_WRITE, PIPE};
use super::{Outcome, System};

// The flags of `open`.
pub const READ_ONLY: i32 = 0;
pub const WRITE_ONLY: i32 = 1;
pub const READ_WRITE: i32 = 2;
pub const ACCESS: i32 = 3;
pub const CREATE: i32 = 0o100;
pub const EXCLUSIVE: i32 = 0o200;
pub const TRUNCATE: i32 = 0o1000;
pub const APPEND: i32 = 0o2000;
pub const NON_BLOCKING: i32 = 0o4000;
pub const ONLY_FOLDER: i32 = 0o200_000;
pub const NO_FOLLOW: i32 = 0o400_000;
pub const CLOSE_ON_EXEC: i32 = 0o2_000_000;
pub const ONLY_PATH: i32 = 0o10_000_000;
pub const NAMELESS: i32 = 0o20_000_000;

/// Stands for the working folder where a call takes the descriptor of a folder.
pub const WORKING_FOLDER: i32 = -100;
/// Real limits differ. This is a generous one.
pub const MOST_DESCRIPTORS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Lock { None, Shared, Exclusive }

/// One opening of a file, which the duplicates of a descriptor share.
pub struct Opening {
    pub node: Id,
    pub flags: i32,
    pub position: u64,
    /// It is closed when there are none.
    descriptors: u32,
    lock: Lock,
}

#[derive(Clone, Copy)]
pub struct Descriptor {
    opening: usize,
    pub closes_on_exec: bool,
}

pub(super) struct Descriptors {
    numbered: Vec<Option<Descriptor>>,
    openings: Vec<Opening>,
}

impl Descriptors {
    pub(super) fn new() -> Descriptors { Descriptors { numbered: Vec::new(), openings: Vec::new() } }
}

impl Opening {
    pub fn reads(&self) -> bool { self.flags & ACCESS != WRITE_ONLY && self.flags & ONLY_PATH == 0 }
    pub fn writes(&self) -> bool { self.flags & ACCESS != READ_ONLY && self.flags & ONLY_PATH == 0 }
}

impl System {
    /// The input is empty, and a test runner captures only what the printing macros write.
    pub(super) fn open_standard_streams(&mut self) {
        for _ in 0..3 {
            let _ = self.open((Id::ROOT, b"/dev/null"), READ_WRITE, 0);
        }
    }

    pub fn descriptor(&mut self, number: i32) -> Outcome<&mut Descriptor> {
        self.descriptors.numbered.get_mut(number as usize).and_then(Option::as_mut).ok_or(EBADF)
    }

    pub fn opening(&mut self, number: i32) -> Outcome<&mut Opening> {
        let opening = self.descriptor(number)?.opening;
        Ok(&mut self.descriptors.openings[opening])
    }

    pub fn node_of(&mut self, number: i32) -> Outcome<Id> { Ok(self.opening(number)?.node) }

    pub(super) fn openings_of(&self, node: Id) -> impl Iterator<Item = &Opening> {
        self.descriptors.openings.iter().filter(move |opening| opening.node == node && opening.descriptors > 0)
    }

    pub fn open(&mut self, (start, path): At, flags: i32, mode: u32) -> Outcome<i32> {
        let has = |flag: i32| flags & flag == flag;
        let place = self.place(start, path, !has(NO_FOLLOW) && !has(CREATE | EXCLUSIVE))?;
        refuse!(EISDIR if has(CREATE) && place.wants_folder);
        if has(CREATE) && place.node.is_none() {
            let node = self.create(&place, FILE | mode & 0o7777)?;
            return self.add_opening(node, flags);
        }
        let node = self.existing(&place)?;
        let status = self.node(node).status;
        refuse!(EEXIST if has(CREATE | EXCLUSIVE));
        refuse!(ENOTDIR if has(ONLY_FOLDER) && status.kind() != FOLDER);
        if has(NAMELESS) {
            status.permits(MAY_WRITE | MAY_ENTER)?;
            let file = self.new_node(FILE | mode & 0o7777 & !self.umask, node);
            self.node(file).status.links = 0;
            return self.add_opening(file, flags);
        } else if !has(ONLY_PATH) {
            let writes = flags & ACCESS != READ_ONLY || has(TRUNCATE);
            refuse!(ELOOP if status.kind() == LINK);
            refuse!(EISDIR if status.kind() == FOLDER && (writes || has(CREATE)));
            status.permits(if flags & ACCESS == WRITE_ONLY { 0 } else { MAY_READ } | if writes { MAY_WRITE } else { 0 })?;
            if has(TRUNCATE) && status.kind() == FILE {
                self.node(node).resize(0);
                self.node(node).note_new_content();
            }
        }
        self.add_opening(node, flags)
    }

    /// The end for reading, and the one for writing.
    pub fn open_pipe(&mut self, flags: i32) -> Outcome<[i32; 2]> {
        let pipe = self.new_node(PIPE | 0o600, Id::ROOT);
        Ok([self.add_opening(pipe, READ_ONLY | flags)?, self.add_opening(pipe, WRITE_ONLY | flags)?])
    }

    pub(super) fn add_opening(&mut self, node: Id, flags: i32) -> Outcome<i32> {
        let openings = &mut self.descriptors.openings;
        let kept = flags & !(CREATE | EXCLUSIVE | TRUNCATE | CLOSE_ON_EXEC);
        let new = Opening { node, flags: kept, position: 0, descriptors: 0, lock: Lock::None };
        let opening = openings.iter().position(|opening| opening.descriptors == 0).unwrap_or(openings.len());
        if opening == openings.len() { openings.push(new) } else { openings[opening] = new }
        self.add_descriptor(Descriptor { opening, closes_on_exec: flags & CLOSE_ON_EXEC != 0 }, 0)
    }

    fn add_descriptor(&mut self, descriptor: Descriptor, mut number: usize) -> Outcome<i32> {
        let Descriptors { numbered, openings } = &mut self.descriptors;
        while let Some(Some(_)) = numbered.get(number) {
            number += 1;
        }
        refuse!(EMFILE if number >= MOST_DESCRIPTORS);
        while numbered.len() <= number {
            numbered.push(None);
        }
        numbered[number] = Some(descriptor);
        openings[descriptor.opening].descriptors += 1;
        Ok(number as i32)
    }

    /// The copy gets the first free number from `least` on.
    pub fn duplicate(&mut self, number: i32, least: i32, closes_on_exec: bool) -> Outcome<i32> {
        let opening = self.descriptor(number)?.opening;
        self.add_descriptor(Descriptor { opening, closes_on_exec }, least as usize)
    }

    pub fn close(&mut self, number: i32) -> Outcome<()> {
        let opening = self.opening(number)?;
        opening.descriptors -= 1;
        let node = opening.node;
        self.descriptors.numbered[number as usize] = None;
        super::transfer::wake_waiters();
        Ok(self.release(node))
    }

    /// Frees the content of a file that nothing leads to any more.
    pub(super) fn release(&mut self, id: Id) {
        if self.node(id).status.links == 0 && self.node(id).kind() == FILE && self.openings_of(id).next().is_none() {
            self.node(id).resize(0);
        }
    }

    /// As `flock` does without waiting.
    pub fn try_lock(&mut self, number: i32, lock: Lock) -> Outcome<()> {
        if crate::mem::replace(&mut self.opening(number)?.lock, Lock::None) != Lock::None {
            super::transfer::wake_waiters();
        }
        let conflicts = |other: &Opening| matches!((other.lock, lock), (Lock::Exclusive, Lock::Shared) | (Lock::Shared | Lock::Exclusive, Lock::Exclusive));
        let node = self.node_of(number)?;
        refuse!(EAGAIN if self.openings_of(node).any(conflicts));
        Ok(self.opening(number)?.lock = lock)
    }

    /// Where the path of a call such as `openat` begins.
    pub fn start_of(&mut self, folder: i32, path: &[u8]) -> Outcome<Id> {
        if folder == WORKING_FOLDER || path.first() == Some(&b'/') { Ok(self.working_folder) } else { self.node_of(folder) }
    }
}
