fn postage(kilos: u32) -> u32 {
    if kilos > 20 {
        return kilos * 2;
    }
    5
}

#[test]
fn light_parcel() {
    assert_eq!(postage(3), 5);
}
