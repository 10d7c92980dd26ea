//! The C functions about the process and its machine.

use super::{buffer, put_string, string, unknown, value};
use crate::machine::errno::EINVAL;
use crate::machine::{PROCESS, USER, entropy, variables};
use crate::thread::{self, PROCESSORS};

pub(super) const PAGE_BYTES: usize = 4096;
const TICKS: usize = 100;
/// What the kernel tells a new process, by keys: the size of a page, the ticks in a second, and the end of the list.
const AUXILIARY: [[usize; 2]; 3] = [[6, PAGE_BYTES], [17, TICKS], [0, 0]];
const HOST_NAME: &str = "localhost";

pub(crate) fn system_id(thread: &thread::Thread) -> u64 { PROCESS as u64 + thread.id().0 }

c_functions! {
    "getpid" fn getpid() { Ok(PROCESS) }
    "getppid" fn getppid() { Ok(crate::os::unix::process::parent_id()) }
    "gettid" "pthread_self" fn gettid() { Ok(system_id(&thread::current())) }
    "getuid" "geteuid" "getgid" "getegid" fn getuid() { Ok(USER) }
    "getpagesize" fn getpagesize() { Ok(PAGE_BYTES) }
    "exit" "_exit" fn exit(status: i32) { Ok::<(), _>(crate::process::exit(status)) }
    "abort" fn abort() { Ok::<(), _>(crate::process::abort()) }
    "gethostname" fn gethostname(start: *mut u8, room: usize) { put_string(HOST_NAME.as_bytes(), start, room).map(drop) }
    "getentropy" fn getentropy(start: *mut u8, len: usize) { getrandom(start, len).map(drop) }

    // Its handlers would run only if the process forked.
    "pthread_atfork" fn pthread_atfork() { Ok(()) }

    "getrandom" fn getrandom(start: *mut u8, len: usize) {
        entropy::fill(buffer(start, len)?);
        Ok(len)
    }

    "uname" fn uname(fields: *mut [[u8; 65]; 6]) {
        for (field, text) in value(fields)?.iter_mut().zip(["Linux", HOST_NAME, "6.1.0", "#1", "x86_64", "(none)"]) {
            put_string(text.as_bytes(), field.as_mut_ptr(), field.len())?;
        }
        Ok(())
    }

    "sysconf" fn sysconf(name: i32) {
        const TICKS_A_SECOND: i32 = 2;
        const PAGE_SIZE: i32 = 30;
        const CONFIGURED_PROCESSORS: i32 = 83;
        const ONLINE_PROCESSORS: i32 = 84;
        const HOST_NAME_BYTES: i32 = 180;
        Ok(match name {
            TICKS_A_SECOND => TICKS,
            PAGE_SIZE => PAGE_BYTES,
            CONFIGURED_PROCESSORS | ONLINE_PROCESSORS => PROCESSORS,
            HOST_NAME_BYTES => 64,
            _ => unknown("the `sysconf` name", name as usize),
        })
    }

    "getauxval" fn getauxval(key: usize) { Ok(AUXILIARY.iter().find(|entry| entry[0] == key).map_or(0, |entry| entry[1])) }

    "prctl" fn prctl(option: u32, start: *mut u8, room: usize) {
        if option != u32::from_be_bytes(*b"AUXV") {
            unknown("the `prctl` option", option as usize)
        }
        let bytes = AUXILIARY.map(|entry| entry.map(usize::to_le_bytes));
        crate::io::copy_prefix(bytes.as_flattened().as_flattened(), buffer(start, room)?);
        Ok(size_of_val(&bytes))
    }

    "sched_getaffinity" fn sched_getaffinity(_process: i32, len: usize, mask: *mut u64) {
        refuse!(EINVAL if len < 8);
        buffer(mask.cast(), len)?.fill(0);
        Ok(*mask = (1 << PROCESSORS) - 1)
    }

    "setenv" fn setenv(name: *const u8, text: *const u8, replaces: i32) {
        refuse!(EINVAL if !variables::is_name(string(name)));
        if replaces != 0 || variables::get(string(name)).is_none() {
            variables::set(string(name), string(text));
        }
        Ok(())
    }

    "unsetenv" fn unsetenv(name: *const u8) { if variables::is_name(string(name)) { Ok(variables::remove(string(name))) } else { Err(EINVAL) } }
}

#[unsafe(no_mangle)]
extern "C" fn getenv(name: *const u8) -> *const u8 { variables::get(string(name)).map_or(crate::ptr::null(), |variable| variable.value.as_ptr()) }

/// Code looks a function up so that it can do without it, on a system that is too old. Only one is not to be done without.
#[unsafe(no_mangle)]
extern "C" fn dlsym(_library: *const u8, name: *const u8) -> *const u8 {
    extern "C" fn random(start: *mut u8, len: usize, _flags: u32) -> isize { super::with_errno(getrandom(start, len)) }
    if string(name) == b"getrandom" { random as unsafe extern "C" fn(*mut u8, usize, u32) -> isize as *const u8 } else { crate::ptr::null() }
}
