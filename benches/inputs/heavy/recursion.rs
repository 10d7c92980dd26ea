//! Makes many small calls.

pub fn fibonacci(n: u32) -> u64 {
    if n < 2 { n.into() } else { fibonacci(n - 1) + fibonacci(n - 2) }
}

#[test]
fn the_fortieth_number() {
    assert_eq!(fibonacci(40), 102_334_155);
}
