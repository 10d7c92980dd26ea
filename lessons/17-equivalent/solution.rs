fn larger(a: u8, b: u8) -> u8 {
    // mutarium: ignore boundary: equal values give the same result
    if a > b { a } else { b }
}

fn is_hot(degrees: u8) -> bool {
    degrees > 30
}

#[test]
fn picks_the_larger() {
    assert_eq!(larger(3, 8), 8);
    assert_eq!(larger(8, 3), 8);
}

#[test]
fn summer_and_winter() {
    assert!(is_hot(35));
    assert!(!is_hot(5));
}

#[test]
fn thirty_is_not_yet_hot() {
    assert!(!is_hot(30));
}
