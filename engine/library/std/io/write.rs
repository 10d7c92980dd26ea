//! The `Write` trait, and the writers that need no position.

use super::{Error, ErrorKind, Result};
use crate::fmt;
use crate::marker::PhantomData;

pub trait Write {
    fn write(&mut self, bytes: &[u8]) -> Result<usize>;
    fn flush(&mut self) -> Result<()>;
    fn by_ref(&mut self) -> &mut Self where Self: Sized { self }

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
}

impl Write for crate::collections::VecDeque<u8> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> { Ok(()) }
}

impl Write for &mut [u8] {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let count = super::read::copy_prefix(bytes, self);
        *self = &mut crate::mem::take(self)[count..];
        Ok(count)
    }

    fn flush(&mut self) -> Result<()> { Ok(()) }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sink;

#[derive(Debug)]
pub struct Stdout(());

#[derive(Debug)]
pub struct Stderr(());

#[derive(Debug)]
pub struct StdoutLock<'a>(PhantomData<&'a ()>);

pub const fn sink() -> Sink { Sink }
pub fn stdout() -> Stdout { Stdout(()) }
pub fn stderr() -> Stderr { Stderr(()) }

impl Stdout {
    pub fn lock(&self) -> StdoutLock<'static> { StdoutLock(PhantomData) }
}

/// Rust's test runner captures only the printing macros, so bytes written here are no part of a test's output.
macro_rules! discarding {
    ($($writer:ty),*) => {$(
        impl Write for $writer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> { Ok(bytes.len()) }
            fn flush(&mut self) -> Result<()> { Ok(()) }
        }
    )*};
}

discarding!(super::Empty, Sink, Stdout, &Stdout, Stderr, &Stderr, StdoutLock<'_>);
