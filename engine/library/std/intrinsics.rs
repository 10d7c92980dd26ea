//! The operations that the compiler provides. Everything else in the library is Rust over these.

#[intrinsic] pub const fn size_of<T>() -> usize;
#[intrinsic] pub const fn align_of<T>() -> usize;
#[intrinsic] pub fn size_of_val<T: ?Sized>(value: *const T) -> usize;
#[intrinsic] pub fn align_of_val<T: ?Sized>(value: *const T) -> usize;
#[intrinsic] pub const fn needs_drop<T: ?Sized>() -> bool;
/// Whether it is a number, a `bool` or a `char`.
#[intrinsic] pub fn is_primitive<T>() -> bool;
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
/// The address `count` values further on. It wraps at 32 bits, so a negated count steps back.
#[intrinsic] pub const fn offset<T>(pointer: *const T, count: usize) -> *mut T;
/// Like `offset`, for a pointer that need not be an address, and so may use all its bits.
#[intrinsic] pub const fn wrapping_offset<T>(pointer: *const T, count: usize) -> *mut T;
/// All zeros, in the length or vtable too.
#[intrinsic] pub const fn null<T: ?Sized>() -> *const T;
/// Whether bytes that are all zero make a value of the type.
#[intrinsic] pub fn may_be_zeros<T>() -> bool;
/// The length or the vtable of a wide pointer, and 0 for a thin one.
#[intrinsic] pub fn metadata<T: ?Sized>(pointer: *const T) -> usize;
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

/// Whether code outside the library has raw pointers or calls unsafe functions. If not, a branch that this rules out
/// is never compiled.
#[intrinsic] pub const fn uses_unsafe() -> bool;
/// Whether any crate has a `#[global_allocator]`. It rules branches out in the same way.
#[intrinsic] pub fn has_global_allocator() -> bool;
/// Whether all these bytes lie in the stack, the statics or the heap.
#[intrinsic] pub fn is_accessible(address: usize, size: usize) -> bool;
/// Adds to the count of `debug_time`, where `uses_unsafe` holds. That count is then kept out of memory.
#[intrinsic] pub fn spend_debug_time(time: u32);
/// Ends the test, which has done what Rust leaves undefined.
#[intrinsic] pub fn invalid_access(message: &str) -> !;

#[intrinsic] pub fn print(text: &str);
/// Has the host write its reply over the question, as `mutarium_abi::exchange` lays them out.
#[intrinsic] pub fn ask(buffer: &mut [u8]);
/// Panics at the place in the snippet that last called into the library. The message must be a `&'static str`
/// wherever `unwinds` holds, since it becomes the payload.
#[intrinsic] pub const fn panic(message: &str) -> !;
/// Like `panic`, with a copy of the message as a `String` for its payload.
#[intrinsic] pub const fn panic_with_string(message: &str) -> !;
/// Like `panic`, but recorded as a failed assertion.
#[intrinsic] pub const fn assertion_failed(message: &str) -> !;
/// Ends a test that returned `Err`. It does not satisfy `should_panic`.
#[intrinsic] pub fn test_returned_error(message: &str) -> !;
/// Ends the test as `unsupported`. The reason is a clause such as "it opens a socket".
#[intrinsic] pub fn unsupported(reason: &str) -> !;
// Each of these ends the test as the end of its process would.
#[intrinsic] pub fn exit() -> !;
#[intrinsic] pub fn exit_with_failure(status: &str) -> !;
#[intrinsic] pub fn abort() -> !;
#[intrinsic] pub const fn unreachable() -> !;

/// The source offset that a panic here would name.
#[intrinsic] pub const fn caller_offset() -> u32;
/// Rows of a source offset, its line and column, and the address and length of its file's path. From one row's offset
/// to the next, each byte is a column.
#[intrinsic] pub fn source_map() -> &'static [[u32; 5]];

/// Whether the program can observe unwinding. If not, its first panic ends the test, and a branch that this rules out
/// is never compiled. Only where it holds may the rest of this group be reached.
#[intrinsic] pub const fn unwinds() -> bool;
/// Leaves frames, dropping what they own, up to the nearest `catch`.
#[intrinsic] pub fn unwind() -> !;
/// Calls the closure, and stops any `unwind` that leaves it.
#[intrinsic] pub fn catch<F: FnOnce()>(action: F);
// Each of these ends the test with one of the host's endings.
#[intrinsic] pub fn end_by_panic(offset: u32, message: &str) -> !;
#[intrinsic] pub fn end_by_assertion(offset: u32, message: &str) -> !;
#[intrinsic] pub fn end_by_other_payload(offset: u32, message: &str) -> !;
#[intrinsic] pub fn abort_in_cleanup(offset: u32, message: &str) -> !;
#[intrinsic] pub fn abort_at_boundary(offset: u32, message: &str) -> !;
#[intrinsic] pub fn abort_in_hook(offset: u32, message: &str) -> !;

/// Whether the program can start a thread. If not, a branch that this rules out is never compiled.
#[intrinsic] pub const fn has_threads() -> bool;
/// Makes `has_threads` hold in any program that reaches this call.
#[intrinsic] pub fn require_threads();
/// Makes each test start by calling `thread::handle::name_test`.
#[intrinsic] pub fn require_test_name();
/// Makes a later panic name an offset that `caller_offset` gave.
#[intrinsic] pub fn set_caller_offset(offset: u32);
#[intrinsic] pub fn end_by_deadlock(offset: u32, message: &str) -> !;

/// The same reference, if its type can be printed.
#[intrinsic] pub fn as_debug<T>(value: &T) -> Option<&dyn crate::fmt::Debug>;
/// How far the `Debug` text of a type can be trusted, as `mutarium_abi::probe::doubts` puts it.
#[intrinsic] pub fn debug_doubts<T>() -> u32;
