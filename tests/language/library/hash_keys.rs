use std::collections::HashSet;
use std::hash::{BuildHasher, DefaultHasher, Hasher, RandomState};

fn order(set: &HashSet<u32>) -> Vec<u32> {
    set.iter().copied().collect()
}

#[test]
fn each_state_has_its_own_keys() {
    let hashes: HashSet<u64> = (0..50).map(|_| RandomState::new().hash_one("same")).collect();
    assert_eq!(hashes.len(), 50);
    assert_ne!(RandomState::default().hash_one(1), RandomState::default().hash_one(1));
}

#[test]
fn equal_sets_have_different_orders() {
    let (one, other): (HashSet<u32>, HashSet<u32>) = ((0..40).collect(), (0..40).collect());
    assert_eq!(one, other);
    assert_ne!(order(&one), order(&other));
}

#[test]
fn small_sets_come_in_every_order() {
    let orders: HashSet<Vec<u32>> = (0..1000).map(|_| order(&HashSet::from([1, 2, 3]))).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn a_clone_keeps_its_keys() {
    let state = RandomState::new();
    assert_eq!(state.hash_one(7), state.clone().hash_one(7));
    let set: HashSet<u32> = (0..40).collect();
    assert_eq!(order(&set), order(&set.clone()));
    assert!(set.clone().contains(&39));
}

#[test]
fn the_default_hasher_has_fixed_keys() {
    let hash = || {
        let mut hasher = DefaultHasher::new();
        hasher.write_u32(7);
        hasher.finish()
    };
    let first = hash();
    RandomState::new();
    assert_eq!(first, hash());
}
