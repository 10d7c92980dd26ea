//! The addresses of the internet, and its sockets.

mod ip;
mod socket_address;
mod sockets;
mod text;

pub use self::ip::{IpAddr, Ipv4Addr, Ipv6Addr};
pub use self::socket_address::{SocketAddr, SocketAddrV4, SocketAddrV6, ToSocketAddrs};
pub use self::sockets::{Incoming, Shutdown, TcpListener, TcpStream, UdpSocket};
pub use self::text::AddrParseError;
