fn is_freezing(degrees: i32) -> bool {
    degrees <= 0
}

fn lift_is_full(people: u32) -> bool {
    people >= 8
}

#[test]
fn a_cold_night() {
    assert!(is_freezing(-5));
}

#[test]
fn an_empty_lift() {
    assert!(!lift_is_full(0));
}

#[test]
fn water_freezes_at_zero() {
    assert!(is_freezing(0));
}

#[test]
fn eight_fill_the_lift() {
    assert!(lift_is_full(8));
}
