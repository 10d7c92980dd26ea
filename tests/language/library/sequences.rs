//! Slices, arrays and vectors: contents, capacity, and the order of drops.

use std::cell::RefCell;

fn scrambled(len: u64) -> Vec<u64> {
    (0..len).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58).collect()
}

#[test]
fn sorting_is_stable_at_every_length() {
    for len in [0, 1, 2, 20, 21, 41, 500] {
        let mut pairs: Vec<(u64, usize)> = scrambled(len).into_iter().zip(0..).collect();
        let mut cached = pairs.clone();
        pairs.sort_by_key(|pair| pair.0);
        cached.sort_by_cached_key(|pair| format!("{:02}", pair.0));
        assert!(pairs.is_sorted() && pairs.len() == len as usize);
        assert_eq!(pairs, cached);
    }
}

#[test]
fn selection_agrees_with_sorting() {
    let mut sorted = scrambled(200);
    sorted.sort_unstable();
    for index in (0..200).step_by(7) {
        let mut values = scrambled(200);
        let (before, chosen, after) = values.select_nth_unstable(index);
        assert_eq!(*chosen, sorted[index]);
        assert!(before.iter().all(|n| n <= chosen) && after.iter().all(|n| n >= chosen));
    }
}

#[test]
fn searching() {
    let values = [1, 2, 2, 2, 5];
    assert_eq!([0, 2, 3, 9].map(|n| values.binary_search(&n)), [Err(0), Ok(3), Err(4), Err(5)]);
    assert_eq!(values.partition_point(|n| *n < 2), 1);
    assert_eq!(values.strip_prefix(&[1, 2]), Some(&[2, 2, 5][..]));
}

#[test]
fn parts() {
    let mut values = [1, 2, 0, 3, 4];
    assert_eq!(format!("{:?}", values.chunks(2).rev().collect::<Vec<_>>()), "[[4], [0, 3], [1, 2]]");
    assert_eq!(format!("{:?}", values.rchunks(3).collect::<Vec<_>>()), "[[0, 3, 4], [1, 2]]");
    assert_eq!(values.windows(2).nth(3), Some(&[3, 4][..]));
    assert_eq!(values.chunks_exact(2).remainder(), [4]);
    assert_eq!(values.split(|n| *n == 0).collect::<Vec<_>>(), [[1, 2], [3, 4]]);
    assert_eq!(values.chunk_by(|a, b| a < b).count(), 2);
    values.chunks_mut(2).for_each(<[i32]>::reverse);
    values.rotate_left(2);
    assert_eq!(values, [3, 0, 4, 2, 1]);
    assert_eq!([vec![1], vec![2, 3]].join(&0), [1, 0, 2, 3]);
}

#[test]
fn capacity_grows_as_in_rust() {
    let mut values = Vec::new();
    let mut capacities: Vec<usize> = (0..20)
        .map(|n| {
            values.push(n);
            values.capacity()
        })
        .collect();
    capacities.dedup();
    assert_eq!(capacities, [4, 8, 16, 32]);
    assert_eq!((vec![0u8; 3].capacity(), (0..3).collect::<Vec<_>>().capacity()), (3, 3));
    assert_eq!(size_of::<Option<Vec<u8>>>(), 24);
    assert!(values.try_reserve(usize::MAX).is_err());
}

#[test]
fn zero_sized_elements_are_counted() {
    let mut units = vec![(); 5];
    units.push(());
    units.drain(1..3);
    assert_eq!((units.capacity(), units.iter().rev().count()), (usize::MAX, 4));
    assert_eq!(units.into_boxed_slice().into_vec().into_iter().len(), 4);
}

#[test]
fn editing_in_the_middle() {
    let mut values: Vec<i32> = (0..8).collect();
    assert_eq!(values.splice(1..3, [10, 11, 12, 13]).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(values.extract_if(2.., |n| *n % 2 == 1).take(3).collect::<Vec<_>>(), [11, 13, 3]);
    assert_eq!(values, [0, 10, 12, 4, 5, 6, 7]);
    values.splice(..4, None);
    values.insert(1, 9);
    assert_eq!((values.swap_remove(0), values.split_off(1)), (5, vec![9, 6]));
    assert_eq!(<[i32; 1]>::try_from(values), Ok([7]));
}

struct Noisy<'a>(char, &'a RefCell<String>);

impl Drop for Noisy<'_> {
    fn drop(&mut self) {
        self.1.borrow_mut().push(self.0);
    }
}

#[test]
fn every_value_is_dropped_once_and_in_order() {
    let log = RefCell::new(String::new());
    let mut values: Vec<_> = ('a'..='j').map(|name| Noisy(name, &log)).collect();
    values.retain(|value| value.0 != 'c');
    values.drain(3..6).next_back();
    values.truncate(4);
    values.sort_by_key(|value| std::cmp::Reverse(value.0));
    values.into_iter().nth(1);
    assert_eq!(log.take(), "cgefijhdba");
    ['x', 'y', 'z'].map(|name| Noisy(name, &log)).into_iter().next_back();
    assert_eq!(log.take(), "zxy");
}
