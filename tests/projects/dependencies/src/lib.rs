use base::prelude::*;

const BONUS: u32 = 100;

pub fn price(value: u32) -> u32 {
    match renamed::level(value) {
        base::Level::High => renamed::Meter(value).half(),
        base::Level::Low => value,
        _ => 0,
    }
}

#[test]
fn types_and_traits_cross_two_crates() {
    assert_eq!([price(9), price(10)], [9, 5]);
    assert_eq!(base::evens(5).sum::<u32>(), 6);
    assert_eq!(std::any::type_name::<renamed::Level>(), "base::Level");
}

#[test]
fn macros_know_their_own_crate() {
    assert_eq!((base::outer!(8u32), base::made!()), (104, 5));
}

#[test]
fn features_are_those_of_the_test_build() {
    assert_eq!(base::FEATURES, [true, false]);
}

#[test]
fn a_panic_unwinds_through_a_dependency() {
    let drops = std::cell::Cell::new(0);
    let work = std::panic::AssertUnwindSafe(|| base::guarded(&drops, || panic!()));
    assert!(std::panic::catch_unwind::<_, Vec<()>>(work).is_err());
    assert_eq!(drops.get(), 1);
}
