//! Reading and writing what is open.

use super::descriptors::{APPEND, Lock, NON_BLOCKING, Opening};
use super::errno::{EAGAIN, EINVAL};
use super::nodes::{DEVICE, FILE, FOLDER, Id, PIPE};
use super::{Outcome, System, entropy, system};
use crate::io::{SeekFrom, copy_prefix};
use crate::thread::waiting::Queue;

// Linux's numbers for the devices. The others give random bytes.
const NULL: u64 = 0x103;
const ZERO: u64 = 0x105;
const FULL: u64 = 0x107;

pub(super) const PIPE_BYTES: usize = 65536;
/// A write to a pipe of up to this many bytes is never split.
pub(super) const ATOMIC_BYTES: usize = 4096;

/// The threads that wait for any pipe, lock or event.
static mut WAITERS: Queue = Queue::new();

pub(super) fn wake_waiters() { WAITERS.wake_all() }

/// Waits until another thread may have changed what a descriptor is ready for, or until the deadline.
pub fn wait_for_change(purpose: &'static str, deadline: u64) { WAITERS.wait_until(purpose, deadline); }

/// Repeats the attempt on the descriptor for as long as it would block, whenever that may have changed.
fn waiting<T>(number: i32, mut attempt: impl FnMut() -> Outcome<T>) -> Outcome<T> {
    loop {
        match attempt() {
            Err(EAGAIN) => wait_for_change("for a pipe or a file's lock", system().deadline_of(system().node_of(number)?)),
            outcome => return outcome,
        }
    }
}

fn blocking<T>(number: i32, mut attempt: impl FnMut() -> Outcome<T>) -> Outcome<T> {
    if system().opening(number)?.flags & NON_BLOCKING == 0 { waiting(number, attempt) } else { attempt() }
}

pub fn lock(number: i32, lock: Lock) -> Outcome<()> { waiting(number, || system().try_lock(number, lock)) }

/// With an offset, the position stays where it is.
pub fn read(number: i32, buffer: &mut [u8], offset: Option<u64>) -> Outcome<usize> {
    blocking(number, || system().read(number, buffer, offset))
}

/// With an offset, the position stays where it is.
pub fn write(number: i32, bytes: &[u8], offset: Option<u64>) -> Outcome<usize> {
    let mut written = 0;
    let outcome = blocking(number, || {
        written += system().write(number, &bytes[written..], offset)?;
        if written < bytes.len() { Err(EAGAIN) } else { Ok(()) }
    });
    if written > 0 { Ok(written) } else { outcome.map(|()| 0) }
}

impl System {
    pub fn note_transfer(&mut self, id: Id) {
        self.node(id).transfers = self.node(id).transfers.wrapping_add(1);
        wake_waiters()
    }

    fn read(&mut self, number: i32, buffer: &mut [u8], offset: Option<u64>) -> Outcome<usize> {
        let opening = self.opening(number)?;
        refuse!(EBADF if !opening.reads());
        let (id, start) = (opening.node, offset.unwrap_or(opening.position));
        let node = self.node(id);
        refuse!(EISDIR if node.kind() == FOLDER);
        if let Some(source) = &mut node.source {
            return source.read(buffer).inspect(|_| self.note_transfer(id));
        }
        match (node.kind(), node.status.device) {
            (DEVICE, NULL) => return Ok(0),
            (DEVICE, ZERO | FULL) => buffer.fill(0),
            (DEVICE, _) => entropy::fill(buffer),
            (PIPE, _) => {
                refuse!(ESPIPE if offset.is_some());
                return self.read_pipe(id, buffer);
            }
            _ => {
                let count = copy_prefix(node.bytes().get(start as usize..).unwrap_or(b""), buffer);
                self.opening(number)?.position += if offset.is_none() { count as u64 } else { 0 };
                return Ok(count);
            }
        }
        Ok(buffer.len())
    }

    fn read_pipe(&mut self, pipe: Id, buffer: &mut [u8]) -> Outcome<usize> {
        let held = self.node(pipe).bytes();
        let count = copy_prefix(held, buffer);
        held.copy_within(count.., 0);
        held.truncate(held.len() - count);
        refuse!(EAGAIN if count == 0 && !buffer.is_empty() && self.openings_of(pipe).any(Opening::writes));
        self.note_transfer(pipe);
        Ok(count)
    }

    fn write(&mut self, number: i32, bytes: &[u8], offset: Option<u64>) -> Outcome<usize> {
        let opening = self.opening(number)?;
        refuse!(EBADF if !opening.writes());
        let (id, appends, position) = (opening.node, opening.flags & APPEND != 0, offset.unwrap_or(opening.position));
        let node = self.node(id);
        refuse!(ENOSPC if node.status.device == FULL);
        if let Some(source) = &mut node.source {
            return source.write(bytes).inspect(|_| self.note_transfer(id));
        } else if bytes.is_empty() || node.kind() == DEVICE {
            return Ok(bytes.len());
        } else if node.kind() == PIPE {
            refuse!(ESPIPE if offset.is_some());
            return self.write_pipe(id, bytes);
        }
        let start = if appends { node.status.size } else { position };
        let end = start.checked_add(bytes.len() as u64).ok_or(EINVAL)?;
        node.write(start, bytes);
        node.note_new_content();
        if offset.is_none() {
            self.opening(number)?.position = end;
        }
        Ok(bytes.len())
    }

    fn write_pipe(&mut self, pipe: Id, bytes: &[u8]) -> Outcome<usize> {
        refuse!(EPIPE if !self.openings_of(pipe).any(Opening::reads));
        let held = self.node(pipe).bytes();
        let count = bytes.len().min(PIPE_BYTES - held.len());
        refuse!(EAGAIN if count == 0 || count < bytes.len() && bytes.len() <= ATOMIC_BYTES);
        held.extend_from_slice(&bytes[..count]);
        self.note_transfer(pipe);
        Ok(count)
    }

    pub fn seek(&mut self, number: i32, target: SeekFrom) -> Outcome<u64> {
        let node = self.node_of(number)?;
        let (status, opening) = (self.node(node).status, self.opening(number)?);
        refuse!(ESPIPE if status.kind() == PIPE);
        let position = if status.kind() == DEVICE { Some(0) } else { target.resolve(opening.position, status.size) };
        opening.position = position.filter(|&position| position <= i64::MAX as u64).ok_or(EINVAL)?;
        Ok(opening.position)
    }

    pub fn set_size(&mut self, number: i32, size: i64) -> Outcome<()> {
        let (id, writes) = (self.node_of(number)?, self.opening(number)?.writes());
        let node = self.node(id);
        refuse!(EINVAL if size < 0 || !writes || node.kind() != FILE);
        node.resize(size as u64);
        Ok(node.note_new_content())
    }

    /// There is nothing to do, but it fails where a real one does.
    pub fn synchronise(&mut self, number: i32) -> Outcome<()> {
        let node = self.node_of(number)?;
        refuse!(EINVAL if matches!(self.node(node).kind(), DEVICE | PIPE));
        Ok(())
    }
}
