//! The C functions on files and descriptors.

use super::{buffer, or_null, put_string, string, unknown, value};
use crate::io::{SeekFrom, copy_prefix};
use crate::machine::descriptors::{APPEND, CLOSE_ON_EXEC, CREATE, Lock, NON_BLOCKING, TRUNCATE, WORKING_FOLDER, WRITE_ONLY};
use crate::machine::errno::{EINVAL, ENOTTY};
use crate::machine::names::At;
use crate::machine::nodes::{BLOCK_BYTES, DISK, Id};
use crate::machine::{Outcome, system, transfer};
use crate::time::SystemTime;

// The flags of the functions whose names end in `at`.
const NO_FOLLOW: i32 = 0x100;
const REMOVE_FOLDER: i32 = 0x200;
const FOLLOW: i32 = 0x400;
const EMPTY_PATH: i32 = 0x1000;

fn at<'a>(folder: i32, path: *const u8) -> Outcome<At<'a>> {
    value(path)?;
    Ok((system().start_of(folder, string(path))?, string(path)))
}

fn find(folder: i32, path: *const u8, flags: i32) -> Outcome<Id> {
    match at(folder, path)? {
        (start, []) if flags & EMPTY_PATH != 0 => Ok(start),
        (start, path) => system().find(start, path, flags & NO_FOLLOW == 0),
    }
}

/// Fills in a `struct stat`.
fn describe(node: Id, target: *mut [u64; 18]) -> Outcome<()> {
    let (status, words) = (system().node(node).status, value(target)?);
    let owner = status.owner as u64;
    *words = [0; 18];
    words[..9].copy_from_slice(&[DISK, status.inode, status.links as u64, owner << 32 | status.mode as u64, owner, status.device, status.size, BLOCK_BYTES, status.blocks()]);
    let times = [status.accessed, status.modified, status.changed].map(|time| time.seconds_and_nanoseconds().map(|part| part as u64));
    Ok(words[9..15].copy_from_slice(times.as_flattened()))
}

fn offset_of(offset: i64) -> Outcome<Option<u64>> { u64::try_from(offset).map(Some).or(Err(EINVAL)) }

/// The second number of a time may stand for now, or for no change.
fn set_times(node: Id, times: *const [[i64; 2]; 2]) -> Outcome<()> {
    const NOW: i64 = (1 << 30) - 1;
    const OMIT: i64 = NOW - 1;
    let time = |time: [i64; 2]| match time[1] {
        NOW => Ok(Some(SystemTime::stamp())),
        OMIT => Ok(None),
        0..1_000_000_000 => Ok(Some(SystemTime::from_seconds_and_nanoseconds(time))),
        _ => Err(EINVAL),
    };
    let [accessed, modified] = if times.is_null() { [[0, NOW]; 2] } else { *value(times)? };
    system().set_times(node, time(accessed)?, time(modified)?)
}

fn size_of_file(fd: i32) -> Outcome<u64> { Ok(system().node(system().node_of(fd)?).status.size) }

fn working_folder() -> Outcome<Vec<u8>> { system().any_path_of(system().working_folder) }

