//! Strings that end in a zero byte.

use super::c_char;
use crate::borrow::Cow;
use crate::error::Error;
use crate::fmt::{self, Formatter};
use crate::intrinsics;
use crate::num::NonZero;
use crate::ops::{Index, RangeFrom, RangeFull};
use crate::str::{self, FromStr, Utf8Error};

/// The bytes include the final zero.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CStr([u8]);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CString(Vec<u8>);

owned_bytes!(CStr, CString, into_boxed_c_str, into_c_string);

const fn first_nul(bytes: &[u8]) -> Option<usize> {
    let mut index = 0;
    while index < bytes.len() {
        if bytes[index] == 0 {
            return Some(index);
        }
        index += 1;
    }
    None
}

const fn check_nul(bytes: &[u8]) -> Result<(), FromBytesWithNulError> {
    match first_nul(bytes) {
        None => Err(FromBytesWithNulError::NotNulTerminated),
        Some(position) if position + 1 < bytes.len() => Err(FromBytesWithNulError::InteriorNul { position }),
        Some(_) => Ok(()),
    }
}

impl CStr {
    pub const unsafe fn from_ptr<'a>(start: *const c_char) -> &'a CStr {
        let mut len = 0;
        while *intrinsics::offset(start, len) != 0 {
            len += 1;
        }
        CStr::wrap(&*intrinsics::slice_from_parts(start as *const u8, len + 1))
    }

    pub const fn from_bytes_until_nul(bytes: &[u8]) -> Result<&CStr, FromBytesUntilNulError> {
        match first_nul(bytes) {
            Some(position) => Ok(CStr::wrap(bytes.split_at(position + 1).0)),
            None => Err(FromBytesUntilNulError(())),
        }
    }

    pub const fn from_bytes_with_nul(bytes: &[u8]) -> Result<&CStr, FromBytesWithNulError> {
        match check_nul(bytes) { Ok(()) => Ok(CStr::wrap(bytes)), Err(error) => Err(error) }
    }

    pub const unsafe fn from_bytes_with_nul_unchecked(bytes: &[u8]) -> &CStr { CStr::wrap(bytes) }
    pub const fn as_ptr(&self) -> *const c_char { self.to_bytes_with_nul().as_ptr() as *const c_char }
    pub const fn count_bytes(&self) -> usize { self.to_bytes_with_nul().len() - 1 }
    pub const fn is_empty(&self) -> bool { self.count_bytes() == 0 }
    pub const fn to_bytes(&self) -> &[u8] { self.to_bytes_with_nul().split_at(self.count_bytes()).0 }
    pub const fn to_bytes_with_nul(&self) -> &[u8] { intrinsics::transmute(self) }
    pub const fn to_str(&self) -> Result<&str, Utf8Error> { str::from_utf8(self.to_bytes()) }
    pub fn to_string_lossy(&self) -> Cow<'_, str> { String::from_utf8_lossy(self.to_bytes()) }
}

impl CString {
    pub fn new<T: Into<Vec<u8>>>(bytes: T) -> Result<CString, NulError> {
        let bytes: Vec<u8> = bytes.into();
        match first_nul(&bytes) {
            Some(position) => Err(NulError(position, bytes)),
            None => Ok(CString::from_vec_unchecked(bytes)),
        }
    }

    pub unsafe fn from_vec_unchecked(mut bytes: Vec<u8>) -> CString {
        bytes.reserve_exact(1);
        bytes.push(0);
        CString(bytes)
    }

    pub fn from_vec_with_nul(bytes: Vec<u8>) -> Result<CString, FromVecWithNulError> {
        match check_nul(&bytes) {
            Ok(()) => Ok(CString(bytes)),
            Err(FromBytesWithNulError::NotNulTerminated) => Err(FromVecWithNulError { error_kind: Flaw::NotNulTerminated, bytes }),
            Err(FromBytesWithNulError::InteriorNul { position }) => Err(FromVecWithNulError { error_kind: Flaw::InteriorNul(position), bytes }),
        }
    }

    pub unsafe fn from_vec_with_nul_unchecked(bytes: Vec<u8>) -> CString { CString(bytes) }
    pub unsafe fn from_raw(start: *mut c_char) -> CString { Box::from_raw(CStr::from_ptr(start) as *const CStr as *mut CStr).into_c_string() }
    pub fn into_raw(self) -> *mut c_char { Box::into_raw(self.into_boxed_c_str()) as *mut c_char }
    pub fn into_bytes_with_nul(self) -> Vec<u8> { self.0 }
    pub fn as_bytes(&self) -> &[u8] { self.to_bytes() }
    pub fn as_bytes_with_nul(&self) -> &[u8] { &self.0 }
    pub fn as_c_str(&self) -> &CStr { self }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.0.pop();
        self.0
    }

    pub fn into_string(self) -> Result<String, IntoStringError> {
        String::from_utf8(self.into_bytes())
            .map_err(|error| IntoStringError { error: error.utf8_error(), inner: CString::from_vec_unchecked(error.into_bytes()) })
    }
}

