/// Up to 5 kilos cost 4. Anything heavier costs 9.
/// Express doubles the price.
fn parcel(kilos: u32, is_express: bool) -> u32 {
    let price = if kilos > 5 { 9 } else { 4 };
    if is_express { price * 2 } else { price }
}

#[test]
fn light() {
    assert_eq!(parcel(1, false), 4);
}

#[test]
fn the_price_rises_after_five_kilos() {
    assert_eq!(parcel(5, false), 4);
    assert_eq!(parcel(6, false), 9);
    assert_eq!(parcel(20, false), 9);
}

#[test]
fn express_costs_double() {
    assert_eq!(parcel(6, true), 18);
}
