//! The readers that wrap others, and those that need no source.

use super::read::read_uninterrupted;
use super::{BufRead, ErrorKind, Read, Result, Seek, SeekFrom};
use crate::fmt;

#[derive(Clone, Copy, Debug, Default)]
pub struct Empty;

pub const fn empty() -> Empty { Empty }

impl Seek for Empty {
    fn seek(&mut self, _: SeekFrom) -> Result<u64> { Ok(0) }
}

impl BufRead for Empty {
    fn fill_buf(&mut self) -> Result<&[u8]> { Ok(b"") }
    fn consume(&mut self, _: usize) {}
}

pub struct Repeat(u8);

pub const fn repeat(byte: u8) -> Repeat { Repeat(byte) }

impl Read for Repeat {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        buffer.fill(self.0);
        Ok(buffer.len())
    }

    reads_every_slice!();
}

impl fmt::Debug for Repeat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("Repeat { .. }") }
}

#[derive(Debug)]
pub struct Bytes<R> { pub(super) inner: R }

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;

    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte = [0u8];
        match read_uninterrupted(&mut self.inner, &mut byte) { Ok(0) => None, result => Some(result.map(|_| byte[0])) }
    }
}

#[derive(Debug)]
pub struct Chain<T, U> { pub(super) first: T, pub(super) second: U, pub(super) done_first: bool }

impl<T, U> Chain<T, U> {
    pub fn into_inner(self) -> (T, U) { (self.first, self.second) }
    pub fn get_ref(&self) -> (&T, &U) { (&self.first, &self.second) }
    pub fn get_mut(&mut self) -> (&mut T, &mut U) { (&mut self.first, &mut self.second) }
}

impl<T: Read, U: Read> Read for Chain<T, U> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if !self.done_first {
            match self.first.read(buffer)? {
                0 if !buffer.is_empty() => self.done_first = true,
                count => return Ok(count),
            }
        }
        self.second.read(buffer)
    }
}

impl<T: BufRead, U: BufRead> BufRead for Chain<T, U> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if !self.done_first {
            match self.first.fill_buf()? {
                [] => self.done_first = true,
                available => return Ok(available),
            }
        }
        self.second.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        if self.done_first { self.second.consume(amount) } else { self.first.consume(amount) }
    }
}

#[derive(Debug)]
pub struct Take<T> {
    pub(super) inner: T,
    /// The limit that was set, of which `limit` is left.
    pub(super) len: u64,
    pub(super) limit: u64,
}

impl<T> Take<T> {
    pub fn limit(&self) -> u64 { self.limit }
    pub fn set_limit(&mut self, limit: u64) { (self.len, self.limit) = (limit, limit) }
    pub fn into_inner(self) -> T { self.inner }
    pub fn get_ref(&self) -> &T { &self.inner }
    pub fn get_mut(&mut self) -> &mut T { &mut self.inner }
}

impl<T: Seek> Seek for Take<T> {
    fn seek(&mut self, position: SeekFrom) -> Result<u64> {
        let current = self.len - self.limit;
        let target = position.resolve(current, self.len).filter(|&target| target <= self.len).ok_or(ErrorKind::InvalidInput)?;
        if target != current {
            self.inner.seek_relative(target.wrapping_sub(current) as i64)?;
        }
        self.limit = self.len - target;
        Ok(target)
    }
}

impl<T: Read> Read for Take<T> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.limit == 0 {
            return Ok(0);
        }
        let room = buffer.len().min(self.limit as usize);
        let count = self.inner.read(&mut buffer[..room])?;
        self.limit -= count as u64;
        Ok(count)
    }
}

impl<T: BufRead> BufRead for Take<T> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let available: &[u8] = if self.limit == 0 { b"" } else { self.inner.fill_buf()? };
        Ok(&available[..available.len().min(self.limit as usize)])
    }

    fn consume(&mut self, amount: usize) {
        let count = amount.min(self.limit as usize);
        self.limit -= count as u64;
        self.inner.consume(count)
    }
}

#[derive(Debug)]
pub struct Split<B> { pub(super) buf: B, pub(super) delim: u8 }

impl<B: BufRead> Iterator for Split<B> {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Result<Vec<u8>>> {
        let mut bytes = Vec::new();
        let result = self.buf.read_until(self.delim, &mut bytes);
        if bytes.last() == Some(&self.delim) {
            bytes.pop();
        }
        match result { Ok(0) => None, _ => Some(result.map(|_| bytes)) }
    }
}

#[derive(Debug)]
pub struct Lines<B> { pub(super) buf: B }

impl<B: BufRead> Iterator for Lines<B> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        let result = self.buf.read_line(&mut line);
        line.truncate(line.len() - match line.as_bytes() { [.., b'\r', b'\n'] => 2, [.., b'\n'] => 1, _ => 0 });
        match result { Ok(0) => None, _ => Some(result.map(|_| line)) }
    }
}