impl fmt::Debug for CStr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        for chunk in self.to_bytes().utf8_chunks() {
            for character in chunk.valid().chars() {
                if character.is_ascii() {
                    write!(f, "{}", (character as u8).escape_ascii())?
                } else {
                    write!(f, "{}", character.escape_debug())?
                }
            }
            write!(f, "{}", chunk.invalid().escape_ascii())?;
        }
        f.write_str("\"")
    }
}

impl Default for &CStr {
    fn default() -> Self { CStr::wrap(b"\0") }
}

macro_rules! empty_by_default {
    ($($owner:ty),*) => {$(
        impl Default for $owner {
            fn default() -> Self { Self::from(<&CStr>::default()) }
        }
    )*};
}

empty_by_default!(CString, Box<CStr>, crate::rc::Rc<CStr>, crate::sync::Arc<CStr>);

converts! {
    |text: &'a CStr| -> CString { text.to_owned() }
    |text: CString| -> Vec<u8> { text.into_bytes() }
    |bytes: Vec<NonZero<u8>>| -> CString { CString::from_vec_unchecked(bytes.iter().map(|byte| byte.get()).collect()) }
}

compared_as!(equal CStr; CStr: CString, Cow<'_, CStr>; CString: Cow<'_, CStr>;);
compared_as!(@equal CStr, CStr, &CStr);
compared_as!(@equal CStr, CString, &CStr);
compared_as!(@equal CStr, Cow<'_, CStr>, &CStr);

impl FromStr for CString {
    type Err = NulError;
    fn from_str(text: &str) -> Result<CString, NulError> { CString::new(text) }
}

impl TryFrom<CString> for String {
    type Error = IntoStringError;
    fn try_from(text: CString) -> Result<String, IntoStringError> { text.into_string() }
}

impl Index<RangeFull> for CString {
    type Output = CStr;
    fn index(&self, _: RangeFull) -> &CStr { self }
}

impl Index<RangeFrom<usize>> for CStr {
    type Output = CStr;

    fn index(&self, range: RangeFrom<usize>) -> &CStr {
        if range.start >= self.0.len() {
            crate::rt::panic_bounds(range.start, self.0.len())
        }
        CStr::wrap(&self.0[range])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FromBytesWithNulError {
    InteriorNul { position: usize },
    NotNulTerminated,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromBytesUntilNulError(());

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromVecWithNulError { error_kind: Flaw, bytes: Vec<u8> }

#[derive(Clone, Debug, PartialEq, Eq)]
enum Flaw { InteriorNul(usize), NotNulTerminated }

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntoStringError { inner: CString, error: Utf8Error }

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NulError(usize, Vec<u8>);

impl FromVecWithNulError {
    pub fn as_bytes(&self) -> &[u8] { &self.bytes }
    pub fn into_bytes(self) -> Vec<u8> { self.bytes }
}

impl IntoStringError {
    pub fn into_cstring(self) -> CString { self.inner }
    pub fn utf8_error(&self) -> Utf8Error { self.error }
}

impl NulError {
    pub fn nul_position(&self) -> usize { self.0 }
    pub fn into_vec(self) -> Vec<u8> { self.1 }
}

impl fmt::Display for FromBytesWithNulError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::InteriorNul { position } => write!(f, "data provided contains an interior nul byte at byte position {position}"),
            Self::NotNulTerminated => f.write_str("data provided is not nul terminated"),
        }
    }
}

impl fmt::Display for FromVecWithNulError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.error_kind {
            Flaw::InteriorNul(position) => write!(f, "data provided contains an interior nul byte at pos {position}"),
            Flaw::NotNulTerminated => f.write_str("data provided is not nul terminated"),
        }
    }
}

impl fmt::Display for IntoStringError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.pad("C string contained non-utf8 bytes") }
}

impl fmt::Display for NulError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { write!(f, "nul byte found in provided data at position: {}", self.0) }
}

error_text!(FromBytesUntilNulError, "data provided does not contain a nul");

impl Error for FromBytesWithNulError {}
impl Error for FromVecWithNulError {}
impl Error for NulError {}

impl Error for IntoStringError {
    fn source(&self) -> Option<&(dyn Error + 'static)> { Some(&self.error) }
}
