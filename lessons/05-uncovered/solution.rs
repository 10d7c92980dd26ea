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

#[test]
fn heaviest_at_the_flat_rate() {
    assert_eq!(postage(20), 5);
}

#[test]
fn heavy_parcel() {
    assert_eq!(postage(21), 42);
}
