//! What all kinds of Unix have.

pub mod fs;
pub mod net;
pub mod process;

pub mod io {
    pub use crate::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, IntoRawFd, OwnedFd, RawFd};
}

pub mod thread {
    use crate::thread::JoinHandle;

    pub type RawPthread = u64;

    pub trait JoinHandleExt {
        fn as_pthread_t(&self) -> RawPthread;
        fn into_pthread_t(self) -> RawPthread;
    }

    impl<T> JoinHandleExt for JoinHandle<T> {
        fn as_pthread_t(&self) -> RawPthread { crate::libc::system_id(self.thread()) }
        fn into_pthread_t(self) -> RawPthread { self.as_pthread_t() }
    }
}

pub mod prelude {
    pub use super::ffi::{OsStrExt, OsStringExt};
    pub use super::fs::{DirEntryExt, FileExt, FileTypeExt, MetadataExt, OpenOptionsExt, PermissionsExt};
    pub use super::io::*;
    pub use super::process::{CommandExt, ExitStatusExt};
    pub use super::thread::JoinHandleExt;
}

pub mod ffi {
    use crate::ffi::{OsStr, OsString};

    pub trait OsStrExt {
        fn from_bytes(bytes: &[u8]) -> &Self;
        fn as_bytes(&self) -> &[u8];
    }

    impl OsStrExt for OsStr {
        fn from_bytes(bytes: &[u8]) -> &OsStr { OsStr::wrap(bytes) }
        fn as_bytes(&self) -> &[u8] { &self.0 }
    }

    pub trait OsStringExt {
        fn from_vec(bytes: Vec<u8>) -> Self;
        fn into_vec(self) -> Vec<u8>;
    }

    impl OsStringExt for OsString {
        fn from_vec(bytes: Vec<u8>) -> OsString { OsString(bytes) }
        fn into_vec(self) -> Vec<u8> { self.0 }
    }
}
