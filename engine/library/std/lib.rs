//! The `std` that snippets see. `docs/library.md` says what it may use.

#[macro_use]
mod macros;
#[macro_use]
mod boilerplate;

#[internal] pub mod harness;
#[internal] pub mod intrinsics;
#[internal] pub mod proc_macro;
#[internal] pub mod rt;

mod awaiting;
mod boolean;
mod debug_time;
mod function_pointer;
mod heap;
mod impls;
#[macro_use]
mod machine;
mod libc;
mod sending;
#[macro_use]
mod shared;
mod tuple;
mod unicode_tables;
mod unspecified;
mod unwinding;
mod wide;

pub mod alloc;
#[macro_use]
pub mod ffi;
#[macro_use]
pub mod io;
#[macro_use]
pub mod os;

pub mod any;
pub mod arch;
pub mod array;
pub mod ascii;
pub mod backtrace;
pub mod borrow;
pub mod boxed;
#[macro_use]
pub mod cell;
pub mod char;
pub mod clone;
pub mod cmp;
pub mod collections;
pub mod convert;
pub mod default;
pub mod env;
pub mod error;
pub mod fmt;
pub mod fs;
pub mod future;
pub mod hash;
pub mod hint;
pub mod iter;
pub mod marker;
pub mod mem;
mod mutants;
pub mod net;
pub mod num;
pub mod ops;
pub mod option;
pub mod panic;
pub mod path;
pub mod pin;
pub mod prelude;
pub mod primitive;
pub mod process;
pub mod ptr;
pub mod range;
pub mod rc;
pub mod result;
pub mod slice;
pub mod str;
pub mod string;
pub mod sync;
pub mod task;
pub mod thread;
pub mod time;
pub mod vec;

pub use crate::num::modules::{f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize};
