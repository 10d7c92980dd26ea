//! The addresses of hosts.

use crate::cmp::Ordering;
use crate::iter::range::Step;
use crate::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum IpAddr { V4(Ipv4Addr), V6(Ipv6Addr) }

/// What both versions have.
macro_rules! addresses {
    ($($address:ident($bits:ident, $bytes:literal) $variant:ident;)*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $address([u8; $bytes]);

        impl $address {
            pub const BITS: u32 = $bits::BITS;
            pub const UNSPECIFIED: $address = $address([0; $bytes]);

            pub const fn from_bits(bits: $bits) -> $address { $address(bits.to_be_bytes()) }
            pub const fn to_bits(self) -> $bits { $bits::from_be_bytes(self.0) }
            pub const fn from_octets(octets: [u8; $bytes]) -> $address { $address(octets) }
            pub const fn octets(&self) -> [u8; $bytes] { self.0 }
            pub const fn is_unspecified(&self) -> bool { self.to_bits() == 0 }
        }

        converts! {
            |bits: $bits| -> $address { $address::from_bits(bits) }
            |address: $address| -> $bits { address.to_bits() }
            |octets: [u8; $bytes]| -> $address { $address(octets) }
            |octets: [u8; $bytes]| -> IpAddr { IpAddr::$variant($address(octets)) }
            |address: $address| -> IpAddr { IpAddr::$variant(address) }
        }

        impl Step for $address {
            const GREATEST: Self = $address([u8::MAX; $bytes]);
            fn precedes(self, other: Self) -> bool { self < other }
            fn forward(self, steps: usize) -> Self { Self::from_bits(self.to_bits().forward(steps)) }
            fn backward(self, steps: usize) -> Self { Self::from_bits(self.to_bits().backward(steps)) }
            fn steps_to(self, end: Self) -> Option<usize> { self.to_bits().steps_to(end.to_bits()) }
        }

        addresses!(@compare $address, IpAddr);
        addresses!(@compare IpAddr, $address);
        addresses!(@operand $address, $address);
        addresses!(@operand $address, &$address);
    )*};
    (@compare $left:ty, $right:ty) => {
        impl PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool { PartialEq::<IpAddr>::eq(&IpAddr::from(*self), &IpAddr::from(*other)) }
        }

        impl PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> { Some(IpAddr::from(*self).cmp(&IpAddr::from(*other))) }
        }
    };
    (@operand $address:ident, $operand:ty) => {
        impl Not for $operand {
            type Output = $address;
            fn not(self) -> $address { $address::from_bits(!self.to_bits()) }
        }

        addresses!(@operator $address, $operand, BitAnd bitand BitAndAssign bitand_assign);
        addresses!(@operator $address, $operand, BitOr bitor BitOrAssign bitor_assign);
    };
    (@operator $address:ident, $right:ty, $trait:ident $method:ident $assigning:ident $assign:ident) => {
        impl $trait<$right> for $address {
            type Output = $address;
            fn $method(self, other: $right) -> $address { $address::from_bits(self.to_bits().$method(other.to_bits())) }
        }

        impl $trait<$right> for &$address {
            type Output = $address;
            fn $method(self, other: $right) -> $address { (*self).$method(other) }
        }

        impl $assigning<$right> for $address {
            fn $assign(&mut self, other: $right) { *self = (*self).$method(other) }
        }
    };
}

addresses! {
    Ipv4Addr(u32, 4) V4;
    Ipv6Addr(u128, 16) V6;
}

impl Ipv4Addr {
    pub const LOCALHOST: Ipv4Addr = Ipv4Addr([127, 0, 0, 1]);
    pub const BROADCAST: Ipv4Addr = Ipv4Addr([255; 4]);

