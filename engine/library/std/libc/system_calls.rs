//! The kernel's calls by their numbers, for C's `syscall` and for the instruction of that name in `asm!`.

use super::clocks::*;
use super::events::*;
use super::files::*;
use super::folders::list;
use super::memory::*;
use super::process::*;
use crate::intrinsics;
use crate::machine::Outcome;

/// Each `_` stands for the next argument.
macro_rules! numbered {
    ($($($number:literal)|+ $function:ident($($argument:tt)*),)*) => {
        fn call(number: usize, arguments: [usize; 6]) -> Outcome<isize> {
            let mut arguments = arguments.into_iter();
            let mut next = || arguments.next().unwrap_or(0);
            match number {
                $($($number)|+ => $function($(next() as $argument),*),)*
                _ => super::unknown("the system call", number),
            }
        }
    };
}

numbered! {
    0 read(_ _ _), 1 write(_ _ _), 2 open(_ _ _), 3 close(_), 4 stat(_ _), 5 fstat(_ _), 6 lstat(_ _), 7 poll(_ _ _),
    8 lseek(_ _ _), 9 mmap(_ _ _ _ _ _), 11 munmap(_ _), 16 ioctl(_ _), 17 pread(_ _ _ _), 18 pwrite(_ _ _ _),
    21 access(_ _), 22 pipe(_), 24 sched_yield(), 28 madvise(_ _ _), 32 dup(_), 33 dup2(_ _), 35 nanosleep(_),
    39 getpid(), 53 socketpair(_ _ _ _), 63 uname(_), 72 fcntl(_ _ _), 73 flock(_ _), 74 | 75 fsync(_),
    77 ftruncate(_ _), 79 put_working_folder(_ _), 80 chdir(_), 81 fchdir(_), 82 rename(_ _), 83 mkdir(_ _),
    84 rmdir(_), 85 creat(_ _), 86 link(_ _), 87 unlink(_), 88 symlink(_ _), 89 readlink(_ _ _), 90 chmod(_ _),
    91 fchmod(_ _), 92 chown(_ _ _), 93 fchown(_ _ _), 95 umask(_), 96 gettimeofday(_), 102 | 104 | 107 | 108 getuid(),
    110 getppid(), 157 prctl(_ _ _), 186 gettid(), 201 time(_), 202 futex(_ _ _ _ _ _), 213 epoll_create(),
    217 list(_ _ _), 221 fadvise(), 228 clock_gettime(_ _), 230 clock_nanosleep(_ _ _), 231 exit(_),
    232 | 281 epoll_wait(_ _ _ _), 233 epoll_ctl(_ _ _ _), 257 openat(_ _ _ _), 258 mkdirat(_ _ _),
    260 fchownat(_ _ _ _ _), 262 fstatat(_ _ _ _), 263 unlinkat(_ _ _), 264 renameat(_ _ _ _), 265 linkat(_ _ _ _ _),
    266 symlinkat(_ _ _), 267 readlinkat(_ _ _ _), 268 fchmodat(_ _ _), 269 accessat(_ _ _), 280 utimensat(_ _ _ _),
    283 timerfd_create(_ _), 285 fallocate(_ _ _ _), 286 timerfd_settime(_ _ _ _), 290 eventfd(_ _),
    291 epoll_create1(_), 292 dup3(_ _ _), 293 pipe2(_ _), 316 renameat2(_ _ _ _ _), 318 getrandom(_ _),
    439 faccessat(_ _ _ _), 441 epoll_pwait2(_ _ _ _),
}

/// The kernel's older call has no flags.
fn accessat(folder: i32, path: *const u8, wanted: u32) -> Outcome<isize> { faccessat(folder, path, wanted, 0) }

#[unsafe(no_mangle)]
extern "C" fn syscall(number: usize, a: usize, b: usize, c: usize, d: usize, e: usize, f: usize) -> isize {
    super::with_errno(call(number, [a, b, c, d, e, f]))
}

/// What `asm!` has put into the registers that the kernel reads.
pub struct Registers([usize; 7]);

impl Registers {
    pub unsafe fn new() -> Registers { Registers([0; 7]) }

    pub fn set<T>(&mut self, position: usize, value: T) {
        intrinsics::copy(&raw const value as *const u8, &raw mut self.0[position] as *mut u8, size_of::<T>().min(8))
    }

    /// The kernel returns an error's number negated, in the register that held the call's.
    pub fn call(&mut self) {
        let [number, arguments @ ..] = self.0;
        self.0[0] = call(number, arguments).unwrap_or_else(|error| -error.0 as isize) as usize
    }

    pub fn get<T>(&self, position: usize) -> T { intrinsics::read(&raw const self.0[position] as *const T) }
}
