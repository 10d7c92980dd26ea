fn door_opens(
    has_badge: bool,
    knows_code: bool,
    is_on_fire: bool,
) -> bool {
    (has_badge && knows_code) || is_on_fire
}

#[test]
fn staff_get_in() {
    assert!(door_opens(true, true, false));
}

#[test]
fn strangers_do_not() {
    assert!(!door_opens(false, false, false));
}
