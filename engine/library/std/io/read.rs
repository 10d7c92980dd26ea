//! The `Read` and `BufRead` traits, and their adaptors.

use super::{Error, ErrorKind, Result, Write};
use crate::collections::VecDeque;

const CHUNK: usize = 1024;

/// Copies as much as fits, and says how much that was.
pub(super) fn copy_prefix(source: &[u8], target: &mut [u8]) -> usize {
    let count = source.len().min(target.len());
    target[..count].copy_from_slice(&source[..count]);
    count
}

fn read_uninterrupted<R: ?Sized + Read>(reader: &mut R, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.is_interrupted() => {}
            result => return result,
        }
    }
}

fn append_text(bytes: &[u8], text: &mut String) -> Result<usize> {
    let Ok(valid) = crate::str::from_utf8(bytes) else {
        return Err(Error::with_message(ErrorKind::InvalidData, "stream did not contain valid UTF-8"));
    };
    text.push_str(valid);
    Ok(bytes.len())
}

pub trait Read {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> { Ok(copy(self, bytes)? as usize) }
    fn by_ref(&mut self) -> &mut Self where Self: Sized { self }
    fn bytes(self) -> Bytes<Self> where Self: Sized { Bytes { inner: self } }

    fn chain<R: Read>(self, next: R) -> Chain<Self, R> where Self: Sized {
        Chain { first: self, second: next, done_first: false }
    }

    fn take(self, limit: u64) -> Take<Self> where Self: Sized { Take { inner: self, limit } }

    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes = Vec::new();
        self.read_to_end(&mut bytes)?;
        append_text(&bytes, text)
    }

    fn read_exact(&mut self, mut buffer: &mut [u8]) -> Result<()> {
        while !buffer.is_empty() {
            match read_uninterrupted(self, buffer)? {
                0 => return Err(Error::with_message(ErrorKind::UnexpectedEof, "failed to fill whole buffer")),
                count => buffer = &mut buffer[count..],
            }
        }
        Ok(())
    }
}

pub trait BufRead: Read {
    fn fill_buf(&mut self) -> Result<&[u8]>;
    fn consume(&mut self, amount: usize);
    fn skip_until(&mut self, delimiter: u8) -> Result<usize> { self.read_until(delimiter, &mut Vec::new()) }
    fn split(self, delimiter: u8) -> Split<Self> where Self: Sized { Split { buf: self, delim: delimiter } }
    fn lines(self) -> Lines<Self> where Self: Sized { Lines { buf: self } }

    fn read_until(&mut self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            let available = match self.fill_buf() {
                Err(error) if error.is_interrupted() => continue,
                result => result?,
            };
            let found = available.iter().position(|byte| *byte == delimiter);
            let count = match found { Some(index) => index + 1, None => available.len() };
            bytes.extend_from_slice(&available[..count]);
            self.consume(count);
            if found.is_some() || count == 0 {
                return Ok(bytes.len() - start);
            }
        }
    }

    fn read_line(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes = Vec::new();
        self.read_until(b'\n', &mut bytes)?;
        append_text(&bytes, text)
    }
}

pub fn copy<R: ?Sized + Read, W: ?Sized + Write>(reader: &mut R, writer: &mut W) -> Result<u64> {
    let (mut buffer, mut total) = ([0u8; CHUNK], 0);
    loop {
        let count = read_uninterrupted(reader, &mut buffer)?;
        if count == 0 {
            return Ok(total);
        }
        writer.write_all(&buffer[..count])?;
        total += count as u64;
    }
}

pub fn read_to_string<R: Read>(mut reader: R) -> Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    Ok(text)
}

macro_rules! readers_behind {
    ($($pointer:ty),*) => {$(
        impl<R: ?Sized + Read> Read for $pointer {
            fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { R::read(&mut **self, buffer) }
        }

        impl<R: ?Sized + BufRead> BufRead for $pointer {
            fn fill_buf(&mut self) -> Result<&[u8]> { R::fill_buf(&mut **self) }
            fn consume(&mut self, amount: usize) { R::consume(&mut **self, amount) }
        }
    )*};
}

readers_behind!(&mut R, Box<R>);

/// `read` for a reader that has a buffer.
pub(super) fn read_buffered<R: BufRead>(reader: &mut R, buffer: &mut [u8]) -> Result<usize> {
    let count = copy_prefix(reader.fill_buf()?, buffer);
    reader.consume(count);
    Ok(count)
}

impl Read for &[u8] {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { read_buffered(self, buffer) }
}

impl BufRead for &[u8] {
    fn fill_buf(&mut self) -> Result<&[u8]> { Ok(*self) }
    fn consume(&mut self, amount: usize) { *self = &self[amount..] }
}

impl Read for VecDeque<u8> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> { read_buffered(self, buffer) }
}

impl BufRead for VecDeque<u8> {
    fn fill_buf(&mut self) -> Result<&[u8]> { Ok(self.as_slices().0) }
    fn consume(&mut self, amount: usize) { self.drain(..amount); }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Empty;

pub const fn empty() -> Empty { Empty }

impl Read for Empty {
    fn read(&mut self, _: &mut [u8]) -> Result<usize> { Ok(0) }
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
}

#[derive(Debug)]
pub struct Bytes<R> { inner: R }

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;

    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte = [0u8];
        match read_uninterrupted(&mut self.inner, &mut byte) { Ok(0) => None, result => Some(result.map(|_| byte[0])) }
    }
}

#[derive(Debug)]
pub struct Chain<T, U> { first: T, second: U, done_first: bool }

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
pub struct Take<T> { inner: T, limit: u64 }

impl<T> Take<T> {
    pub fn limit(&self) -> u64 { self.limit }
    pub fn into_inner(self) -> T { self.inner }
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
pub struct Split<B> { buf: B, delim: u8 }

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
pub struct Lines<B> { buf: B }

impl<B: BufRead> Iterator for Lines<B> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        let result = self.buf.read_line(&mut line);
        line.truncate(line.len() - match line.as_bytes() { [.., b'\r', b'\n'] => 2, [.., b'\n'] => 1, _ => 0 });
        match result { Ok(0) => None, _ => Some(result.map(|_| line)) }
    }
}
