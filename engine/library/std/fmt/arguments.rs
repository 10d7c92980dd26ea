//! What `format_args!` builds, and the interpreter of its templates. `docs/library.md` gives their layout.

use super::{Alignment, Binary, Debug, Display, Formatter, LowerExp, LowerHex, Octal, Options, Pointer, Result};
use super::{Sink, UpperExp, UpperHex};
use crate::intrinsics;
use crate::marker::PhantomData;

type Format = fn(*const u8, &mut Formatter<'_>) -> Result;

/// A value of any type, with the function that formats it.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    value: *const u8,
    format: Format,
    borrow: PhantomData<&'a ()>,
}

macro_rules! constructors {
    ($($name:ident $trait:ident,)*) => {$(
        pub fn $name<T: $trait>(value: &'a T) -> Argument<'a> {
            let format: fn(&T, &mut Formatter<'_>) -> Result = <T as $trait>::fmt;
            let value = value as *const T as *const u8;
            Argument { value, format: intrinsics::transmute(format), borrow: PhantomData }
        }
    )*};
}

impl<'a> Argument<'a> {
    constructors! {
        display Display, debug Debug, lower_hex LowerHex, upper_hex UpperHex, octal Octal, binary Binary,
        lower_exp LowerExp, upper_exp UpperExp, pointer Pointer,
    }

    pub fn count(value: &'a usize) -> Argument<'a> {
        if *value > 0xffff {
            intrinsics::panic("Formatting argument out of range")
        }
        Argument::display(value)
    }
}

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    template: &'static [u8],
    /// The first of the arguments, or null if the template is plain text.
    arguments: *const Argument<'a>,
    ends_line: bool,
}

/// The same text, followed by a line break.
pub fn line<'a>(arguments: Arguments<'a>) -> Arguments<'a> { Arguments { ends_line: true, ..arguments } }

const PLAIN_PLACEHOLDER: u8 = 128;

impl<'a> Arguments<'a> {
    #[internal]
    pub fn new(template: &'static [u8], arguments: &'a [Argument<'a>]) -> Arguments<'a> {
        Arguments { template, arguments: arguments as *const [Argument<'a>] as *const Argument<'a>, ends_line: false }
    }

    /// Like `new`, where every argument is a literal. Only a panic's payload shows the difference, so only a program
    /// that unwinds notes it, in the lowest bit of the arguments' address.
    #[internal]
    pub fn of_literals(template: &'static [u8], arguments: &'a [Argument<'a>]) -> Arguments<'a> {
        let mut first = arguments as *const [Argument<'a>] as *const Argument<'a>;
        if intrinsics::unwinds() {
            first = (first as usize | 1) as *const Argument<'a>;
        }
        Arguments { template, arguments: first, ends_line: false }
    }

    /// Whether rustc would have made one fixed text of this.
    pub(crate) fn is_constant(&self) -> bool { self.arguments as usize == 0 || self.arguments as usize & 1 == 1 }

    fn argument(&self, index: usize) -> &Argument<'a> {
        let first = if intrinsics::unwinds() { (self.arguments as usize & !1) as *const Argument<'a> } else { self.arguments };
        &*intrinsics::offset(first, index)
    }

    #[internal]
    pub const fn literal(text: &'static str) -> Arguments<'a> {
        let template = &*(text as *const str as *const [u8]);
        Arguments { template, arguments: 0 as *const Argument<'a>, ends_line: false }
    }

    pub const fn as_str(&self) -> Option<&'static str> {
        if self.arguments as usize == 0 && !self.ends_line {
            Some(&*(self.template as *const [u8] as *const str))
        } else {
            None
        }
    }

    /// Room that spares most texts from growing. A placeholder takes three bytes of the template, or more.
    pub(super) fn likely_len(&self) -> usize {
        intrinsics::wrapping_shl(intrinsics::slice_len::<u8>(self.template), (self.arguments as usize != 0) as u32)
    }

    pub(crate) fn write_to(&self, sink: &mut dyn Sink) -> Result {
        let mut f = Formatter { sink, options: Options::none() };
        let mut step = self.template as *const [u8] as *const u8;
        let end = intrinsics::offset(step, intrinsics::slice_len::<u8>(self.template)) as usize;
        if self.arguments as usize == 0 {
            attempt!(f.write_raw(step, end - step as usize));
            step = end as *const u8;
        }
        while step as usize != end {
            let kind = *step;
            let mut len = kind as usize;
            step = intrinsics::offset(step, 1);
            if kind < PLAIN_PLACEHOLDER {
                attempt!(f.write_raw(step, len));
            } else {
                len = 2;
                if kind != PLAIN_PLACEHOLDER {
                    (len, f.options) = (14, self.options(step));
                }
                let argument = self.argument(number(step, 0));
                attempt!((argument.format)(argument.value, &mut f));
                if kind != PLAIN_PLACEHOLDER {
                    f.options = Options::none();
                }
            }
            step = intrinsics::offset(step, len);
        }
        if self.ends_line { f.write_str("\n") } else { Ok(()) }
    }

    fn options(&self, step: *const u8) -> Options {
        let align = match *intrinsics::offset(step, 7) {
            1 => Some(Alignment::Left),
            2 => Some(Alignment::Center),
            3 => Some(Alignment::Right),
            _ => None,
        };
        Options {
            fill: intrinsics::transmute::<u32, char>((number(step, 2) | number(step, 4) << 16) as u32),
            flags: *intrinsics::offset(step, 6),
            align,
            width: self.count(intrinsics::offset(step, 8)),
            precision: self.count(intrinsics::offset(step, 11)),
        }
    }

    fn count(&self, field: *const u8) -> Option<u16> {
        let count = number(field, 1);
        match *field {
            1 => Some(count as u16),
            2 => Some(*((*intrinsics::offset(self.arguments, count)).value as *const usize) as u16),
            _ => None,
        }
    }
}

/// Wasm lets a load be unaligned.
fn number(step: *const u8, offset: usize) -> usize { *(intrinsics::offset(step, offset) as *const u16) as usize }

impl Display for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { self.write_to(f.sink) }
}

impl Debug for Arguments<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result { self.write_to(f.sink) }
}
