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
fn points_100() {
    assert_eq!(medal(100), "gold");
}

#[test]
fn points_90() {
    assert_eq!(medal(90), "gold");
}

#[test]
fn points_80() {
    assert_eq!(medal(80), "gold");
}

#[test]
fn points_65() {
    assert_eq!(medal(65), "silver");
}

#[test]
fn points_50() {
    assert_eq!(medal(50), "silver");
}

#[test]
fn points_49() {
    assert_eq!(medal(49), "bronze");
}

#[test]
fn points_0() {
    assert_eq!(medal(0), "bronze");
}