c_functions! {
    "open" "open64" fn open(path: *const u8, flags: i32, mode: u32) { openat(WORKING_FOLDER, path, flags, mode) }
    "openat" "openat64" fn openat(folder: i32, path: *const u8, flags: i32, mode: u32) { system().open(at(folder, path)?, flags, mode) }
    "creat" "creat64" fn creat(path: *const u8, mode: u32) { open(path, CREATE | TRUNCATE | WRITE_ONLY, mode) }
    "close" fn close(fd: i32) { system().close(fd) }
    "read" fn read(fd: i32, start: *mut u8, len: usize) { transfer::read(fd, buffer(start, len)?, None) }
    "write" fn write(fd: i32, start: *const u8, len: usize) { transfer::write(fd, buffer(start, len)?, None) }
    "pread" "pread64" fn pread(fd: i32, start: *mut u8, len: usize, offset: i64) { transfer::read(fd, buffer(start, len)?, offset_of(offset)?) }
    "pwrite" "pwrite64" fn pwrite(fd: i32, start: *const u8, len: usize, offset: i64) { transfer::write(fd, buffer(start, len)?, offset_of(offset)?) }
    "ftruncate" "ftruncate64" fn ftruncate(fd: i32, size: i64) { system().set_size(fd, size) }
    "fsync" "fdatasync" fn fsync(fd: i32) { system().synchronise(fd) }

    "lseek" "lseek64" fn lseek(fd: i32, offset: i64, whence: i32) {
        const NEXT_DATA: i32 = 3;
        const NEXT_HOLE: i32 = 4;
        refuse!(ENXIO if matches!(whence, NEXT_DATA | NEXT_HOLE) && offset as u64 >= size_of_file(fd)?);
        system().seek(fd, match whence {
            // No file has holes.
            NEXT_HOLE => SeekFrom::End(0),
            0 | NEXT_DATA => SeekFrom::Start(offset as u64),
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => return Err(EINVAL),
        })
    }

    "fallocate" "fallocate64" fn fallocate(fd: i32, mode: i32, offset: i64, len: i64) {
        refuse!(EINVAL if offset < 0 || len <= 0);
        refuse!(EBADF if !system().opening(fd)?.writes());
        if mode != 0 {
            unknown("the `fallocate` mode", mode as usize)
        }
        system().set_size(fd, offset.saturating_add(len).max(size_of_file(fd)? as i64))
    }

    // Advice changes nothing that a program can see.
    "posix_fadvise" "posix_fadvise64" fn fadvise() { Ok(()) }

    "stat" "stat64" fn stat(path: *const u8, target: *mut [u64; 18]) { fstatat(WORKING_FOLDER, path, target, 0) }
    "lstat" "lstat64" fn lstat(path: *const u8, target: *mut [u64; 18]) { fstatat(WORKING_FOLDER, path, target, NO_FOLLOW) }
    "fstat" "fstat64" fn fstat(fd: i32, target: *mut [u64; 18]) { describe(system().node_of(fd)?, target) }
    "fstatat" "fstatat64" fn fstatat(folder: i32, path: *const u8, target: *mut [u64; 18], flags: i32) { describe(find(folder, path, flags)?, target) }
    "access" "euidaccess" fn access(path: *const u8, wanted: u32) { faccessat(WORKING_FOLDER, path, wanted, 0) }
    "faccessat" fn faccessat(folder: i32, path: *const u8, wanted: u32, flags: i32) { system().node(find(folder, path, flags)?).status.permits(wanted) }
    "chmod" fn chmod(path: *const u8, mode: u32) { fchmodat(WORKING_FOLDER, path, mode) }
    "fchmod" fn fchmod(fd: i32, mode: u32) { system().set_mode(system().node_of(fd)?, mode) }
    "fchmodat" fn fchmodat(folder: i32, path: *const u8, mode: u32) { system().set_mode(find(folder, path, 0)?, mode) }
    "chown" fn chown(path: *const u8, user: u32, group: u32) { fchownat(WORKING_FOLDER, path, user, group, 0) }
    "fchown" fn fchown(fd: i32, user: u32, group: u32) { system().set_owner(system().node_of(fd)?, user, group) }
    "fchownat" fn fchownat(folder: i32, path: *const u8, user: u32, group: u32, flags: i32) { system().set_owner(find(folder, path, flags)?, user, group) }
    "umask" fn umask(mask: u32) { Ok(crate::mem::replace(&mut system().umask, mask & 0o777)) }
    "futimens" fn futimens(fd: i32, times: *const [[i64; 2]; 2]) { set_times(system().node_of(fd)?, times) }

    "utimensat" fn utimensat(folder: i32, path: *const u8, times: *const [[i64; 2]; 2], flags: i32) {
        set_times(if path.is_null() { system().node_of(folder)? } else { find(folder, path, flags)? }, times)
    }

    "mkdir" fn mkdir(path: *const u8, mode: u32) { mkdirat(WORKING_FOLDER, path, mode) }
    "mkdirat" fn mkdirat(folder: i32, path: *const u8, mode: u32) { system().make_folder(at(folder, path)?, mode) }
    "rmdir" fn rmdir(path: *const u8) { unlinkat(WORKING_FOLDER, path, REMOVE_FOLDER) }
    "unlink" fn unlink(path: *const u8) { unlinkat(WORKING_FOLDER, path, 0) }
    "unlinkat" fn unlinkat(folder: i32, path: *const u8, flags: i32) { system().remove(at(folder, path)?, flags & REMOVE_FOLDER != 0) }
    "rename" fn rename(from: *const u8, to: *const u8) { renameat(WORKING_FOLDER, from, WORKING_FOLDER, to) }
    "renameat" fn renameat(from_folder: i32, from: *const u8, to_folder: i32, to: *const u8) { renameat2(from_folder, from, to_folder, to, 0) }
    "link" fn link(from: *const u8, to: *const u8) { linkat(WORKING_FOLDER, from, WORKING_FOLDER, to, 0) }
    "symlink" fn symlink(target: *const u8, path: *const u8) { symlinkat(target, WORKING_FOLDER, path) }
    "symlinkat" fn symlinkat(target: *const u8, folder: i32, path: *const u8) { system().make_symbolic_link(string(target), at(folder, path)?) }
    "readlink" fn readlink(path: *const u8, start: *mut u8, len: usize) { readlinkat(WORKING_FOLDER, path, start, len) }
    "chdir" fn chdir(path: *const u8) { system().change_folder(find(WORKING_FOLDER, path, 0)?) }
    "fchdir" fn fchdir(fd: i32) { system().change_folder(system().node_of(fd)?) }

    "renameat2" fn renameat2(from_folder: i32, from: *const u8, to_folder: i32, to: *const u8, flags: usize) {
        let may_replace = match flags as u32 { 0 => true, 1 => false, _ => unknown("the kind of renaming", flags) };
        system().rename(at(from_folder, from)?, at(to_folder, to)?, may_replace)
    }

    "linkat" fn linkat(from_folder: i32, from: *const u8, to_folder: i32, to: *const u8, flags: i32) {
        let node = find(from_folder, from, if flags & FOLLOW == 0 { flags | NO_FOLLOW } else { flags })?;
        system().make_hard_link(node, at(to_folder, to)?)
    }

    "readlinkat" fn readlinkat(folder: i32, path: *const u8, start: *mut u8, len: usize) {
        Ok(copy_prefix(system().read_link(at(folder, path)?)?, buffer(start, len)?))
    }

    "pipe" fn pipe(ends: *mut [i32; 2]) { pipe2(ends, 0) }
    "pipe2" fn pipe2(ends: *mut [i32; 2], flags: i32) { Ok(*value(ends)? = system().open_pipe(flags)?) }
    "dup" fn dup(fd: i32) { system().duplicate(fd, 0, false) }
    "dup2" fn dup2(fd: i32, target: i32) { if fd == target { system().descriptor(fd).map(|_| fd as isize) } else { dup3(fd, target, 0) } }

    "dup3" fn dup3(fd: i32, target: i32, flags: i32) {
        system().descriptor(fd)?;
        refuse!(EINVAL if fd == target);
        refuse!(EBADF if target < 0);
        let _ = system().close(target);
        system().duplicate(fd, target, flags & CLOSE_ON_EXEC != 0)
    }

    "flock" fn flock(fd: i32, operation: i32) {
        const WITHOUT_WAITING: i32 = 4;
        let lock = match operation & !WITHOUT_WAITING { 1 => Lock::Shared, 2 => Lock::Exclusive, 8 => Lock::None, _ => return Err(EINVAL) };
        if operation & WITHOUT_WAITING == 0 { transfer::lock(fd, lock) } else { system().try_lock(fd, lock) }
    }

    "fcntl" "fcntl64" fn fcntl(fd: i32, command: i32, argument: i32) {
        const DUPLICATE: i32 = 0;
        const GET_DESCRIPTOR: i32 = 1;
        const SET_DESCRIPTOR: i32 = 2;
        const GET_FLAGS: i32 = 3;
        const SET_FLAGS: i32 = 4;
        const DUPLICATE_CLOSING: i32 = 1030;
        const CHANGEABLE: i32 = APPEND | NON_BLOCKING;
        let (descriptor, opening) = (system().descriptor(fd)?, system().opening(fd)?);
        match command {
            DUPLICATE | DUPLICATE_CLOSING => return system().duplicate(fd, argument, command == DUPLICATE_CLOSING).map(|copy| copy as isize),
            GET_DESCRIPTOR => return Ok(descriptor.closes_on_exec as isize),
            GET_FLAGS => return Ok(opening.flags as isize),
            SET_DESCRIPTOR => descriptor.closes_on_exec = argument & 1 != 0,
            SET_FLAGS => opening.flags = opening.flags & !CHANGEABLE | argument & CHANGEABLE,
            _ => unknown("the `fcntl` command", command as usize),
        }
        Ok(())
    }

    "ioctl" fn ioctl(fd: i32, request: u32) {
        // From reading a terminal's settings to setting the size of its window.
        if matches!(request, 0x5401..=0x5414) { tcgetattr(fd) } else { unknown("the `ioctl` request", request as usize) }
    }

    "tcgetattr" "tcsetattr" fn tcgetattr(fd: i32) { system().descriptor(fd).and(Err::<(), _>(ENOTTY)) }
}

#[unsafe(no_mangle)]
extern "C" fn posix_fallocate(fd: i32, offset: i64, len: i64) -> i32 { fallocate(fd, 0, offset, len).map_or_else(|error| error.0, |_| 0) }

#[unsafe(no_mangle)]
extern "C" fn isatty(fd: i32) -> i32 { super::with_errno(tcgetattr(fd)).max(0) as i32 }

/// The kernel's, which gives the length.
pub(super) fn put_working_folder(start: *mut u8, room: usize) -> Outcome<isize> { Ok(put_string(&working_folder()?, start, room)? as isize) }

#[unsafe(no_mangle)]
extern "C" fn getcwd(start: *mut u8, room: usize) -> *mut u8 {
    or_null(if start.is_null() { working_folder().map(|path| super::text::copied(&path)) } else { put_working_folder(start, room).map(|_| start) })
}

#[unsafe(no_mangle)]
extern "C" fn realpath(path: *const u8, target: *mut u8) -> *mut u8 {
    or_null(system().real_path(system().working_folder, string(path)).and_then(|real| {
        if target.is_null() { Ok(super::text::copied(&real)) } else { put_string(&real, target, real.len() + 1).map(|_| target) }
    }))
}