    pub const fn new(a: u8, b: u8, c: u8, d: u8) -> Ipv4Addr { Ipv4Addr([a, b, c, d]) }
    pub const fn is_loopback(&self) -> bool { self.0[0] == 127 }
    pub const fn is_private(&self) -> bool { matches!(self.0, [10, ..] | [172, 16..=31, ..] | [192, 168, ..]) }
    pub const fn is_link_local(&self) -> bool { matches!(self.0, [169, 254, ..]) }
    pub const fn is_multicast(&self) -> bool { matches!(self.0[0], 224..=239) }
    pub const fn is_broadcast(&self) -> bool { self.to_bits() == u32::MAX }
    pub const fn is_documentation(&self) -> bool { matches!(self.0, [192, 0, 2, _] | [198, 51, 100, _] | [203, 0, 113, _]) }
    pub const fn to_ipv6_compatible(&self) -> Ipv6Addr { Ipv6Addr::from_bits(self.to_bits() as u128) }
    pub const fn to_ipv6_mapped(&self) -> Ipv6Addr { Ipv6Addr::from_bits(0xffff << 32 | self.to_bits() as u128) }
}

impl Ipv6Addr {
    pub const LOCALHOST: Ipv6Addr = Ipv6Addr([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);

    pub const fn new(a: u16, b: u16, c: u16, d: u16, e: u16, f: u16, g: u16, h: u16) -> Ipv6Addr { Ipv6Addr::from_segments([a, b, c, d, e, f, g, h]) }
    pub const fn is_loopback(&self) -> bool { self.to_bits() == 1 }
    pub const fn is_unique_local(&self) -> bool { self.0[0] & 0xfe == 0xfc }
    pub const fn is_unicast_link_local(&self) -> bool { self.0[0] == 0xfe && self.0[1] & 0xc0 == 0x80 }
    pub const fn is_multicast(&self) -> bool { self.0[0] == 0xff }

    pub const fn from_segments(segments: [u16; 8]) -> Ipv6Addr {
        let (mut bits, mut index) = (0u128, 0);
        while index < 8 {
            (bits, index) = (bits << 16 | segments[index] as u128, index + 1);
        }
        Ipv6Addr::from_bits(bits)
    }

    pub const fn segments(&self) -> [u16; 8] {
        let (mut segments, mut index) = ([0; 8], 0);
        while index < 8 {
            segments[index] = (self.0[2 * index] as u16) << 8 | self.0[2 * index + 1] as u16;
            index += 1;
        }
        segments
    }

    pub const fn to_ipv4(&self) -> Option<Ipv4Addr> {
        if matches!(self.to_bits() >> 32, 0 | 0xffff) { Some(Ipv4Addr::from_bits(self.to_bits() as u32)) } else { None }
    }

    pub const fn to_ipv4_mapped(&self) -> Option<Ipv4Addr> { if self.0[10] == 0xff { self.to_ipv4() } else { None } }

    pub const fn to_canonical(&self) -> IpAddr {
        match self.to_ipv4_mapped() { Some(mapped) => IpAddr::V4(mapped), None => IpAddr::V6(*self) }
    }
}

converts! {
    |segments: [u16; 8]| -> Ipv6Addr { Ipv6Addr::from_segments(segments) }
    |segments: [u16; 8]| -> IpAddr { IpAddr::V6(segments.into()) }
}

impl IpAddr {
    pub const fn is_ipv4(&self) -> bool { matches!(self, IpAddr::V4(_)) }
    pub const fn is_ipv6(&self) -> bool { matches!(self, IpAddr::V6(_)) }
    pub const fn is_unspecified(&self) -> bool { match self { IpAddr::V4(ip) => ip.is_unspecified(), IpAddr::V6(ip) => ip.is_unspecified() } }
    pub const fn is_loopback(&self) -> bool { match self { IpAddr::V4(ip) => ip.is_loopback(), IpAddr::V6(ip) => ip.is_loopback() } }
    pub const fn is_multicast(&self) -> bool { match self { IpAddr::V4(ip) => ip.is_multicast(), IpAddr::V6(ip) => ip.is_multicast() } }
    pub const fn to_canonical(&self) -> IpAddr { match self { IpAddr::V4(_) => *self, IpAddr::V6(ip) => ip.to_canonical() } }
}
