//! The sockets of TCP and UDP.

use super::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use crate::io::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shutdown { Read, Write, Both }

/// A faulty address is an error before any socket is opened.
fn open<T>(addresses: impl ToSocketAddrs) -> Result<T> {
    match addresses.to_socket_addrs()?.next() {
        None => Err(Error::with_message(ErrorKind::InvalidInput, "could not resolve to any addresses")),
        Some(_) => crate::os::sockets::no_sockets(),
    }
}

impl TcpListener {
    pub fn bind<A: ToSocketAddrs>(addresses: A) -> Result<TcpListener> { open(addresses) }
}

impl TcpStream {
    pub fn connect<A: ToSocketAddrs>(addresses: A) -> Result<TcpStream> { open(addresses) }
}

impl UdpSocket {
    pub fn bind<A: ToSocketAddrs>(addresses: A) -> Result<UdpSocket> { open(addresses) }
}

sockets! {
    TcpListener(SocketAddr): {
        fn accept(&self) -> Result<(TcpStream, SocketAddr)>;
        fn incoming(&self) -> Incoming<'_>;
        fn ttl(&self) -> Result<u32>;
        fn set_ttl(&self, _: u32) -> Result<()>;
        fn only_v6(&self) -> Result<bool>;
        fn set_only_v6(&self, _: bool) -> Result<()>;
    }
    TcpStream(SocketAddr): Read Write {
        fn connect_timeout(_: &SocketAddr, _: crate::time::Duration) -> Result<TcpStream>;
        fn shutdown(&self, _: Shutdown) -> Result<()>;
        fn peek(&self, _: &mut [u8]) -> Result<usize>;
        fn ttl(&self) -> Result<u32>;
        fn set_ttl(&self, _: u32) -> Result<()>;
        fn nodelay(&self) -> Result<bool>;
        fn set_nodelay(&self, _: bool) -> Result<()>;
    }
    UdpSocket(SocketAddr): {
        fn connect<A: ToSocketAddrs>(&self, _: A) -> Result<()>;
        fn recv(&self, _: &mut [u8]) -> Result<usize>;
        fn recv_from(&self, _: &mut [u8]) -> Result<(usize, SocketAddr)>;
        fn peek(&self, _: &mut [u8]) -> Result<usize>;
        fn peek_from(&self, _: &mut [u8]) -> Result<(usize, SocketAddr)>;
        fn send(&self, _: &[u8]) -> Result<usize>;
        fn send_to<A: ToSocketAddrs>(&self, _: &[u8], _: A) -> Result<usize>;
        fn ttl(&self) -> Result<u32>;
        fn set_ttl(&self, _: u32) -> Result<()>;
        fn broadcast(&self) -> Result<bool>;
        fn set_broadcast(&self, _: bool) -> Result<()>;
        fn multicast_loop_v4(&self) -> Result<bool>;
        fn set_multicast_loop_v4(&self, _: bool) -> Result<()>;
        fn multicast_loop_v6(&self) -> Result<bool>;
        fn set_multicast_loop_v6(&self, _: bool) -> Result<()>;
        fn multicast_ttl_v4(&self) -> Result<u32>;
        fn set_multicast_ttl_v4(&self, _: u32) -> Result<()>;
        fn join_multicast_v4(&self, _: &Ipv4Addr, _: &Ipv4Addr) -> Result<()>;
        fn leave_multicast_v4(&self, _: &Ipv4Addr, _: &Ipv4Addr) -> Result<()>;
        fn join_multicast_v6(&self, _: &Ipv6Addr, _: u32) -> Result<()>;
        fn leave_multicast_v6(&self, _: &Ipv6Addr, _: u32) -> Result<()>;
    }
}

have_a_peer!(SocketAddr: TcpStream UdpSocket);
incoming!(TcpListener TcpStream);

impl crate::iter::FusedIterator for Incoming<'_> {}
