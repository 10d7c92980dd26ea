//! Iterator adaptors: what they yield from both ends, what they promise, and when they call closures.

use std::cell::RefCell;
use std::iter;

/// Checks that every way of walking an iterator agrees with `expected`.
fn walks_as<I: DoubleEndedIterator<Item = i32> + Clone>(iter: I, expected: &[i32]) {
    assert_eq!(iter.clone().collect::<Vec<_>>(), expected);
    assert!(iter.clone().rev().eq(expected.iter().rev().copied()));
    assert_eq!(iter.clone().count(), expected.len());
    assert_eq!(iter.clone().last(), expected.last().copied());
    for n in 0..expected.len() + 2 {
        let mut front = iter.clone();
        assert_eq!(front.nth(n), expected.get(n).copied());
        let rest = expected.get(n + 1..).unwrap_or(&[]);
        let (lower, upper) = front.size_hint();
        assert!(lower <= rest.len() && upper.is_none_or(|upper| upper >= rest.len()));
        assert!(front.rev().eq(rest.iter().rev().copied()));
        let mut back = iter.clone();
        assert_eq!(back.nth_back(n), expected.iter().rev().nth(n).copied());
        assert_eq!(back.collect::<Vec<_>>(), expected[..expected.len().saturating_sub(n + 1)]);
    }
}

#[test]
fn ranges_walk_both_ways() {
    walks_as(-2..2, &[-2, -1, 0, 1]);
    walks_as(-2..=1, &[-2, -1, 0, 1]);
    walks_as(3..1, &[]);
    walks_as(3..=1, &[]);
    walks_as(i32::MAX - 1..=i32::MAX, &[i32::MAX - 1, i32::MAX]);
    assert_eq!((i8::MIN..i8::MAX).len(), 255);
    assert_eq!((0..u128::MAX).size_hint(), (usize::MAX, None));
    assert_eq!((0..u64::MAX).nth(1 << 60), Some(1 << 60));
    assert_eq!(('\u{D7FF}'..='\u{E000}').count(), 2);
    assert_eq!(('a'..='e').rev().collect::<String>(), "edcba");
}

#[test]
fn adaptors_walk_both_ways() {
    walks_as((0..10).step_by(3), &[0, 3, 6, 9]);
    walks_as((0..9).step_by(3), &[0, 3, 6]);
    walks_as((0..6).skip(2), &[2, 3, 4, 5]);
    walks_as((0..6).take(3), &[0, 1, 2]);
    walks_as((0..2).chain(5..8), &[0, 1, 5, 6, 7]);
    walks_as((0..6).filter(|n| n % 2 == 0).chain(7..8), &[0, 2, 4, 7]);
    walks_as((0..5).zip(10..13).map(|(a, b)| a + b), &[10, 12, 14]);
    walks_as((5..8).enumerate().map(|(i, n)| i as i32 * n), &[0, 6, 14]);
    walks_as((0..4).flat_map(|n| 0..n), &[0, 0, 1, 0, 1, 2]);
    walks_as([Some(1), None, Some(3)].into_iter().flatten(), &[1, 3]);
    walks_as((0..3).peekable().fuse(), &[0, 1, 2]);
    walks_as(iter::repeat_n(7, 3), &[7, 7, 7]);
    walks_as(vec![1, 2, 3].into_iter(), &[1, 2, 3]);
}

#[test]
fn closures_run_lazily_and_in_order() {
    let log = RefCell::new(String::new());
    let note = |stage: char, n: i32| log.borrow_mut().push_str(&format!("{stage}{n} "));
    let found = (1..)
        .inspect(|n| note('a', *n))
        .filter(|n| n % 2 == 0)
        .map(|n| {
            note('b', n);
            n * n
        })
        .nth(1);
    assert_eq!(found, Some(16));
    assert_eq!(*log.borrow(), "a1 a2 b2 a3 a4 b4 ");
}

#[test]
fn ties_go_to_the_first_least_and_the_last_greatest() {
    let pairs = [(1, 'a'), (2, 'b'), (1, 'c'), (2, 'd')];
    assert_eq!(pairs.iter().min_by_key(|pair| pair.0), Some(&(1, 'a')));
    assert_eq!(pairs.iter().max_by_key(|pair| pair.0), Some(&(2, 'd')));
    assert_eq!(pairs.iter().max_by(|a, b| a.0.cmp(&b.0)), Some(&(2, 'd')));
}

#[test]
fn collecting_stops_at_the_first_failure() {
    let mut texts = ["1", "x", "3"].into_iter();
    assert!(texts.by_ref().map(str::parse::<i32>).collect::<Result<Vec<_>, _>>().is_err());
    assert_eq!(texts.next(), Some("3"));
    assert_eq!([Some(2), Some(3)].into_iter().product::<Option<i32>>(), Some(6));
    assert_eq!([Some(2), None].into_iter().sum::<Option<i32>>(), None);
    let (numbers, letters): (Vec<_>, String) = [(1, 'a'), (2, 'b')].into_iter().unzip();
    assert_eq!((numbers, letters.as_str()), (vec![1, 2], "ab"));
    assert!(iter::empty::<f64>().sum::<f64>().is_sign_negative());
}

#[test]
fn peeking_takes_nothing() {
    let mut chars = "12a".chars().peekable();
    let digits: String = iter::from_fn(|| chars.next_if(char::is_ascii_digit)).collect();
    assert_eq!((digits.as_str(), chars.peek()), ("12", Some(&'a')));
    assert_eq!(chars.next_if_eq(&'b'), None);
    assert_eq!(chars.collect::<String>(), "a");
}

#[test]
fn boxed_iterators_and_sources() {
    let powers: Box<dyn Iterator<Item = u8>> = Box::new(iter::successors(Some(1u8), |n| n.checked_mul(4)));
    assert_eq!(powers.collect::<Vec<_>>(), [1, 4, 16, 64]);
    let totals = (1..4)
        .cycle()
        .scan(0, |total, n| {
            *total += n;
            Some(*total)
        })
        .take_while(|n| *n < 10);
    assert_eq!(totals.collect::<Vec<_>>(), [1, 3, 6, 7, 9]);
    assert_eq!((1..5).try_fold(0i8, |total, n| total.checked_add(n * 30)), None);
    assert_eq!(
        format!("{:?}", [1].iter().enumerate().map(|x| x)),
        "Map { iter: Enumerate { iter: Iter([1]), count: 0 } }"
    );
}

#[test]
fn zip_maps_no_further_than_an_indexed_partner_reaches() {
    let mut pairs = Vec::new();
    for pair in [2u8, 1, 0].iter().map(|n| n - 1).zip(&['a', 'b']) {
        pairs.push(pair);
    }
    assert_eq!(pairs, [(1, &'a'), (0, &'b')]);
}
