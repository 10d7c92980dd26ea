//! Endless loops: Mutants that never finish, and the fuel that stops them.

pub fn bit_parity(mut n: u32) -> u32 {
    let mut parity = 0;
    while n != 0 {
        n &= n - 1;
        parity ^= 1;
    }
    parity
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[test]
fn eight_has_one_bit() {
    assert_eq!(bit_parity(8), 1);
}

#[test]
fn common_divisor() {
    assert_eq!(gcd(12, 18), 6);
}
