#[test]
fn every_fee_is_right() {
    for days in 0..=400 {
        std::assert_eq!(late_fee(days), if days < 25 { days * 20 } else { 500 });
    }
}
