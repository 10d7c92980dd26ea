//! Hints to an optimiser. Those that promise something are checked.

pub const fn black_box<T>(value: T) -> T { value }
pub fn select_unpredictable<T>(condition: bool, if_true: T, if_false: T) -> T { if condition { if_true } else { if_false } }
pub const unsafe fn assert_unchecked(condition: bool) { require!(condition, "the condition of `assert_unchecked` is false") }
pub const unsafe fn unreachable_unchecked() -> ! { crate::intrinsics::invalid_access("`unreachable_unchecked` is reached") }
pub fn spin_loop() { crate::thread::turns::spin() }
pub const fn cold_path() {}
