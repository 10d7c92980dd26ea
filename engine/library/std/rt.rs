//! What the compiler's output, the derives and the macros call.

use crate::fmt::{self, Debug, Display, Formatter, Sink};
use crate::intrinsics;
use crate::process::Termination;
use crate::unwinding;

pub use crate::fmt::arguments::{Argument, Arguments, line};
pub use crate::intrinsics::discriminant;
pub use crate::libc::system_calls::Registers;
pub use crate::machine::host::report_missing_feature;
pub use crate::num::float_bits::float_rem;

pub fn finish_test<T: Termination>(result: T) { T::finish_test(result) }

pub(crate) fn test_returned_error(error: &dyn Debug) -> ! {
    let message = last_words(format_args!("Error: {error:?}"));
    intrinsics::print(message);
    intrinsics::print("\n");
    intrinsics::test_returned_error(message)
}

pub const fn str_eq(left: &str, right: &str) -> bool {
    let left = left as *const str as *const [u8];
    let right = right as *const str as *const [u8];
    let mut index = intrinsics::slice_len(left);
    if index != intrinsics::slice_len(right) {
        return false;
    }
    while index >= 8 {
        index = intrinsics::wrapping_sub(index, 8);
        if *(intrinsics::offset(left as *const u8, index) as *const u64) != *(intrinsics::offset(right as *const u8, index) as *const u64) {
            return false;
        }
    }
    while index != 0 {
        index = intrinsics::wrapping_sub(index, 1);
        if *intrinsics::offset(left as *const u8, index) != *intrinsics::offset(right as *const u8, index) {
            return false;
        }
    }
    true
}

/// The text of a test's final message. It is never freed, which keeps the allocator out of most modules.
struct Message {
    start: *mut u8,
    len: usize,
    capacity: usize,
}

impl Sink for Message {
    fn put(&mut self, text: &str) -> fmt::Result {
        let bytes = text as *const str as *const [u8];
        let len = self.len + intrinsics::slice_len(bytes);
        if len > self.capacity {
            self.capacity = 2 * len + 128;
            let start = intrinsics::grow_heap(self.capacity);
            intrinsics::copy::<u8>(self.start, start, self.len);
            self.start = start;
        }
        intrinsics::copy::<u8>(bytes as *const u8, intrinsics::offset::<u8>(self.start, self.len), len - self.len);
        self.len = len;
        Ok(())
    }
}

const fn last_words(arguments: Arguments<'_>) -> &'static str {
    if let Some(text) = arguments.as_str() {
        return text;
    }
    let mut message = Message { start: 1 as *mut u8, len: 0, capacity: 0 };
    let _ = arguments.write_to(&mut message);
    &*(intrinsics::slice_from_parts::<u8>(message.start, message.len) as *const str)
}

pub const fn panic(message: Arguments<'_>) -> ! {
    if intrinsics::unwinds() {
        unwinding::raise_formatted(message, false)
    }
    intrinsics::panic(last_words(message))
}

pub const fn assertion_failed(message: Arguments<'_>) -> ! {
    if intrinsics::unwinds() {
        unwinding::raise_formatted(message, true)
    }
    intrinsics::assertion_failed(last_words(message))
}

pub fn panic_after(prefix: &str, message: Arguments<'_>) -> ! {
    // rustc joins the two texts while compiling, so the payload is a `&'static str`.
    if intrinsics::unwinds() && message.is_constant() {
        intrinsics::panic(format!("{prefix}{message}").leak())
    }
    panic(format_args!("{prefix}{message}"))
}

pub const fn panic_display<T: Display>(message: &T) -> ! { panic(format_args!("{}", *message)) }
pub const fn assertion_failed_display<T: Display>(message: &T) -> ! { assertion_failed(format_args!("{}", *message)) }

pub const fn panic_bounds(index: usize, len: usize) -> ! {
    panic(format_args!("index out of bounds: the len is {len} but the index is {index}"))
}

pub fn comparison_failed(equal: bool, left: &dyn Debug, right: &dyn Debug) -> ! {
    if equal {
        assertion_failed(format_args!("assertion `left == right` failed\n  left: {left:?}\n right: {right:?}"))
    }
    assertion_failed(format_args!("assertion `left != right` failed\n  left: {left:?}\n right: {right:?}"))
}

pub fn comparison_failed_with(equal: bool, left: &dyn Debug, right: &dyn Debug, message: &Arguments<'_>) -> ! {
    let operator = if equal { "==" } else { "!=" };
    let message = *message;
    assertion_failed(format_args!(
        "assertion `left {operator} right` failed: {message}\n  left: {left:?}\n right: {right:?}"
    ))
}

struct Output;

impl Sink for Output {
    fn put(&mut self, text: &str) -> fmt::Result {
        intrinsics::print(text);
        Ok(())
    }
}

pub fn print(arguments: Arguments<'_>) {
    let result = if intrinsics::has_threads() {
        crate::thread::turns::uninterrupted(|| arguments.write_to(&mut Output))
    } else {
        arguments.write_to(&mut Output)
    };
    if let Err(_) = result {
        intrinsics::panic(fmt::SPURIOUS_ERROR)
    }
}

pub fn print_line(arguments: Arguments<'_>) { print(line(arguments)) }

/// A test's output holds both streams. The search for killing inputs knows this one by its name.
pub fn print_error(arguments: Arguments<'_>) { print(arguments) }

pub fn debug_struct(f: &mut Formatter<'_>, name: &str, fields: &[&str], values: &[&dyn Debug]) -> fmt::Result {
    let mut builder = f.debug_struct(name);
    let (mut fields, mut values) = (fields, values);
    while let ([field, other_fields @ ..], [value, other_values @ ..]) = (fields, values) {
        builder.field(*field, *value);
        fields = other_fields;
        values = other_values;
    }
    builder.finish()
}

pub fn debug_tuple(f: &mut Formatter<'_>, name: &str, mut values: &[&dyn Debug]) -> fmt::Result {
    let mut builder = f.debug_tuple(name);
    while let [value, others @ ..] = values {
        builder.field(*value);
        values = others;
    }
    builder.finish()
}
