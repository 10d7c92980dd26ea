//! The sockets of Unix, and their addresses.

use crate::io::{Error, ErrorKind, Result};
use crate::net::Shutdown;
use crate::path::{Path, PathBuf};

#[derive(Clone)]
pub struct SocketAddr(PathBuf);

impl SocketAddr {
    pub fn is_unnamed(&self) -> bool { self.0.0.is_empty() }
    pub fn as_pathname(&self) -> Option<&Path> { (!self.is_unnamed()).then_some(&self.0) }

    pub fn from_pathname<P: AsRef<Path>>(path: P) -> Result<SocketAddr> {
        match path.as_ref() {
            path if path.0.contains(&0) => Err(Error::with_message(ErrorKind::InvalidInput, "paths must not contain interior null bytes")),
            path if path.0.len() >= 108 => Err(Error::with_message(ErrorKind::InvalidInput, "path must be shorter than SUN_LEN")),
            path => Ok(SocketAddr(path.to_path_buf())),
        }
    }
}

impl crate::fmt::Debug for SocketAddr {
    fn fmt(&self, f: &mut crate::fmt::Formatter<'_>) -> crate::fmt::Result {
        if self.is_unnamed() { f.write_str("(unnamed)") } else { write!(f, "{:?} (pathname)", self.0) }
    }
}

sockets! {
    UnixListener(SocketAddr): {
        fn bind<P: AsRef<Path>>(_: P) -> Result<UnixListener>;
        fn bind_addr(_: &SocketAddr) -> Result<UnixListener>;
        fn accept(&self) -> Result<(UnixStream, SocketAddr)>;
        fn incoming(&self) -> Incoming<'_>;
    }
    UnixStream(SocketAddr): Read Write {
        fn connect<P: AsRef<Path>>(_: P) -> Result<UnixStream>;
        fn connect_addr(_: &SocketAddr) -> Result<UnixStream>;
        fn pair() -> Result<(UnixStream, UnixStream)>;
        fn shutdown(&self, _: Shutdown) -> Result<()>;
    }
    UnixDatagram(SocketAddr): {
        fn bind<P: AsRef<Path>>(_: P) -> Result<UnixDatagram>;
        fn bind_addr(_: &SocketAddr) -> Result<UnixDatagram>;
        fn unbound() -> Result<UnixDatagram>;
        fn pair() -> Result<(UnixDatagram, UnixDatagram)>;
        fn connect<P: AsRef<Path>>(&self, _: P) -> Result<()>;
        fn connect_addr(&self, _: &SocketAddr) -> Result<()>;
        fn recv(&self, _: &mut [u8]) -> Result<usize>;
        fn recv_from(&self, _: &mut [u8]) -> Result<(usize, SocketAddr)>;
        fn send(&self, _: &[u8]) -> Result<usize>;
        fn send_to<P: AsRef<Path>>(&self, _: &[u8], _: P) -> Result<usize>;
        fn send_to_addr(&self, _: &[u8], _: &SocketAddr) -> Result<usize>;
        fn shutdown(&self, _: Shutdown) -> Result<()>;
    }
}

have_a_peer!(SocketAddr: UnixStream UnixDatagram);
incoming!(UnixListener UnixStream);

impl<'a> IntoIterator for &'a UnixListener {
    type Item = Result<UnixStream>;
    type IntoIter = Incoming<'a>;
    fn into_iter(self) -> Incoming<'a> { self.incoming() }
}
