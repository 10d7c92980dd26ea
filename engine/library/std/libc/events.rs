//! The C functions by which an async runtime waits, and wakes itself.

use super::clocks::{Time, duration, until};
use super::{buffer, value};
use crate::machine::descriptors::{ACCESS, CLOSE_ON_EXEC, NON_BLOCKING};
use crate::machine::errno::EINVAL;
use crate::machine::events::{Change, Counter, FAILED, HUNG_UP, Timer, Watcher};
use crate::machine::{Outcome, system, transfer};
use crate::thread::turns;
use crate::time::Duration;
use crate::time::clock::{self, NEVER};

const OPEN_FLAGS: i32 = CLOSE_ON_EXEC | NON_BLOCKING;

#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Event(u32, u64);

#[repr(C)]
pub(super) struct Question {
    fd: i32,
    wanted: u16,
    answer: u16,
}

fn array<'a, T>(start: *mut T, len: usize) -> Outcome<&'a mut [T]> {
    buffer(start.cast(), len.saturating_mul(size_of::<T>()))?;
    Ok(&mut *crate::intrinsics::slice_from_parts(start, len))
}

fn deadline_after(milliseconds: i32) -> u64 { u64::try_from(milliseconds).map_or(NEVER, |it| clock::deadline_in(Duration::from_millis(it))) }

fn deadline_at(time: *const Time) -> Outcome<u64> { Ok(if time.is_null() { NEVER } else { clock::deadline_in(duration(*value(time)?)?) }) }

/// Looks until the count of what is ready is not zero, or the time is up. `look` also gives the next timer's deadline.
fn wait_for(deadline: u64, mut look: impl FnMut() -> Outcome<(usize, u64)>) -> Outcome<usize> {
    turns::synchronise();
    loop {
        let (count, next_timer) = look()?;
        if count > 0 || clock::now() >= deadline {
            return Ok(count);
        }
        transfer::wait_for_change("for an event", deadline.min(next_timer));
    }
}

fn wait_for_events(fd: i32, start: *mut Event, room: i32, deadline: u64) -> Outcome<usize> {
    refuse!(EINVAL if room <= 0);
    let slots = array(start, room as usize)?;
    wait_for(deadline, || {
        let watcher = system().source::<Watcher>(fd)?;
        let events = watcher.take_events(slots.len());
        slots.iter_mut().zip(&events).for_each(|(slot, &(ready, token))| *slot = Event(ready, token));
        Ok((events.len(), watcher.next_deadline()))
    })
}

impl Question {
    /// Returns when the answer changes by itself.
    fn ask(&mut self) -> u64 {
        const NOT_OPEN: u16 = 0x20;
        let Ok((node, flags)) = system().opening(self.fd).map(|opening| (opening.node, opening.flags)) else {
            self.answer = if self.fd < 0 { 0 } else { NOT_OPEN };
            return NEVER;
        };
        self.answer = (system().readiness(node, flags & ACCESS) & (self.wanted as u32 | FAILED | HUNG_UP)) as u16;
        system().deadline_of(node)
    }
}

fn time_of(nanoseconds: u64) -> Time { [nanoseconds / 1_000_000_000, nanoseconds % 1_000_000_000].map(|part| part as i64) }

c_functions! {
    "epoll_create" fn epoll_create() { epoll_create1(0) }
    "epoll_create1" fn epoll_create1(flags: i32) { system().open_source(Watcher(Vec::new()), flags & CLOSE_ON_EXEC) }

    // The sandbox has no signals, so the masks of these two are of no account.
    "epoll_wait" "epoll_pwait" fn epoll_wait(fd: i32, start: *mut Event, room: i32, milliseconds: i32) { wait_for_events(fd, start, room, deadline_after(milliseconds)) }
    "epoll_pwait2" fn epoll_pwait2(fd: i32, start: *mut Event, room: i32, time: *const Time) { wait_for_events(fd, start, room, deadline_at(time)?) }

    "epoll_ctl" fn epoll_ctl(watcher: i32, operation: i32, fd: i32, event: *const Event) {
        let change = match operation {
            1 => value(event).map(|&mut Event(wanted, token)| Change::Add(wanted, token))?,
            2 => Change::Remove,
            3 => value(event).map(|&mut Event(wanted, token)| Change::Replace(wanted, token))?,
            _ => return Err(EINVAL),
        };
        system().source::<Watcher>(watcher)?.change(fd, change)
    }

    "poll" fn poll(start: *mut Question, len: usize, milliseconds: i32) {
        let questions = array(start, len)?;
        wait_for(deadline_after(milliseconds), || {
            let next_timer = questions.iter_mut().map(Question::ask).min().unwrap_or(NEVER);
            Ok((questions.iter().filter(|question| question.answer != 0).count(), next_timer))
        })
    }

    "eventfd" fn eventfd(count: u32, flags: i32) {
        system().open_source(Counter { count: count as u64, is_semaphore: flags & 1 != 0 }, flags & OPEN_FLAGS)
    }

    "timerfd_create" fn timerfd_create(clock: i32, flags: i32) { system().open_source(Timer { clock, deadline: NEVER, interval: 0 }, flags & OPEN_FLAGS) }

    "timerfd_settime" fn timerfd_settime(fd: i32, flags: i32, new: *const [Time; 2], old: *mut [Time; 2]) {
        let (timer, [interval, first]) = (system().source::<Timer>(fd)?, *value(new)?);
        let (interval, delay) = (duration(interval)?, if flags & 1 == 0 { duration(first)? } else { until(first, timer.clock)? });
        if !old.is_null() {
            let left = if timer.deadline == NEVER { 0 } else { timer.deadline.saturating_sub(clock::now()) };
            *value(old)? = [timer.interval, left].map(time_of);
        }
        timer.deadline = if first == [0, 0] { NEVER } else { clock::deadline_in(delay) };
        timer.interval = interval.as_nanos().try_into().unwrap_or(u64::MAX);
        system().note_transfer(system().node_of(fd)?);
        Ok(())
    }

    "socketpair" fn socketpair(_family: i32, flags: i32, _protocol: i32, ends: *mut [i32; 2]) {
        Ok(*value(ends)? = system().open_socket_pair(flags & OPEN_FLAGS)?)
    }

    "__libc_current_sigrtmin" fn first_real_time_signal() { Ok(34) }
    "__libc_current_sigrtmax" fn last_real_time_signal() { Ok(64) }
}
