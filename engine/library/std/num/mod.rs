//! Numbers: their methods, parsing, conversions and wrapper types.

/// Formats a wrapper as the number in it.
macro_rules! format_as_field {
    ($wrapper:ident: $($trait:ident)*) => {$(
        impl<T: fmt::$trait> fmt::$trait for $wrapper<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { T::fmt(&self.0, f) }
        }
    )*};
}

pub(crate) mod big;
mod conversions;
mod double;
mod elementary;
mod float;
pub(crate) mod float_bits;
pub(crate) mod integer;
pub(crate) mod modules;
mod non_zero;
mod parse_float;
mod parse_integer;
mod tables;
mod trigonometry;
pub(crate) mod wide;
mod wrappers;

pub use self::conversions::TryFromIntError;
pub use self::float::FpCategory;
pub use self::non_zero::*;
pub use self::parse_float::ParseFloatError;
pub use self::parse_integer::{IntErrorKind, ParseIntError};
pub use self::wrappers::{Saturating, Wrapping};
