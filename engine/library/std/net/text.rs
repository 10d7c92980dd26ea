//! Reading and writing addresses, those of IPv6 by RFC 4291 and RFC 5952.

use super::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use crate::fmt::{self, Formatter};
use crate::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AddrParseError(Wanted);

/// `parse` gives `None` for a faulty text.
macro_rules! texts {
    ($($address:ident $wanted:ident $name:literal, |$text:ident| $parse:expr, |$value:ident| $show:expr;)*) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        enum Wanted { $($wanted,)* }

        error_text!(AddrParseError, |error| match error.0 { $(Wanted::$wanted => concat!("invalid ", $name, " address syntax"),)* });

        $(
            impl FromStr for $address {
                type Err = AddrParseError;
                fn from_str($text: &str) -> Result<$address, AddrParseError> { $parse.ok_or(AddrParseError(Wanted::$wanted)) }
            }

            impl fmt::Display for $address {
                fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.pad(&match self { $value => $show }) }
            }

            impl fmt::Debug for $address {
                fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { fmt::Display::fmt(self, f) }
            }
        )*
    };
}

texts! {
    Ipv4Addr Ipv4 "IPv4", |text| parse_v4(text), |ip| ip.octets().map(|octet| octet.to_string()).join(".");
    Ipv6Addr Ipv6 "IPv6", |text| parse_v6(text), |ip| show_v6(ip);
    IpAddr Ip "IP",
        |text| parse_v4(text).map(IpAddr::V4).or_else(|| parse_v6(text).map(IpAddr::V6)),
        |ip| match ip { IpAddr::V4(ip) => ip.to_string(), IpAddr::V6(ip) => ip.to_string() };
    SocketAddrV4 SocketV4 "IPv4 socket", |text| parse_socket_v4(text), |it| format!("{}:{}", it.ip(), it.port());
    SocketAddrV6 SocketV6 "IPv6 socket",
        |text| parse_socket_v6(text),
        |it| match it.scope_id() { 0 => format!("[{}]:{}", it.ip(), it.port()), scope => format!("[{}%{scope}]:{}", it.ip(), it.port()) };
    SocketAddr Socket "socket",
        |text| parse_socket_v4(text).map(SocketAddr::V4).or_else(|| parse_socket_v6(text).map(SocketAddr::V6)),
        |address| match address { SocketAddr::V4(it) => it.to_string(), SocketAddr::V6(it) => it.to_string() };
}

/// Digits alone, without the sign that a number may otherwise have.
fn number<T: TryFrom<u32>>(digits: &str, radix: u32) -> Option<T> {
    u32::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?.try_into().ok()
}

/// A leading zero is refused, since other programs take it for octal.
fn parse_v4(text: &str) -> Option<Ipv4Addr> {
    let mut parts = text.split('.');
    let mut octet = || number(parts.next().filter(|digits| digits.len() == 1 || !digits.starts_with('0'))?, 10);
    let address = Ipv4Addr::new(octet()?, octet()?, octet()?, octet()?);
    parts.next().is_none().then_some(address)
}

fn parse_v6(text: &str) -> Option<Ipv6Addr> {
    let (head, tail) = match text.split_once("::") {
        Some((head, tail)) if !head.contains('.') => (groups(head)?, groups(tail)?),
        _ => return Some(Ipv6Addr::from_segments(groups(text)?.try_into().ok()?)),
    };
    let mut segments = [0; 8];
    (head.len() + tail.len() < 8).then(|| {
        segments[..head.len()].copy_from_slice(&head);
        segments[8 - tail.len()..].copy_from_slice(&tail);
        Ipv6Addr::from_segments(segments)
    })
}

/// An IPv4 address may stand for the last two.
fn groups(text: &str) -> Option<Vec<u16>> {
    let (mut groups, mut parts) = (Vec::new(), text.split(':').filter(|_| !text.is_empty()).peekable());
    while let Some(part) = parts.next() {
        match parse_v4(part).filter(|_| parts.peek().is_none()) {
            Some(ip) => groups.extend([(ip.to_bits() >> 16) as u16, ip.to_bits() as u16]),
            None => groups.push(number(part, 16).filter(|_| part.len() <= 4)?),
        }
    }
    Some(groups)
}

fn parse_socket_v4(text: &str) -> Option<SocketAddrV4> {
    let (ip, port) = text.split_once(':')?;
    Some(SocketAddrV4::new(parse_v4(ip)?, number(port, 10)?))
}

fn parse_socket_v6(text: &str) -> Option<SocketAddrV6> {
    let (host, port) = text.strip_prefix('[')?.split_once("]:")?;
    let (ip, scope) = host.split_once('%').unwrap_or((host, "0"));
    Some(SocketAddrV6::new(parse_v6(ip)?, number(port, 10)?, 0, number(scope, 10)?))
}

/// The first of the longest runs of zeros is left out, unless it is a single one.
fn show_v6(address: &Ipv6Addr) -> String {
    if let Some(mapped) = address.to_ipv4_mapped() {
        return format!("::ffff:{mapped}");
    }
    let segments = address.segments();
    let joined = |groups: &[u16]| Vec::from_iter(groups.iter().map(|group| format!("{group:x}"))).join(":");
    let runs = (0..8).map(|start| start..start + segments[start..].iter().take_while(|&&group| group == 0).count());
    match runs.rev().max_by_key(|run| run.len()).filter(|run| run.len() > 1) {
        Some(run) => format!("{}::{}", joined(&segments[..run.start]), joined(&segments[run.end..])),
        None => joined(&segments),
    }
}
