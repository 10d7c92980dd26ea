//! Reading into and writing from several slices at once.

use super::{Read, Result, Write};
use crate::ops::{Deref, DerefMut};
use crate::{fmt, intrinsics, mem};

#[derive(Clone, Copy)]
pub struct IoSlice<'a>(&'a [u8]);

pub struct IoSliceMut<'a>(&'a mut [u8]);

macro_rules! slices {
    ($($slice:ident($($mutable:tt)?))*) => {$(
        impl<'a> $slice<'a> {
            pub fn new(bytes: &'a $($mutable)? [u8]) -> $slice<'a> { $slice(bytes) }

            pub fn advance(&mut self, count: usize) {
                if count > self.0.len() {
                    intrinsics::panic(concat!("advancing ", stringify!($slice), " beyond its length"))
                }
                self.0 = &$($mutable)? mem::take(&mut self.0)[count..];
            }

            pub fn advance_slices(slices: &mut &mut [$slice<'a>], mut count: usize) {
                while !slices.is_empty() && slices[0].len() <= count {
                    count -= slices[0].len();
                    *slices = &mut mem::take(slices)[1..];
                }
                match slices.first_mut() {
                    Some(first) => first.advance(count),
                    None if count > 0 => intrinsics::panic("advancing io slices beyond their length"),
                    None => {}
                }
            }
        }

        impl Deref for $slice<'_> {
            type Target = [u8];
            fn deref(&self) -> &[u8] { self.0 }
        }

        impl fmt::Debug for $slice<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { fmt::Debug::fmt(&**self, f) }
        }
    )*};
}

slices!(IoSlice() IoSliceMut(mut));

impl DerefMut for IoSliceMut<'_> {
    fn deref_mut(&mut self) -> &mut [u8] { self.0 }
}

/// Goes on for as long as each step transfers all of its slice. An error counts only before the first byte.
fn transfer_all(steps: impl Iterator<Item = (usize, Result<usize>)>) -> Result<usize> {
    let mut total = 0;
    for (wanted, result) in steps {
        let count = match result { Err(_) if total > 0 => break, result => result? };
        total += count;
        if count < wanted {
            break;
        }
    }
    Ok(total)
}

pub fn read_every_slice<R: ?Sized + Read>(reader: &mut R, slices: &mut [IoSliceMut<'_>]) -> Result<usize> {
    transfer_all(slices.iter_mut().map(|slice| (slice.len(), reader.read(slice))))
}

pub fn write_every_slice<W: ?Sized + Write>(writer: &mut W, slices: &[IoSlice<'_>]) -> Result<usize> {
    transfer_all(slices.iter().map(|slice| (slice.len(), writer.write(slice))))
}

/// The `read_vectored` of a reader that does not stop after the first slice.
macro_rules! reads_every_slice {
    () => {
        fn read_vectored(&mut self, slices: &mut [crate::io::IoSliceMut<'_>]) -> crate::io::Result<usize> { crate::io::read_every_slice(self, slices) }
    };
}

/// The `write_vectored` of a writer that does not stop after the first slice.
macro_rules! writes_every_slice {
    () => {
        fn write_vectored(&mut self, slices: &[crate::io::IoSlice<'_>]) -> crate::io::Result<usize> { crate::io::write_every_slice(self, slices) }
    };
}
