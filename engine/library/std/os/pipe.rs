//! The pipes of `io`.

use super::fd::OwnedFd;
use crate::io::Result;
use crate::machine::{descriptors, system};

#[derive(Debug)]
pub struct PipeReader(OwnedFd);

#[derive(Debug)]
pub struct PipeWriter(OwnedFd);

holds_descriptor!(PipeReader: Read FromRawFd);
holds_descriptor!(PipeWriter: Write FromRawFd);

pub fn pipe() -> Result<(PipeReader, PipeWriter)> {
    let [reader, writer] = system().open_pipe(descriptors::CLOSE_ON_EXEC)?;
    Ok((PipeReader(OwnedFd { fd: reader }), PipeWriter(OwnedFd { fd: writer })))
}

impl PipeReader {
    pub fn try_clone(&self) -> Result<PipeReader> { self.0.try_clone().map(PipeReader) }
}

impl PipeWriter {
    pub fn try_clone(&self) -> Result<PipeWriter> { self.0.try_clone().map(PipeWriter) }
}
