//! Readers and writers with a buffer in front.

use super::read::read_buffered;
use super::{BufRead, Read, Result, Write};

const DEFAULT_CAPACITY: usize = 8192;

pub struct BufReader<R> {
    inner: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
}

impl<R: Read> BufReader<R> {
    pub fn new(inner: R) -> Self { BufReader::with_capacity(DEFAULT_CAPACITY, inner) }
    pub fn with_capacity(capacity: usize, inner: R) -> Self { BufReader { inner, buffer: vec![0; capacity], start: 0, end: 0 } }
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
        if self.start == self.end && buffer.len() >= self.capacity() { self.inner.read(buffer) } else { read_buffered(self, buffer) }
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

pub struct BufWriter<W: Write> {
    inner: W,
    buffer: Vec<u8>,
    capacity: usize,
}

impl<W: Write> BufWriter<W> {
    pub fn new(inner: W) -> Self { BufWriter::with_capacity(DEFAULT_CAPACITY, inner) }
    pub fn with_capacity(capacity: usize, inner: W) -> Self { BufWriter { inner, buffer: Vec::new(), capacity } }
    pub fn get_ref(&self) -> &W { &self.inner }
    pub fn get_mut(&mut self) -> &mut W { &mut self.inner }
    pub fn buffer(&self) -> &[u8] { &self.buffer }
    pub fn capacity(&self) -> usize { self.capacity }

    fn write_buffer(&mut self) -> Result<()> {
        self.inner.write_all(&self.buffer)?;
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
    fn drop(&mut self) { let _ = self.write_buffer(); }
}
