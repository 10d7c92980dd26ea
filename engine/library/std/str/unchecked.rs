//! The unsafe functions of string slices.

use super::from_valid;
use crate::intrinsics::{self, transmute};
use crate::slice::{SliceIndex, unshare};

pub const unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str { from_valid(bytes) }
pub const unsafe fn from_utf8_unchecked_mut(bytes: &mut [u8]) -> &mut str { from_valid(bytes) }
pub unsafe fn from_boxed_utf8_unchecked(bytes: Box<[u8]>) -> Box<str> { transmute(bytes) }

impl str {
    pub const unsafe fn from_utf8_unchecked(bytes: &[u8]) -> &str { from_valid(bytes) }
    pub const unsafe fn from_utf8_unchecked_mut(bytes: &mut [u8]) -> &mut str { from_valid(bytes) }
    pub const unsafe fn as_bytes_mut(&mut self) -> &mut [u8] { transmute(self) }
    pub const fn as_mut_ptr(&mut self) -> *mut u8 { self.as_bytes_mut().as_mut_ptr() }
    pub unsafe fn slice_unchecked(&self, start: usize, end: usize) -> &str { self.get_unchecked(start..end) }
    pub unsafe fn slice_mut_unchecked(&mut self, start: usize, end: usize) -> &mut str { self.get_unchecked_mut(start..end) }
    pub unsafe fn get_unchecked<I: SliceIndex<str>>(&self, index: I) -> &I::Output { unshare(self).get_unchecked_mut(index) }

    pub unsafe fn get_unchecked_mut<I: SliceIndex<str>>(&mut self, index: I) -> &mut I::Output {
        match index.try_select_bytes(self) {
            Some(found) => found,
            None => intrinsics::invalid_access("the range given to `get_unchecked` is outside the text"),
        }
    }
}
