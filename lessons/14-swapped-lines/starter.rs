fn checkout(mut price: u32, voucher: u32, tax: u32) -> u32 {
    price -= voucher;
    price += price * tax / 100;
    price
}

#[test]
fn voucher_alone() {
    assert_eq!(checkout(100, 20, 0), 80);
}

#[test]
fn tax_alone() {
    assert_eq!(checkout(100, 0, 10), 110);
}
