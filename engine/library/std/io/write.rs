//! The `Write` trait, and the writers that need no position.

use super::{Empty, Error, ErrorKind, IoSlice, Result, Stderr, StderrLock, Stdout, StdoutLock};
use crate::fmt;

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;
    fn flush(&mut self) -> Result<()>;
    fn by_ref(&mut self) -> &mut Self where Self: Sized { self }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> Result<usize> {
        match slices.iter().find(|slice| !slice.is_empty()) { Some(first) => self.write(first), None => self.write(b"") }
    }

    fn write_all(&mut self, mut bytes: &[u8]) -> Result<()> {
        while !bytes.is_empty() {
            match self.write(bytes) {
                Ok(0) => return Err(Error::with_message(ErrorKind::WriteZero, "failed to write whole buffer")),
                Ok(count) => bytes = &bytes[count..],
                Err(error) => if !error.is_interrupted() { return Err(error) },
            }
        }
        Ok(())
    }

    fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> {
        let mut sink = TextSink { writer: self, result: Ok(()) };
        if arguments.write_to(&mut sink).is_err() && sink.result.is_ok() {
            crate::intrinsics::panic(fmt::SPURIOUS_ERROR)
        }
        sink.result
    }
}

struct TextSink<'a, W: ?Sized> {
    writer: &'a mut W,
    result: Result<()>,
}

impl<W: ?Sized + Write> fmt::Sink for TextSink<'_, W> {
    fn put(&mut self, text: &str) -> fmt::Result {
        self.result = W::write_all(&mut *self.writer, text.as_bytes());
        if self.result.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}

macro_rules! writers_behind {
    ($($pointer:ty),*) => {$(
        impl<W: ?Sized + Write> Write for $pointer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> { W::write(&mut **self, bytes) }
            fn write_all(&mut self, bytes: &[u8]) -> Result<()> { W::write_all(&mut **self, bytes) }
            fn flush(&mut self) -> Result<()> { W::flush(&mut **self) }
            fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> Result<()> { W::write_fmt(&mut **self, arguments) }
            fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> Result<usize> { W::write_vectored(&mut **self, slices) }
        }
    )*};
}

writers_behind!(&mut W, Box<W>);

impl Write for Vec<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> { Ok(()) }
    writes_every_slice!();
}

impl Write for crate::collections::VecDeque<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> { Ok(()) }
    writes_every_slice!();
}

impl Write for &mut [u8] {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let count = super::read::copy_prefix(bytes, self);
        *self = &mut crate::mem::take(self)[count..];
        Ok(count)
    }

    fn flush(&mut self) -> Result<()> { Ok(()) }
    writes_every_slice!();
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sink;

pub const fn sink() -> Sink { Sink }

macro_rules! discarding {
    ($($writer:ty),*) => {$(
        impl Write for $writer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> { Ok(bytes.len()) }
            writes_every_slice!();
            fn flush(&mut self) -> Result<()> { Ok(()) }
        }
    )*};
}

discarding!(Empty, &Empty, Sink, &Sink, Stdout, &Stdout, StdoutLock<'_>, Stderr, &Stderr, StderrLock<'_>);
