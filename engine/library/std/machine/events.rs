//! The descriptors that hold no bytes, and waiting for several descriptors at once, as an async runtime does.

use super::descriptors::{ACCESS, Opening};
use super::errno::{EAGAIN, EEXIST, EINVAL, ENOENT, EPERM};
use super::nodes::{Id, PIPE, SOCKET};
use super::transfer::{self, ATOMIC_BYTES, PIPE_BYTES};
use super::{Outcome, System, system};
use crate::any::Any;
use crate::intrinsics;
use crate::os::sockets::no_sockets;
use crate::time::clock::{self, NEVER};

// What a descriptor is ready for, and how a watch asks. `epoll` and `poll` number these alike.
pub const READABLE: u32 = 1;
pub const WRITABLE: u32 = 4;
pub const FAILED: u32 = 8;
pub const HUNG_UP: u32 = 0x10;
const ONLY_ONCE: u32 = 1 << 30;
const ONLY_NEWS: u32 = 1 << 31;

/// What stands behind such a descriptor. A program holds the code of only those kinds that it opens.
pub trait Source: Any {
    fn read(&mut self, _: &mut [u8]) -> Outcome<usize> { Err(EINVAL) }
    fn write(&mut self, _: &[u8]) -> Outcome<usize> { Err(EINVAL) }
    fn readiness(&self) -> u32;

    /// When it becomes ready, if nothing else happens.
    fn deadline(&self) -> u64 { NEVER }
}

fn put_count(count: u64, buffer: &mut [u8]) -> Outcome<usize> {
    refuse!(EINVAL if buffer.len() < 8);
    refuse!(EAGAIN if count == 0);
    Ok(crate::io::copy_prefix(&count.to_ne_bytes(), buffer))
}

/// An `eventfd`.
pub struct Counter {
    pub count: u64,
    pub is_semaphore: bool,
}

impl Source for Counter {
    fn read(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        let taken = if self.is_semaphore { self.count.min(1) } else { self.count };
        put_count(taken, buffer).inspect(|_| self.count -= taken)
    }

    fn write(&mut self, bytes: &[u8]) -> Outcome<usize> {
        let added = u64::from_ne_bytes(*bytes.first_chunk().ok_or(EINVAL)?);
        refuse!(EINVAL if added == u64::MAX);
        refuse!(EAGAIN if added >= u64::MAX - self.count);
        self.count += added;
        Ok(8)
    }

    fn readiness(&self) -> u32 { flag(READABLE, self.count > 0) | flag(WRITABLE, self.count < u64::MAX - 1) }
}

/// A `timerfd`. Its times are nanoseconds of the virtual clock.
pub struct Timer {
    /// The clock on which it is given a deadline.
    pub clock: i32,
    pub deadline: u64,
    /// Zero if it goes off only once.
    pub interval: u64,
}

impl Source for Timer {
    fn read(&mut self, buffer: &mut [u8]) -> Outcome<usize> {
        let late = clock::now().checked_sub(self.deadline);
        let count = late.map_or(0, |late| 1 + late.checked_div(self.interval).unwrap_or(0));
        let len = put_count(count, buffer)?;
        self.deadline = if self.interval == 0 { NEVER } else { self.deadline.saturating_add(count * self.interval) };
        Ok(len)
    }

    fn readiness(&self) -> u32 { flag(READABLE, self.deadline <= clock::now()) }
    fn deadline(&self) -> u64 { if self.deadline > clock::now() { self.deadline } else { NEVER } }
}

/// One end of a pair of sockets, which a runtime opens for signals that never come. It can be watched, but not used.
pub struct IdleSocket {
    pub peer: Id,
}

impl Source for IdleSocket {
    fn read(&mut self, _: &mut [u8]) -> Outcome<usize> { no_sockets() }
    fn write(&mut self, _: &[u8]) -> Outcome<usize> { no_sockets() }
    fn readiness(&self) -> u32 { WRITABLE | flag(READABLE | HUNG_UP, system().openings_of(self.peer).next().is_none()) }
}

/// An `epoll` instance.
pub struct Watcher(pub Vec<Watch>);

pub struct Watch {
    number: i32,
    node: Id,
    /// Tells the two ends of a pipe apart.
    access: i32,
    /// `None` once a watch for one event has had it.
    wanted: Option<u32>,
    token: u64,
    /// The node's `transfers` and its readiness, when this watch last looked.
    seen: Option<(u32, u32)>,
}

pub enum Change {
    Add(u32, u64),
    Replace(u32, u64),
    Remove,
}

