//! Asks the host what the machine holds when a test starts, as `mutarium_abi::exchange` describes.

use crate::intrinsics;

const HEADER: usize = 8;
/// Most answers fit in this, and need not be asked for twice.
const FIRST_ROOM: usize = 256;
/// No feature of a processor has a longer name.
const FEATURE_BYTES: usize = 24;

#[derive(Clone, Copy)]
enum Question { Folder, Program, Variables, Entry, Names, Content, Seed, MissingFeature }

pub struct Entry {
    pub mode: u32,
    pub owner: u32,
    /// For a device, its number.
    pub size: u64,
    pub target: Vec<u8>,
}

fn ask(question: Question, path: &[u8], mut room: usize) -> Option<Vec<u8>> {
    loop {
        let mut buffer = vec![0u8; HEADER + room.max(path.len())];
        intrinsics::write(buffer.as_mut_ptr() as *mut [u32; 2], [question as u32, path.len() as u32]);
        buffer[HEADER..HEADER + path.len()].copy_from_slice(path);
        intrinsics::ask(&mut buffer);
        room = *(buffer.as_ptr() as *const usize);
        // The host leaves a question alone if its path is not UTF-8.
        if room == usize::MAX || !path.is_empty() && room == path.len() << 32 | question as usize {
            return None;
        } else if HEADER + room <= buffer.len() {
            buffer.copy_within(HEADER..HEADER + room, 0);
            buffer.truncate(room);
            return Some(buffer);
        }
    }
}

fn list(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut texts = Vec::new();
    while let Some(end) = bytes.iter().position(|&byte| byte == 0) {
        texts.push(bytes[..end].to_vec());
        bytes = &bytes[end + 1..];
    }
    texts
}

pub fn folder() -> Vec<u8> { ask(Question::Folder, b"", FIRST_ROOM).unwrap_or_default() }
pub fn program() -> Vec<u8> { ask(Question::Program, b"", FIRST_ROOM).unwrap_or_default() }

pub fn seed() -> u64 { ask(Question::Seed, b"", 8).map_or(0, |answer| *(answer.as_ptr() as *const u64)) }

/// It allocates nothing, since an allocator may ask.
pub fn report_missing_feature(name: &str) {
    let mut buffer = [0u8; HEADER + FEATURE_BYTES];
    let name = &name.as_bytes()[..name.len().min(FEATURE_BYTES)];
    intrinsics::write(buffer.as_mut_ptr() as *mut [u32; 2], [Question::MissingFeature as u32, name.len() as u32]);
    buffer[HEADER..HEADER + name.len()].copy_from_slice(name);
    intrinsics::ask(&mut buffer);
}

/// Names and values, in turn.
pub fn variables() -> Vec<Vec<u8>> { list(&ask(Question::Variables, b"", FIRST_ROOM).unwrap_or_default()) }

pub fn entry(path: &[u8]) -> Option<Entry> {
    let answer = ask(Question::Entry, path, FIRST_ROOM)?;
    let [mode, owner] = *(answer.as_ptr() as *const [u32; 2]);
    Some(Entry { mode, owner, size: (*(answer.as_ptr() as *const [u64; 2]))[1], target: answer[16..].to_vec() })
}

pub fn names(folder: &[u8]) -> Vec<Vec<u8>> { list(&ask(Question::Names, folder, FIRST_ROOM).unwrap_or_else(|| unreadable(folder))) }
pub fn content(file: &[u8], size: u64) -> Vec<u8> { ask(Question::Content, file, size.min(1 << 20) as usize).unwrap_or_else(|| unreadable(file)) }

fn unreadable(path: &[u8]) -> ! {
    intrinsics::unsupported(&["it reads `", crate::str::from_valid(path), "`, which is too large or cannot be read"].concat())
}
