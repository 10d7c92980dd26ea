//! The strings of the operating system, which on Linux are any bytes.

use crate::borrow::{Borrow, Cow};
use crate::fmt::{self, Formatter, Write};
use crate::ops::{Index, IndexMut, RangeFull};
use crate::slice::owned::Join;
use crate::str::{self, Utf8Error};

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OsStr(pub(crate) [u8]);

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OsString(pub(crate) Vec<u8>);

owned_bytes!(OsStr, OsString, into_boxed_os_str, into_os_string);
manages_room!(OsString, OsStr);

impl OsStr {
    pub fn new<S: AsRef<OsStr> + ?Sized>(text: &S) -> &OsStr { S::as_ref(text) }
    pub unsafe fn from_encoded_bytes_unchecked(bytes: &[u8]) -> &OsStr { OsStr::wrap(bytes) }
    pub fn as_encoded_bytes(&self) -> &[u8] { &self.0 }
    pub fn to_str(&self) -> Option<&str> { str::from_utf8(&self.0).ok() }
    pub fn to_string_lossy(&self) -> Cow<'_, str> { String::from_utf8_lossy(&self.0) }
    pub fn to_os_string(&self) -> OsString { OsString(self.0.to_vec()) }
    pub fn is_empty(&self) -> bool { self.0.is_empty() }
    pub fn len(&self) -> usize { self.0.len() }
    pub fn is_ascii(&self) -> bool { self.0.is_ascii() }
    pub fn make_ascii_lowercase(&mut self) { self.0.make_ascii_lowercase() }
    pub fn make_ascii_uppercase(&mut self) { self.0.make_ascii_uppercase() }
    pub fn to_ascii_lowercase(&self) -> OsString { OsString(self.0.to_ascii_lowercase()) }
    pub fn to_ascii_uppercase(&self) -> OsString { OsString(self.0.to_ascii_uppercase()) }
    pub fn eq_ignore_ascii_case<S: AsRef<OsStr>>(&self, other: S) -> bool { self.0.eq_ignore_ascii_case(&other.as_ref().0) }
    pub fn display(&self) -> Display<'_> { Display(self) }
}

impl OsString {
    pub unsafe fn from_encoded_bytes_unchecked(bytes: Vec<u8>) -> OsString { OsString(bytes) }
    pub fn into_encoded_bytes(self) -> Vec<u8> { self.0 }
    pub fn as_os_str(&self) -> &OsStr { self }
    pub fn push<T: AsRef<OsStr>>(&mut self, text: T) { self.0.extend_from_slice(&text.as_ref().0) }
    pub fn into_string(self) -> Result<String, OsString> { String::from_utf8(self.0).map_err(|error| OsString(error.into_bytes())) }
}

impl fmt::Debug for OsStr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for chunk in self.0.utf8_chunks() {
            let quoted = format!("{:?}", chunk.valid());
            f.write_str(&quoted[1..quoted.len() - 1])?;
            for byte in chunk.invalid() {
                write!(f, "\\x{byte:02X}")?;
            }
        }
        f.write_char('"')
    }
}

pub struct Display<'a>(&'a OsStr);

impl fmt::Debug for Display<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { fmt::Debug::fmt(self.0, f) }
}

impl fmt::Display for Display<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { f.pad(&self.0.to_string_lossy()) }
}

impl AsRef<OsStr> for str {
    fn as_ref(&self) -> &OsStr { OsStr::wrap(self.as_bytes()) }
}

impl AsRef<OsStr> for String {
    fn as_ref(&self) -> &OsStr { OsStr::wrap(self.as_bytes()) }
}

impl<'a> TryFrom<&'a OsStr> for &'a str {
    type Error = Utf8Error;
    fn try_from(text: &'a OsStr) -> Result<&'a str, Utf8Error> { str::from_utf8(&text.0) }
}

impl Default for &OsStr {
    fn default() -> Self { OsStr::new("") }
}

impl Default for Box<OsStr> {
    fn default() -> Self { OsString::new().into_boxed_os_str() }
}

impl Index<RangeFull> for OsString {
    type Output = OsStr;
    fn index(&self, _: RangeFull) -> &OsStr { self }
}

impl IndexMut<RangeFull> for OsString {
    fn index_mut(&mut self, _: RangeFull) -> &mut OsStr { self }
}

impl Write for OsString {
    fn write_str(&mut self, text: &str) -> fmt::Result { Ok(self.push(text)) }
}

macro_rules! joined_from {
    ($($piece:ty),*) => {$(
        impl<'a> Extend<$piece> for OsString {
            fn extend<I: IntoIterator<Item = $piece>>(&mut self, pieces: I) { pieces.into_iter().for_each(|piece| self.push(piece)) }
        }

        impl<'a> FromIterator<$piece> for OsString {
            fn from_iter<I: IntoIterator<Item = $piece>>(pieces: I) -> OsString {
                let mut whole = OsString::new();
                whole.extend(pieces);
                whole
            }
        }
    )*};
}

joined_from!(OsString, &'a OsStr, Cow<'a, OsStr>);

impl<S: Borrow<OsStr>> Join<&OsStr> for [S] {
    type Output = OsString;

    fn join(pieces: &[S], separator: &OsStr) -> OsString {
        OsString(Vec::from_iter(pieces.iter().map(|piece| &S::borrow(piece).0)).join(&separator.0))
    }
}

compared_as!(ordered OsStr; OsString: OsStr, &OsStr; Cow<'_, OsStr>: OsStr, &OsStr, OsString;);
compared_as!(equal OsStr; str: OsStr, OsString; &str: OsString;);
compared_as!(@order OsStr, OsStr, str);
compared_as!(@order OsStr, OsString, str);
