//! Reading and writing bytes in memory, and printing.

mod buffered;
mod cursor;
mod error;
mod read;
mod write;

pub use self::buffered::{BufReader, BufWriter, IntoInnerError};
pub use self::cursor::{Cursor, Seek, SeekFrom};
pub use self::error::{Error, ErrorKind};
pub use self::read::{BufRead, Bytes, Chain, Empty, Lines, Read, Repeat, Split, Take};
pub use self::read::{copy, empty, read_to_string, repeat};
pub use self::write::{Sink, Stderr, Stdout, StdoutLock, Write, sink, stderr, stdout};

pub type Result<T> = crate::result::Result<T, Error>;

pub mod prelude {
    pub use super::{BufRead, Read, Seek, Write};
}
