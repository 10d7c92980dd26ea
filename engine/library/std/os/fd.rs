//! File descriptors, and what the types that hold one have in common.

use crate::io::Result;
use crate::machine::system;
use crate::marker::PhantomData;

pub type RawFd = i32;

pub trait AsFd {
    fn as_fd(&self) -> BorrowedFd<'_>;
}

pub trait AsRawFd {
    fn as_raw_fd(&self) -> RawFd;
}

pub trait FromRawFd {
    unsafe fn from_raw_fd(fd: RawFd) -> Self;
}

pub trait IntoRawFd {
    fn into_raw_fd(self) -> RawFd;
}

#[derive(Debug)]
pub struct OwnedFd {
    pub(crate) fd: RawFd,
}

#[derive(Clone, Copy)]
pub struct BorrowedFd<'fd>(RawFd, PhantomData<&'fd OwnedFd>);

impl BorrowedFd<'_> {
    pub const unsafe fn borrow_raw(fd: RawFd) -> Self {
        assert!(fd != -1, "fd != -1");
        BorrowedFd(fd, PhantomData)
    }

    /// The copy never takes the number of a standard stream.
    pub fn try_clone_to_owned(&self) -> Result<OwnedFd> { Ok(OwnedFd { fd: system().duplicate(self.0, 3, true)? }) }
}

impl crate::fmt::Debug for BorrowedFd<'_> {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result { crate::rt::debug_struct(f, "BorrowedFd", &["fd"], &[&self.0]) }
}

impl OwnedFd {
    pub fn try_clone(&self) -> Result<OwnedFd> { self.as_fd().try_clone_to_owned() }

    /// A file is read at one go.
    pub(crate) fn read_to_end(&self, bytes: &mut Vec<u8>) -> Result<usize> {
        let start = bytes.len();
        loop {
            let opening = system().opening(self.fd)?;
            let left = system().node(opening.node).status.size.saturating_sub(opening.position);
            let mut chunk = vec![0; left.clamp(1024, 1 << 30) as usize];
            match crate::machine::transfer::read(self.fd, &mut chunk, None)? {
                0 => return Ok(bytes.len() - start),
                count => bytes.extend_from_slice(&chunk[..count]),
            }
        }
    }
}

impl Drop for OwnedFd {
    fn drop(&mut self) {
        // Rust's debug build aborts too.
        if system().close(self.fd).is_err() {
            crate::intrinsics::abort()
        }
    }
}

impl FromRawFd for OwnedFd {
    unsafe fn from_raw_fd(fd: RawFd) -> OwnedFd { OwnedFd { fd: BorrowedFd::borrow_raw(fd).0 } }
}

impl IntoRawFd for OwnedFd {
    fn into_raw_fd(self) -> RawFd { crate::mem::ManuallyDrop::new(self).fd }
}

impl AsRawFd for RawFd {
    fn as_raw_fd(&self) -> RawFd { *self }
}

impl FromRawFd for RawFd {
    unsafe fn from_raw_fd(fd: RawFd) -> RawFd { fd }
}

impl IntoRawFd for RawFd {
    fn into_raw_fd(self) -> RawFd { self }
}

macro_rules! lends_descriptor {
    ($($($type:ty),* => |$value:pat_param| $fd:expr;)*) => {$($(
        impl crate::os::fd::AsRawFd for $type {
            fn as_raw_fd(&self) -> i32 {
                let $value = self;
                $fd
            }
        }

        impl crate::os::fd::AsFd for $type {
            fn as_fd(&self) -> crate::os::fd::BorrowedFd<'_> { crate::os::fd::BorrowedFd::borrow_raw(crate::os::fd::AsRawFd::as_raw_fd(self)) }
        }
    )*)*};
}

lends_descriptor! {
    OwnedFd => |owned| owned.fd;
    BorrowedFd<'_> => |borrowed| borrowed.0;
    crate::io::Stdin, crate::io::StdinLock<'_> => |_| 0;
    crate::io::Stdout, crate::io::StdoutLock<'_> => |_| 1;
    crate::io::Stderr, crate::io::StderrLock<'_> => |_| 2;
}

macro_rules! lends_as_target {
    ($trait:ident $method:ident $result:ty: $($pointer:ty),*) => {$(
        impl<T: ?Sized + $trait> $trait for $pointer {
            fn $method(&self) -> $result { T::$method(&**self) }
        }
    )*};
}

lends_as_target!(AsFd as_fd BorrowedFd<'_>: &T, &mut T, Box<T>, crate::rc::Rc<T>, crate::sync::Arc<T>);
lends_as_target!(AsRawFd as_raw_fd RawFd: Box<T>, crate::rc::Rc<T>, crate::sync::Arc<T>);

/// The conversions of a tuple struct around an `OwnedFd`, and any of `Read`, `Write` and `FromRawFd`.
macro_rules! holds_descriptor {
    ($type:ident: $($trait:ident)*) => {
        lends_descriptor!($type => |holder| holder.0.fd;);

        converts! {
            |holder: $type| -> crate::os::fd::OwnedFd { holder.0 }
            |fd: crate::os::fd::OwnedFd| -> $type { $type(fd) }
        }

        impl crate::os::fd::IntoRawFd for $type {
            fn into_raw_fd(self) -> i32 { crate::os::fd::IntoRawFd::into_raw_fd(self.0) }
        }

        $(holds_descriptor!(@$trait $type);)*
    };
    (@Read $type:ident) => { reads_descriptor!($type, &$type); };
    (@Write $type:ident) => { writes_descriptor!($type, &$type); };
    (@FromRawFd $type:ident) => {
        impl crate::os::fd::FromRawFd for $type {
            unsafe fn from_raw_fd(fd: i32) -> $type { $type(crate::os::fd::FromRawFd::from_raw_fd(fd)) }
        }
    };
}

macro_rules! reads_descriptor {
    ($($type:ty),*) => {$(
        impl crate::io::Read for $type {
            fn read(&mut self, buffer: &mut [u8]) -> crate::io::Result<usize> { Ok(crate::machine::transfer::read(self.0.fd, buffer, None)?) }
            fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> crate::io::Result<usize> { self.0.read_to_end(bytes) }
            reads_every_slice!();
        }
    )*};
}

macro_rules! writes_descriptor {
    ($($type:ty),*) => {$(
        impl crate::io::Write for $type {
            fn write(&mut self, bytes: &[u8]) -> crate::io::Result<usize> { Ok(crate::machine::transfer::write(self.0.fd, bytes, None)?) }
            fn flush(&mut self) -> crate::io::Result<()> { Ok(()) }
            writes_every_slice!();
        }
    )*};
}
