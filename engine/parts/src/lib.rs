//! Parts of the engine that a first snippet does not need. The command holds them, and a browser fetches each one
//! when the engine first asks for it.
//!
//! A crate's build script writes a part to `$OUT_DIR/parts/NAME`, and the crate names it with [`include_part!`].
//! Code that asks for a part never sees it missing: a host that lacks it abandons the call into the engine, fetches
//! the part, and makes the call again.

use std::cell::Cell;

/// Gives the bytes of the part with this name, or does not return.
pub type Source = fn(&str) -> &'static [u8];

thread_local! {
    static SOURCE: Cell<Source> = const { Cell::new(|name| panic!("the host did not provide the part {name}")) };
}

/// From now on, this thread takes from `source` the parts that the build left out.
pub fn provide(source: Source) {
    SOURCE.set(source);
}

pub struct Part {
    /// Unique in the engine, and made of letters, digits and `_`.
    pub name: &'static str,
    /// The bytes, in a build that holds them.
    pub inside: Option<&'static [u8]>,
}

impl Part {
    /// A browser makes a copy for each call, so keep the result.
    pub fn load(&self) -> &'static [u8] {
        self.inside.unwrap_or_else(|| SOURCE.get()(self.name))
    }
}

/// The [`Part`] that this crate's build script wrote to `$OUT_DIR/parts/NAME`.
#[macro_export]
macro_rules! include_part {
    ($name:literal) => {
        $crate::Part {
            name: $name,
            #[cfg(target_arch = "wasm32")]
            inside: None,
            #[cfg(not(target_arch = "wasm32"))]
            inside: Some(include_bytes!(concat!(env!("OUT_DIR"), "/parts/", $name))),
        }
    };
}
