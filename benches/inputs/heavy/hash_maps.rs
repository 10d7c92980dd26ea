//! Counts numbers and words in hash maps.

use std::collections::HashMap;
use std::hash::Hash;

pub fn tally<T: Hash + Eq>(items: impl Iterator<Item = T>) -> HashMap<T, u32> {
    let mut counts = HashMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts
}

#[test]
fn half_of_the_residues_are_squares() {
    let counts = tally((1..1_000_003u64).map(|number| number * number % 1_000_003));
    assert_eq!(counts.len(), 500_001);
    assert!(counts.values().all(|&count| count == 2));
}

#[test]
fn words_repeat_evenly() {
    let counts = tally((0..500_000).map(|number| format!("word{}", number % 50_000)));
    assert_eq!((counts.len(), counts["word7"]), (50_000, 10));
}
