//! The functions of the C library that crates commonly call. An `extern` block finds them by their symbols.
//!
//! They have the layouts and numbers of Linux on x86-64. A function that is not here ends the test as unsupported.

/// A function that fails as C's do: it sets `errno`, and returns -1.
macro_rules! c_functions {
    ($($($symbol:literal)+ fn $name:ident($($parameter:ident: $type:ty),*) $body:block)*) => {$(
        pub(super) fn $name($($parameter: $type),*) -> crate::machine::Outcome<isize> { crate::libc::Returned::to_c($body) }

        c_functions!(@export $name ($($parameter: $type),*) $($symbol)+);
    )*};
    (@export $name:ident $parameters:tt $($symbol:literal)+) => {$(
        c_functions!(@one $name $symbol $parameters);
    )+};
    (@one $name:ident $symbol:literal ($($parameter:ident: $type:ty),*)) => {
        const _: () = {
            #[unsafe(export_name = $symbol)]
            extern "C" fn exported($($parameter: $type),*) -> isize { crate::libc::with_errno($name($($parameter),*)) }
        };
    };
}

mod clocks;
mod events;
mod files;
mod folders;
mod maths;
mod memory;
mod process;
pub mod system_calls;
mod text;

pub(crate) use self::process::system_id;
use crate::ffi::CStr;
use crate::intrinsics;
use crate::machine::errno::{self, EFAULT};
use crate::machine::Outcome;

/// What the body of a C function may end in.
trait Returned {
    fn to_c(self) -> Outcome<isize>;
}

macro_rules! returned {
    ($($type:ty: |$value:pat_param| $number:expr;)*) => {$(
        impl Returned for Outcome<$type> {
            fn to_c(self) -> Outcome<isize> { self.map(|$value| $number as isize) }
        }
    )*};
}

returned! { (): |_| 0; i32: |it| it; u32: |it| it; u64: |it| it; usize: |it| it; isize: |it| it; }

fn with_errno(outcome: Outcome<isize>) -> isize {
    outcome.unwrap_or_else(|error| {
        errno::LAST.set(error.0);
        -1
    })
}

/// For the functions that return a null pointer when they fail.
fn or_null(outcome: Outcome<*mut u8>) -> *mut u8 { with_errno(outcome.map(|pointer| pointer as isize)).max(0) as *mut u8 }

#[unsafe(no_mangle)]
extern "C" fn __errno_location() -> *mut i32 { errno::LAST.with(|cell| cell.as_ptr()) }

/// The kernel refuses a bad address, where a function of the C library would crash.
fn buffer<'a>(start: *const u8, len: usize) -> Outcome<&'a mut [u8]> {
    if len == 0 || intrinsics::is_accessible(start as usize, len) { Ok(&mut *intrinsics::slice_from_parts(start, len)) } else { Err(EFAULT) }
}

fn value<'a, T>(pointer: *const T) -> Outcome<&'a mut T> { Ok(&mut *(buffer(pointer as *const u8, size_of::<T>())?.as_ptr() as *mut T)) }

/// Without its final zero.
fn string<'a>(start: *const u8) -> &'a [u8] {
    if !intrinsics::is_accessible(start as usize, 1) {
        intrinsics::invalid_access("a C string is read through a pointer that leads nowhere")
    }
    CStr::from_ptr(start as *const i8).to_bytes()
}

/// Writes the text and a zero, if there is room.
fn put_string(text: &[u8], start: *mut u8, room: usize) -> Outcome<usize> {
    let target = buffer(start, room)?.get_mut(..=text.len()).ok_or(errno::ERANGE)?;
    target[text.len()] = 0;
    Ok(crate::io::copy_prefix(text, target) + 1)
}

fn unknown(what: &str, number: usize) -> ! { intrinsics::unsupported(&format!("it uses {what} {number}, which the sandbox does not have")) }
