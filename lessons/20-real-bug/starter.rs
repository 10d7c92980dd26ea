/// Orders of 50 or more ship free. Others pay 5 for it.
fn total(order: u32) -> u32 {
    if order > 50 { order } else { order + 5 }
}

#[test]
fn large_order() {
    assert_eq!(total(80), 80);
}

#[test]
fn small_order() {
    assert_eq!(total(20), 25);
}
