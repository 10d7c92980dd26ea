#[path = "../data/numbers.rs"]
mod once;
#[path = "../data/numbers.rs"]
mod twice;

include!("../data/items.rs");

#[test]
fn files_are_included() {
    assert_eq!(include_str!("../data/word.txt").as_bytes(), include_bytes!("../data/word.txt"));
    assert_eq!(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/data/word.txt")), "word\n");
    assert_eq!(once::ONE + twice::ONE, two());
}

#[test]
fn cargo_sets_variables() {
    assert_eq!([env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_AUTHORS")], ["targets", "1", "A:B"]);
    assert_eq!((option_env!("CARGO_CRATE_NAME"), option_env!("NOT_SET_ANYWHERE")), (Some("targets"), None));
}

#[test]
fn the_profile_counts() {
    debug_assert!(false);
    assert!(!cfg!(debug_assertions));
}
