#[test]
fn every_age_pays_its_price() {
    for age in 0..=130 {
        let price = match age {
            0..=11 => 6,
            12..=64 => 10,
            _ => 7,
        };
        std::assert_eq!(cinema_price(age), price);
    }
}
