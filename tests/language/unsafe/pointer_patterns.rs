//! A constant raw pointer that is only a number can be a pattern.

const NONE: *mut u8 = std::ptr::null_mut();
const FAILED: *mut u8 = !0 as *mut u8;
const UNSET: Option<*mut u8> = Some(1 as _);

#[test]
fn pointers_match_by_their_addresses() {
    let name = |pointer: Option<*mut u8>| match pointer {
        Some(NONE | FAILED) => "failed",
        UNSET => "unset",
        _ => "other",
    };
    assert_eq!([0, usize::MAX, 1, u32::MAX as usize].map(|it| name(Some(it as _))), ["failed", "failed", "unset", "other"]);
}
