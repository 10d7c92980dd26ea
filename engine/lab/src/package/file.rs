//! The files of a prepared package. Each is a wasm module with one custom section: hosts compress such a file, and a browser
//! can tell whether it is whole.

use mutarium_ir::Image;
use mutarium_ir::plan::Form;
use wasm_encoder::{CustomSection, Module};
use wasmparser::{Parser, Payload};
use xxhash_rust::xxh32::xxh32;

use super::Package;

/// `www/src/workers/supply.ts` has this name too.
const SECTION: &str = "package";
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct PackageFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl PackageFile {
    /// Its name follows from its content, so a cache can never mix the files of two preparations.
    pub(super) fn new(stem: &str, content: &[u8]) -> Self {
        let mut module = Module::new();
        module.section(&CustomSection { name: SECTION.into(), data: content.into() });
        Self { name: format!("{stem}-{:08x}.wasm", xxh32(content, 0)), bytes: module.finish() }
    }
}

/// What [`Package::open`] and [`super::Fetch`] take of a file, if it is one of a prepared package.
pub fn content_of(file: &[u8]) -> Option<&[u8]> {
    Parser::new(0).parse_all(file).find_map(|payload| match payload {
        Ok(Payload::CustomSection(section)) if section.name() == SECTION => Some(section.data()),
        _ => None,
    })
}

impl Package {
    /// `std` is the library that the host's lab has.
    pub fn open(content: &[u8], std: Image) -> Result<Self, String> {
        let damaged = |_| "the file of the package is damaged".to_owned();
        let ((version, stamp), rest): ((&str, Option<u32>), _) =
            postcard::take_from_bytes(content).map_err(damaged)?;
        if version != VERSION || stamp.is_some_and(|stamp| stamp != xxh32(std.bytes, 0)) {
            return Err(
                "the package was prepared by another release of mutarium, and has to be prepared again"
                    .into(),
            );
        }
        postcard::from_bytes(rest).map_err(damaged)
    }

    pub(super) fn content(&self, std: Image) -> Vec<u8> {
        // An image refers to the items of `std` by their numbers.
        let has_images =
            !self.pieces.is_empty() || self.crates.iter().any(|plan| matches!(plan.form, Form::Image(_)));
        let stamp = has_images.then(|| xxh32(std.bytes, 0));
        postcard::to_allocvec(&((VERSION, stamp), self)).expect("a package is plain data")
    }
}
