fn area(width: u32, height: u32) -> u32 {
    width * height
}

fn minutes(hours: u32, extra: u32) -> u32 {
    hours * 60 + extra
}

fn has_passed(mark: u32) -> bool {
    mark >= 50
}

#[test]
fn small_square() {
    assert_eq!(area(2, 2), 4);
}

#[test]
fn two_hours() {
    assert_eq!(minutes(2, 0), 120);
}

#[test]
fn a_long_film() {
    assert_eq!(minutes(3, 15), 195);
}

#[test]
fn a_good_mark() {
    assert!(has_passed(90));
}

#[test]
fn a_bad_mark() {
    assert!(!has_passed(10));
}
