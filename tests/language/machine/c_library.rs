//! The functions of the C library, and calls of the kernel.

use std::arch::asm;
use std::ffi::{CStr, CString, c_char, c_int, c_long, c_void};
use std::io::{Error, ErrorKind};
use std::os::unix::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs, process, ptr, thread};

unsafe extern "C" {
    fn open(path: *const c_char, flags: c_int, ...) -> c_int;
    fn write(fd: c_int, bytes: *const c_void, len: usize) -> isize;
    fn fstat(fd: c_int, status: *mut [u64; 18]) -> c_int;
    fn close(fd: c_int) -> c_int;
    fn mmap(hint: *mut c_void, len: usize, protection: c_int, flags: c_int, fd: c_int, offset: i64) -> *mut u8;
    fn munmap(start: *mut u8, len: usize) -> c_int;
    fn opendir(path: *const c_char) -> *mut c_void;
    fn readdir(folder: *mut c_void) -> *const c_char;
    fn closedir(folder: *mut c_void) -> c_int;
    fn isatty(fd: c_int) -> c_int;
    fn syscall(number: c_long, ...) -> c_long;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<unsafe extern "C" fn(*mut c_void, usize, u32) -> isize>;
    fn getenv(name: *const c_char) -> *const c_char;
    fn strdup(text: *const c_char) -> *mut c_char;
    fn strrchr(text: *const c_char, byte: c_int) -> *const c_char;
    fn strcmp(left: *const c_char, right: *const c_char) -> c_int;
    fn realloc(block: *mut c_char, size: usize) -> *mut c_char;
    fn free(block: *mut c_char);
    fn gmtime_r(seconds: &i64, calendar: *mut [i32; 14]) -> *mut c_void;
    safe fn pow(base: f64, power: f64) -> f64;
}

#[test]
fn c_and_rust_share_their_files() {
    let path = env::temp_dir().join(format!("c-library-{}", process::id()));
    let name = CString::new(path.as_os_str().as_bytes()).unwrap();
    let mut status = [0; 18];
    unsafe {
        assert_eq!((open(name.as_ptr(), 0), Error::last_os_error().kind()), (-1, ErrorKind::NotFound));
        let fd = open(name.as_ptr(), 0o102, 0o600);
        assert_eq!((write(fd, c"text".as_ptr().cast(), 4), fstat(fd, &mut status), isatty(fd)), (4, 0, 0));
        let mapped = mmap(ptr::null_mut(), 4, 1, 1, fd, 0);
        assert_eq!((mapped.add(3).read(), munmap(mapped, 4)), (b't', 0));
        assert_eq!((close(fd), close(fd)), (0, -1));
    }
    let metadata = fs::metadata(&path).unwrap();
    assert_eq!((status[1], status[3] as u32, status[6], status[11]), (metadata.ino(), 0o100_600, 4, metadata.mtime() as u64));
    assert_eq!(fs::read(&path).unwrap(), b"text");
    fs::remove_file(path).unwrap();
}

#[test]
fn a_folder_can_be_emptied_while_it_is_listed() {
    let path = env::temp_dir().join(format!("c-library-{}", process::id()));
    fs::create_dir(&path).unwrap();
    (0..60).for_each(|nth| fs::write(path.join(format!("{nth:0200}")), "").unwrap());
    unsafe {
        let folder = opendir(CString::new(path.as_os_str().as_bytes()).unwrap().as_ptr());
        let entries = std::iter::repeat_with(|| readdir(folder)).take_while(|entry| !entry.is_null());
        let names = entries.map(|entry| CStr::from_ptr(entry.add(19)));
        let removed = names.map(|name| fs::remove_file(path.join(name.to_str().unwrap())).is_ok() as u8);
        assert_eq!((removed.sum::<u8>(), closedir(folder)), (60, 0));
    }
    fs::remove_dir(path).unwrap();
}

#[test]
fn strings_live_on_the_heap_of_c() {
    unsafe {
        env::set_var("SNIPPET_PATH", "a/b/c");
        let copy = realloc(strdup(getenv(c"SNIPPET_PATH".as_ptr())), 5000);
        assert_eq!(CStr::from_ptr(strrchr(copy, b'/'.into())), c"/c");
        assert!(strcmp(copy, c"a/b".as_ptr()) > 0);
        free(copy);
    }
    assert_eq!(pow(2.0, 10.0), 1024.0);
}

#[test]
fn dates_follow_the_calendar() {
    #[repr(align(8))]
    struct Calendar([i32; 14]);
    for seconds in [0, -1, 951_782_400, 4_107_542_399, -62_135_596_800] {
        let mut calendar = Calendar([0; 14]);
        unsafe { gmtime_r(&seconds, &mut calendar.0) };
        println!("{:?}", &calendar.0[..9]);
    }
}

#[test]
fn random_bytes_differ_from_call_to_call() {
    let (mut first, mut second) = ([0u8; 13], [0u8; 13]);
    unsafe {
        assert_eq!(syscall(318, first.as_mut_ptr(), 13usize, 0), 13);
        assert_eq!(dlsym(ptr::null_mut(), c"getrandom".as_ptr()).unwrap()(second.as_mut_ptr().cast(), 13, 0), 13);
    }
    assert!(first != second && first != [0; 13]);
}

#[test]
fn a_futex_waits_until_it_is_woken() {
    static WORD: AtomicU32 = AtomicU32::new(0);
    let futex = |operation: c_int, number: u32, timeout: *const [i64; 2]| unsafe { syscall(202, &WORD, operation, number, timeout) };
    assert_eq!((futex(128, 0, &[0, 1000]), Error::last_os_error().kind()), (-1, ErrorKind::TimedOut));
    let waiter = thread::spawn(move || {
        while WORD.load(Ordering::SeqCst) == 0 {
            futex(128, 0, ptr::null());
        }
    });
    thread::yield_now();
    WORD.store(1, Ordering::SeqCst);
    futex(129, 1, ptr::null());
    waiter.join().unwrap();
}

#[test]
fn assembly_can_call_the_kernel_or_do_nothing() {
    let (id, error): (usize, isize);
    let mut kept = 7u32;
    unsafe {
        asm!("syscall", inlateout("rax") 39usize => id, lateout("rcx") _, lateout("r11") _, options(nostack));
        asm!("syscall", inout("rax") 3isize => error, in("rdi") -1, out("rcx") _, out("r11") _);
        asm!("/* {0:e} */", "# {other}", inout(reg) kept, other = in(reg) &raw const id, options(nostack));
    }
    assert_eq!((id as u32, error, kept), (process::id(), -9, 7));
}

#[test]
fn a_locked_instruction_serves_as_a_fence() {
    let mut word = 5usize;
    unsafe { std::arch::asm!("lock not qword ptr [{0}]", in(reg) &raw mut word, options(nostack, preserves_flags)) };
    assert_eq!(word, !5);
}
