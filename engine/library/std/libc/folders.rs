//! The C functions that list a folder.

use super::files::{close, open};
use super::{buffer, or_null};
use crate::machine::descriptors::{CLOSE_ON_EXEC, ONLY_FOLDER};
use crate::machine::nodes::FOLDER;
use crate::machine::{Outcome, system};

/// In a `struct dirent`, after the inode, the next position, the record's length and the file's kind.
const NAME_OFFSET: usize = 19;

/// The kernel's. A descriptor's position is the rank of the next name, so removing names meanwhile skips no others.
pub(super) fn list(fd: i32, start: *mut u8, room: usize) -> Outcome<isize> {
    let (folder, target, mut filled) = (system().node_of(fd)?, buffer(start, room)?, 0);
    refuse!(ENOTDIR if system().node(folder).kind() != FOLDER);
    let dots = [(0, b".".to_vec(), folder), (1, b"..".to_vec(), system().node(folder).parent)];
    let first = system().opening(fd)?.position;
    for (rank, name, node) in dots.into_iter().chain(system().listing(folder)).filter(|entry| entry.0 >= first) {
        let len = (NAME_OFFSET + name.len() + 1).next_multiple_of(8);
        let Some(record) = target.get_mut(filled..filled + len) else {
            refuse!(EINVAL if filled == 0);
            break;
        };
        let status = system().node(node).status;
        let fields = [&status.inode.to_le_bytes()[..], &(rank + 1).to_le_bytes(), &(len as u16).to_le_bytes(), &[(status.kind() >> 12) as u8], &name];
        record.fill(0);
        crate::io::copy_prefix(&fields.concat(), record);
        (filled, system().opening(fd)?.position) = (filled + len, rank + 1);
    }
    Ok(filled as isize)
}

/// C's `DIR`.
#[repr(C, align(8))]
struct Stream {
    records: [u8; 8192],
    fd: i32,
    next: usize,
    end: usize,
}

#[unsafe(no_mangle)]
extern "C" fn opendir(path: *const u8) -> *mut u8 { or_null(open(path, ONLY_FOLDER | CLOSE_ON_EXEC, 0).map(|fd| fdopendir(fd as i32))) }

#[unsafe(no_mangle)]
extern "C" fn fdopendir(fd: i32) -> *mut u8 {
    or_null(system().node_of(fd).and_then(|folder| {
        refuse!(ENOTDIR if system().node(folder).kind() != FOLDER);
        Ok(Box::into_raw(Box::new(Stream { records: [0; 8192], fd, next: 0, end: 0 })).cast())
    }))
}

#[unsafe(no_mangle)]
extern "C" fn readdir(stream: &mut Stream) -> *mut u8 {
    if stream.next == stream.end {
        // A caller may copy a whole `struct dirent`, with room for the longest name, from the last record.
        let filled = list(stream.fd, stream.records.as_mut_ptr(), stream.records.len() - 280);
        (stream.next, stream.end) = (0, super::with_errno(filled).max(0) as usize);
    }
    let [_, ..] = stream.records[stream.next..stream.end] else { return crate::ptr::null_mut() };
    let record = &mut stream.records[stream.next..];
    stream.next += u16::from_le_bytes([record[16], record[17]]) as usize;
    record.as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn readdir64(stream: &mut Stream) -> *mut u8 { readdir(stream) }

#[unsafe(no_mangle)]
extern "C" fn dirfd(stream: &Stream) -> i32 { stream.fd }

#[unsafe(no_mangle)]
extern "C" fn closedir(stream: Box<Stream>) -> isize { super::with_errno(close(stream.fd)) }
