fn twice(number: i32) -> i32 {
    number * 2
}

#[test]
fn twice_five() {
    assert_eq!(twice(5), 10);
}
