//! Writers with a buffer in front.

use super::buffered_reader::DEFAULT_CAPACITY;
use super::{Error, ErrorKind, Result, Seek, SeekFrom, Write};
use crate::mem::{self, ManuallyDrop};
use crate::{fmt, intrinsics};

pub struct BufWriter<W: ?Sized + Write> {
    buffer: Vec<u8>,
    capacity: usize,
    /// The inner writer has panicked in the middle of a write, so dropping this must not try again.
    is_interrupted: bool,
    inner: W,
}

impl<W: Write> BufWriter<W> {
    #[observes_unwinding]
    pub fn new(inner: W) -> Self { BufWriter::with_capacity(DEFAULT_CAPACITY, inner) }
    #[observes_unwinding]
    pub fn with_capacity(capacity: usize, inner: W) -> Self {
        BufWriter { inner, buffer: Vec::new(), capacity, is_interrupted: false }
    }

    pub fn into_inner(mut self) -> crate::result::Result<W, IntoInnerError<Self>> {
        match self.write_buffer() {
            Ok(()) => Ok(self.into_parts().0),
            Err(error) => Err(IntoInnerError(self, error)),
        }
    }

    pub fn into_parts(mut self) -> (W, crate::result::Result<Vec<u8>, WriterPanicked>) {
        let buffer = mem::take(&mut self.buffer);
        let buffer = if self.is_interrupted { Err(WriterPanicked(buffer)) } else { Ok(buffer) };
        (intrinsics::read::<W>(&ManuallyDrop::new(self).inner), buffer)
    }
}

impl<W: ?Sized + Write> BufWriter<W> {
    pub fn get_ref(&self) -> &W { &self.inner }
    pub fn get_mut(&mut self) -> &mut W { &mut self.inner }
    pub fn buffer(&self) -> &[u8] { &self.buffer }
    pub fn capacity(&self) -> usize { self.capacity }

    /// What has been written leaves the buffer, even if the rest fails.
    fn write_buffer(&mut self) -> Result<()> {
        while !self.buffer.is_empty() {
            let result = guarded!(self.inner.write(&self.buffer), on_panic: self.is_interrupted = true);
            self.is_interrupted = false;
            match result {
                Ok(0) => return Err(Error::with_message(ErrorKind::WriteZero, "failed to write the buffered data")),
                Ok(count) => drop(self.buffer.drain(..count)),
                Err(error) => if !error.is_interrupted() { return Err(error) },
            }
        }
        Ok(())
    }

    /// Takes the bytes into the buffer, and says so, unless they are too many for it.
    fn hold(&mut self, bytes: &[u8]) -> Result<bool> {
        if self.buffer.len() + bytes.len() > self.capacity {
            self.write_buffer()?;
        }
        if bytes.len() < self.capacity {
            self.buffer.extend_from_slice(bytes);
        }
        Ok(bytes.len() < self.capacity)
    }

    fn describe(&self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::DebugStruct<'_, '_> where W: fmt::Debug {
        let mut fields = f.debug_struct(name);
        fields.field("writer", &&self.inner).field("buffer", &format_args!("{}/{}", self.buffer.len(), self.capacity));
        fields
    }
}

impl<W: ?Sized + Write> Write for BufWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> { if self.hold(bytes)? { Ok(bytes.len()) } else { self.inner.write(bytes) } }
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> { if self.hold(bytes)? { Ok(()) } else { self.inner.write_all(bytes) } }
    fn flush(&mut self) -> Result<()> { self.write_buffer().and_then(|()| self.inner.flush()) }
    writes_every_slice!();
}

impl<W: ?Sized + Write + Seek> Seek for BufWriter<W> {
    fn seek(&mut self, position: SeekFrom) -> Result<u64> { self.write_buffer().and_then(|()| self.inner.seek(position)) }
}

impl<W: ?Sized + Write> Drop for BufWriter<W> {
    fn drop(&mut self) {
        if !self.is_interrupted {
            let _ = self.write_buffer();
        }
    }
}

impl<W: ?Sized + Write + fmt::Debug> fmt::Debug for BufWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.describe("BufWriter", f).finish() }
}

pub struct LineWriter<W: ?Sized + Write>(BufWriter<W>);

impl<W: Write> LineWriter<W> {
    #[observes_unwinding]
    pub fn new(inner: W) -> Self { LineWriter::with_capacity(1024, inner) }
    #[observes_unwinding]
    pub fn with_capacity(capacity: usize, inner: W) -> Self { LineWriter(BufWriter::with_capacity(capacity, inner)) }
    pub fn get_mut(&mut self) -> &mut W { self.0.get_mut() }

    pub fn into_inner(self) -> crate::result::Result<W, IntoInnerError<Self>> {
        self.0.into_inner().map_err(|IntoInnerError(writer, error)| IntoInnerError(LineWriter(writer), error))
    }
}

impl<W: ?Sized + Write> LineWriter<W> {
    pub fn get_ref(&self) -> &W { self.0.get_ref() }
}

/// The whole lines, and what follows them.
fn split_lines(bytes: &[u8]) -> (&[u8], &[u8]) { bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1)) }

impl<W: ?Sized + Write> Write for LineWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let ((lines, rest), writer) = (split_lines(bytes), &mut self.0);
        if lines.is_empty() {
            return writer.write(rest);
        }
        writer.write_buffer()?;
        let written = writer.inner.write(lines)?;
        // An error after that could not be reported, so the rest is taken only if the buffer has room.
        let is_whole = written == lines.len() && rest.len() < writer.capacity;
        Ok(written + if is_whole { writer.write(rest)? } else { 0 })
    }

    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        let ((lines, rest), writer) = (split_lines(bytes), &mut self.0);
        if !lines.is_empty() && writer.buffer.is_empty() {
            writer.inner.write_all(lines)?;
        } else if !lines.is_empty() {
            writer.write_all(lines)?;
            writer.write_buffer()?;
        }
        writer.write_all(rest)
    }

    fn flush(&mut self) -> Result<()> { self.0.flush() }
}

impl<W: ?Sized + Write + fmt::Debug> fmt::Debug for LineWriter<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.describe("LineWriter", f).finish_non_exhaustive() }
}

pub struct WriterPanicked(Vec<u8>);

impl WriterPanicked {
    pub fn into_inner(self) -> Vec<u8> { self.0 }
}

impl fmt::Debug for WriterPanicked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WriterPanicked").field("buffer", &format_args!("{}/{}", self.0.len(), self.0.capacity())).finish()
    }
}

error_text!(WriterPanicked, "BufWriter inner writer panicked, what data remains unwritten is not known");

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
