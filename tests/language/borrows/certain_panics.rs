//! Operations that rustc refuses because they are sure to panic.

const ZERO: i32 = 0;

fn literal() -> u8 { 200 + 100 } //~ error
fn named() -> i32 { i32::MAX + 1 } //~ error
fn variable() -> u32 { let n = 0u32; n - 1 } //~ error
fn changed() -> u8 { let mut n = 255u8; n += 1; n } //~ error
fn negated() -> i8 { let n = i8::MIN; -n } //~ error
fn shifted(n: u32) -> u32 { n << 32 } //~ error
fn divided(n: i32) -> i32 { n / ZERO } //~ error
fn indexed(items: [u8; 2]) -> u8 { items[1 + 1] } //~ error

#[allow(arithmetic_overflow)]
fn allowed() -> u8 { 200 + 100 }
fn never_reached(n: i32) -> i32 { if ZERO != 0 { n / ZERO } else { 0 } }
fn borrowed() -> u32 { let mut n = 0u32; std::mem::swap(&mut n, &mut 1); n - 1 }
fn branching(flag: bool) -> u32 { let mut n = 0u32; if flag { n = 1 } n - 1 }
fn float(x: f64) -> f64 { x / 0.0 }
