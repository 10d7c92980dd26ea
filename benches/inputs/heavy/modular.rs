//! Multiplies in 128 bits, as Fermat's test of large primes does.

pub fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let multiply = |left: u64, right: u64| (left as u128 * right as u128 % modulus as u128) as u64;
    let mut result = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = multiply(result, base);
        }
        base = multiply(base, base);
        exponent /= 2;
    }
    result
}

#[test]
fn no_base_refutes_a_mersenne_prime() {
    let prime = (1 << 61) - 1;
    assert!((2..400_000).all(|base| power(base, prime - 1, prime) == 1));
}
