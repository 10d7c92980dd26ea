//! The standard library that snippets are compiled against. Its source is in `std/`.

use mutarium_ir::Image;
use mutarium_parts::include_part;

/// For `mutarium_compiler::Library::open`.
pub static IMAGE: Image = Image {
    bytes: include_bytes!(concat!(env!("OUT_DIR"), "/image")),
    parts: &include!(concat!(env!("OUT_DIR"), "/parts.rs")),
};
