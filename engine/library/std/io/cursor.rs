//! A position in bytes that are in memory.

use super::read::{copy_prefix, read_buffered};
use super::{BufRead, Error, ErrorKind, Read, Result, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    Start(u64),
    End(i64),
    Current(i64),
}

impl SeekFrom {
    /// Nothing if it lies before the start, or cannot be counted.
    pub(crate) fn resolve(self, current: u64, end: u64) -> Option<u64> {
        match self {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => end.checked_add_signed(offset),
            SeekFrom::Current(offset) => current.checked_add_signed(offset),
        }
    }
}

pub trait Seek {
    fn seek(&mut self, position: SeekFrom) -> Result<u64>;
    fn rewind(&mut self) -> Result<()> { self.seek(SeekFrom::Start(0)).map(drop) }
    fn stream_position(&mut self) -> Result<u64> { self.seek(SeekFrom::Current(0)) }
    fn seek_relative(&mut self, offset: i64) -> Result<()> { self.seek(SeekFrom::Current(offset)).map(drop) }
}

macro_rules! seekers_behind {
    ($($pointer:ty),*) => {$(
        impl<S: ?Sized + Seek> Seek for $pointer {
            fn seek(&mut self, position: SeekFrom) -> Result<u64> { S::seek(&mut **self, position) }
            fn rewind(&mut self) -> Result<()> { S::rewind(&mut **self) }
            fn stream_position(&mut self) -> Result<u64> { S::stream_position(&mut **self) }
            fn seek_relative(&mut self, offset: i64) -> Result<()> { S::seek_relative(&mut **self, offset) }
        }
    )*};
}

seekers_behind!(&mut S, Box<S>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cursor<T> {
    inner: T,
    pos: u64,
}

impl<T> Cursor<T> {
    pub const fn new(inner: T) -> Cursor<T> { Cursor { inner, pos: 0 } }
    pub fn into_inner(self) -> T { self.inner }
    pub const fn get_ref(&self) -> &T { &self.inner }
    pub const fn get_mut(&mut self) -> &mut T { &mut self.inner }
    pub const fn position(&self) -> u64 { self.pos }
    pub const fn set_position(&mut self, position: u64) { self.pos = position }
}

impl<T: AsRef<[u8]>> Seek for Cursor<T> {
    fn seek(&mut self, position: SeekFrom) -> Result<u64> {
        let target = position.resolve(self.pos, T::as_ref(&self.inner).len() as u64);
        let complaint = "invalid seek to a negative or overflowing position";
        self.pos = target.ok_or(Error::with_message(ErrorKind::InvalidInput, complaint))?;
        Ok(self.pos)
    }
}

impl<T: AsRef<[u8]>> Read for Cursor<T> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { read_buffered(self, buffer) }
    reads_every_slice!();
}

impl<T: AsRef<[u8]>> BufRead for Cursor<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let bytes = T::as_ref(&self.inner);
        Ok(&bytes[bytes.len().min(self.pos as usize)..])
    }

    fn consume(&mut self, amount: usize) { self.pos += amount as u64 }
}

fn overwrite(target: &mut [u8], position: &mut u64, bytes: &[u8]) -> Result<usize> {
    let start = target.len().min(*position as usize);
    let count = copy_prefix(bytes, &mut target[start..]);
    *position += count as u64;
    Ok(count)
}

fn grow_and_overwrite(target: &mut Vec<u8>, position: &mut u64, bytes: &[u8]) -> Result<usize> {
    target.resize(target.len().max(*position as usize + bytes.len()), 0);
    overwrite(target, position, bytes)
}

macro_rules! writable {
    ($($(const $len:ident)? ($inner:ty) $write:ident,)*) => {$(
        impl<$(const $len: usize)?> Write for Cursor<$inner> {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> { $write(&mut self.inner, &mut self.pos, bytes) }
            fn flush(&mut self) -> Result<()> { Ok(()) }
            writes_every_slice!();
        }
    )*};
}

writable! {
    (&mut [u8]) overwrite,
    (Box<[u8]>) overwrite,
    const N ([u8; N]) overwrite,
    (Vec<u8>) grow_and_overwrite,
    (&mut Vec<u8>) grow_and_overwrite,
}
