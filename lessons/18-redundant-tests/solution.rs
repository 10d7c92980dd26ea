fn medal(points: u32) -> &'static str {
    if points >= 80 {
        return "gold";
    }
    if points >= 50 {
        return "silver";
    }
    "bronze"
}

#[test]
fn points_80() {
    assert_eq!(medal(80), "gold");
}

#[test]
fn points_50() {
    assert_eq!(medal(50), "silver");
}

#[test]
fn points_49() {
    assert_eq!(medal(49), "bronze");
}
