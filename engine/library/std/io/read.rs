//! The `Read` and `BufRead` traits, and the readers of bytes in memory.

use super::{Bytes, Chain, Error, ErrorKind, IoSliceMut, Lines, Result, Split, Take, Write};
use crate::collections::VecDeque;

const CHUNK: usize = 1024;

/// Copies as much as fits, and says how much that was.
pub fn copy_prefix(source: &[u8], target: &mut [u8]) -> usize {
    let count = source.len().min(target.len());
    target[..count].copy_from_slice(&source[..count]);
    count
}

pub(super) fn read_uninterrupted<R: ?Sized + Read>(reader: &mut R, buffer: &mut [u8]) -> Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.is_interrupted() => {}
            result => return result,
        }
    }
}

/// What has been read is kept even if reading then failed, provided that it is text.
fn append_text(result: Result<usize>, bytes: &[u8], text: &mut String) -> Result<usize> {
    let Ok(valid) = crate::str::from_utf8(bytes) else {
        return result.and(Err(Error::with_message(ErrorKind::InvalidData, "stream did not contain valid UTF-8")));
    };
    text.push_str(valid);
    result
}

pub trait Read {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize>;
    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> { Ok(copy(self, bytes)? as usize) }
    fn by_ref(&mut self) -> &mut Self where Self: Sized { self }
    fn bytes(self) -> Bytes<Self> where Self: Sized { Bytes { inner: self } }

    fn chain<R: Read>(self, next: R) -> Chain<Self, R> where Self: Sized {
        Chain { first: self, second: next, done_first: false }
    }

    fn take(self, limit: u64) -> Take<Self> where Self: Sized { Take { inner: self, len: limit, limit } }

    fn read_to_string(&mut self, text: &mut String) -> Result<usize> {
        let mut bytes = Vec::new();
        append_text(self.read_to_end(&mut bytes), &bytes, text)
    }

    fn read_vectored(&mut self, slices: &mut [IoSliceMut<'_>]) -> Result<usize> {
        match slices.iter_mut().find(|slice| !slice.is_empty()) { Some(first) => self.read(first), None => self.read(&mut []) }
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
        append_text(self.read_until(b'\n', &mut bytes), &bytes, text)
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
            fn read_exact(&mut self, buffer: &mut [u8]) -> Result<()> { R::read_exact(&mut **self, buffer) }
            fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> { R::read_to_end(&mut **self, bytes) }
            fn read_to_string(&mut self, text: &mut String) -> Result<usize> { R::read_to_string(&mut **self, text) }
            fn read_vectored(&mut self, slices: &mut [IoSliceMut<'_>]) -> Result<usize> { R::read_vectored(&mut **self, slices) }
        }

        impl<R: ?Sized + BufRead> BufRead for $pointer {
            fn fill_buf(&mut self) -> Result<&[u8]> { R::fill_buf(&mut **self) }
            fn consume(&mut self, amount: usize) { R::consume(&mut **self, amount) }
            fn read_line(&mut self, text: &mut String) -> Result<usize> { R::read_line(&mut **self, text) }
            fn read_until(&mut self, delimiter: u8, bytes: &mut Vec<u8>) -> Result<usize> { R::read_until(&mut **self, delimiter, bytes) }
        }
    )*};
}

readers_behind!(&mut R, Box<R>);

/// `read` for a reader that has a buffer.
pub(super) fn read_buffered<R: ?Sized + BufRead>(reader: &mut R, buffer: &mut [u8]) -> Result<usize> {
    let count = copy_prefix(reader.fill_buf()?, buffer);
    reader.consume(count);
    Ok(count)
}

impl Read for &[u8] {
    reads_every_slice!();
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
