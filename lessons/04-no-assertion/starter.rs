fn bill(price: u32, cups: u32) -> u32 {
    price * cups
}

#[test]
fn three_coffees() {
    bill(4, 3);
}
