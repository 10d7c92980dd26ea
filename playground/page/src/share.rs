//! Share links: `VERSION/DATA`, where the data is a [`Work`] as JSON, compressed with zlib, in base 64.

use base64::Engine as _;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE_64;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::draft::{MAX_SOURCE_BYTES, Work};

const VERSION: u32 = 1;

pub fn encode(work: &Work) -> String {
    let json = serde_json::to_string(work).unwrap_or_default();
    format!("{VERSION}/{}", BASE_64.encode(compress_to_vec_zlib(json.as_bytes(), 9)))
}

/// The shared work, or a sentence on why it cannot be had.
pub fn decode(payload: &str) -> Result<Work, &'static str> {
    const DAMAGED: &str = "This link is damaged. It may have been cut short on its way: ask for it again.";
    let (version, data) = payload.split_once('/').ok_or(DAMAGED)?;
    match version.parse() {
        Ok(VERSION) => unpack(data).ok_or(DAMAGED),
        Ok(version) if version > VERSION => Err("This link was made by a newer release of mutarium."),
        _ => Err(DAMAGED),
    }
}

/// A short name for a link's content: the data ends with zlib's checksum.
pub fn fingerprint(payload: &str) -> &str {
    &payload[payload.ceil_char_boundary(payload.len().saturating_sub(24))..]
}

fn unpack(data: &str) -> Option<Work> {
    // JSON's escapes can double a source.
    let json = decompress_to_vec_zlib_with_limit(&BASE_64.decode(data).ok()?, 2 * MAX_SOURCE_BYTES).ok()?;
    serde_json::from_str(std::str::from_utf8(&json).ok()?).ok()
}
