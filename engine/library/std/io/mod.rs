//! Reading and writing bytes.

#[macro_use]
mod vectored;

mod adaptors;
mod buffered_reader;
mod buffered_writer;
mod cursor;
mod error;
mod read;
mod streams;
mod write;

pub use self::adaptors::{Bytes, Chain, Empty, Lines, Repeat, Split, Take, empty, repeat};
pub use self::buffered_reader::BufReader;
pub use self::buffered_writer::{BufWriter, IntoInnerError, LineWriter, WriterPanicked};
pub use self::cursor::{Cursor, Seek, SeekFrom};
pub use self::error::{Error, ErrorKind};
pub(crate) use self::read::copy_prefix;
pub use self::read::{BufRead, Read, copy, read_to_string};
pub use self::streams::{IsTerminal, Stderr, StderrLock, Stdin, StdinLock, Stdout, StdoutLock, stderr, stdin, stdout};
pub use self::vectored::{IoSlice, IoSliceMut};
pub(crate) use self::vectored::{read_every_slice, write_every_slice};
pub use self::write::{Sink, Write, sink};
pub use crate::os::pipe::{PipeReader, PipeWriter, pipe};

pub type Result<T> = crate::result::Result<T, Error>;

pub mod prelude {
    pub use super::{BufRead, Read, Seek, Write};
}
