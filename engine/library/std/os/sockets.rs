//! Declares the types of sockets, so that code which names one compiles. Using one ends the test as unsupported.

pub fn no_sockets() -> ! { crate::intrinsics::unsupported("it opens a socket, and the sandbox has no network") }

/// Each gets the methods that all sockets have, and those listed.
macro_rules! sockets {
    ($($socket:ident($address:ty): $($trait:ident)* { $(fn $name:ident $(<$generic:ident: $bound:path>)? ($($parameter:tt)*) -> $result:ty;)* })*) => {$(
        #[derive(Debug)]
        pub struct $socket(crate::os::fd::OwnedFd);

        holds_descriptor!($socket: FromRawFd $($trait)*);

        impl $socket {
            pub fn local_addr(&self) -> Result<$address> { crate::os::sockets::no_sockets() }
            pub fn try_clone(&self) -> Result<$socket> { self.0.try_clone().map($socket) }
            pub fn take_error(&self) -> Result<Option<crate::io::Error>> { crate::os::sockets::no_sockets() }
            pub fn set_nonblocking(&self, _: bool) -> Result<()> { crate::os::sockets::no_sockets() }
            $(pub fn $name $(<$generic: $bound>)? ($($parameter)*) -> $result { crate::os::sockets::no_sockets() })*
        }
    )*};
}

/// The methods of the sockets that carry data.
macro_rules! have_a_peer {
    ($address:ty: $($socket:ident)*) => {$(
        impl $socket {
            pub fn peer_addr(&self) -> Result<$address> { crate::os::sockets::no_sockets() }
            pub fn read_timeout(&self) -> Result<Option<crate::time::Duration>> { crate::os::sockets::no_sockets() }
            pub fn write_timeout(&self) -> Result<Option<crate::time::Duration>> { crate::os::sockets::no_sockets() }
            pub fn set_read_timeout(&self, _: Option<crate::time::Duration>) -> Result<()> { crate::os::sockets::no_sockets() }
            pub fn set_write_timeout(&self, _: Option<crate::time::Duration>) -> Result<()> { crate::os::sockets::no_sockets() }
        }
    )*};
}

macro_rules! incoming {
    ($listener:ident $stream:ident) => {
        #[derive(Debug)]
        pub struct Incoming<'a>(&'a $listener);

        impl Iterator for Incoming<'_> {
            type Item = Result<$stream>;
            fn next(&mut self) -> Option<Result<$stream>> { crate::os::sockets::no_sockets() }
        }
    };
}
