//! The error numbers of Linux, with the kinds that Rust gives them and the messages of the C library.

use crate::io::ErrorKind;

/// Returns the error if the condition holds.
macro_rules! refuse {
    ($errno:ident if $condition:expr) => {
        if $condition {
            return Err(crate::machine::errno::$errno);
        }
    };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Errno(pub i32);

pub const EPERM: Errno = Errno(1);
pub const ENOENT: Errno = Errno(2);
pub const ENXIO: Errno = Errno(6);
pub const EBADF: Errno = Errno(9);
pub const EAGAIN: Errno = Errno(11);
pub const ENOMEM: Errno = Errno(12);
pub const EACCES: Errno = Errno(13);
pub const EFAULT: Errno = Errno(14);
pub const EBUSY: Errno = Errno(16);
pub const EEXIST: Errno = Errno(17);
pub const ENOTDIR: Errno = Errno(20);
pub const EISDIR: Errno = Errno(21);
pub const EINVAL: Errno = Errno(22);
pub const EMFILE: Errno = Errno(24);
pub const ENOTTY: Errno = Errno(25);
pub const ENOSPC: Errno = Errno(28);
pub const ESPIPE: Errno = Errno(29);
pub const EPIPE: Errno = Errno(32);
pub const ERANGE: Errno = Errno(34);
pub const ENAMETOOLONG: Errno = Errno(36);
pub const ENOTEMPTY: Errno = Errno(39);
pub const ELOOP: Errno = Errno(40);
pub const EOVERFLOW: Errno = Errno(75);
pub const ETIMEDOUT: Errno = Errno(110);

/// In the order of their numbers, from 0.
const MESSAGES: &str = "\
    Success|Operation not permitted|No such file or directory|No such process|Interrupted system call|\
    Input/output error|No such device or address|Argument list too long|Exec format error|Bad file descriptor|\
    No child processes|Resource temporarily unavailable|Cannot allocate memory|Permission denied|Bad address|\
    Block device required|Device or resource busy|File exists|Invalid cross-device link|No such device|\
    Not a directory|Is a directory|Invalid argument|Too many open files in system|Too many open files|\
    Inappropriate ioctl for device|Text file busy|File too large|No space left on device|Illegal seek|\
    Read-only file system|Too many links|Broken pipe|Numerical argument out of domain|\
    Numerical result out of range|Resource deadlock avoided|File name too long|No locks available|\
    Function not implemented|Directory not empty|Too many levels of symbolic links||No message of desired type|\
    Identifier removed|Channel number out of range|Level 2 not synchronized|Level 3 halted|Level 3 reset|\
    Link number out of range|Protocol driver not attached|No CSI structure available|Level 2 halted|\
    Invalid exchange|Invalid request descriptor|Exchange full|No anode|Invalid request code|Invalid slot||\
    Bad font file format|Device not a stream|No data available|Timer expired|Out of streams resources|\
    Machine is not on the network|Package not installed|Object is remote|Link has been severed|Advertise error|\
    Srmount error|Communication error on send|Protocol error|Multihop attempted|RFS specific error|Bad message|\
    Value too large for defined data type|Name not unique on network|File descriptor in bad state|\
    Remote address changed|Can not access a needed shared library|Accessing a corrupted shared library|\
    .lib section in a.out corrupted|Attempting to link in too many shared libraries|\
    Cannot exec a shared library directly|Invalid or incomplete multibyte or wide character|\
    Interrupted system call should be restarted|Streams pipe error|Too many users|Socket operation on non-socket|\
    Destination address required|Message too long|Protocol wrong type for socket|Protocol not available|\
    Protocol not supported|Socket type not supported|Operation not supported|Protocol family not supported|\
    Address family not supported by protocol|Address already in use|Cannot assign requested address|\
    Network is down|Network is unreachable|Network dropped connection on reset|Software caused connection abort|\
    Connection reset by peer|No buffer space available|Transport endpoint is already connected|\
    Transport endpoint is not connected|Cannot send after transport endpoint shutdown|\
    Too many references: cannot splice|Connection timed out|Connection refused|Host is down|No route to host|\
    Operation already in progress|Operation now in progress|Stale file handle|Structure needs cleaning|\
    Not a XENIX named type file|No XENIX semaphores available|Is a named type file|Remote I/O error|\
    Disk quota exceeded|No medium found|Wrong medium type|Operation canceled|Required key not available|\
    Key has expired|Key has been revoked|Key was rejected by service|Owner died|State not recoverable|\
    Operation not possible due to RF-kill|Memory page has hardware error";

thread_local! {
    /// C's `errno`.
    pub static LAST: crate::cell::Cell<i32> = const { crate::cell::Cell::new(0) };
}

impl Errno {
    pub fn message(self) -> String {
        match MESSAGES.split('|').nth(self.0 as usize) {
            None | Some("") => format!("Unknown error {}", self.0),
            Some(message) => message.to_owned(),
        }
    }

    pub fn kind(self) -> ErrorKind {
        match self.0 {
            1 | 13 => ErrorKind::PermissionDenied,
            2 => ErrorKind::NotFound,
            4 => ErrorKind::Interrupted,
            7 => ErrorKind::ArgumentListTooLong,
            11 => ErrorKind::WouldBlock,
            12 => ErrorKind::OutOfMemory,
            16 => ErrorKind::ResourceBusy,
            17 => ErrorKind::AlreadyExists,
            18 => ErrorKind::CrossesDevices,
            20 => ErrorKind::NotADirectory,
            21 => ErrorKind::IsADirectory,
            22 => ErrorKind::InvalidInput,
            26 => ErrorKind::ExecutableFileBusy,
            27 => ErrorKind::FileTooLarge,
            28 => ErrorKind::StorageFull,
            29 => ErrorKind::NotSeekable,
            30 => ErrorKind::ReadOnlyFilesystem,
            31 => ErrorKind::TooManyLinks,
            32 => ErrorKind::BrokenPipe,
            35 => ErrorKind::Deadlock,
            36 => ErrorKind::InvalidFilename,
            38 | 95 => ErrorKind::Unsupported,
            39 => ErrorKind::DirectoryNotEmpty,
            40 => ErrorKind::FilesystemLoop,
            98 => ErrorKind::AddrInUse,
            99 => ErrorKind::AddrNotAvailable,
            100 => ErrorKind::NetworkDown,
            101 => ErrorKind::NetworkUnreachable,
            103 => ErrorKind::ConnectionAborted,
            104 => ErrorKind::ConnectionReset,
            107 => ErrorKind::NotConnected,
            110 => ErrorKind::TimedOut,
            111 => ErrorKind::ConnectionRefused,
            113 => ErrorKind::HostUnreachable,
            115 => ErrorKind::InProgress,
            116 => ErrorKind::StaleNetworkFileHandle,
            122 => ErrorKind::QuotaExceeded,
            _ => ErrorKind::Uncategorized,
        }
    }
}
