//! Moves plain data between Rust and JavaScript, as JSON.

use js_sys::JSON;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_str(json).ok()
}

pub fn to_js(value: &impl Serialize) -> JsValue {
    JSON::parse(&to_json(value)).unwrap_or(JsValue::NULL)
}

pub fn from_js<T: DeserializeOwned>(value: JsValue) -> Option<T> {
    from_json(&stringify(&value))
}

/// A short name for a text. Stored entries hold it, so it must be the same in every release.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", xxhash_rust::xxh64::xxh64(text.as_bytes(), 0))
}

/// Empty for a value that JSON cannot hold.
pub fn stringify(value: &JsValue) -> String {
    JSON::stringify(value).ok().and_then(|json| json.as_string()).unwrap_or_default()
}
