//! Readers and writers with a buffer in front.

use super::read::read_buffered;
use super::{BufRead, Error, Read, Result, Seek, SeekFrom, Write};
use crate::fmt;

const DEFAULT_CAPACITY: usize = 8192;

pub struct BufReader<R> {
    inner: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<R: Read> BufReader<R> {
    pub fn new(inner: R) -> Self { BufReader::with_capacity(DEFAULT_CAPACITY, inner) }

    pub fn with_capacity(capacity: usize, inner: R) -> Self {
        BufReader { inner, buffer: vec![0; capacity], start: 0, end: 0 }
    }
}

impl<R> BufReader<R> {
    pub fn get_ref(&self) -> &R { &self.inner }
    pub fn get_mut(&mut self) -> &mut R { &mut self.inner }
    pub fn into_inner(self) -> R { self.inner }
    pub fn buffer(&self) -> &[u8] { &self.buffer[self.start..self.end] }
    pub fn capacity(&self) -> usize { self.buffer.len() }
}

impl<R: Read> Read for BufReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        if self.start == self.end && buffer.len() >= self.capacity() {
            self.inner.read(buffer)
        } else {
            read_buffered(self, buffer)
        }
    }
}

impl<R: Read> BufRead for BufReader<R> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        if self.start == self.end {
            self.end = self.inner.read(&mut self.buffer)?;
            self.start = 0;
        }
        Ok(self.buffer())
    }

    fn consume(&mut self, amount: usize) { self.start = self.end.min(self.start + amount) }
}

impl<R: fmt::Debug> fmt::Debug for BufReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = format_args!("{}/{}", self.end - self.start, self.capacity());
        f.debug_struct("BufReader").field("reader", &self.inner).field("buffer", &filled).finish()
    }
}

impl<R: Seek> Seek for BufReader<R> {
    fn seek(&mut self, mut position: SeekFrom) -> Result<u64> {
        if let SeekFrom::Current(offset) = &mut position {
            *offset -= (self.end - self.start) as i64;
        }
        let reached = self.inner.seek(position)?;
        self.start = self.end;
        Ok(reached)
    }
}

pub struct BufWriter<W: Write> {
    inner: W,
    buffer: Vec<u8>,
    capacity: usize,
    /// The inner writer has panicked in the middle of a write, so dropping this must not try again.
    is_interrupted: bool,
}

impl<W: Write> BufWriter<W> {
    #[observes_unwinding]
    pub fn new(inner: W) -> Self { BufWriter::with_capacity(DEFAULT_CAPACITY, inner) }
    #[observes_unwinding]
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        BufWriter { inner, buffer: Vec::new(), capacity, is_interrupted: false }
    }
    pub fn get_ref(&self) -> &W { &self.inner }
    pub fn get_mut(&mut self) -> &mut W { &mut self.inner }
    pub fn buffer(&self) -> &[u8] { &self.buffer }
    pub fn capacity(&self) -> usize { self.capacity }

    pub fn into_inner(mut self) -> crate::result::Result<W, IntoInnerError<Self>> {
        if let Err(error) = self.write_buffer() {
            return Err(IntoInnerError(self, error));
        }
        self.buffer = Vec::new();
        Ok(crate::intrinsics::read::<W>(&crate::mem::ManuallyDrop::new(self).inner))
    }

    fn write_buffer(&mut self) -> Result<()> {
        guarded!(self.inner.write_all(&self.buffer), on_panic: self.is_interrupted = true)?;
        self.is_interrupted = false;
        self.buffer.clear();
        Ok(())
    }
}

impl<W: Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if self.buffer.len() + bytes.len() > self.capacity {
            self.write_buffer()?;
        }
        if bytes.len() >= self.capacity { self.inner.write(bytes) } else { self.buffer.write(bytes) }
    }

    fn flush(&mut self) -> Result<()> {
        self.write_buffer()?;
        self.inner.flush()
    }
}

impl<W: Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        if !self.is_interrupted {
            let _ = self.write_buffer();
        }
    }
}

impl<W: Write + fmt::Debug> fmt::Debug for BufWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = format_args!("{}/{}", self.buffer.len(), self.capacity);
        f.debug_struct("BufWriter").field("writer", &self.inner).field("buffer", &filled).finish()
    }
}

#[derive(Debug)]
pub struct IntoInnerError<W>(W, Error);

impl<W> IntoInnerError<W> {
    pub fn error(&self) -> &Error { &self.1 }
    pub fn into_inner(self) -> W { self.0 }
    pub fn into_error(self) -> Error { self.1 }
    pub fn into_parts(self) -> (Error, W) { (self.1, self.0) }
}

impl<W> From<IntoInnerError<W>> for Error {
    fn from(error: IntoInnerError<W>) -> Error { error.1 }
}

impl<W> fmt::Display for IntoInnerError<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Display::fmt(&self.1, f) }
}

impl<W: Send + fmt::Debug> crate::error::Error for IntoInnerError<W> {}
