//! What stands before `fn`, in a function's declaration and in the type of a pointer to it.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The calling conventions that stable Rust has on x86-64 Linux. They only tell types apart, since all calls are made
/// in one way.
const CONVENTIONS: [&str; 12] = [
    "Rust",
    "C",
    "C-unwind",
    "system",
    "system-unwind",
    "cdecl",
    "cdecl-unwind",
    "sysv64",
    "sysv64-unwind",
    "win64",
    "win64-unwind",
    "efiapi",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Abi(u8);

impl Abi {
    pub const RUST: Abi = Abi(0);
    pub const C: Abi = Abi(1);

    pub fn named(name: &str) -> Option<Abi> {
        CONVENTIONS.iter().position(|known| *known == name).map(|index| Abi(index as u8))
    }

    pub fn name(self) -> &'static str {
        CONVENTIONS[usize::from(self.0)]
    }

    /// Whether a panic may leave a function. Otherwise it aborts the process there.
    pub fn may_unwind(self) -> bool {
        self == Abi::RUST || self.name().ends_with("-unwind")
    }
}

/// The default is that of a plain `fn`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FnHeader {
    pub is_unsafe: bool,
    pub abi: Abi,
    /// The inputs end in `...`.
    pub is_variadic: bool,
}

impl FnHeader {
    /// Whether a function with this header can stand where one with `wanted` is expected.
    pub fn fits(self, wanted: FnHeader) -> bool {
        wanted == FnHeader { is_unsafe: self.is_unsafe || wanted.is_unsafe, ..self }
    }

    /// The type of a function pointer, up to any arrow.
    pub fn with_inputs(self, inputs: &str) -> String {
        format!("{self}fn({inputs}{})", if self.is_variadic { ", ..." } else { "" })
    }
}

/// The keywords, each with a space after it.
impl fmt::Display for FnHeader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_unsafe {
            formatter.write_str("unsafe ")?;
        }
        if self.abi != Abi::RUST {
            write!(formatter, "extern \"{}\" ", self.abi.name())?;
        }
        Ok(())
    }
}
