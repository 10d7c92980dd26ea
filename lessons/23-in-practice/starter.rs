/// 20 cents a day, and never more than 500.
fn late_fee(days: u32) -> u32 {
    (days * 20).min(500)
}

#[test]
fn on_time() {
    assert_eq!(late_fee(0), 0);
}

#[test]
fn three_days_late() {
    assert_eq!(late_fee(3), 60);
}
