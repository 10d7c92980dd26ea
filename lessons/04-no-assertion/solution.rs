fn bill(price: u32, cups: u32) -> u32 {
    price * cups
}

#[test]
fn three_coffees() {
    assert_eq!(bill(4, 3), 12);
}
