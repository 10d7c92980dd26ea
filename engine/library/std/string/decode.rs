//! Making a string from UTF-8 or UTF-16 that may be invalid.

use crate::borrow::Cow;
use crate::char::{REPLACEMENT_CHARACTER, decode_utf16};
use crate::error::Error;
use crate::fmt::{self, Display, Formatter};
use crate::str::{Utf8Error, from_utf8};

impl String {
    pub fn from_utf8(bytes: Vec<u8>) -> Result<String, FromUtf8Error> {
        match from_utf8(&bytes) {
            Ok(_) => Ok(String { bytes }),
            Err(error) => Err(FromUtf8Error { bytes, error }),
        }
    }
    pub fn from_utf8_lossy(bytes: &[u8]) -> Cow<'_, str> {
        if let Ok(text) = from_utf8(bytes) {
            return Cow::Borrowed(text);
        }
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            if !chunk.invalid().is_empty() {
                text.push(REPLACEMENT_CHARACTER);
            }
        }
        Cow::Owned(text)
    }
    pub fn from_utf16(units: &[u16]) -> Result<String, FromUtf16Error> {
        decode_utf16(units.iter().copied()).map(|decoded| decoded.map_err(|_| FromUtf16Error(()))).collect()
    }
    pub fn from_utf16_lossy(units: &[u16]) -> String {
        decode_utf16(units.iter().copied()).map(|decoded| decoded.unwrap_or(REPLACEMENT_CHARACTER)).collect()
    }
}

impl TryFrom<Vec<u8>> for String {
    type Error = FromUtf8Error;
    fn try_from(bytes: Vec<u8>) -> Result<String, FromUtf8Error> { String::from_utf8(bytes) }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FromUtf8Error {
    bytes: Vec<u8>,
    error: Utf8Error,
}

impl FromUtf8Error {
    pub fn as_bytes(&self) -> &[u8] { &self.bytes }
    pub fn into_bytes(self) -> Vec<u8> { self.bytes }
    pub fn utf8_error(&self) -> Utf8Error { self.error }
}

impl Display for FromUtf8Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { Display::fmt(&self.error, f) }
}

impl Error for FromUtf8Error {}

#[derive(Debug)]
pub struct FromUtf16Error(());

error_text!(FromUtf16Error, "invalid utf-16: lone surrogate found");
