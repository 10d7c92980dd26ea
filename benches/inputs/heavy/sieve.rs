//! Counts primes with the sieve of Eratosthenes.

pub fn count_primes(limit: usize) -> usize {
    let mut is_prime = vec![true; limit + 1];
    is_prime[..2].fill(false);
    for candidate in 2..=limit.isqrt() {
        if is_prime[candidate] {
            for multiple in (candidate * candidate..=limit).step_by(candidate) {
                is_prime[multiple] = false;
            }
        }
    }
    is_prime.iter().filter(|&&is_prime| is_prime).count()
}

#[test]
fn primes_below_twenty_million() {
    assert_eq!(count_primes(20_000_000), 1_270_607);
}
