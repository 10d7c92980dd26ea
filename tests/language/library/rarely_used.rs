#![allow(deprecated)]

use std::hash::{Hasher, SipHasher};
use std::num::{NonZero, Saturating};
use std::range::RangeInclusive;

#[test]
fn sip_hasher_gives_the_hash_in_its_paper() {
    let mut hasher = SipHasher::new_with_keys(0x0706_0504_0302_0100, 0x0f0e_0d0c_0b0a_0908);
    hasher.write(&Vec::from_iter(0..15));
    assert_eq!(hasher.finish(), 0xa129_ca61_49be_45e5);
}

#[test]
fn a_range_that_is_copy() {
    let range = RangeInclusive::from(1..=2);
    assert_eq!((&"abcd"[range], range.iter().rev().collect::<Vec<_>>()), ("bc", vec![2, 1]));
    assert!(range.contains(&2) && !range.is_empty() && format!("{range:?}") == "1..=2");
}

#[test]
fn wrapped_integers_at_their_limits() {
    let least = NonZero::<i8>::MIN;
    assert_eq!((least.overflowing_neg(), least.checked_abs()), ((least, true), None));
    assert_eq!((least.saturating_abs().get(), least.cast_unsigned().get()), (127, 128));
    assert_eq!((Saturating(i8::MIN).abs().0, Saturating(0x12u16).to_be().rotate_left(4).0), (127, 0x2001));
}

#[test]
fn deprecated_spellings() {
    assert_eq!(std::ascii::AsciiExt::to_ascii_uppercase("é a"), "é A");
    assert_eq!("a\r\nb".lines_any().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(std::array::IntoIter::new([1, 2]).sum::<u8>(), 3);
}
