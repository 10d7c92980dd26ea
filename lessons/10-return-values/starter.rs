/// Monday is day 1.
fn is_weekend(day: u8) -> bool {
    day >= 6
}

/// `None` if the show is overbooked.
fn seats_left(seats: u32, sold: u32) -> Option<u32> {
    seats.checked_sub(sold)
}

#[test]
fn sunday() {
    assert!(is_weekend(7));
}

#[test]
fn some_seats_are_left() {
    assert!(seats_left(50, 8).is_some());
}
