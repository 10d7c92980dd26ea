//! Hints to an optimiser, which have no effect here.

pub const fn black_box<T>(value: T) -> T { value }
pub fn spin_loop() {}
pub const fn cold_path() {}
