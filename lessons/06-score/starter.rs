/// Under 12 pays 6. From 65 on pays 7. Everyone else pays 10.
fn cinema_price(age: u32) -> u32 {
    if age < 12 {
        return 6;
    }
    if age >= 65 {
        return 7;
    }
    10
}

#[test]
fn oldest_child() {
    assert_eq!(cinema_price(11), 6);
}

#[test]
fn youngest_adult() {
    assert_eq!(cinema_price(12), 10);
}

#[test]
fn senior() {
    assert_eq!(cinema_price(80), 7);
}
