//! The addresses of `std::net`.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6, TcpStream, ToSocketAddrs};

#[test]
fn texts_are_read_and_written_as_in_rust() {
    let texts = "1.2.3.4 01.2.3.4 1.2.3 1.2.3.4. 256.0.0.0 +1.2.3.4 1..3.4 0.0.0.0 :: ::1 1:: ::: 1::2::3 :1 1: 1:2:3:4:5:6:7:8 \
        1:2:3:4:5:6:7:: ::2:3:4:5:6:7:8 1:2:3:4::5:6:7:8 1:0:0:2:0:0:0:3 1:0:0:2:3:0:0:4 1:0:2:3:4:5:6:7 00001:: ABCD::00f +1:: \
        ::ffff:1.2.3.4 ::1.2.3.4 1.2.3.4:: 1:2:3:4:5:6:1.2.3.4 ::1.2.3.4:5 ::ff00:0:0 1.2.3.4:80 1.2.3.4:080 1.2.3.4:65536 \
        1.2.3.4: 1.2.3.4:+1 [::1]:80 [::1%7]:80 [::1%]:80 [::1] [1.2.3.4]:80 é";
    for text in texts.split(' ').chain([""]) {
        println!("{text} {:?} {:?} {:?}", text.parse::<Ipv4Addr>(), text.parse::<Ipv6Addr>(), text.parse::<IpAddr>());
        println!("{:?} {:?}", text.parse::<SocketAddrV4>(), text.parse::<SocketAddrV6>());
        println!("{}", text.parse::<SocketAddr>().map_or_else(|error| error.to_string(), |it| format!("{it:>20}")));
    }
}

#[test]
fn addresses_are_numbers() {
    const MASK: Ipv4Addr = Ipv4Addr::new(255, 255, 255, 252);
    let first = Ipv4Addr::new(10, 0, 0, 255) & MASK;
    assert_eq!((first..=first | !MASK).map(|ip| ip.octets()[3]).collect::<Vec<_>>(), [252, 253, 254, 255]);
    assert!(first.is_private() && IpAddr::from(first) < Ipv6Addr::UNSPECIFIED);
    assert_eq!(first.to_ipv6_mapped().to_canonical(), first);
    assert_eq!(Ipv6Addr::from(1).segments(), [0, 0, 0, 0, 0, 0, 0, 1]);
    assert_eq!((size_of::<IpAddr>(), size_of::<SocketAddr>()), (17, 32));
}

#[test]
fn a_literal_address_needs_no_network() {
    let expected = SocketAddr::from(([127, 0, 0, 1], 80));
    assert!("127.0.0.1:80".to_socket_addrs().unwrap().chain(("127.0.0.1", 80).to_socket_addrs().unwrap()).eq([expected; 2]));
    println!("{:?} {:?}", TcpStream::connect("no port").unwrap_err(), "host:port".to_socket_addrs().unwrap_err());
}
