// Waiting for several descriptors at once, as the runtimes of async code do.

use std::fs::File;
use std::io::{ErrorKind, Read, Write, pipe};
use std::os::fd::{AsRawFd, FromRawFd};
use std::time::{Duration, Instant};

const READABLE: u32 = 1;
const HUNG_UP: u32 = 0x10;
const ONLY_ONCE: u32 = 1 << 30;
const ONLY_NEWS: u32 = 1 << 31;
const NON_BLOCKING: i32 = 0o4000;
const ADD: i32 = 1;
const REPLACE: i32 = 3;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Event(u32, u64);

#[repr(C)]
struct Question(i32, u16, u16);

unsafe extern "C" {
    safe fn epoll_create1(flags: i32) -> i32;
    safe fn epoll_ctl(watcher: i32, operation: i32, fd: i32, event: &Event) -> i32;
    fn epoll_wait(watcher: i32, events: *mut Event, room: i32, milliseconds: i32) -> i32;
    fn poll(questions: *mut Question, len: usize, milliseconds: i32) -> i32;
    safe fn eventfd(count: u32, flags: i32) -> i32;
    safe fn timerfd_create(clock: i32, flags: i32) -> i32;
    safe fn timerfd_settime(fd: i32, flags: i32, new: &[[i64; 2]; 2], old: Option<&mut [[i64; 2]; 2]>) -> i32;
}

struct Watcher(i32);

impl Watcher {
    fn of(watched: &impl AsRawFd, wanted: u32) -> Watcher {
        let watcher = Watcher(epoll_create1(0));
        assert_eq!(epoll_ctl(watcher.0, ADD, watched.as_raw_fd(), &Event(wanted, 7)), 0);
        watcher
    }

    fn wait(&self, milliseconds: i32) -> Option<u32> {
        let mut event = Event(0, 0);
        let count = unsafe { epoll_wait(self.0, &mut event, 1, milliseconds) };
        assert_eq!({ event.1 }, 7 * count as u64);
        (count == 1).then_some(event.0)
    }
}

fn own(fd: i32) -> File {
    unsafe { File::from_raw_fd(fd) }
}

fn take_count(mut source: &File) -> Result<u64, ErrorKind> {
    let mut bytes = [0; 8];
    source.read_exact(&mut bytes).map(|()| u64::from_ne_bytes(bytes)).map_err(|error| error.kind())
}

#[test]
fn a_watch_reports_levels_news_or_one_event() {
    let counter = own(eventfd(1, NON_BLOCKING));
    let watchers = [0, ONLY_NEWS, ONLY_ONCE].map(|mode| Watcher::of(&counter, READABLE | mode));
    let ready = || watchers.each_ref().map(|watcher| watcher.wait(0).is_some());
    assert_eq!([ready(), ready()], [[true; 3], [true, false, false]]);
    (&counter).write_all(&2u64.to_ne_bytes()).unwrap();
    assert_eq!(ready(), [true, true, false]);
    assert_eq!(epoll_ctl(watchers[2].0, ADD, counter.as_raw_fd(), &Event(READABLE, 7)), -1);
    assert_eq!(epoll_ctl(watchers[2].0, REPLACE, counter.as_raw_fd(), &Event(READABLE, 7)), 0);
    assert_eq!(ready(), [true, false, true]);
    assert_eq!([take_count(&counter), take_count(&counter)], [Ok(3), Err(ErrorKind::WouldBlock)]);
    assert_eq!(ready(), [false; 3]);
}

#[test]
fn another_thread_ends_the_wait() {
    let (mut reader, mut writer) = pipe().unwrap();
    let (watcher, start) = (Watcher::of(&reader, READABLE), Instant::now());
    assert_eq!(watcher.wait(5), None);
    assert!(start.elapsed() >= Duration::from_millis(5));
    let thread = std::thread::spawn(move || writer.write_all(b"a").map(|()| writer));
    assert_eq!(watcher.wait(-1), Some(READABLE));
    reader.read_exact(&mut [0]).unwrap();
    drop(thread.join());
    assert_eq!(watcher.wait(-1), Some(HUNG_UP));
    drop(reader);
    assert_eq!(watcher.wait(0), None);
}

#[test]
fn a_timer_ends_the_wait() {
    let timer = own(timerfd_create(1, 0));
    let set = |interval| timerfd_settime(timer.as_raw_fd(), 0, &[[0, interval], [0, 2_000_000]], None);
    let mut questions = [Question(-1, 1, 9), Question(timer.as_raw_fd(), 1, 9)];
    assert_eq!((unsafe { poll(questions.as_mut_ptr(), 2, 1) }, set(0)), (0, 0));
    assert_eq!((unsafe { poll(questions.as_mut_ptr(), 2, -1) }, questions[0].2, questions[1].2), (1, 0, 1));
    assert_eq!((take_count(&timer), set(1_000_000)), (Ok(1), 0));
    assert_eq!(Watcher::of(&timer, READABLE).wait(-1), Some(READABLE));
    assert!(take_count(&timer).is_ok() && take_count(&timer).is_ok());
}
