//! A reader with a buffer in front.

use super::read::read_buffered;
use super::{BufRead, IoSliceMut, Read, Result, Seek, SeekFrom};
use crate::fmt;

pub(super) const DEFAULT_CAPACITY: usize = 8192;

pub struct BufReader<R: ?Sized> {
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    inner: R,
}

impl<R: Read> BufReader<R> {
    pub fn new(inner: R) -> Self { BufReader::with_capacity(DEFAULT_CAPACITY, inner) }

    pub fn with_capacity(capacity: usize, inner: R) -> Self {
        BufReader { inner, buffer: vec![0; capacity], start: 0, end: 0 }
    }
}

impl<R: ?Sized> BufReader<R> {
    pub fn get_ref(&self) -> &R { &self.inner }
    pub fn get_mut(&mut self) -> &mut R { &mut self.inner }
    pub fn into_inner(self) -> R where R: Sized { self.inner }
    pub fn buffer(&self) -> &[u8] { &self.buffer[self.start..self.end] }
    pub fn capacity(&self) -> usize { self.buffer.len() }
    fn discard(&mut self) { (self.start, self.end) = (0, 0) }

    /// Whether a read of so many bytes goes past the buffer.
    fn is_bypassed(&mut self, wanted: usize) -> bool {
        let is_bypassed = self.start == self.end && wanted >= self.capacity();
        if is_bypassed {
            self.discard();
        }
        is_bypassed
    }
}

impl<R: ?Sized + Seek> BufReader<R> {
    pub fn seek_relative(&mut self, offset: i64) -> Result<()> {
        match self.start.checked_add_signed(offset as isize) {
            Some(start) if start <= self.end => Ok(self.start = start),
            _ => self.seek(SeekFrom::Current(offset)).map(drop),
        }
    }
}

impl<R: ?Sized + Read> Read for BufReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.is_bypassed(buffer.len()) { self.inner.read(buffer) } else { read_buffered(self, buffer) }
    }

    fn read_vectored(&mut self, slices: &mut [IoSliceMut<'_>]) -> Result<usize> {
        if self.is_bypassed(slices.iter().map(|slice| slice.len()).sum()) {
            return self.inner.read_vectored(slices);
        }
        let count = self.fill_buf()?.read_vectored(slices)?;
        self.consume(count);
        Ok(count)
    }

    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> Result<usize> {
        let held = self.buffer().len();
        bytes.extend_from_slice(self.buffer());
        self.discard();
        Ok(held + self.inner.read_to_end(bytes)?)
    }
}

impl<R: ?Sized + Read> BufRead for BufReader<R> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.discard();
            self.end = self.inner.read(&mut self.buffer)?;
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, amount: usize) { self.start = self.end.min(self.start + amount) }
}

impl<R: ?Sized + fmt::Debug> fmt::Debug for BufReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = format_args!("{}/{}", self.end - self.start, self.capacity());
        f.debug_struct("BufReader").field("reader", &&self.inner).field("buffer", &filled).finish()
    }
}

impl<R: ?Sized + Seek> Seek for BufReader<R> {
    fn seek(&mut self, mut position: SeekFrom) -> Result<u64> {
        if let SeekFrom::Current(offset) = &mut position {
            let held = self.buffer().len() as i64;
            match offset.checked_sub(held) {
                Some(from_inner) => *offset = from_inner,
                None => self.inner.seek(SeekFrom::Current(-held)).map(|_| self.discard())?,
            }
        }
        let reached = self.inner.seek(position)?;
        self.discard();
        Ok(reached)
    }

    fn stream_position(&mut self) -> Result<u64> { Ok(self.inner.stream_position()? - self.buffer().len() as u64) }
    fn seek_relative(&mut self, offset: i64) -> Result<()> { BufReader::seek_relative(self, offset) }
}
