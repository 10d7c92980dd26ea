//! A host's address with a port.

use super::{IpAddr, Ipv4Addr, Ipv6Addr};
use crate::io::{Error, ErrorKind, Result};
use crate::{iter, option, slice, vec};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SocketAddr { V4(SocketAddrV4), V6(SocketAddrV6) }

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketAddrV4 { ip: Ipv4Addr, port: u16 }

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SocketAddrV6 { ip: Ipv6Addr, port: u16, flowinfo: u32, scope_id: u32 }

impl SocketAddrV4 {
    pub const fn new(ip: Ipv4Addr, port: u16) -> SocketAddrV4 { SocketAddrV4 { ip, port } }
    pub const fn ip(&self) -> &Ipv4Addr { &self.ip }
    pub const fn set_ip(&mut self, ip: Ipv4Addr) { self.ip = ip }
    pub const fn port(&self) -> u16 { self.port }
    pub const fn set_port(&mut self, port: u16) { self.port = port }
}

impl SocketAddrV6 {
    pub const fn new(ip: Ipv6Addr, port: u16, flowinfo: u32, scope_id: u32) -> SocketAddrV6 { SocketAddrV6 { ip, port, flowinfo, scope_id } }
    pub const fn ip(&self) -> &Ipv6Addr { &self.ip }
    pub const fn set_ip(&mut self, ip: Ipv6Addr) { self.ip = ip }
    pub const fn port(&self) -> u16 { self.port }
    pub const fn set_port(&mut self, port: u16) { self.port = port }
    pub const fn flowinfo(&self) -> u32 { self.flowinfo }
    pub const fn set_flowinfo(&mut self, flowinfo: u32) { self.flowinfo = flowinfo }
    pub const fn scope_id(&self) -> u32 { self.scope_id }
    pub const fn set_scope_id(&mut self, scope_id: u32) { self.scope_id = scope_id }
}

impl SocketAddr {
    pub const fn is_ipv4(&self) -> bool { matches!(self, Self::V4(_)) }
    pub const fn is_ipv6(&self) -> bool { matches!(self, Self::V6(_)) }
    pub const fn ip(&self) -> IpAddr { match self { Self::V4(it) => IpAddr::V4(it.ip), Self::V6(it) => IpAddr::V6(it.ip) } }
    pub const fn port(&self) -> u16 { match self { Self::V4(it) => it.port, Self::V6(it) => it.port } }
    pub const fn set_port(&mut self, port: u16) { match self { Self::V4(it) => it.port = port, Self::V6(it) => it.port = port } }

    pub const fn new(ip: IpAddr, port: u16) -> SocketAddr {
        match ip { IpAddr::V4(ip) => Self::V4(SocketAddrV4::new(ip, port)), IpAddr::V6(ip) => Self::V6(SocketAddrV6::new(ip, port, 0, 0)) }
    }

    pub const fn set_ip(&mut self, ip: IpAddr) {
        match (&mut *self, ip) {
            (Self::V6(address), IpAddr::V6(ip)) => address.ip = ip,
            _ => *self = SocketAddr::new(ip, self.port()),
        }
    }
}

converts! {
    |address: SocketAddrV4| -> SocketAddr { SocketAddr::V4(address) }
    |address: SocketAddrV6| -> SocketAddr { SocketAddr::V6(address) }
}

impl<I: Into<IpAddr>> From<(I, u16)> for SocketAddr {
    fn from((ip, port): (I, u16)) -> SocketAddr { SocketAddr::new(ip.into(), port) }
}

pub trait ToSocketAddrs {
    type Iter: Iterator<Item = SocketAddr>;
    fn to_socket_addrs(&self) -> Result<Self::Iter>;
}

macro_rules! resolved {
    ($($($type:ty),* => $iterator:ty, |$value:pat_param| $addresses:expr;)*) => {$($(
        impl<'a> ToSocketAddrs for $type {
            type Iter = $iterator;

            fn to_socket_addrs(&self) -> Result<$iterator> {
                let $value = self;
                Ok($addresses.into_iter())
            }
        }
    )*)*};
}

resolved! {
    SocketAddr, SocketAddrV4, SocketAddrV6, (IpAddr, u16), (Ipv4Addr, u16), (Ipv6Addr, u16) => option::IntoIter<SocketAddr>, |&it| Some(SocketAddr::from(it));
    (&'a str, u16), (String, u16) => vec::IntoIter<SocketAddr>, |(host, port)| vec![resolve_host(host, *port)];
    str, String => vec::IntoIter<SocketAddr>, |text| vec![resolve(text)?];
    &'a [SocketAddr] => iter::Cloned<slice::Iter<'a, SocketAddr>>, |addresses| addresses.iter().cloned();
}

impl<T: ToSocketAddrs + ?Sized> ToSocketAddrs for &T {
    type Iter = T::Iter;
    fn to_socket_addrs(&self) -> Result<T::Iter> { T::to_socket_addrs(*self) }
}

fn resolve(text: &str) -> Result<SocketAddr> {
    text.parse().or_else(|_| {
        let (host, port) = text.rsplit_once(':').ok_or(Error::with_message(ErrorKind::InvalidInput, "invalid socket address"))?;
        Ok(resolve_host(host, port.parse().or(Err(Error::with_message(ErrorKind::InvalidInput, "invalid port value")))?))
    })
}

fn resolve_host(host: &str, port: u16) -> SocketAddr {
    let Ok(ip) = host.parse() else { crate::intrinsics::unsupported(&format!("it looks up the host `{host}`, and the sandbox has no network")) };
    SocketAddr::new(ip, port)
}
