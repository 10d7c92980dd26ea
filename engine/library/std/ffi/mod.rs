//! The strings and types of C, and the strings of the operating system.

#[macro_use]
mod conversions;

pub mod c_str;
pub mod os_str;

pub use self::c_str::{CStr, CString, FromBytesUntilNulError, FromBytesWithNulError};
pub use self::c_str::{FromVecWithNulError, IntoStringError, NulError};
pub use self::os_str::{OsStr, OsString};

use crate::fmt;

pub type c_char = i8;
pub type c_schar = i8;
pub type c_uchar = u8;
pub type c_short = i16;
pub type c_ushort = u16;
pub type c_int = i32;
pub type c_uint = u32;
pub type c_long = i64;
pub type c_ulong = u64;
pub type c_longlong = i64;
pub type c_ulonglong = u64;
pub type c_float = f32;
pub type c_double = f64;

/// One byte, as in Rust, so that pointers to it count in bytes.
#[repr(u8)]
#[non_exhaustive]
pub enum c_void { __variant1, __variant2 }

impl fmt::Debug for c_void {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { f.write_str("c_void") }
}
