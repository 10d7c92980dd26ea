pub fn divide(x: i32, y: i32) -> i32 {
    x / y
}

#[test]
fn four_by_two() {
    assert_eq!(divide(4, 2), 2);
}

#[test]
fn twenty_one_by_seven() {
    assert_eq!(divide(21, 7), 3);
}
