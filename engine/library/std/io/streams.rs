//! The standard streams. The input is empty.
//!
//! Rust's test runner captures only the printing macros, so bytes written here are no part of a test's output.

use super::{BufRead, Lines, Read, Result};
use crate::fmt;
use crate::marker::PhantomData;
use crate::os::fd::{BorrowedFd, OwnedFd};

macro_rules! streams {
    ($($open:ident $stream:ident $lock:ident,)*) => {$(
        pub struct $stream(());
        pub struct $lock<'a>(PhantomData<&'a ()>);

        pub fn $open() -> $stream { $stream(()) }

        impl $stream {
            pub fn lock(&self) -> $lock<'static> { $lock(PhantomData) }
        }

        impl !Send for $lock<'_> {}

        impl fmt::Debug for $stream {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str(concat!(stringify!($stream), " { .. }")) }
        }

        impl fmt::Debug for $lock<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str(concat!(stringify!($lock), " { .. }")) }
        }
    )*};
}

streams!(stdin Stdin StdinLock, stdout Stdout StdoutLock, stderr Stderr StderrLock,);

impl Stdin {
    pub fn read_line(&self, text: &mut String) -> Result<usize> { self.lock().read_line(text) }
    pub fn lines(self) -> Lines<StdinLock<'static>> { self.lock().lines() }
}

macro_rules! at_their_end {
    ($($reader:ty),*) => {$(
        impl Read for $reader {
            fn read(&mut self, _: &mut [u8]) -> Result<usize> { Ok(0) }
        }
    )*};
}

at_their_end!(super::Empty, Stdin, &Stdin, StdinLock<'_>);

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> { Ok(b"") }
    fn consume(&mut self, _: usize) {}
}

pub trait IsTerminal {
    fn is_terminal(&self) -> bool;
}

macro_rules! no_terminals {
    ($($stream:ty),*) => {$(
        impl IsTerminal for $stream {
            fn is_terminal(&self) -> bool { false }
        }
    )*};
}

no_terminals!(Stdin, StdinLock<'_>, Stdout, StdoutLock<'_>, Stderr, StderrLock<'_>, crate::fs::File, OwnedFd, BorrowedFd<'_>);
