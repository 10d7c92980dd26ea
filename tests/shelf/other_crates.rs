//! Each crate of the shelf that no example of the gallery uses.

use anyhow::{Context, ensure};
use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::One;
use rand::{RngExt, SeedableRng};

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0} is too many")]
struct TooMany(u32);

fn amounts(text: &str) -> anyhow::Result<IndexMap<String, u32>> {
    let mut all = IndexMap::new();
    for found in regex::Regex::new(r"([a-z]+)=([0-9]+)")?.captures_iter(text) {
        let amount: u32 = found[2].parse().context("not a number")?;
        ensure!(amount <= 99, TooMany(amount));
        log::info!("read {amount}");
        all.insert(found[1].to_owned(), amount);
    }
    Ok(all)
}

async fn factorial(n: u32) -> BigUint {
    (1..=n).fold(BigUint::one(), |product, factor| product * factor)
}

#[test]
fn amounts_keep_their_order() {
    pretty_assertions::assert_eq!(amounts("pears=2 apples=99").unwrap().keys().join(","), "pears,apples");
    assert_eq!(amounts("figs=100").unwrap_err().to_string(), "100 is too many");
}

#[test_case::test_case(0, "1")]
#[test_case::test_case(25, "15511210043330985984000000")]
fn factorials(n: u32, expected: &str) {
    assert_eq!(futures::executor::block_on(factorial(n)).to_string(), expected);
}

#[test]
fn dice_stay_in_range() {
    let throws = [rand::rng().random_range(1..=6), rand::rngs::StdRng::seed_from_u64(1).random_range(1..=6)];
    assert!(throws.iter().all(|throw| (1..=6).contains(throw)));
}
