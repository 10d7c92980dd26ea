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
