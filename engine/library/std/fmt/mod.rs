//! The formatting traits, and the ways to turn `Arguments` into text.

/// `?` for a `fmt::Result`. Nearly every snippet compiles this module, and this form calls nothing.
macro_rules! attempt {
    ($step:expr) => { if let Err(_) = $step { return Err(crate::fmt::Error); } };
}

pub(crate) mod arguments;
mod builders;
mod float;
mod formatter;
mod integer;
mod text;

pub use self::arguments::Arguments;
pub use self::builders::{DebugList, DebugMap, DebugSet, DebugStruct, DebugTuple};
pub use self::derive::Debug;
pub(crate) use self::formatter::Options;
pub use self::formatter::{Alignment, Formatter};

pub(crate) mod derive {
    #[builtin] macro_rules! Debug {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Error;

error_text!(Error, "an error occurred when formatting an argument");

pub(crate) const SPURIOUS_ERROR: &str =
    "a formatting trait implementation returned an error when the underlying stream did not";

pub type Result = crate::result::Result<(), Error>;

macro_rules! formatting_traits {
    ($($trait:ident)*) => {$(
        pub trait $trait {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result;
        }

        impl<T: ?Sized + $trait> $trait for &T {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result { T::fmt(*self, f) }
        }

        impl<T: ?Sized + $trait> $trait for &mut T {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result { T::fmt(&**self, f) }
        }
    )*};
}

formatting_traits!(Debug Display Binary Octal LowerHex UpperHex LowerExp UpperExp);

pub trait Pointer {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result;
}

pub trait Write {
    fn write_str(&mut self, text: &str) -> Result;
    fn write_char(&mut self, character: char) -> Result { self.write_str(character.encode_utf8(&mut [0; 4])) }
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result { arguments.write_to(&mut WriteSink(self)) }
}

impl<W: ?Sized + Write> Write for &mut W {
    fn write_str(&mut self, text: &str) -> Result { W::write_str(&mut **self, text) }
    fn write_char(&mut self, character: char) -> Result { W::write_char(&mut **self, character) }
    fn write_fmt(&mut self, arguments: Arguments<'_>) -> Result { W::write_fmt(&mut **self, arguments) }
}

/// Where a `Formatter` writes. Unlike `Write`, this trait has a single method, so a `dyn Sink` costs one function.
pub(crate) trait Sink {
    fn put(&mut self, text: &str) -> Result;
}

struct WriteSink<'a, W: ?Sized>(&'a mut W);

impl<W: ?Sized + Write> Sink for WriteSink<'_, W> {
    fn put(&mut self, text: &str) -> Result { W::write_str(&mut *self.0, text) }
}

pub fn write(output: &mut dyn Write, arguments: Arguments<'_>) -> Result { arguments.write_to(&mut WriteSink(output)) }

pub fn format(arguments: Arguments<'_>) -> String {
    let mut text = String::with_capacity(arguments.likely_len());
    if let Err(_) = arguments.write_to(&mut WriteSink(&mut text)) {
        crate::intrinsics::panic_with_string(
            "a formatting trait implementation returned an error when the underlying stream did not: Error",
        )
    }
    text
}

pub struct FromFn<F>(F);

pub const fn from_fn<F: Fn(&mut Formatter<'_>) -> Result>(format: F) -> FromFn<F> { FromFn(format) }

impl<F: Fn(&mut Formatter<'_>) -> Result> Debug for FromFn<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { (self.0)(f) }
}

impl<F: Fn(&mut Formatter<'_>) -> Result> Display for FromFn<F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { (self.0)(f) }
}
