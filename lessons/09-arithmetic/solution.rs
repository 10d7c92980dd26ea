fn taxi_fare(km: u32, per_km: u32, tip: u32) -> u32 {
    km * per_km + tip
}

#[test]
fn short_ride() {
    assert_eq!(taxi_fare(2, 2, 0), 4);
}

#[test]
fn no_ride() {
    assert_eq!(taxi_fare(0, 0, 0), 0);
}

#[test]
fn longer_ride_with_a_tip() {
    assert_eq!(taxi_fare(7, 3, 4), 25);
}
