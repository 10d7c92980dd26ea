#[test]
fn shipping_is_free_from_fifty() {
    for order in 0..=120 {
        std::assert_eq!(total(order), if order < 50 { order + 5 } else { order });
    }
}
