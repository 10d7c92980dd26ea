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

#[test]
fn the_voucher_comes_off_before_tax() {
    assert_eq!(checkout(100, 20, 10), 88);
}
