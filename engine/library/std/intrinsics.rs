//! The operations that the compiler provides. Everything else in the library is Rust over these.

#[intrinsic] pub const fn size_of<T>() -> usize;
#[intrinsic] pub const fn align_of<T>() -> usize;
#[intrinsic] pub fn size_of_val<T: ?Sized>(value: *const T) -> usize;
#[intrinsic] pub fn align_of_val<T: ?Sized>(value: *const T) -> usize;
#[intrinsic] pub const fn needs_drop<T: ?Sized>() -> bool;
#[intrinsic] pub fn type_name<T: ?Sized>() -> &'static str;
#[intrinsic] pub fn type_id<T: ?Sized>() -> u64;
/// The declared discriminant of an enum's variant, and 0 for other types.
#[intrinsic] pub const fn discriminant<T>(value: &T) -> isize;

/// The same bytes as another type of the same size.
#[intrinsic] pub const fn transmute<From, To>(value: From) -> To;
#[intrinsic] pub const fn forget<T>(value: T);
/// A value with unspecified bytes, which must be overwritten before it is read or dropped.
#[intrinsic] pub const fn uninit<T>() -> T;
#[intrinsic] pub fn drop_in_place<T: ?Sized>(value: *mut T);
#[intrinsic] pub const fn read<T>(source: *const T) -> T;
/// Stores without dropping what was there.
#[intrinsic] pub const fn write<T>(target: *mut T, value: T);
/// Copies `count` values. The ranges may overlap.
#[intrinsic] pub const fn copy<T>(source: *const T, target: *mut T, count: usize);
#[intrinsic] pub const fn fill_bytes(target: *mut u8, byte: u8, count: usize);
/// The address `count` values further on. It wraps, so a negated count steps back.
#[intrinsic] pub const fn offset<T>(pointer: *const T, count: usize) -> *mut T;
#[intrinsic] pub const fn slice_from_parts<T>(first: *const T, len: usize) -> *mut [T];
#[intrinsic] pub const fn slice_len<T>(slice: *const [T]) -> usize;

// `T` is any integer type. Shift amounts are taken modulo its width.
#[intrinsic] pub const fn wrapping_add<T>(left: T, right: T) -> T;
#[intrinsic] pub const fn wrapping_sub<T>(left: T, right: T) -> T;
#[intrinsic] pub const fn wrapping_mul<T>(left: T, right: T) -> T;
#[intrinsic] pub const fn wrapping_shl<T>(value: T, amount: u32) -> T;
#[intrinsic] pub const fn wrapping_shr<T>(value: T, amount: u32) -> T;
#[intrinsic] pub const fn mul_overflows<T>(left: T, right: T) -> bool;
#[intrinsic] pub const fn count_ones<T>(value: T) -> u32;
#[intrinsic] pub const fn leading_zeros<T>(value: T) -> u32;
#[intrinsic] pub const fn trailing_zeros<T>(value: T) -> u32;

// `T` is `f32` or `f64`.
#[intrinsic] pub fn sqrt<T>(value: T) -> T;
#[intrinsic] pub const fn floor<T>(value: T) -> T;
#[intrinsic] pub const fn ceil<T>(value: T) -> T;
#[intrinsic] pub const fn trunc<T>(value: T) -> T;
#[intrinsic] pub const fn round_ties_even<T>(value: T) -> T;
#[intrinsic] pub const fn float_abs<T>(value: T) -> T;
#[intrinsic] pub const fn copysign<T>(value: T, sign: T) -> T;

/// `bytes` of fresh zeroed memory, aligned to 16. Ends the test when memory runs out.
#[intrinsic] pub fn grow_heap(bytes: usize) -> *mut u8;
/// 128 words that are zero when a test starts, for the allocator's free lists.
#[intrinsic] pub fn allocator_state() -> *mut usize;
#[intrinsic] pub fn out_of_memory() -> !;

#[intrinsic] pub fn print(text: &str);
/// Ends the test with a panic at the place in the snippet that last called into the library.
#[intrinsic] pub const fn panic(message: &str) -> !;
/// Like `panic`, but recorded as a failed assertion.
#[intrinsic] pub const fn assertion_failed(message: &str) -> !;
/// Ends a test that returned `Err`. It does not satisfy `should_panic`.
#[intrinsic] pub fn test_returned_error(message: &str) -> !;
#[intrinsic] pub const fn unreachable() -> !;

/// The same reference, if its type can be printed.
#[intrinsic] pub fn as_debug<T>(value: &T) -> Option<&dyn crate::fmt::Debug>;
