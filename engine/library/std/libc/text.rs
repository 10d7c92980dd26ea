//! The C functions on strings and bytes.

use super::{put_string, string};
use crate::machine::errno::Errno;
use crate::{ptr, slice};

fn bytes<'a>(start: *const u8, len: usize) -> &'a [u8] { if len == 0 { b"" } else { slice::from_raw_parts(start, len) } }

/// The string, or its first `most` bytes if it does not end before.
fn prefix<'a>(start: *const u8, most: usize) -> &'a [u8] { bytes(start, (0..most).take_while(|&index| start.add(index).read() != 0).count()) }

fn found(start: *const u8, position: Option<usize>) -> *const u8 { position.map_or(ptr::null(), |position| start.add(position)) }

fn difference(left: &[u8], right: &[u8]) -> i32 {
    let common = left.iter().zip(right).take_while(|(left, right)| left == right).count();
    let [left, right] = [left, right].map(|side| side.get(common).map_or(0, |&byte| byte as i32));
    left - right
}

/// A string that the caller frees.
pub(super) fn copied(text: &[u8]) -> *mut u8 {
    let copy = super::memory::malloc(text.len() + 1);
    let _ = put_string(text, copy, text.len() + 1);
    copy
}

macro_rules! exported {
    ($(fn $name:ident($($parameter:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $type),*) -> $result $body
    )*};
}

exported! {
    fn strlen(text: *const u8) -> usize { string(text).len() }
    fn strnlen(text: *const u8, most: usize) -> usize { prefix(text, most).len() }
    fn strcmp(left: *const u8, right: *const u8) -> i32 { difference(string(left), string(right)) }
    fn strncmp(left: *const u8, right: *const u8, most: usize) -> i32 { difference(prefix(left, most), prefix(right, most)) }
    fn strchr(text: *const u8, byte: i32) -> *const u8 { memchr(text, byte, strlen(text) + 1) }
    fn strrchr(text: *const u8, byte: i32) -> *const u8 { memrchr(text, byte, strlen(text) + 1) }
    fn strcpy(target: *mut u8, source: *const u8) -> *mut u8 { memmove(target, source, strlen(source) + 1) }
    fn strdup(text: *const u8) -> *mut u8 { copied(string(text)) }
    fn strerror(code: i32) -> *mut u8 { copied(Errno(code).message().as_bytes()) }
    fn memcmp(left: *const u8, right: *const u8, len: usize) -> i32 { difference(bytes(left, len), bytes(right, len)) }
    fn memchr(start: *const u8, byte: i32, len: usize) -> *const u8 { found(start, bytes(start, len).iter().position(|&it| it == byte as u8)) }
    fn memrchr(start: *const u8, byte: i32, len: usize) -> *const u8 { found(start, bytes(start, len).iter().rposition(|&it| it == byte as u8)) }
    fn memcpy(target: *mut u8, source: *const u8, len: usize) -> *mut u8 { memmove(target, source, len) }
    fn toupper(code: i32) -> i32 { u8::try_from(code).map_or(code, |byte| byte.to_ascii_uppercase() as i32) }
    fn tolower(code: i32) -> i32 { u8::try_from(code).map_or(code, |byte| byte.to_ascii_lowercase() as i32) }

    fn memmove(target: *mut u8, source: *const u8, len: usize) -> *mut u8 {
        ptr::copy(source, target, len);
        target
    }

    fn memset(target: *mut u8, byte: i32, len: usize) -> *mut u8 {
        target.write_bytes(byte as u8, len);
        target
    }

    // The symbol of POSIX's `strerror_r`.
    fn __xpg_strerror_r(code: i32, start: *mut u8, room: usize) -> i32 {
        put_string(Errno(code).message().as_bytes(), start, room).map_or_else(|error| error.0, |_| 0)
    }
}
