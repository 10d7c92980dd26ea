//! `io::Error` and its kinds.

use crate::error;
use crate::fmt;
use crate::machine::errno::{self, Errno};
use crate::rt::debug_struct;

type Cause = Box<dyn error::Error + Send + Sync>;

macro_rules! kinds {
    ($($(#[$mark:meta])? $kind:ident $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum ErrorKind { $($(#[$mark])? $kind,)* }

        impl fmt::Display for ErrorKind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(ErrorKind::$kind => $text,)* })
            }
        }
    };
}

kinds! {
    NotFound "entity not found",
    PermissionDenied "permission denied",
    ConnectionRefused "connection refused",
    ConnectionReset "connection reset",
    HostUnreachable "host unreachable",
    NetworkUnreachable "network unreachable",
    ConnectionAborted "connection aborted",
    NotConnected "not connected",
    AddrInUse "address in use",
    AddrNotAvailable "address not available",
    NetworkDown "network down",
    BrokenPipe "broken pipe",
    AlreadyExists "entity already exists",
    WouldBlock "operation would block",
    NotADirectory "not a directory",
    IsADirectory "is a directory",
    DirectoryNotEmpty "directory not empty",
    ReadOnlyFilesystem "read-only filesystem or storage medium",
    #[internal] FilesystemLoop "filesystem loop or indirection limit (e.g. symlink loop)",
    StaleNetworkFileHandle "stale network file handle",
    InvalidInput "invalid input parameter",
    InvalidData "invalid data",
    TimedOut "timed out",
    WriteZero "write zero",
    StorageFull "no storage space",
    NotSeekable "seek on unseekable file",
    QuotaExceeded "quota exceeded",
    FileTooLarge "file too large",
    ResourceBusy "resource busy",
    ExecutableFileBusy "executable file busy",
    Deadlock "deadlock",
    CrossesDevices "cross-device link or rename",
    TooManyLinks "too many links",
    InvalidFilename "invalid filename",
    ArgumentListTooLong "argument list too long",
    Interrupted "operation interrupted",
    Unsupported "unsupported",
    UnexpectedEof "unexpected end of file",
    OutOfMemory "out of memory",
    #[internal] InProgress "in progress",
    Other "other error",
    #[internal] Uncategorized "uncategorized error",
}

/// One pointer, as in Rust, which keeps every `io::Result` small.
pub struct Error(Box<Parts>);

struct Parts {
    kind: ErrorKind,
    detail: Detail,
}

enum Detail {
    None,
    Message(&'static str),
    Custom(Cause),
    /// With its message, so that only a program that makes such an error holds the table of them.
    System(i32, String),
}

impl Error {
    fn of(kind: ErrorKind, detail: Detail) -> Error { Error(Box::new(Parts { kind, detail })) }

    pub fn new<E: Into<Cause>>(kind: ErrorKind, error: E) -> Error {
        Error::of(kind, Detail::Custom(error.into()))
    }

    pub fn other<E: Into<Cause>>(error: E) -> Error { Error::new(ErrorKind::Other, error) }

    pub(crate) fn with_message(kind: ErrorKind, message: &'static str) -> Error {
        Error::of(kind, Detail::Message(message))
    }

    pub fn kind(&self) -> ErrorKind { self.0.kind }
    pub(super) fn is_interrupted(&self) -> bool { matches!(self.0.kind, ErrorKind::Interrupted) }
    pub fn from_raw_os_error(code: i32) -> Error { Error::of(Errno(code).kind(), Detail::System(code, Errno(code).message())) }
    pub fn last_os_error() -> Error { Error::from_raw_os_error(errno::LAST.get()) }
    pub fn raw_os_error(&self) -> Option<i32> { match self.0.detail { Detail::System(code, _) => Some(code), _ => None } }
    pub fn into_inner(self) -> Option<Cause> { match self.0.detail { Detail::Custom(error) => Some(error), _ => None } }

    pub fn downcast<E: error::Error + Send + Sync + 'static>(self) -> Result<E, Error> {
        if self.get_ref().is_some_and(|cause| cause.is::<E>()) { Ok(*self.into_inner().unwrap().downcast().unwrap()) } else { Err(self) }
    }

    pub fn get_ref(&self) -> Option<&(dyn error::Error + Send + Sync + 'static)> {
        match &self.0.detail { Detail::Custom(error) => Some(&**error), _ => None }
    }

    pub fn get_mut(&mut self) -> Option<&mut (dyn error::Error + Send + Sync + 'static)> {
        match &mut self.0.detail { Detail::Custom(error) => Some(&mut **error), _ => None }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Error { Error::of(kind, Detail::None) }
}

converts! {
    |errno: Errno| -> Error { Error::from_raw_os_error(errno.0) }
    |_error: crate::ffi::NulError| -> Error { Error::with_message(ErrorKind::InvalidInput, "data provided contains a nul byte") }
    |_error: crate::collections::TryReserveError| -> Error { ErrorKind::OutOfMemory.into() }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.detail {
            Detail::None => f.debug_tuple("Kind").field(&self.0.kind).finish(),
            Detail::Message(message) => debug_struct(f, "Error", &["kind", "message"], &[&self.0.kind, message]),
            Detail::Custom(error) => debug_struct(f, "Custom", &["kind", "error"], &[&self.0.kind, error]),
            Detail::System(code, message) => debug_struct(f, "Os", &["code", "kind", "message"], &[code, &self.0.kind, message]),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0.detail {
            Detail::None => fmt::Display::fmt(&self.0.kind, f),
            Detail::Message(message) => f.pad(message),
            Detail::Custom(error) => fmt::Display::fmt(error, f),
            Detail::System(code, message) => write!(f, "{message} (os error {code})"),
        }
    }
}

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> { self.get_ref()?.source() }
}
