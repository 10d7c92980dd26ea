//! Sorts pseudo-random numbers, with the library and by hand.

pub fn random_numbers(count: usize) -> Vec<u32> {
    let mut state = 1u64;
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32
    };
    (0..count).map(next).collect()
}

pub fn merge_sort(numbers: &[u32]) -> Vec<u32> {
    if numbers.len() < 2 {
        return numbers.to_vec();
    }
    let (left, right) = numbers.split_at(numbers.len() / 2);
    let (left, right) = (merge_sort(left), merge_sort(right));
    let mut merged = Vec::with_capacity(numbers.len());
    let mut taken = 0;
    for number in left {
        while taken < right.len() && right[taken] < number {
            merged.push(right[taken]);
            taken += 1;
        }
        merged.push(number);
    }
    merged.extend_from_slice(&right[taken..]);
    merged
}

#[test]
fn three_sorts_agree() {
    let mut stable = random_numbers(700_000);
    let (by_hand, mut unstable) = (merge_sort(&stable), stable.clone());
    stable.sort();
    unstable.sort_unstable();
    assert!(stable == by_hand && stable == unstable && stable.is_sorted());
}