impl Source for Watcher {
    fn readiness(&self) -> u32 { intrinsics::unsupported("it watches an `epoll` instance, which the sandbox cannot") }
}

fn flag(bits: u32, is_set: bool) -> u32 { if is_set { bits } else { 0 } }

impl Watcher {
    pub fn change(&mut self, number: i32, change: Change) -> Outcome<()> {
        let &mut Opening { node, flags, .. } = system().opening(number)?;
        refuse!(EPERM if system().node(node).source.is_none() && system().node(node).kind() != PIPE);
        let watch = |wanted, token| Watch { number, node, access: flags & ACCESS, wanted: Some(wanted), token, seen: None };
        match (change, self.0.iter().position(|watch| watch.number == number && watch.node == node)) {
            (Change::Add(wanted, token), None) => Ok(self.0.push(watch(wanted, token))),
            (Change::Add(..), Some(_)) => Err(EEXIST),
            (Change::Replace(wanted, token), Some(position)) => Ok(self.0[position] = watch(wanted, token)),
            (Change::Remove, Some(position)) => Ok(drop(self.0.remove(position))),
            (_, None) => Err(ENOENT),
        }
        .inspect(|()| transfer::wake_waiters())
    }

    /// Up to `most` events, each with its token. A watch that has reported goes last, so that none starves.
    pub fn take_events(&mut self, most: usize) -> Vec<(u32, u64)> {
        self.0.retain(|watch| system().openings_of(watch.node).any(|opening| opening.flags & ACCESS == watch.access));
        let (mut events, mut next) = (Vec::new(), 0);
        while events.len() < most && next + events.len() < self.0.len() {
            match self.0[next].look() {
                0 => next += 1,
                ready => {
                    events.push((ready, self.0[next].token));
                    self.0[next..].rotate_left(1);
                }
            }
        }
        events
    }

    pub fn next_deadline(&self) -> u64 { self.0.iter().map(|watch| system().deadline_of(watch.node)).min().unwrap_or(NEVER) }
}

impl Watch {
    /// The events to report now.
    fn look(&mut self) -> u32 {
        let Some(wanted) = self.wanted else { return 0 };
        let state = (system().node(self.node).transfers, system().readiness(self.node, self.access));
        let is_old = self.seen.replace(state) == Some(state) && wanted & ONLY_NEWS != 0;
        let events = flag(state.1 & (wanted | FAILED | HUNG_UP), !is_old);
        if events != 0 && wanted & ONLY_ONCE != 0 {
            self.wanted = None;
        }
        events
    }
}

impl System {
    pub fn open_source(&mut self, source: impl Source, flags: i32) -> Outcome<i32> {
        let node = self.new_node(0o600, Id::ROOT);
        self.open_node_as(node, source, flags)
    }

    pub fn open_socket_pair(&mut self, flags: i32) -> Outcome<[i32; 2]> {
        let [first, second] = [(); 2].map(|()| self.new_node(SOCKET | 0o777, Id::ROOT));
        Ok([self.open_node_as(first, IdleSocket { peer: second }, flags)?, self.open_node_as(second, IdleSocket { peer: first }, flags)?])
    }

    fn open_node_as(&mut self, node: Id, source: impl Source, flags: i32) -> Outcome<i32> {
        self.node(node).source = Some(Box::new(source));
        self.add_opening(node, super::descriptors::READ_WRITE | flags)
    }

    pub fn source<S: Source>(&mut self, number: i32) -> Outcome<&mut S> {
        let node = self.node_of(number)?;
        let source: &mut dyn Any = self.node(node).source.as_deref_mut().ok_or(EINVAL)?;
        source.downcast_mut().ok_or(EINVAL)
    }

    pub fn deadline_of(&mut self, node: Id) -> u64 { self.node(node).source.as_ref().map_or(NEVER, |source| source.deadline()) }

    /// What an opening with this access would not have to wait for.
    pub fn readiness(&mut self, id: Id, access: i32) -> u32 {
        let has_other_end = self.openings_of(id).any(|opening| opening.flags & ACCESS != access);
        let node = self.node(id);
        match &node.source {
            Some(source) => source.readiness(),
            None if node.kind() != PIPE => READABLE | WRITABLE,
            None if access == super::descriptors::READ_ONLY => flag(READABLE, !node.bytes().is_empty()) | flag(HUNG_UP, !has_other_end),
            None => flag(WRITABLE, node.bytes().len() + ATOMIC_BYTES <= PIPE_BYTES) | flag(FAILED, !has_other_end),
        }
    }
}
